//! The analysis board: positions that belong to no table.

use parlour_catalog::AnyTable;
use parlour_core::Options;
use parlour_sitting::{Millis, check_length};
use serde::{Deserialize, Serialize};

use super::exchange::{Answer, ViewJson};
use super::{coach, fair_play};
use crate::backend::{Backend, Work};
use crate::limits;
use crate::problem::{Problem, invalid};
use crate::visitor::Visitor;

#[cfg(feature = "ts")]
pub(super) type Json = (Position, PositionView, parlour_catalog::Columns);

#[derive(Deserialize)]
#[cfg_attr(feature = "ts", derive(ts_rs::TS), ts(rename = "PositionRequest"))]
pub(crate) struct Position {
    game: String,
    #[serde(default)]
    options: Options,
    #[serde(default)]
    moves: String,
}

impl Position {
    async fn table(self, backend: &impl Backend) -> Result<Box<dyn AnyTable>, Problem> {
        let replay = move |_: &_| {
            let mut table = parlour_catalog::game(&self.game)
                .map_err(invalid)?
                .table(&self.options, 0)
                .map_err(invalid)?;
            check_length(table.split(&self.moves).len())?;
            table.apply_all(&self.moves).map_err(invalid)?;
            Ok(table)
        };
        backend.think(Work::Replay, replay).await
    }

    async fn table_to_study(
        self,
        backend: &impl Backend,
        visitor: &Visitor,
    ) -> Result<Box<dyn AnyTable>, Problem> {
        visitor.key()?;
        let table = self.table(backend).await?;
        fair_play::check_position(backend.store(), visitor, &*table, Millis::MAX).await?;
        Ok(table)
    }
}

#[derive(Serialize)]
#[cfg_attr(feature = "ts", derive(ts_rs::TS))]
pub(crate) struct PositionView {
    view: ViewJson,
}

pub(super) async fn position(backend: &impl Backend, position: Position) -> Result<Answer, Problem> {
    let table = position.table(backend).await?;
    Ok(Answer::of(&PositionView { view: ViewJson::of(&*table.view(table.to_move().seat())) }))
}

pub(super) async fn analysis(
    backend: &impl Backend,
    visitor: &Visitor,
    position: Position,
) -> Result<Answer, Problem> {
    let table = position.table_to_study(backend, visitor).await?;
    let view = table.view(table.to_move().seat());
    let analyse = move |stop: &_| Ok(Answer::of(&parlour_catalog::columns(&*view, limits::ANALYSIS, stop)?));
    backend.think(Work::Study("analysis"), analyse).await
}

pub(super) async fn review(
    backend: &impl Backend,
    visitor: &Visitor,
    position: Position,
) -> Result<Answer, Problem> {
    Ok(coach::review_of(position.table_to_study(backend, visitor).await?.record()))
}
