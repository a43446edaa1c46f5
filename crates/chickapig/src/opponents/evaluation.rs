//! How likely a seat is to win, at the end of its turn.
//!
//! A network with one small layer: each feature of the position adds its weights to every unit. Units with
//! a positive sum count, half of them for the seat that has moved and half against it.

use arrayvec::ArrayVec;
use parlour_core::Seat;

use super::beam::{Judge, WIN};
use super::routes::Routes;
use super::weights::{CHICKAPIG, COST, DEFENCE, GUARD, LEFT, PER_ROLE, SCOUT, SIEGE, Table, UNITS, Weights};
use crate::board::{CHICKAPIGS, HAYBALES};
use crate::{Board, Referee, Square};

/// A value fades to that of a stall over this many turns before it.
const FADE: u16 = 10;

impl Judge for Weights {
    fn value(&self, state: &Referee, mover: Seat, routes: &[Routes; 2]) -> i32 {
        let mut sums = [0_i16; UNITS];
        for &feature in &features(state.board(), mover, routes) {
            for (sum, &weight) in sums.iter_mut().zip(&self.0[usize::from(feature)]) {
                *sum = sum.wrapping_add(weight);
            }
        }
        let active = |units: &[i16]| units.iter().map(|&sum| i32::from(sum.max(0))).sum::<i32>();
        let value = active(&sums[..UNITS / 2]) - active(&sums[UNITS / 2..]);
        let (turns, fade) = (state.turns_to_stall(), state.rules().stall.min(FADE));
        let value = if turns < fade {
            let stalled =
                state.stall_winner().map_or(0, |seat| if seat == mover { WIN / 2 } else { -WIN / 2 });
            stalled + (value - stalled) * i32::from(turns) / i32::from(fade)
        } else {
            value
        };
        value.clamp(-WIN / 2, WIN / 2)
    }

    fn value_of_rolling(&self, state: &Referee, mover: Seat, &[own, other]: &[Routes; 2]) -> Option<i32> {
        Some(-self.value(state, mover.other(), &[other, own]))
    }
}

/// For each seat: a count, two features a chickapig, one a haybale, and two gates.
pub(super) type Features = ArrayVec<u16, { 2 * (1 + 2 * CHICKAPIGS + HAYBALES + 2) }>;

/// The features that the position has.
#[inline]
pub(super) fn features(board: &Board, mover: Seat, routes: &[Routes; 2]) -> Features {
    let mut found = Features::new();
    for (role, seat) in [mover, mover.other()].into_iter().enumerate() {
        side_features(board, seat, &routes[role], |index| found.push((role * PER_ROLE + index) as u16));
    }
    found
}

#[inline]
fn side_features(board: &Board, seat: Seat, routes: &Routes, mut visit: impl FnMut(usize)) {
    let left = routes.costs().len() - 1;
    visit(LEFT.at(0, left));
    for (place, &cost) in routes.costs().iter().enumerate() {
        visit(COST.at(place.min(2), usize::from(cost) - 1));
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
    visit(gate(DEFENCE, board, seat, seat));
    visit(gate(SIEGE, board, seat, seat.other()));
}

/// The board is the same in a mirror, so both halves share their weights.
fn by_square(table: Table, square: Square) -> usize {
    table.at(square.rank(), square.file().min(Square::SIDE - 1 - square.file()))
}

/// The pattern of `seat`'s pieces round the gate in `keeper`'s fence, or its mirror image.
fn gate(table: Table, board: &Board, seat: Seat, keeper: Seat) -> usize {
    const MIRRORED: [usize; 16] = [0, 8, 4, 12, 2, 10, 6, 14, 1, 9, 5, 13, 3, 11, 7, 15];
    let [home, second] = [1, 2].map(|row| {
        let file_f = Square::at(6, row).seen_by(keeper);
        usize::from(board.set(seat).row(file_f.row()) >> file_f.column() & 15)
    });
    table.at(second, home).min(table.at(MIRRORED[second], MIRRORED[home]))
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
