//! The state of a game, and how an action changes it.

mod check;
mod legal;

use arrayvec::ArrayVec;
use parlour_core::{Seat, Winners};
use serde::{Deserialize, Serialize};

use crate::board::Board;
use crate::laid::{Finished, Laid, Reverted};
use crate::options::{MOST_SEATS, Settings};
use crate::power_up::{PowerUpMap, Powers};
use crate::tiles::HAND;
use crate::{Action, Cell, Placement, PowerUp, Tile, Tiles};

/// For playing one's last tile in the classic game.
pub(crate) const GOING_OUT_BONUS: i32 = 6;

/// What a game is waiting for.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Serialize, Deserialize)]
#[cfg_attr(feature = "ts", derive(ts_rs::TS), ts(rename = "QwirklePhase"))]
#[serde(rename_all = "snake_case")]
#[non_exhaustive]
pub enum Phase {
    /// Chance chooses the power-up cells.
    SetUp,
    /// Chance deals the first hands.
    Deal,
    /// A seat places, swaps or passes.
    Play,
    /// Chance refills the hand of the seat that has just played.
    Draw,
    /// The game has ended.
    Over,
}

/// Why a game ended. It displays as a phrase for players.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Serialize)]
#[cfg_attr(feature = "ts", derive(ts_rs::TS), ts(rename = "QwirkleEnding"))]
#[serde(rename_all = "snake_case")]
#[non_exhaustive]
pub enum Ending {
    /// A player went out, in the classic game.
    WentOut,
    /// Every tile is on the board.
    TilesUsedUp,
    /// No tile that is left fits anywhere.
    NothingFits,
    /// Three rounds passed with no tile placed.
    Idle,
}

impl std::fmt::Display for Ending {
    fn fmt(&self, f: &mut std::fmt::Formatter<'_>) -> std::fmt::Result {
        f.write_str(match self {
            Self::WentOut => "a player placed their last tile",
            Self::TilesUsedUp => "every tile has been placed",
            Self::NothingFits => "no tile that is left fits anywhere",
            Self::Idle => "nobody placed a tile for three rounds",
        })
    }
}

/// A game of Qwirkle, secrets included. It is played through [`parlour_core::Game`].
#[derive(Clone, Debug, PartialEq)]
pub struct Qwirkle {
    pub(crate) settings: Settings,
    pub(crate) board: Board,
    pub(crate) power_ups: PowerUpMap,
    pub(crate) bag: Tiles,
    pub(crate) hands: [Tiles; MOST_SEATS],
    /// The part of each hand that everybody knows, because an UNDO put it back.
    pub(crate) known: [Tiles; MOST_SEATS],
    /// All that is not on the board.
    pub(crate) unplaced: Tiles,
    pub(crate) scores: [i32; MOST_SEATS],
    pub(crate) phase: Phase,
    /// Who plays or draws.
    pub(crate) seat: Seat,
    /// How many more cells or tiles chance must choose in this phase, for this seat.
    pub(crate) due: usize,
    /// Swaps and passes in a row.
    pub(crate) idle: usize,
    /// How many wild placements have been made.
    pub(crate) wilds: u8,
    pub(crate) laid: Laid,
    /// The cells that are in line with this turn's tiles.
    pub(crate) line_ends: ArrayVec<Cell, 6>,
    pub(crate) last: Option<Finished>,
}

impl Qwirkle {
    pub(crate) fn start(settings: Settings) -> Self {
        let cells = PowerUp::ALL.len() * settings.power_ups;
        Self {
            settings,
            board: Board::new(settings.radius, &[]),
            power_ups: PowerUpMap::default(),
            bag: settings.all_tiles(),
            hands: [Tiles::NONE; MOST_SEATS],
            known: [Tiles::NONE; MOST_SEATS],
            unplaced: settings.all_tiles(),
            scores: [0; MOST_SEATS],
            phase: if cells > 0 { Phase::SetUp } else { Phase::Deal },
            seat: Seat::FIRST,
            due: if cells > 0 { cells } else { HAND },
            idle: 0,
            wilds: 0,
            laid: Laid::default(),
            line_ends: ArrayVec::new(),
            last: None,
        }
    }

    pub(crate) fn all_seats(&self) -> impl Iterator<Item = Seat> + Clone + use<> {
        Seat::all(self.settings.seats)
    }

    /// The hand of the seat that plays or draws.
    pub(crate) fn hand(&self) -> Tiles {
        self.hands[self.seat.index()]
    }

    pub(crate) fn apply(&mut self, action: Action) {
        match action {
            Action::Place(tile, cell) => self.place(Placement { cell, tile }),
            Action::Wild(tile, cell) => {
                self.place(Placement { cell, tile });
                self.score_turn(true);
            }
            Action::Done => self.score_turn(false),
            Action::Swap(tiles) => self.swap(tiles),
            Action::Pass => self.swap(Tiles::NONE),
            Action::PowerUpCell(kind, cell) => self.set_up(kind, cell),
            Action::Draw(tile) => self.draw(tile),
        }
    }

    fn set_up(&mut self, kind: PowerUp, cell: Cell) {
        self.power_ups.insert(cell, kind);
        self.due -= 1;
        if self.due == 0 {
            (self.phase, self.due) = (Phase::Deal, HAND);
        }
    }

    fn draw(&mut self, tile: Tile) {
        self.bag.remove(tile);
        self.hands[self.seat.index()].insert(tile);
        if let Some(last) = &mut self.last {
            last.drawn.insert(tile);
        }
        self.due -= 1;
        match (self.due, self.phase) {
            (1.., _) => {}
            (0, Phase::Draw) => self.end_turn(),
            _ if self.seat.number() == self.settings.seats => {
                (self.phase, self.seat) = (Phase::Play, self.starter());
            }
            _ => (self.seat, self.due) = (self.seat.next(self.settings.seats), HAND),
        }
    }

    /// Who has, or is having, the first turn.
    pub(crate) fn starter(&self) -> Seat {
        if !self.settings.is_classic() {
            return Seat::FIRST;
        }
        let best_first = |&seat: &Seat| std::cmp::Reverse(self.hand_before_turn(seat).kinds().largest_set());
        self.all_seats().min_by_key(best_first).unwrap_or(Seat::FIRST)
    }

    fn hand_before_turn(&self, seat: Seat) -> Tiles {
        self.hands[seat.index()] + if seat == self.seat { self.laid.as_tiles() } else { Tiles::NONE }
    }

    fn place(&mut self, placement: Placement) {
        self.hands[self.seat.index()].remove(placement.tile);
        self.known[self.seat.index()].remove(placement.tile);
        self.lay(placement);
        self.laid.fired = self.laid.fired.with(self.power_ups.take(placement.cell));
    }

    /// Adds a tile to the board and to this turn.
    pub(crate) fn lay(&mut self, placement: Placement) {
        self.unplaced.remove(placement.tile);
        let runs = self.board.put(placement);
        self.line_ends = self.laid.add(placement, self.board.axes(), runs);
    }

    /// Whether the seat that plays has earned the classic game's bonus, which ends the game.
    fn is_out(&self) -> bool {
        self.settings.is_classic() && self.hand().is_empty() && self.bag.is_empty()
    }

    pub(crate) fn going_out_bonus(&self) -> Option<i32> {
        self.is_out().then_some(GOING_OUT_BONUS)
    }

    /// What this turn scores if it ends now.
    pub(crate) fn running_points(&self) -> i32 {
        self.laid.points(self.settings.scoring) + self.going_out_bonus().unwrap_or(0)
    }

    fn score_turn(&mut self, used_wild: bool) {
        let points = self.running_points();
        self.scores[self.seat.index()] += points;
        let reverted = if self.laid.fired.has(PowerUp::Undo) { self.revert_last_turn() } else { None };
        let laid = std::mem::take(&mut self.laid);
        self.line_ends.clear();
        self.last =
            Some(Finished { laid, used_wild, points, reverted, ..Finished::idle(self.seat, Tiles::NONE) });
        (self.idle, self.wilds) = (0, self.wilds.saturating_add(used_wild.into()));
        self.await_draws((HAND - self.hand().len()).min(self.bag.len()));
    }

    fn revert_last_turn(&mut self) -> Option<Reverted> {
        let last = self.last.take().filter(|last| !last.laid.tiles.is_empty())?;
        let (seat, returned) = (last.seat.index(), last.laid.as_tiles());
        self.board.lift(last.laid.tiles.len(), self.laid.tiles.len());
        self.hands[seat] = self.hands[seat] - last.drawn + returned;
        self.known[seat] = self.known[seat] + returned;
        self.bag = self.bag + last.drawn;
        self.unplaced = self.unplaced + returned;
        self.scores[seat] -= last.points;
        Some(Reverted { seat: last.seat, tiles: last.laid.tiles, points: last.points })
    }

    /// Sets tiles aside until their replacements are drawn. A pass is a swap of none.
    fn swap(&mut self, tiles: Tiles) {
        self.hands[self.seat.index()] = self.hand() - tiles;
        if !tiles.is_empty() {
            self.known[self.seat.index()] = Tiles::NONE;
        }
        self.last = Some(Finished::idle(self.seat, tiles));
        self.laid.fired = Powers::NONE;
        self.idle += 1;
        self.await_draws(tiles.len());
    }

    fn await_draws(&mut self, count: usize) {
        (self.phase, self.due) = (Phase::Draw, count);
        if count == 0 {
            self.end_turn();
        }
    }

    fn end_turn(&mut self) {
        if let Some(last) = &self.last {
            self.bag = self.bag + last.swapped;
        }
        if self.reason_to_end().is_some() {
            self.phase = Phase::Over;
        } else {
            (self.phase, self.seat) = (Phase::Play, self.seat.next(self.settings.seats));
            self.laid.fired = Powers::NONE.with(self.is_jammed().then_some(PowerUp::Wild));
        }
    }

    /// Whether a jam would earn a WILD: the turn began with tiles on the board, but no more than half of them.
    /// Even the smallest board then has an empty cell.
    fn is_spared_a_jam(&self) -> bool {
        let older = self.board.tiles().len() - self.laid.tiles.len();
        self.settings.jam_earns_wild && (1..=self.settings.all_tiles().len() / 2).contains(&older)
    }

    /// Whether the turn being played began with a WILD, after a whole round of swaps.
    pub(crate) fn is_jammed(&self) -> bool {
        self.idle >= self.settings.seats && self.is_spared_a_jam()
    }

    /// Why the game stops after the turn that has just ended, if it does.
    pub(crate) fn reason_to_end(&self) -> Option<Ending> {
        if self.is_out() {
            Some(Ending::WentOut)
        } else if self.unplaced.is_empty() {
            Some(Ending::TilesUsedUp)
        } else if !self.board.has_room_for(self.unplaced.kinds()) && !self.is_spared_a_jam() {
            Some(Ending::NothingFits)
        } else {
            (self.idle >= self.settings.idle_limit()).then_some(Ending::Idle)
        }
    }

    /// A seat's lead over its average rival.
    pub(crate) fn lead(&self, seat: Seat) -> f32 {
        let (own, all) = (self.scores[seat.index()], self.scores.iter().sum::<i32>());
        own as f32 - (all - own) as f32 / (self.settings.seats - 1) as f32
    }

    /// The seats with the top score, unless all are level.
    pub(crate) fn leaders(&self) -> Winners {
        let scores = &self.scores[..self.settings.seats];
        let (least, most) = (scores.iter().min(), scores.iter().max());
        self.all_seats().filter(|seat| least != most && Some(&scores[seat.index()]) == most).collect()
    }
}
