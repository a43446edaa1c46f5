//! One action of a built-in opponent.

use parlour_catalog::{AnyTable, Computer};
use parlour_core::Stop;
use parlour_sitting::{ComputersTurn, Decision};

/// Lets a computer think. It keeps its memory from action to action, and is made if there is none.
pub fn decide(
    table: &dyn AnyTable,
    ComputersTurn { seat, opponent, .. }: &ComputersTurn,
    computer: &mut Option<Computer>,
    stop: &Stop,
) -> Decision {
    let computer = match computer {
        Some(computer) => computer,
        None => match parlour_catalog::game(table.game_name()).and_then(|game| game.built_in(opponent)) {
            Ok(bot) => computer.insert(Computer::new(bot)),
            Err(unknown) => return Decision::failure(&unknown),
        },
    };
    match computer.decide(&*table.view(Some(*seat)), table.thinking(*seat).stopped_by(stop)) {
        Ok(action) => Decision { action: Ok(action), remark: computer.remark() },
        Err(forfeit) => Decision::failure(&forfeit),
    }
}
