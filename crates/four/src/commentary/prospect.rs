//! What a column holds for the player to move.

use std::fmt;

use parlour_core::Seat;
use parlour_search::Candidate;

use crate::Four;

/// A win or a loss counts the winner's own moves.
#[derive(Clone, Copy, Debug, PartialEq)]
pub(crate) enum Prospect {
    Wins(usize),
    Draws,
    Loses(usize),
    /// The estimated chance, from 1 to 99.
    Open(u32),
}

/// What a column holds. A search that is not `exact` may have missed a quicker end.
#[derive(Clone, Copy, Debug, PartialEq)]
pub struct Forecast {
    pub(crate) prospect: Prospect,
    pub(crate) exact: bool,
}

impl Forecast {
    pub(crate) fn of(candidate: &Candidate<Four>, seat: Seat) -> Self {
        let chance = candidate.estimate.chance(seat);
        let prospect = match candidate.distance {
            Some(distance) if chance > 0.5 => Prospect::Wins(distance.turns),
            Some(distance) => Prospect::Loses(distance.turns),
            None if candidate.exact => Prospect::Draws,
            None => Prospect::Open(((100.0 * chance).round() as u32).clamp(1, 99)),
        };
        Self {
            prospect,
            exact: candidate.exact && candidate.distance.is_none_or(|distance| distance.is_least),
        }
    }
}

/// What follows "column 4" in a sentence.
impl fmt::Display for Forecast {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        let within = if self.exact { "in" } else { "within" };
        match self.prospect {
            Prospect::Wins(1) => write!(f, "wins at once"),
            Prospect::Wins(moves) => write!(f, "wins {within} {moves} moves"),
            Prospect::Draws => write!(f, "draws"),
            Prospect::Loses(1) => write!(f, "loses at once"),
            Prospect::Loses(moves) => write!(f, "loses {within} {moves} moves"),
            Prospect::Open(percent) => write!(f, "has about {percent}% to win"),
        }
    }
}
