//! Which keys are one person's, and who owns the machine. A key is known only by its hash.
//!
//! Linking devices rewrites no game: a person answers to every holder that they have ever been.

use parlour_sitting::{Holder, Person};
use rusqlite::{OptionalExtension, Transaction, params};

use crate::columns::{now, player_key, unguessable};
use crate::error::StoreError;
use crate::open::Store;

/// A key that has been linked with others.
#[derive(Clone, Debug, PartialEq, Eq)]
#[non_exhaustive]
pub struct Device {
    /// The hash of its key.
    pub key: String,
    /// What its person calls it; `None` for the secret of a recovery link.
    pub name: Option<String>,
    /// When it was linked, in milliseconds of Unix time.
    pub linked_ms: i64,
    /// Whether it has made or used the recovery link, which is then unlinked with it.
    pub knows_recovery: bool,
}

/// The holder under which a key takes seats.
fn person_id(snapshot: &Transaction, key: &str) -> rusqlite::Result<String> {
    let linked = snapshot
        .prepare_cached("SELECT person FROM devices WHERE key = ?")?
        .query_row([key], |row| row.get(0));
    Ok(linked.optional()?.unwrap_or_else(|| key.to_owned()))
}

fn holders(
    snapshot: &Transaction,
    query: &str,
    values: impl rusqlite::Params,
    first: Holder,
) -> rusqlite::Result<Person> {
    let mut query = snapshot.prepare_cached(query)?;
    let others = query.query_map(values, |row| Ok(Holder::new(row.get_ref(0)?.as_str()?)))?;
    others.into_iter().try_fold(Person::new(first), |person, holder| Ok(person.also(holder?)))
}

fn person(snapshot: &Transaction, id: &str) -> rusqlite::Result<Person> {
    let query =
        "SELECT holder FROM aliases WHERE person = ?1 UNION ALL SELECT 'owner' FROM owners WHERE person = ?1";
    holders(snapshot, query, [id], Holder::new(id))
}

/// Whoever answers to `holder` now.
pub(crate) fn person_behind(snapshot: &Transaction, holder: &Holder) -> rusqlite::Result<Person> {
    if *holder == Holder::owner() {
        return owner(snapshot);
    }
    let mut query = snapshot.prepare_cached("SELECT person FROM aliases WHERE holder = ?")?;
    let id: Option<String> = query.query_row([holder.as_str()], |row| row.get(0)).optional()?;
    person(snapshot, id.as_deref().unwrap_or(holder.as_str()))
}

fn owner(snapshot: &Transaction) -> rusqlite::Result<Person> {
    let query = "SELECT person FROM owners UNION SELECT holder FROM aliases JOIN owners USING (person)";
    holders(snapshot, query, [], Holder::owner())
}

fn add_device(
    transaction: &Transaction,
    key: &str,
    person: &str,
    name: Option<&str>,
) -> rusqlite::Result<()> {
    let insert = "INSERT INTO devices (key, person, name, linked, knows_recovery) VALUES (?, ?, ?, ?, 0)
                  ON CONFLICT DO UPDATE SET name = excluded.name";
    transaction.execute(insert, params![key, person, name, now().cast_signed()]).map(drop)
}

impl Store {
    /// Whoever has this key. An owner of the machine also has the seats of games begun in its terminal.
    pub fn person(&mut self, key: &str) -> Result<Person, StoreError> {
        self.read(|snapshot| person(snapshot, &person_id(snapshot, key)?))
    }

    /// Whoever is at the terminal, with the seats of every owner's browser.
    pub fn owner(&mut self) -> Result<Person, StoreError> {
        self.read(owner)
    }

    /// Makes whoever has this key an owner of the machine.
    pub fn add_owner(&mut self, key: &str) -> Result<(), StoreError> {
        self.write(|transaction| {
            transaction
                .execute("INSERT OR IGNORE INTO owners VALUES (?)", [person_id(transaction, key)?])
                .map(drop)
        })
    }

    /// All the keys that share results and puzzles with this `player`'s, which is empty for the terminal.
    /// The machine's owners are one player.
    pub(crate) fn same_player(&mut self, player: &str) -> Result<Vec<String>, StoreError> {
        let person = self.read(|snapshot| match person(snapshot, player)? {
            person if player.is_empty() || person.is(&Holder::owner()) => owner(snapshot),
            person => Ok(person),
        })?;
        Ok(person.holders().iter().map(|holder| player_key(holder).to_owned()).collect())
    }

    /// Lists a key among its person's devices, under `name`.
    pub fn name_device(&mut self, key: &str, name: &str) -> Result<(), StoreError> {
        self.write(|transaction| add_device(transaction, key, &person_id(transaction, key)?, Some(name)))
    }

    /// Makes one person of the two who have these keys. `key` is listed under `name`.
    pub fn link_device(&mut self, key: &str, name: &str, other_key: &str) -> Result<(), StoreError> {
        self.write(|transaction| {
            let (from, into) = (person_id(transaction, key)?, person_id(transaction, other_key)?);
            add_device(transaction, key, &from, Some(name))?;
            transaction.execute(
                "UPDATE devices SET knows_recovery = 1
                 WHERE key = ? AND EXISTS (SELECT 1 FROM devices WHERE key = ? AND name IS NULL)",
                [key, other_key],
            )?;
            if from != into {
                for table in ["devices", "aliases", "OR REPLACE owners"] {
                    transaction.execute(
                        &format!("UPDATE {table} SET person = ? WHERE person = ?"),
                        [&into, &from],
                    )?;
                }
                transaction.execute("INSERT INTO aliases VALUES (?, ?)", [&from, &into])?;
            }
            Ok(())
        })
    }

    /// Lets `secret` stand for the person who has `key`, in place of any earlier recovery secret.
    pub fn set_recovery(&mut self, key: &str, secret: &str) -> Result<(), StoreError> {
        self.write(|transaction| {
            let person = person_id(transaction, key)?;
            transaction.execute("DELETE FROM devices WHERE person = ? AND name IS NULL", [&person])?;
            transaction
                .execute("UPDATE devices SET knows_recovery = (key = ?) WHERE person = ?", [key, &person])?;
            add_device(transaction, secret, &person, None)
        })
    }

    /// The linked keys of the person who has `key`, the oldest first.
    pub fn devices(&mut self, key: &str) -> Result<Vec<Device>, StoreError> {
        self.read(|snapshot| {
            snapshot
                .prepare_cached(
                    "SELECT key, name, linked, knows_recovery FROM devices WHERE person = ? ORDER BY linked, key",
                )?
                .query_map([person_id(snapshot, key)?], |row| {
                    Ok(Device { key: row.get(0)?, name: row.get(1)?, linked_ms: row.get(2)?, knows_recovery: row.get(3)? })
                })?
                .collect()
        })
    }

    /// Makes a linked key a newcomer's, and ends any recovery link that it knows.
    /// All that it has played stays with the person's other devices.
    pub fn unlink_device(&mut self, key: &str) -> Result<(), StoreError> {
        self.write(|transaction| {
            transaction.execute(
                "DELETE FROM devices WHERE name IS NULL
                 AND (key = ?1 OR person = (SELECT person FROM devices WHERE key = ?1 AND knows_recovery))",
                [key],
            )?;
            transaction
                .execute(
                    "UPDATE devices SET person = ?, subscription = NULL WHERE key = ?",
                    [&unguessable(32), key],
                )
                .map(drop)
        })
    }
}
