-- A game names every option. Until now, a Qwirkle that left `jam` out was played with `ends`.
UPDATE games SET options = json_insert(options, '$.jam', 'ends') WHERE game = 'qwirkle' AND json_valid(options);

ALTER TABLE games ADD record_id TEXT;                     -- the id that travels with it; a fork has the same
UPDATE games SET record_id = 'began-' || started;
CREATE INDEX games_by_record_id ON games (record_id);
ALTER TABLE rooms DROP saves;                             -- a game and its terms are always written together


ALTER TABLE games ADD position TEXT NOT NULL DEFAULT 'null';    -- JSON: where it began, if not as usual
ALTER TABLE games ADD real_table TEXT NOT NULL DEFAULT 'null';  -- JSON: if only its score was kept

-- Whether it has made or used its person's recovery link. Any that was linked before may have.
ALTER TABLE devices ADD knows_recovery INTEGER NOT NULL DEFAULT 1;
ALTER TABLE devices ADD subscription TEXT;                -- JSON: where its notifications go

CREATE TABLE notebook (                                   -- a person's part in each of their reviewed games
    player TEXT NOT NULL,                                 -- as in results
    id TEXT NOT NULL,                                     -- the game's record_id
    played INTEGER NOT NULL,
    updated INTEGER NOT NULL,
    page TEXT NOT NULL,                                   -- JSON
    PRIMARY KEY (player, id)
) STRICT;

CREATE TABLE calls (                                      -- the reasons to notify somebody, for as long as they stand
    id INTEGER PRIMARY KEY AUTOINCREMENT,
    game INTEGER NOT NULL,
    call TEXT NOT NULL,                                   -- JSON
    sent INTEGER NOT NULL DEFAULT 0,
    UNIQUE (game, call)
) STRICT;
CREATE INDEX calls_to_send ON calls (id) WHERE NOT sent;

CREATE TABLE finishers (                                  -- the people of each finished game between screens
    game INTEGER NOT NULL,                                -- which may have been erased
    holder TEXT NOT NULL,
    name TEXT NOT NULL,
    won INTEGER NOT NULL,
    finished INTEGER NOT NULL,
    PRIMARY KEY (game, holder)
) STRICT, WITHOUT ROWID;
CREATE INDEX finishers_by_holder ON finishers (holder);

CREATE TABLE blocks (holder TEXT, blocked TEXT, PRIMARY KEY (holder, blocked)) STRICT, WITHOUT ROWID;
