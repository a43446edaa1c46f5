//! The ranked turns of a position, with their reasons. A hint is the first.

use std::time::Duration;

use parlour_core::{Game, PlayError, Rng, Seat, Stop, Thinking, ToMove, View};
use parlour_search::{Analyser, Budget, Candidate, Question, Turn, points};
use serde::Serialize;
use web_time::Instant;

use crate::commentary::{Commentary, Moment};
use crate::english::{Finish, notation, paragraph, whole_percent};
use crate::error::CoachError;
use crate::percent::{chance_in_percent, chances_in_percent, in_percent};

/// What is asked of an analysis.
#[derive(Clone, Debug)]
pub struct Request {
    /// How many turns to list, from 1 to [`Request::MAX_TOP`].
    pub top: usize,
    /// The budget, up to [`Request::MAX_NODES`]; by default the game's own. The same budget gives the same answer.
    pub nodes: Option<u64>,
    /// A time after which to answer, even if nodes are left.
    pub time: Option<Duration>,
    /// The actions of a whole turn, to weigh beside the others.
    pub turn: Option<String>,
    /// How many threads may search. They change nothing in the answer.
    pub threads: usize,
}

impl Request {
    /// How many turns are listed by default. At least so many are searched, so that fewer are the same ones.
    pub const TOP: usize = 5;
    /// The most turns that are listed.
    pub const MAX_TOP: usize = 100;
    /// The largest budget.
    pub const MAX_NODES: u64 = 1_000_000_000;
}

impl Default for Request {
    fn default() -> Self {
        Self { top: Self::TOP, nodes: None, time: None, turn: None, threads: 1 }
    }
}

/// The best turns of the seat to move. Chances are from 0 to 100, and a draw is worth half a win.
#[derive(Clone, Debug, PartialEq, Serialize)]
#[cfg_attr(feature = "ts", derive(ts_rs::TS))]
#[non_exhaustive]
pub struct Analysis {
    /// Who is to move.
    pub seat: Seat,
    /// Each seat's chances after the best turn.
    pub chances: Vec<f64>,
    /// Whether every candidate is proven.
    pub exact: bool,
    /// Best first. No two lead to the same position.
    pub candidates: Vec<RankedTurn>,
}

/// One way to finish the turn.
#[derive(Clone, Debug, PartialEq, Serialize)]
#[cfg_attr(feature = "ts", derive(ts_rs::TS))]
#[non_exhaustive]
pub struct RankedTurn {
    /// The rest of the turn, in order.
    pub actions: Vec<String>,
    /// The mover's chance after it.
    pub chance: f64,
    /// How far more search could move that, 19 times in 20.
    pub error: f64,
    /// Whether the chance is proven.
    pub exact: bool,
    /// What the turn scores.
    pub points: i32,
    /// What it achieves and risks, in plain words.
    pub reason: String,
    /// Whether it is the turn that was [asked about](Request::turn).
    pub yours: bool,
}

/// The best way found to finish a turn.
#[derive(Clone, Debug, PartialEq, Eq, Serialize)]
#[cfg_attr(feature = "ts", derive(ts_rs::TS))]
#[non_exhaustive]
pub struct Hint {
    /// The rest of the turn, in order.
    pub actions: Vec<String>,
    /// Why, in plain words.
    pub reason: String,
    /// Whether its result is proven.
    pub exact: bool,
}

/// Ranks the turns of the seat that acts, from its view alone. Raising `stop` brings a worse answer at once.
pub fn analyse<A: Analyser<Game: Commentary>>(
    analyser: &A,
    view: &View<A::Game>,
    request: &Request,
    stop: &Stop,
) -> Result<Analysis, CoachError> {
    let moment = moment_of(view)?;
    let nodes = request.nodes.unwrap_or_else(|| analyser.effort(&moment.state).analysis);
    if !(1..=Request::MAX_TOP).contains(&request.top) || nodes > Request::MAX_NODES {
        return Err(CoachError::TooMuch { top: Request::MAX_TOP, nodes: Request::MAX_NODES });
    }
    let also =
        request.turn.iter().map(|text| whole_turn(analyser, &moment, text)).collect::<Result<_, _>>()?;
    let question = Question { also, ..Question::top(request.top.max(Request::TOP)) };
    let deadline = request.time.and_then(|time| Instant::now().checked_add(time));
    let thinking = Thinking::new(Rng::new(0)).until(deadline).stopped_by(stop);
    let mut budget = Budget::new(&thinking, nodes).at_most(nodes).on_threads(request.threads);
    let found = analyser.analyse(&moment.scene, &question, &mut budget, &mut Rng::new(0));
    let found = Question { top: request.top, ..question.clone() }.answer(moment.seat, found);
    let ranked = |(place, candidate): (usize, &Candidate<A::Game>)| RankedTurn {
        actions: notation(&candidate.turn),
        chance: chance_in_percent(candidate.estimate.chance(moment.seat), candidate.exact),
        error: if candidate.exact { 0.0 } else { in_percent(candidate.error).max(0.1) },
        exact: candidate.exact,
        points: points(&moment.state, &candidate.turn),
        reason: reason(&moment, candidate, place == 0),
        yours: question.also.contains(&candidate.turn),
    };
    let best = found.first().ok_or(CoachError::NotToMove)?;
    Ok(Analysis {
        seat: moment.seat,
        chances: chances_in_percent(&best.estimate, best.exact),
        exact: found.iter().all(|candidate| candidate.exact),
        candidates: found.iter().enumerate().map(ranked).collect(),
    })
}

/// The first candidate of the usual analysis.
pub fn hint<A: Analyser<Game: Commentary>>(
    analyser: &A,
    view: &View<A::Game>,
    stop: &Stop,
) -> Result<Hint, CoachError> {
    let mut analysis = analyse(analyser, view, &Request { top: 1, ..Request::default() }, stop)?;
    let RankedTurn { actions, reason, exact, .. } = analysis.candidates.swap_remove(0);
    Ok(Hint { actions, reason, exact })
}

pub(crate) fn moment_of<G: Game>(view: &View<G>) -> Result<Moment<'_, G>, CoachError> {
    match view.to_move {
        ToMove::Over => Err(CoachError::Over),
        ToMove::Chance => Err(CoachError::ChanceFirst),
        ToMove::Seat(seat) if view.seat == Some(seat) => {
            Ok(Moment { history: Some(&view.history), ..Moment::new(seat, view.scene.clone()) })
        }
        ToMove::Seat(_) => Err(CoachError::NotToMove),
    }
}

/// The actions in `text`, if they are legal and just finish the turn.
pub(crate) fn whole_turn<A: Analyser>(
    analyser: &A,
    moment: &Moment<A::Game>,
    text: &str,
) -> Result<Turn<A::Game>, CoachError> {
    let (mut state, mut turn) = (moment.state.clone(), Turn::<A::Game>::new());
    for word in moment.state.split(text) {
        if state.to_move() != ToMove::Seat(moment.seat) {
            return Err(CoachError::PastTheTurn(turn.len()));
        }
        let played = state.parse(word).and_then(|action| state.try_play(action).map(|()| action));
        turn.push(played.map_err(|refusal| PlayError::Refused(Box::new(refusal)))?);
    }
    if state.to_move() == ToMove::Seat(moment.seat) {
        return Err(CoachError::PartOfATurn(paragraph(analyser.turns(&state, 1).concat())));
    }
    Ok(turn)
}

/// The game's facts about a turn, or else what the numbers say.
pub(crate) fn reason<G: Commentary>(moment: &Moment<G>, candidate: &Candidate<G>, is_best: bool) -> String {
    let facts = G::merit(moment, candidate, is_best);
    if !facts.is_empty() {
        return paragraph(facts);
    }
    let scored = points(&moment.state, &candidate.turn);
    let outlook = match parlour_search::after(&moment.state, &candidate.turn).winners() {
        Some(winners) => Finish::of(winners, moment.seat).to_string(),
        None => format!(
            "It leaves about {}% to win.",
            whole_percent(chance_in_percent(candidate.estimate.chance(moment.seat), candidate.exact))
        ),
    };
    paragraph((scored != 0).then(|| format!("Scores {scored}.")).into_iter().chain([outlook]))
}
