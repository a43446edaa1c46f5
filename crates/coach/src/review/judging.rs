//! Going through a game with its tutor.

use parlour_core::{Game, Record, Seat, Stop, Table};

use super::report::{Mark, Review, Turn, points};
use super::{summary, turns};
use crate::advice::notation;
use crate::error::CoachError;
use crate::tutor::{Played, Tutor, play_words};

const MAX_TURNS: usize = 2000;

pub(crate) fn with_tutor<T: Tutor>(
    record: &Record,
    viewer: Option<Seat>,
    stop: &Stop,
    progress: &mut dyn FnMut(usize, usize),
) -> Result<Review, CoachError> {
    let table = Table::<T::Game>::from_record(record)?;
    let start = T::Game::new(table.options()).map_err(parlour_core::ScriptError::from)?;
    let actions = play_words(&mut start.clone(), table.open_history().events().map(|event| event.text));
    let played = turns::split(&start, &actions, MAX_TURNS).ok_or(CoachError::TooLong(MAX_TURNS))?;
    let is_private = |seat| T::SECRETS && table.winners().is_none() && viewer != Some(seat);
    let public_history = table.view(viewer).history;

    // Late positions are the quickest to solve, and what they teach the solver speeds up the earlier ones.
    let mut tutor = T::new(played.len(), stop);
    let mut turns = Vec::new();
    for (index, turn) in played.iter().enumerate().rev() {
        progress(turns.len(), played.len());
        let outlook = tutor.outlook(&turn.after, &actions[..turn.end]);
        let mut reviewed = Turn::unjudged(index + 1, turn, &outlook);
        if is_private(turn.seat) {
            let seen = public_history.since(reviewed.from).take(turn.decisions.len());
            reviewed.actions = seen.map(|event| event.text.to_owned()).collect();
        } else {
            judge(&mut tutor, turn, &mut reviewed);
        }
        if stop.is_raised() {
            return Err(CoachError::Stopped);
        }
        turns.push(reviewed);
    }
    turns.reverse();
    let opening = tutor.outlook(played.first().map_or(&start, |turn| &turn.before), &[]);
    progress(turns.len(), turns.len());
    Ok(summary::conclude(record, table.winners(), &opening, turns, T::LUCK))
}

fn judge<T: Tutor>(tutor: &mut T, turn: &Played<T::Game>, reviewed: &mut Turn) {
    let judgement = tutor.judge(turn);
    reviewed.actions = notation(&turn.decisions);
    reviewed.mark = Some(Mark::of(&judgement));
    reviewed.loss = points(judgement.loss);
    reviewed.luck = tutor.luck(turn).map(points);
    reviewed.exact = judgement.exact;
    reviewed.words = judgement.words;
    reviewed.better = judgement.better;
}
