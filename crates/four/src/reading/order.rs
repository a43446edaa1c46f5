//! An order of moves that leads to a board, found by taking its tokens off again in turns.

use std::cmp::Reverse;
use std::collections::HashSet;

use crate::board::Board;
use crate::column::{Column, Slot};
use crate::options::MAX_SIDE;
use crate::refusal::BoardFault;

/// More than the 7⁷ ways to take tokens off the standard board, which is therefore always decided.
const MAX_DEAD_ENDS: usize = 1_000_000;

/// `board` must have no line, so that no order ends the game early.
pub(super) fn moves_to(board: &Board) -> Result<Vec<Column>, BoardFault> {
    let mut heights = [0; MAX_SIDE];
    for slot in board.slots().filter(|&slot| board.owner(slot).is_some()) {
        heights[slot.column.index()] += 1;
    }
    let mut search = Search { board, dead_ends: HashSet::new() };
    search.moves_to(heights, board.count() as usize)?.ok_or(BoardFault::Unreachable)
}

struct Search<'a> {
    board: &'a Board,
    dead_ends: HashSet<[u8; MAX_SIDE]>,
}

impl Search<'_> {
    /// The moves that drop the lowest `heights` tokens of each column, which are `count` in all.
    fn moves_to(&mut self, heights: [u8; MAX_SIDE], count: usize) -> Result<Option<Vec<Column>>, BoardFault> {
        if count == 0 {
            return Ok(Some(Vec::new()));
        }
        if self.dead_ends.contains(&heights) {
            return Ok(None);
        }
        let top =
            |column: Column| Some(Slot { column, row: usize::from(heights[column.index()]).checked_sub(1)? });
        let is_last_movers =
            |slot: &Slot| self.board.owner(*slot).is_some_and(|seat| seat.index() != count % 2);
        let mut tops: Vec<_> = self.board.columns().filter_map(top).filter(is_last_movers).collect();
        // The tallest first leaves the most columns to choose from later. Games tend to start in the middle.
        let width = self.board.shape().width as usize;
        tops.sort_by_key(|slot| Reverse((slot.row, (2 * slot.column.index() + 1).abs_diff(width))));
        for Slot { column, .. } in tops {
            let mut before = heights;
            before[column.index()] -= 1;
            if let Some(mut moves) = self.moves_to(before, count - 1)? {
                moves.push(column);
                return Ok(Some(moves));
            }
        }
        self.dead_ends.insert(heights);
        if self.dead_ends.len() > MAX_DEAD_ENDS { Err(BoardFault::TooTangled) } else { Ok(None) }
    }
}
