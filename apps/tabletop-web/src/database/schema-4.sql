-- From schema 3 to schema 4. From here on, `meta` notes which person had each seat. It gains that when
-- its table is next read, and an earlier release must not open it after that, as it would drop it.

PRAGMA user_version = 4;
