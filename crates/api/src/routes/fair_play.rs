//! The coach keeps out of games between screens, by whichever route it is asked.

use parlour_catalog::{AnyTable, AnyView};
use parlour_core::Position;
use parlour_sitting::{Millis, Sitting};
use serde_json::Value;

use crate::backend::DatedSitting;
use crate::backend::GameStore;
use crate::problem::{Code, Problem};
use crate::visitor::Visitor;

/// After this, a game counts as laid aside, and closes the coach only to its very position.
const LIVE: Millis = 3_600_000;

/// Refuses a position, reached at the time `reached`, that is or follows from one of the visitor's rival games.
pub(super) async fn check_position(
    store: &impl GameStore,
    visitor: &Visitor,
    asked: &dyn AnyTable,
    reached: Millis,
) -> Result<(), Problem> {
    if visitor.key.is_none() {
        return Ok(());
    }
    let (rivals, view) = (store.rival_games(visitor, asked).await?, asked.view(None));
    let boards =
        [asked.position().cloned(), Some(Position::of(&view.to_json()))].map(|shown| board_of(&shown?));
    let is_at_stake = |game: &DatedSitting| {
        let played = game.sitting.table().view(None);
        let board = board_of(&Position::of(&played.to_json()));
        let has_same_board = board.is_some() && boards.contains(&board);
        let is_live = store.now().saturating_sub(game.updated_ms) < LIVE;
        // Every position follows from the start.
        played.history().last_decision().is_some()
            && game.started_ms <= reached
            && (has_same_board
                || (is_live || view.history().len() == played.history().len()) && follows(&*view, &*played))
    };
    if rivals.iter().any(is_at_stake) {
        return Err(
            Code::Forbidden.because("you are playing this position against somebody; finish that game first")
        );
    }
    Ok(())
}

/// The same for a table into which a rival game could have been copied.
pub(super) async fn check_table(
    store: &impl GameStore,
    visitor: &Visitor,
    sitting: &Sitting,
) -> Result<(), Problem> {
    if sitting.is_steered() {
        check_position(store, visitor, &**sitting.table(), sitting.terms().moved_ms()).await?;
    }
    Ok(())
}

fn follows(later: &dyn AnyView, earlier: &dyn AnyView) -> bool {
    let [actions, first_actions] =
        [later, earlier].map(|view| view.history().events().map(|event| event.text));
    parlour_catalog::continues(later, earlier) || actions.take(earlier.history().len()).eq(first_actions)
}

/// What lies on the board. Rows keep their order; things that say where they lie have none.
fn board_of(position: &Position) -> Option<Vec<Value>> {
    let mut board: Vec<Value> = position.field("board").ok()??;
    board.sort_by_cached_key(|part| part.as_object().map(|_| part.to_string()));
    Some(board)
}
