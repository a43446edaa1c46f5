//! Listing whole turns without playing them.
//!
//! A turn's tiles lie in one line, so none changes the lines that cross another, and the frontier's masks
//! stay true throughout. Each turn is found once, from its anchor: the first of its cells, along the line,
//! that is on the frontier. From there it grows backwards over cells that are not, and then forwards.

use crate::cell::AXES;
use crate::line::{Marks, Run, matching_points};
use crate::power_up::Powers;
use crate::referee::GOING_OUT_BONUS;
use crate::tiles::Kinds;
use crate::turn::{Stretch, Turn};
use crate::{Placement, Qwirkle, Scoring, Tiles};

struct Walk<'a, V> {
    state: &'a Qwirkle,
    hand: Kinds,
    /// How many tiles a turn must place to go out, or 0 if none can.
    going_out: usize,
    /// The turn last visited. It is rewritten in place, which is much quicker than copying it.
    turn: Turn,
    visit: &'a mut V,
    wants_more: bool,
}

/// The first tiles of the turn being built.
#[derive(Clone, Copy, Default)]
struct Stem {
    count: u8,
    fired: Powers,
    kinds: Kinds,
    /// What the lines across the turn's own line score.
    crossing: i32,
}

/// Visits each different turn of ordinary placements. The turn must not have begun.
pub(super) fn every_line(state: &Qwirkle, hand: Tiles, visit: &mut impl FnMut(&Turn) -> bool) {
    let can_go_out = state.settings.is_classic() && state.bag.is_empty();
    let going_out = if can_go_out { hand.len() } else { 0 };
    let mut walk = Walk { state, hand: hand.kinds(), going_out, turn: Turn::DONE, visit, wants_more: true };
    for (&fits, gap) in state.board.fits().iter().zip(state.board.frontier()) {
        for tile in (fits & walk.hand).iter() {
            walk.anchor(Placement { cell: gap.cell, tile }, gap.runs);
            if !walk.wants_more {
                return;
            }
        }
    }
}

fn total_points(runs: [Run; 3]) -> i32 {
    runs.iter().map(|run| run.points_if_matched()).sum()
}

impl<V: FnMut(&Turn) -> bool> Walk<'_, V> {
    #[inline]
    fn anchor(&mut self, placement: Placement, runs: [Run; 3]) {
        let points = total_points(runs);
        self.turn.line = None;
        let stem =
            self.report(Stem { fired: self.state.laid.fired, ..Stem::default() }, placement, points.max(1));
        let companions = self.hand & Marks::of(placement.tile).fits(1);
        if companions.is_empty() {
            return;
        }
        for (axis, &run) in runs.iter().enumerate().take(self.state.board.axes().len()) {
            let line = Stretch::through(placement, axis, run);
            let wanted = companions & line.wanted();
            if !wanted.is_empty() {
                self.grow_backwards(
                    Stem { crossing: points - run.points_if_matched(), ..stem },
                    line,
                    wanted,
                );
            }
        }
    }

    fn grow_backwards(&mut self, stem: Stem, line: Stretch, wanted: Kinds) {
        self.grow_forwards(stem, line, wanted);
        let (board, cell) = (&self.state.board, line.before);
        if board.find(cell).is_some() || !board.contains(cell) {
            return;
        }
        let before = cell.along(AXES[usize::from(line.axis)], -1);
        for tile in wanted.iter() {
            let line = Stretch { before, ..line.with(tile) };
            let stem = self.report_line(stem, Placement { cell, tile }, line);
            let wanted = wanted & line.wanted();
            if !wanted.is_empty() {
                self.grow_backwards(stem, line, wanted);
            }
        }
    }

    fn grow_forwards(&mut self, mut stem: Stem, mut line: Stretch, mut wanted: Kinds) {
        let (board, cell, axis) = (&self.state.board, line.after, usize::from(line.axis));
        let mut jump = 1;
        if let Some(index) = board.find(cell) {
            wanted = wanted & board.fits()[index];
            if wanted.is_empty() {
                return;
            }
            let runs = board.frontier()[index].runs;
            stem.crossing += total_points(runs) - runs[axis].points_if_matched();
            line.marks = line.marks | runs[axis].marks;
            line.length += runs[axis].ahead;
            jump += runs[axis].ahead as i8;
            wanted = wanted & line.wanted();
        } else if !board.contains(cell) {
            return;
        }
        line.after = cell.along(AXES[axis], jump);
        for tile in wanted.iter() {
            let line = line.with(tile);
            let stem = self.report_line(stem, Placement { cell, tile }, line);
            let wanted = self.hand & line.wanted();
            if !wanted.is_empty() {
                self.grow_forwards(stem, line, wanted);
            }
        }
    }

    #[inline]
    fn report_line(&mut self, stem: Stem, placement: Placement, line: Stretch) -> Stem {
        self.turn.line = Some(line);
        self.report(stem, placement, stem.crossing + matching_points(line.length))
    }

    /// Visits `stem` with one more tile, whose lines then score `line_points` in all.
    #[inline]
    fn report(&mut self, stem: Stem, placement: Placement, line_points: i32) -> Stem {
        let (count, kinds) = (stem.count + 1, stem.kinds | Kinds::only(placement.tile));
        let fired = stem.fired.with(self.state.power_ups.at(placement.cell));
        let plain = match self.state.settings.scoring {
            Scoring::Lines => line_points,
            Scoring::Tiles => i32::from(count),
        };
        let turn = &mut self.turn;
        turn.tiles[usize::from(stem.count)] = placement;
        (turn.count, turn.fired, turn.spent) = (count, fired, Tiles::NONE.with(kinds));
        turn.points =
            plain * fired.multiplier() + GOING_OUT_BONUS * i32::from(usize::from(count) == self.going_out);
        self.wants_more = (self.visit)(turn);
        Stem { count, fired, kinds, ..stem }
    }
}
