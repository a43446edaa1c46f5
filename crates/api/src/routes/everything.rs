//! The file that moves a player between the static site and a server. Importing it twice adds nothing.

use std::collections::{HashMap, HashSet};

use parlour_coach::PuzzleLog;
use parlour_core::{Record, text};
use parlour_sitting::{Holder, Luggage, Millis, Sitting};
use serde::{Deserialize, Serialize};
use serde_json::value::RawValue;

use super::exchange::Answer;
use crate::backend::{Backend, GameStore, Work};
use crate::belongings::{Belongings, DatedOutcome, DatedSitting};
use crate::limits::{EVERYTHING_BYTES, MOVED_GAMES};
use crate::message::to_json;
use crate::problem::{Code, Problem, invalid};
use crate::visitor::Visitor;

#[cfg(feature = "ts")]
pub(super) type Json = Imported;

const VERSION: u64 = 1;

/// This is a stored format: add only fields with defaults.
#[derive(Serialize, Deserialize)]
struct File {
    /// The version of the format.
    everything: u64,
    /// Whether the person has games that are not here: running ones with others, or those past the limits.
    incomplete: bool,
    games: Vec<PackedGame>,
    results: Vec<DatedOutcome>,
    puzzles: PuzzleLog,
}

#[derive(Deserialize)]
struct Heading {
    everything: u64,
}

#[derive(Serialize, Deserialize)]
struct PackedGame {
    started_ms: Millis,
    updated_ms: Millis,
    terms: Luggage,
    /// As in a record file.
    record: Box<RawValue>,
}

pub(super) async fn export(backend: &impl Backend, visitor: &Visitor) -> Result<Answer, Problem> {
    let Belongings { games, results, puzzles } = backend.store().belongings(visitor, MOVED_GAMES + 1).await?;
    let (person, now) = (visitor.person.clone(), backend.store().now());
    let write = move |_: &_| {
        let mut file = File { everything: VERSION, incomplete: false, games: Vec::new(), results, puzzles };
        // What is written can be read back.
        let mut bytes = to_json(&file).len();
        for &DatedSitting { ref sitting, started_ms, updated_ms } in games.iter().take(MOVED_GAMES as usize) {
            let Some((record, terms)) = sitting.pack(&person, now) else { continue };
            let game = PackedGame {
                started_ms,
                updated_ms,
                terms,
                record: RawValue::from_string(record.to_json())?,
            };
            bytes += to_json(&game).len() + 1;
            file.games.extend((bytes <= EVERYTHING_BYTES).then_some(game));
        }
        file.incomplete = file.games.len() < games.len();
        Ok(Answer::Download { name: "parlour-everything.json".to_owned(), json: to_json(&file) })
    };
    backend.think(Work::Replay, write).await
}

/// What was new.
#[derive(Serialize)]
#[cfg_attr(feature = "ts", derive(ts_rs::TS))]
pub(crate) struct Imported {
    games: usize,
    results: usize,
    puzzles: usize,
}

pub(super) async fn import(
    backend: &impl Backend,
    visitor: &Visitor,
    bytes: Vec<u8>,
) -> Result<Answer, Problem> {
    let (store, holder) = (backend.store(), visitor.holder()?.clone());
    let (own, now) = (store.belongings(visitor, 2 * MOVED_GAMES).await?, store.now());
    let (imported, new) =
        backend.think(Work::Replay, move |_| news(read(&bytes)?, &own, &holder, now)).await?;
    store.take_in(visitor, new).await?;
    Ok(Answer::of(&imported))
}

fn read(bytes: &[u8]) -> Result<File, Problem> {
    let foreign = || invalid("this file was not made by Export everything, or has been cut short");
    let json = text::decode(bytes).map_err(|_| foreign())?;
    let Heading { everything: version } = serde_json::from_str(&json).map_err(|_| foreign())?;
    if version > VERSION {
        return Err(invalid(format_args!(
            "the file has format version {version}, from a newer Parlour; please upgrade"
        )));
    }
    let damaged =
        |error: serde_json::Error| invalid(format_args!("the file is damaged at line {}", error.line()));
    let file: File = serde_json::from_str(&json).map_err(damaged)?;
    if file.games.len() > MOVED_GAMES as usize {
        return Err(Code::TooLarge.because(format_args!("the file may have up to {MOVED_GAMES} games")));
    }
    Ok(file)
}

/// What `file` has and `own` lacks. A game that has gone further in the file is added beside the one here.
fn news(
    file: File,
    own: &Belongings,
    holder: &Holder,
    now: Millis,
) -> Result<(Imported, Belongings), Problem> {
    let mut begun = HashMap::<_, Vec<_>>::new();
    for game in &own.games {
        begun.entry(game.started_ms).or_default().push(&game.sitting);
    }
    let mut games = Vec::new();
    for (game, number) in file.games.iter().zip(1..) {
        let damaged =
            |reason: &dyn std::fmt::Display| invalid(format_args!("game {number} of the file: {reason}"));
        let record = Record::read(game.record.get().as_bytes()).map_err(|error| damaged(&error))?;
        let is_here = |sitting: &&Sitting| {
            let here = sitting.record();
            here.game == record.game
                && here.actions.starts_with(&record.actions)
                && (record.concession.is_none() || record.concession == here.concession)
        };
        if !begun.get(&game.started_ms).is_some_and(|alike| alike.iter().any(is_here)) {
            let sitting =
                Sitting::unpack(record, &game.terms, holder, now).map_err(|error| damaged(&error))?;
            let [started_ms, updated_ms] = [game.started_ms, game.updated_ms].map(|then| then.min(now));
            games.push(DatedSitting { sitting, started_ms, updated_ms });
        }
    }
    let known: HashSet<_> = own.results.iter().map(to_json).collect();
    let mut results = file.results;
    results.retain(|result| !known.contains(&to_json(result)));
    let mut puzzles = own.puzzles.clone();
    puzzles.merge(&file.puzzles);
    let kept: HashMap<_, _> = own.puzzles.rows().collect();
    let bettered = puzzles.rows().filter(|(id, result)| kept.get(id) != Some(result)).count();
    Ok((
        Imported { games: games.len(), results: results.len(), puzzles: bettered },
        Belongings { games, results, puzzles },
    ))
}
