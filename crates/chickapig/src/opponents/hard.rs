//! Expectimax over whole turns: ways to finish this turn, each against the best reply to every roll.

use std::collections::HashSet;

use parlour_core::{Seat, Thinking};
use parlour_search::Budget;

use super::beam::{Beam, Ending, WIN};
use super::evaluation::share;
use super::race::Impatient;
use super::weights::{TUNED, Weights};
use crate::Referee;
use crate::referee::{FACES, Moves};

const NODES: u64 = 400_000;
/// Each round doubles the search. The last is far more than any turn needs, and bounds the memory.
const ROUNDS: u32 = 11;
/// The part of a candidate's worth that comes from its own evaluation, which steadies that of the replies.
const TRUST: f64 = 0.25;

pub(super) fn plan(state: &Referee, thinking: &Thinking) -> Moves {
    best_turn(state, &mut Budget::new(thinking, NODES))
}

/// The best moves found for the rest of the turn. They stop short of the roll only at a win or a pass.
pub(crate) fn best_turn(state: &Referee, budget: &mut Budget) -> Moves {
    best_ending(&TUNED, state, budget).moves_from(state)
}

/// `seat`'s expected share of the game's point before a roll, from replies searched with a beam of `width`.
pub(crate) fn share_before_roll(state: &Referee, seat: Seat, width: usize, budget: &mut Budget) -> f64 {
    let roller = mean_share(Beam::new(&*TUNED).best_by_roll(state, width, budget));
    if seat == state.turn() { roller } else { 1.0 - roller }
}

pub(super) fn mean_share(by_roll: [i32; FACES as usize]) -> f64 {
    by_roll.into_iter().map(share).sum::<f64>() / f64::from(FACES)
}

/// Searches in rounds, each with more endings and wider beams, and answers from the last complete one.
pub(super) fn best_ending(weights: &Weights, state: &Referee, budget: &mut Budget) -> Ending {
    let judge = Impatient::new(weights, state);
    let mut beam = Beam::new(&judge);
    let mut best = beam.endings(state, 1, 1, budget)[0].clone();
    let (mut candidates, mut known) = (Vec::new(), HashSet::new());
    for round in 0..ROUNDS {
        let endings = beam.endings(state, 4 << round, 2 << round, budget);
        if endings[0].value == WIN || round == 0 && endings[0].value > best.value {
            best = endings[0].clone();
        }
        if best.value == WIN || budget.is_exhausted() {
            break;
        }
        candidates.extend(endings.iter().filter(|ending| known.insert(ending.key)).map(Candidate::new));
        match proven_best(&mut candidates, 2 << (round / 2), &mut beam, budget) {
            Some(ending) => best = ending.clone(),
            None => break,
        }
    }
    best
}

/// Widens the replies to whichever candidate leads, until the leader has met a beam of `width`. Better
/// replies can only lower a candidate, so the others need no closer look.
fn proven_best<'a>(
    candidates: &'a mut [Candidate],
    width: usize,
    beam: &mut Beam<Impatient>,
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
        let (width, share) = match ending.state.result() {
            // Only a stall ends the game here, and it has handed the turn on.
            Some(winners) => (usize::MAX, winners.share(ending.state.turn().other(), 2)),
            None => (0, 1.0),
        };
        Self { ending: ending.clone(), replies: [-WIN; FACES as usize], width, share }
    }

    fn widen(&mut self, beam: &mut Beam<Impatient>, budget: &mut Budget) {
        self.width = (2 * self.width).max(1);
        let found = beam.best_by_roll(&self.ending.state, self.width, budget);
        self.replies = std::array::from_fn(|roll| self.replies[roll].max(found[roll]));
        self.share = (1.0 - mean_share(self.replies)) * (1.0 - TRUST) + share(self.ending.value) * TRUST;
    }
}
