//! How good one turn is: the first candidate of the analysis, less the turn itself.

use parlour_core::{Game, Rng, Stop, View};
use parlour_search::{Analyser, Budget, Candidate, Question, Turn};
use serde::Serialize;

use crate::analysis::{moment_of, reason, whole_turn};
use crate::commentary::{Commentary, Fault, Moment};
use crate::english::{notation, paragraph, percent};
use crate::error::CoachError;
use crate::line::Line;
use crate::mark::Mark;
use crate::percent::in_percent;
use crate::theme::Theme;

/// With less than this chance to win, or to lose, a game of two is lopsided.
const LOPSIDED: f64 = 0.2;
/// A loss of so many points of winning chance is put into words.
const NOTABLE_LOSS: f64 = 2.0;

/// How good one turn is, by what its player could see.
#[derive(Clone, Debug, PartialEq, Serialize)]
#[cfg_attr(feature = "ts", derive(ts_rs::TS))]
#[non_exhaustive]
pub struct Judgement {
    /// How good it is.
    pub mark: Mark,
    /// The points of winning chance that it gives away, against the best turn found.
    pub loss: f64,
    /// The same in the game's own points, in a game that has them.
    pub given_away: Option<f64>,
    /// Whether the judgement is proven.
    pub exact: bool,
    /// What it does, and what is wrong with it, in plain words.
    pub words: String,
    /// A better turn.
    pub better: Option<Line>,
    /// The kind of fault, if a better turn was found.
    #[serde(skip)]
    pub theme: Option<Theme>,
    /// Whether the words leave the loss to be told: see [`Judgement::cost`].
    #[serde(skip)]
    has_cost: bool,
}

impl Judgement {
    /// A sentence on the loss, if it calls for one. It speaks of a fall only if a graph shows one, of `fall`.
    pub(crate) fn cost(&self, fall: Option<f64>) -> Option<String> {
        let loss = percent(self.loss);
        self.has_cost.then(|| match fall {
            Some(fall) if fall >= self.loss.floor() => {
                format!("This choice lowers the chance to win by about {loss}.")
            }
            _ => format!(
                "Going by what the player could see, another turn had about {loss} more chance to win."
            ),
        })
    }
}

/// Judges the actions of a whole `turn` for the seat that acts, as a review would.
pub fn judge<A: Analyser<Game: Commentary>>(
    analyser: &A,
    view: &View<A::Game>,
    turn: &str,
    stop: &Stop,
) -> Result<Judgement, CoachError> {
    let moment = moment_of(view)?;
    let budget = &mut Budget::of_nodes(analyser.effort(&moment.state).review, stop);
    let comparison = Comparison::new(analyser, &moment, &[whole_turn(analyser, &moment, turn)?], budget);
    let judgement = comparison.judgement(&moment);
    Ok(Judgement {
        words: paragraph([judgement.words.clone()].into_iter().chain(judgement.cost(None))),
        ..judgement
    })
}

/// The best turn found, and some others that were weighed in the same search.
pub(crate) struct Comparison<G: Game> {
    pub(crate) best: Candidate<G>,
    /// In the order given. The first is the turn that is judged.
    pub(crate) others: Vec<Candidate<G>>,
}

impl<G: Commentary> Comparison<G> {
    /// No two of `turns` may lead to the same position.
    pub(crate) fn new(
        analyser: &impl Analyser<Game = G>,
        moment: &Moment<G>,
        turns: &[Turn<G>],
        budget: &mut Budget,
    ) -> Self {
        let question = Question { also: turns.to_vec(), ..Question::top(1) };
        let found = analyser.analyse(&moment.scene, &question, budget, &mut Rng::new(0));
        let weighed = |turn: &Turn<G>| found.iter().find(|candidate| candidate.turn == *turn).cloned();
        let others = turns.iter().map(weighed).collect::<Option<_>>();
        Self { best: found[0].clone(), others: others.expect("an analysis weighs what it is asked about") }
    }

    pub(crate) fn fault(&self, moment: &Moment<G>) -> Option<Fault<G>> {
        let (played, best) = (&self.others[0], &self.best);
        (played.turn != best.turn).then(|| G::fault(moment, played, best)).flatten()
    }

    pub(crate) fn judgement(&self, moment: &Moment<G>) -> Judgement {
        let (played, best) = (&self.others[0], &self.best);
        let sound = Judgement {
            mark: Mark::Best,
            loss: 0.0,
            given_away: None,
            exact: played.exact && best.exact,
            words: String::new(),
            better: None,
            theme: None,
            has_cost: false,
        };
        let Some(fault) = self.fault(moment) else {
            return Judgement { words: reason(moment, played, true), ..sound };
        };
        let (loss, kept) = (in_percent(moment.loss(played, best)), best.estimate.chance(moment.seat));
        let (ahead, behind) = (kept > 1.0 - LOPSIDED, kept < LOPSIDED * 2.0 / moment.state.seats() as f64);
        let by_chance = Mark::for_shortfall(loss, Mark::CHANCE_STEPS);
        let by_points = fault.points.filter(|_| ahead || behind).map_or(Mark::Good, |(_, mark)| mark);
        let mark =
            by_chance.max(by_points).max(if fault.is_oversight { Mark::Inaccuracy } else { Mark::Good });
        // Without chance, the facts tell what both turns lead to.
        let is_told = !G::TRAITS.has_chance && !fault.facts.is_empty();
        let is_plain = fault.points.is_some() || fault.is_oversight;
        let remark = match () {
            () if is_told => None,
            () if by_points > by_chance && ahead => {
                Some("So far ahead, the mark is for the points given away.")
            }
            () if by_points > by_chance => Some("So far behind, the mark is for the points given away."),
            () if !is_plain && loss < NOTABLE_LOSS => Some("Another turn looks slightly better."),
            () if !is_plain
                && mark.is_fault()
                && fault.theme == Theme::LOOK_AHEAD
                && !fault.facts.is_empty() =>
            {
                Some("No one thing is wrong with it, but another turn promises more later on.")
            }
            () => None,
        };
        let facts =
            if fault.facts.is_empty() { reason(moment, played, false) } else { paragraph(&fault.facts) };
        let advice = Moment { sequel: None, ..moment.clone() };
        Judgement {
            mark,
            loss,
            given_away: fault.points.map(|(given, _)| (10.0 * given).round() / 10.0),
            words: paragraph([facts.as_str()].into_iter().chain(remark)),
            better: Some(Line {
                actions: notation(best.turn.iter().chain(&fault.continuation)),
                reason: reason(&advice, best, true),
            }),
            theme: Some(fault.theme),
            has_cost: !is_told && by_points <= by_chance && loss >= NOTABLE_LOSS,
            ..sound
        }
    }
}
