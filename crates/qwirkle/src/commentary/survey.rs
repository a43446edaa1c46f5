//! Questions about a position that the facts rest on.

use parlour_core::{Game, History, Rng};
use parlour_search::Budget;

use crate::power_up::Powers;
use crate::turn::Turn;
use crate::{Action, Phase, Placement, PowerUp, PowerUpCell, Qwirkle, QwirkleAnalyser, Scene, Tiles};

/// The turn that looks best with no search; `None` if no seat is to play.
pub(super) fn quick_turn(state: &Qwirkle) -> Option<Turn> {
    let glance = || QwirkleAnalyser::default().glance(state, f64::INFINITY, &mut Budget::unlimited());
    (state.phase == Phase::Play).then(|| glance().0.candidate.turn)
}

/// The tiles that are neither on the board nor in the viewer's hand, so in the bag or with a rival.
/// [`Scene::known_tiles`] places some of them.
pub(super) fn unseen_tiles(scene: &Scene) -> Tiles {
    let seen = scene.board.iter().map(|laid| laid.tile).chain(scene.hand.iter().copied());
    scene.context.settings.all_tiles() - seen.collect()
}

/// Each single placement that would complete a Qwirkle, with a tile that is still in a hand or the bag.
pub(super) fn open_qwirkles(state: &Qwirkle) -> Vec<Placement> {
    let cells = state.board.frontier().iter().zip(state.board.fits());
    let sixth_cells = cells.filter(|(gap, _)| gap.runs.iter().any(|run| run.len() == 5));
    sixth_cells
        .flat_map(|(gap, &fits)| {
            (fits & state.unplaced.kinds()).iter().map(|tile| Placement { cell: gap.cell, tile })
        })
        .collect()
}

/// Each single placement that would fire a power-up, with a tile that is still in a hand or the bag.
pub(super) fn open_power_ups(state: &Qwirkle) -> Vec<Placement> {
    let placements = |cell| {
        let fits = state.board.fits_at(cell) & state.unplaced.kinds();
        fits.iter().map(move |tile| Placement { cell, tile })
    };
    let in_reach =
        state.power_ups.iter().map(|live| live.cell).filter(|&cell| state.board.find(cell).is_some());
    in_reach.flat_map(placements).collect()
}

/// A state at the start of the viewer's own turn, as if the tiles that it has placed were lifted again.
pub(super) fn turn_start(scene: &Scene, history: &History) -> Qwirkle {
    let mut scene = scene.clone();
    let placed = std::mem::take(&mut scene.turn.placed);
    scene.board.truncate(scene.board.len() - placed.len());
    scene.hand.extend(placed.iter().map(|laid| laid.tile));
    scene.hand_sizes[scene.context.seat.index()] += placed.len();
    // Only the history tells where the power-ups lay that this turn has fired.
    let mut live = Vec::new();
    for event in history.events().rev().skip(placed.len()).rev() {
        match event.text.parse() {
            Ok(Action::PowerUpCell(kind, cell)) => live.push(PowerUpCell { cell, kind }),
            Ok(Action::Place(_, cell) | Action::Wild(_, cell)) => live.retain(|other| other.cell != cell),
            _ => {}
        }
    }
    live.retain(|power_up| placed.iter().any(|laid| laid.cell == power_up.cell));
    scene.power_ups.extend(live);
    let mut state = Qwirkle::imagine(&scene, &mut Rng::new(0));
    state.laid.fired = Powers::NONE.with(state.is_jammed().then_some(PowerUp::Wild));
    state
}
