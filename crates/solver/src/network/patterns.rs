//! What the four lines through a cell, in one direction, hold. Many neighbourhoods come to the same.

use std::sync::LazyLock;

pub(crate) const CLASSES: usize = 293;

/// For each neighbourhood, its class. The low six bits of the index are the cells that the mover has or could
/// get, and the high six are the opponent's.
pub(crate) struct Patterns {
    pub(crate) forwards: [u16; 4096],
    pub(crate) backwards: [u16; 4096],
    /// The same class for a neighbourhood and its mirror image.
    pub(crate) either_way: [u16; 4096],
}

pub(crate) static PATTERNS: LazyLock<Patterns> = LazyLock::new(|| {
    let mut classes = [None; STATES.pow(4)];
    let mut count = 0_u16;
    let mut class = |lines: [usize; 4]| {
        *classes[lines.iter().fold(0, |all, line| all * STATES + line)].get_or_insert_with(|| {
            count += 1;
            count - 1
        })
    };
    let lines = |index: usize| [0, 1, 2, 3].map(|line| state(index >> line & 7, index >> (6 + line) & 7));
    let forwards = std::array::from_fn(|index| class(lines(index)));
    let backwards = std::array::from_fn(|index| {
        let [a, b, c, d] = lines(index);
        class([d, c, b, a])
    });
    debug_assert_eq!(usize::from(count), CLASSES);
    let either_way = std::array::from_fn(|index| u16::min(forwards[index], backwards[index]));
    Patterns { forwards, backwards, either_way }
});

const STATES: usize = 6;

/// A line is of no use, or empty, or has one or more of the mover's tokens or of the opponent's.
fn state(movers: usize, opponents: usize) -> usize {
    match (movers, opponents) {
        (7, 7) => 1,
        (7, free) => 2 + usize::from(free.count_ones() < 2),
        (free, 7) => 4 + usize::from(free.count_ones() < 2),
        _ => 0,
    }
}
