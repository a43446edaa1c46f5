//! Expectimax over whole turns: ways to finish this turn, each against the best reply to every roll.

use std::collections::HashSet;

use parlour_search::Budget;

use super::beam::{Beam, Ending};
use super::judge::{Judge, WIN, mean_share, share};
use crate::Referee;
use crate::referee::FACES;

/// Each round doubles the search. The last of these is far more than any turn needs, and bounds the memory.
pub(super) const ALL_ROUNDS: u32 = 11;
/// The part of a candidate's worth that comes from its own evaluation, which steadies that of the replies.
pub(super) const TRUST: f64 = 0.25;

/// Searches in `rounds`, each with more endings and wider beams. Gives the best ending of the last complete
/// round. Unless that wins or the budget ends, the others that it tried follow, the more hopeful first.
pub(super) fn ranked<J: Judge>(judge: &J, state: &Referee, rounds: u32, budget: &mut Budget) -> Vec<Ending> {
    let mut beam = Beam::new(judge);
    let mut best = beam.endings(state, 1, 1, budget)[0].clone();
    let (mut candidates, mut known) = (Vec::new(), HashSet::new());
    for round in 0..rounds {
        let endings = beam.endings(state, 4 << round, 2 << round, budget);
        if endings[0].value == WIN || round == 0 && endings[0].value > best.value {
            best = endings[0].clone();
        }
        if best.value == WIN || budget.is_exhausted() {
            return vec![best];
        }
        candidates.extend(endings.iter().filter(|ending| known.insert(ending.key)).map(Candidate::new));
        match proven_best(&mut candidates, 2 << (round / 2), &mut beam, budget) {
            Some(ending) => best = ending.clone(),
            None => return vec![best],
        }
    }
    candidates.retain(|candidate| candidate.ending.key != best.key);
    candidates.sort_by(|a, b| b.share.total_cmp(&a.share));
    std::iter::once(best).chain(candidates.into_iter().map(|candidate| candidate.ending)).collect()
}

/// Widens the replies to whichever candidate leads, until the leader has met a beam of `width`. Better
/// replies can only lower a candidate, so the others need no closer look.
fn proven_best<'a>(
    candidates: &'a mut [Candidate],
    width: usize,
    beam: &mut Beam<impl Judge>,
    budget: &mut Budget,
) -> Option<&'a Ending> {
    while !budget.is_exhausted() {
        let leader = (0..candidates.len())
            .rev()
            .max_by(|&a, &b| candidates[a].share.total_cmp(&candidates[b].share))?;
        if candidates[leader].width >= width {
            return Some(&candidates[leader].ending);
        }
        candidates[leader].widen(beam, budget);
    }
    None
}

/// An ending, with the best replies to it so far.
struct Candidate {
    ending: Ending,
    replies: [i32; FACES as usize],
    /// The widest beam that has looked for replies.
    width: usize,
    /// The mover's share against those replies.
    share: f64,
}

impl Candidate {
    fn new(ending: &Ending) -> Self {
        let (width, share) = ending.final_share().map_or((0, 1.0), |share| (usize::MAX, share));
        Self { ending: ending.clone(), replies: [-WIN; FACES as usize], width, share }
    }

    fn widen(&mut self, beam: &mut Beam<impl Judge>, budget: &mut Budget) {
        self.width = (2 * self.width).max(1);
        let found = beam.best_by_roll(&self.ending.state, self.width, budget);
        self.replies = std::array::from_fn(|roll| self.replies[roll].max(found[roll]));
        self.share = (1.0 - mean_share(self.replies)) * (1.0 - TRUST) + share(self.ending.value) * TRUST;
    }
}
