CREATE TABLE games (
    id INTEGER PRIMARY KEY AUTOINCREMENT,
    game TEXT NOT NULL,
    options TEXT NOT NULL,     -- JSON, as in a record file
    players TEXT NOT NULL,     -- JSON, as in a record file
    seed INTEGER NOT NULL,     -- the seed's 64 bits, signed
    concession TEXT,           -- JSON, as in a record file
    scores TEXT NOT NULL,      -- JSON; this and winners spare a listing from replaying
    winners TEXT,              -- JSON; null while the game runs
    saves INTEGER NOT NULL,    -- counts writes, so that two copies cannot overwrite each other
    started INTEGER NOT NULL,  -- Unix time in milliseconds
    updated INTEGER NOT NULL
) STRICT;
CREATE INDEX games_by_update ON games (updated);
CREATE TABLE actions (
    game INTEGER NOT NULL REFERENCES games,
    place INTEGER NOT NULL,    -- from 0
    action TEXT NOT NULL,
    PRIMARY KEY (game, place)
) STRICT, WITHOUT ROWID;
CREATE TABLE rooms (           -- what the server keeps beside a game
    game INTEGER PRIMARY KEY REFERENCES games,
    code TEXT UNIQUE,          -- the id in its link; null for a game begun in the terminal
    state TEXT NOT NULL        -- JSON of the server's own
) STRICT;
CREATE TABLE members (
    member TEXT NOT NULL,      -- the hash of a browser's key
    game INTEGER NOT NULL REFERENCES games,
    PRIMARY KEY (member, game)
) STRICT, WITHOUT ROWID;
CREATE TABLE settings (key TEXT PRIMARY KEY, value TEXT NOT NULL) STRICT, WITHOUT ROWID;
