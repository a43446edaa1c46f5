//! The computers of one table, in a worker of their own so that the table can stop them.

use std::cell::RefCell;
use std::collections::BTreeMap;

use parlour_api::{Decision, to_json};
use parlour_catalog::{Computer, OpponentSpec};
use parlour_core::{Record, Seat, Stop};
use parlour_sitting::Sitting;
use serde::{Deserialize, Serialize};

thread_local! {
    /// They keep their plans from action to action, as in the terminal.
    static COMPUTERS: RefCell<BTreeMap<Seat, Option<Computer>>> = RefCell::default();
}

#[derive(Serialize, Deserialize)]
struct Question {
    record: String,
    mover: (Seat, OpponentSpec),
}

/// What to ask, if a computer should be thinking.
pub(crate) fn question(sitting: &Sitting) -> Option<String> {
    Some(to_json(&Question { mover: sitting.computer_to_move()?, record: sitting.record().to_json() }))
}

pub(crate) fn answer(question: &str) -> Decision {
    let decide = || -> Result<Decision, Box<dyn std::error::Error>> {
        let Question { record, mover } = serde_json::from_str(question)?;
        let table = parlour_catalog::replay(&Record::read(record.as_bytes())?)?;
        let think = |computers: &mut BTreeMap<_, _>| {
            Decision::think(&*table, &mover, computers.entry(mover.0).or_default(), &Stop::default())
        };
        Ok(COMPUTERS.with_borrow_mut(think))
    };
    decide().unwrap_or_else(|error| Decision::failure(&error))
}
