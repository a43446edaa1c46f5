//! Sparring partners that play to keep the other player out, in several styles.

use arrayvec::ArrayVec;
use parlour_core::{Rng, Seat};

use crate::Referee;
use crate::analysis::bytes::LANES;
use crate::analysis::costs::{Costs, REACHES, Stoppers};
use crate::analysis::judge::{Case, Judge, Verdict};
use crate::analysis::network::Learnt;
use crate::analysis::race::distance_to_gate;

/// What each thing is worth to a defender. The routes are the other player's.
#[derive(Clone, Copy)]
pub(crate) struct Style {
    /// How it reckons with stoppers.
    stoppers: Stoppers,
    /// One chickapig fewer in the goal. At a move from it, that counts half; at two, a third; and so on.
    threat: i32,
    /// A move on the route of any chickapig.
    route: i32,
    /// A move on that of the nearest.
    nearest: i32,
    /// One square fewer within each of the [`REACHES`].
    reach: [i32; REACHES.len()],
    /// A step of one of its haybales towards its gate.
    huddle: i32,
    /// A haybale of the other player's that it stands next to.
    mark: i32,
}

/// What a defender loses by its points: it wants its chickapigs on the board.
fn desertion(state: &Referee, defender: Seat) -> i32 {
    3000 * i32::from(state.player(defender).score())
}

impl Style {
    pub(crate) const WALL: Self = Self {
        stoppers: Stoppers { walk: false, most: 3 },
        threat: 3000,
        route: 0,
        nearest: 100,
        reach: [0; 4],
        huddle: 1,
        mark: 0,
    };
    pub(crate) const MOAT: Self = Self { stoppers: Stoppers::WALKING, reach: [0, 4, 2, 1], ..Self::WALL };
    pub(crate) const MARKER: Self = Self { mark: 60, ..Self::WALL };

    /// Any mix of what defenders care for, but for marking: that tests the play against a style never met.
    pub(crate) fn random(rng: &mut Rng) -> Self {
        let stoppers = Stoppers { walk: rng.below(2) == 0, most: rng.pick(&[2, 3, 4, 6, 12]) };
        let mut some = |most: usize| (rng.below(most + 1) * rng.below(3).min(1)) as i32;
        Self {
            stoppers,
            threat: 500 + some(4000),
            route: some(40),
            nearest: some(200),
            reach: [some(10), some(6), some(3), some(2)],
            huddle: 1 + some(5),
            mark: 0,
        }
    }

    fn value(&self, Case { state, mover, .. }: Case, costs: &Costs) -> i32 {
        let (board, rival) = (state.board(), mover.other());
        let moves = costs.each[..board.chickapigs(rival).len()].iter().map(|cost| i32::from(cost.moves()));
        let routes: i32 = moves.map(|moves| self.route * moves - self.threat / (1 + moves)).sum();
        let strays: i32 = board.haybales(mover).iter().map(|&own| distance_to_gate(own, rival)).sum();
        let beside = board.set(mover).neighbours();
        let marked = board.haybales(rival).iter().filter(|&&haybale| beside.contains(haybale)).count();
        let open: i32 =
            self.reach.iter().zip(costs.reach).map(|(worth, squares)| worth * i32::from(squares)).sum();
        routes + self.nearest * i32::from(costs.each[0].moves()) + self.mark * marked as i32
            - open
            - self.huddle * strays
            - desertion(state, mover)
    }
}

impl Judge for Style {
    fn judge(&self, cases: &[Case], mut take: impl FnMut(Verdict)) {
        for cases in cases.chunks(LANES) {
            let boards: ArrayVec<_, LANES> =
                cases.iter().map(|case| (case.state.board(), case.mover.other())).collect();
            for (&case, costs) in cases.iter().zip(&Costs::of(&boards, self.stoppers)) {
                let value = self.value(case, costs);
                take(Verdict { value, claim: value });
            }
        }
    }
}

/// Defends as the network does in a siege.
pub(crate) struct Sentry(Learnt);

impl Sentry {
    pub(crate) fn new(network: &Learnt, defender: Seat) -> Self {
        Self(network.besieging(defender.other()))
    }
}

impl Judge for Sentry {
    fn judge(&self, cases: &[Case], mut take: impl FnMut(Verdict)) {
        let mut losses = cases.iter().map(|case| desertion(case.state, case.mover));
        self.0.judge(cases, |Verdict { value, claim }| {
            let loss = losses.next().unwrap_or(0);
            take(Verdict { value: value - loss, claim: claim - loss });
        });
    }
}
