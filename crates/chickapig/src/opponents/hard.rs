//! `hard` and `expert`: one evaluation and one search, with two budgets.

use parlour_core::Seat;
use parlour_search::Budget;

use super::beam::Beam;
use super::deepening::deepest_best;
use super::judge::{Case, Judge, Verdict, mean_share};
use super::lookahead::ranked;
use super::network::{LEARNT, Network};
use super::race::{FRANTIC, Impatience};
use crate::Referee;
use crate::referee::Moves;

pub(super) const NODES: u64 = 250_000;
pub(super) const EXPERT_NODES: u64 = 3_200_000;
/// The rounds of looking at the reply alone, before looking deeper.
const ROUNDS: u32 = 8;
/// Idle turns before the first fit of impatience, the length of each fit, and the turns from one to the next.
/// Between fits, the network can make something of the pieces that the race has brought up.
const PATIENCE: i32 = 16;
const FIT: i32 = 28;
const CYCLE: i32 = 40;

/// The best moves found for the rest of the turn. They stop short of the roll only at a win or a pass.
pub(crate) fn best_turn(state: &Referee, budget: &mut Budget) -> Moves {
    best_turn_by(&LEARNT, state, budget)
}

pub(super) fn best_turn_by(network: &Network, state: &Referee, budget: &mut Budget) -> Moves {
    let into_cycle = (i32::from(state.idle_turns()) - PATIENCE) % CYCLE;
    let degree = if into_cycle < FIT { 2 * into_cycle } else { 0 };
    let judge = Impatient { network, impatience: Impatience::new(state, degree) };
    deepest_best(&judge, &ranked(&judge, state, ROUNDS, budget), budget).moves_from(state)
}

/// `seat`'s expected share of the game's point before a roll, from replies searched with a beam of `width`.
pub(crate) fn share_before_roll(state: &Referee, seat: Seat, width: usize, budget: &mut Budget) -> f64 {
    let roller = mean_share(Beam::new(&*LEARNT).best_by_roll(state, width, budget));
    if seat == state.turn() { roller } else { 1.0 - roller }
}

/// The network, with fits of racing while nobody scores: for a fortress that it has never met.
struct Impatient<'a> {
    network: &'a Network,
    impatience: Impatience,
}

impl Judge for Impatient<'_> {
    fn verdict(&self, case: Case) -> Verdict {
        let (verdict, impatience) = (self.network.verdict(case), &self.impatience);
        if impatience.degree == 0 {
            return verdict;
        }
        let claim = impatience.mix(verdict.claim, case) + case.promise() * impatience.degree / FRANTIC;
        Verdict { value: impatience.mix(verdict.value, case), claim }
    }
}
