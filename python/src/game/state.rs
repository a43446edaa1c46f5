//! `parlour.State`

use std::hash::BuildHasher;

use numpy::{PyArray1, PyArrayDyn};
use parlour_core::{Seat, ToMove};
use pyo3::IntoPyObjectExt;
use pyo3::prelude::*;
use pyo3::types::{PyList, PyString, PyTuple};
use rustc_hash::FxBuildHasher;

use super::shared;
use super::types::{Game, State, Turn, View};
use crate::arguments::{self, Whole, illegal, invalid, seed_or_fresh};
use crate::json;

const USUAL_TURNS: u64 = 10_000;
const MOST_TURNS: u64 = 100_000;

#[pymethods]
impl State {
    /// The game and its options.
    #[getter(game)]
    fn get_game(&self, py: Python<'_>) -> Py<Game> {
        self.game.clone_ref(py)
    }

    /// Who acts next: a seat's number, `"chance"`, or `None` when the game is over.
    #[getter]
    fn to_move<'py>(&self, py: Python<'py>) -> PyResult<Bound<'py, PyAny>> {
        shared::to_move(py, self.position.to_move())
    }

    /// The actions that may be played next, chance's included.
    #[getter]
    fn legal<'py>(&self, py: Python<'py>) -> Vec<Bound<'py, PyString>> {
        self.position.legal(py, &self.game.get().spellings)
    }

    /// The numbers of the legal actions, in rising order. Chance's outcomes have none.
    #[getter]
    fn legal_numbers(&self) -> Vec<usize> {
        let mask = self.position.mask();
        let mut numbers = Vec::with_capacity(64);
        numbers.extend((0..mask.len()).filter(|&number| mask[number]));
        numbers
    }

    /// Finished scoring, by seat.
    #[getter]
    fn scores(&self) -> Vec<i32> {
        self.position.scores()
    }

    /// The seats that won; empty in a draw, and `None` until the game is over.
    #[getter]
    fn winners(&self) -> Option<Vec<usize>> {
        shared::winners(self.position.winners())
    }

    /// Each seat's result: 1 for a win and -1 for a loss between two. They add up to 0, and are 0 until the end.
    #[getter]
    fn rewards(&self) -> Vec<f64> {
        let (winners, seats) = (self.position.winners(), self.position.seats());
        Seat::all(seats).map(|seat| winners.map_or(0.0, |winners| winners.reward(seat, seats))).collect()
    }

    /// Every action so far. An imagined state has `?` where its view had.
    #[getter]
    fn history(&mut self) -> Vec<String> {
        shared::history(self.position.history())
    }

    /// Each outcome with its probability, when chance is to move. Otherwise none.
    fn chances(&self) -> Vec<(String, f64)> {
        let outcomes = self.position.outcomes();
        let total: f64 = outcomes.iter().map(|&(_, weight)| f64::from(weight)).sum();
        outcomes.into_iter().map(|(text, weight)| (text, f64::from(weight) / total)).collect()
    }

    /// The ways to finish the turn of the seat that acts, each distinct result once; none if no seat acts.
    ///
    /// Where there are more than `limit`, by default 10,000, these are the most promising. Those come first.
    #[pyo3(signature = (limit = None))]
    fn turns(&self, py: Python<'_>, limit: Option<Whole>) -> PyResult<Vec<Turn>> {
        let limit = limit.map_or(Ok(USUAL_TURNS), |limit| limit.within("limit", 1..=MOST_TURNS))?;
        let (game, position) = (&self.game.get().encoded, &*self.position);
        let turns = position.to_move().seat().map(|_| py.detach(|| game.turns(position, limit as usize)));
        Ok(turns.into_iter().flatten().map(|(actions, points)| Turn { actions, points }).collect())
    }

    /// Each seat's chances from 0 to 100, by the built-in value and with no search. A draw is half a win.
    ///
    /// The value is learnt from positions just after a turn, before the next roll or draw, and is best there.
    fn evaluate(&self) -> Vec<f64> {
        self.game.get().encoded.evaluate(&*self.position).iter().map(|chance| 100.0 * chance).collect()
    }

    /// A new state, after an action, a list of them or a `Turn`. With a `seed`, chance is then settled.
    #[pyo3(signature = (actions, /, seed = None))]
    fn after(&self, actions: &Bound<'_, PyAny>, seed: Option<Whole>) -> PyResult<Self> {
        let mut state = self.copied(actions.py());
        state.play_given(actions)?;
        if seed.is_some() {
            state.settle(seed)?;
        }
        Ok(state)
    }

    /// Plays one action for whoever acts, chance included, or a list of them or a `Turn`.
    ///
    /// If any is refused, it raises `Illegal` and changes nothing.
    #[pyo3(signature = (action, /))]
    fn play(&mut self, action: &Bound<'_, PyAny>) -> PyResult<()> {
        let is_list = || {
            action.is_instance_of::<Turn>()
                || action.is_instance_of::<PyList>()
                || action.is_instance_of::<PyTuple>()
        };
        if !action.is_instance_of::<PyString>() && is_list() {
            return self.after(action, None).map(|after| *self = after);
        }
        self.position.play(&arguments::action_text(action)?).map_err(illegal)
    }

    /// Plays the action that has this number; or raises `Illegal` and changes nothing.
    #[pyo3(signature = (number, /))]
    fn play_number(&mut self, number: Whole) -> PyResult<()> {
        self.position.play_number(number.action_number()?).map_err(illegal)
    }

    /// Rolls and draws until a seat must decide or the game is over. One seed may serve a whole game.
    #[pyo3(signature = (seed = None))]
    fn settle(&mut self, seed: Option<Whole>) -> PyResult<()> {
        seed_or_fresh(seed).map(|seed| self.position.settle(seed))
    }

    /// A state that changes apart from this one.
    fn copy(&self, py: Python<'_>) -> Self {
        self.copied(py)
    }

    /// What `seat` may know. `None` is a spectator.
    fn view(&mut self, seat: &Bound<'_, PyAny>) -> PyResult<View> {
        // `state.view(state.to_move)` is the usual call.
        if seat.is_instance_of::<PyString>() && seat.eq("chance")? {
            return Err(invalid("chance has no view; call settle(), or play one of chances()"));
        }
        let number: Option<Whole> = seat.extract()?;
        self.seen_by(seat.py(), number.map(|number| number.seat(self.position.seats())).transpose()?)
    }

    /// What `seat` sees, as numbers. By default it is the seat that acts.
    #[pyo3(signature = (seat = None))]
    fn observation<'py>(&self, py: Python<'py>, seat: Option<Whole>) -> PyResult<Bound<'py, PyArrayDyn<u8>>> {
        let seat = match (seat, self.position.to_move()) {
            (Some(seat), _) => seat.seat(self.position.seats())?,
            (None, ToMove::Seat(mover)) => mover,
            (None, _) => return Err(invalid("no seat is to move, so say whose observation it is")),
        };
        shared::observation(py, self.game.get(), &*self.position, seat)
    }

    /// For each action number, whether it is legal.
    fn mask<'py>(&self, py: Python<'py>) -> Bound<'py, PyArray1<bool>> {
        PyArray1::from_vec(py, self.position.mask())
    }

    /// The legal action that has this number here.
    fn action_text(&self, number: Whole) -> PyResult<String> {
        self.position.action_text(number.action_number()?).map_err(illegal)
    }

    /// The number that a legal action has here.
    fn action_number(&self, action: String) -> PyResult<usize> {
        self.position.action_number(&action).map_err(illegal)
    }

    /// The object that `parlour inspect` prints, secrets included.
    fn json<'py>(&mut self, py: Python<'py>) -> PyResult<Bound<'py, PyAny>> {
        json::parsed(py, self.position.open_view().to_json().get())
    }

    /// The text of a record file, for `parlour replay` and `parlour.load`.
    fn record(&mut self) -> PyResult<String> {
        Ok(self.write_record()?.to_json())
    }

    fn __eq__(&self, other: &Self) -> bool {
        self.game.get().is(other.game.get()) && self.position.equals(&*other.position)
    }

    /// Of what the seats see, which is the same in equal states.
    fn __hash__(&self) -> u64 {
        let size = self.game.get().observation_shape.iter().product();
        let mut seen = vec![0; size * self.position.seats()];
        for (seat, observation) in Seat::all(self.position.seats()).zip(seen.chunks_exact_mut(size)) {
            self.position.observe(seat, observation);
        }
        FxBuildHasher.hash_one(seen)
    }

    fn __copy__(&self, py: Python<'_>) -> Self {
        self.copied(py)
    }

    #[pyo3(signature = (_memo, /))]
    fn __deepcopy__(&self, py: Python<'_>, _memo: &Bound<'_, PyAny>) -> Self {
        self.copied(py)
    }

    /// A pickle holds how the state began, and the actions since.
    fn __reduce__<'py>(&mut self, py: Python<'py>) -> PyResult<Bound<'py, PyAny>> {
        let mut actions = self.history();
        match &self.imagined {
            None => {
                let position = json::to_python(py, &self.begun_at.as_deref())?;
                (self.game.getattr(py, "start")?, (actions, position)).into_bound_py_any(py)
            }
            Some((view, seed)) => {
                let since = actions.split_off(view.get().seen.history().len());
                (view.getattr(py, "imagine")?, (seed,), since).into_bound_py_any(py)
            }
        }
    }

    fn __setstate__(&mut self, actions: Bound<'_, PyList>) -> PyResult<()> {
        self.play_each(actions.extract::<Vec<String>>()?)
    }

    fn __str__(&mut self) -> String {
        let mover = self.position.to_move().seat();
        shared::board_text(self.game.get(), self.position.view(mover))
    }

    fn __repr__(&mut self) -> String {
        let actions = self.position.history().len();
        format!("<State of {}>", shared::summary(self.game.get(), actions, self.position.to_move()))
    }

    fn _repr_svg_<'py>(&mut self, py: Python<'py>) -> PyResult<Bound<'py, PyAny>> {
        let view = self.position.open_view();
        shared::picture(py, self.game.get(), &*view)
    }
}
