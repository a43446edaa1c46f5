//! What the network is told about a position.

use parlour_core::Seat;

use super::costs::{Costs, REACHES};
use crate::board::{CHICKAPIGS, HAYBALES, PIECES};
use crate::{Board, Square};

/// A run of features, in rows.
#[derive(Clone, Copy)]
pub(crate) struct Table {
    start: usize,
    pub(crate) end: usize,
    columns: usize,
}

impl Table {
    pub(crate) const NONE: Self = Self { start: 0, end: 0, columns: 0 };

    pub(crate) const fn then(self, rows: usize, columns: usize) -> Self {
        Self { start: self.end, end: self.end + rows * columns, columns }
    }

    pub(crate) const fn at(self, row: usize, column: usize) -> usize {
        self.start + row * self.columns + column
    }
}

/// How many chickapigs the seat has left, and how many the other has.
const LEFT: Table = Table::NONE.then(CHICKAPIGS, CHICKAPIGS);
/// The moves of each chickapig's route, by how many are left and by how many of those are nearer.
const MOVES: Table = LEFT.then(CHICKAPIGS * (CHICKAPIGS + 1) / 2, 16);
/// Those of each of the nearest, up to ten, by how many are a haybale's steps.
const STEPS: Table = MOVES.then(NEAREST * 10, 6);
/// The size of each of [`Costs::reach`].
const REACH: Table = STEPS.then(REACHES.len(), 16);
/// [`Costs::approach`].
const APPROACH: Table = REACH.then(1, 16);
/// Each chickapig, by its rank from home and its file.
const CHICKAPIG: Table = APPROACH.then(Square::SIDE, Square::SIDE);
/// Likewise, each haybale.
const HAYBALE: Table = CHICKAPIG.then(Square::SIDE, Square::SIDE);
/// The seat's pieces on files f to i of the two ranks before its own gate.
const DEFENCE: Table = HAYBALE.then(16, 16);
/// Likewise, on the second and third ranks.
const OUTWORK: Table = DEFENCE.then(16, 16);
/// Likewise, on the two ranks before the gate that it must get through.
const SIEGE: Table = OUTWORK.then(16, 16);
/// What stands for the route and the square of a chickapig that has scored.
const OUT: Table = SIEGE.then(1, 1);

/// How many features one role has. The mover's come first.
const PER_ROLE: usize = OUT.end;
pub(crate) const FEATURES: usize = 2 * PER_ROLE;
const NEAREST: usize = 4;

/// The pattern of four squares in a mirror.
pub(crate) const MIRRORED: [usize; 16] = [0, 8, 4, 12, 2, 10, 6, 14, 1, 9, 5, 13, 3, 11, 7, 15];
/// The column for each number of moves. Long routes share theirs.
const LENGTHS: [u8; 32] = [
    0, 0, 1, 2, 3, 4, 5, 6, 7, 8, 9, 10, 10, 11, 11, 12, 12, 12, 13, 13, 13, 13, 14, 14, 14, 14, 14, 14, 14,
    14, 14, 15,
];

/// One list of features: sixteen for each role.
pub(crate) type List = [u16; 32];

/// The features that a position has. Each has its own place in a list, so like positions have like lists.
#[derive(Clone)]
pub(crate) struct Features {
    /// Those that are the same in a mirror.
    pub(crate) plain: List,
    /// The others: of the board, and of its mirror image.
    pub(crate) sided: [List; 2],
}

impl Features {
    /// How many places of a sided list are used.
    pub(crate) const SIDED: usize = 2 * (PIECES + 3);

    /// The mover's `costs` come first.
    #[inline]
    pub(crate) fn of(board: &Board, mover: Seat, costs: &[Costs; 2]) -> Self {
        let mut features = Self { plain: [0; 32], sided: [[0; 32]; 2] };
        features.add_routes::<0>(&costs[0], board, mover);
        features.add_routes::<1>(&costs[1], board, mover.other());
        features.add_pieces::<0>(board, mover);
        features.add_pieces::<1>(board, mover.other());
        features
    }

    #[inline]
    fn add_routes<const ROLE: usize>(&mut self, costs: &Costs, board: &Board, seat: Seat) {
        let mut places = self.plain[16 * ROLE..].iter_mut();
        let mut add = |index| *places.next().expect("a role has sixteen") = (ROLE * PER_ROLE + index) as u16;
        let left = board.chickapigs(seat).len();
        add(LEFT.at(left - 1, board.chickapigs(seat.other()).len() - 1));
        for (place, cost) in costs.each.into_iter().enumerate() {
            let or_out = |index| if place < left { index } else { OUT.at(0, 0) };
            let (moves, steps) = (usize::from(cost.moves()), usize::from(cost.steps()));
            add(or_out(MOVES.at(left * (left - 1) / 2 + place, LENGTHS[moves].into())));
            if place < NEAREST {
                add(or_out(STEPS.at(10 * place + moves.min(10) - 1, steps.min(5))));
            }
        }
        for (row, squares) in costs.reach.into_iter().enumerate() {
            add(REACH.at(row, squares.isqrt().into()));
        }
        add(APPROACH.at(0, costs.approach.min(15).into()));
    }

    #[inline]
    fn add_pieces<const ROLE: usize>(&mut self, board: &Board, seat: Seat) {
        let mut put = |place: usize, pair: [usize; 2]| {
            for (list, index) in self.sided.iter_mut().zip(pair) {
                list[ROLE * (PIECES + 3) + place] = (ROLE * PER_ROLE + index) as u16;
            }
        };
        for slot in 0..PIECES {
            let table = if slot < HAYBALES { HAYBALE } else { CHICKAPIG };
            let pair = |square: &Square| {
                let (rank, file) = (square.seen_by(seat).rank(), square.file());
                [table.at(rank, file), table.at(rank, Square::SIDE - 1 - file)]
            };
            put(slot, board.pieces(seat).get(slot).map_or([OUT.at(0, 0); 2], pair));
        }
        let gates = [(DEFENCE, seat, 1), (OUTWORK, seat, 2), (SIEGE, seat.other(), 1)];
        for (place, (table, keeper, row)) in gates.into_iter().enumerate() {
            let (near, far) =
                (before_gate(board, seat, keeper, row), before_gate(board, seat, keeper, row + 1));
            put(PIECES + place, [table.at(far, near), table.at(MIRRORED[far], MIRRORED[near])]);
        }
    }
}

/// The pattern of `seat`'s pieces on files f to i, `row` ranks in from `keeper`'s fence.
#[inline]
pub(crate) fn before_gate(board: &Board, seat: Seat, keeper: Seat, row: usize) -> usize {
    let file_f = Square::at(6, row).seen_by(keeper);
    usize::from(board.set(seat).row(file_f.row()) >> file_f.column() & 15)
}
