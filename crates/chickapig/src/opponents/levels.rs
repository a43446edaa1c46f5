//! The opponents by name.

use parlour_core::Opponent;

use super::defenders::Style;
use super::planner::Planner;
use super::{easy, hard, medium, v1};
use crate::Chickapig;

macro_rules! defender {
    ($name:literal, $style:ident, $width:literal, $about:literal) => {
        Opponent::new($name, $about, || {
            Box::new(Planner::new(|state, budget| Style::$style.turn($width, state, budget)))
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
        Box::new(Planner::within(hard::NODES, hard::best_turn))
    }),
    Opponent::new("expert", "looks up to four turns ahead", || {
        Box::new(Planner::within(hard::EXPERT_NODES, hard::best_turn).on_two_threads())
    }),
    Opponent::new("hard-v1", "the first release's hard", || {
        Box::new(Planner::within(v1::NODES, v1::best_turn))
    })
    .unlisted(),
    defender!("wall-1", WALL, 1, "only lengthens your routes, a move at a time"),
    defender!("wall-8", WALL, 8, "only lengthens your routes, with a beam of 8"),
    defender!("wall-24", WALL, 24, "only lengthens your routes, with a beam of 24"),
    defender!("keeper", KEEPER, 16, "huddles round its gate"),
    defender!("moat", MOAT, 24, "lengthens your routes, with stoppers and without"),
    defender!("sentry", SENTRY, 24, "defends with all that hard has learnt"),
    defender!("raider", RAIDER, 16, "races only when no roll of yours can score"),
    defender!("marker", MARKER, 16, "lengthens your routes, and hems in your haybales"),
];
