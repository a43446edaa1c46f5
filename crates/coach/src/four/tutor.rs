//! Hints and judgements.

use parlour_core::{Game, Stop, View};
use parlour_four::{Column, Four};

use super::prospect::Prospect;
use super::reasons::{self, merit};
use super::solving::{FourTutor, Proof, Situation, estimates, mover};
use crate::advice::Advice;
use crate::chances::{Evidence, Model};
use crate::facts::four::{Fact, Forecast};
use crate::facts::theme::Theme;
use crate::tutor::{Judgement, Outlook, Played, Shortfall, Sight, Tutor};

/// The most moves in a better line: enough to show a win in six to its end.
const LINE_LENGTH: usize = 11;
/// Estimates closer than this are the same.
const NOISE: f64 = 0.01;

/// A column, and what it holds.
#[derive(Clone, Copy)]
struct Choice {
    column: Column,
    prospect: Prospect,
    /// The solver's, if it answered.
    proof: Option<Proof>,
}

impl Choice {
    fn proven(situation: &Situation, column: Column, proof: Proof) -> Option<Self> {
        Some(Self {
            column,
            prospect: Prospect::of_score(&situation.position?, proof.score),
            proof: Some(proof),
        })
    }

    fn forecast(&self) -> Forecast {
        Forecast { prospect: self.prospect, exact: self.proof.is_some_and(|proof| proof.sharp) }
    }

    /// What it does and holds, when no column is better.
    fn facts(&self, state: &Four) -> Vec<Fact> {
        let verdict = match self.prospect {
            Prospect::Wins(1) => None,
            Prospect::Loses(_) => Some(Fact::AllLose(self.forecast())),
            _ => Some(Fact::Holds(self.forecast())),
        };
        // Plans are no use to a player who loses next move.
        let matters =
            |fact: &Fact| self.prospect != Prospect::Loses(1) || matches!(fact, Fact::Blocks { .. });
        merit(state, self.column).into_iter().filter(matters).chain(verdict).collect()
    }
}

impl FourTutor {
    fn solved_choice(&mut self, situation: &Situation) -> Option<Choice> {
        let proof = self.prove(situation)?;
        Choice::proven(situation, self.best_column(situation, proof)?, proof)
    }

    fn solved_column(&mut self, situation: &Situation, column: Column) -> Option<Choice> {
        let reply = self.prove(&situation.after(column))?;
        Choice::proven(situation, column, Proof { score: -reply.score, ..reply })
    }

    /// What `column` holds, and a better choice if there is one.
    fn solved_comparison(
        &mut self,
        situation: &Situation,
        column: Column,
    ) -> Option<(Choice, Option<Choice>)> {
        let (played, best) = (self.solved_column(situation, column)?, self.prove(situation)?);
        if best.score < 0 && !best.sharp {
            return Some((Choice::proven(situation, column, best)?, None));
        }
        let is_worse = best.score > played.proof?.score;
        Some((played, if is_worse { Some(self.solved_choice(situation)?) } else { None }))
    }

    /// Every column's estimate, the best first.
    fn estimated_choices(&self, state: &Four, nodes: u64) -> Vec<Choice> {
        let choice = |(column, value)| Choice { column, prospect: Prospect::of_value(value), proof: None };
        estimates(state, nodes, &self.stop).into_iter().map(choice).collect()
    }

    fn estimated_comparison(&self, state: &Four, column: Column) -> (Choice, Option<Choice>) {
        let ranked = self.estimated_choices(state, self.estimate_nodes);
        let (best, played) =
            (ranked[0], *ranked.iter().find(|choice| choice.column == column).unwrap_or(&ranked[0]));
        let is_worse = best.prospect.share() > played.prospect.share() + NOISE
            || played.prospect.moves().is_some() && played.prospect != best.prospect;
        (played, is_worse.then_some(best))
    }

    fn better_line(&mut self, situation: &Situation, best: &Choice, length: usize) -> Vec<Column> {
        if let Some(proof) = best.proof {
            return self.line(situation, best.column, proof.score, length);
        }
        let next = |(_, situation): &(Column, Situation)| {
            let column = self.estimated_choices(&situation.state, self.estimate_nodes / 4).first()?.column;
            Some((column, situation.after(column)))
        };
        let line = std::iter::successors(Some((best.column, situation.after(best.column))), next);
        line.take(length.min(5)).map(|(column, _)| column).collect()
    }

    fn shortfall(
        &mut self,
        situation: &Situation,
        played: &Choice,
        best: &Choice,
    ) -> (Vec<Fact>, Shortfall<Column, Fact>) {
        let (fault, theme) = reasons::fault(&situation.state, played.column).unzip();
        let change =
            Fact::FallsShort { played: played.forecast(), column: best.column, best: best.forecast() };
        let loss = best.prospect.share() - played.prospect.share();
        let actions = self.better_line(situation, best, if loss >= 0.05 { LINE_LENGTH } else { 1 });
        let width = situation.state.scene(None).width();
        let off_centre = |choice: &Choice| (2 * choice.column.index() + 1).abs_diff(width);
        let is_more_central = off_centre(best) <= 1 && off_centre(played) > 1;
        let gives_up_early =
            played.prospect == Prospect::Loses(2) && matches!(best.prospect, Prospect::Loses(5..));
        let shortfall = Shortfall {
            better: Advice { actions, facts: best.facts(&situation.state) },
            kept: best.prospect.share(),
            loss,
            points: None,
            oversight: best.prospect == Prospect::Wins(1)
                || played.prospect == Prospect::Loses(1)
                || gives_up_early,
            theme: theme.unwrap_or(if is_more_central { Theme::TakeTheMiddle } else { Theme::LookAhead }),
        };
        (fault.into_iter().chain([change]).collect(), shortfall)
    }
}

impl Tutor for FourTutor {
    type Game = Four;
    type Fact = Fact;

    const LUCK: Option<&'static str> = None;

    fn new(turns: usize, _sight: Sight, stop: &Stop) -> Self {
        Self::for_turns(turns, stop)
    }

    fn hint(&mut self, view: &View<Four>) -> (Advice<Column, Fact>, bool) {
        let situation = Situation::of_view(view);
        let mut choice = self
            .solved_choice(&situation)
            .unwrap_or_else(|| self.estimated_choices(&situation.state, self.estimate_nodes)[0]);
        if choice.prospect == Prospect::Loses(1) {
            // All columns are equal, but the opponent may yet miss the other threat.
            choice.column = reasons::must_block(&situation.state).unwrap_or(choice.column);
        }
        let mut facts = choice.facts(&situation.state);
        facts.extend(reasons::warning(&situation.state, choice.column));
        (Advice { actions: vec![choice.column], facts }, choice.proof.is_some())
    }

    fn outlook(&mut self, state: &Four, history: &[Column]) -> Outlook {
        if let Some(result) = Evidence::of_result(state) {
            return Outlook { shares: Model::default().shares(&result), exact: true };
        }
        let situation = Situation::new(state, history);
        let solved = situation
            .position
            .zip(self.prove(&situation))
            .map(|(position, proof)| Prospect::of_score(&position, proof.score));
        let prospect =
            solved.unwrap_or_else(|| self.estimated_choices(state, self.estimate_nodes)[0].prospect);
        Outlook::of_two(mover(&state.scene(None)), prospect.share(), solved.is_some())
    }

    fn judge(&mut self, turn: &Played<Four>, _after: &Outlook) -> Judgement<Column, Fact> {
        let (situation, column) = (Situation::new(&turn.start, turn.history), turn.decisions[0]);
        let solved = self.solved_comparison(&situation, column);
        let (played, better) = solved.unwrap_or_else(|| self.estimated_comparison(&situation.state, column));
        let before = Outlook::of_two(turn.seat, better.unwrap_or(played).prospect.share(), solved.is_some());
        let (facts, shortfall) = match (better, self.solved_column(&situation, column)) {
            (Some(best), _) => {
                let (facts, shortfall) = self.shortfall(&situation, &played, &best);
                (facts, Some(shortfall))
            }
            // The first position that is solved: the graph shows its result, so the words must too.
            (None, Some(proven)) if solved.is_none() && proven.prospect != Prospect::Wins(1) => (
                merit(&situation.state, column).into_iter().chain([Fact::Holds(proven.forecast())]).collect(),
                None,
            ),
            (None, _) => (played.facts(&situation.state), None),
        };
        Judgement { before, exact: solved.is_some(), luck: None, facts, fortune: Vec::new(), shortfall }
    }
}
