//! Seats, whose move it is, and who won.

use std::fmt;

use serde::{Deserialize, Serialize, Serializer};

/// A place at the table. People and JSON count seats from 1; arrays use [`Seat::index`].
#[derive(Clone, Copy, Debug, PartialEq, Eq, PartialOrd, Ord, Hash, Serialize, Deserialize)]
#[cfg_attr(feature = "ts", derive(ts_rs::TS))]
#[serde(into = "usize", try_from = "usize")]
pub struct Seat(u8);

impl Seat {
    /// Seat 1.
    pub const FIRST: Self = Self(0);
    /// Seat 2.
    pub const SECOND: Self = Self(1);
    /// The most seats that a game may have.
    pub const MOST: usize = 8;

    /// The first `count` seats, in order.
    pub fn all(count: usize) -> impl Iterator<Item = Self> + Clone {
        (0..count.min(Self::MOST) as u8).map(Self)
    }

    /// The seat with this number, counted from 1.
    pub fn from_number(number: usize) -> Option<Self> {
        (1..=Self::MOST).contains(&number).then(|| Self(number as u8 - 1))
    }

    /// The seat's number, counted from 1.
    #[inline]
    pub const fn number(self) -> usize {
        self.0 as usize + 1
    }

    /// The seat's place in an array, counted from 0.
    #[inline]
    pub const fn index(self) -> usize {
        self.0 as usize
    }

    /// The seat after this one at a table of `seats`.
    #[inline]
    #[must_use]
    pub const fn next(self, seats: usize) -> Self {
        if self.number() >= seats { Self::FIRST } else { Self(self.0 + 1) }
    }

    /// The opponent in a two-player game.
    #[inline]
    #[must_use]
    pub const fn other(self) -> Self {
        Self(self.0 ^ 1)
    }
}

impl fmt::Display for Seat {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        self.number().fmt(f)
    }
}

impl From<Seat> for usize {
    fn from(seat: Seat) -> Self {
        seat.number()
    }
}

impl TryFrom<usize> for Seat {
    type Error = String;

    fn try_from(number: usize) -> Result<Self, String> {
        Self::from_number(number).ok_or_else(|| format!("there is no seat {number}"))
    }
}

/// Who acts next. In JSON: a seat number, `"chance"` or `null`.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Hash)]
#[cfg_attr(feature = "ts", derive(ts_rs::TS), ts(type = r#"Seat | "chance" | null"#))]
pub enum ToMove {
    /// This seat decides.
    Seat(Seat),
    /// A die is rolled, a tile is drawn, or the like.
    Chance,
    /// The game has ended.
    Over,
}

impl ToMove {
    /// The seat that decides, if one does.
    #[inline]
    pub const fn seat(self) -> Option<Seat> {
        match self {
            Self::Seat(seat) => Some(seat),
            Self::Chance | Self::Over => None,
        }
    }
}

impl Serialize for ToMove {
    fn serialize<S: Serializer>(&self, serializer: S) -> Result<S::Ok, S::Error> {
        match self {
            Self::Seat(seat) => seat.serialize(serializer),
            Self::Chance => serializer.serialize_str("chance"),
            Self::Over => serializer.serialize_none(),
        }
    }
}

/// The seats that won a finished game; none in a draw. In JSON: a list of seat numbers.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Hash, Serialize, Deserialize)]
#[cfg_attr(feature = "ts", derive(ts_rs::TS), ts(as = "Vec<Seat>"))]
#[serde(into = "Vec<Seat>", from = "Vec<Seat>")]
pub struct Winners(u8);

impl Winners {
    /// Nobody won.
    pub const DRAW: Self = Self(0);

    /// One seat won alone.
    #[inline]
    pub const fn only(seat: Seat) -> Self {
        Self(1 << seat.0)
    }

    /// Whether `seat` won, alone or with others.
    #[inline]
    pub const fn contains(self, seat: Seat) -> bool {
        self.0 & Self::only(seat).0 != 0
    }

    /// The winner, if there is exactly one.
    #[inline]
    pub fn sole(self) -> Option<Seat> {
        self.0.is_power_of_two().then(|| Seat(self.0.trailing_zeros() as u8))
    }

    /// The winning seats, in order.
    pub fn seats(self) -> impl Iterator<Item = Seat> {
        Seat::all(Seat::MOST).filter(move |&seat| self.contains(seat))
    }

    /// `seat`'s part of the game's one point, which winners share, and all `seats` in a draw.
    #[inline]
    pub fn share(self, seat: Seat, seats: usize) -> f64 {
        if self == Self::DRAW {
            1.0 / seats as f64
        } else {
            f64::from(self.contains(seat)) / f64::from(self.0.count_ones())
        }
    }

    /// The same for a learner: scaled so that a game's rewards add up to 0, and a sole winner gets 1.
    #[inline]
    pub fn reward(self, seat: Seat, seats: usize) -> f64 {
        (self.share(seat, seats) * seats as f64 - 1.0) / (seats - 1) as f64
    }
}

impl FromIterator<Seat> for Winners {
    fn from_iter<I: IntoIterator<Item = Seat>>(seats: I) -> Self {
        Self(seats.into_iter().fold(0, |bits, seat| bits | Self::only(seat).0))
    }
}

impl From<Vec<Seat>> for Winners {
    fn from(seats: Vec<Seat>) -> Self {
        seats.into_iter().collect()
    }
}

impl From<Winners> for Vec<Seat> {
    fn from(winners: Winners) -> Self {
        winners.seats().collect()
    }
}
