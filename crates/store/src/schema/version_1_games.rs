//! Version 1 kept a browser's terms in its room and the terminal's in a setting, and worked results out from
//! the games. Version 2 gives every game one set of terms, and keeps results and people apart.

use parlour_core::{Participant, Winners};
use parlour_sitting::{Holder, Settings, Sitting, SoloResult, Terms};
use rusqlite::{Row, Transaction};
use serde_json::{Value, json};

use crate::columns::{from_json, now, to_json, unless_damaged};
use crate::id::GameId;
use crate::rows;

pub(super) fn rewrite(transaction: &Transaction) -> rusqlite::Result<()> {
    let owners = "SELECT coalesce((SELECT value FROM settings WHERE key = 'server.owners'), '')";
    for owner in transaction.query_row(owners, [], |row| row.get::<_, String>(0))?.split_whitespace() {
        transaction.execute("INSERT OR IGNORE INTO owners VALUES (?)", [owner])?;
    }
    let mut ids = transaction.prepare("SELECT id FROM games")?;
    for id in ids.query_map([], |row| row.get(0).map(GameId))?.collect::<Result<Vec<_>, _>>()? {
        // A damaged game stays as it is, and opening it says what is wrong.
        if let Ok(game) =
            unless_damaged(transaction.prepare_cached(Game::QUERY)?.query_row([id.0], Game::from_row))?
        {
            game.rewrite(transaction, id)?;
        }
    }
    transaction
        .execute_batch("DELETE FROM settings WHERE key = 'server.owners' OR key GLOB 'terminal.game.*'")
}

struct Game {
    name: String,
    players: Vec<Participant>,
    winners: Option<Winners>,
    updated: i64,
    terms: Option<Terms>,
    house_rules: Value,
}

impl Game {
    const QUERY: &str = "SELECT games.game, players, winners, updated, state,
                         (SELECT value FROM settings WHERE key = 'terminal.game.' || id AND code IS NULL) AS rules
                         FROM games JOIN rooms ON rooms.game = id WHERE id = ?";

    fn from_row(row: &Row) -> rusqlite::Result<Self> {
        Ok(Self {
            name: row.get("game")?,
            players: from_json(row, "players")?,
            winners: from_json(row, "winners")?,
            updated: row.get("updated")?,
            terms: from_json(row, "state")?,
            house_rules: from_json(row, "rules").unwrap_or_default(),
        })
    }

    fn rewrite(self, transaction: &Transaction, id: GameId) -> rusqlite::Result<()> {
        let terms = self.terms.unwrap_or_else(|| {
            Terms::at_one_screen(&self.name, &self.players, &Holder::owner(), Settings::default())
        });
        let mut terms = completed(&terms, &self.house_rules, self.updated).unwrap_or(terms);
        if let Some(outcome) = SoloResult::of(&self.name, &self.players, self.winners) {
            rows::write_result(transaction, id, &Holder::owner(), &outcome)?;
        }
        if self.winners.is_none()
            && let Ok((record, saves)) = rows::read_record(transaction, id)?
            && let Ok((table, _)) = rows::replay(id, &record, saves)
            && let Ok(mut sitting) = Sitting::restore(table, record.players, terms.clone())
        {
            let to_move = rows::awaited(&**sitting.table()).as_ref().map(to_json).transpose()?;
            transaction
                .prepare_cached("UPDATE games SET to_move = ? WHERE id = ?")?
                .execute((to_move, id.0))?;
            // A game that was reset has been left, so its clock stays stopped.
            if terms.rematch().is_none() && terms.settings().clock.is_some() {
                sitting.run_clock(now());
                terms = sitting.terms().clone();
            }
        }
        rows::write_terms(transaction, id, &terms)?;
        rows::write_listing(transaction, id, &terms)
    }
}

/// `rules` were `{"retract", "hints", "movetime", "programs", "folder"}`, and the last three are the engines'.
fn completed(terms: &Terms, rules: &Value, updated: i64) -> Option<Terms> {
    let mut terms = json!(terms);
    terms["moved_ms"] = json!(updated);
    if rules.is_object() {
        terms["settings"]["takebacks"] = json!(rules["retract"] != false);
        terms["settings"]["hints"] = json!(rules["hints"] != false);
        terms["engines"] = rules.clone();
    }
    serde_json::from_value(terms).ok()
}
