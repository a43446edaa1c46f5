//! The opponents by name.

use parlour_core::{Opponent, Rng};
use parlour_learn::level;
use parlour_search::{Budget, Look, Planner};

use super::{easy, medium, v1};
use crate::turn::Turn;
use crate::{Qwirkle, QwirkleAnalyser, Scene};

const HARD_NODES: u64 = 1_500_000;
const EXPERT_NODES: u64 = 24_000_000;

/// The levels, weakest first, and then the yardstick that menus do not offer.
pub const OPPONENTS: &[Opponent<Qwirkle>] = &[
    Opponent::new("easy", "places the first tile that fits", || Box::new(easy::Easy)),
    Opponent::new("medium", "plays the turn that gains most now", || {
        Box::new(planner(|scene, _, rng| medium::plan(scene, rng)))
    }),
    Opponent::new("hard", "counts tiles and looks turns ahead", || {
        Box::new(level::<QwirkleAnalyser>(HARD_NODES, Look::Minimax))
    }),
    Opponent::new("expert", "tries its best turns in thousands of deals", || {
        Box::new(level::<QwirkleAnalyser>(EXPERT_NODES, Look::PlayOut).on_two_threads())
    }),
    Opponent::new("hard-v1", "the first release's hard", || Box::new(planner(v1::plan).within(v1::NODES)))
        .unlisted(),
];

fn planner(plan: fn(&Scene, &mut Budget, &mut Rng) -> Option<Turn>) -> Planner<Qwirkle> {
    Planner::new(move |scene: &Scene, budget: &mut Budget, rng: &mut Rng| {
        plan(scene, budget, rng).iter().flat_map(Turn::actions).collect()
    })
}
