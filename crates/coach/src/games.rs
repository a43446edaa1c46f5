//! The list of coached games, with their types erased.

use std::marker::PhantomData;

use parlour_catalog::AnyView;
use parlour_core::{Game, Record, Seat, Stop};

use crate::advice::{Hint, Line, notation};
use crate::error::CoachError;
#[cfg(feature = "workshop")]
use crate::practice::Practice;
use crate::review::judging::{self, Listener};
use crate::review::report::Review;
use crate::task::{Attempt, Entry, PuzzleRules, Task};
use crate::tutor::{Sight, Tutor};
#[cfg(feature = "workshop")]
use crate::workshop::tools::Workshop;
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
        listener: &mut Listener,
    ) -> Result<Review, CoachError>;
    fn bank(&self) -> &'static str;
    fn prompt(&self, entry: Entry) -> String;
    fn solution(&self, entry: Entry) -> Line;
    fn attempt(&self, entry: Entry, tried: &[String]) -> Result<Attempt, CoachError>;
    #[cfg(feature = "workshop")]
    fn workshop(&self) -> Workshop;
}

/// Without the workshop, a game needs no self-play.
#[cfg(not(feature = "workshop"))]
trait Practice {}
#[cfg(not(feature = "workshop"))]
impl<G> Practice for G {}

struct Typed<T>(PhantomData<fn() -> T>);

impl<T: Tutor<Game: PuzzleRules + Practice>> Coach for Typed<T> {
    fn game(&self) -> &'static str {
        T::Game::NAME
    }

    fn hint(&self, view: &dyn AnyView, stop: &Stop) -> Option<Hint> {
        let view = view.typed()?;
        let (advice, exact) = T::new(1, Sight::Of(view.seat), stop).hint(view);
        Some(advice.hint(exact))
    }

    fn review(
        &self,
        record: &Record,
        viewer: Option<Seat>,
        stop: &Stop,
        listener: &mut Listener,
    ) -> Result<Review, CoachError> {
        judging::with_tutor::<T>(record, viewer, stop, listener)
    }

    fn bank(&self) -> &'static str {
        T::Game::BANK
    }

    fn prompt(&self, entry: Entry) -> String {
        T::Game::prompt(&Task::new(entry))
    }

    fn solution(&self, entry: Entry) -> Line {
        let task = Task::<T::Game>::new(entry);
        Line { actions: notation(&task.solution), reason: T::Game::explain(&task) }
    }

    fn attempt(&self, entry: Entry, tried: &[String]) -> Result<Attempt, CoachError> {
        Task::<T::Game>::new(entry).attempt(tried)
    }

    #[cfg(feature = "workshop")]
    fn workshop(&self) -> Workshop {
        Workshop::new::<T::Game>()
    }
}
