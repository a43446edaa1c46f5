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
//!
//! A board such as 10×6 fits one word only without the spare bits. It is packed, and masks do their job.

use std::ops::IndexMut;

use crate::bits::{Bits, HIGH_HALVES, Word};
use crate::geometry::{Geometry, MAX_WIDTH};
use crate::halves::Halves;

/// A geometry with its masks. The search is compiled once for [`Standard`], where all of them are
/// constants, for [`Narrow`] and [`Packed`], where the length of a line is, and for any [`Layout`] of each word.
pub(crate) trait Shape: Copy + Send + Sync {
    type Word: Word;
    /// A word with room for the spare bits.
    type Key: Word;
    /// As many boards as `L` has lanes.
    type Vector<L: Bits<Word = u64>>: Bits<Word = Self::Word>;
    /// A number for every move.
    type PerMove: Copy + Default + IndexMut<usize, Output = u32> + AsRef<[u32]>;
    /// A board for every move, as [`Bits::write`] lays them out.
    type Boards: Copy + Default + AsRef<[u64]> + AsMut<[u64]>;
    /// The moves that those have room for, in whole vectors.
    const MOVES: usize = size_of::<Self::PerMove>() / size_of::<u32>();
    /// Whether this is the board that the book and the move-ordering network were made for.
    const STANDARD: bool = false;

    fn layout(&self) -> Layout<Self::Word>;
}

#[derive(Clone, Copy)]
pub(crate) struct Standard;

impl Shape for Standard {
    type Word = u64;
    type Key = u64;
    type Vector<L: Bits<Word = u64>> = L;
    type PerMove = [u32; 8];
    type Boards = [u64; 8];
    const STANDARD: bool = true;

    #[inline(always)]
    fn layout(&self) -> Layout<u64> {
        const { Layout::wide(Geometry::STANDARD).narrow() }
    }
}

#[derive(Clone, Copy)]
pub(crate) struct Layout<W> {
    pub(crate) geometry: Geometry,
    /// Whether the columns have no spare bits.
    pub(crate) is_packed: bool,
    /// The lowest cell of each column.
    pub(crate) bottom: W,
    /// Every cell, without the spare bits.
    pub(crate) board: W,
    /// The top row and every second one below it: the even rows, on a board of even height.
    pub(crate) even_rows: W,
}

/// Four in a row on a board that fits one word.
#[derive(Clone, Copy)]
pub(crate) struct Narrow(pub(crate) Layout<u64>);

impl Shape for Narrow {
    type Word = u64;
    type Key = u64;
    type Vector<L: Bits<Word = u64>> = L;
    type PerMove = [u32; MAX_WIDTH];
    type Boards = [u64; MAX_WIDTH];

    #[inline(always)]
    fn layout(&self) -> Layout<u64> {
        Layout { geometry: self.0.geometry.with_four(), is_packed: false, ..self.0 }
    }
}

/// Four in a row on a board of up to 64 cells, whose keys need two words.
#[derive(Clone, Copy)]
pub(crate) struct Packed(Layout<u64>);

impl Packed {
    pub(crate) fn new(geometry: Geometry) -> Option<Self> {
        // With fewer rows, the masks for diagonals would reach into the next column.
        let fits = geometry.connect() == 4 && geometry.cells() <= 64 && geometry.height() >= 4;
        fits.then(|| Self(Layout::with_stride(geometry, geometry.height()).narrow()))
    }
}

impl Shape for Packed {
    type Word = u64;
    type Key = u128;
    type Vector<L: Bits<Word = u64>> = L;
    type PerMove = [u32; MAX_WIDTH];
    type Boards = [u64; MAX_WIDTH];

    #[inline(always)]
    fn layout(&self) -> Layout<u64> {
        Layout { geometry: self.0.geometry.with_four(), is_packed: true, ..self.0 }
    }
}

impl Shape for Layout<u64> {
    type Word = u64;
    type Key = u64;
    type Vector<L: Bits<Word = u64>> = L;
    type PerMove = [u32; MAX_WIDTH];
    type Boards = [u64; MAX_WIDTH];

    #[inline(always)]
    fn layout(&self) -> Self {
        Self { is_packed: false, ..*self }
    }
}

impl Shape for Layout<u128> {
    type Word = u128;
    type Key = u128;
    type Vector<L: Bits<Word = u64>> = Halves<L>;
    type PerMove = [u32; MAX_WIDTH];
    type Boards = [u64; HIGH_HALVES + MAX_WIDTH];

    #[inline(always)]
    fn layout(&self) -> Self {
        Self { is_packed: false, ..*self }
    }
}

impl Layout<u128> {
    pub(crate) const fn wide(geometry: Geometry) -> Self {
        Self::with_stride(geometry, geometry.height() + 1)
    }

    const fn with_stride(geometry: Geometry, stride: usize) -> Self {
        let height = geometry.height();
        let bottom = (u128::MAX >> (128 - geometry.width() * stride)) / ((1 << stride) - 1);
        let (board, even_rows) = (bottom * ((1 << height) - 1), bottom * (0xAAAA >> (16 - height)));
        Self { geometry, is_packed: stride == height, bottom, board, even_rows }
    }

    /// The same layout, of a board that fits one word.
    pub(crate) const fn narrow(self) -> Layout<u64> {
        let Self { geometry, is_packed, bottom, board, even_rows } = self;
        Layout {
            geometry,
            is_packed,
            bottom: bottom as u64,
            board: board as u64,
            even_rows: even_rows as u64,
        }
    }
}

impl<W: Word> Layout<W> {
    #[inline(always)]
    pub(crate) fn height(&self) -> u32 {
        self.geometry.height() as u32
    }

    /// The bits from one column to the next.
    #[inline(always)]
    pub(crate) fn stride(&self) -> u32 {
        self.height() + u32::from(!self.is_packed)
    }

    /// The cells of `board`, which has spare bits, in this layout.
    pub(crate) fn lay_out(&self, board: u128) -> W {
        if !self.is_packed {
            return W::narrow(board);
        }
        let columns = 0..self.geometry.width();
        columns.fold(W::ZERO, |packed, column| packed | (W::narrow(board >> column) & self.column(column)))
    }

    /// About the plies that are left until `target` is settled: the further it is from 0, the fewer.
    #[inline(always)]
    pub(crate) fn horizon(&self, ply: u32, target: i32) -> i32 {
        self.geometry.cells() as i32 - ply as i32 - (2 * target - 1).abs()
    }

    /// Roughly how deep the search for `target` will go, in plies of a board seven columns wide.
    #[inline(always)]
    pub(crate) fn depth(&self, ply: u32, target: i32) -> i32 {
        let (empty, cut_short) = (self.geometry.cells() as i32 - ply as i32, (2 * target - 1).abs());
        (empty - cut_short / 4).min((self.horizon(ply, target) * (self.geometry.width() as i32 - 1)) >> 2)
    }

    /// The highest cell of each column.
    #[inline(always)]
    pub(crate) fn top(&self) -> W {
        self.bottom.up(self.height() - 1)
    }

    /// The cells of one column, with its spare bit.
    #[inline(always)]
    pub(crate) fn column(&self, column: usize) -> W {
        W::ONE.up(self.stride()).minus(W::ONE).up(self.stride() * column as u32)
    }

    /// The cell right above each of `cells`, or the spare bit if there is one.
    #[inline(always)]
    pub(crate) fn above<B: Bits<Word = W>>(&self, cells: B) -> B {
        if self.is_packed { cells.without(B::splat(self.top())).up(1) } else { cells.up(1) }
    }

    /// The cell right below each of `cells`, or the spare bit if there is one.
    #[inline(always)]
    pub(crate) fn below<B: Bits<Word = W>>(&self, cells: B) -> B {
        if self.is_packed { cells.without(B::splat(self.bottom)).down(1) } else { cells.down(1) }
    }

    /// The lowest empty cell of each column that has one.
    #[inline(always)]
    pub(crate) fn playable<B: Bits<Word = W>>(&self, empty: B) -> B {
        empty.without(self.above(empty))
    }

    /// In each column, the cells under the lowest of `marks`; the whole column if it has no mark.
    #[inline(always)]
    pub(crate) fn under<B: Bits<Word = W>>(&self, marks: B) -> B {
        if self.is_packed {
            let ends = marks | B::splat(self.top());
            return (ends.minus(B::splat(self.bottom)) ^ ends).without(marks);
        }
        let ends = marks | B::splat(self.top().up(1));
        ends.minus(B::splat(self.bottom)).without(ends)
    }

    /// The first of `cells` from the middle column on, or else the first of all.
    #[inline(always)]
    pub(crate) fn middle(&self, cells: W) -> W {
        let left = W::ONE.up(self.geometry.width() as u32 / 2 * self.stride()).minus(W::ONE);
        cells.without(left).or_if_empty(cells).lowest()
    }
}
