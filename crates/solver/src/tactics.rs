//! What one more token could do for a player, in four in a row. Each set of cells may hold a few too many.

use crate::bits::{Bits, Word};
use crate::shape::Layout;

pub(crate) struct Tactics<B> {
    /// The playable cells that make a playable threat.
    pub(crate) forcing: B,
    /// Those that make two, or one with another right above it.
    pub(crate) forks: B,
    /// The cells of the half-full lines whose gaps are at most one above the piles.
    pub(crate) near: B,
    /// The cells of all half-full lines.
    pub(crate) half_full: B,
}

impl<W: Word> Layout<W> {
    /// The tactics of the player who has `tokens` and `threats`.
    #[inline(always)]
    pub(crate) fn tactics<B: Bits<Word = W>>(&self, tokens: B, threats: B, empty: B) -> Tactics<B> {
        let next = self.playable(empty);
        let (now, soon) = (tokens | next, tokens | next | (next.up(1) & empty));
        // The cells of one line that has just two gaps, both playable, and the cells of two such lines.
        let [mut once, mut twice, mut near, mut half_full] = [B::splat(W::ZERO); 4];
        for &direction in &self.directions()[1..] {
            let step = direction.step;
            let (both, either) = (tokens & tokens.down(step), tokens | tokens.down(step));
            let has_two = both | both.down(2 * step) | (either & either.down(2 * step));
            let starts = has_two & self.line_starts(now, direction);
            let (both, either) = (starts & starts.up(step), starts | starts.up(step));
            let cells = either | either.up(2 * step);
            twice = twice | both | both.up(2 * step) | (either & either.up(2 * step)) | (once & cells);
            once = once | cells;
            near = near | self.line_cells(has_two & self.line_starts(soon, direction), step);
            half_full =
                half_full | self.line_cells(has_two & self.line_starts(tokens | empty, direction), step);
        }
        let on_two = self.above(self.above(tokens) & tokens) & self.below(empty);
        let upwards = on_two | self.below(threats);
        let forks = twice | (once & (upwards | self.below(near))) | (upwards & threats.down(2));
        Tactics {
            forcing: next & (once | upwards),
            forks: next & forks,
            near: near & empty,
            half_full: half_full & empty,
        }
    }
}
