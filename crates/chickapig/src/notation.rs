//! Actions and how they are written.

use std::fmt;
use std::str::FromStr;

use serde::{Serialize, Serializer};

use crate::{Refusal, Square};

/// A piece's move, written `f1-h1`.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Hash)]
#[cfg_attr(feature = "ts", derive(ts_rs::TS), ts(type = "string", rename = "ChickapigMove"))]
#[non_exhaustive]
pub struct Move {
    /// Where the piece stands.
    pub from: Square,
    /// Where it stops.
    pub to: Square,
}

impl Move {
    /// A move between two squares. It may not be legal.
    pub const fn new(from: Square, to: Square) -> Self {
        Self { from, to }
    }
}

impl fmt::Display for Move {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        write!(f, "{}-{}", self.from, self.to)
    }
}

impl Serialize for Move {
    fn serialize<S: Serializer>(&self, serializer: S) -> Result<S::Ok, S::Error> {
        serializer.collect_str(self)
    }
}

/// A roll, a move or a pass. It displays and parses as its notation.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Hash)]
#[non_exhaustive]
pub enum Action {
    /// `roll:4`: the die gives the turn this many moves.
    Roll(u8),
    /// `f1-h1`.
    Move(Move),
    /// `pass`: there is no legal move.
    Pass,
}

impl From<Move> for Action {
    fn from(step: Move) -> Self {
        Self::Move(step)
    }
}

impl fmt::Display for Action {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        match self {
            Self::Roll(pips) => write!(f, "roll:{pips}"),
            Self::Move(step) => step.fmt(f),
            Self::Pass => f.write_str("pass"),
        }
    }
}

impl FromStr for Square {
    type Err = Refusal;

    fn from_str(text: &str) -> Result<Self, Refusal> {
        let read = || {
            let (letter, digits) = text.trim().split_at_checked(1)?;
            let file = letter.as_bytes()[0].to_ascii_lowercase().checked_sub(b'a')?;
            let rank = digits.parse::<usize>().ok().filter(|_| !digits.starts_with(['+', '0']))?;
            Self::new(file.into(), rank - 1)
        };
        read().ok_or_else(|| Refusal::NoSuchSquare(text.trim().to_owned()))
    }
}

impl FromStr for Action {
    type Err = Refusal;

    fn from_str(text: &str) -> Result<Self, Refusal> {
        let word = text.trim().to_ascii_lowercase();
        if word == "pass" {
            return Ok(Self::Pass);
        }
        if let Some(pips) = word.strip_prefix("roll:") {
            return match pips.trim().as_bytes() {
                [digit @ b'1'..=b'6'] => Ok(Self::Roll(digit - b'0')),
                _ => Err(Refusal::NoSuchRoll),
            };
        }
        // Word processors turn a hyphen into an en dash.
        match word.split_once(['-', '–']) {
            Some((from, to)) if !from.is_empty() && !to.is_empty() => {
                let from = from.parse()?;
                if is_fence(from, to.trim()) {
                    return Err(Refusal::Fence);
                }
                Ok(Move::new(from, to.parse()?).into())
            }
            _ => Err(Refusal::Unreadable(text.trim().to_owned())),
        }
    }
}

/// Whether `name` is what a cell of the fence would be called, at an end of `from`'s rank or file.
fn is_fence(from: Square, name: &str) -> bool {
    let (Some(letter), Some(Ok(row))) = (name.bytes().next(), name.get(1..).map(str::parse::<usize>)) else {
        return false;
    };
    let column = usize::from(letter.wrapping_sub(b'a' - 1));
    let fence = [0, Square::SIDE + 1];
    column == from.column() && fence.contains(&row) || row == from.row() && fence.contains(&column)
}
