//! Sittings: a game with its terms, whichever front end began it.

use std::hash::{BuildHasher, BuildHasherDefault, DefaultHasher};

use parlour_core::Record;
use parlour_sitting::{Command, Holder, Millis, Sitting, Status, Terms};
use rusqlite::{OptionalExtension, Row, Transaction, params};

use crate::calls::write_calls;
use crate::columns::{from_json, now, to_json, unguessable, unless_damaged};
use crate::deadlines::served_until;
use crate::error::StoreError;
use crate::id::{GameId, TERMINAL_PREFIX};
use crate::open::Store;
use crate::rivals::write_finishers;
use crate::rows::{self, Answer, Bookmark};

const CODE_BYTES: usize = 10;
/// A terminal that was still at its table would have let the flag fall within this time.
const OVERLOOKED: Millis = 5_000;

/// A stored sitting.
#[non_exhaustive]
pub struct Seated {
    /// The sitting, with no clock charged for time in which nobody could play.
    pub sitting: Sitting,
    /// What the next save needs.
    pub bookmark: Bookmark,
    /// Its id in the browser, and in the terms of the game that it is the rematch of.
    pub table_id: String,
}

/// One sitting's part of [`Store::save_sittings`].
#[expect(missing_docs, reason = "each kind explains its fields")]
pub enum Change {
    /// A new table. Unless it is `linked`, only the machine's owners can open it in a browser.
    New { sitting: Sitting, linked: bool },
    /// What has happened since `bookmark`. A table that nobody lists any more is erased.
    Later { sitting: Sitting, bookmark: Bookmark },
}

/// Where a change was stored.
#[derive(Clone, Debug)]
#[non_exhaustive]
pub struct Saved {
    /// What the next save needs.
    pub bookmark: Bookmark,
    /// See [`Seated::table_id`].
    pub table_id: String,
}

impl Change {
    fn write(&self, transaction: &Transaction) -> Answer<Saved> {
        let now = now();
        let (sitting, (from, table_id)) = match *self {
            Self::New { ref sitting, linked } => {
                (sitting, insert_sitting(transaction, sitting, linked, now)?)
            }
            Self::Later { ref sitting, bookmark } => {
                let mut query = transaction.prepare_cached("SELECT code FROM rooms WHERE game = ?")?;
                let code = query.query_row([bookmark.id.0], |row| row.get(0)).optional()?.flatten();
                (sitting, (bookmark, bookmark.id.table_id(code)))
            }
        };
        Ok(write_sitting(transaction, &from, sitting, now)?.map(|bookmark| Saved { bookmark, table_id }))
    }
}

/// Writes a table's game and terms, with all that follows from them.
pub(crate) fn write_sitting(
    transaction: &Transaction,
    from: &Bookmark,
    sitting: &Sitting,
    updated: Millis,
) -> Answer<Bookmark> {
    let (id, terms) = (from.id, sitting.terms());
    let to_move = rows::awaited(&**sitting.table()).filter(|_| sitting.status() != Status::Over);
    let mut saved = match rows::write_table(transaction, from, &**sitting.table(), to_move, updated)? {
        Ok(saved) => saved,
        conflict => return Ok(conflict),
    };
    rows::write_terms(transaction, id, terms)?;
    write_calls(transaction, id, sitting)?;

    // Most actions change nothing more, and the rest would double the pages that each writes.
    let (players, listers) = (to_json(&sitting.players())?, terms.listers());
    let is_hidden = terms.is_unlisted_by(&Holder::owner());
    let people = (&players, &listers, is_hidden, terms.record_id());
    saved.people = to_move.map(|_| BuildHasherDefault::<DefaultHasher>::new().hash_one(people));
    if saved.people.is_some() && saved.people == from.people {
        return Ok(Ok(saved));
    }
    transaction
        .prepare_cached("UPDATE games SET players = ?, hidden = hidden OR ? WHERE id = ?")?
        .execute(params![players, is_hidden, id.0])?;
    rows::write_listing(transaction, id, terms)?;
    write_finishers(transaction, id, sitting, updated)?;
    if let Some((holder, outcome)) = sitting.solo_result() {
        rows::write_result(transaction, id, holder, &outcome)?;
    } else if to_move.is_some() {
        transaction.prepare_cached("DELETE FROM results WHERE game = ?")?.execute([id.0])?;
    }
    if listers.is_empty() {
        rows::erase(transaction, id)?;
    }
    Ok(Ok(saved))
}

/// Makes the empty rows of a new table, and gives its id in the browser.
pub(crate) fn insert_sitting(
    transaction: &Transaction,
    sitting: &Sitting,
    linked: bool,
    started: Millis,
) -> rusqlite::Result<(Bookmark, String)> {
    let code = linked.then(|| unguessable(CODE_BYTES));
    let empty =
        rows::insert_game(transaction, &**sitting.table(), sitting.players(), code.as_deref(), started)?;
    Ok((empty, empty.id.table_id(code)))
}

/// What is stored beside a game's record.
struct Room {
    terms: Terms,
    code: Option<String>,
}

impl Room {
    const QUERY: &str = "SELECT state, code FROM rooms WHERE game = ?";

    fn from_row(row: &Row) -> rusqlite::Result<Self> {
        Ok(Self { terms: from_json(row, "state")?, code: row.get("code")? })
    }
}

pub(crate) fn load(snapshot: &Transaction, id: GameId) -> Answer<Seated> {
    let room = snapshot.prepare_cached(Room::QUERY)?.query_row([id.0], Room::from_row).optional();
    let (game, room, served_until) =
        (rows::read_record(snapshot, id)?, unless_damaged(room)?, served_until(snapshot)?);
    Ok(game.and_then(|(record, saves)| {
        let damaged = |reason| StoreError::DamagedGame { id, reason };
        let Room { mut terms, code } = room.map_err(damaged)?.ok_or(StoreError::NoSuchGame(id))?;
        let (table, bookmark) = rows::replay(id, &record, saves)?;
        let now = now();
        let stopped = match terms.deadline() {
            _ if code.is_some() => served_until.min(now),
            Some(deadline) if deadline + OVERLOOKED < now => 0,
            _ => now,
        };
        terms.excuse(stopped, now);
        let sitting = Sitting::restore(table, record.players, terms)
            .map_err(|refusal| damaged(refusal.to_string()))?
            .copy_of(record.id);
        Ok(Seated { sitting, bookmark, table_id: id.table_id(code) })
    }))
}

impl Store {
    /// The sitting of the game numbered `id`.
    pub fn sitting(&mut self, id: GameId) -> Result<Seated, StoreError> {
        self.read(|snapshot| load(snapshot, id))?
    }

    /// A game's whole record, seed and secrets included.
    pub fn record(&mut self, id: GameId) -> Result<Record, StoreError> {
        Ok(self.read(|snapshot| rows::read_record(snapshot, id))??.0)
    }

    /// Whether nobody has saved the game since `bookmark`.
    pub fn is_current(&mut self, bookmark: &Bookmark) -> Result<bool, StoreError> {
        self.read(|snapshot| {
            snapshot
                .prepare_cached("SELECT 1 FROM games WHERE id = ? AND saves = ?")?
                .exists([bookmark.id.0, bookmark.saves])
        })
    }

    /// The number of the game whose table has this id in the browser.
    pub fn find_table(&mut self, table_id: &str) -> Result<Option<GameId>, StoreError> {
        let number = table_id.strip_prefix(TERMINAL_PREFIX).and_then(|number| number.parse::<GameId>().ok());
        // Only one spelling may open a game, or a server would have it open twice.
        let number = number.filter(|number| number.table_id(None) == table_id).map(|number| number.0);
        self.read(|snapshot| {
            snapshot
                .prepare_cached(
                    "SELECT game FROM rooms WHERE code = ?1 UNION ALL SELECT game FROM rooms WHERE game = ?2 AND code IS NULL",
                )?
                .query_row((table_id, number), |row| row.get(0).map(GameId))
                .optional()
        })
    }

    /// Stores one change. After a [conflict](StoreError::Conflict), load the sitting again.
    pub fn save_sitting(&mut self, change: &Change) -> Result<Saved, StoreError> {
        self.write(|transaction| change.write(transaction))?
    }

    /// Stores changes to many games with one wait for the disk.
    /// A [conflict](StoreError::Conflict) fails only its own change; any other error fails them all.
    pub fn save_sittings(
        &mut self,
        changes: &[Change],
    ) -> Result<Vec<Result<Saved, StoreError>>, StoreError> {
        self.write(|transaction| changes.iter().map(|change| change.write(transaction)).collect())
    }

    /// Takes a game off the lists of the terminal and the machine's owners, and erases it if nobody else lists it.
    pub fn delete(&mut self, id: GameId) -> Result<(), StoreError> {
        let Seated { mut sitting, bookmark, .. } = match self.sitting(id) {
            Err(StoreError::DamagedGame { .. }) => {
                return self.write(|transaction| rows::erase(transaction, id));
            }
            seated => seated?,
        };
        let (owner, now) = (self.owner()?, now());
        sitting.expire(now);
        let refused =
            |refusal: parlour_sitting::Refusal| StoreError::InUse { id, reason: refusal.to_string() };
        let mut unlisted = sitting.clone();
        let _ = unlisted
            .apply(&sitting.terms().at_the_terminal(&owner), Command::Unlist, now)
            .map_err(refused)?;
        // The terminal plays for a host who is no owner, but their list is their own.
        let changed = sitting.terms().is_member(&owner).then_some(unlisted);
        self.write(|transaction| {
            transaction.execute("UPDATE games SET hidden = 1 WHERE id = ?", [id.0])?;
            changed.map_or(Ok(Ok(bookmark)), |sitting| write_sitting(transaction, &bookmark, &sitting, now))
        })?
        .map(drop)
    }
}
