//! The computer's levels.

mod easy;

use parlour_core::Opponent;

use crate::Qwirkle;

/// The levels, weakest first.
pub const OPPONENTS: &[Opponent<Qwirkle>] =
    &[Opponent::new("easy", "places the first tile that fits", || Box::new(easy::Easy))];
