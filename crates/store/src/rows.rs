//! Reading and writing the rows of one game, within a transaction.

use parlour_catalog::AnyTable;
use parlour_core::{Participant, Record, Seat};
use parlour_sitting::{Holder, Millis, SoloResult, Terms};
use rusqlite::{OptionalExtension, Row, Transaction, params};

use crate::columns::{from_json, player_key, to_json, unless_damaged};
use crate::error::StoreError;
use crate::id::GameId;

/// How much of one table the store holds.
#[derive(Clone, Copy, Debug)]
pub struct Bookmark {
    pub(crate) id: GameId,
    pub(crate) saves: u32,
    pub(crate) table_revision: u64,
    /// A hash of who played and listed the running game when this program last wrote that.
    pub(crate) people: Option<u64>,
}

impl Bookmark {
    /// The stored game's number.
    pub fn id(&self) -> GameId {
        self.id
    }

    /// How many times the game had been written, by any program.
    pub fn saves(&self) -> u32 {
        self.saves
    }
}

/// A query that the file answered, though perhaps with a no.
pub(crate) type Answer<T> = rusqlite::Result<Result<T, StoreError>>;

/// A game's whole record, and how many times it has been saved.
pub(crate) fn read_record(snapshot: &Transaction, id: GameId) -> Answer<(Record, u32)> {
    let mut actions = snapshot.prepare_cached("SELECT action FROM actions WHERE game = ? ORDER BY place")?;
    let read = |row: &Row| {
        let mut record = Record::new(&row.get::<_, String>("game")?, from_json(row, "options")?);
        record.id = row.get("record_id")?;
        (record.position, record.real_table) = (from_json(row, "position")?, from_json(row, "real_table")?);
        record.players = from_json(row, "players")?;
        record.seed = Some(row.get::<_, i64>("seed")?.cast_unsigned());
        record.concession = from_json(row, "concession")?;
        record.actions = actions.query_map([id.0], |row| row.get(0))?.collect::<Result<_, _>>()?;
        Ok((record, row.get("saves")?))
    };
    let game = snapshot.prepare_cached("SELECT * FROM games WHERE id = ?")?.query_row([id.0], read);
    Ok(match unless_damaged(game.optional())? {
        Ok(game) => game.ok_or(StoreError::NoSuchGame(id)),
        Err(reason) => Err(StoreError::DamagedGame { id, reason }),
    })
}

pub(crate) fn replay(
    id: GameId,
    record: &Record,
    saves: u32,
) -> Result<(Box<dyn AnyTable>, Bookmark), StoreError> {
    let table = parlour_catalog::replay(record)
        .map_err(|error| StoreError::DamagedGame { id, reason: error.to_string() })?;
    let bookmark = Bookmark { id, saves, table_revision: table.revision(), people: None };
    Ok((table, bookmark))
}

/// Adds a game with no actions or terms yet. Only one with a `code` has a link.
pub(crate) fn insert_game(
    transaction: &Transaction,
    table: &dyn AnyTable,
    players: &[Participant],
    code: Option<&str>,
    started: Millis,
) -> rusqlite::Result<Bookmark> {
    let mut insert = transaction.prepare_cached(
        "INSERT INTO games (game, options, players, seed, scores, saves, started, updated, position, real_table)
         VALUES (?1, ?2, ?3, 0, '[]', 0, ?4, ?4, ?5, ?6) RETURNING id",
    )?;
    let values = params![
        table.game_name(),
        to_json(table.options())?,
        to_json(&players)?,
        started.cast_signed(),
        to_json(&table.position())?,
        to_json(&table.real_table())?
    ];
    let id = insert.query_row(values, |row| row.get(0).map(GameId))?;
    transaction
        .prepare_cached("INSERT INTO rooms (game, code, state) VALUES (?, ?, 'null')")?
        .execute(params![id.0, code])?;
    Ok(Bookmark { id, saves: 0, table_revision: 0, people: None })
}

/// The seat that a list should show as awaited. A table that waits for chance has not ended either.
pub(crate) fn awaited(table: &dyn AnyTable) -> Option<Seat> {
    table.winners().is_none().then(|| table.to_move().seat().unwrap_or(Seat::FIRST))
}

/// Writes what has happened at `table`, or nothing if somebody else has saved the game meanwhile.
pub(crate) fn write_table(
    transaction: &Transaction,
    from: &Bookmark,
    table: &dyn AnyTable,
    to_move: Option<Seat>,
    updated: Millis,
) -> Answer<Bookmark> {
    let (id, updated) = (from.id.0, updated.cast_signed());
    let mut update = transaction.prepare_cached(
        "UPDATE games SET seed = ?, concession = ?, scores = ?, winners = ?, to_move = ?, updated = ?,
         saves = saves + 1 WHERE id = ? AND saves = ?",
    )?;
    let changed = update.execute(params![
        table.seed().cast_signed(),
        table.concession().map(to_json).transpose()?,
        to_json(&table.scores())?,
        table.winners().as_ref().map(to_json).transpose()?,
        to_move.as_ref().map(to_json).transpose()?,
        updated,
        id,
        from.saves,
    ])?;
    if changed == 0 {
        return Ok(Err(StoreError::Conflict(from.id)));
    }
    let kept = table.unchanged_since(from.table_revision);
    transaction
        .prepare_cached("DELETE FROM actions WHERE game = ? AND place >= ?")?
        .execute([id, kept as u32])?;
    let mut insert = transaction.prepare_cached("INSERT INTO actions VALUES (?, ?, ?)")?;
    for (event, place) in table.open_history().since(kept).zip(kept as u32..) {
        insert.execute(params![id, place, event.text])?;
    }
    Ok(Ok(Bookmark { saves: from.saves + 1, table_revision: table.revision(), ..*from }))
}

/// Writes the terms, and when the flag falls.
pub(crate) fn write_terms(transaction: &Transaction, id: GameId, terms: &Terms) -> rusqlite::Result<()> {
    transaction
        .prepare_cached(
            "UPDATE rooms SET state = ?2, deadline = iif(code IS NULL, NULL, ?3) WHERE game = ?1",
        )?
        .execute(params![id.0, to_json(terms)?, terms.deadline().map(Millis::cast_signed)])
        .map(drop)
}

/// Writes what a game is looked up by. An action need not, so a member's `updated` is true only of a finished game.
pub(crate) fn write_listing(transaction: &Transaction, id: GameId, terms: &Terms) -> rusqlite::Result<()> {
    transaction
        .prepare_cached("UPDATE games SET record_id = ?2 WHERE id = ?1 AND record_id IS NULL")?
        .execute(params![id.0, terms.record_id()])?;
    transaction.prepare_cached("DELETE FROM members WHERE game = ?")?.execute([id.0])?;
    let mut insert = transaction.prepare_cached(
        "INSERT INTO members SELECT id, ?2, to_move IS NOT NULL, updated FROM games WHERE id = ?1",
    )?;
    terms.listers().iter().try_for_each(|member| insert.execute(params![id.0, member.as_str()]).map(drop))
}

/// It counts for `holder`, unless version 1 had the game count for another or for nobody.
pub(crate) fn write_result(
    transaction: &Transaction,
    id: GameId,
    holder: &Holder,
    outcome: &SoloResult,
) -> rusqlite::Result<()> {
    transaction
        .prepare_cached(
            "INSERT INTO results SELECT id, iif(claimant = '', ?1, claimant), updated, ?2 FROM games WHERE id = ?3
             ON CONFLICT DO UPDATE SET finished = excluded.finished, outcome = ?2 WHERE outcome != ?2",
        )?
        .execute(params![player_key(holder), to_json(outcome)?, id.0])
        .map(drop)
}

/// Its result stays, or deleting a lost game would mend the record.
pub(crate) fn erase(transaction: &Transaction, id: GameId) -> rusqlite::Result<()> {
    for rows in
        ["actions WHERE game", "calls WHERE game", "members WHERE game", "rooms WHERE game", "games WHERE id"]
    {
        transaction.execute(&format!("DELETE FROM {rows} = ?"), [id.0])?;
    }
    Ok(())
}
