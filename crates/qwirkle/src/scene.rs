//! What one seat can see.

use parlour_core::text::counted;
use parlour_core::{Game, Seat};
use serde::Serialize;

use crate::laid::{Finished, Laid};
use crate::options::Settings;
use crate::power_up::Powers;
use crate::{Ending, Line, Phase, Placement, PowerUp, PowerUpCell, Qwirkle, Rules, Scoring, Tile, Tiles};

/// What one seat can see of a game: all that a screen draws and a bot may use.
#[derive(Clone, Debug, PartialEq, Serialize)]
#[cfg_attr(feature = "ts", derive(ts_rs::TS), ts(rename = "QwirkleScene"))]
#[non_exhaustive]
pub struct Scene {
    /// Hexagons or squares.
    pub rules: Rules,
    /// The steps from the centre to the edge; `None` on the classic grid, which has no edge.
    pub radius: Option<u8>,
    /// How turns are scored.
    pub scoring: Scoring,
    /// What the game is waiting for.
    pub phase: Phase,
    /// The tiles on the board, oldest first, this turn's included.
    pub board: Vec<Placement>,
    /// The power-ups that have not fired.
    pub power_ups: Vec<PowerUpCell>,
    /// How many tiles have been placed with a WILD, if any have. Their lines need not match.
    #[serde(skip_serializing_if = "Option::is_none")]
    #[cfg_attr(feature = "ts", ts(optional))]
    pub wilds: Option<u8>,
    /// The viewer's tiles, sorted; none for a spectator.
    pub hand: Vec<Tile>,
    /// How many tiles each seat holds.
    pub hand_sizes: Vec<usize>,
    /// For each seat, the tiles that everybody knows it to hold, because an UNDO put them back.
    pub known_tiles: Vec<Vec<Tile>>,
    /// How many tiles are in the bag.
    pub bag_size: usize,
    /// Swaps and passes in a row.
    pub idle: usize,
    /// The number of those that ends the game.
    pub idle_limit: usize,
    /// The turn being played.
    pub turn: TurnSoFar,
    /// The turn before. An UNDO now would take back its `placed` tiles and its `points`.
    pub last_turn: Option<LastTurn>,
    /// Why the game is over, once it is.
    pub ending: Option<Ending>,
    /// Every hand. Only in an open scene.
    #[serde(skip_serializing_if = "Option::is_none")]
    #[cfg_attr(feature = "ts", ts(optional))]
    pub hands: Option<Vec<Vec<Tile>>>,
    /// The tiles in the bag. Only in an open scene.
    #[serde(skip_serializing_if = "Option::is_none")]
    #[cfg_attr(feature = "ts", ts(optional))]
    pub bag: Option<Vec<Tile>>,
    #[serde(skip)]
    pub(crate) context: Context,
}

/// Public facts that a view's other fields already give.
#[derive(Clone, Debug, PartialEq)]
pub(crate) struct Context {
    pub(crate) settings: Settings,
    pub(crate) viewer: Option<Seat>,
    pub(crate) seat: Seat,
    pub(crate) due: usize,
    pub(crate) scores: [i32; crate::options::MOST_SEATS],
}

/// The turn being played.
#[derive(Clone, Debug, PartialEq, Serialize)]
#[cfg_attr(feature = "ts", derive(ts_rs::TS), ts(rename = "QwirkleTurnSoFar"))]
#[non_exhaustive]
pub struct TurnSoFar {
    /// Its tiles, in the order that they were placed.
    pub placed: Vec<Placement>,
    /// The lines that score; a tile in no line is a line of one. None when tiles score and lines do not.
    pub lines: Vec<Line>,
    /// The power-ups that it has fired, and the WILD that a jam has earned it.
    pub fired: Vec<Fired>,
    /// What it scores if it ends now, DOUBLE and the bonus for going out included.
    pub points: i32,
    /// The part of `points` that is for going out, if the hand and the bag are empty in the classic game.
    #[serde(skip_serializing_if = "Option::is_none")]
    #[cfg_attr(feature = "ts", ts(optional))]
    pub bonus: Option<i32>,
    /// Whether a wild placement may be made now.
    pub wild_available: bool,
    /// In the classic game's first turn, for the seat that plays it: how many tiles the turn must place.
    pub opening_size: Option<usize>,
}

/// A turn that has ended. With nothing placed and nothing swapped, it was a pass.
#[derive(Clone, Debug, PartialEq, Serialize)]
#[cfg_attr(feature = "ts", derive(ts_rs::TS), ts(rename = "QwirkleLastTurn"))]
#[non_exhaustive]
pub struct LastTurn {
    /// Who played it.
    pub seat: Seat,
    /// Its tiles, in the order that they were placed.
    pub placed: Vec<Placement>,
    /// Whether the last of them was a wild placement.
    pub used_wild: bool,
    /// The lines that scored, as in [`TurnSoFar::lines`].
    pub lines: Vec<Line>,
    /// The power-ups that it fired.
    pub fired: Vec<Fired>,
    /// What it scored.
    pub points: i32,
    /// The part of `points` that is for going out, if it did.
    #[serde(skip_serializing_if = "Option::is_none")]
    #[cfg_attr(feature = "ts", ts(optional))]
    pub bonus: Option<i32>,
    /// How many tiles it swapped.
    pub swapped: usize,
    /// How many tiles it drew.
    pub drawn: usize,
    /// Which tiles it swapped, if the viewer may know.
    pub swapped_tiles: Option<Vec<Tile>>,
    /// Which tiles it drew, if the viewer may know.
    pub drawn_tiles: Option<Vec<Tile>>,
    /// The turn that its UNDO took back.
    pub undone: Option<Undone>,
}

/// A turn that an UNDO took back.
#[derive(Clone, Debug, PartialEq, Serialize)]
#[cfg_attr(feature = "ts", derive(ts_rs::TS), ts(rename = "QwirkleUndone"))]
#[non_exhaustive]
pub struct Undone {
    /// Who had played it.
    pub seat: Seat,
    /// The tiles that left the board.
    pub placed: Vec<Placement>,
    /// The points that came off.
    pub points: i32,
}

/// A power-up that has fired.
#[derive(Clone, Debug, PartialEq, Serialize)]
#[cfg_attr(feature = "ts", derive(ts_rs::TS), ts(rename = "QwirkleFired"))]
#[non_exhaustive]
pub struct Fired {
    /// Which one.
    pub kind: PowerUp,
    /// What it does or did, as a sentence that begins with its name.
    pub account: String,
}

impl Scene {
    /// Who sees this; `None` for a spectator or in an open scene.
    pub fn viewer(&self) -> Option<Seat> {
        self.context.viewer
    }
}

fn listed(tiles: Tiles) -> Vec<Tile> {
    tiles.iter().collect()
}

fn tiles_and_points(tiles: &[Placement], points: i32) -> String {
    format!("{} and {}", counted(tiles.len(), "tile"), counted(points, "point"))
}

fn accounts(fired: Powers, explain: impl Fn(PowerUp) -> String) -> Vec<Fired> {
    let kinds = PowerUp::ALL.iter().copied().filter(|&kind| fired.has(kind));
    kinds.map(|kind| Fired { kind, account: format!("{kind}: {}.", explain(kind)) }).collect()
}

/// What a power-up did in a turn that is over.
fn effect(kind: PowerUp, turn: &Finished) -> String {
    match (kind, &turn.reverted, turn.laid.tiles.last()) {
        (PowerUp::Undo, Some(undone), _) => {
            format!(
                "seat {}'s turn was taken back, {}",
                undone.seat,
                tiles_and_points(&undone.tiles, undone.points)
            )
        }
        (PowerUp::Undo, None, _) => "there were no tiles to take back".to_owned(),
        (PowerUp::Double, ..) => format!("{} became {}", counted(turn.points / 2, "point"), turn.points),
        (PowerUp::Wild, _, Some(wild)) if turn.used_wild => {
            format!("a {:#} went on {} with no need to match", wild.tile, wild.cell)
        }
        (PowerUp::Wild, ..) => "the free placement was not used".to_owned(),
    }
}

impl Qwirkle {
    pub(crate) fn scene_for(&self, viewer: Option<Seat>) -> Scene {
        let Self { settings, seat, due, scores, .. } = *self;
        let viewer = viewer.filter(|viewer| viewer.index() < settings.seats);
        Scene {
            rules: settings.rules,
            radius: settings.radius,
            scoring: settings.scoring,
            phase: self.phase,
            board: self.board.tiles().to_vec(),
            power_ups: self.power_ups.iter().collect(),
            wilds: (self.wilds > 0).then_some(self.wilds),
            hand: viewer.map(|viewer| listed(self.hands[viewer.index()])).unwrap_or_default(),
            hand_sizes: self.all_seats().map(|seat| self.hands[seat.index()].len()).collect(),
            known_tiles: self.all_seats().map(|seat| listed(self.known[seat.index()])).collect(),
            bag_size: self.bag.len(),
            idle: self.idle,
            idle_limit: settings.idle_limit(),
            turn: self.turn_so_far(viewer == Some(seat)),
            last_turn: self.last.as_ref().map(|last| self.last_turn(last, viewer == Some(last.seat))),
            ending: self.winners().and_then(|_| self.reason_to_end()),
            hands: None,
            bag: None,
            context: Context { settings, viewer, seat, due, scores },
        }
    }

    pub(crate) fn scene_with_secrets(&self) -> Scene {
        Scene {
            turn: self.turn_so_far(true),
            last_turn: self.last.as_ref().map(|last| self.last_turn(last, true)),
            hands: Some(self.all_seats().map(|seat| listed(self.hands[seat.index()])).collect()),
            bag: Some(listed(self.bag)),
            ..self.scene_for(None)
        }
    }

    fn scoring_lines(&self, laid: &Laid) -> Vec<Line> {
        if self.settings.scoring == Scoring::Lines { laid.lines.to_vec() } else { Vec::new() }
    }

    fn turn_so_far(&self, insider: bool) -> TurnSoFar {
        let playing = self.phase == Phase::Play;
        TurnSoFar {
            placed: self.laid.tiles.to_vec(),
            lines: self.scoring_lines(&self.laid),
            fired: accounts(self.laid.fired, |kind| self.promise(kind)),
            points: if playing { self.running_points() } else { 0 },
            bonus: self.going_out_bonus().filter(|_| playing),
            wild_available: self.laid.allows_wild()
                && !self.hand().is_empty()
                && self.board.empty_cells().next().is_some(),
            opening_size: (playing && insider && self.is_opening()).then(|| self.opening_size()),
        }
    }

    /// What a power-up will do in the turn being played.
    fn promise(&self, kind: PowerUp) -> String {
        match (kind, self.last.as_ref().filter(|last| !last.laid.tiles.is_empty())) {
            (PowerUp::Undo, Some(last)) => {
                let loss = tiles_and_points(&last.laid.tiles, last.points);
                format!("seat {}'s turn will be taken back, {loss}", last.seat)
            }
            (PowerUp::Undo, None) => "there are no tiles to take back".to_owned(),
            (PowerUp::Double, _) => "this turn's points count twice".to_owned(),
            (PowerUp::Wild, _) if self.is_jammed() => {
                "after a whole round of swaps, one tile may go on any empty cell, which ends the turn"
                    .to_owned()
            }
            (PowerUp::Wild, _) => "one tile may go on any empty cell, which ends the turn".to_owned(),
        }
    }

    fn last_turn(&self, last: &Finished, insider: bool) -> LastTurn {
        let undone = last.reverted.as_ref();
        LastTurn {
            seat: last.seat,
            placed: last.laid.tiles.to_vec(),
            used_wild: last.used_wild,
            lines: self.scoring_lines(&last.laid),
            fired: accounts(last.laid.fired, |kind| effect(kind, last)),
            points: last.points,
            bonus: self.going_out_bonus().filter(|_| self.phase == Phase::Over),
            swapped: last.swapped.len(),
            drawn: last.drawn.len(),
            swapped_tiles: insider.then(|| listed(last.swapped)),
            drawn_tiles: insider.then(|| listed(last.drawn)),
            undone: undone.map(|turn| Undone {
                seat: turn.seat,
                placed: turn.tiles.to_vec(),
                points: turn.points,
            }),
        }
    }
}
