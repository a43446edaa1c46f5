//! Lines of tokens: where they are, and where one more token would complete one.

use crate::bits::{Bits, Word};
use crate::shape::Layout;

#[derive(Clone, Copy)]
pub(crate) struct Direction {
    /// The distance in bits between neighbours,
    pub(crate) step: u32,
    /// and in rows.
    rise: i32,
}

impl<W: Word> Layout<W> {
    /// Up a column, along a row, down to the right and up to the right.
    #[inline(always)]
    pub(crate) fn directions(&self) -> [Direction; 4] {
        let stride = self.stride();
        let direction = |step, rise| Direction { step, rise };
        [direction(1, 1), direction(stride, 0), direction(stride - 1, -1), direction(stride + 1, 1)]
    }

    /// On a packed board, only those of `cells` that can be the `nth` of a line.
    #[inline(always)]
    fn unwrapped<B: Bits<Word = W>>(&self, cells: B, direction: Direction, nth: u32) -> B {
        if !self.is_packed || direction.rise == 0 {
            return cells;
        }
        let low_rows = self.bottom.up(self.height() - 3).minus(self.bottom);
        cells & B::splat(low_rows.up(if direction.rise > 0 { nth } else { 3 - nth }))
    }

    /// The first cell of each winning line, in `direction`, that lies wholly in `cells`.
    #[inline(always)]
    pub(crate) fn line_starts<B: Bits<Word = W>>(&self, cells: B, direction: Direction) -> B {
        let step = direction.step;
        let mut run = cells & cells.down(step);
        run = run & run.down(if self.geometry.connect() == 3 { step } else { 2 * step });
        for _ in 4..self.geometry.connect() {
            run = run & run.down(step);
        }
        self.unwrapped(run, direction, 0)
    }

    /// Every cell of the lines that begin at `starts`.
    #[inline(always)]
    pub(crate) fn line_cells<B: Bits>(&self, starts: B, step: u32) -> B {
        let mut run = starts | starts.up(step);
        run = run | run.up(if self.geometry.connect() == 3 { step } else { 2 * step });
        for _ in 4..self.geometry.connect() {
            run = run | run.up(step);
        }
        run
    }

    /// Not empty if `cells` holds a winning line.
    #[inline(always)]
    pub(crate) fn lines<B: Bits<Word = W>>(&self, cells: B) -> B {
        let mut starts = B::splat(W::ZERO);
        for direction in self.directions() {
            starts = starts | self.line_starts(cells, direction);
        }
        starts
    }

    /// The cells of `empty` where one more token would give `tokens` a winning line.
    #[inline(always)]
    pub(crate) fn threats<B: Bits<Word = W>>(&self, tokens: B, empty: B) -> B {
        if self.geometry.connect() != 4 {
            return self.threats_of_any_length(tokens, empty);
        }
        let [upwards, sideways @ ..] = self.directions();
        let mut threats = self.unwrapped(tokens.up(1) & tokens.up(2) & tokens.up(3), upwards, 3);
        for direction @ Direction { step, .. } in sideways {
            let (before, after) = (tokens.up(step), tokens.down(step));
            let (two_before, two_after) = (before & tokens.up(2 * step), after & tokens.down(2 * step));
            let late =
                self.unwrapped(after, direction, 2) | self.unwrapped(tokens.up(3 * step), direction, 3);
            let early =
                self.unwrapped(before, direction, 1) | self.unwrapped(tokens.down(3 * step), direction, 0);
            threats = threats | (two_before & late) | (two_after & early);
        }
        threats & empty
    }

    #[inline(always)]
    fn threats_of_any_length<B: Bits<Word = W>>(&self, tokens: B, empty: B) -> B {
        let mut threats = B::splat(W::ZERO);
        for Direction { step, .. } in self.directions() {
            // The starts of the runs that have no gap so far, and of those that have at most one.
            let (mut whole, mut nearly) = (tokens, tokens | empty);
            for _ in 1..self.geometry.connect() {
                nearly = (tokens & nearly.down(step)) | (empty & whole.down(step));
                whole = tokens & whole.down(step);
            }
            threats = threats | self.line_cells(nearly, step);
        }
        threats & empty
    }
}
