//! What a position is worth.

use std::ops::Neg;

const WIN: i32 = 1 << 30;
const LARGEST_ESTIMATE: i32 = WIN / 2;

/// What a position is worth to its mover: an estimate, or a proven win or loss. A quicker win is worth more.
#[derive(Clone, Copy, Debug, PartialEq, Eq, PartialOrd, Ord)]
pub struct Value(pub(crate) i32);

impl Value {
    /// A draw, or no advantage.
    pub const EVEN: Self = Self(0);
    pub(crate) const INFINITE: Self = Self(WIN + 1);

    /// An estimate in the game's own units.
    #[inline]
    pub fn estimate(points: i32) -> Self {
        Self(points.clamp(-LARGEST_ESTIMATE, LARGEST_ESTIMATE))
    }

    /// The mover wins after this many moves of both sides.
    #[inline]
    pub const fn win_in(moves: u16) -> Self {
        Self(WIN - moves as i32)
    }

    /// The mover loses after this many moves of both sides.
    #[inline]
    pub const fn loss_in(moves: u16) -> Self {
        Self(moves as i32 - WIN)
    }

    /// The value as a number, in which any win is above every estimate and any loss below.
    pub const fn points(self) -> i32 {
        self.0
    }

    /// The moves to the end, if the value is a proven win or loss.
    #[inline]
    pub const fn moves_to_end(self) -> Option<u32> {
        if self.0.abs() > LARGEST_ESTIMATE { Some(WIN.abs_diff(self.0.abs())) } else { None }
    }

    /// The same result, `moves` further from its end.
    #[inline]
    pub(crate) const fn delayed(self, moves: i32) -> Self {
        if self.moves_to_end().is_some() { Self(self.0 - self.0.signum() * moves) } else { self }
    }
}

impl Neg for Value {
    type Output = Self;

    #[inline]
    fn neg(self) -> Self {
        Self(-self.0)
    }
}
