//! What the network is told about a position.

use arrayvec::ArrayVec;
use parlour_core::Seat;

use super::routes::{FAR, Routes};
use crate::board::{CHICKAPIGS, PIECES};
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
/// The cost of each chickapig, by how many are left and by how many of those are nearer.
const COST: Table = LEFT.then(CHICKAPIGS * (CHICKAPIGS + 1) / 2, FAR);
/// The size of each of [`Routes::reach`].
const REACH: Table = COST.then(3, 16);
/// Each chickapig, by its rank from home and its file.
const CHICKAPIG: Table = REACH.then(Square::SIDE, Square::SIDE);
/// Likewise, each haybale.
const HAYBALE: Table = CHICKAPIG.then(Square::SIDE, Square::SIDE);
/// The seat's pieces on files f to i of the two ranks before its own gate.
const DEFENCE: Table = HAYBALE.then(16, 16);
/// Likewise, on the second and third ranks.
const OUTWORK: Table = DEFENCE.then(16, 16);
/// Likewise, on the two ranks before the gate that it must get through.
const SIEGE: Table = OUTWORK.then(16, 16);

/// How many features one role has. The mover's come first.
const PER_ROLE: usize = SIEGE.end;
pub(crate) const FEATURES: usize = 2 * PER_ROLE;

/// The pattern of four squares in a mirror.
pub(crate) const MIRRORED: [usize; 16] = [0, 8, 4, 12, 2, 10, 6, 14, 1, 9, 5, 13, 3, 11, 7, 15];

/// The features that a position has.
#[derive(Clone, Default)]
pub(crate) struct Features {
    /// Those that are the same in a mirror.
    pub(crate) plain: ArrayVec<u16, { 2 * (1 + CHICKAPIGS + 3) }>,
    /// The others: each with its mirror image.
    pub(crate) sided: ArrayVec<[u16; 2], { 2 * (PIECES + 3) }>,
}

impl Features {
    #[inline]
    pub(crate) fn of(board: &Board, mover: Seat, routes: &[Routes; 2]) -> Self {
        let mut features = Self::default();
        for (role, seat) in [mover, mover.other()].into_iter().enumerate() {
            features.add_routes(role, &routes[role], routes[1 - role].costs().len());
            features.add_pieces(role, board, seat);
        }
        features
    }

    #[inline]
    fn add_routes(&mut self, role: usize, routes: &Routes, rivals_left: usize) {
        let mut add = |index| self.plain.push((role * PER_ROLE + index) as u16);
        let left = routes.costs().len();
        add(LEFT.at(left - 1, rivals_left - 1));
        for (place, &cost) in routes.costs().iter().enumerate() {
            add(COST.at(left * (left - 1) / 2 + place, usize::from(cost) - 1));
        }
        for (row, &squares) in routes.reach.iter().enumerate() {
            add(REACH.at(row, usize::from(squares.isqrt())));
        }
    }

    #[inline]
    fn add_pieces(&mut self, role: usize, board: &Board, seat: Seat) {
        let index = |table: Table, row, column| (role * PER_ROLE + table.at(row, column)) as u16;
        for (table, squares) in [(CHICKAPIG, board.chickapigs(seat)), (HAYBALE, board.haybales(seat))] {
            for square in squares {
                let (rank, file) = (square.seen_by(seat).rank(), square.file());
                self.sided.push([index(table, rank, file), index(table, rank, Square::SIDE - 1 - file)]);
            }
        }
        for (table, keeper, row) in [(DEFENCE, seat, 1), (OUTWORK, seat, 2), (SIEGE, seat.other(), 1)] {
            let (near, far) =
                (before_gate(board, seat, keeper, row), before_gate(board, seat, keeper, row + 1));
            self.sided.push([index(table, far, near), index(table, MIRRORED[far], MIRRORED[near])]);
        }
    }
}

/// The pattern of `seat`'s pieces on files f to i, `row` ranks in from `keeper`'s fence.
#[inline]
pub(crate) fn before_gate(board: &Board, seat: Seat, keeper: Seat, row: usize) -> usize {
    let file_f = Square::at(6, row).seen_by(keeper);
    usize::from(board.set(seat).row(file_f.row()) >> file_f.column() & 15)
}
