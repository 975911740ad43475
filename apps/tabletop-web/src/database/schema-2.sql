-- From schema 1 to schema 2.

-- Whether the line is a move that a bot made in a person's place.
ALTER TABLE lines ADD COLUMN by_stand_in INTEGER NOT NULL DEFAULT 0;

-- The answer as a form sent it. Words can be read only beside a view, which a repeat no longer has.
ALTER TABLE answers ADD COLUMN typed TEXT;

-- A hash of the request that made the table, so that a repeat of it finds the same one.
ALTER TABLE starts ADD COLUMN request TEXT;
CREATE UNIQUE INDEX requests ON starts (request) WHERE request IS NOT NULL;

-- Where each browser, by the hash of its key, has sat. The table's `meta` says if it still does.
CREATE TABLE browser_tables (
    browser TEXT NOT NULL,
    table_id INTEGER NOT NULL,
    listed INTEGER NOT NULL,
    PRIMARY KEY (browser, table_id)
) STRICT, WITHOUT ROWID;

-- Each browser's games alone against bots of one kind.
CREATE TABLE results (
    browser TEXT NOT NULL,
    game TEXT NOT NULL,
    bot TEXT NOT NULL,
    played INTEGER NOT NULL,
    won INTEGER NOT NULL,
    PRIMARY KEY (browser, game, bot)
) STRICT, WITHOUT ROWID;

PRAGMA user_version = 2;
