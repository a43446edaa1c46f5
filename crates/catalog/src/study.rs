//! Hints and reviews of any game, and the positions that they point to.

use parlour_coach::{Analysis, CoachError, Hint, Judgement, Listener, Request, Review, Reviewer};
use parlour_core::{Options, Participant, Record, ScriptError, Seat, Stop};

use crate::list::{game, games, replay};
use crate::{AnyTable, AnyView};

/// Who takes a person's seat when a turn is tried again.
const STAND_IN: &str = "hard";

/// See [`parlour_coach::analyse`].
pub fn analyse(view: &dyn AnyView, request: &Request, stop: &Stop) -> Result<Analysis, CoachError> {
    game(view.game_name())?.analyser().analyse(view, request, stop)
}

/// See [`parlour_coach::hint`].
pub fn hint(view: &dyn AnyView, stop: &Stop) -> Result<Hint, CoachError> {
    game(view.game_name())?.analyser().hint(view, stop)
}

/// See [`parlour_coach::judge`].
pub fn judge(view: &dyn AnyView, turn: &str, stop: &Stop) -> Result<Judgement, CoachError> {
    game(view.game_name())?.analyser().judge(view, turn, stop)
}

/// See [`parlour_coach::review`].
///
/// ```
/// use parlour_coach::{Mark, Reviewer};
/// use parlour_core::{Options, Seat, Stop};
///
/// let options = Options::default().with("width", 5).with("height", 4);
/// let record = parlour_catalog::pasted("3 3 2 2 4 4 5", &options)?;
/// let review = parlour_catalog::review(&record, Reviewer::default(), &Stop::default(), &mut |_, _| {})?;
/// let turn = &review.turns[review.turning_point.expect("seat 2 went wrong")];
/// assert_eq!((turn.seat, turn.mark), (Seat::SECOND, Some(Mark::Blunder)));
///
/// let table = parlour_catalog::position(&record, turn.from, &[])?;
/// let hint = parlour_catalog::hint(&*table.view(Some(turn.seat)), &Stop::default())?;
/// assert!(hint.exact && hint.reason.contains("two threats at once"));
/// # Ok::<(), parlour_coach::CoachError>(())
/// ```
pub fn review(
    record: &Record,
    reviewer: Reviewer,
    stop: &Stop,
    listener: &mut Listener,
) -> Result<Review, CoachError> {
    game(&record.game)?.analyser().review(record, reviewer, stop, listener)
}

/// The record of moves written elsewhere, such as `4453` or `1. d d 2. e c`, in the game that
/// [takes them](parlour_core::Traits::takes_pasted_moves).
pub fn pasted(moves: &str, options: &Options) -> Result<Record, CoachError> {
    let game = games().iter().find(|game| game.traits().takes_pasted_moves).ok_or(CoachError::Unsupported)?;
    let mut table = game.table(options, 0).map_err(ScriptError::from)?;
    table.apply_all(moves)?;
    let mut record = table.record();
    record.seed = None;
    Ok(record)
}

/// The game after its first `ply` actions and `then` some others, such as the start of a better line.
pub fn position(record: &Record, ply: usize, then: &[String]) -> Result<Box<dyn AnyTable>, CoachError> {
    let mut table = replay(&cut(record, ply)?)?;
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
    if retry.real_table.take().is_some() && table.traits().hides_things {
        return Err(CoachError::Unsupported);
    }
    retry.players = Seat::all(table.seats()).map(sitting).collect();
    let now = replay(record)?;
    if now.winners().is_none() {
        if now.keeps_secrets() {
            return Err(CoachError::Secret);
        }
        retry.seed = None;
    }
    Ok(retry)
}

fn is_built_in(game_name: &str, player: &Participant) -> bool {
    let name = player.opponent.as_deref();
    name.is_some_and(|name| game(game_name).is_ok_and(|game| game.opponent(name).is_ok()))
}

fn cut(record: &Record, ply: usize) -> Result<Record, CoachError> {
    let mut cut = Record::new(&record.game, record.options.clone());
    cut.actions = record.actions.get(..ply).ok_or(CoachError::NoSuchPosition(ply))?.to_vec();
    (cut.seed, cut.position, cut.real_table) = (record.seed, record.position.clone(), record.real_table);
    Ok(cut)
}
