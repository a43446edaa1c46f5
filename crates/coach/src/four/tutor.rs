//! Hints and judgements.

use parlour_core::{Game, Seat, Stop, View};
use parlour_four::{Column, Four};

use super::prospect::Prospect;
use super::reasons::{self, merit};
use super::solving::{FourTutor, Situation, estimates, mover};
use crate::advice::{Hint, Line, notation};
use crate::chances::{Evidence, Model};
use crate::tutor::{Judgement, Outlook, Played, Tutor};
use crate::words::paragraph;

/// The most moves in a better line: enough to show a win in six to its end.
const LINE_LENGTH: usize = 11;
/// Estimates closer than this are the same.
const NOISE: f64 = 0.01;

/// The best column of a position.
struct Choice {
    column: Column,
    prospect: Prospect,
    /// The solver's, if it answered.
    score: Option<i32>,
}

impl Choice {
    fn reason(&self, state: &Four) -> String {
        let predicate = self.prospect.predicate(self.score.is_some());
        let verdict = match self.prospect {
            Prospect::Wins(1) => None,
            Prospect::Loses(1) => Some("The opponent can win next move, whatever is played.".to_owned()),
            Prospect::Loses(_) => {
                Some(format!("Every column loses to perfect play; this lasts longest, and {predicate}."))
            }
            Prospect::Open(_) => Some(format!("By estimate, it {predicate}.")),
            Prospect::Wins(_) | Prospect::Draws => Some(format!("With best play, it {predicate}.")),
        };
        paragraph([Some(merit(state, self.column)), verdict])
    }
}

impl FourTutor {
    fn solved_choice(&mut self, situation: &Situation) -> Option<Choice> {
        let score = self.score(situation)?;
        let prospect = Prospect::of_score(&situation.position?, score);
        Some(Choice { column: self.best_column(situation, score)?, prospect, score: Some(score) })
    }

    /// What `column` holds, and a better choice if there is one.
    fn solved_comparison(
        &mut self,
        situation: &Situation,
        column: Column,
    ) -> Option<(Prospect, Option<Choice>)> {
        let score = -self.score(&situation.after(column))?;
        let better = if self.score(situation)? > score { Some(self.solved_choice(situation)?) } else { None };
        Some((Prospect::of_score(&situation.position?, score), better))
    }

    fn estimated_comparison(&self, state: &Four, column: Column) -> (Prospect, Option<Choice>) {
        let ranked = estimates(state, &self.stop);
        let (best, best_value) = ranked[0];
        let value = ranked.iter().find(|&&(each, _)| each == column).map_or(best_value, |&(_, value)| value);
        let (played, prospect) = (Prospect::of_value(value), Prospect::of_value(best_value));
        let is_worse =
            prospect.share() > played.share() + NOISE || played.moves().is_some() && value < best_value;
        (played, is_worse.then_some(Choice { column: best, prospect, score: None }))
    }

    fn better_line(&mut self, situation: &Situation, best: &Choice, length: usize) -> Line {
        let columns = match best.score {
            Some(score) => self.line(situation, best.column, score, length),
            None => self.estimated_line(situation, best.column, length.min(5)),
        };
        Line::new(&columns, best.reason(&situation.state))
    }

    fn estimated_line(&self, situation: &Situation, first: Column, length: usize) -> Vec<Column> {
        let next = |(_, situation): &(Column, Situation)| {
            estimates(&situation.state, &self.stop)
                .first()
                .map(|&(column, _)| (column, situation.after(column)))
        };
        std::iter::successors(Some((first, situation.after(first))), next)
            .take(length)
            .map(|(column, _)| column)
            .collect()
    }
}

/// What the turn changed, when `best` was better than `played`.
fn change(played: Prospect, best: &Choice) -> String {
    let exact = best.score.is_some();
    let what = match (best.prospect, played) {
        (Prospect::Wins(_), Prospect::Draws) => "This turned a win into a draw.".to_owned(),
        (Prospect::Wins(_), Prospect::Loses(_)) => "This turned a win into a loss.".to_owned(),
        (Prospect::Draws, Prospect::Loses(_)) => "This turned a draw into a loss.".to_owned(),
        (Prospect::Wins(_), Prospect::Wins(_)) => format!("This still {}.", played.predicate(exact)),
        (Prospect::Loses(_), _) => {
            return format!(
                "The game was already lost to perfect play, but column {} lasts longer.",
                best.column
            );
        }
        _ => format!("This {}.", played.predicate(exact)),
    };
    format!("{what} Column {} {}.", best.column, best.prospect.predicate(exact))
}

impl Tutor for FourTutor {
    type Game = Four;

    const LUCK: Option<&'static str> = None;
    const SECRETS: bool = false;

    fn new(turns: usize, stop: &Stop) -> Self {
        Self::for_turns(turns, stop)
    }

    fn hint(&mut self, view: &View<Four>) -> Hint {
        let situation = Situation::of_view(view);
        let mut choice = self.solved_choice(&situation).unwrap_or_else(|| {
            let (column, value) = estimates(&situation.state, &self.stop)[0];
            Choice { column, prospect: Prospect::of_value(value), score: None }
        });
        if choice.prospect == Prospect::Loses(1) {
            // All columns are equal, but the opponent may yet miss the other threat.
            choice.column = reasons::must_block(&situation.state).unwrap_or(choice.column);
        }
        let reason = paragraph([
            Some(choice.reason(&situation.state)),
            reasons::warning(&situation.state, choice.column),
        ]);
        Hint { actions: notation(&[choice.column]), reason, exact: choice.score.is_some() }
    }

    fn outlook(&mut self, state: &Four, history: &[Column]) -> Outlook {
        if let Some(result) = Evidence::of_result(state) {
            return Outlook { shares: Model::default().shares(&result), exact: true };
        }
        let situation = Situation::new(state, history);
        let solved = situation
            .position
            .zip(self.score(&situation))
            .map(|(position, score)| Prospect::of_score(&position, score));
        let share = solved.unwrap_or_else(|| Prospect::of_value(estimates(state, &self.stop)[0].1)).share();
        let mover = mover(&state.scene(None));
        let shares = Seat::all(2).map(|seat| if seat == mover { share } else { 1.0 - share }).collect();
        Outlook { shares, exact: solved.is_some() }
    }

    fn judge(&mut self, turn: &Played<Four>) -> Judgement {
        let (situation, column) = (Situation::new(&turn.start, turn.history), turn.decisions[0]);
        let solved = self.solved_comparison(&situation, column);
        let exact = solved.is_some();
        let (played, better) = solved.unwrap_or_else(|| self.estimated_comparison(&situation.state, column));
        let Some(best) = better else {
            let words = Choice { column, prospect: played, score: self.score(&situation).filter(|_| exact) }
                .reason(&situation.state);
            return Judgement { loss: 0.0, oversight: false, exact, words, better: None };
        };
        let loss = best.prospect.share() - played.share();
        let oversight = best.prospect == Prospect::Wins(1) || played == Prospect::Loses(1);
        let words = paragraph([reasons::fault(&situation.state, column), Some(change(played, &best))]);
        let length = if loss >= 0.05 { LINE_LENGTH } else { 1 };
        Judgement { loss, oversight, exact, words, better: Some(self.better_line(&situation, &best, length)) }
    }
}
