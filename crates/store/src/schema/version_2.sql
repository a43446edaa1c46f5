ALTER TABLE games ADD to_move TEXT;                       -- JSON; null once the game has ended or was called off
ALTER TABLE games ADD hidden INTEGER NOT NULL DEFAULT 0;  -- whether it is off the terminal's list
ALTER TABLE games ADD claimant TEXT DEFAULT '';           -- whom it counts for instead of its player; null for nobody
UPDATE games SET to_move = '1' WHERE winners IS NULL;
UPDATE games SET claimant = nullif(value, 'nobody') FROM settings WHERE key = 'coach/owner/' || id;
DELETE FROM settings WHERE key GLOB 'coach/owner/*';

-- Every game has a room now, whose state is its sitting's terms.
ALTER TABLE rooms ADD saves INTEGER;                      -- those of the game when the terms were written
ALTER TABLE rooms ADD deadline INTEGER;                   -- when the running clock's flag falls, if it has a link
CREATE INDEX rooms_by_deadline ON rooms (deadline) WHERE deadline IS NOT NULL;
INSERT OR IGNORE INTO rooms (game, state) SELECT id, 'null' FROM games;

DROP TABLE members;
CREATE TABLE members (                                    -- whose lists show a game
    game INTEGER NOT NULL REFERENCES games,
    member TEXT NOT NULL,                                 -- a holder
    running INTEGER NOT NULL,                             -- this and updated are the game's, so that a list reads no others
    updated INTEGER NOT NULL,
    PRIMARY KEY (game, member)
) STRICT, WITHOUT ROWID;
CREATE INDEX members_by_update ON members (member, running, updated, game);

CREATE TABLE results (                                    -- of one person against computers
    game INTEGER PRIMARY KEY,                             -- which may have been erased
    player TEXT,                                          -- a holder, or empty for the terminal; null for nobody
    finished INTEGER NOT NULL,
    outcome TEXT NOT NULL                                 -- JSON
) STRICT;
CREATE INDEX results_by_player ON results (player, finished, game, outcome);

CREATE TABLE devices (                                    -- a key that is not here is a person of its own
    key TEXT PRIMARY KEY,                                 -- the hash of a browser's key, or of a recovery secret
    person TEXT NOT NULL,                                 -- the holder under which it takes seats
    name TEXT,                                            -- null for a recovery secret
    linked INTEGER NOT NULL
) STRICT, WITHOUT ROWID;
CREATE INDEX devices_by_person ON devices (person);
CREATE TABLE aliases (holder TEXT PRIMARY KEY, person TEXT NOT NULL) STRICT, WITHOUT ROWID;
CREATE INDEX aliases_by_person ON aliases (person);
CREATE TABLE owners (person TEXT PRIMARY KEY) STRICT, WITHOUT ROWID;
