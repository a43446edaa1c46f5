//! The analysis board.

use std::time::Duration;

use axum::Json;
use axum::extract::State;
use parlour_catalog::{AnyTable, AnyView};
use parlour_coach::Analysis;
use parlour_core::Options;
use parlour_store::Store;
use serde::Deserialize;
use serde_json::{Value, json};

use super::Shared;
use super::extract::JsonBody;
use crate::app::App;
use crate::identity::Visitor;
use crate::limits;
use crate::problem::{Code, Problem, invalid};
use crate::sitting::{Listed, Sitting, Status, check_length};

/// After this, a game counts as laid aside, and closes the board only to its very position.
const LIVE: Duration = Duration::from_hours(1);

#[derive(Deserialize)]
pub(super) struct Position {
    game: String,
    #[serde(default)]
    options: Options,
    #[serde(default)]
    moves: String,
}

impl Position {
    async fn table(self, app: &App) -> Result<Box<dyn AnyTable>, Problem> {
        app.thinkers
            .lane("position")
            .think(limits::THINKING, move |_| {
                let mut table = parlour_catalog::game(&self.game)
                    .map_err(invalid)?
                    .table(&self.options, 0)
                    .map_err(invalid)?;
                check_length(table.split(&self.moves).len())?;
                table.apply_all(&self.moves).map_err(invalid)?;
                Ok(table)
            })
            .await
    }
}

fn movers_view(table: &dyn AnyTable) -> Box<dyn AnyView> {
    table.view(table.to_move().seat())
}

pub(super) async fn position(
    State(app): Shared,
    JsonBody(position): JsonBody<Position>,
) -> Result<Json<Value>, Problem> {
    Ok(Json(json!({"view": movers_view(&*position.table(&app).await?).to_json()})))
}

pub(super) async fn analysis(
    State(app): Shared,
    visitor: Visitor,
    JsonBody(position): JsonBody<Position>,
) -> Result<Json<Analysis>, Problem> {
    let table = position.table(&app).await?;
    let view = movers_view(&*table);
    let is_at_stake = app.storage.search(move |store| is_being_played(&*table, &visitor, store)).await?;
    Code::Forbidden
        .unless(!is_at_stake, "you are playing this position against somebody; finish that game first")?;
    let work = move |stop: &_| Ok(Json(parlour_coach::analyse(&*view, limits::ANALYSIS, stop)?));
    app.thinkers.lane("analysis").study(limits::THINKING, work).await
}

/// Whether `asked` is, or follows from, the position of one of the visitor's running games against another screen.
fn is_being_played(asked: &dyn AnyTable, visitor: &Visitor, store: &mut Store) -> Result<bool, Problem> {
    let view = asked.view(None);
    for listed in Listed::all_of(visitor, store)? {
        let is_alike = listed.game == asked.game_name() && listed.options == *asked.options();
        if !is_alike || listed.winners.is_some() || listed.yours.is_empty() {
            continue;
        }
        let (sitting, _) = Sitting::load(store, &listed.id)?;
        if sitting.is_between_screens()
            && sitting.status() == Status::Playing
            && let played = sitting.table.view(None)
            && parlour_coach::continues(&*view, &*played)
            && (listed.age() < LIVE
                || (view.history().len() == played.history().len() && !view.history().is_empty()))
        {
            return Ok(true);
        }
    }
    Ok(false)
}
