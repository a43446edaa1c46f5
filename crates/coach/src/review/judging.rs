//! Going through a game, from its last turn to its first.

use parlour_core::{Cause, Game, History, Record, Seat, Stop, Table};
use parlour_search::{Analyser, Estimate, Sight, in_order};

use super::findings::{Findings, Standing, Weigher};
use super::remarks::{Luck, Resignation, Unjudged};
use super::report::{Review, Turn};
use super::summary::Notes;
use super::turns::{Played, split};
use crate::commentary::Commentary;
use crate::english::paragraph;
use crate::error::CoachError;
use crate::percent::{chance_in_percent, chances_in_percent, in_percent};
use crate::theme::Theme;

/// Luck of so many points of winning chance is put into words.
const NOTABLE_LUCK: f64 = 10.0;

/// Hears the number of turns: at first with no turn, and then with each that is done, the last one first.
pub type Listener<'a> = dyn FnMut(Option<&Turn>, usize) + 'a;

/// Who a review is for.
#[derive(Clone, Copy, Debug, Default)]
pub struct Reviewer {
    /// The seat that the lessons are for. While a game has secrets, only its turns are judged, and the graph
    /// uses only what it can see.
    pub seat: Option<Seat>,
    /// Whether the secrets of a running game are no secret to them, as to one who holds its record file.
    pub sees_all: bool,
    /// How many threads may work. They change nothing in the review.
    pub threads: usize,
}

/// Each seat's chances, from 0 to 100, as the graph of a finished game shows them for `state` after so many `turns`.
pub fn standing<A: Analyser<Game: Commentary>>(analyser: &A, state: &A::Game, turns: usize) -> Vec<f64> {
    chances(
        &Weigher { analyser, sight: Sight::Everything, stop: &Stop::default(), index: turns }.standing(state),
    )
}

/// Reviews a game, finished or not.
///
/// Raising `stop` gives the review of the turns judged so far, if there are any: see [`Review::judged_from`].
pub fn review<A: Analyser<Game: Commentary>>(
    analyser: &A,
    record: &Record,
    reviewer: Reviewer,
    stop: &Stop,
    listener: &mut Listener,
) -> Result<Review, CoachError> {
    let table = Table::<A::Game>::from_record(record)?;
    let (first, played) = split(&table)?;
    let viewer = reviewer.seat.filter(|seat| seat.index() < table.seats());
    let has_secrets = A::Game::TRAITS.hides_things && table.winners().is_none() && !reviewer.sees_all;
    let (sight, history) = match table.real_table().filter(|_| A::Game::TRAITS.hides_things) {
        Some(real) => (Sight::Of(real.own_seat), table.open_history()),
        None if has_secrets => (Sight::Of(viewer), table.view(viewer).history),
        None => (Sight::Everything, table.open_history()),
    };
    let mut turns: Vec<_> =
        played.iter().zip(1..).map(|(turn, number)| unjudged(turn, number, &history, record)).collect();
    let excuses: Vec<_> = turns.iter().map(|turn| excuse(turn, sight)).collect();
    listener(None, played.len());

    let weigher = |index| Weigher { analyser, sight, stop, index };
    let mut later = weigher(played.len()).standing(played.last().map_or(&first, |last| &last.after));
    let (mut themes, mut judged_from) = (vec![None; turns.len()], turns.len());
    let weigh = |&index: &usize| match excuses[index] {
        _ if stop.is_raised() => None,
        Some(Unjudged::Opening | Unjudged::Secret) => Some(weigher(index).glance(&played[index])),
        _ => Some(weigher(index).judge(&played[index], played.get(index + 1))),
    };
    in_order(&(0..played.len()).rev().collect::<Vec<_>>(), reviewer.threads, weigh, |found| {
        // A search that was cut short says nothing that can be trusted.
        let Some(found) = found.filter(|_| !stop.is_raised()) else { return };
        judged_from -= 1;
        let turn = &mut turns[judged_from];
        turn.words = paragraph(excuses[judged_from]);
        themes[judged_from] = write_in(turn, &played[judged_from], &found, &later);
        listener(Some(turn), played.len());
        later = found.before;
    });
    if judged_from == turns.len() && stop.is_raised() {
        return Err(CoachError::Stopped);
    }
    for turn in &mut turns[..judged_from] {
        (turn.before, turn.chances) = (chances(&later), chances(&later));
    }
    let resigned =
        record.concession.as_ref().filter(|end| end.cause == Cause::Resignation && !stop.is_raised());
    let resignation = resigned.and_then(|end| {
        let Standing { estimate, exact, .. } = weigher(played.len()).standing(table.state());
        Resignation::new(end.seat, chance_in_percent(estimate.chance(end.seat), exact), exact, table.seats())
    });
    let notes = Notes {
        record,
        viewer,
        winners: table.winners(),
        sight: A::Game::TRAITS.hides_things.then_some(sight),
        source_of_luck: A::Game::LUCK,
        start: chances(&later),
        start_is_exact: later.exact,
        resignation,
        turns,
        themes,
        judged_from,
    };
    Ok(notes.conclude())
}

fn chances(standing: &Standing) -> Vec<f64> {
    chances_in_percent(&standing.estimate, standing.exact)
}

fn unjudged<G: Game>(turn: &Played<G>, number: usize, history: &History, record: &Record) -> Turn {
    let from = turn.steps.iter().find(|step| step.is_choice()).map_or(turn.to, |step| step.from);
    let events: Vec<_> = history.since(from).take(turn.to - from).collect();
    let decided = events.iter().rposition(|event| !event.chance).map_or(0, |last| last + 1);
    Turn {
        number,
        seat: turn.seat,
        from,
        to: turn.to,
        actions: events[..decided].iter().map(|event| event.text.into()).collect(),
        opening: from < record.opening(),
        before: Vec::new(),
        chances: Vec::new(),
        mark: None,
        choices: 0,
        loss: 0.0,
        given_away: None,
        luck: None,
        surprise: 0.0,
        exact: false,
        words: Unjudged::NotReached.to_string(),
        theme: None,
        better: None,
    }
}

fn excuse(turn: &Turn, sight: Sight) -> Option<Unjudged> {
    match sight {
        _ if turn.opening => Some(Unjudged::Opening),
        Sight::Of(viewer) if viewer != Some(turn.seat) => Some(Unjudged::Secret),
        _ => turn.actions.is_empty().then_some(Unjudged::NoDecision),
    }
}

/// Fills in the figures and the words, and gives the kind of fault.
fn write_in<G: Commentary>(
    turn: &mut Turn,
    played: &Played<G>,
    found: &Findings,
    after: &Standing,
) -> Option<Theme> {
    let seat = turn.seat;
    (turn.before, turn.chances, turn.exact) = (chances(&found.before), chances(after), found.before.exact);
    let change = turn.chances[seat.index()] - turn.before[seat.index()];
    let forecasts: Vec<&Estimate> = found.forecasts.iter().chain([&after.forecast]).collect();
    let strokes = played.steps.iter().zip(forecasts.windows(2)).filter(|(step, _)| !step.is_choice());
    let strokes = strokes
        .map(|(step, pair)| (Some(G::luck(&step.actions)), pair[1].chance(seat) - pair[0].chance(seat)));
    let strokes: Vec<_> = [(None, found.hidden_luck)].into_iter().chain(strokes).collect();
    turn.luck = (!found.forecasts.is_empty()).then(|| in_percent(strokes.iter().map(|(_, luck)| luck).sum()));
    turn.loss = in_percent(found.judgements.iter().map(|judgement| judgement.loss / 100.0).sum());
    turn.surprise = in_percent((change - turn.luck.unwrap_or(0.0) + turn.loss) / 100.0);
    turn.choices = found.choices;

    let mut sentences: Vec<_> =
        Some(std::mem::take(&mut turn.words)).into_iter().filter(|words| !words.is_empty()).collect();
    let choices = played.steps.iter().filter(|step| step.is_choice());
    let worst = found
        .judgements
        .iter()
        .zip(choices)
        .max_by(|(a, _), (b, _)| a.mark.cmp(&b.mark).then(a.loss.total_cmp(&b.loss)));
    if let Some((worst, step)) = worst {
        sentences.extend([worst.words.clone()].into_iter().chain(worst.cost(Some(-change))));
        (turn.mark, turn.given_away, turn.theme) =
            (Some(worst.mark), worst.given_away, worst.theme.map(|theme| theme.title));
        turn.exact = found.judgements.iter().all(|judgement| judgement.exact) && found.before.exact;
        // A better line starts where the turn does, also if it parts from it later.
        turn.better = worst.better.clone().map(|mut line| {
            line.actions.splice(..0, turn.actions[..step.from - turn.from].iter().cloned());
            line
        });
    }
    let luck = strokes.into_iter().map(|(source, luck)| Luck { source, points: in_percent(luck) });
    sentences.extend(luck.filter(|luck| luck.points.abs() >= NOTABLE_LUCK).map(|luck| luck.to_string()));
    turn.words = paragraph(sentences);
    worst.and_then(|(worst, _)| worst.theme)
}
