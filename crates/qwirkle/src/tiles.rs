//! Sets and multisets of tiles, as bits.

use std::fmt;
use std::ops::{Add, BitAnd, BitOr, Not, Sub};

use parlour_core::Rng;

use crate::Tile;

/// The tiles in a full hand, and in a full line.
pub(crate) const HAND: usize = 6;

/// For each byte, the places of its set bits.
static SET_BITS: [[u8; 8]; 256] = {
    let mut table = [[0; 8]; 256];
    let mut index = 0usize;
    while index < 256 * 8 {
        let (byte, bit) = (index / 8, index % 8);
        table[byte][(byte & ((1 << bit) - 1)).count_ones() as usize] = bit as u8;
        index += 1;
    }
    table
};

/// A set of kinds of tile, one bit for each.
#[derive(Clone, Copy, Debug, Default, PartialEq, Eq, Hash)]
pub(crate) struct Kinds(pub(crate) u64);

impl Kinds {
    pub(crate) const NONE: Self = Self(0);
    pub(crate) const ALL: Self = Self((1 << Tile::KINDS) - 1);

    /// The twelve sets that make a Qwirkle: each colour, then each shape.
    pub(crate) const FAMILIES: [Self; 12] = {
        let mut families = [Self::NONE; 12];
        let mut i = 0;
        while i < 6 {
            families[i] = Self(0x3f << (6 * i));
            families[6 + i] = Self(0x4104_1041 << i);
            i += 1;
        }
        families
    };

    pub(crate) const fn only(tile: Tile) -> Self {
        Self(1 << tile.index())
    }

    pub(crate) fn contains(self, tile: Tile) -> bool {
        self.meets(Self::only(tile))
    }

    pub(crate) fn meets(self, other: Self) -> bool {
        self.0 & other.0 != 0
    }

    pub(crate) fn is_empty(self) -> bool {
        self.0 == 0
    }

    pub(crate) fn len(self) -> usize {
        self.0.count_ones() as usize
    }

    pub(crate) fn iter(mut self) -> impl Iterator<Item = Tile> + Clone {
        std::iter::from_fn(move || {
            (self.0 != 0).then(|| {
                let lowest = self.0.trailing_zeros();
                self.0 &= self.0 - 1;
                Tile::from_index(lowest as usize)
            })
        })
    }

    /// The kind with `rank` others before it. Without branches, since a random rank would defeat prediction.
    #[inline]
    pub(crate) fn nth(self, rank: usize) -> Tile {
        const BYTES: u64 = 0x0101_0101_0101_0101;
        let pairs = self.0 - (self.0 >> 1 & (0x55 * BYTES));
        let nibbles = (pairs & (0x33 * BYTES)) + (pairs >> 2 & (0x33 * BYTES));
        let running_totals = ((nibbles + (nibbles >> 4)) & (0x0f * BYTES)).wrapping_mul(BYTES);
        let bytes_past_rank = !((rank as u64 * BYTES + 0x80 * BYTES) - running_totals) & (0x80 * BYTES);
        let shift = bytes_past_rank.trailing_zeros() as usize / 8 * 8;
        let skipped = usize::from((running_totals << 8 >> shift) as u8);
        Tile::from_index(shift + usize::from(SET_BITS[usize::from((self.0 >> shift) as u8)][rank - skipped]))
    }

    /// The size of the largest set with one colour or one shape.
    pub(crate) fn largest_set(self) -> usize {
        Self::FAMILIES.iter().map(|&family| (self & family).len()).max().unwrap_or(0)
    }
}

impl BitAnd for Kinds {
    type Output = Self;

    fn bitand(self, other: Self) -> Self {
        Self(self.0 & other.0)
    }
}

impl BitOr for Kinds {
    type Output = Self;

    fn bitor(self, other: Self) -> Self {
        Self(self.0 | other.0)
    }
}

impl Not for Kinds {
    type Output = Self;

    fn not(self) -> Self {
        Self(self.0 ^ Self::ALL.0)
    }
}

/// A hand, a swap or the bag: up to three tiles of each kind, in no order.
///
/// Collecting more than three of a kind keeps three, and subtracting tiles that are not there does nothing.
#[derive(Clone, Copy, Default, PartialEq, Eq, Hash)]
pub struct Tiles {
    // The two binary digits of each kind's count.
    ones: u64,
    twos: u64,
}

impl Tiles {
    pub(crate) const NONE: Self = Self { ones: 0, twos: 0 };

    /// `copies` of every kind.
    pub(crate) fn full_set(copies: usize) -> Self {
        let digit = |bit| if copies & bit == 0 { 0 } else { Kinds::ALL.0 };
        Self { ones: digit(1), twos: digit(2) }
    }

    /// How many tiles there are.
    pub fn len(self) -> usize {
        (self.ones.count_ones() + 2 * self.twos.count_ones()) as usize
    }

    /// Whether there are none.
    pub fn is_empty(self) -> bool {
        self.kinds().is_empty()
    }

    /// How many are of this kind.
    pub fn count(self, tile: Tile) -> usize {
        ((self.ones >> tile.index() & 1) + 2 * (self.twos >> tile.index() & 1)) as usize
    }

    /// Each tile, sorted by colour and then by shape.
    pub fn iter(mut self) -> impl Iterator<Item = Tile> + Clone {
        std::iter::from_fn(move || self.kinds().iter().next().inspect(|&tile| self.remove(tile)))
    }

    /// How many there are of each kind, a colour at a time.
    pub(crate) fn counts(self) -> [[u8; 6]; 6] {
        // The product has bit `n` of the six in byte `n`.
        let spread = |digits: u64| ((digits & 0x3f) * 0x8_1020_4081) & 0x0101_0101_0101;
        std::array::from_fn(|colour| {
            let counts = spread(self.ones >> (6 * colour)) + 2 * spread(self.twos >> (6 * colour));
            let [counts @ .., _, _] = counts.to_le_bytes();
            counts
        })
    }

    pub(crate) fn kinds(self) -> Kinds {
        Kinds(self.ones | self.twos)
    }

    /// How many are of these kinds.
    #[inline]
    pub(crate) fn among(self, kinds: Kinds) -> usize {
        Self { ones: self.ones & kinds.0, twos: self.twos & kinds.0 }.len()
    }

    pub(crate) fn insert(&mut self, tile: Tile) {
        *self = self.with(Kinds::only(tile));
    }

    pub(crate) fn remove(&mut self, tile: Tile) {
        *self = self.without(Kinds::only(tile));
    }

    /// These with one more of each of `kinds`.
    pub(crate) fn with(self, kinds: Kinds) -> Self {
        let added = kinds.0 & !(self.ones & self.twos);
        Self { ones: self.ones ^ added, twos: self.twos | self.ones & added }
    }

    /// These with one fewer of each of `kinds`.
    pub(crate) fn without(self, kinds: Kinds) -> Self {
        let taken = (kinds & self.kinds()).0;
        Self { ones: self.ones ^ taken, twos: self.twos ^ (taken & !self.ones) }
    }

    /// One of the tiles, each as likely as the others. There must be one.
    pub(crate) fn pick(self, rng: &mut Rng) -> Tile {
        let (ticket, singles) = (rng.below(self.len()), self.ones.count_ones() as usize);
        let (digit, rank) =
            if ticket < singles { (self.ones, ticket) } else { (self.twos, (ticket - singles) / 2) };
        Kinds(digit).nth(rank)
    }

    /// Takes out `count` tiles at random, or all if there are fewer.
    pub(crate) fn deal(&mut self, count: usize, rng: &mut Rng) -> Self {
        let mut dealt = Self::NONE;
        for _ in 0..count.min(self.len()) {
            let tile = self.pick(rng);
            self.remove(tile);
            dealt.insert(tile);
        }
        dealt
    }

    /// How many different selections there are, the empty one included. Only for hands.
    pub(crate) fn selection_count(self) -> usize {
        self.kinds().iter().map(|tile| self.count(tile) + 1).product()
    }

    /// The selection with this number, from 0 (none of the tiles) up to [`Self::selection_count`].
    pub(crate) fn selection(self, number: usize) -> Self {
        let (mut chosen, mut rest) = (Self::NONE, number as u32);
        for tile in self.kinds().iter() {
            let choices = self.count(tile) as u32 + 1;
            let (quotient, count) =
                if choices == 2 { (rest / 2, rest % 2) } else { (rest / choices, rest % choices) };
            chosen.ones |= u64::from(count & 1) << tile.index();
            chosen.twos |= u64::from(count >> 1) << tile.index();
            rest = quotient;
        }
        chosen
    }
}

impl Add for Tiles {
    type Output = Self;

    fn add(self, other: Self) -> Self {
        self.with(Kinds(other.ones)).with(Kinds(other.twos)).with(Kinds(other.twos))
    }
}

impl Sub for Tiles {
    type Output = Self;

    fn sub(self, other: Self) -> Self {
        self.without(Kinds(other.ones)).without(Kinds(other.twos)).without(Kinds(other.twos))
    }
}

impl FromIterator<Tile> for Tiles {
    fn from_iter<I: IntoIterator<Item = Tile>>(tiles: I) -> Self {
        tiles.into_iter().fold(Self::NONE, |all, tile| all.with(Kinds::only(tile)))
    }
}

impl fmt::Debug for Tiles {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        f.debug_list().entries(self.iter()).finish()
    }
}

#[cfg(test)]
mod tests {
    use super::*;

    fn copies(index: usize, count: usize) -> Tiles {
        std::iter::repeat_n(Tile::from_index(index), count).collect()
    }

    #[test]
    fn counts_add_and_subtract_within_none_to_three() {
        for (a, b) in (0..4).flat_map(|a| (0..4).map(move |b| (a, b))) {
            assert_eq!((copies(35, a) + copies(35, b)).len(), (a + b).min(3));
            assert_eq!((copies(35, a) - copies(35, b)).len(), a.saturating_sub(b));
        }
    }

    #[test]
    fn counts_agree_with_the_tiles() {
        let mut rng = Rng::new(2);
        for size in 0..=108 {
            let (tiles, mut counts) = (Tiles::full_set(3).deal(size, &mut rng), [0; Tile::KINDS]);
            tiles.iter().for_each(|tile| counts[tile.index()] += 1);
            assert_eq!((tiles.counts().as_flattened(), tiles.iter().count()), (&counts[..], size));
        }
    }

    #[test]
    fn nth_agrees_with_counting() {
        let mut rng = Rng::new(0);
        for kinds in (0..200).map(|_| Kinds(rng.next_u64()) & Kinds::ALL).chain([Kinds::ALL, Kinds(1 << 35)])
        {
            assert!(kinds.iter().enumerate().all(|(rank, tile)| kinds.nth(rank) == tile));
        }
    }

    #[test]
    fn every_tile_is_equally_likely_in_a_small_bag_and_a_large_one() {
        let mut rng = Rng::new(1);
        for bag in [copies(0, 3) + copies(9, 1), Tiles::full_set(1) + copies(0, 2)] {
            let hits = (0..1000 * bag.len()).filter(|_| bag.pick(&mut rng).index() == 0).count();
            assert!(hits.abs_diff(3000) < 200, "{hits} from {bag:?}");
        }
    }
}
