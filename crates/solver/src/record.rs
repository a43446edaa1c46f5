//! What is known of one position.

/// From the top: the work that it took (4 bits), a lower bound on the score (7) and an upper bound (7).
/// Each field is stored so that larger says more, and all zeros says nothing.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub(crate) struct Record(u32);

/// Beyond any score on a board of 128 bits.
pub(crate) const INFINITY: i32 = 63;

const UPPER: u32 = 127;
const LOWER: u32 = 127 << 7;
const WORK: u32 = 15 << Record::BOUND_BITS;

impl Record {
    pub(crate) const BOUND_BITS: u32 = 14;
    pub(crate) const BITS: u32 = 18;
    pub(crate) const MAX_WORK: u32 = 15;
    pub(crate) const NOTHING: Self = Self(0);

    #[inline(always)]
    pub(crate) fn between(lower: i32, upper: i32) -> Self {
        Self(((INFINITY + lower) << 7 | (INFINITY - upper)) as u32)
    }

    /// The result of a search for `target` that gave `score` after `nodes` nodes.
    #[inline(always)]
    pub(crate) fn searched(target: i32, score: i32, nodes: u64) -> Self {
        let bound =
            if score >= target { Self::between(score, INFINITY) } else { Self::between(-INFINITY, score) };
        // Two steps of work for each factor of eight, so that four bits reach into the millions.
        bound.with_work(((nodes | 1).ilog2() * 2 / 3 + 1).min(Self::MAX_WORK))
    }

    #[inline(always)]
    pub(crate) fn with_work(self, work: u32) -> Self {
        Self(work << Self::BOUND_BITS | (self.0 & !WORK))
    }

    /// The record in the low bits of `word`.
    #[inline(always)]
    pub(crate) fn from_bits(word: u64) -> Self {
        Self(word as u32 & (WORK | LOWER | UPPER))
    }

    #[inline(always)]
    pub(crate) fn bits(self) -> u64 {
        self.0.into()
    }

    #[inline(always)]
    pub(crate) fn work(self) -> u32 {
        self.0 >> Self::BOUND_BITS
    }

    #[inline(always)]
    pub(crate) fn lower(self) -> i32 {
        ((self.0 & LOWER) >> 7) as i32 - INFINITY
    }

    #[inline(always)]
    pub(crate) fn upper(self) -> i32 {
        INFINITY - (self.0 & UPPER) as i32
    }

    /// The bound that tells on which side of `target` the score lies, if there is one.
    #[inline(always)]
    pub(crate) fn settles(self, target: i32) -> Option<i32> {
        if self.lower() >= target {
            Some(self.lower())
        } else {
            (self.upper() < target).then_some(self.upper())
        }
    }

    /// All that either record knows.
    #[inline(always)]
    pub(crate) fn merge(self, other: Self) -> Self {
        let larger = |field: u32| (self.0 & field).max(other.0 & field);
        Self(larger(WORK) | larger(LOWER) | larger(UPPER))
    }
}
