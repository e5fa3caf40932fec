-- +goose Up
ALTER TABLE sessions ADD COLUMN named     INTEGER NOT NULL DEFAULT 0; -- the title is the user's own
ALTER TABLE sessions ADD COLUMN pinned    INTEGER NOT NULL DEFAULT 0;
ALTER TABLE sessions ADD COLUMN touched   INTEGER NOT NULL DEFAULT 0; -- last used in a way that leaves no event
ALTER TABLE sessions ADD COLUMN trashed   INTEGER NOT NULL DEFAULT 0; -- when, or 0
ALTER TABLE sessions ADD COLUMN expired   INTEGER NOT NULL DEFAULT 0; -- it went to the trash by itself
ALTER TABLE sessions ADD COLUMN purged    INTEGER NOT NULL DEFAULT 0; -- all that is left is the past that forks share
ALTER TABLE sessions ADD COLUMN origin    TEXT    NOT NULL DEFAULT ''; -- the owner of its first event's parent
ALTER TABLE sessions ADD COLUMN fork_step INTEGER NOT NULL DEFAULT 0;
CREATE INDEX sessions_by_origin ON sessions (origin);

UPDATE sessions SET origin = coalesce((SELECT session FROM events WHERE id = (SELECT min(parent) FROM events WHERE session = sessions.id)), '');
UPDATE sessions SET fork_step = (
    WITH RECURSIVE back (next, step) AS (
        SELECT (SELECT min(parent) FROM events WHERE session = sessions.id), NULL
        UNION ALL
        SELECT parent, iif(type = 'request_sent', data ->> 'step', NULL) FROM back JOIN events ON id = next WHERE step IS NULL
    ) SELECT coalesce(max(step), 0) FROM back
) WHERE origin != '';

-- A list reads each session's steps and state from this.
CREATE INDEX events_of_frame ON events (session, type) WHERE type = 'request_sent' OR type = 'run_started' OR type = 'run_ended';

CREATE TABLE IF NOT EXISTS indexed_sessions (session TEXT PRIMARY KEY, through INTEGER NOT NULL) STRICT, WITHOUT ROWID;
-- The owners of what the search index holds, apart from the events, whose rows are too large to visit for each match.
CREATE TABLE indexed_events (
    id      INTEGER PRIMARY KEY,
    session TEXT NOT NULL,
    spoken  INTEGER NOT NULL -- a message or a reply
) STRICT;
INSERT INTO indexed_events
    SELECT id, session, type IN ('user_message', 'assistant_message') FROM indexed_sessions JOIN events USING (session) WHERE id <= through;

-- A link or a blob is stored a while before the event that names it, so a sweep spares those stored lately.
ALTER TABLE request_links ADD COLUMN stored INTEGER NOT NULL DEFAULT 0;
CREATE INDEX request_links_by_blob ON request_links (blob);
CREATE TABLE stored_blobs (
    hash   TEXT PRIMARY KEY,
    stored INTEGER NOT NULL
) STRICT, WITHOUT ROWID;

-- What deleted events named, until a sweep has freed it or found it in use.
CREATE TABLE leftovers (
    kind TEXT NOT NULL,
    name TEXT NOT NULL,
    used INTEGER NOT NULL, -- when its session was last used
    PRIMARY KEY (kind, name)
) STRICT, WITHOUT ROWID;
