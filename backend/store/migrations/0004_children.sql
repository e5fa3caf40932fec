-- +goose Up
-- A session is listed under its project. Its dir is where it works, which may be a worktree.
ALTER TABLE sessions ADD COLUMN project TEXT NOT NULL DEFAULT '';
UPDATE sessions SET project = dir;
CREATE INDEX sessions_by_project ON sessions (project);
-- A window of an earlier release may still be open, and knows no project.
-- +goose StatementBegin
CREATE TRIGGER sessions_have_a_project AFTER INSERT ON sessions WHEN new.project = '' BEGIN
    UPDATE sessions SET project = dir WHERE id = new.id;
END;
-- +goose StatementEnd

-- Both are empty for a session of the user's.
ALTER TABLE sessions ADD COLUMN spawner TEXT NOT NULL DEFAULT ''; -- the session that started this sub-agent
ALTER TABLE sessions ADD COLUMN root    TEXT NOT NULL DEFAULT ''; -- the user's session at the top of its tree
CREATE INDEX sessions_by_root ON sessions (root) WHERE root != '';
