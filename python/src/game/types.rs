//! What a game, a state and a view hold, and how they are made.

use std::sync::Arc;

use parlour_catalog::AnyGame;
use parlour_core::{Options, Plane, Position, Record, Seat};
use pyo3::prelude::*;
use pyo3::sync::PyOnceLock;
use pyo3::types::{PyDict, PyString};

use crate::arguments::{action_text, illegal, invalid, wrong_type};
use crate::erased::{AnyPosition, EncodedGame, EncodedView, Spellings, encoded};

/// A game with its options chosen, such as `Game("qwirkle", rules="classic", players=3)`.
///
/// `parlour rules GAME` lists the options. Those left out have the defaults of `parlour inspect`.
#[pyclass(module = "parlour", frozen)]
pub(crate) struct Game {
    pub(crate) listed: &'static dyn AnyGame,
    pub(crate) encoded: Box<dyn EncodedGame>,
    /// With every default filled in.
    pub(crate) options: Options,
    pub(crate) start: Box<dyn AnyPosition>,
    pub(crate) observation_shape: Vec<usize>,
    pub(super) spellings: Spellings,
}

/// A position with all its secrets, which `play` changes in place.
///
/// Two states are equal if their positions are, however they were reached. A state can be a dictionary's key, so
/// long as nothing is played on it afterwards: use `after` or `copy`.
#[pyclass(module = "parlour")]
pub(crate) struct State {
    pub(crate) game: Py<Game>,
    pub(crate) position: Box<dyn AnyPosition>,
    /// The view and the seed that it was imagined from, if its history does not tell all.
    pub(super) imagined: Option<(Py<View>, u64)>,
    /// The position that its history begins at, unless that is the usual one.
    pub(super) begun_at: Option<Arc<Position>>,
}

/// What one seat may know of a position. It never changes.
///
/// It is also a read-only mapping of its JSON, so `view["board"]` is `view.json()["board"]`.
#[pyclass(module = "parlour", frozen, mapping)]
pub(crate) struct View {
    pub(crate) game: Py<Game>,
    pub(crate) seen: Box<dyn EncodedView>,
    /// A copy of the state, if that was imagined: such a view's history may hide the seat's own tiles.
    pub(super) imagined: Option<Py<State>>,
    /// The whole JSON, once it is needed.
    pub(super) fields: PyOnceLock<Py<PyAny>>,
    /// The fields that have been asked for one by one.
    pub(super) picked: PyOnceLock<Py<PyDict>>,
}

/// One way to finish a turn. It iterates as its actions.
#[pyclass(module = "parlour", frozen, get_all, eq, hash)]
#[derive(PartialEq, Eq, Hash)]
pub(crate) struct Turn {
    /// The rest of the turn, in order.
    pub(super) actions: Vec<String>,
    /// What it scores.
    pub(super) points: i32,
}

impl View {
    pub(super) fn new(game: Py<Game>, seen: Box<dyn EncodedView>, imagined: Option<Py<State>>) -> Self {
        Self { game, seen, imagined, fields: PyOnceLock::new(), picked: PyOnceLock::new() }
    }
}

/// An argument that is a view, or that stands for one, as what a `py:` bot is handed does.
pub(crate) struct ViewArgument(pub(crate) Py<View>);

impl FromPyObject<'_, '_> for ViewArgument {
    type Error = PyErr;

    fn extract(value: Borrowed<'_, '_, PyAny>) -> PyResult<Self> {
        Self::of(&value)?.ok_or_else(|| wrong_type("this takes a View, such as state.view(seat)", &value))
    }
}

impl ViewArgument {
    pub(crate) fn of(value: &Bound<'_, PyAny>) -> PyResult<Option<Self>> {
        let view = match value.cast::<View>() {
            Ok(view) => Some(view.clone()),
            Err(_) => match value.getattr_opt("__parlour_view__")? {
                Some(method) => Some(method.call0()?.cast_into()?),
                None => None,
            },
        };
        Ok(view.map(|view| Self(view.unbind())))
    }
}

impl Game {
    pub(crate) fn named(name: &str, options: &Options) -> PyResult<Self> {
        let listed = parlour_catalog::game(name).map_err(invalid)?;
        let encoded = encoded(listed);
        let options = options.complete(listed.options()).map_err(invalid)?;
        let start = encoded.start(&options).map_err(invalid)?;
        let observation_shape = observation_shape(&start.planes());
        Ok(Self { listed, encoded, options, start, observation_shape, spellings: Spellings::default() })
    }

    /// About what a game in progress takes, with its history and its generator.
    pub(crate) fn state_bytes(&self) -> usize {
        self.encoded.state_size() + 1024
    }

    /// About what one position takes in a step's arrays.
    pub(crate) fn row_bytes(&self) -> usize {
        self.observation_shape.iter().product::<usize>() + self.start.action_count() + 64
    }

    pub(crate) fn is(&self, other: &Self) -> bool {
        self.listed.name() == other.listed.name() && self.options == other.options
    }
}

/// Planes of one shape are stacked. Any others stand end to end.
fn observation_shape(planes: &[Plane]) -> Vec<usize> {
    match planes {
        [first, rest @ ..] if rest.iter().all(|plane| plane.shape == first.shape) => {
            [&[planes.len()], &first.shape[..]].concat()
        }
        _ => vec![planes.iter().map(Plane::size).sum()],
    }
}

impl State {
    pub(crate) fn new(game: &Bound<'_, Game>, position: Box<dyn AnyPosition>) -> Self {
        Self { game: game.clone().unbind(), position, imagined: None, begun_at: None }
    }

    /// The state before any action, at `position` if there is one.
    pub(crate) fn start(game: &Bound<'_, Game>, position: Option<&Position>) -> PyResult<Self> {
        let Game { encoded, options, start, .. } = game.get();
        let Some(position) = position else { return Ok(Self::new(game, start.copy())) };
        let (start, filled_in) = encoded.set_up(options, position).map_err(invalid)?;
        Ok(Self { begun_at: filled_in.map(Arc::new), ..Self::new(game, start) })
    }

    pub(super) fn copied(&self, py: Python<'_>) -> Self {
        let imagined = self.imagined.as_ref().map(|(view, seed)| (view.clone_ref(py), *seed));
        Self {
            game: self.game.clone_ref(py),
            position: self.position.copy(),
            imagined,
            begun_at: self.begun_at.clone(),
        }
    }

    pub(crate) fn play_each(&mut self, actions: impl IntoIterator<Item = impl AsRef<str>>) -> PyResult<()> {
        actions.into_iter().zip(1..).try_for_each(|(text, number)| {
            let text = text.as_ref();
            let refused =
                |reason| format!("action {number}, {}: {reason}", parlour_core::text::excerpt(text));
            self.position.play(text).map_err(|reason| illegal(refused(reason)))
        })
    }

    /// Plays one text as `inspect` reads it, or else each action of a list or a `Turn`.
    pub(super) fn play_given(&mut self, actions: &Bound<'_, PyAny>) -> PyResult<()> {
        if let Ok(turn) = actions.cast::<Turn>() {
            self.play_each(&turn.get().actions)
        } else if let Ok(text) = actions.cast::<PyString>() {
            self.play_each(self.position.read_position(&text.to_cow()?).map_err(illegal)?)
        } else {
            let texts = actions.try_iter()?.map(|action| Ok(action_text(&action?)?.into_owned()));
            self.play_each(texts.take(Record::MAX_ACTIONS).collect::<PyResult<Vec<_>>>()?)
        }
    }

    pub(super) fn seen_by(&mut self, py: Python<'_>, seat: Option<Seat>) -> PyResult<View> {
        let seen = self.position.view(seat);
        let imagined = self.imagined.as_ref().map(|_| Py::new(py, self.copied(py))).transpose()?;
        Ok(View::new(self.game.clone_ref(py), seen, imagined))
    }

    pub(crate) fn write_record(&mut self) -> PyResult<Record> {
        if self.imagined.is_some() {
            return Err(invalid("an imagined game has no record, since it is not known how it came about"));
        }
        let mut record = Record::new(self.game.get().listed.name(), self.game.get().options.clone());
        record.actions = self.position.history().events().map(|event| event.text.to_owned()).collect();
        record.position = self.begun_at.as_deref().cloned();
        Ok(record)
    }
}
