//! Four-in-a-Row as numbers. `docs/python.md` describes them.

use parlour_core::{Encoding, Label, Plane, Seat, Symmetry, Thinking, View};
use parlour_solver::{Limits, Solver};
use wide::u64x2;

use crate::analysis::solver_position;
use crate::options::Shape;
use crate::{Column, Four, Slot};

/// Bytes of the solver's table for each node of a label's budget, and the most in all.
const BYTES_PER_NODE: u64 = 4;
const MOST_MEMORY: u64 = 256 << 20;

impl Encoding for Four {
    #[inline]
    fn action_count(&self) -> usize {
        self.board().shape().width as usize
    }

    fn planes(&self) -> Vec<Plane> {
        let Shape { width, height, .. } = self.board().shape();
        ["own", "other"].map(|name| Plane::new(name, &[height as usize, width as usize])).into()
    }

    fn symmetries(&self) -> Vec<Symmetry> {
        let (width, slots) = (self.action_count(), self.board().shape().slots() as usize);
        let mirrored = |count| (0..count).map(|place| place + width - 1 - 2 * (place % width)).collect();
        vec![Symmetry { observation: mirrored(2 * slots), actions: mirrored(width) }]
    }

    #[inline]
    fn action(&self, number: usize) -> Option<Column> {
        (number < self.action_count()).then_some(Column(number as u8))
    }

    #[inline]
    fn allows(&self, column: Column) -> bool {
        self.result().is_none() && self.board().landing(column).is_some()
    }

    #[inline]
    fn mark_legal(&self, mask: &mut [bool]) {
        if self.result().is_none() {
            self.board().mark_open_columns(mask);
        }
    }

    #[inline]
    fn observe(&self, seat: Seat, observation: &mut [u8]) {
        let board = self.board();
        match observation.try_into() {
            Ok(observation) if board.shape() == Shape::STANDARD => {
                spread_standard([board.tokens(seat), board.tokens(seat.other())], observation);
            }
            _ => observe_any_board(self, seat, observation),
        }
    }

    fn label(view: &View<Self>, nodes: u64, thinking: &mut Thinking) -> Option<Label<Column>> {
        view.legal.first()?;
        let position = solver_position(view).ok()?;
        // A solver of its own, so that a label does not depend on what was labelled before it.
        let mut solver =
            Solver::new().with_memory(nodes.saturating_mul(BYTES_PER_NODE).min(MOST_MEMORY) as usize);
        let stop = thinking.stop.flag();
        let limits = Limits::NONE.cancel(&stop);
        let score = solver.solve(&position, &limits.nodes(nodes)).ok()?;
        let best = position.children().find(|(_, child)| {
            let left = limits.nodes(nodes.saturating_sub(solver.nodes()));
            solver.solve_between(child, -score, 1 - score, &left) == Ok(-score)
        });
        Some(Label::new(score as f32, best.map(|(column, _)| Column(column as u8))))
    }
}

/// A byte for each slot of the 7×6 board, a whole row at a time.
#[inline]
fn spread_standard(tokens: [u64; 2], observation: &mut [u8; 84]) {
    // Column `c` begins at bit `7c`. Moving it up by each bit of `c` gives it byte `c`.
    let columns = |set: u64| u64x2::splat(set * 0x7f);
    let mut spread = u64x2::from_array(tokens);
    for (moving, distance) in [(0x408_1000_0000, 4u32), (0x4000_0020_4000, 2), (0x80_0080_0080, 1)] {
        let moving = spread & columns(moving);
        spread = (spread ^ moving) | moving << distance;
    }
    let rows: [_; 6] = std::array::from_fn(|row| {
        ((spread >> (5 - row as u32)) & u64x2::splat(0x0001_0101_0101_0101)).to_array()
    });
    for index in 0..12 {
        // A whole word is one store, and the next row overwrites its last byte.
        let length = if index < 11 { 8 } else { 7 };
        observation[7 * index..][..length]
            .copy_from_slice(&rows[index % 6][index / 6].to_le_bytes()[..length]);
    }
}

#[inline(never)]
fn observe_any_board(state: &Four, seat: Seat, observation: &mut [u8]) {
    let board = state.board();
    let (width, height) = (board.shape().width as usize, board.shape().height as usize);
    for column in board.columns() {
        for (row, owner) in (0..height).map_while(|row| Some((row, board.owner(Slot { column, row })?))) {
            let plane = usize::from(owner != seat);
            observation[(plane * height + height - 1 - row) * width + column.index()] = 1;
        }
    }
}

#[cfg(test)]
mod tests {
    use parlour_core::{Game, Rng};

    use super::*;

    #[test]
    fn the_standard_board_is_observed_as_any_other() {
        let mut rng = Rng::new(1);
        for seat in Seat::all(2).cycle().take(100) {
            let mut state = Four::empty(Shape::STANDARD);
            while state.result().is_none() {
                state.play(state.random_action(&mut rng, &mut Vec::new()));
                let (mut quick, mut plain) = ([0; 84], [0; 84]);
                state.observe(seat, &mut quick);
                observe_any_board(&state, seat, &mut plain);
                assert_eq!(quick, plain);
            }
        }
    }
}
