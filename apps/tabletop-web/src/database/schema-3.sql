-- From schema 2 to schema 3. From here on, a game's first line may be a delta from the last game's.

-- The account of the address that made the table, to count its unfinished ones.
ALTER TABLE tables ADD COLUMN made_by INTEGER;
DROP INDEX unfinished_tables;
CREATE INDEX unfinished_tables ON tables (changed_at, made_by) WHERE finished = 0;

CREATE INDEX browsers_by_table ON browser_tables (table_id);

-- One row. The salt is for the password's cookie, and the probe is what a health check writes.
CREATE TABLE server (salt TEXT NOT NULL, probe BLOB) STRICT;
INSERT INTO server VALUES (hex(randomblob(16)), NULL);

PRAGMA user_version = 3;
