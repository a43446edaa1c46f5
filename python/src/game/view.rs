//! `parlour.View`

use std::hash::{BuildHasher, BuildHasherDefault, DefaultHasher};

use numpy::{PyArray1, PyArrayDyn};
use parlour_coach::Request;
use parlour_core::Seat;
use pyo3::IntoPyObjectExt;
use pyo3::exceptions::PyKeyError;
use pyo3::prelude::*;
use pyo3::types::{PyDict, PyIterator, PyString};

use super::shared;
use super::types::{Game, State, View};
use crate::arguments::{Whole, illegal, invalid, seed_or_fresh, threads_or_one};
use crate::erased::AnyPosition;
use crate::json;
use crate::patience::interruptibly;

impl View {
    /// Whether it is the view of the seat that acts.
    pub(crate) fn acts(&self) -> bool {
        self.seen.seat().is_some() && self.seen.seat() == self.seen.to_move().seat()
    }

    /// A position for the encoding to read. It depends on the view alone, so any deal will do.
    fn any_position(&self) -> Box<dyn AnyPosition> {
        self.seen.imagine(0)
    }

    fn own_position(&self) -> PyResult<Box<dyn AnyPosition>> {
        self.acts().then(|| self.any_position()).ok_or_else(|| illegal("this view's seat is not to move"))
    }

    fn mapping<'py>(&self, py: Python<'py>) -> PyResult<&Bound<'py, PyAny>> {
        Ok(self.fields.get_or_try_init(py, || self.json(py).map(Bound::unbind))?.bind(py))
    }
}

#[pymethods]
impl View {
    /// The game and its options.
    #[getter(game)]
    fn get_game(&self, py: Python<'_>) -> Py<Game> {
        self.game.clone_ref(py)
    }

    /// Whose view this is; `None` for a spectator.
    #[getter]
    fn seat(&self) -> Option<usize> {
        self.seen.seat().map(Seat::number)
    }

    /// Who acts next: a seat's number, `"chance"`, or `None` when the game is over.
    #[getter]
    fn to_move<'py>(&self, py: Python<'py>) -> PyResult<Bound<'py, PyAny>> {
        shared::to_move(py, self.seen.to_move())
    }

    /// What this seat may do; empty unless it acts.
    #[getter]
    fn legal(&self) -> Vec<String> {
        self.seen.legal()
    }

    /// Finished scoring, by seat.
    #[getter]
    fn scores(&self) -> Vec<i32> {
        self.seen.scores().to_vec()
    }

    /// The seats that won; empty in a draw, and `None` until the game is over.
    #[getter]
    fn winners(&self) -> Option<Vec<usize>> {
        shared::winners(self.seen.winners())
    }

    /// Every action so far, with `?` for what this seat did not see.
    #[getter]
    fn history(&self) -> Vec<String> {
        shared::history(self.seen.history())
    }

    /// A state that agrees with all that the seat knows, with the rest dealt at random.
    #[pyo3(signature = (seed = None))]
    fn imagine(slf: &Bound<'_, Self>, seed: Option<Whole>) -> PyResult<State> {
        let (view, seed) = (slf.get(), seed_or_fresh(seed)?);
        let state = State::new(view.game.bind(slf.py()), view.seen.imagine(seed));
        let is_untold = view.game.get().listed.traits().hides_things || view.seen.is_from_position();
        Ok(State { imagined: is_untold.then(|| (slf.clone().unbind(), seed)), ..state })
    }

    /// The best turns of this seat, which must be the one that acts, as `parlour analyse --json` gives them.
    ///
    /// `nodes` is the budget, by default the game's own. `top` turns are listed, and `turn` is weighed beside them.
    #[pyo3(signature = (nodes = None, top = None, *, turn = None, threads = None))]
    fn analyse<'py>(
        &self,
        py: Python<'py>,
        nodes: Option<Whole>,
        top: Option<Whole>,
        turn: Option<Bound<'py, PyAny>>,
        threads: Option<Whole>,
    ) -> PyResult<Bound<'py, PyAny>> {
        let joined = |turn: Bound<'_, PyAny>| {
            turn.extract().or_else(|_| PyString::new(py, " ").call_method1("join", (turn,))?.extract())
        };
        let request = Request {
            top: top.map_or(Ok(Request::TOP as u64), |top| top.within("top", 1..=Request::MAX_TOP as u64))?
                as usize,
            nodes: nodes.map(|nodes| nodes.within("nodes", 1..=Request::MAX_NODES)).transpose()?,
            turn: turn.map(joined).transpose()?,
            threads: threads_or_one(threads)?,
            ..Request::default()
        };
        let analysis = interruptibly(py, |stop| parlour_catalog::analyse(&*self.seen, &request, stop))?;
        json::to_python(py, &analysis.map_err(invalid)?)
    }

    /// What the seat sees, as numbers.
    fn observation<'py>(&self, py: Python<'py>) -> PyResult<Bound<'py, PyArrayDyn<u8>>> {
        let seat = self.seen.seat().ok_or_else(|| invalid("a spectator has no observation"))?;
        shared::observation(py, self.game.get(), &*self.any_position(), seat)
    }

    /// For each action number, whether this seat may play it now.
    fn mask<'py>(&self, py: Python<'py>) -> Bound<'py, PyArray1<bool>> {
        let none = || vec![false; self.game.get().start.action_count()];
        PyArray1::from_vec(py, if self.acts() { self.any_position().mask() } else { none() })
    }

    /// The legal action that has this number here.
    fn action_text(&self, number: Whole) -> PyResult<String> {
        self.own_position()?.action_text(number.action_number()?).map_err(illegal)
    }

    /// The number that a legal action has here.
    fn action_number(&self, action: String) -> PyResult<usize> {
        self.own_position()?.action_number(&action).map_err(illegal)
    }

    /// The object that the bot protocol sends. `game.view` reads it back.
    fn json<'py>(&self, py: Python<'py>) -> PyResult<Bound<'py, PyAny>> {
        json::parsed(py, self.seen.to_json().get())
    }

    /// A field of the JSON, or `default`.
    #[pyo3(signature = (key, default = None, /))]
    fn get<'py>(&self, key: Bound<'py, PyAny>, default: Option<Py<PyAny>>) -> PyResult<Bound<'py, PyAny>> {
        self.mapping(key.py())?.call_method1("get", (key, default))
    }

    /// The names of the JSON's fields.
    fn keys<'py>(&self, py: Python<'py>) -> PyResult<Bound<'py, PyAny>> {
        self.mapping(py)?.call_method0("keys")
    }

    /// The values of the JSON's fields.
    fn values<'py>(&self, py: Python<'py>) -> PyResult<Bound<'py, PyAny>> {
        self.mapping(py)?.call_method0("values")
    }

    /// The JSON's fields, each with its name.
    fn items<'py>(&self, py: Python<'py>) -> PyResult<Bound<'py, PyAny>> {
        self.mapping(py)?.call_method0("items")
    }

    fn __getitem__<'py>(&self, key: Bound<'py, PyAny>) -> PyResult<Bound<'py, PyAny>> {
        let py = key.py();
        let picked = self.picked.get_or_init(py, || PyDict::new(py).unbind()).bind(py);
        if let Some(field) = picked.get_item(&key)? {
            return Ok(field);
        }
        let field = key.cast::<PyString>().ok().and_then(|key| self.seen.field(&key.to_cow().ok()?));
        let field = json::of_value(py, &field.ok_or_else(|| PyKeyError::new_err(key.clone().unbind()))?)?;
        picked.set_item(key, &field).map(|()| field)
    }

    fn __contains__(&self, key: Bound<'_, PyAny>) -> PyResult<bool> {
        self.mapping(key.py())?.contains(key)
    }

    fn __iter__<'py>(&self, py: Python<'py>) -> PyResult<Bound<'py, PyIterator>> {
        self.mapping(py)?.try_iter()
    }

    fn __len__(&self, py: Python<'_>) -> PyResult<usize> {
        self.mapping(py)?.len()
    }

    fn __eq__(&self, other: &Self) -> bool {
        self.game.get().is(other.game.get()) && self.seen.to_json().get() == other.seen.to_json().get()
    }

    fn __hash__(&self) -> u64 {
        BuildHasherDefault::<DefaultHasher>::new().hash_one(self.seen.to_json().get())
    }

    fn __reduce__<'py>(&self, py: Python<'py>) -> PyResult<Bound<'py, PyAny>> {
        match &self.imagined {
            None => (self.game.getattr(py, "view")?, (self.seen.to_json().get(),)).into_bound_py_any(py),
            Some(state) => {
                (py.get_type::<State>().getattr("view")?, (state, self.seat())).into_bound_py_any(py)
            }
        }
    }

    fn __str__(&self) -> String {
        shared::board_text(self.game.get(), self.seen.copy())
    }

    fn __repr__(&self) -> String {
        let viewer = self.seat().map_or_else(|| "a spectator".to_owned(), |seat| format!("seat {seat}"));
        let summary = shared::summary(self.game.get(), self.seen.history().len(), self.seen.to_move());
        format!("<View for {viewer} of {summary}>")
    }

    fn _repr_svg_<'py>(&self, py: Python<'py>) -> PyResult<Bound<'py, PyAny>> {
        shared::picture(py, self.game.get(), &*self.seen)
    }
}
