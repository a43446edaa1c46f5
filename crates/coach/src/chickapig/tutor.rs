//! Hints, judgements and the luck of the die.

use std::sync::LazyLock;

use parlour_chickapig::analysis::{best_actions, value_before_roll};
use parlour_chickapig::{Action, Chickapig};
use parlour_core::{Game, Rng, Seat, Stop, View};

use super::reasons::{fault, merit};
use crate::advice::Advice;
use crate::chances::{Evidence, Model, reconciled};
use crate::facts::chickapig::Fact;
use crate::mark::Mark;
use crate::tutor::{Judgement, NOTABLE_LUCK, Outlook, Played, Shortfall, Sight, Tutor, after, budget};

static MODEL: LazyLock<Model> = LazyLock::new(|| Model::read(include_str!("weights.txt")));

/// The nodes that a review shares among its turns. Each turn shares its own among the six rolls.
const REVIEW_NODES: u64 = 3_000_000;
const MOST_FOR_A_TURN: u64 = 240_000;
const LEAST_FOR_A_TURN: u64 = 4_000;
/// The beam of replies that the chances are fitted for. A long game makes do with a narrower one.
pub(super) const REPLY_WIDTH: usize = 32;
/// A search of this size finds nearly every point that a roll can score.
const REPLY_NODES: u64 = 3_000;
/// Turns whose logits are closer than this are the same.
const NOISE: f64 = 0.05;
/// A point left unscored counts against a turn only if the better one is this much better, in logits.
const CLEARLY_BETTER: f64 = 0.3;

fn logit(value: f64) -> f64 {
    let value = value.clamp(1e-4, 1.0 - 1e-4);
    (value / (1.0 - value)).ln()
}

/// What the replies to every roll say about who will win, and their logit for `mover`, who has ended its turn.
pub(super) fn evidence(state: &Chickapig, mover: Seat, width: usize) -> (Evidence, f64) {
    let logit = logit(value_before_roll(state, mover, width));
    // The network draws a long game towards a half, so a small edge counts for more than it says.
    let signs = || Evidence::for_one_of_two(mover, [logit, (4.0 * logit).tanh(), 1.0]);
    (Evidence::of_result(state).unwrap_or_else(signs), logit)
}

/// The position between two turns, weighed for the seat that has just moved.
#[derive(Clone, Copy)]
struct Worth {
    logit: f64,
    share: f64,
    wins: bool,
}

pub(crate) struct ChickapigTutor {
    nodes: u64,
    width: usize,
    stop: Stop,
}

impl ChickapigTutor {
    fn worth(&self, end: &Chickapig, mover: Seat) -> Worth {
        let (evidence, logit) = evidence(end, mover, self.width);
        let wins = end.winners().is_some_and(|winners| winners.contains(mover));
        Worth { logit, share: MODEL.shares(&evidence)[mover.index()], wins }
    }

    fn best(&self, start: &Chickapig, nodes: u64) -> Vec<Action> {
        best_actions(start, &mut budget(nodes, &self.stop)).expect("the die has been rolled")
    }

    /// The best turn found for each roll from 1 to 6. A longer turn gets more of the nodes.
    fn by_roll(&self, state: &Chickapig, roller: Seat) -> [(Vec<Action>, Worth); 6] {
        std::array::from_fn(|index| {
            let start = after(state, &[Action::Roll(index as u8 + 1)]);
            let actions = self.best(&start, self.nodes * (index as u64 + 2) / 27);
            let worth = self.worth(&after(&start, &actions), roller);
            (actions, worth)
        })
    }

    /// The next seat's best turn for each roll, from a small search, with the points that it scores.
    fn replies(&self, state: &Chickapig) -> Vec<(Vec<Action>, i32)> {
        let Some(roller) = state.turn_owner() else { return Vec::new() };
        let reply = |roll| {
            let start = after(state, &[Action::Roll(roll)]);
            let actions = self.best(&start, REPLY_NODES.min(self.nodes / 8));
            let points = after(&start, &actions).score(roller) - start.score(roller);
            (actions, points)
        };
        (1..=6).map(reply).collect()
    }

    /// The lowest roll that wins after the turn `played` and not after the `best`, or else that scores more.
    fn danger(&self, played: &Chickapig, best: &Chickapig) -> Option<Fact> {
        let left = played.board().chickapigs(played.turn_owner()?).len() as i32;
        let pairs = self.replies(played).into_iter().zip(self.replies(best));
        let worse: Vec<_> =
            pairs.filter(|(played, best)| played.1 > best.1).map(|(played, _)| played).collect();
        let win = worse
            .iter()
            .find(|&&(_, points)| points == left)
            .map(|(reply, _)| Fact::AllowsWin { reply: reply.clone() });
        win.or_else(|| worse.into_iter().next().map(|(reply, points)| Fact::AllowsPoints { reply, points }))
    }

    fn shortfall(
        &self,
        turn: &Played<Chickapig>,
        best: Vec<Action>,
        [played, sound]: [Worth; 2],
    ) -> (Vec<Fact>, Shortfall<Action, Fact>) {
        let (end, loss) = (after(&turn.start, &best), (sound.share - played.share).max(0.0));
        let danger = (loss >= 0.045).then(|| self.danger(&turn.after, &end)).flatten();
        let (facts, theme) = fault(&turn.start, &turn.decisions, &best, danger);
        let unscored = f64::from(end.score(turn.seat) - turn.after.score(turn.seat));
        let counts = unscored > 0.0 && sound.logit >= played.logit + CLEARLY_BETTER;
        let shortfall = Shortfall {
            better: Advice { facts: merit(&turn.start, &best, 0), actions: best },
            kept: sound.share,
            loss,
            points: counts.then(|| (unscored, Mark::for_shortfall(unscored, [1.0, 2.0, 3.0]))),
            oversight: sound.wins,
            theme,
        };
        (facts, shortfall)
    }
}

fn mean_share(turns: &[(Vec<Action>, Worth)]) -> f64 {
    turns.iter().map(|(_, worth)| worth.share).sum::<f64>() / turns.len() as f64
}

impl Tutor for ChickapigTutor {
    type Game = Chickapig;
    type Fact = Fact;

    const LUCK: Option<&'static str> = Some("the die");

    fn new(turns: usize, _sight: Sight, stop: &Stop) -> Self {
        let nodes = (REVIEW_NODES / turns.max(1) as u64).clamp(LEAST_FOR_A_TURN, MOST_FOR_A_TURN);
        Self { nodes, width: (nodes as usize / 1500).clamp(3, REPLY_WIDTH), stop: stop.clone() }
    }

    fn hint(&mut self, view: &View<Chickapig>) -> (Advice<Action, Fact>, bool) {
        let start = view.imagine(&mut Rng::new(0));
        let actions = self.best(&start, self.nodes);
        let made = view.history.events().rev().take(view.scene.this_turn().len());
        let facts = merit(&start, &actions, made.filter(|event| event.scores.is_some()).count());
        let wins =
            after(&start, &actions).winners().is_some_and(|winners| winners.contains(view.scene.turn()));
        (Advice { actions, facts }, wins)
    }

    fn outlook(&mut self, state: &Chickapig, _history: &[Action]) -> Outlook {
        match (Evidence::of_result(state), state.scene(None).turn()) {
            (Some(result), _) => Outlook { shares: MODEL.shares(&result), exact: false },
            (None, roller) => Outlook::of_two(roller, mean_share(&self.by_roll(state, roller)), false),
        }
    }

    fn judge(&mut self, turn: &Played<Chickapig>, later: &Outlook) -> Judgement<Action, Fact> {
        let (by_roll, pips) = (self.by_roll(&turn.before, turn.seat), turn.start.scene(None).moves_left());
        let (mean, (best, sound)) = (mean_share(&by_roll), by_roll[usize::from(pips) - 1].clone());
        let (played, luck) = (self.worth(&turn.after, turn.seat), sound.share - mean);
        let is_sound = played.wins || !sound.wins && sound.logit < played.logit + NOISE;
        let (facts, shortfall) = if is_sound {
            (merit(&turn.start, &turn.decisions, 0), None)
        } else {
            let (facts, shortfall) = self.shortfall(turn, best, [played, sound]);
            (facts, Some(shortfall))
        };
        let loss = shortfall.as_ref().map_or(0.0, |shortfall| shortfall.loss);
        let missed = later.shares[turn.seat.index()] - (sound.share - loss);
        let before = reconciled(&[mean, 1.0 - mean], &[missed, -missed])[0];
        Judgement {
            before: Outlook::of_two(turn.seat, before, false),
            exact: false,
            luck: Some(luck),
            facts,
            fortune: (luck.abs() >= NOTABLE_LUCK)
                .then_some(Fact::RollLuck { pips, luck })
                .into_iter()
                .collect(),
            shortfall,
        }
    }
}
