//! Actions as Python strings. Writing them out anew would take most of a step's time.

use std::any::Any;
use std::fmt::Display;
use std::hash::Hash;
use std::sync::{Mutex, PoisonError};

use pyo3::prelude::*;
use pyo3::types::PyString;
use rustc_hash::FxHashMap;

/// Qwirkle has millions of different swaps, so the strings are forgotten when there are this many.
const MOST: usize = 1 << 16;

/// The strings that have been made for one game's actions.
#[derive(Default)]
pub(crate) struct Spellings(Mutex<Option<Box<dyn Any + Send>>>);

impl Spellings {
    pub(super) fn of<'py, A>(&self, py: Python<'py>, actions: &[A]) -> Vec<Bound<'py, PyString>>
    where
        A: Copy + Display + Eq + Hash + Send + 'static,
    {
        // Making or freeing a string runs no Python code, so nothing can ask for this lock while it is held.
        let mut slot = self.0.lock().unwrap_or_else(PoisonError::into_inner);
        let known: &mut FxHashMap<A, Py<PyString>> = slot
            .get_or_insert_with(|| Box::new(FxHashMap::<A, Py<PyString>>::default()))
            .downcast_mut()
            .expect("a game has one type of action");
        if known.len() > MOST {
            known.clear();
        }
        let spelled = |&action: &A| {
            let text = known.entry(action).or_insert_with(|| PyString::new(py, &action.to_string()).unbind());
            text.bind(py).clone()
        };
        actions.iter().map(spelled).collect()
    }
}
