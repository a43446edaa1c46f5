//! Going through a game with its tutor.

use std::fmt::Display;

use parlour_core::{Game, Record, Seat, Stop, Table};

use super::report::{Review, Turn};
use super::summary::Findings;
use super::turns;
use crate::chances::points;
use crate::error::CoachError;
use crate::facts::english::paragraph;
use crate::facts::review::Remark;
use crate::facts::theme::Theme;
use crate::mark::Mark;
use crate::tutor::{Judgement, Outlook, Played, Shortfall, Sight, Tutor, play_words};

const MAX_TURNS: usize = 2000;
/// With less than this chance to win, or to lose, a game of two is lopsided.
const LOPSIDED: f64 = 0.2;

/// Hears the number of turns: at first with no turn, and then with each that is done.
pub(crate) type Listener<'a> = dyn FnMut(Option<&Turn>, usize) + 'a;

pub(crate) fn with_tutor<T: Tutor>(
    record: &Record,
    viewer: Option<Seat>,
    stop: &Stop,
    listener: &mut Listener,
) -> Result<Review, CoachError> {
    let table = Table::<T::Game>::from_record(record)?;
    let start = T::Game::new(table.options()).map_err(parlour_core::ScriptError::from)?;
    let actions = play_words(&mut start.clone(), table.open_history().events().map(|event| event.text));
    let played = turns::split(&start, &actions, MAX_TURNS).ok_or(CoachError::TooLong(MAX_TURNS))?;
    let viewer = viewer.filter(|seat| seat.index() < table.seats());
    let has_secrets = T::Game::TRAITS.hides_things && table.winners().is_none();
    let (sight, history) = if has_secrets {
        (Sight::Of(viewer), table.view(viewer).history)
    } else {
        (Sight::Everything, table.open_history())
    };
    let unjudged = |(index, turn): (usize, &Played<T::Game>)| Turn {
        number: index + 1,
        seat: turn.seat,
        from: turn.history.len(),
        to: turn.end,
        actions: history
            .since(turn.history.len())
            .take(turn.decisions.len())
            .map(|event| event.text.into())
            .collect(),
        opening: turn.history.len() < record.opening(),
        before: Vec::new(),
        chances: Vec::new(),
        mark: None,
        loss: 0.0,
        given_away: None,
        luck: None,
        exact: false,
        words: Remark::NotReached.to_string(),
        better: None,
    };
    let mut turns: Vec<_> = played.iter().enumerate().map(unjudged).collect();
    let (mut themes, mut judged_from) = (vec![None; turns.len()], turns.len());
    listener(None, played.len());

    // Late positions are the quickest to solve, and what they teach the solver speeds up the earlier ones.
    let mut tutor = T::new(played.len(), sight, stop);
    let mut outlook = match played.last() {
        Some(last) => tutor.outlook(&last.after, &actions[..last.end]),
        None => tutor.outlook(&start, &[]),
    };
    for (index, turn) in played.iter().enumerate().rev() {
        let mut reviewed = turns[index].clone();
        let is_secret = has_secrets && viewer != Some(turn.seat);
        let before = if reviewed.opening || is_secret {
            let before = tutor.outlook(&turn.before, turn.history);
            reviewed.exact = before.exact;
            reviewed.words = if reviewed.opening { Remark::Opening } else { Remark::Secret }.to_string();
            before
        } else {
            let judgement = tutor.judge(turn, &outlook);
            themes[index] = judgement.shortfall.as_ref().map(|shortfall| shortfall.theme);
            write_in(&mut reviewed, &judgement);
            judgement.before
        };
        // A search that was cut short says nothing that can be trusted.
        if stop.is_raised() {
            break;
        }
        (reviewed.before, reviewed.chances) = (chances(&before), chances(&outlook));
        listener(Some(&reviewed), played.len());
        (turns[index], judged_from, outlook) = (reviewed, index, before);
    }
    if judged_from == turns.len() && stop.is_raised() {
        return Err(CoachError::Stopped);
    }
    for turn in &mut turns[..judged_from] {
        (turn.before, turn.chances) = (chances(&outlook), chances(&outlook));
    }
    let findings = Findings {
        record,
        viewer,
        winners: table.winners(),
        hides_things: T::Game::TRAITS.hides_things,
        source_of_luck: T::LUCK,
        start: chances(&outlook),
        start_is_exact: outlook.exact,
        turns,
        themes,
        judged_from,
    };
    Ok(findings.conclude())
}

fn chances(outlook: &Outlook) -> Vec<f64> {
    outlook.shares.iter().copied().map(points).collect()
}

fn write_in<A: Display, F: Display>(turn: &mut Turn, judgement: &Judgement<A, F>) {
    let mut sentences: Vec<_> = judgement.facts.iter().map(F::to_string).collect();
    (turn.mark, turn.exact, turn.luck) = (Some(Mark::Best), judgement.exact, judgement.luck.map(points));
    if let Some(shortfall) = &judgement.shortfall {
        let (mark, remark) = weigh(shortfall, &judgement.before.shares, turn.seat);
        (turn.mark, turn.loss) = (Some(mark), points(shortfall.loss));
        turn.given_away = shortfall.points.map(|(given, _)| (10.0 * given).round() / 10.0);
        turn.better = Some(shortfall.better.line());
        let is_unexplained = shortfall.theme == Theme::LookAhead && shortfall.points.is_none();
        if mark.is_fault() && is_unexplained && judgement.luck.is_some() {
            sentences.push(Remark::NoOneFault.to_string());
        }
        // Without chance, the facts have already told what both moves lead to.
        sentences.extend(remark.filter(|_| judgement.luck.is_some()).map(|remark| remark.to_string()));
    }
    sentences.extend(judgement.fortune.iter().map(F::to_string));
    turn.words = paragraph(sentences);
}

/// The mark, and what it rests on.
fn weigh<A, F>(shortfall: &Shortfall<A, F>, before: &[f64], seat: Seat) -> (Mark, Option<Remark>) {
    let (ahead, behind) =
        (shortfall.kept > 1.0 - LOPSIDED, shortfall.kept < LOPSIDED * 2.0 / before.len() as f64);
    let by_chance = Mark::for_shortfall(points(shortfall.loss), Mark::CHANCE_STEPS);
    let by_points = shortfall.points.filter(|_| ahead || behind).map_or(Mark::Good, |(_, mark)| mark);
    let least = if shortfall.oversight { Mark::Inaccuracy } else { Mark::Good };
    let remark = if by_points > by_chance {
        Some(Remark::JudgedByPoints { ahead })
    } else if shortfall.loss >= 0.015 {
        Some(Remark::Costs { loss: shortfall.loss, exceeds_graph: shortfall.loss > before[seat.index()] })
    } else {
        (!shortfall.oversight && shortfall.points.is_none()).then_some(Remark::SlightlyWorse)
    };
    (by_chance.max(by_points).max(least), remark)
}
