-- +goose Up
-- Kept by project, since two projects may mean different servers by one name.
CREATE TABLE tool_use (
    dir      TEXT    NOT NULL,
    name     TEXT    NOT NULL,
    calls    INTEGER NOT NULL,
    failures INTEGER NOT NULL,
    runs     INTEGER NOT NULL, -- the calls that got as far as running
    millis   INTEGER NOT NULL, -- the time of all runs
    spec     TEXT    NOT NULL, -- an MCP tool's description and schema as last called, in JSON, or ''
    PRIMARY KEY (dir, name)
) STRICT, WITHOUT ROWID;
