//! A whole turn: what opponents choose between.

use crate::cell::AXES;
use crate::line::{Marks, Run};
use crate::power_up::Powers;
use crate::tiles::{HAND, Kinds};
use crate::{Action, Cell, Placement, PowerUp, Tile, Tiles};

/// The action that ends a turn.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub(crate) enum Close {
    Done,
    Wild,
    Swap,
    Pass,
}

/// All that a seat does in one turn, or in what is left of it.
///
/// Turns that differ only in the order of their placements are equal.
#[derive(Clone, Copy, Debug)]
pub struct Turn {
    pub(crate) tiles: [Placement; HAND],
    pub(crate) count: u8,
    pub(crate) close: Close,
    pub(crate) fired: Powers,
    /// What it scores, DOUBLE and the bonus for going out included.
    pub(crate) points: i32,
    /// The tiles that leave the hand.
    pub(crate) spent: Tiles,
    /// The line that holds its tiles, if it places several.
    pub(crate) line: Option<Stretch>,
}

impl Turn {
    pub(crate) const PASS: Self = Self {
        tiles: [Placement::BLANK; HAND],
        count: 0,
        close: Close::Pass,
        fired: Powers::NONE,
        points: 0,
        spent: Tiles::NONE,
        line: None,
    };
    pub(crate) const DONE: Self = Self { close: Close::Done, ..Self::PASS };

    pub(crate) fn swap(tiles: Tiles) -> Self {
        Self { close: Close::Swap, spent: tiles, ..Self::PASS }
    }

    /// The tiles that it places, in a legal order.
    pub(crate) fn placed(&self) -> &[Placement] {
        &self.tiles[..usize::from(self.count)]
    }

    /// The tiles that it swaps.
    pub(crate) fn swapped(&self) -> Tiles {
        if self.close == Close::Swap { self.spent } else { Tiles::NONE }
    }

    /// Whether it fires a power-up of this kind.
    pub(crate) fn fires(&self, kind: PowerUp) -> bool {
        self.fired.has(kind)
    }

    /// Its actions, the one that ends it included.
    pub(crate) fn actions(&self) -> impl Iterator<Item = Action> + Clone + '_ {
        let last = match (self.close, self.placed().last()) {
            (Close::Wild, Some(wild)) => Action::Wild(wild.tile, wild.cell),
            (Close::Done | Close::Wild, _) => Action::Done,
            (Close::Swap, _) => Action::Swap(self.spent),
            (Close::Pass, _) => Action::Pass,
        };
        self.matched().iter().map(|laid| Action::Place(laid.tile, laid.cell)).chain([last])
    }

    /// The placements that are not wild.
    pub(crate) fn matched(&self) -> &[Placement] {
        &self.tiles[..usize::from(self.count) - usize::from(self.close == Close::Wild)]
    }

    #[inline]
    pub(crate) fn push(&mut self, placement: Placement, power_up: Option<PowerUp>) {
        self.tiles[usize::from(self.count)] = placement;
        self.count += 1;
        self.spent.insert(placement.tile);
        self.fired = self.fired.with(power_up);
    }

    /// The same for all turns that leave the same position.
    pub(crate) fn result(&self) -> ([Placement; HAND], Tiles) {
        let (mut tiles, _, spent) = self.identity();
        tiles[..self.placed().len()].sort_unstable();
        (tiles, spent)
    }

    /// The same for every order of the same placements.
    pub(crate) fn identity(&self) -> ([Placement; HAND], u8, Tiles) {
        let mut tiles = [Placement::BLANK; HAND];
        tiles[..self.placed().len()].copy_from_slice(self.placed());
        tiles[..self.matched().len()].sort_unstable();
        (tiles, self.close as u8, self.spent)
    }
}

impl PartialEq for Turn {
    fn eq(&self, other: &Self) -> bool {
        self.identity() == other.identity()
    }
}

/// A matching line that a turn would make.
#[derive(Clone, Copy, Debug)]
pub(crate) struct Stretch {
    pub(crate) axis: u8,
    pub(crate) marks: Marks,
    pub(crate) length: u8,
    /// The empty cells at its two ends.
    pub(crate) before: Cell,
    pub(crate) after: Cell,
}

impl Stretch {
    /// The line that a tile makes with `run`.
    #[inline]
    pub(crate) fn through(placement: Placement, axis: usize, run: Run) -> Self {
        let step = AXES[axis];
        Self {
            axis: axis as u8,
            marks: run.marks | Marks::of(placement.tile),
            length: run.len() + 1,
            before: placement.cell.along(step, -1 - run.behind as i8),
            after: placement.cell.along(step, 1 + run.ahead as i8),
        }
    }

    /// The kinds that the line lacks.
    #[inline]
    pub(crate) fn wanted(self) -> Kinds {
        self.marks.fits(self.length)
    }

    pub(crate) fn with(self, tile: Tile) -> Self {
        Self { marks: self.marks | Marks::of(tile), length: self.length + 1, ..self }
    }
}
