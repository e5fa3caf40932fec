-- +goose Up
CREATE TABLE sessions (
    id      TEXT PRIMARY KEY,
    dir     TEXT NOT NULL,
    title   TEXT NOT NULL,
    created INTEGER NOT NULL -- Unix milliseconds, as all times here
) STRICT;
CREATE INDEX sessions_by_dir ON sessions (dir);

-- AUTOINCREMENT, because other events and clients hold ids, so none may be used twice.
CREATE TABLE events (
    id      INTEGER PRIMARY KEY AUTOINCREMENT,
    session TEXT NOT NULL REFERENCES sessions (id),
    parent  INTEGER NOT NULL, -- 0 for a first event
    time    INTEGER NOT NULL,
    type    TEXT NOT NULL,
    data    TEXT NOT NULL,
    -- Keeps a session a single line even if two writers got past its lock.
    UNIQUE (session, parent)
) STRICT;

CREATE TABLE blobs (
    hash TEXT PRIMARY KEY, -- SHA-256 of the content, in hex
    data BLOB NOT NULL     -- the content as a Zstandard frame
) STRICT;

-- A request body is a chain of blobs, named by its last link. Requests that begin alike share links.
CREATE TABLE request_links (
    id       INTEGER PRIMARY KEY,
    previous INTEGER NOT NULL, -- 0 for a first link
    blob     TEXT NOT NULL REFERENCES blobs (hash),
    UNIQUE (previous, blob)
) STRICT;

-- Settings, trust and window state. The owner is a project's folder, a session's id, or '' for the user.
CREATE TABLE preferences (
    kind  TEXT NOT NULL,
    owner TEXT NOT NULL,
    key   TEXT NOT NULL,
    value TEXT NOT NULL,
    PRIMARY KEY (kind, owner, key)
) STRICT, WITHOUT ROWID;

CREATE TABLE projects (
    dir    TEXT PRIMARY KEY,
    opened INTEGER NOT NULL
) STRICT;
