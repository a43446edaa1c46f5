//! Whole turns and their values, for explaining a game. `hard` and `expert` play by the same search.
//!
//! A value is a seat's expected lead, in points, over its average rival at the end of the game. A [`Budget`]
//! counts the turns that are looked at, and is always used up unless the answer is exact. 200,000 give a fair
//! value.
//!
//! ```
//! use parlour_core::{Options, Rng, Seat, Table, Thinking};
//! use parlour_qwirkle::{Qwirkle, analysis};
//! use parlour_search::Budget;
//!
//! let mut table = Table::<Qwirkle>::new(&Options::default(), 7)?;
//! table.settle();
//! let scene = table.view(Some(Seat::FIRST)).scene;
//! assert_eq!(analysis::unseen_tiles(&scene).len(), 66);
//!
//! let mut budget = Budget::new(&Thinking::new(Rng::new(0)), 20_000);
//! let (best, _value) = analysis::best_turn(&scene, &mut budget, &mut Rng::new(0)).expect("seat 1 is to play");
//! assert!(analysis::turns(table.state()).contains(&best));
//! table.apply_all(&best.to_string())?;
//! # Ok::<(), Box<dyn std::error::Error>>(())
//! ```

use parlour_core::{Game, Rng, Seat, View};
use parlour_search::Budget;

use crate::opponents::evaluation::shortlist;
use crate::opponents::search::{Aim, Search, glance};
use crate::power_up::Powers;
pub use crate::turn::Turn;
use crate::{Action, Phase, Placement, PowerUp, PowerUpCell, Qwirkle, Scene, Tiles};

/// Every different turn of the seat that is to play, swaps and the pass included; or, if it has placed a tile
/// already, every way to finish. A WILD within reach can make them many thousands.
pub fn turns(state: &Qwirkle) -> Vec<Turn> {
    let mut all = Vec::new();
    state.each_turn(&mut |turn| all.push(*turn));
    all
}

/// The turn that `actions` begin with, if they hold a whole and legal one.
pub fn turn_of(state: &Qwirkle, actions: &[Action]) -> Option<Turn> {
    let length = 1 + actions.iter().position(|action| !matches!(action, Action::Place(..)))?;
    let (played, mut replay) = (&actions[..length], state.clone());
    played.iter().try_for_each(|&action| replay.try_play(action)).ok()?;
    let mut found = None;
    state.each_turn(&mut |turn| {
        if turn.actions().count() == length && turn.actions().all(|action| played.contains(&action)) {
            found = Some(*turn);
        }
    });
    found
}

/// The best turn, and its value, for the seat that is to play. It uses only what `scene` shows: give that
/// seat's own for fair advice, or an open one for hindsight. `None` if no seat is to play, or the scene
/// hides its hand.
pub fn best_turn(scene: &Scene, budget: &mut Budget, rng: &mut Rng) -> Option<(Turn, f32)> {
    player(scene)?;
    Search::new(scene, rng).best_turn(Aim::Value, budget, rng)
}

/// Up to `count` of the turns that look best with no search, the most promising first. At most half of them
/// use the same tiles. Empty when [`best_turn`] would give `None`.
pub fn promising_turns(scene: &Scene, count: usize) -> Vec<Turn> {
    if count == 0 || player(scene).is_none() {
        return Vec::new();
    }
    let state = Qwirkle::imagine(scene, &mut Rng::new(0));
    shortlist(&state, count).candidates.iter().map(|candidate| candidate.turn).collect()
}

/// The turn that looks best with no search, and its value, in some microseconds; `None` if no seat is to play.
/// It reads only that seat's own hand, and swaps only when nothing fits.
pub fn quick_turn(state: &Qwirkle) -> Option<(Turn, f32)> {
    (state.phase == Phase::Play).then(|| glance(state))
}

/// The value of each of `turns`, on the scale of [`best_turn`]. They meet the same deals, so to compare two
/// turns, value them in one call. `None` as for [`best_turn`], or if one of them is not legal here.
pub fn turn_values(scene: &Scene, turns: &[Turn], budget: &mut Budget, rng: &mut Rng) -> Option<Vec<f32>> {
    player(scene)?;
    let state = Qwirkle::imagine(scene, rng);
    for turn in turns {
        let mut replay = state.clone();
        turn.actions().try_for_each(|action| replay.try_play(action)).ok()?;
    }
    Some(Search::new(scene, rng).turn_values(turns, budget, rng))
}

/// The tiles that are neither on the board nor in the viewer's hand, so in the bag or with a rival.
/// [`Scene::known_tiles`] places some of them.
pub fn unseen_tiles(scene: &Scene) -> Tiles {
    let seen = scene.board.iter().map(|laid| laid.tile).chain(scene.hand.iter().copied());
    scene.context.settings.all_tiles() - seen.collect()
}

/// How many tiles are in the hands and the bag.
pub fn tiles_left(state: &Qwirkle) -> usize {
    state.unplaced.len()
}

/// How many power-ups have not fired.
pub fn power_ups_left(state: &Qwirkle) -> usize {
    state.power_ups.iter().count()
}

/// Each single placement that would complete a Qwirkle, with a tile that is still in a hand or the bag.
pub fn open_qwirkles(state: &Qwirkle) -> Vec<Placement> {
    let cells = state.board.frontier().iter().zip(state.board.fits());
    let sixth_cells = cells.filter(|(gap, _)| gap.runs.iter().any(|run| run.len() == 5));
    sixth_cells
        .flat_map(|(gap, &fits)| {
            (fits & state.unplaced.kinds()).iter().map(|tile| Placement { cell: gap.cell, tile })
        })
        .collect()
}

/// Each single placement that would fire a power-up, with a tile that is still in a hand or the bag.
pub fn open_power_ups(state: &Qwirkle) -> Vec<Placement> {
    let placements = |cell| {
        let fits = state.board.fits_at(cell) & state.unplaced.kinds();
        fits.iter().map(move |tile| Placement { cell, tile })
    };
    let in_reach =
        state.power_ups.iter().map(|live| live.cell).filter(|&cell| state.board.find(cell).is_some());
    in_reach.flat_map(placements).collect()
}

/// A state at the start of the viewer's own turn, as if the tiles that it has placed were lifted again.
pub fn turn_start(view: &View<Qwirkle>, rng: &mut Rng) -> Qwirkle {
    let mut scene = view.scene.clone();
    let placed = std::mem::take(&mut scene.turn.placed);
    scene.board.truncate(scene.board.len() - placed.len());
    scene.hand.extend(placed.iter().map(|laid| laid.tile));
    scene.hand_sizes[scene.context.seat.index()] += placed.len();
    // Only the history tells where the power-ups lay that this turn has fired.
    let mut live = Vec::new();
    for event in view.history.events().rev().skip(placed.len()).rev() {
        match event.text.parse() {
            Ok(Action::PowerUpCell(kind, cell)) => live.push(PowerUpCell { cell, kind }),
            Ok(Action::Place(_, cell) | Action::Wild(_, cell)) => live.retain(|other| other.cell != cell),
            _ => {}
        }
    }
    live.retain(|power_up| placed.iter().any(|laid| laid.cell == power_up.cell));
    scene.power_ups.extend(live);
    let mut state = Qwirkle::imagine(&scene, rng);
    state.laid.fired = Powers::NONE.with(state.is_jammed().then_some(PowerUp::Wild));
    state
}

/// The seat that is to play, if `scene` shows its hand.
fn player(scene: &Scene) -> Option<Seat> {
    let seat = scene.context.seat;
    (scene.phase == Phase::Play && (scene.hands.is_some() || scene.viewer() == Some(seat))).then_some(seat)
}
