//! Listing whole turns.

mod walk;

use std::collections::HashSet;

use crate::board::Gap;
use crate::line::Run;
use crate::tiles::{HAND, Kinds};
use crate::turn::{Close, Turn};
use crate::{Action, Cell, Phase, Placement, PowerUp, Qwirkle, Tiles};

/// Which cells a wild placement is tried on.
#[derive(Clone, Copy)]
pub(crate) enum Wilds {
    Everywhere,
    /// The live DOUBLE and UNDO cells, and this many of the cells with the longest lines.
    Promising(usize),
}

impl Qwirkle {
    /// Plays a turn, up to its draws.
    pub(crate) fn play_turn(&mut self, turn: &Turn) {
        turn.actions().for_each(|action| self.apply(action));
    }

    /// The points that an UNDO would take off the last player.
    pub(crate) fn undoable_points(&self) -> i32 {
        self.last.as_ref().map_or(0, |last| last.points)
    }

    /// Visits each different legal turn.
    pub(crate) fn each_turn(&self, visit: &mut impl FnMut(&Turn)) {
        self.placing_turns(Wilds::Everywhere, &mut |turn| {
            visit(turn);
            true
        });
        self.idle_turns(visit);
    }

    /// Each different legal turn. A WILD within reach can make them many thousands.
    pub(crate) fn all_turns(&self) -> Vec<Turn> {
        let mut all = Vec::new();
        self.each_turn(&mut |turn| all.push(*turn));
        all
    }

    /// The turn that `actions` make, if that is a whole and legal one.
    pub(crate) fn turn_of(&self, actions: &[Action]) -> Option<Turn> {
        let mut found = None;
        self.each_turn(&mut |turn| {
            if turn.actions().count() == actions.len()
                && turn.actions().all(|action| actions.contains(&action))
            {
                found = Some(*turn);
            }
        });
        found
    }

    /// Visits each different turn that places tiles, or each way to finish one that has begun.
    /// `visit` says whether it wants more; a few may follow all the same.
    pub(crate) fn placing_turns(&self, wilds: Wilds, visit: &mut impl FnMut(&Turn) -> bool) {
        let least = if self.is_opening() { self.opening_size() } else { 0 };
        let mut with_wilds = |turn: &Turn| {
            let wants_more = self.laid.tiles.len() + turn.placed().len() < least || visit(turn);
            if wants_more && turn.fires(PowerUp::Wild) {
                self.wild_turns(turn, wilds, visit);
            }
            wants_more
        };
        match self.phase {
            Phase::Play if self.laid.tiles.is_empty() => walk::every_line(self, self.hand(), &mut with_wilds),
            Phase::Play => self.completions(Turn::DONE, &mut HashSet::new(), &mut with_wilds),
            _ => {}
        }
        if self.laid.tiles.is_empty() && self.laid.allows_wild() {
            self.wild_turns(&Turn { fired: self.laid.fired, ..Turn::DONE }, wilds, visit);
        }
    }

    /// Visits each turn of ordinary placements that `hand` could make, between two turns.
    pub(crate) fn turns_with(&self, hand: Tiles, mut visit: impl FnMut(&Turn)) {
        walk::every_line(self, hand, &mut |turn| {
            visit(turn);
            true
        });
    }

    /// Visits the swaps, or the pass, that the seat may make in place of placing.
    pub(crate) fn idle_turns(&self, visit: &mut impl FnMut(&Turn)) {
        if self.phase == Phase::Play && self.laid.tiles.is_empty() {
            self.swaps().for_each(|tiles| visit(&Turn::swap(tiles)));
            if self.bag.is_empty() && !self.board.has_room_for(self.hand().kinds()) {
                visit(&Turn::PASS);
            }
        }
    }

    /// Finishes a turn that has begun, by trying the legal actions. `so_far` led here.
    fn completions(
        &self,
        so_far: Turn,
        seen: &mut HashSet<([Placement; HAND], u8, Tiles)>,
        visit: &mut dyn FnMut(&Turn) -> bool,
    ) {
        if !seen.insert(so_far.identity()) {
            return;
        }
        visit(&Turn { points: self.running_points(), fired: self.laid.fired, ..so_far });
        for &cell in &self.line_ends {
            for tile in (self.board.fits_at(cell) & self.playable()).iter() {
                let (mut next, mut turn) = (self.clone(), so_far);
                next.apply(Action::Place(tile, cell));
                turn.push(Placement { cell, tile }, None);
                next.completions(turn, seen, visit);
            }
        }
    }

    /// Visits `turn` with a wild placement at its end.
    #[inline(never)]
    fn wild_turns(&self, turn: &Turn, wilds: Wilds, visit: &mut impl FnMut(&Turn) -> bool) {
        let kept = (self.hand() - turn.spent).kinds();
        if kept.is_empty() {
            return;
        }
        let mut state = self.clone();
        turn.placed().iter().for_each(|laid| state.apply(Action::Place(laid.tile, laid.cell)));
        for cell in state.wild_cells(wilds, kept) {
            let runs = state.board.runs_at(cell);
            for tile in kept.iter() {
                let (mut laid, mut longer) = (state.laid.clone(), Turn { close: Close::Wild, ..*turn });
                longer.push(Placement { cell, tile }, state.power_ups.at(cell));
                laid.add(Placement { cell, tile }, state.board.axes(), runs);
                laid.fired = longer.fired;
                visit(&Turn { points: laid.points(self.settings.scoring), ..longer });
            }
        }
    }

    fn wild_cells(&self, wilds: Wilds, kept: Kinds) -> Vec<Cell> {
        let count = match wilds {
            Wilds::Promising(count) if count < self.board.frontier().len() => count,
            _ => return self.board.empty_cells().collect(),
        };
        let promise = |gap: &Gap| -> i32 {
            let points = |run: &Run| match run.len() {
                0 => 0,
                5 if run.marks.fits(5).meets(kept) => run.points_if_matched(),
                length => i32::from(length) + 1,
            };
            gap.runs.iter().map(points).sum()
        };
        let mut ranked: Vec<_> = self.board.frontier().iter().map(|gap| (-promise(gap), gap.cell)).collect();
        ranked.select_nth_unstable(count);
        ranked.truncate(count);
        let special = self.power_ups.iter().filter(|live| live.kind != PowerUp::Wild).map(|live| live.cell);
        let mut cells: Vec<_> = ranked.into_iter().map(|(_, cell)| cell).chain(special).collect();
        cells.sort_unstable();
        cells.dedup();
        cells
    }
}
