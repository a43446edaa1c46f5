//! How a board is laid out in bits.
//!
//! Columns follow one another from the left, each from the bottom up, with a spare bit on top that keeps
//! lines from wrapping round:
//!
//! ```text
//!  6 13 20 27 34 41 48   spare
//!  5 12 19 26 33 40 47
//!  ⋮
//!  0  7 14 21 28 35 42
//! ```

use std::ops::IndexMut;

use crate::bits::{Bits, HIGH_HALVES, Lanes, Word};
use crate::geometry::{Geometry, MAX_WIDTH};
use crate::halves::Halves;

/// The lowest empty cell of each column that has one.
#[inline(always)]
pub(crate) fn playable<B: Bits>(empty: B) -> B {
    empty.without(empty.up(1))
}

/// A geometry with its masks. The search is compiled once for [`Standard`], where all of them are
/// constants, and once for any [`Layout`] of each word.
pub(crate) trait Shape: Copy + Send + Sync {
    type Word: Word;
    /// As many boards as `L` has lanes.
    type Vector<L: Lanes>: Bits<Word = Self::Word>;
    /// A number for every move.
    type PerMove: Copy + Default + IndexMut<usize, Output = u32> + AsRef<[u32]>;
    /// A board for every move, as [`Bits::write`] lays them out.
    type Boards: Copy + Default + AsRef<[u64]> + AsMut<[u64]>;
    /// The moves that those have room for, in whole vectors.
    const MOVES: usize = size_of::<Self::PerMove>() / size_of::<u32>();
    /// Whether this is the board that the book and the move-ordering network were made for.
    const STANDARD: bool;

    fn layout(&self) -> Layout<Self::Word>;
}

#[derive(Clone, Copy)]
pub(crate) struct Standard;

impl Shape for Standard {
    type Word = u64;
    type Vector<L: Lanes> = L;
    type PerMove = [u32; 8];
    type Boards = [u64; 8];
    const STANDARD: bool = true;

    #[inline(always)]
    fn layout(&self) -> Layout<u64> {
        const {
            let Layout { geometry, bottom, board, even_rows } = Layout::wide(Geometry::STANDARD);
            Layout { geometry, bottom: bottom as u64, board: board as u64, even_rows: even_rows as u64 }
        }
    }
}

#[derive(Clone, Copy)]
pub(crate) struct Layout<W> {
    pub(crate) geometry: Geometry,
    /// The lowest cell of each column.
    pub(crate) bottom: W,
    /// Every cell, without the spare bits.
    pub(crate) board: W,
    /// The top row and every second one below it: the even rows, on a board of even height.
    pub(crate) even_rows: W,
}

impl Shape for Layout<u64> {
    type Word = u64;
    type Vector<L: Lanes> = L;
    type PerMove = [u32; MAX_WIDTH];
    type Boards = [u64; MAX_WIDTH];
    const STANDARD: bool = false;

    #[inline(always)]
    fn layout(&self) -> Self {
        *self
    }
}

impl Shape for Layout<u128> {
    type Word = u128;
    type Vector<L: Lanes> = Halves<L>;
    type PerMove = [u32; MAX_WIDTH];
    type Boards = [u64; HIGH_HALVES + MAX_WIDTH];
    const STANDARD: bool = false;

    #[inline(always)]
    fn layout(&self) -> Self {
        *self
    }
}

impl Layout<u128> {
    pub(crate) const fn wide(geometry: Geometry) -> Self {
        let height = geometry.height();
        let bottom = (u128::MAX >> (128 - geometry.bits())) / ((2 << height) - 1);
        let column = (1 << height) - 1;
        Self { geometry, bottom, board: bottom * column, even_rows: bottom * (0xAAAA >> (16 - height)) }
    }
}

impl<W: Word> Layout<W> {
    pub(crate) fn new(geometry: Geometry) -> Self {
        let Layout { bottom, board, even_rows, .. } = Layout::wide(geometry);
        Self { geometry, bottom: W::narrow(bottom), board: W::narrow(board), even_rows: W::narrow(even_rows) }
    }

    #[inline(always)]
    pub(crate) fn height(&self) -> u32 {
        self.geometry.height() as u32
    }

    /// Roughly how deep the search for `target` will go, in plies of a board seven columns wide: the further
    /// the target is from 0, the sooner it is settled.
    #[inline(always)]
    pub(crate) fn depth(&self, ply: u32, target: i32) -> i32 {
        let (empty, cut_short) = (self.geometry.cells() as i32 - ply as i32, (2 * target - 1).abs());
        ((empty - cut_short / 4) * 8).min((empty - cut_short) * (self.geometry.width() as i32 * 2 - 2)) / 8
    }

    /// The spare bit of each column.
    #[inline(always)]
    pub(crate) fn spare(&self) -> W {
        self.bottom.up(self.height())
    }

    /// The cells of one column, with its spare bit.
    #[inline(always)]
    pub(crate) fn column(&self, column: usize) -> W {
        let stride = self.height() + 1;
        W::ONE.up(stride).minus(W::ONE).up(stride * column as u32)
    }

    /// In each column, the cells under the lowest of `marks`; the whole column if it has no mark.
    #[inline(always)]
    pub(crate) fn under<B: Bits<Word = W>>(&self, marks: B) -> B {
        let marks = marks | B::splat(self.spare());
        marks.minus(B::splat(self.bottom)).without(marks)
    }

    /// The first of `cells` from the middle column on, or else the first of all.
    #[inline(always)]
    pub(crate) fn middle(&self, cells: W) -> W {
        let left = W::ONE.up(self.geometry.width() as u32 / 2 * (self.height() + 1)).minus(W::ONE);
        let right = cells.without(left);
        (right | (cells & right.if_empty())).lowest()
    }

    /// `bits` with the columns in reverse order.
    #[inline(always)]
    pub(crate) fn mirror(&self, bits: W) -> W {
        let stride = self.height() + 1;
        let mut mirrored = W::ZERO;
        for column in 0..self.geometry.width() as u32 {
            mirrored = mirrored.up(stride) | (bits.down(stride * column) & self.column(0));
        }
        mirrored
    }
}
