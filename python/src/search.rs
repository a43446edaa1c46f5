//! `parlour.Search`

use numpy::{IntoPyArray, PyArray1, PyArrayDyn, PyArrayMethods, PyUntypedArrayMethods};
use parlour_search::{BadEvaluation, PuctSettings};
use pyo3::prelude::*;

use crate::arguments::{Whole, ensure_memory, invalid, rows, seed_or_fresh, wrong_type};
use crate::batch::Batch;
use crate::erased::{AnyPosition, AnySearch};
use crate::game::{Game, State, ViewArgument};

const MOST_SIMULATIONS: u64 = 10_000_000;
const MOST_DEALS: u64 = 1024;
const MOST_STATES: usize = 1 << 16;
/// A node's bytes, with the room that a growing tree keeps.
const NODE_BYTES: usize = 48;
/// Where the trees stop growing, in all.
const MOST_TREE_BYTES: usize = 3 << 30;

/// A tree search (PUCT) of many positions at once, guided by your network.
///
/// `exploration` weighs the priors against the values. `noise` is the share of each root's priors that is Dirichlet
/// noise, whose alpha is `concentration` over the number of legal actions. Hidden tiles are dealt `deals` times from
/// what the seat that acts can see. With `reuse`, a row keeps its tree if its next state is in it, so that its
/// visits add up to more than `simulations`. The same seed, states and network give the same results.
#[pyclass(module = "parlour")]
pub(crate) struct Search {
    /// The game and its options.
    #[pyo3(get)]
    game: Py<Game>,
    /// The simulations for each state in one run.
    #[pyo3(get)]
    simulations: usize,
    deals: usize,
    trees: Box<dyn AnySearch>,
}

/// What a search found, with a row for each state.
#[pyclass(module = "parlour", frozen, get_all)]
pub(crate) struct SearchResult {
    /// How often each action's number was visited.
    visits: Py<PyArrayDyn<i32>>,
    /// The mean result of the simulations for the seat that acts, from -1 to 1.
    values: Py<PyArray1<f32>>,
}

#[pymethods]
impl Search {
    #[new]
    #[pyo3(signature = (
        game, simulations = None, seed = None, *, exploration = 1.5, noise = 0.0, concentration = 10.0, deals = None,
        reuse = false
    ))]
    #[expect(clippy::too_many_arguments, reason = "they are Python's keywords")]
    fn new(
        game: Py<Game>,
        simulations: Option<Whole>,
        seed: Option<Whole>,
        exploration: f32,
        noise: f32,
        concentration: f32,
        deals: Option<Whole>,
        reuse: bool,
    ) -> PyResult<Self> {
        let ranges = [
            ("exploration", exploration, 0.0, 1e6),
            ("noise", noise, 0.0, 1.0),
            ("concentration", concentration, 0.01, 1e6),
        ];
        if let Some((name, given, least, most)) =
            ranges.iter().find(|(_, given, least, most)| !(least..=most).contains(&given))
        {
            return Err(invalid(format!("{name} must be from {least} to {most}, not {given}")));
        }
        let simulations =
            simulations.map_or(Ok(64), |count| count.within("simulations", 1..=MOST_SIMULATIONS))? as usize;
        let deals = deals.map_or(Ok(8), |count| count.within("deals", 1..=MOST_DEALS))? as usize;
        let settings = PuctSettings { exploration, noise, concentration, deals, reuse };
        let trees = game
            .get()
            .encoded
            .search(&game.get().options, settings, seed_or_fresh(seed)?)
            .map_err(invalid)?;
        Ok(Self { game, simulations, deals, trees })
    }

    /// Searches each of `states`: states in which a seat acts, views of that seat, or the games of a `Batch`.
    ///
    /// `evaluate(observations, masks)` is called `simulations + 1` times, always with a row for each state. It
    /// returns `(logits, values)`: a logit for each action's number, and a value from -1 to 1 for the seat that acts.
    /// With more than two seats it may give a value for each, in turn order from that one.
    fn run(&mut self, states: &Bound<'_, PyAny>, evaluate: &Bound<'_, PyAny>) -> PyResult<SearchResult> {
        let (py, positions) = (states.py(), self.positions(states)?);
        let (game, count) = (self.game.get(), positions.len());
        let (actions, deals) =
            (game.start.action_count(), if game.listed.traits().hides_things { self.deals } else { 1 });
        let nodes = (count * NODE_BYTES).saturating_mul(self.simulations).saturating_mul(actions.min(256));
        ensure_memory(
            count * (deals * game.state_bytes() + game.row_bytes() + 4 * actions)
                + nodes.min(MOST_TREE_BYTES),
        )?;
        py.detach(|| self.trees.begin(&positions));
        if count > 0 {
            (0..=self.simulations)
                .try_for_each(|_| self.simulate(count, evaluate))
                .inspect_err(|_| self.trees.forget())?;
        }
        let (visits, values) = self.trees.visits_and_values();
        let visits = rows(py, count, &[actions], visits.into_iter().map(u32::cast_signed).collect())?;
        Ok(SearchResult { visits: visits.unbind(), values: values.into_pyarray(py).unbind() })
    }

    fn __repr__(&self) -> String {
        format!("<Search of {} with {} simulations>", self.game.get().listed.name(), self.simulations)
    }
}

impl Search {
    fn positions(&self, states: &Bound<'_, PyAny>) -> PyResult<Vec<Box<dyn AnyPosition>>> {
        let too_many = || invalid(format!("a search takes up to {MOST_STATES} states at once"));
        let check_game = |game: &Py<Game>, what: &str| {
            let is_same = game.get().is(self.game.get());
            is_same
                .then_some(())
                .ok_or_else(|| invalid(format!("{what} is of another game, or has other options")))
        };
        if let Ok(batch) = states.cast::<Batch>() {
            let batch = batch.try_borrow()?;
            check_game(&batch.game, "the batch")?;
            return if batch.size > MOST_STATES { Err(too_many()) } else { batch.positions() };
        }
        if states.is_instance_of::<State>() || ViewArgument::of(states)?.is_some() {
            return Err(wrong_type("a search takes a list, such as [state]", states));
        }
        let position = |(index, state): (usize, PyResult<Bound<'_, PyAny>>)| {
            let state = state?;
            let (game, position, acts) = if let Ok(state) = state.cast::<State>() {
                let state = state.try_borrow()?;
                (
                    state.game.clone_ref(states.py()),
                    state.position.copy(),
                    state.position.to_move().seat().is_some(),
                )
            } else {
                let view = ViewArgument::of(&state)?
                    .ok_or_else(|| wrong_type("a search is of States or Views", &state))?;
                let view = view.0.get();
                (view.game.clone_ref(states.py()), view.seen.imagine(0), view.acts())
            };
            check_game(&game, "a state")?;
            match index {
                MOST_STATES.. => Err(too_many()),
                _ if !acts => {
                    Err(invalid(format!("in state {index} no seat is to move, or it is not the view's")))
                }
                _ => Ok(position),
            }
        };
        states.try_iter()?.enumerate().map(position).collect()
    }

    /// Takes every tree to a leaf, asks about those, and backs the answers up.
    fn simulate(&mut self, count: usize, evaluate: &Bound<'_, PyAny>) -> PyResult<()> {
        let (py, game) = (evaluate.py(), self.game.get());
        let (actions, seats) = (game.start.action_count(), game.start.seats());
        let mut observations = vec![0; count * game.observation_shape.iter().product::<usize>()];
        let mut masks = vec![false; count * actions];
        py.detach(|| self.trees.ask(&mut observations, &mut masks));
        py.check_signals()?;
        let answer = evaluate.call1((
            rows(py, count, &game.observation_shape, observations)?,
            rows(py, count, &[actions], masks)?,
        ))?;
        let pair = answer
            .extract()
            .map_err(|_| wrong_type("evaluate must return a tuple (logits, values)", &answer));
        let (logits, values): (Bound<'_, PyAny>, Bound<'_, PyAny>) = pair?;
        let logits = floats("logits", &logits, &[&[count, actions]])?;
        let values = floats("values", &values, &[&[count], &[count, 1], &[count, seats]])?;
        py.detach(|| self.trees.answer(&logits, &values)).map_err(|BadEvaluation(row)| {
            invalid(format!(
                "in row {row}, evaluate gave a value that is not finite, or logits that have no softmax"
            ))
        })
    }
}

/// The numbers of anything that NumPy reads, which must have one of these `shapes`.
fn floats(name: &str, given: &Bound<'_, PyAny>, shapes: &[&[usize]]) -> PyResult<Vec<f32>> {
    let array = match given.cast::<PyArrayDyn<f32>>() {
        Ok(array) => array.clone(),
        Err(_) => given.py().import("numpy")?.call_method1("asarray", (given, "float32"))?.cast_into()?,
    };
    if !shapes.contains(&array.shape()) {
        return Err(invalid(format!("the {name} must have shape {:?}, not {:?}", shapes[0], array.shape())));
    }
    let array = array.try_readonly()?;
    Ok(match array.as_array().to_slice() {
        Some(numbers) => numbers.to_vec(),
        None => {
            array.as_array().rows().into_iter().fold(Vec::with_capacity(array.len()), |mut numbers, row| {
                numbers.extend(row.iter());
                numbers
            })
        }
    })
}
