//! The people whom somebody has played, and those whom they have blocked.

use parlour_sitting::{Holder, Millis, Person, Sitting};
use rusqlite::{Transaction, params};

use crate::columns::to_json;
use crate::error::StoreError;
use crate::id::GameId;
use crate::open::Store;
use crate::people::person_behind;

/// Somebody at another screen, as one person has met them.
#[derive(Clone, Debug, PartialEq, Eq)]
#[non_exhaustive]
pub struct Rival {
    /// The holder under which they take seats.
    pub holder: Holder,
    /// Their name in the latest game.
    pub name: String,
    /// When that ended.
    pub played_ms: Millis,
    /// How many games the two have finished.
    pub games: u32,
    /// Those that the person won and the rival did not.
    pub wins: u32,
    /// The other way about.
    pub losses: u32,
    /// Whether the person has blocked them.
    pub blocked: bool,
}

/// The score between people outlives their games.
pub(crate) fn write_finishers(
    transaction: &Transaction,
    id: GameId,
    sitting: &Sitting,
    finished: Millis,
) -> rusqlite::Result<()> {
    let insert =
        "INSERT INTO finishers VALUES (?, ?, ?, ?, ?) ON CONFLICT DO UPDATE SET won = max(won, excluded.won)";
    for (holder, name, won) in sitting.finishers() {
        transaction.prepare_cached(insert)?.execute(params![
            id.0,
            holder.as_str(),
            name,
            won,
            finished.cast_signed()
        ])?;
    }
    Ok(())
}

const BETWEEN: &str =
    "blocks WHERE holder IN (SELECT value FROM json_each(?)) AND blocked IN (SELECT value FROM json_each(?))";

fn has_blocked(snapshot: &Transaction, person: &Person, other: &Person) -> rusqlite::Result<bool> {
    let holders = [to_json(&person.holders())?, to_json(&other.holders())?];
    snapshot.prepare_cached(&format!("SELECT 1 FROM {BETWEEN}"))?.exists(holders)
}

impl Store {
    /// Up to `limit` of those with whom `person` has finished a game, the latest first.
    pub fn rivals(&mut self, person: &Person, limit: u32) -> Result<Vec<Rival>, StoreError> {
        self.read(|snapshot| {
            // SQLite takes the bare `name` from the row with the latest time.
            let mut query = snapshot.prepare_cached(
                "SELECT coalesce(aliases.person, rival.holder) AS who, rival.name, max(rival.finished) AS played,
                        count(*), sum(own.won > rival.won), sum(own.won < rival.won)
                 FROM finishers AS own JOIN finishers AS rival USING (game)
                 LEFT JOIN aliases ON aliases.holder = rival.holder
                 WHERE own.holder IN (SELECT value FROM json_each(?1))
                 AND rival.holder NOT IN (SELECT value FROM json_each(?1))
                 GROUP BY who ORDER BY played DESC LIMIT ?2",
            )?;
            let rivals = query.query_map(params![to_json(&person.holders())?, limit], |row| {
                let holder = Holder::new(row.get_ref(0)?.as_str()?);
                Ok(Rival {
                    name: row.get(1)?,
                    played_ms: row.get::<_, i64>(2)?.cast_unsigned(),
                    games: row.get(3)?,
                    wins: row.get(4)?,
                    losses: row.get(5)?,
                    blocked: has_blocked(snapshot, person, &person_behind(snapshot, &holder)?)?,
                    holder,
                })
            })?;
            rivals.collect()
        })
    }

    /// Whether whoever answers to `holder` has blocked `person`.
    pub fn is_blocked_by(&mut self, person: &Person, holder: &Holder) -> Result<bool, StoreError> {
        self.read(|snapshot| has_blocked(snapshot, &person_behind(snapshot, holder)?, person))
    }

    /// Has whoever answers to `holder` block or unblock whoever answers to `other`.
    pub fn set_blocked(
        &mut self,
        holder: &Holder,
        other: &Holder,
        is_blocked: bool,
    ) -> Result<(), StoreError> {
        self.write(|transaction| {
            let all_of = |holder| to_json(&person_behind(transaction, holder)?.holders());
            transaction.execute(&format!("DELETE FROM {BETWEEN}"), [all_of(holder)?, all_of(other)?])?;
            if is_blocked {
                transaction.execute("INSERT INTO blocks VALUES (?, ?)", [holder.as_str(), other.as_str()])?;
            }
            Ok(())
        })
    }
}
