//! How good a turn was.

use std::fmt;

use serde::Serialize;

/// How good a turn was. A worse mark is greater. Where the game is too lopsided for the chances to move, the
/// game's own points decide.
#[derive(Clone, Copy, Debug, PartialEq, Eq, PartialOrd, Ord, Serialize)]
#[cfg_attr(feature = "ts", derive(ts_rs::TS))]
#[serde(rename_all = "lowercase")]
#[non_exhaustive]
pub enum Mark {
    /// Nothing better was found.
    Best,
    /// It gave away less than 5 points of winning chance.
    Good,
    /// It gave away 5 points or more, or overlooked a win or a plain trap in a game that was already decided.
    Inaccuracy,
    /// It gave away 10 points or more.
    Mistake,
    /// It gave away 15 points or more.
    Blunder,
}

impl Mark {
    /// The points of winning chance at which an inaccuracy, a mistake and a blunder begin.
    pub(crate) const CHANCE_STEPS: [f64; 3] = [5.0, 10.0, 15.0];

    /// The mark of a turn that is short of the best by `amount`, given where each kind of fault begins.
    pub fn for_shortfall(amount: f64, steps: [f64; 3]) -> Self {
        let reached = steps.into_iter().filter(|&step| amount >= step).count();
        [Self::Good, Self::Inaccuracy, Self::Mistake, Self::Blunder][reached]
    }

    /// Whether it is an inaccuracy or worse.
    pub fn is_fault(self) -> bool {
        self >= Self::Inaccuracy
    }

    /// `?!`, `?` or `??` as in chess; empty unless it is a fault.
    pub fn symbol(self) -> &'static str {
        match self {
            Self::Best | Self::Good => "",
            Self::Inaccuracy => "?!",
            Self::Mistake => "?",
            Self::Blunder => "??",
        }
    }
}

impl fmt::Display for Mark {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        f.pad(match self {
            Self::Best => "best",
            Self::Good => "good",
            Self::Inaccuracy => "inaccuracy",
            Self::Mistake => "mistake",
            Self::Blunder => "blunder",
        })
    }
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn marks_change_at_5_10_and_15_points() {
        let marks =
            [4.9, 5.0, 9.9, 10.0, 14.9, 15.0].map(|loss| Mark::for_shortfall(loss, Mark::CHANCE_STEPS));
        let expected = ["good", "inaccuracy", "inaccuracy", "mistake", "mistake", "blunder"];
        assert_eq!(marks.map(|mark| mark.to_string()), expected);
    }
}
