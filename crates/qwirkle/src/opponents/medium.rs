//! The informed level.

use parlour_core::{Game, Rng};

use crate::turn::Turn;
use crate::{PowerUp, Qwirkle, Scene};

/// The turn that gains most at once, counting the points that an UNDO takes from a rival. Among equals it
/// prefers power-ups, and then picks at random. With nothing to place, it swaps all that it can.
pub(super) fn plan(scene: &Scene, rng: &mut Rng) -> Option<Turn> {
    let state = Qwirkle::imagine(scene, rng);
    let (mut best, mut equals) = (None, 0);
    state.each_turn(&mut |turn| {
        let undone = if turn.fires(PowerUp::Undo) { state.undoable_points() } else { 0 };
        let merit = (turn.points + undone, turn.fired.count(), turn.swapped().len());
        if best.is_none_or(|(most, _)| merit > most) {
            (best, equals) = (Some((merit, *turn)), 1);
        } else if best.is_some_and(|(most, _)| merit == most) {
            equals += 1;
            if rng.below(equals) == 0 {
                best = Some((merit, *turn));
            }
        }
    });
    best.map(|(_, turn)| turn)
}
