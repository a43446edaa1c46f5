//! Whole turns: what opponents choose between.

mod walk;

use std::collections::HashSet;

use crate::board::Gap;
use crate::line::Run;
use crate::power_up::Powers;
use crate::tiles::{HAND, Kinds};
use crate::{Action, Cell, Phase, Placement, PowerUp, Qwirkle, Tiles};
pub(crate) use walk::Stretch;

/// The action that ends a turn.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub(crate) enum Close {
    Done,
    Wild,
    Swap,
    Pass,
}

/// All that a seat does in one turn, or in what is left of it. It displays as its actions.
///
/// Turns that differ only in the order of their placements are equal.
#[derive(Clone, Copy, Debug)]
pub struct Turn {
    tiles: [Placement; HAND],
    count: u8,
    pub(crate) close: Close,
    pub(crate) fired: Powers,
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
    const DONE: Self = Self { close: Close::Done, ..Self::PASS };

    pub(crate) fn swap(tiles: Tiles) -> Self {
        Self { close: Close::Swap, spent: tiles, ..Self::PASS }
    }

    /// What it scores, DOUBLE and the bonus for going out included.
    pub fn points(&self) -> i32 {
        self.points
    }

    /// The tiles that it places, in a legal order.
    pub fn placed(&self) -> &[Placement] {
        &self.tiles[..usize::from(self.count)]
    }

    /// The tiles that it swaps.
    pub fn swapped(&self) -> Tiles {
        if self.close == Close::Swap { self.spent } else { Tiles::NONE }
    }

    /// Whether it fires a power-up of this kind.
    pub fn fires(&self, kind: PowerUp) -> bool {
        self.fired.has(kind)
    }

    /// Its actions, the one that ends it included.
    pub fn actions(&self) -> impl Iterator<Item = Action> + Clone + '_ {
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
    fn push(&mut self, placement: Placement, power_up: Option<PowerUp>) {
        self.tiles[usize::from(self.count)] = placement;
        self.count += 1;
        self.spent.insert(placement.tile);
        self.fired = self.fired.with(power_up);
    }

    /// The same for every order of the same placements.
    fn identity(&self) -> ([Placement; HAND], u8, Tiles) {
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

impl std::fmt::Display for Turn {
    fn fmt(&self, f: &mut std::fmt::Formatter<'_>) -> std::fmt::Result {
        f.write_str(&self.actions().map(|action| action.to_string()).collect::<Vec<_>>().join(" "))
    }
}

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
            Phase::Play if self.laid.tiles.is_empty() => walk::every_line(self, &mut with_wilds),
            Phase::Play => self.completions(Turn::DONE, &mut HashSet::new(), &mut with_wilds),
            _ => {}
        }
        if self.laid.tiles.is_empty() && self.laid.allows_wild() {
            self.wild_turns(&Turn { fired: self.laid.fired, ..Turn::DONE }, wilds, visit);
        }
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
