//! Hints and reviews of any game, and the positions that they point to.

use parlour_catalog::{AnyTable, AnyView};
use parlour_core::{Participant, Record, Seat, Stop, ToMove};

use crate::advice::Hint;
use crate::error::CoachError;
use crate::games::{self, COACHES};
use crate::review::report::{Review, Turn};

/// Who takes a person's seat when a turn is tried again.
const STAND_IN: &str = "hard";

/// Whether the game with this name has hints, reviews and puzzles.
pub fn coaches(game: &str) -> bool {
    games::of(game).is_ok()
}

/// A hint for the seat that acts, from its view alone. Raising `stop` brings a worse hint at once.
pub fn hint(view: &dyn AnyView, stop: &Stop) -> Result<Hint, CoachError> {
    match view.to_move() {
        ToMove::Over => Err(CoachError::Over),
        ToMove::Seat(seat) if view.seat() == Some(seat) => {
            COACHES.iter().find_map(|coach| coach.hint(view, stop)).ok_or(CoachError::Unsupported)
        }
        _ => Err(CoachError::NotToMove),
    }
}

/// Reviews a game, finished or not. `progress` hears how many turns are done, and of how many.
///
/// In a running game with hidden tiles, only the turns of `viewer` are judged.
pub fn review(
    record: &Record,
    viewer: Option<Seat>,
    stop: &Stop,
    progress: &mut dyn FnMut(usize, usize),
) -> Result<Review, CoachError> {
    let mut done = 0;
    let review = games::of(&record.game)?.review(record, viewer, stop, &mut |turn, total| {
        done += usize::from(turn.is_some());
        progress(done, total);
    })?;
    if review.judged_from > 0 { Err(CoachError::Stopped) } else { Ok(review) }
}

/// As [`review`], but `listener` gets each turn as it is judged, the last one first, with the number of turns.
///
/// Raising `stop` gives the review of the turns judged so far, if there are any: see [`Review::judged_from`].
pub fn review_by_turn(
    record: &Record,
    viewer: Option<Seat>,
    stop: &Stop,
    listener: &mut dyn FnMut(&Turn, usize),
) -> Result<Review, CoachError> {
    games::of(&record.game)?.review(record, viewer, stop, &mut |turn, total| {
        if let Some(turn) = turn {
            listener(turn, total);
        }
    })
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
