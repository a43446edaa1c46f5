//! One turn: its tiles, its lines and its points.

use arrayvec::ArrayVec;
use parlour_core::Seat;

use crate::line::Run;
use crate::power_up::Powers;
use crate::tiles::HAND;
use crate::{Cell, Line, Placement, PowerUp, Scoring, Tiles};

/// The tiles that a turn has laid, and what they made.
#[derive(Clone, Debug, Default, PartialEq)]
pub(crate) struct Laid {
    pub(crate) tiles: ArrayVec<Placement, HAND>,
    /// Each line that holds one of the tiles, and each tile that is in no line.
    pub(crate) lines: ArrayVec<Line, { 3 * HAND }>,
    pub(crate) fired: Powers,
}

impl Laid {
    /// Adds a tile whose cell `runs` touched, and returns the cells that would keep the next one in line.
    pub(crate) fn add(&mut self, placement: Placement, axes: &[Cell], runs: [Run; 3]) -> ArrayVec<Cell, 6> {
        self.tiles.push(placement);
        let mut ends = ArrayVec::new();
        let alone = runs.iter().all(|run| run.len() == 0);
        for (axis, (&step, run)) in axes.iter().zip(runs).enumerate() {
            let line = run.line(placement.tile, placement.cell, step);
            if line.contains(self.tiles[0].cell) {
                ends.extend(line.ends());
            }
            if !line.is_lone_tile() || alone && axis == 0 {
                if self.tiles.len() > 1 {
                    self.lines.retain(|earlier| !line.absorbs(*earlier));
                }
                self.lines.push(line);
            }
        }
        ends
    }

    pub(crate) fn points(&self, scoring: Scoring) -> i32 {
        let plain = match scoring {
            Scoring::Lines => self.lines.iter().map(|line| line.points()).sum(),
            Scoring::Tiles => self.tiles.len() as i32,
        };
        plain * self.fired.multiplier()
    }

    pub(crate) fn as_tiles(&self) -> Tiles {
        self.tiles.iter().map(|placement| placement.tile).collect()
    }

    pub(crate) fn allows_wild(&self) -> bool {
        self.fired.has(PowerUp::Wild)
    }
}

/// A turn that an UNDO took back.
#[derive(Clone, Debug, PartialEq)]
pub(crate) struct Reverted {
    pub(crate) seat: Seat,
    pub(crate) tiles: ArrayVec<Placement, HAND>,
    pub(crate) points: i32,
}

/// A turn that has ended, but perhaps for its draws.
#[derive(Clone, Debug, PartialEq)]
pub(crate) struct Finished {
    pub(crate) seat: Seat,
    pub(crate) laid: Laid,
    /// Whether the last tile was a wild placement.
    pub(crate) used_wild: bool,
    pub(crate) points: i32,
    pub(crate) swapped: Tiles,
    pub(crate) drawn: Tiles,
    pub(crate) reverted: Option<Reverted>,
}

impl Finished {
    /// A swap, or with no tiles a pass.
    pub(crate) fn idle(seat: Seat, swapped: Tiles) -> Self {
        let (laid, drawn) = (Laid::default(), Tiles::NONE);
        Self { seat, laid, used_wild: false, points: 0, swapped, drawn, reverted: None }
    }
}
