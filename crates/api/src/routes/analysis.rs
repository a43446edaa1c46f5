//! The analysis board: positions that belong to no table.

use parlour_catalog::{AnyTable, Depth, TriedTurn, TryVerdict};
use parlour_core::{Event, Options, Position, Stop};
use parlour_sitting::{Millis, check_length};
use serde::{Deserialize, Serialize};

use super::exchange::{Answer, ViewJson};
use super::{coach, fair_play};
use crate::backend::{Backend, Work};
use crate::limits;
use crate::problem::{Code, Problem, invalid};
use crate::visitor::Visitor;

#[cfg(feature = "ts")]
pub(super) type Json = (
    PositionRequest,
    PositionView<'static>,
    parlour_catalog::Columns,
    parlour_coach::Analysis,
    Rank,
    TryVerdict,
);

#[derive(Deserialize)]
#[cfg_attr(feature = "ts", derive(ts_rs::TS))]
pub(crate) struct PositionRequest {
    game: String,
    #[serde(default)]
    options: Options,
    #[cfg_attr(feature = "ts", ts(optional))]
    position: Option<Position>,
    #[serde(default)]
    moves: String,
    /// For the candidates.
    #[serde(default)]
    depth: Depth,
}

impl PositionRequest {
    async fn table(self, backend: &impl Backend) -> Result<Box<dyn AnyTable>, Problem> {
        let replay = move |_: &_| {
            let game = parlour_catalog::game(&self.game).map_err(invalid)?;
            let mut table =
                parlour_catalog::what_if(game, &self.options, self.position.as_ref()).map_err(invalid)?;
            check_length(table.split(&self.moves).len())?;
            if !self.moves.trim().is_empty() {
                table.apply_all(&self.moves).map_err(invalid)?;
            }
            if table.real_table().is_some() {
                table.settle();
            }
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

    /// Answers with what `study` makes of the position, if the coach may look at it.
    async fn study<T: Serialize>(
        self,
        backend: &impl Backend,
        visitor: &Visitor,
        study: impl FnOnce(&dyn AnyTable, &Stop) -> Result<T, Problem> + Send + 'static,
    ) -> Result<Answer, Problem> {
        let table = self.table_to_study(backend, visitor).await?;
        backend.think(Work::Study("analysis"), move |stop| Ok(Answer::of(&study(&*table, stop)?))).await
    }
}

#[derive(Serialize)]
#[cfg_attr(feature = "ts", derive(ts_rs::TS))]
pub(crate) struct PositionView<'a> {
    view: ViewJson,
    /// All of them, with those that the position showed.
    options: &'a Options,
    events: Vec<Event<'a>>,
}

pub(super) async fn position(backend: &impl Backend, asked: PositionRequest) -> Result<Answer, Problem> {
    let table = asked.table(backend).await?;
    let view = table.view(table.to_move().seat());
    let events = view.history().events().collect();
    Ok(Answer::of(&PositionView { view: ViewJson::of(&*view), options: table.options(), events }))
}

pub(super) async fn columns(
    backend: &impl Backend,
    visitor: &Visitor,
    asked: PositionRequest,
) -> Result<Answer, Problem> {
    let solve = |table: &dyn AnyTable, stop: &Stop| {
        Ok(parlour_catalog::columns(&*table.view(table.to_move().seat()), limits::ANALYSIS, stop)?)
    };
    asked.study(backend, visitor, solve).await
}

pub(super) async fn candidates(
    backend: &impl Backend,
    visitor: &Visitor,
    asked: PositionRequest,
) -> Result<Answer, Problem> {
    let request = asked.depth.request();
    let analyse = move |table: &dyn AnyTable, stop: &Stop| {
        Ok(parlour_catalog::analyse(&*table.view(table.to_move().seat()), &request, stop)?)
    };
    asked.study(backend, visitor, analyse).await
}

#[derive(Serialize)]
#[cfg_attr(feature = "ts", derive(ts_rs::TS))]
pub(crate) struct Rank {
    /// `None` unless the moves end with a whole turn from a known hand.
    words: Option<String>,
}

pub(super) async fn rank(
    backend: &impl Backend,
    visitor: &Visitor,
    asked: PositionRequest,
) -> Result<Answer, Problem> {
    let rank = |table: &dyn AnyTable, stop: &Stop| {
        Ok(Rank { words: TriedTurn::last_at(table).map(|turn| turn.rank(stop)).transpose()? })
    };
    asked.study(backend, visitor, rank).await
}

pub(super) async fn verdict(
    backend: &impl Backend,
    visitor: &Visitor,
    asked: PositionRequest,
) -> Result<Answer, Problem> {
    let judge = |table: &dyn AnyTable, stop: &Stop| -> Result<TryVerdict, Problem> {
        let unfinished = || Code::Illegal.because("the moves must end with a whole turn from a known hand");
        Ok(TriedTurn::last_at(table).ok_or_else(unfinished)?.verdict(stop)?)
    };
    asked.study(backend, visitor, judge).await
}

pub(super) async fn review(
    backend: &impl Backend,
    visitor: &Visitor,
    asked: PositionRequest,
) -> Result<Answer, Problem> {
    Ok(coach::review_of(backend, asked.table_to_study(backend, visitor).await?.record(), None))
}
