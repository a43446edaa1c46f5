//! The opponents by name.

use parlour_core::{Opponent, Rng};
use parlour_learn::level;
use parlour_search::{Budget, Look, Planner};

use super::defenders::{Sentry, Style};
use super::{easy, medium, v1};
use crate::analysis::beam::best_turn;
use crate::{Chickapig, ChickapigAnalyser, Scene};

const HARD_NODES: u64 = 250_000;
const EXPERT_NODES: u64 = 4_000_000;

macro_rules! defender {
    ($name:literal, $style:ident, $width:literal, $about:literal) => {
        Opponent::new($name, $about, || {
            Box::new(Planner::new(|scene: &Scene, budget: &mut Budget, _: &mut Rng| {
                best_turn(&Style::$style, $width, &scene.0, budget)
            }))
        })
        .unlisted()
    };
}

/// The levels, weakest first, and then the yardsticks that menus do not offer.
pub const OPPONENTS: &[Opponent<Chickapig>] = &[
    Opponent::new("easy", "makes one greedy move at a time", || Box::new(easy::Easy)),
    Opponent::new("medium", "plans its whole turn, with haybales as stoppers", || {
        Box::new(Planner::new(medium::best_turn))
    }),
    Opponent::new("hard", "looks ahead over your roll, and defends", || {
        Box::new(level::<ChickapigAnalyser>(HARD_NODES, Look::PlayOut))
    }),
    Opponent::new("expert", "looks up to four turns ahead", || {
        Box::new(level::<ChickapigAnalyser>(EXPERT_NODES, Look::PlayOut).on_two_threads())
    }),
    Opponent::new("hard-v1", "the first release's hard", || {
        Box::new(Planner::new(v1::best_turn).within(v1::NODES))
    })
    .unlisted(),
    defender!("wall-1", WALL, 1, "only lengthens your routes, a move at a time"),
    defender!("wall-8", WALL, 8, "only lengthens your routes, with a beam of 8"),
    defender!("wall-24", WALL, 24, "only lengthens your routes, with a beam of 24"),
    defender!("moat", MOAT, 24, "lengthens your routes, and knows how far your haybales must walk"),
    defender!("marker", MARKER, 24, "lengthens your routes, and hems in your haybales"),
    Opponent::new("sentry", "defends with all that hard has learnt", || {
        Box::new(Planner::new(|scene: &Scene, budget: &mut Budget, _: &mut Rng| {
            best_turn(&Sentry::new(&ChickapigAnalyser::default().0, scene.0.turn()), 24, &scene.0, budget)
        }))
    })
    .unlisted(),
];
