//! The lead that a turn promises at the end of the game, with no search: the lead after it, what the
//! hand-made weights give for the tiles kept and the lines left open, and the network's correction.

use parlour_search::Budget;

use super::evaluation::{Breadth, Candidate, Judge, Shortlist};
use super::features::{Chances, Features, features};
use super::minimax::LISTING_NODES;
use super::network::Network;
use super::weights::Weights;
use crate::turn::Turn;
use crate::{Phase, Qwirkle};

/// What asking the network costs, in turns listed.
const NETWORK_NODES: u64 = 40;

/// A turn, and the final lead that it promises.
#[derive(Clone, Copy, Debug)]
pub(super) struct Prospect {
    pub(super) candidate: Candidate,
    pub(super) lead: f32,
}

/// Looks at the turns of the seat that plays, from what that seat knows.
pub(super) struct Outlook<'a> {
    state: &'a Qwirkle,
    network: &'a Network,
    judge: Judge<'a>,
    before: Chances,
}

impl<'a> Outlook<'a> {
    pub(super) fn new(state: &'a Qwirkle, network: &'a Network) -> Self {
        let judge = Judge::new(state, Weights::tuned_for(state.settings));
        Self { state, network, judge, before: Chances::of(state, 0) }
    }

    /// The part of the lead that is not the network's, and what the network is told unless the game is over.
    #[inline]
    pub(super) fn parts(&self, candidate: &Candidate) -> (f32, Option<Features>) {
        let (mover, mut after) = (self.state.seat, self.state.clone());
        after.play_turn(&candidate.turn);
        if after.phase == Phase::Over {
            return (after.lead(mover), None);
        }
        let position = candidate.worth - self.judge.gain(&candidate.turn);
        (after.lead(mover) + position, Some(features(&after, mover, &self.before)))
    }

    fn weigh(&self, candidate: Candidate, budget: &mut Budget) -> Prospect {
        budget.spend(NETWORK_NODES);
        let (plain, features) = self.parts(&candidate);
        let learnt = features.map_or(0.0, |features| self.network.output(&self.network.units(&features)));
        Prospect { candidate, lead: plain + learnt }
    }

    pub(super) fn prospect(&mut self, turn: &Turn, budget: &mut Budget) -> Prospect {
        let candidate = self.judge.candidate(turn);
        self.weigh(candidate, budget)
    }

    /// The best of the few turns that the hand-made weights put first, leaving out any that they put more than
    /// `margin` points behind. `list` is scratch space.
    pub(super) fn best(
        &mut self,
        breadth: Breadth,
        margin: f32,
        list: &mut Shortlist,
        budget: &mut Budget,
    ) -> Prospect {
        self.judge.shortlist(breadth, list);
        budget.spend(LISTING_NODES + list.seen as u64);
        let first = list.candidates[0];
        let near = list.candidates[1..].iter().take_while(|other| other.worth + margin >= first.worth);
        near.fold(self.weigh(first, budget), |best, &other| {
            let other = self.weigh(other, budget);
            if other.lead > best.lead { other } else { best }
        })
    }
}
