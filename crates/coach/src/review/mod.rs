//! A game explained, turn by turn.

mod report;
mod summary;
mod turns;

use parlour_catalog::AnyTable;
use parlour_core::{Game, Participant, Record, Seat, Stop, Table};

pub(crate) use report::points;
pub use report::{Mark, Review, SeatReview, Turn};

use crate::hint::notation;
use crate::tutor::{Played, Tutor, play_words};
use crate::{CoachError, coach};

const MAX_TURNS: usize = 2000;
/// Who takes a person's seat when a turn is tried again.
const STAND_IN: &str = "hard";

/// Reviews a game, finished or not. `progress` hears how many turns are done, and of how many.
///
/// In a running game with hidden tiles, only the turns of `viewer` are judged.
pub fn review(
    record: &Record,
    viewer: Option<Seat>,
    stop: &Stop,
    progress: &mut dyn FnMut(usize, usize),
) -> Result<Review, CoachError> {
    coach::of(&record.game)?.review(record, viewer, stop, progress)
}

/// The game after its first `ply` actions and `then` some others, such as the start of a better line.
pub fn position(record: &Record, ply: usize, then: &[String]) -> Result<Box<dyn AnyTable>, CoachError> {
    let mut table = parlour_catalog::replay(&cut(record, ply)?)?;
    then.iter().try_for_each(|action| table.apply(action))?;
    Ok(table)
}

/// A new game from just after the first `ply` actions, with a person to move and computers in all other seats.
///
/// Chance falls as it did if the game is over, and afresh if not, so that a retry foretells nothing.
/// A running game with hidden tiles is refused.
pub fn retry(record: &Record, ply: usize) -> Result<Record, CoachError> {
    let table = position(record, ply, &[])?;
    let mover = table.to_move().seat().ok_or(CoachError::NoSuchPosition(ply))?;
    let sitting = |seat: Seat| match record.players.get(seat.index()) {
        Some(player) if seat == mover && player.opponent.is_none() => player.clone(),
        _ if seat == mover => Participant::person("You"),
        // A record may name an outside program, which must never be run on its word.
        Some(player) if is_built_in(&record.game, player) => player.clone(),
        _ => Participant::computer("Computer", STAND_IN),
    };
    let mut retry = cut(record, ply)?;
    retry.players = Seat::all(table.seats()).map(sitting).collect();
    let now = parlour_catalog::replay(record)?;
    if now.winners().is_none() {
        if now.open_history().has_secrets() {
            return Err(CoachError::Secret);
        }
        retry.seed = None;
    }
    Ok(retry)
}

fn is_built_in(game: &str, player: &Participant) -> bool {
    let name = player.opponent.as_deref();
    name.is_some_and(|name| parlour_catalog::game(game).is_ok_and(|game| game.opponent(name).is_ok()))
}

fn cut(record: &Record, ply: usize) -> Result<Record, CoachError> {
    let mut cut = Record::new(&record.game, record.options.clone());
    cut.actions = record.actions.get(..ply).ok_or(CoachError::NoSuchPosition(ply))?.to_vec();
    cut.seed = record.seed;
    Ok(cut)
}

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
