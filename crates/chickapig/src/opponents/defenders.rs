//! Sparring partners that play to keep the other player out, in several styles.

use std::sync::LazyLock;

use parlour_core::Rng;
use parlour_search::{Budget, Turn};

use crate::analysis::beam::Beam;
use crate::analysis::judge::{Case, Judge, Verdict};
use crate::analysis::race::{Race, distance_to_gate};
use crate::analysis::routes::Routes;
use crate::{ChickapigAnalyser, Referee};

static LEARNT: LazyLock<ChickapigAnalyser> = LazyLock::new(ChickapigAnalyser::default);

/// What each thing is worth to a defender. The routes are the other player's.
#[derive(Clone, Copy)]
pub(crate) struct Style {
    /// A move on the route of any chickapig.
    route: i32,
    /// A move on that of the nearest.
    nearest: i32,
    /// A move on a route by slides alone.
    unaided: i32,
    /// One square fewer within one, two and four moves of scoring.
    reach: [i32; 3],
    /// A step of one of its own pieces towards its gate.
    huddle: i32,
    /// A haybale of the other player's that it stands next to.
    mark: i32,
    /// A chickapig of its own that stays to defend.
    stay: i32,
    /// Whether it adds what the network makes of a position in which it cannot score.
    learnt: bool,
    /// Whether it races once no roll of the other player's can score.
    raids: bool,
}

impl Style {
    pub(crate) const WALL: Self = Self {
        route: 100,
        nearest: 0,
        unaided: 0,
        reach: [0; 3],
        huddle: 2,
        mark: 0,
        stay: 3000,
        learnt: false,
        raids: false,
    };
    pub(crate) const KEEPER: Self =
        Self { route: 25, nearest: 350, reach: [0, 0, 4], huddle: 3, stay: 75, ..Self::WALL };
    pub(crate) const MOAT: Self =
        Self { nearest: 300, unaided: 100, reach: [20, 5, 3], huddle: 3, ..Self::WALL };
    pub(crate) const SENTRY: Self =
        Self { route: 50, nearest: 100, unaided: 50, reach: [10, 3, 2], learnt: true, ..Self::WALL };
    pub(crate) const RAIDER: Self = Self { route: 50, huddle: 0, stay: 0, raids: true, ..Self::WALL };
    pub(crate) const MARKER: Self = Self { mark: 60, ..Self::WALL };

    /// Any mix of what defenders care for, but for marking: that tests the play against a style never met.
    pub(crate) fn random(rng: &mut Rng) -> Self {
        let mut some = |most: usize| (rng.below(most + 1) * rng.below(3).min(1)) as i32;
        Self {
            route: 20 + some(100),
            nearest: some(400),
            unaided: some(100),
            reach: [some(30), some(10), some(5)],
            huddle: some(6),
            learnt: rng.below(2) == 0,
            raids: rng.below(8) == 0,
            ..Self::WALL
        }
    }

    /// The turn that a beam of `width` finds.
    pub(crate) fn turn(self, width: usize, state: &Referee, budget: &mut Budget) -> Turn<Referee> {
        Beam::new(&self).endings(state, width, 1, budget)[0].turn_from(state)
    }
}

impl Judge for Style {
    fn verdict(&self, case: Case) -> Verdict {
        let (board, rival, routes) = (case.state.board(), case.mover.other(), &case.routes[1]);
        let moves = |routes: &Routes| routes.costs().iter().map(|&cost| i32::from(cost)).sum::<i32>();
        let nearest = i32::from(routes.costs()[0]);
        let strays: i32 = board.pieces(case.mover).iter().map(|&own| distance_to_gate(own, rival)).sum();
        let beside = board.set(case.mover).neighbours();
        let marked = board.haybales(rival).iter().filter(|&&haybale| beside.contains(haybale)).count();
        let open: i32 =
            self.reach.iter().zip(routes.reach).map(|(worth, squares)| worth * i32::from(squares)).sum();
        let mut value = self.route * moves(routes) + self.nearest * nearest + self.mark * marked as i32
            - open
            - self.huddle * strays
            - self.stay * i32::from(case.state.player(case.mover).score());
        if self.unaided != 0 {
            value += self.unaided * moves(&Routes::unaided(board, rival)[0]);
        }
        if self.learnt {
            value += LEARNT.0.verdict(Case { routes: &[case.routes[0].closed(), *routes], ..case }).value;
        }
        if self.raids {
            value += 1000 * nearest.min(7) + Race.verdict(case).value / 4;
        }
        Verdict { value, claim: value }
    }
}
