//! What a game of practice is played for, and the lessons that follow from that.

use parlour_core::Seat;
use parlour_learn::{Lesson, Target};

use crate::Referee;
use crate::analysis::costs::{Costs, Stoppers};
use crate::analysis::features::{Features, List};
use crate::analysis::judge::share;
use crate::analysis::network::Part;
use crate::referee::FACES;

/// What is left after each turn of a share beyond that of the points so far. Without this, an attack that is sure to
/// succeed would never begin. A steeper one would hide what takes a whole game to tell, such as an early point.
const DISCOUNT: f64 = 0.998;
/// Likewise, of the points to come in a siege.
const SIEGE_DISCOUNT: f64 = 0.975;
/// What a point adds to a share of a half. So a besieger's last is worth three, and is not left to chance.
const POINT: f64 = 1.0 / 16.0;

#[derive(Clone, Copy)]
pub(super) enum Aim {
    Win,
    /// This seat's points, the sooner the better.
    Siege(Seat),
}

impl Aim {
    fn lesson(self, state: &Referee, mover: Seat, shares: impl Iterator<Item = (usize, f64)>) -> Lesson {
        let (besieger, weight) = match self {
            Self::Win => (None, 1.0),
            Self::Siege(besieger) => (Some(besieger), 2.0),
        };
        let target = |(left, share): (usize, f64)| Target {
            head: Part::of(mover, besieger).head(left),
            value: share as f32,
            weight: weight * if left == 0 { 0.5 } else { 0.12 },
        };
        let costs = Costs::of(&[mover, mover.other()].map(|seat| (state.board(), seat)), Stoppers::WALKING);
        let features = Features::of(state.board(), mover, &[costs[0], costs[1]]);
        let side = |sided: &List| {
            features.plain.iter().chain(&sided[..Features::SIDED]).map(|&input| (input, 1.0)).collect()
        };
        Lesson { sides: features.sided.iter().map(side).collect(), targets: shares.map(target).collect() }
    }

    /// For the seat about to roll, from the value that a search found for each roll.
    pub(super) fn of_roller(self, state: &Referee, by_roll: [i32; FACES as usize]) -> Lesson {
        self.lesson(state, state.turn(), (1..).zip(by_roll.map(share)))
    }

    /// For the seat that has just moved, from the other's share.
    pub(super) fn of_waiter(self, state: &Referee, roller: f64) -> Lesson {
        let waiter = state.turn().other();
        let [own, other] = [waiter, waiter.other()].map(|seat| f64::from(state.player(seat).score()));
        let (lead, discount) = match self {
            Self::Win => (own - other, DISCOUNT),
            Self::Siege(besieger) => (if waiter == besieger { own } else { -other }, SIEGE_DISCOUNT),
        };
        let so_far = 0.5 + lead * POINT;
        self.lesson(state, waiter, [(0, so_far + discount * (1.0 - roller - so_far))].into_iter())
    }
}
