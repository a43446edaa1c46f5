//! Lines of tokens: where they are, and where one more token would complete one.

use crate::bits::{Bits, Word};
use crate::shape::Layout;

impl<W: Word> Layout<W> {
    /// The distance in bits between neighbours in a column, in a row and on the two diagonals.
    #[inline(always)]
    pub(crate) fn steps(&self) -> [u32; 4] {
        [1, self.height() + 1, self.height(), self.height() + 2]
    }

    /// The first cell of each winning line, in the direction of `step`, that lies wholly in `cells`.
    #[inline(always)]
    pub(crate) fn line_starts<B: Bits>(&self, cells: B, step: u32) -> B {
        let mut run = cells & cells.down(step);
        run = run & run.down(if self.geometry.connect() == 3 { step } else { 2 * step });
        for _ in 4..self.geometry.connect() {
            run = run & run.down(step);
        }
        run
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
        for step in self.steps() {
            starts = starts | self.line_starts(cells, step);
        }
        starts
    }

    /// The cells of `empty` where one more token would give `tokens` a winning line.
    #[inline(always)]
    pub(crate) fn threats<B: Bits<Word = W>>(&self, tokens: B, empty: B) -> B {
        if self.geometry.connect() != 4 {
            return self.threats_of_any_length(tokens, empty);
        }
        let mut threats = tokens.up(1) & tokens.up(2) & tokens.up(3);
        for &step in &self.steps()[1..] {
            let (before, after) = (tokens.up(step), tokens.down(step));
            let (two_before, two_after) = (before & tokens.up(2 * step), after & tokens.down(2 * step));
            threats = threats
                | (two_before & (after | tokens.up(3 * step)))
                | (two_after & (before | tokens.down(3 * step)));
        }
        threats & empty
    }

    #[inline(always)]
    fn threats_of_any_length<B: Bits<Word = W>>(&self, tokens: B, empty: B) -> B {
        let mut threats = B::splat(W::ZERO);
        for step in self.steps() {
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
