//! Expectimax over whole turns: ways to finish this turn, each against the best reply to every roll.

use std::collections::HashSet;

use parlour_search::Budget;

use super::beam::{Beam, Ending};
use super::judge::{Judge, WIN, mean_share, share};
use crate::Referee;
use crate::referee::FACES;

/// Each round doubles the search. The last of these is far more than any turn needs, and bounds the memory.
pub(crate) const ALL_ROUNDS: u32 = 11;
/// The part of a candidate's worth that comes from its own evaluation, which steadies that of the replies.
pub(crate) const TRUST: f64 = 0.25;

/// Searches in `rounds`, each with more endings and wider beams. Gives the endings of the last complete round, with
/// the mover's share, best first. Only the best `top` and those that were `asked` about have met its widest beam.
pub(crate) fn ranked<J: Judge>(
    judge: &J,
    state: &Referee,
    rounds: u32,
    top: usize,
    asked: &[Ending],
    budget: &mut Budget,
) -> Vec<(Ending, f64)> {
    let (mut beam, mut replies) = (Beam::new(judge).past_wins(top > 1), Beam::new(judge));
    let unsearched = |endings: &[Ending]| {
        let new = asked.iter().filter(|ending| endings.iter().all(|other| other.key != ending.key));
        let with_share =
            |ending: &Ending| (ending.clone(), ending.final_share().unwrap_or(share(ending.value)));
        let mut standing: Vec<_> = endings.iter().chain(new).map(with_share).collect();
        standing.sort_by(|a, b| b.1.total_cmp(&a.1));
        standing
    };
    let mut standing = unsearched(beam.endings(state, top, top, budget));
    let mut candidates: Vec<_> = asked.iter().map(Candidate::new).collect();
    let mut known: HashSet<_> = asked.iter().map(|ending| ending.key).collect();
    for round in 0..rounds {
        let endings = beam.endings(state, top.max(4 << round), top.max(2 << round), budget);
        let is_won = endings[0].value == WIN && top == 1;
        if is_won || round == 0 && top == 1 && endings[0].value > standing[0].0.value {
            standing = unsearched(endings);
        }
        if is_won && asked.is_empty() || budget.is_exhausted() {
            break;
        }
        candidates.extend(endings.iter().filter(|ending| known.insert(ending.key)).map(Candidate::new));
        let Some(order) = settled(&mut candidates, top, asked.len(), 2 << (round / 2), &mut replies, budget)
        else {
            break;
        };
        standing = order
            .into_iter()
            .map(|place| (candidates[place].ending.clone(), candidates[place].share))
            .collect();
    }
    standing
}

/// Widens the replies to the first `asked` candidates and to whichever `top` lead, until all of those have met a
/// beam of `width`, and then gives the order of all. Better replies can only lower a candidate, so the others
/// need no closer look.
fn settled(
    candidates: &mut [Candidate],
    top: usize,
    asked: usize,
    width: usize,
    beam: &mut Beam<impl Judge>,
    budget: &mut Budget,
) -> Option<Vec<usize>> {
    let mut order: Vec<_> = (0..candidates.len()).collect();
    while !budget.is_exhausted() {
        order.sort_by(|&a, &b| candidates[b].share.total_cmp(&candidates[a].share).then(a.cmp(&b)));
        match order.iter().copied().take(top).chain(0..asked).find(|&place| candidates[place].width < width) {
            Some(place) => candidates[place].widen(beam, budget),
            None => return Some(order),
        }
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
