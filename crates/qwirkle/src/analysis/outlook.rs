//! The lead that a turn promises at the end of the game, with no search: the lead after it, what the
//! hand-made weights give for the tiles kept and the lines left open, and the network's correction.

use parlour_learn::Network;
use parlour_search::{Budget, Estimate, Valued};

use super::chances::{head_start, of_leads, sharpness};
use super::evaluation::{Breadth, Candidate, Judge, LISTING_NODES, Shortlist};
use super::features::{Chances, Features, features};
use super::network::correction;
use super::weights::Weights;
use crate::turn::Turn;
use crate::{Phase, Qwirkle};

/// What asking the network costs, in turns listed.
const NETWORK_NODES: u64 = 40;

/// A turn, and how the game stands after it.
#[derive(Clone, Copy, Debug)]
pub(crate) struct Prospect {
    pub(crate) candidate: Candidate,
    /// The mover's final lead.
    pub(crate) lead: f32,
    pub(crate) estimate: Estimate,
}

impl Prospect {
    pub(super) fn valued(&self) -> Valued<Qwirkle> {
        Valued { turn: self.candidate.turn.actions().collect(), estimate: self.estimate }
    }
}

/// Looks at the turns of the seat that plays, from what that seat knows.
pub(crate) struct Outlook<'a> {
    state: &'a Qwirkle,
    network: &'a Network,
    judge: Judge<'a>,
    before: Chances,
}

impl<'a> Outlook<'a> {
    pub(crate) fn new(state: &'a Qwirkle, network: &'a Network) -> Self {
        let judge = Judge::new(state, Weights::tuned_for(state.settings));
        Self { state, network, judge, before: Chances::of(state, 0) }
    }

    /// What the hand-made weights add to the lead `after` the turn, and what the network is told.
    #[inline]
    pub(crate) fn parts(&self, candidate: &Candidate, after: &Qwirkle) -> (f32, Features) {
        (candidate.worth - self.judge.gain(&candidate.turn), features(after, self.state.seat, &self.before))
    }

    fn weigh(&self, candidate: Candidate, budget: &mut Budget) -> Prospect {
        budget.spend(NETWORK_NODES);
        let (mover, seats, mut after) = (self.state.seat, self.state.settings.seats, self.state.clone());
        after.play_turn(&candidate.turn);
        if let Some(estimate) = (after.phase == Phase::Over).then(|| Estimate::of_result(&after)).flatten() {
            return Prospect { candidate, lead: after.lead(mover), estimate };
        }
        let (position, features) = self.parts(&candidate, &after);
        let to_come = position + correction(self.network, &features);
        let rivals_share = |rival| head_start(&after, mover, rival) - to_come / (seats - 1) as f32;
        let lead = |seat| after.lead(seat) + if seat == mover { to_come } else { rivals_share(seat) };
        Prospect { candidate, lead: lead(mover), estimate: of_leads(seats, sharpness(&after), lead) }
    }

    pub(crate) fn prospect(&mut self, turn: &Turn, budget: &mut Budget) -> Prospect {
        let candidate = self.judge.candidate(turn);
        self.weigh(candidate, budget)
    }

    /// The few turns that the hand-made weights put first, but for any that they put more than `margin` points
    /// behind; at least one. Each is weighed only when it is asked for.
    pub(crate) fn likely(
        &mut self,
        breadth: Breadth,
        margin: f32,
        budget: &mut Budget,
    ) -> impl Iterator<Item = Prospect> {
        let mut list = Shortlist::default();
        self.judge.shortlist(breadth, &mut list);
        budget.spend(LISTING_NODES + list.seen as u64);
        let first = list.candidates[0].worth;
        let near = list.candidates.into_iter().take_while(move |other| other.worth + margin >= first);
        near.map(move |candidate| self.weigh(candidate, budget))
    }
}
