//! What the analysis makes of one turn. Nothing here looks at a later position, so turns can be weighed in any
//! order and on any number of threads.

use parlour_core::{Game, Rng, Stop};
use parlour_search::{Analyser, Budget, Estimate, Sight, Turn, after};

use super::turns::{Played, Step};
use crate::commentary::{Commentary, Moment};
use crate::judgement::{Comparison, Judgement};

/// After so many turns the nodes fall with the square of the turn's number, so that all later turns together cost
/// about as much again, down to a part in [`MOST_HASTE`].
const FULL_TURNS: u64 = 60;
const MOST_HASTE: u64 = 16;

/// How a game stands between two turns: a point on the graph.
#[derive(Clone, Copy)]
pub(super) struct Standing {
    pub(super) estimate: Estimate,
    pub(super) exact: bool,
    /// In a game with chance, the value by which luck is measured. It is the estimate, unless a search saw more.
    pub(super) forecast: Estimate,
}

pub(super) struct Findings {
    pub(super) before: Standing,
    /// The forecast at the start of each step, if the turn is judged and the game has chance.
    pub(super) forecasts: Vec<Estimate>,
    /// One for each run of the seat's own actions.
    pub(super) judgements: Vec<Judgement>,
    /// How many of those had a choice.
    pub(super) choices: usize,
    /// What the hidden things did for the choices, beyond what the seat could expect.
    pub(super) hidden_luck: f64,
}

/// Weighs the positions of the turn at one place in a game.
pub(super) struct Weigher<'a, A> {
    pub(super) analyser: &'a A,
    pub(super) sight: Sight,
    pub(super) stop: &'a Stop,
    /// How many turns came before.
    pub(super) index: usize,
}

impl<A: Analyser<Game: Commentary>> Weigher<'_, A> {
    fn budget(&self, nodes: u64) -> Budget {
        let full = FULL_TURNS.pow(2);
        Budget::of_nodes(nodes * full / (self.index as u64).pow(2).clamp(full, full * MOST_HASTE), self.stop)
    }

    /// Every forecast meets the same deals, so that they can be compared closely.
    fn forecast(&self, state: &A::Game) -> Estimate {
        let budget = &mut self.budget(self.analyser.effort(state).forecast);
        Estimate::of_result(state)
            .unwrap_or_else(|| self.analyser.forecast(state, self.sight, budget, &mut Rng::new(1)))
    }

    pub(super) fn standing(&self, state: &A::Game) -> Standing {
        let solve =
            || self.analyser.solve(state, self.sight, &mut self.budget(self.analyser.effort(state).review));
        match Estimate::of_result(state).map(|result| (result, true)).or_else(solve) {
            Some((estimate, exact)) if !A::Game::TRAITS.has_chance => {
                Standing { estimate, exact, forecast: estimate }
            }
            solved => {
                let forecast = self.forecast(state);
                let (estimate, exact) = solved.unwrap_or((forecast, false));
                Standing { estimate, exact, forecast }
            }
        }
    }

    /// For a turn that is not judged.
    pub(super) fn glance(&self, turn: &Played<A::Game>) -> Findings {
        let before = self.standing(&turn.steps[0].start);
        Findings { before, forecasts: Vec::new(), judgements: Vec::new(), choices: 0, hidden_luck: 0.0 }
    }

    /// `next` is the turn after it, which only the words may mention.
    pub(super) fn judge(&self, turn: &Played<A::Game>, next: Option<&Played<A::Game>>) -> Findings {
        let mut found = self.glance(turn);
        if A::Game::TRAITS.has_chance {
            let later = turn.steps[1..].iter().map(|step| self.forecast(&step.start));
            found.forecasts = [found.before.forecast].into_iter().chain(later).collect();
        }
        let reply = next.and_then(|next| next.steps.iter().find(|step| step.is_choice()));
        for (place, step) in turn.steps.iter().enumerate().filter(|(_, step)| step.is_choice()) {
            let sequel = reply.map(|reply| (&reply.start, &reply.actions[..]));
            let moment = Moment { sequel, ..Moment::new(turn.seat, step.start.scene(Some(turn.seat))) };
            let turns: Vec<_> = [Turn::<A::Game>::from_slice(&step.actions)]
                .into_iter()
                .chain(self.yardstick(step, &moment))
                .collect();
            let budget = &mut self.budget(self.analyser.effort(&moment.state).review);
            let comparison = Comparison::new(self.analyser, &moment, &turns, budget);
            let has_choice =
                comparison.best.turn != turns[0] || self.analyser.turns(&moment.state, 2).len() > 1;
            found.choices += usize::from(has_choice);
            found.judgements.push(comparison.judgement(&moment));
            if let [played, yardstick] = &comparison.others[..] {
                let open = |turn| self.forecast(&after(&step.start, turn));
                let gain = |played: Estimate, yardstick: Estimate| {
                    played.chance(turn.seat) - yardstick.chance(turn.seat)
                };
                let of_played = found.forecasts.get(place + 1).copied().unwrap_or_else(|| open(&played.turn));
                found.hidden_luck +=
                    gain(of_played, open(&yardstick.turn)) - gain(played.estimate, yardstick.estimate);
            }
        }
        found
    }

    /// The turn that the graph supposed, if another was played and the graph sees more than its player did.
    fn yardstick(&self, step: &Step<A::Game>, moment: &Moment<A::Game>) -> Option<Turn<A::Game>> {
        let is_blind = A::Game::TRAITS.hides_things && !self.analyser.is_endgame(&moment.scene);
        (is_blind && self.sight == Sight::Everything).then_some(())?;
        let quick =
            self.analyser.replies(&step.start, f64::INFINITY, &mut Budget::unlimited()).swap_remove(0).turn;
        (!self.analyser.are_alike(&moment.state, &quick, &step.actions[..].into())).then_some(quick)
    }
}
