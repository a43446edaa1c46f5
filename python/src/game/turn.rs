//! `parlour.Turn`

use pyo3::IntoPyObjectExt;
use pyo3::prelude::*;
use pyo3::types::{PyIterator, PyList};

use super::types::Turn;

#[pymethods]
impl Turn {
    #[new]
    fn new(actions: Bound<'_, PyList>, points: i32) -> PyResult<Self> {
        Ok(Self { actions: actions.extract()?, points })
    }

    fn __iter__<'py>(&self, py: Python<'py>) -> PyResult<Bound<'py, PyIterator>> {
        PyList::new(py, &self.actions)?.try_iter()
    }

    fn __getnewargs__<'py>(&self, py: Python<'py>) -> PyResult<Bound<'py, PyAny>> {
        (&self.actions, self.points).into_bound_py_any(py)
    }

    fn __repr__(&self) -> String {
        format!("Turn(['{}'], {})", self.actions.join("', '"), self.points)
    }
}
