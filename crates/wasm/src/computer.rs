//! The computers of one table, in a worker of their own so that the table can stop them.

use std::cell::RefCell;
use std::collections::BTreeMap;

use parlour_api::{decide, to_json};
use parlour_catalog::Computer;
use parlour_core::{Record, Seat, Stop};
use parlour_sitting::{ComputersTurn, Decision, OpenTable};
use serde::{Deserialize, Serialize};

thread_local! {
    /// They keep their plans from action to action, as in the terminal.
    static COMPUTERS: RefCell<BTreeMap<Seat, Option<Computer>>> = RefCell::default();
}

#[derive(Serialize, Deserialize)]
struct Question {
    record: String,
    turn: ComputersTurn,
}

/// What to ask, if a computer should be thinking.
pub(crate) fn question(table: &OpenTable) -> Option<String> {
    Some(to_json(&Question { turn: table.poll_computer()?, record: table.sitting().record().to_json() }))
}

pub(crate) fn answer(question: &str) -> Decision {
    let attempt = || -> Result<Decision, Box<dyn std::error::Error>> {
        let Question { record, turn } = serde_json::from_str(question)?;
        let table = parlour_catalog::replay(&Record::read(record.as_bytes())?)?;
        let think = |computers: &mut BTreeMap<_, _>| {
            decide(&*table, &turn, computers.entry(turn.seat).or_default(), &Stop::default())
        };
        Ok(COMPUTERS.with_borrow_mut(think))
    };
    attempt().unwrap_or_else(|error| Decision::failure(&error))
}
