//! The tiles on the table, and the frontier of empty cells around them.
//!
//! Each frontier cell keeps a summary of the tiles that touch it and a mask of the kinds that fit it. A new
//! tile changes only the cells at the ends of its lines, so nothing here ever walks along a line.

use std::fmt;

use serde::Serialize;

use crate::cell::AXES;
use crate::line::{Marks, Run};
use crate::tiles::Kinds;
use crate::{Cell, Colour, Shape, Tile};

pub(crate) const MOST_TILES: usize = 108;
/// Joined squares have at most 2n + 2 neighbours, and the largest hexagon has 217 cells.
pub(crate) const MOST_FRONTIER: usize = 2 * MOST_TILES + 2;

/// Cells find their frontier entry through an open-addressed table, since the classic grid has no edge.
/// Cells within a 32 by 32 square never collide.
const SLOTS: usize = 1024;
const PROBE_STEP: usize = 16 * 32 + 17;
const NEVER_USED: u8 = u8::MAX;
const VACATED: u8 = u8::MAX - 1;

/// A tile on a cell.
#[derive(Clone, Copy, Debug, PartialEq, Eq, PartialOrd, Ord, Hash, Serialize)]
#[cfg_attr(feature = "ts", derive(ts_rs::TS), ts(rename = "QwirklePlacement"))]
#[non_exhaustive]
pub struct Placement {
    /// Where it lies.
    pub cell: Cell,
    /// Which tile it is.
    pub tile: Tile,
}

impl Placement {
    /// Fills the unused part of an array.
    pub(crate) const BLANK: Self = Self { cell: Cell::CENTRE, tile: Tile::new(Colour::Red, Shape::Triangle) };
}

/// An empty cell, with what touches it along each axis.
#[derive(Clone, Copy, Debug, Default)]
pub(crate) struct Gap {
    pub(crate) cell: Cell,
    pub(crate) runs: [Run; 3],
}

#[derive(Clone)]
pub(crate) struct Board {
    fits: [Kinds; MOST_FRONTIER],
    gaps: [Gap; MOST_FRONTIER],
    slots: [u8; SLOTS],
    tiles: [Placement; MOST_TILES],
    gap_count: u8,
    tile_count: u8,
    /// `None` is the square grid.
    radius: Option<u8>,
}

impl Board {
    /// The board with `tiles` laid in this order. With none, the frontier is the centre.
    pub(crate) fn new(radius: Option<u8>, tiles: &[Placement]) -> Self {
        let mut board = Self {
            fits: [Kinds::NONE; MOST_FRONTIER],
            gaps: [Gap::default(); MOST_FRONTIER],
            slots: [NEVER_USED; SLOTS],
            tiles: [Placement::BLANK; MOST_TILES],
            gap_count: 0,
            tile_count: 0,
            radius,
        };
        if tiles.is_empty() {
            board.open(Cell::CENTRE);
        }
        for &placement in tiles {
            board.put(placement);
        }
        board
    }

    /// The step along each axis.
    pub(crate) fn axes(&self) -> &'static [Cell] {
        if self.radius.is_some() { &AXES } else { &AXES[..2] }
    }

    pub(crate) fn contains(&self, cell: Cell) -> bool {
        self.radius.is_none_or(|radius| cell.ring() <= u16::from(radius))
    }

    /// The tiles, oldest first.
    pub(crate) fn tiles(&self) -> &[Placement] {
        &self.tiles[..usize::from(self.tile_count)]
    }

    pub(crate) fn tile_at(&self, cell: Cell) -> Option<Tile> {
        self.tiles().iter().find(|placement| placement.cell == cell).map(|placement| placement.tile)
    }

    /// The empty cells of a hexagonal board.
    pub(crate) fn empty_cells(&self) -> impl Iterator<Item = Cell> + Clone {
        // The largest hexagon fits a square of 32 by 32.
        let mut taken = [0u32; 32];
        let place = |cell: Cell| (cell.r as usize % 32, 1 << (cell.q as u32 % 32));
        self.tiles().iter().map(|laid| place(laid.cell)).for_each(|(row, bit)| taken[row] |= bit);
        Cell::hexagon(self.radius.unwrap_or(0)).filter(move |&cell| taken[place(cell).0] & place(cell).1 == 0)
    }

    /// The empty cells next to a tile.
    pub(crate) fn frontier(&self) -> &[Gap] {
        &self.gaps[..usize::from(self.gap_count)]
    }

    /// The kinds that fit each cell of the frontier.
    pub(crate) fn fits(&self) -> &[Kinds] {
        &self.fits[..usize::from(self.gap_count)]
    }

    pub(crate) fn has_room_for(&self, kinds: Kinds) -> bool {
        self.fits().iter().rev().any(|fits| fits.meets(kinds))
    }

    /// Where `cell` is in the frontier, if it is.
    #[inline]
    pub(crate) fn find(&self, cell: Cell) -> Option<usize> {
        self.slot_of(cell).map(|slot| usize::from(self.slots[slot]))
    }

    /// What touches an empty cell.
    pub(crate) fn runs_at(&self, cell: Cell) -> [Run; 3] {
        self.find(cell).map_or_else(Default::default, |index| self.gaps[index].runs)
    }

    /// The kinds that would match every line through an empty cell: all of them if nothing touches it.
    pub(crate) fn fits_at(&self, cell: Cell) -> Kinds {
        match self.find(cell) {
            Some(index) => self.fits[index],
            None if self.contains(cell) => Kinds::ALL,
            None => Kinds::NONE,
        }
    }

    /// Lays a tile on an empty cell, whether it fits or not, and returns what touched the cell.
    pub(crate) fn put(&mut self, placement: Placement) -> [Run; 3] {
        let Placement { cell, tile } = placement;
        self.tiles[usize::from(self.tile_count)] = placement;
        self.tile_count += 1;
        let runs = self.close(cell);
        for (axis, (&step, run)) in self.axes().iter().zip(runs).enumerate() {
            let (marks, length) = (run.marks | Marks::of(tile), run.len() + 1);
            let before = cell.along(step, -1 - run.behind as i8);
            self.touch(before, axis, |run| Run { marks: run.marks | marks, ahead: length, ..run });
            let after = cell.along(step, 1 + run.ahead as i8);
            self.touch(after, axis, |run| Run { marks: run.marks | marks, behind: length, ..run });
        }
        runs
    }

    /// Lifts `count` tiles: those laid just before the newest `spared`.
    pub(crate) fn lift(&mut self, count: usize, spared: usize) {
        let (mut tiles, end) = (self.tiles, self.tiles().len());
        tiles.copy_within(end - spared..end, end - spared - count);
        *self = Self::new(self.radius, &tiles[..end - count]);
    }

    /// Lengthens what touches an empty cell along one axis. A longer line can only admit fewer kinds.
    #[inline]
    fn touch(&mut self, cell: Cell, axis: usize, lengthen: impl FnOnce(Run) -> Run) {
        let index = match self.find(cell) {
            Some(index) => index,
            None if self.contains(cell) => self.open(cell),
            None => return,
        };
        let run = lengthen(self.gaps[index].runs[axis]);
        self.gaps[index].runs[axis] = run;
        self.fits[index] = self.fits[index] & run.marks.fits(run.len());
    }

    fn home_slot(cell: Cell) -> usize {
        (i32::from(cell.q) + 32 * i32::from(cell.r)) as usize % SLOTS
    }

    #[inline]
    fn slot_of(&self, cell: Cell) -> Option<usize> {
        let mut slot = Self::home_slot(cell);
        while self.slots[slot] != NEVER_USED {
            if self.gaps.get(usize::from(self.slots[slot])).is_some_and(|gap| gap.cell == cell) {
                return Some(slot);
            }
            slot = (slot + PROBE_STEP) % SLOTS;
        }
        None
    }

    /// Adds `cell` to the frontier.
    fn open(&mut self, cell: Cell) -> usize {
        let (mut slot, index) = (Self::home_slot(cell), usize::from(self.gap_count));
        while self.slots[slot] < VACATED {
            slot = (slot + PROBE_STEP) % SLOTS;
        }
        self.slots[slot] = self.gap_count;
        self.gap_count += 1;
        self.gaps[index] = Gap { cell, ..Gap::default() };
        self.fits[index] = Kinds::ALL;
        index
    }

    /// Takes `cell` off the frontier, if it is on it, and returns what touched it.
    fn close(&mut self, cell: Cell) -> [Run; 3] {
        let Some(slot) = self.slot_of(cell) else { return Default::default() };
        self.gap_count -= 1;
        let (index, last) = (usize::from(self.slots[slot]), usize::from(self.gap_count));
        let runs = self.gaps[index].runs;
        let last_slot = self.slot_of(self.gaps[last].cell).expect("every frontier cell has a slot");
        self.slots[last_slot] = index as u8;
        self.slots[slot] = VACATED;
        self.gaps[index] = self.gaps[last];
        self.fits[index] = self.fits[last];
        runs
    }
}

// Everything else follows from the tiles.
impl PartialEq for Board {
    fn eq(&self, other: &Self) -> bool {
        self.radius == other.radius && self.tiles() == other.tiles()
    }
}

impl fmt::Debug for Board {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        f.debug_map().entries(self.tiles().iter().map(|laid| (laid.cell.to_string(), laid.tile))).finish()
    }
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn the_square_grid_holds_all_the_tiles_in_one_row_whose_slots_collide() {
        let row: Vec<_> =
            (0..MOST_TILES as i8).map(|r| Placement { cell: Cell::new(0, r), ..Placement::BLANK }).collect();
        let board = Board::new(None, &row);
        assert_eq!(board.frontier().len(), MOST_FRONTIER);
        for (index, gap) in board.frontier().iter().enumerate() {
            assert_eq!(board.find(gap.cell), Some(index));
        }
        assert!(row.iter().all(|laid| board.find(laid.cell).is_none()));
    }
}
