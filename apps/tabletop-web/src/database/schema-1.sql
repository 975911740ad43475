-- Schema 1. A new database begins with it too, and goes through the same migrations as an old one.

-- `meta` is JSON: the seats with their token hashes, the score, and the number of the present game.
-- Other rows go by `id` and not by the random code, so that new tables lie together in the file,
-- and a move touches as few pages however many old tables there are.
CREATE TABLE tables (
    id INTEGER PRIMARY KEY,
    code TEXT NOT NULL UNIQUE,
    game TEXT NOT NULL,
    meta TEXT NOT NULL,
    finished INTEGER NOT NULL,
    changed_at INTEGER NOT NULL
) STRICT;

CREATE INDEX unfinished_tables ON tables (changed_at) WHERE finished = 0;

-- What each table was made with. It is large and never changes, so it is kept apart.
CREATE TABLE starts (
    table_id INTEGER PRIMARY KEY,
    rules TEXT NOT NULL,
    card_file BLOB
) STRICT;

-- Each game as the lines of record format 1, without line ends.
CREATE TABLE lines (
    table_id INTEGER NOT NULL,
    game_number INTEGER NOT NULL,
    line_number INTEGER NOT NULL,
    line TEXT NOT NULL,
    PRIMARY KEY (table_id, game_number, line_number)
) STRICT, WITHOUT ROWID;

-- What people answered. It tells a repeat from a stale move, and holds the answers before a round.
CREATE TABLE answers (
    table_id INTEGER NOT NULL,
    prompt INTEGER NOT NULL,
    seat INTEGER NOT NULL,
    answer TEXT NOT NULL,
    PRIMARY KEY (table_id, prompt, seat)
) STRICT, WITHOUT ROWID;

PRAGMA user_version = 1;
