//! Hints, judgements and the luck of the die.

use std::sync::LazyLock;

use parlour_chickapig::analysis::{best_turn, value};
use parlour_chickapig::{Action, Chickapig};
use parlour_core::{Game, Rng, Seat, Stop, View};

use super::reasons::{fault, merit};
use crate::advice::{Hint, Line, notation};
use crate::chances::{Evidence, Model};
use crate::tutor::{Judgement, Outlook, Played, Tutor, after, budget, legal};
use crate::words::{compared, paragraph};

static MODEL: LazyLock<Model> = LazyLock::new(|| Model::read(include_str!("weights.txt")));

/// The nodes that a review shares among its turns, half to judge them and half to weigh the other rolls.
const REVIEW_NODES: u64 = 4_000_000;
const MOST_FOR_A_TURN: u64 = 200_000;
const LEAST_FOR_A_TURN: u64 = 12_000;
/// Turns whose logits are closer than this are the same.
const NOISE: f64 = 0.05;

fn logit(value: f64) -> f64 {
    let value = value.clamp(1e-4, 1.0 - 1e-4);
    (value / (1.0 - value)).ln()
}

/// What the search's `value` for `mover`, who has just ended its turn, says about who will win.
fn evidence_of_value(state: &Chickapig, mover: Seat, value: f64) -> Evidence {
    let logit = logit(value);
    Evidence::of_result(state).unwrap_or_else(|| Evidence::for_one_of_two(mover, [logit, logit.tanh(), 1.0]))
}

/// The search's value, for `seat`, of a state between turns.
fn value_between_turns(state: &Chickapig, seat: Seat) -> f64 {
    value(state, seat, &mut budget(u64::MAX, &Stop::default()))
}

pub(super) fn evidence(state: &Chickapig) -> Evidence {
    let mover = state.scene(None).turn().other();
    evidence_of_value(state, mover, value_between_turns(state, mover))
}

/// A whole turn, weighed for its mover.
struct Weighed {
    actions: Vec<Action>,
    logit: f64,
    share: f64,
    wins: bool,
}

impl Weighed {
    fn new(start: &Chickapig, actions: Vec<Action>, value: f64) -> Self {
        let (mover, end) = (start.scene(None).turn(), after(start, &actions));
        let share = MODEL.shares(&evidence_of_value(&end, mover, value))[mover.index()];
        let wins = end.winners().is_some_and(|winners| winners.contains(mover));
        Self { actions, logit: logit(value), share, wins }
    }
}

pub(crate) struct ChickapigTutor {
    nodes: u64,
    stop: Stop,
}

impl ChickapigTutor {
    /// The lowest roll that is found to win the game for the seat that rolls next.
    fn winning_roll(&self, state: &Chickapig) -> Option<u8> {
        let left = state.board().chickapigs(state.turn_owner()?).len() as u8;
        (left..=6).find(|&roll| self.best(&after(state, &[Action::Roll(roll)]), LEAST_FOR_A_TURN / 4).wins)
    }

    /// The opponent's winning roll after the turn `played`, if it needs more after the `best`.
    fn danger(&self, played: &Chickapig, best: &Chickapig) -> Option<u8> {
        self.winning_roll(played).filter(|&roll| self.winning_roll(best).is_none_or(|needed| needed > roll))
    }

    fn best(&self, start: &Chickapig, nodes: u64) -> Weighed {
        let turn = best_turn(start, &mut budget(nodes, &self.stop)).expect("the die has been rolled");
        Weighed::new(start, turn.actions, turn.value)
    }
}

impl Tutor for ChickapigTutor {
    type Game = Chickapig;

    const LUCK: Option<&'static str> = Some("the die");
    const SECRETS: bool = false;

    fn new(turns: usize, stop: &Stop) -> Self {
        let nodes = (REVIEW_NODES / 2 / turns.max(1) as u64).clamp(LEAST_FOR_A_TURN, MOST_FOR_A_TURN);
        Self { nodes, stop: stop.clone() }
    }

    fn hint(&mut self, view: &View<Chickapig>) -> Hint {
        let start = view.imagine(&mut Rng::new(0));
        let best = self.best(&start, self.nodes);
        Hint { actions: notation(&best.actions), reason: merit(&start, &best.actions), exact: best.wins }
    }

    fn outlook(&mut self, state: &Chickapig, _history: &[Action]) -> Outlook {
        Outlook { shares: MODEL.shares(&evidence(state)), exact: false }
    }

    fn judge(&mut self, turn: &Played<Chickapig>) -> Judgement {
        let start = &turn.start;
        let played = Weighed::new(start, turn.decisions.clone(), value_between_turns(&turn.after, turn.seat));
        let best = self.best(start, self.nodes);
        let oversight = best.wins && !played.wins;
        if !oversight && best.logit < played.logit + NOISE {
            let words = merit(start, &played.actions);
            return Judgement { loss: 0.0, oversight, exact: false, words, better: None };
        }
        Judgement {
            loss: (best.share - played.share).max(0.0),
            oversight,
            exact: false,
            words: paragraph([
                fault(
                    start,
                    &played.actions,
                    &best.actions,
                    self.danger(&turn.after, &after(start, &best.actions)),
                ),
                Some(compared(played.share, best.share)),
            ]),
            better: Some(Line::new(&best.actions, merit(start, &best.actions))),
        }
    }

    /// The best that this roll offered, less the mean of the best that each roll offers.
    fn luck(&mut self, turn: &Played<Chickapig>) -> Option<f64> {
        let rolls = legal(&turn.before);
        let nodes = self.nodes / rolls.len() as u64;
        let shares: Vec<_> =
            rolls.iter().map(|&roll| self.best(&after(&turn.before, &[roll]), nodes).share).collect();
        let rolled = rolls.iter().position(|roll| turn.dealt.contains(roll))?;
        Some(shares[rolled] - shares.iter().sum::<f64>() / shares.len() as f64)
    }
}
