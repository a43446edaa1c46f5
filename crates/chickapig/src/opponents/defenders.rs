//! Sparring partners that play to keep the other player out, in several styles.

use parlour_search::Budget;

use super::beam::Beam;
use super::judge::{Case, Judge, Verdict};
use super::race::{Race, distance_to_gate};
use crate::Referee;
use crate::referee::Moves;

/// What a defender cares for.
#[derive(Clone, Copy)]
pub(super) enum Style {
    /// Long routes for all the other player's chickapigs. Spare moves bring its pieces to its gate.
    Wall,
    /// A long route for the nearest, few squares from which to score, and its own pieces close to its gate.
    Keeper,
    /// Routes that no roll can finish, and then its own race.
    Raider,
    /// A wall, with its pieces in the way of the haybales that could serve as stoppers.
    Marker,
}

impl Style {
    /// The turn that a beam of `width` finds.
    pub(super) fn turn(self, width: usize, state: &Referee, budget: &mut Budget) -> Moves {
        Beam::new(&self).endings(state, width, 1, budget)[0].moves_from(state)
    }
}

impl Judge for Style {
    fn verdict(&self, case: Case) -> Verdict {
        let (board, rival, routes) = (case.state.board(), case.mover.other(), &case.routes[1]);
        let nearest = i32::from(routes.costs()[0]);
        let all: i32 = routes.costs().iter().map(|&cost| i32::from(cost)).sum();
        let strays: i32 = board.pieces(case.mover).iter().map(|&own| distance_to_gate(own, rival)).sum();
        // A chickapig that scores is one defender fewer.
        let gone = i32::from(case.state.player(case.mover).score());
        let wall = 100 * all - 2 * strays - 3000 * gone;
        let value = match self {
            Self::Wall => wall,
            Self::Keeper => {
                350 * nearest + 25 * all - 4 * i32::from(routes.reach[2]) - 3 * strays - 75 * gone
            }
            Self::Raider => 1000 * nearest.min(7) + 50 * all + Race.verdict(case).value / 4,
            Self::Marker => {
                let beside = board.set(case.mover).neighbours();
                wall + 60
                    * board.haybales(rival).iter().filter(|&&haybale| beside.contains(haybale)).count() as i32
            }
        };
        Verdict { value, claim: value }
    }
}
