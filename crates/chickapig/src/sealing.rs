//! The rule against sealing: every opposing chickapig keeps a path to its goal.

use parlour_core::Seat;

use crate::square_set::SquareSet;
use crate::{Board, Direction, Move, Square};

/// An opposing chickapig that would have no path after `mover`'s move, on a board where all have one now.
#[inline]
pub(crate) fn shut_out(board: &Board, mover: Seat, step: Move) -> Option<Square> {
    // Lifting the piece can only open paths, so a first test may leave it where it is.
    if may_seal(board.set(mover), mover, step.to) { look_closer(board, mover, step) } else { None }
}

#[inline(never)]
fn look_closer(board: &Board, mover: Seat, step: Move) -> Option<Square> {
    let mut walls = *board.set(mover);
    walls.toggle(step.from);
    if !may_seal(&walls, mover, step.to) {
        return None;
    }
    walls.toggle(step.to);
    without_path(board, mover.other(), walls)
}

#[inline]
fn may_seal(walls: &SquareSet, mover: Seat, square: Square) -> bool {
    square.is_goal_of(mover.other()) | may_part_paths(walls, square)
}

/// Whether a new wall on `square` would leave its open neighbours with no way to each other right around it.
/// If there is one, any path through the square can take that way instead.
#[inline]
fn may_part_paths(walls: &SquareSet, square: Square) -> bool {
    let three = |row| usize::from((SquareSet::FIELD.row(row) & !walls.row(row)) >> (square.column() - 1) & 7);
    PARTS_PATHS[three(square.row() - 1) | three(square.row()) << 3 | three(square.row() + 1) << 6]
}

/// [`may_part_paths`] for each pattern of open cells in a 3 × 3 block.
static PARTS_PATHS: [bool; 512] = {
    // Round the centre from a side: side, corner, side, and so on.
    const RING: [usize; 9] = [1, 2, 5, 8, 7, 6, 3, 0, 1];
    let mut table = [false; 512];
    let mut open = 0;
    while open < table.len() {
        let (mut groups, mut side) = (0, 0);
        while side < 8 {
            let joins_next = open >> RING[side + 1] & open >> RING[side + 2];
            groups += open >> RING[side] & !joins_next & 1;
            side += 2;
        }
        table[open] = groups > 1;
        open += 1;
    }
    table
};

/// Floods outwards from `runner`'s goal until it has met every chickapig or can spread no more.
pub(crate) fn without_path(board: &Board, runner: Seat, walls: SquareSet) -> Option<Square> {
    let open = SquareSet::FIELD & !walls;
    let chickapigs = SquareSet::of(board.chickapigs(runner));
    let mut reached = SquareSet::of(&Square::goals(runner)) & open;
    loop {
        let before = reached;
        reached = reached | reached.rays(Direction::Left, open) | reached.rays(Direction::Right, open);
        reached = reached | reached.rays(Direction::Up, open) | reached.rays(Direction::Down, open);
        if (chickapigs & !reached).is_empty() {
            return None;
        }
        if reached == before {
            return board.chickapigs(runner).iter().copied().find(|&square| !reached.contains(square));
        }
    }
}
