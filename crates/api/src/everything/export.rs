//! Writing the file.

use parlour_sitting::{GameCopy, Millis, Person};
use serde::Serialize;
use serde_json::value::RawValue;

use super::format::{Game, VERSION};
use crate::backend::{Backend, GameStore, Work};
use crate::message::to_json;
use crate::problem::Problem;
use crate::visitor::Visitor;

/// A file that is being written.
pub struct Export {
    head: Option<String>,
    /// `None` once the file has ended.
    tables: Option<std::vec::IntoIter<String>>,
    has_a_game: bool,
    left_out: Vec<LeftOut>,
}

/// A game that the file lacks.
#[derive(Serialize)]
struct LeftOut {
    table: String,
    /// What is wrong with it, unless it only still runs with somebody else.
    #[serde(skip_serializing_if = "Option::is_none")]
    damage: Option<String>,
}

impl Export {
    /// The name to save it under.
    pub const FILE_NAME: &str = "parlour-everything.json";

    /// All that `visitor` has now.
    pub async fn begin(store: &impl GameStore, visitor: &Visitor) -> Result<Self, Problem> {
        let results = to_json(&store.results(visitor).await?);
        let puzzles = to_json(&store.puzzle_log(visitor).await?);
        let notebook = to_json(&store.notebook(visitor).await?);
        let head = format!(
            "{{\"everything\":{VERSION},\n\"results\":{results},\n\"puzzles\":{puzzles},\n\"notebook\":{notebook},\n\"games\":["
        );
        let tables = Some(store.table_ids(visitor).await?.into_iter());
        Ok(Self { head: Some(head), tables, has_a_game: false, left_out: Vec::new() })
    }

    /// The next part of the text, which has a line for each game. The last line says what is left out.
    pub async fn next_part(
        &mut self,
        backend: &impl Backend,
        visitor: &Visitor,
    ) -> Result<Option<String>, Problem> {
        if self.head.is_some() {
            return Ok(self.head.take());
        }
        while let Some(table) = self.tables.as_mut().and_then(Iterator::next) {
            let (person, now) = (visitor.person.clone(), backend.store().now());
            match backend.store().copy_of(&table).await? {
                None => {}
                Some(Err(damage)) => self.left_out.push(LeftOut { table, damage: Some(damage) }),
                Some(Ok(copy)) => {
                    match backend.think(Work::Replay, move |_| line_of(copy, &person, now)).await? {
                        None => self.left_out.push(LeftOut { table, damage: None }),
                        Some(line) => {
                            let comma = if std::mem::replace(&mut self.has_a_game, true) { "," } else { "" };
                            return Ok(Some(format!("{comma}\n{line}")));
                        }
                    }
                }
            }
        }
        let (incomplete, left_out) = (!self.left_out.is_empty(), to_json(&self.left_out));
        Ok(self.tables.take().map(|_| format!("],\n\"incomplete\":{incomplete},\"left_out\":{left_out}}}\n")))
    }
}

/// `None` if the game is not `person`'s to take.
fn line_of(copy: GameCopy, person: &Person, now: Millis) -> Result<Option<String>, Problem> {
    let GameCopy { sitting, started_ms, updated_ms, result } = copy;
    let Some((record, terms)) = sitting.to_portable(person, now) else { return Ok(None) };
    let record = RawValue::from_string(record.to_json().lines().map(str::trim_start).collect())?;
    Ok(Some(to_json(&Game { started_ms, updated_ms, terms, result, record })))
}
