//! The analysis, the coach and the trainer of a game of any type.

use std::error::Error;
use std::marker::PhantomData;
use std::ops::ControlFlow;

use parlour_coach::{Analysis, CoachError, Commentary, Hint, Judgement, Listener, Request, Review, Reviewer};
use parlour_core::{Encoding, Game, Record, Stop, Table, View};
use parlour_learn::{Course, Trainable};
use parlour_search::luck;

use crate::sealed::Sealed;
use crate::{AnyTable, AnyView};

/// All that a game needs for its line in the catalog: a value that can be trained, words, and an encoding.
pub trait Listable: Trainable<Game: Commentary + Encoding> {}

impl<A: Trainable<Game: Commentary + Encoding>> Listable for A {}

/// The thinking of a game of any type, by its built-in weights. A view or a table of another game is refused.
pub trait AnyAnalyser: Sealed + Sync {
    /// See [`parlour_coach::analyse`].
    fn analyse(&self, view: &dyn AnyView, request: &Request, stop: &Stop) -> Result<Analysis, CoachError>;
    /// See [`parlour_coach::hint`].
    fn hint(&self, view: &dyn AnyView, stop: &Stop) -> Result<Hint, CoachError>;
    /// See [`parlour_coach::judge`].
    fn judge(&self, view: &dyn AnyView, turn: &str, stop: &Stop) -> Result<Judgement, CoachError>;
    /// See [`parlour_coach::review`].
    fn review(
        &self,
        record: &Record,
        reviewer: Reviewer,
        stop: &Stop,
        listener: &mut Listener,
    ) -> Result<Review, CoachError>;
    /// See [`parlour_coach::standing`].
    fn standing(&self, table: &dyn AnyTable, turns: usize) -> Result<Vec<f64>, CoachError>;
    /// See [`parlour_search::luck`]. It is of the whole game at `table`, and its noise comes from the table's seed.
    fn luck(&self, table: &dyn AnyTable) -> Result<Vec<f64>, CoachError>;
    /// See [`parlour_learn::train`]. The games begin as that at `start` stands. It gives the file of weights.
    fn train(
        &self,
        start: &dyn AnyTable,
        course: Course,
        report: &mut dyn FnMut(usize, f64) -> ControlFlow<()>,
    ) -> Result<Vec<u8>, Box<dyn Error + Send + Sync>>;
}

pub(crate) struct Typed<A>(pub(crate) PhantomData<A>);

impl<A> Sealed for Typed<A> {}

fn typed_view<G: Game>(view: &dyn AnyView) -> Result<&View<G>, CoachError> {
    view.typed().ok_or(CoachError::Unsupported)
}

fn typed_table<G: Game>(table: &dyn AnyTable) -> Result<&Table<G>, CoachError> {
    table.typed().ok_or(CoachError::Unsupported)
}

impl<A: Listable> AnyAnalyser for Typed<A> {
    fn analyse(&self, view: &dyn AnyView, request: &Request, stop: &Stop) -> Result<Analysis, CoachError> {
        parlour_coach::analyse(&A::default(), typed_view(view)?, request, stop)
    }

    fn hint(&self, view: &dyn AnyView, stop: &Stop) -> Result<Hint, CoachError> {
        parlour_coach::hint(&A::default(), typed_view(view)?, stop)
    }

    fn judge(&self, view: &dyn AnyView, turn: &str, stop: &Stop) -> Result<Judgement, CoachError> {
        parlour_coach::judge(&A::default(), typed_view(view)?, turn, stop)
    }

    fn review(
        &self,
        record: &Record,
        reviewer: Reviewer,
        stop: &Stop,
        listener: &mut Listener,
    ) -> Result<Review, CoachError> {
        parlour_coach::review(&A::default(), record, reviewer, stop, listener)
    }

    fn standing(&self, table: &dyn AnyTable, turns: usize) -> Result<Vec<f64>, CoachError> {
        Ok(parlour_coach::standing(&A::default(), typed_table(table)?.state(), turns))
    }

    fn luck(&self, table: &dyn AnyTable) -> Result<Vec<f64>, CoachError> {
        let table = typed_table::<A::Game>(table).ok().filter(|table| table.real_table().is_none());
        let (table, start) = table.map(|table| (table, table.start())).ok_or(CoachError::Unsupported)?;
        let actions: Vec<_> =
            table.open_history().events().filter_map(|event| start.parse(event.text).ok()).collect();
        // Another seed than the game's, whose dice a forecast must not foretell.
        Ok(luck(&A::default(), start, &actions, !table.seed()))
    }

    fn train(
        &self,
        start: &dyn AnyTable,
        course: Course,
        report: &mut dyn FnMut(usize, f64) -> ControlFlow<()>,
    ) -> Result<Vec<u8>, Box<dyn Error + Send + Sync>> {
        Ok(parlour_learn::train::<A>(typed_table(start)?.state(), course, report)?.to_bytes())
    }
}
