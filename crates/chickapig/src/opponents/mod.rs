//! The computer opponents.

mod easy;

use parlour_core::Opponent;

use crate::Chickapig;

/// The levels, weakest first.
pub const OPPONENTS: &[Opponent<Chickapig>] =
    &[Opponent::new("easy", "makes one greedy move at a time", || Box::new(easy::Easy))];
