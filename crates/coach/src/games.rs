//! The list of coached games, with their types erased.

use std::marker::PhantomData;

use parlour_catalog::AnyView;
use parlour_core::{Game, Record, Seat, Stop};

use crate::advice::{Hint, Line};
use crate::error::CoachError;
use crate::review::judging;
use crate::review::report::Review;
use crate::task::{Attempt, Entry, PuzzleRules, Task};
use crate::tutor::Tutor;
use crate::{chickapig, four, qwirkle};

pub(crate) static COACHES: &[&dyn Coach] = &[
    &Typed::<chickapig::ChickapigTutor>(PhantomData),
    &Typed::<qwirkle::QwirkleTutor>(PhantomData),
    &Typed::<four::FourTutor>(PhantomData),
];

/// The coach of the game with this name or title.
pub(crate) fn of(game: &str) -> Result<&'static dyn Coach, CoachError> {
    let name = parlour_catalog::game(game)?.name();
    COACHES.iter().copied().find(|coach| coach.game() == name).ok_or(CoachError::Unsupported)
}

pub(crate) trait Coach: Sync {
    fn game(&self) -> &'static str;
    /// `None` for a view of another game.
    fn hint(&self, view: &dyn AnyView, stop: &Stop) -> Option<Hint>;
    fn review(
        &self,
        record: &Record,
        viewer: Option<Seat>,
        stop: &Stop,
        progress: &mut dyn FnMut(usize, usize),
    ) -> Result<Review, CoachError>;
    fn bank(&self) -> &'static str;
    fn prompt(&self, entry: Entry) -> String;
    fn solution(&self, entry: Entry) -> Line;
    fn attempt(&self, entry: Entry, tried: &[String]) -> Result<Attempt, CoachError>;
}

struct Typed<T>(PhantomData<fn() -> T>);

impl<T: Tutor<Game: PuzzleRules>> Coach for Typed<T> {
    fn game(&self) -> &'static str {
        T::Game::NAME
    }

    fn hint(&self, view: &dyn AnyView, stop: &Stop) -> Option<Hint> {
        Some(T::new(1, stop).hint(view.typed()?))
    }

    fn review(
        &self,
        record: &Record,
        viewer: Option<Seat>,
        stop: &Stop,
        progress: &mut dyn FnMut(usize, usize),
    ) -> Result<Review, CoachError> {
        judging::with_tutor::<T>(record, viewer, stop, progress)
    }

    fn bank(&self) -> &'static str {
        T::Game::BANK
    }

    fn prompt(&self, entry: Entry) -> String {
        T::Game::prompt(&Task::new(entry))
    }

    fn solution(&self, entry: Entry) -> Line {
        let task = Task::<T::Game>::new(entry);
        Line::new(&task.solution, T::Game::explain(&task))
    }

    fn attempt(&self, entry: Entry, tried: &[String]) -> Result<Attempt, CoachError> {
        Task::<T::Game>::new(entry).attempt(tried)
    }
}
