//! A number for every early position, so that a book holds their scores without their keys.
//!
//! Positions go by their number of tokens, then by the heights of their piles, and then by which of the
//! tokens are the mover's. A position and its mirror image share a number, unless the heights are symmetric.

use std::sync::LazyLock;

use crate::shape::{Shape, Standard};

/// Positions with fewer tokens than this have a slot.
pub(super) const PLIES: u32 = 11;

/// The heights of seven piles.
#[derive(Clone, Copy, PartialEq, Eq, PartialOrd, Ord)]
struct Skyline {
    tokens: u32,
    /// A bit above each pile.
    tops: u64,
}

/// Each skyline that is no greater than its mirror image, in order, with the first of its slots.
static SKYLINES: LazyLock<Vec<(Skyline, u32)>> = LazyLock::new(|| {
    let mut skylines = vec![Skyline { tokens: 0, tops: 0 }];
    for _ in 0..7 {
        let wider = |Skyline { tokens, tops }| {
            let heights = 0..7.min(PLIES - tokens);
            heights.map(move |height| Skyline { tokens: tokens + height, tops: tops << 7 | 1 << height })
        };
        skylines = skylines.into_iter().flat_map(wider).collect();
    }
    skylines.retain(|skyline| skyline.tops <= Standard.layout().mirror(skyline.tops));
    // They were made in the order of their tops.
    skylines.sort_by_key(|skyline| skyline.tokens);
    let place = |next: &mut u32, skyline: Skyline| {
        Some((skyline, std::mem::replace(next, *next + choose(skyline.tokens, skyline.tokens / 2))))
    };
    skylines.into_iter().scan(0, place).collect()
});

/// The ways to pick `some` of `all`.
fn choose(all: u32, some: u32) -> u32 {
    (0..some).fold(1, |ways, picked| ways * all.saturating_sub(picked) / (picked + 1))
}

/// The slot of the position with this book key, if it has one.
pub(super) fn slot(key: u64) -> Option<usize> {
    let layout = Standard.layout();
    let tops = (0..49)
        .step_by(7)
        .try_fold(0, |tops, at| Some(tops | 1 << (at + (key >> at & 127).checked_ilog2()?)))?;
    let (tops, key) =
        if layout.mirror(tops) < tops { (layout.mirror(tops), layout.mirror(key)) } else { (tops, key) };
    let occupied = tops - layout.bottom;
    let (tokens, mut mine) = (occupied.count_ones(), key & occupied);
    if tokens >= PLIES || mine.count_ones() != tokens / 2 {
        return None;
    }
    let found = SKYLINES.binary_search_by_key(&Skyline { tokens, tops }, |entry| entry.0).ok()?;
    // The combinatorial number system counts the choices of the mover's tokens that come before this one.
    let mut slot = SKYLINES[found].1;
    for nth in 1..=tokens / 2 {
        slot += choose((occupied & !mine & (mine - 1)).count_ones(), nth);
        mine &= mine - 1;
    }
    Some(slot as usize)
}

/// How many slots there are.
pub(super) fn count() -> usize {
    SKYLINES.last().map_or(0, |&(Skyline { tokens, .. }, first)| first + choose(tokens, tokens / 2)) as usize
}
