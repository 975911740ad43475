-- Schema 1. A later schema must open this one through a migration.

-- `meta` is JSON: the seats with their token hashes, the score, and the number of the present game.
CREATE TABLE tables (
    code TEXT PRIMARY KEY,
    game TEXT NOT NULL,
    meta TEXT NOT NULL,
    finished INTEGER NOT NULL,
    changed_at INTEGER NOT NULL
) STRICT, WITHOUT ROWID;

CREATE INDEX unfinished_tables ON tables (changed_at) WHERE finished = 0;

-- What each table was made with. It is large and never changes, so it is kept apart.
CREATE TABLE starts (
    code TEXT PRIMARY KEY,
    rules TEXT NOT NULL,
    card_file BLOB
) STRICT;

-- Each game as the lines of record format 1, without line ends.
CREATE TABLE lines (
    code TEXT NOT NULL,
    game_number INTEGER NOT NULL,
    line_number INTEGER NOT NULL,
    line TEXT NOT NULL,
    PRIMARY KEY (code, game_number, line_number)
) STRICT, WITHOUT ROWID;

-- What people answered. It tells a repeat from a stale move, and holds the answers before a round.
CREATE TABLE answers (
    code TEXT NOT NULL,
    prompt INTEGER NOT NULL,
    seat INTEGER NOT NULL,
    answer TEXT NOT NULL,
    PRIMARY KEY (code, prompt, seat)
) STRICT, WITHOUT ROWID;

PRAGMA user_version = 1;
