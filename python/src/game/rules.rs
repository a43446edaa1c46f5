//! `parlour.Game`

use std::hash::{BuildHasher, BuildHasherDefault, DefaultHasher};

use numpy::{PyArray1, PyArrayDyn, PyArrayMethods};
use parlour_core::{OptionValues, Position, Symmetry, ViewError};
use pyo3::prelude::*;
use pyo3::types::{PyDict, PyRange, PySlice, PyTuple};

use super::types::{Game, State, View};
use crate::arguments::{self, invalid};
use crate::json;

/// The names of the games.
#[pyfunction]
pub(crate) fn games() -> Vec<&'static str> {
    parlour_catalog::games().iter().map(|game| game.name()).collect()
}

fn text_of(json: &Bound<'_, PyAny>) -> PyResult<String> {
    json.cast::<View>()
        .map_or_else(|_| json::text_of(json), |view| Ok(view.get().seen.to_json().get().to_owned()))
}

fn position_of(json: &Bound<'_, PyAny>) -> PyResult<Position> {
    Ok(Position::of(&Position::read(text_of(json)?.as_bytes()).map_err(invalid)?))
}

#[pymethods]
impl Game {
    #[new]
    #[pyo3(signature = (name, **options))]
    fn new(name: String, options: Option<&Bound<'_, PyDict>>) -> PyResult<Self> {
        Self::named(&name, &arguments::options(options)?)
    }

    /// The name on the command line and in records.
    #[getter]
    fn name(&self) -> &'static str {
        self.listed.name()
    }

    /// The name that people read.
    #[getter]
    fn title(&self) -> &'static str {
        self.listed.title()
    }

    /// The rules and the notation, as Markdown.
    #[getter]
    fn rules(&self) -> &'static str {
        self.listed.rules()
    }

    /// Every option's value, defaults included.
    #[getter(options)]
    fn get_options<'py>(&self, py: Python<'py>) -> PyResult<Bound<'py, PyAny>> {
        json::to_python(py, &self.options)
    }

    /// What each option may be set to: a range of numbers, or a list of words.
    #[getter]
    fn option_values<'py>(&self, py: Python<'py>) -> PyResult<Bound<'py, PyDict>> {
        let values = PyDict::new(py);
        for option in self.listed.options() {
            match option.values {
                OptionValues::Number { min, max, .. } => {
                    values.set_item(option.key, PyRange::new(py, min as isize, max as isize + 1)?)?;
                }
                OptionValues::Choice { choices, .. } => values.set_item(option.key, choices)?,
                _ => {}
            }
        }
        Ok(values)
    }

    /// What the game can do: `has_chance`, `hides_things`, `solvable` and more.
    #[getter]
    fn traits<'py>(&self, py: Python<'py>) -> PyResult<Bound<'py, PyAny>> {
        json::to_python(py, &self.listed.traits())
    }

    /// The names of its built-in opponents.
    #[getter]
    fn levels(&self) -> Vec<&'static str> {
        self.listed.opponents().iter().map(|opponent| opponent.name).collect()
    }

    /// How many seats play. They are numbered from 1.
    #[getter]
    fn seats(&self) -> usize {
        self.start.seats()
    }

    /// The size of the action space. Action numbers count from 0.
    #[getter]
    fn action_count(&self) -> usize {
        self.start.action_count()
    }

    /// The shape of one observation.
    #[getter(observation_shape)]
    fn get_observation_shape<'py>(&self, py: Python<'py>) -> PyResult<Bound<'py, PyTuple>> {
        PyTuple::new(py, &self.observation_shape)
    }

    /// For each named plane, its slice of a flattened observation, and its shape.
    #[getter]
    fn planes<'py>(&self, py: Python<'py>) -> PyResult<Bound<'py, PyDict>> {
        let (planes, mut start) = (PyDict::new(py), 0);
        for plane in self.start.planes() {
            let end = start + plane.size() as isize;
            planes.set_item(plane.name, (PySlice::new(py, start, end, 1), PyTuple::new(py, plane.shape)?))?;
            start = end;
        }
        Ok(planes)
    }

    /// The greatest number that each place of an observation can hold. The least is 0.
    #[getter]
    fn observation_bounds<'py>(&self, py: Python<'py>) -> PyResult<Bound<'py, PyArrayDyn<u8>>> {
        let planes = self.start.planes();
        let bounds = planes.iter().flat_map(|plane| std::iter::repeat_n(plane.most, plane.size()));
        PyArray1::from_iter(py, bounds).reshape(&*self.observation_shape)
    }

    /// The turnings and mirrorings of the board that leave the game as it is, beginning with none.
    ///
    /// Each is a pair of index arrays, `(places, actions)`. For `n` rows, the image of observations is
    /// `observations.reshape(n, -1)[:, places]`, and that of masks, logits or visits is `masks[:, actions]`.
    #[getter]
    fn symmetries<'py>(&self, py: Python<'py>) -> PyResult<Vec<Bound<'py, PyTuple>>> {
        let observation = (0..self.observation_shape.iter().product()).collect();
        let none = Symmetry { observation, actions: (0..self.start.action_count()).collect() };
        let indices =
            |places: Vec<usize>| PyArray1::from_iter(py, places.into_iter().map(|place| place as i64));
        let pair = |Symmetry { observation, actions }| {
            (indices(observation).reshape(&*self.observation_shape)?, indices(actions)).into_pyobject(py)
        };
        std::iter::once(none).chain(self.start.symmetries()).map(pair).collect()
    }

    /// The state before any action, chance included; or the state after `actions`.
    ///
    /// They are a list, or one text as `parlour inspect` reads it, such as `"4453"` or `"roll:3 f1-h1"`.
    /// They follow `position` if one is given, as for `game.position`; what that leaves open is always dealt alike.
    #[pyo3(name = "start", signature = (actions = None, position = None))]
    fn start_state(
        slf: &Bound<'_, Self>,
        actions: Option<&Bound<'_, PyAny>>,
        position: Option<&Bound<'_, PyAny>>,
    ) -> PyResult<State> {
        let mut state = State::start(slf, position.map(position_of).transpose()?.as_ref())?;
        actions.map_or(Ok(()), |actions| state.play_given(actions)).map(|()| state)
    }

    /// The view of a position, from a view's JSON in which only what cannot be inferred is needed.
    ///
    /// That is Qwirkle's `board` and `hand`; Chickapig's `board`, `to_move` and `moves_left`; and Four-in-a-Row's
    /// `board`. By default seat 1 moves. A position that no game could reach is a `ValueError`.
    fn position(slf: &Bound<'_, Self>, json: &Bound<'_, PyAny>) -> PyResult<View> {
        let text = serde_json::to_string(&position_of(json)?).map_err(invalid)?;
        let seen = slf.get().encoded.read_view(&slf.get().options, &text).map_err(|error| match error {
            ViewError::Mismatch(cause) => invalid(cause),
            other => invalid(other),
        })?;
        Ok(View::new(slf.clone().unbind(), seen, None))
    }

    /// Reads back a view of this game from the bot protocol's object, or from its JSON text.
    ///
    /// The referee replays the view's history, and the other fields must agree with that.
    fn view(slf: &Bound<'_, Self>, json: &Bound<'_, PyAny>) -> PyResult<View> {
        let text = text_of(json)?;
        let seen = slf.get().encoded.read_view(&slf.get().options, &text).map_err(invalid)?;
        Ok(View::new(slf.clone().unbind(), seen, None))
    }

    fn __eq__(&self, other: &Self) -> bool {
        self.is(other)
    }

    fn __hash__(&self) -> u64 {
        BuildHasherDefault::<DefaultHasher>::new().hash_one((self.listed.name(), &self.options))
    }

    fn __getnewargs_ex__<'py>(&self, py: Python<'py>) -> PyResult<((&'static str,), Bound<'py, PyAny>)> {
        Ok(((self.name(),), self.get_options(py)?))
    }

    fn __repr__(&self) -> String {
        let keywords = self.options.iter().map(|(key, value)| match value.parse::<u32>() {
            Ok(_) => format!(", {key}={value}"),
            Err(_) => format!(", {key}='{value}'"),
        });
        format!("Game('{}'{})", self.name(), keywords.collect::<String>())
    }
}
