//! One action of a built-in opponent.

use parlour_catalog::{AnyTable, Computer, OpponentSpec};
use parlour_core::{Seat, Stop};
use serde::{Deserialize, Serialize};

/// What a computer has answered.
#[derive(Debug, Serialize, Deserialize)]
pub struct Decision {
    /// The action, or why there is none.
    pub action: Result<String, String>,
    /// What it said with it.
    pub remark: Option<String>,
}

impl Decision {
    /// Lets `opponent` think for `seat`. The `computer` keeps its memory from action to action, and is made if
    /// there is none.
    pub fn think(
        table: &dyn AnyTable,
        (seat, opponent): &(Seat, OpponentSpec),
        computer: &mut Option<Computer>,
        stop: &Stop,
    ) -> Self {
        let computer = match computer {
            Some(computer) => computer,
            None => match parlour_catalog::game(table.game_name()).and_then(|game| game.built_in(opponent)) {
                Ok(bot) => computer.insert(Computer::new(bot)),
                Err(unknown) => return Self::failure(&unknown),
            },
        };
        match computer.decide(&*table.view(Some(*seat)), table.thinking(*seat).stopped_by(stop)) {
            Ok(action) => Self { action: Ok(action), remark: computer.remark() },
            Err(forfeit) => Self::failure(&forfeit),
        }
    }

    /// There is no action, for this reason.
    pub fn failure(reason: &impl ToString) -> Self {
        Self { action: Err(reason.to_string()), remark: None }
    }
}
