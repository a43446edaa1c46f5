//! An episode of Kaggle's Connect X, as a record.

use anyhow::{Context, Result, bail, ensure};
use parlour_core::text::{self, excerpt};
use parlour_core::{Cause, Concession, Options, Participant, Record, Seat};
use serde::Deserialize;
use serde::de::IgnoredAny;

/// What tells an episode from a record.
#[derive(Deserialize)]
struct Heading {
    name: String,
    #[serde(rename = "steps")]
    _steps: IgnoredAny,
}

#[derive(Deserialize)]
struct Episode {
    configuration: Configuration,
    steps: Vec<[Agent; 2]>,
    #[serde(default)]
    info: Info,
}

#[derive(Deserialize)]
struct Configuration {
    columns: usize,
    rows: usize,
    inarow: usize,
}

#[derive(Default, Deserialize)]
struct Info {
    #[serde(default, rename = "TeamNames")]
    teams: Vec<String>,
}

#[derive(Deserialize)]
struct Agent {
    status: String,
    observation: Observation,
}

#[derive(Deserialize)]
struct Observation {
    /// Only the first agent's has it.
    #[serde(default)]
    board: Vec<u8>,
}

/// `None` if the file is no episode at all.
pub(crate) fn read(bytes: &[u8]) -> Option<Result<Record>> {
    let json = text::decode(bytes).ok().filter(|_| bytes.len() <= Record::MAX_BYTES)?;
    let Heading { name, .. } = serde_json::from_str(&json).ok()?;
    Some(record_of(&name, &json))
}

fn record_of(name: &str, json: &str) -> Result<Record> {
    ensure!(
        name.trim().eq_ignore_ascii_case("connectx"),
        "this is a Kaggle episode of {}, not of ConnectX",
        excerpt(name)
    );
    let damaged =
        |error: serde_json::Error| anyhow::anyhow!("the episode is damaged: {}", excerpt(&error.to_string()));
    let Episode { configuration: Configuration { columns, rows, inarow }, steps, info } =
        serde_json::from_str(json).map_err(damaged)?;
    let game =
        parlour_catalog::games().iter().find(|game| game.traits().solvable).context("no game reads it")?;
    let options = Options::default().with("width", columns).with("height", rows).with("connect", inarow);
    let mut record = Record::new(game.name(), game.table(&options, 0)?.options().clone());

    // The boards tell the moves. An agent's `action` is also there when it had no turn, or was refused.
    let mut before = &vec![0; columns * rows];
    for (agents, step) in steps.iter().zip(0..) {
        let board = &agents[0].observation.board;
        ensure!(board.len() == before.len(), "step {step} has no board of {columns} by {rows}");
        let changed: Vec<_> = (0..board.len()).filter(|&slot| board[slot] != before[slot]).collect();
        let mark = record.actions.len() as u8 % 2 + 1;
        match changed[..] {
            [] => {}
            [slot] if (before[slot], board[slot]) == (0, mark) && board.get(slot + columns) != Some(&0) => {
                record.actions.push((slot % columns + 1).to_string());
            }
            _ => bail!("the board of step {step} does not follow from the one before by one move"),
        }
        before = board;
    }
    let ending = |(agent, seat): (&Agent, Seat)| match &*agent.status.to_uppercase() {
        "TIMEOUT" => Some(Concession::new(seat, Cause::Time, "")),
        "INVALID" => Some(Concession::new(seat, Cause::Forfeit, "it chose no legal column")),
        "ERROR" => Some(Concession::new(seat, Cause::Forfeit, "it raised an error")),
        _ => None,
    };
    record.concession = steps.last().and_then(|agents| agents.iter().zip(Seat::all(2)).find_map(ending));
    let teams = info.teams.iter().filter_map(|team| text::name(team).ok()).map(Participant::person);
    record.players = Some(teams.collect()).filter(|teams: &Vec<_>| teams.len() == 2).unwrap_or_default();
    Ok(record)
}
