//! The opponents by name.

use parlour_core::Opponent;

use super::planner::Planner;
use super::{easy, medium, search, v1};
use crate::Qwirkle;

/// The levels, weakest first, and then the yardstick that menus do not offer.
pub const OPPONENTS: &[Opponent<Qwirkle>] = &[
    Opponent::new("easy", "places the first tile that fits", || Box::new(easy::Easy)),
    Opponent::new("medium", "plays the turn that gains most now", || {
        Box::new(Planner::within(0, |scene, _, rng| medium::plan(scene, rng)))
    }),
    Opponent::new("hard", "counts tiles and looks turns ahead", || {
        Box::new(Planner::within(search::HARD_NODES, search::plan))
    }),
    Opponent::new("expert", "tries its best turns in thousands of deals", || {
        Box::new(Planner::within(search::EXPERT_NODES, search::plan).on_two_threads())
    }),
    Opponent::new("hard-v1", "the first release's hard", || Box::new(Planner::within(v1::NODES, v1::plan)))
        .unlisted(),
];
