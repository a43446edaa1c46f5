//! How likely a seat is to win, at the end of its turn.

use parlour_core::Seat;

use super::beam::{Judge, WIN};
use super::routes::Routes;
use super::weights::{CHICKAPIG, FIRST, GATE, GUARD, OTHERS, PER_ROLE, RACE, SCOUT, SECOND, Table, Weights};
use crate::{Board, Referee, Square};

/// A lead fades over this many turns before a stall.
const FADE: u16 = 10;

impl Judge for Weights {
    fn value(&self, state: &Referee, mover: Seat, routes: &Routes) -> i32 {
        let mut sum = 0;
        features(state.board(), mover, routes, |index, sign| sum += sign * i32::from(self.0[index]));
        let (turns, fade) = (state.turns_to_stall(), state.rules().stall.min(FADE));
        let sum = if turns < fade { sum * i32::from(turns) / i32::from(fade) } else { sum };
        sum.clamp(-WIN / 2, WIN / 2)
    }
}

/// Visits the weight of each feature, with 1 if it is `mover`'s and -1 if it is the other seat's.
#[inline]
pub(super) fn features(board: &Board, mover: Seat, routes: &Routes, mut visit: impl FnMut(usize, i32)) {
    side_features(board, mover, routes, |index| visit(index, 1));
    let roller = mover.other();
    side_features(board, roller, &Routes::of(board, roller), |index| visit(PER_ROLE + index, -1));
}

#[inline]
fn side_features(board: &Board, seat: Seat, routes: &Routes, mut visit: impl FnMut(usize)) {
    let left = routes.costs().len() - 1;
    visit(RACE.at(left, board.chickapigs(seat.other()).len() - 1));
    for (place, &cost) in routes.costs().iter().enumerate() {
        visit([FIRST, SECOND, OTHERS][place.min(2)].at(left, usize::from(cost) - 1));
    }
    for &square in board.chickapigs(seat) {
        visit(by_square(CHICKAPIG, square.seen_by(seat)));
    }
    let [a, b, c, d] = std::array::from_fn(|i| board.haybales(seat)[i].seen_by(seat));
    let (low, high) = ([a.min(b), c.min(d)], [a.max(b), c.max(d)]);
    visit(by_square(GUARD, low[0].min(high[1])));
    visit(by_square(GUARD, low[1].min(high[0])));
    visit(by_square(SCOUT, low[0].max(high[1])));
    visit(by_square(SCOUT, low[1].max(high[0])));
    visit(gate(board, seat));
}

/// The board is the same in a mirror, so both halves share their weights.
fn by_square(table: Table, square: Square) -> usize {
    table.at(square.rank(), square.file().min(Square::SIDE - 1 - square.file()))
}

/// The pattern of `seat`'s pieces round the gate that it defends, or its mirror image.
fn gate(board: &Board, seat: Seat) -> usize {
    const MIRRORED: [usize; 16] = [0, 8, 4, 12, 2, 10, 6, 14, 1, 9, 5, 13, 3, 11, 7, 15];
    let [home, second] = [1, 2].map(|row| {
        let file_f = Square::at(6, row).seen_by(seat);
        usize::from(board.set(seat).row(file_f.row()) >> file_f.column() & 15)
    });
    GATE.at(second, home).min(GATE.at(MIRRORED[second], MIRRORED[home]))
}

/// The share of the game's point that a value stands for: the logistic function.
pub(super) fn share(value: i32) -> f64 {
    // (1 + x/n)ⁿ for eˣ, as `exp` differs between platforms and seeded games must not.
    let odds = (0..12).fold(1.0 + f64::from(value.abs()) / 1000.0 / 4096.0, |power, _| power * power);
    match value {
        WIN.. => 1.0,
        0.. => odds / (1.0 + odds),
        _ => 1.0 / (1.0 + odds),
    }
}
