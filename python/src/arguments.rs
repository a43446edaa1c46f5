//! Python's values as checked arguments, and refusals as exceptions.

use std::ffi::CString;
use std::fmt::Display;
use std::ops::RangeInclusive;

use numpy::ndarray::ArrayD;
use numpy::{Element, IntoPyArray, PyArrayDyn};
use parlour_core::text::excerpt;
use parlour_core::{Options, Rng, Seat};
use pyo3::exceptions::{PyMemoryError, PyOverflowError, PyRuntimeWarning, PyTypeError, PyValueError};
use pyo3::prelude::*;
use pyo3::types::{PyDict, PyString};

const MOST_THREADS: u64 = 1024;

pyo3::create_exception!(
    parlour,
    Illegal,
    PyValueError,
    "The referee refused an action. The message says why."
);

pub(crate) fn illegal(reason: impl Display) -> PyErr {
    Illegal::new_err(reason.to_string())
}

pub(crate) fn invalid(reason: impl Display) -> PyErr {
    PyValueError::new_err(reason.to_string())
}

/// Passes on what a level says of its move, such as that it played it as another level.
pub(crate) fn warn(py: Python<'_>, level: impl Display, remark: &str) -> PyResult<()> {
    PyErr::warn(py, &py.get_type::<PyRuntimeWarning>(), &CString::new(format!("{level}: {remark}"))?, 1)
}

/// A `MemoryError` unless the system has this much to give. Rust would end the process when it ran out.
pub(crate) fn ensure_memory(bytes: usize) -> PyResult<()> {
    let mut trial = Vec::<u8>::new();
    let is_there = bytes < 1 << 24 || trial.try_reserve_exact(bytes).is_ok();
    std::hint::black_box(trial);
    let refusal =
        || PyMemoryError::new_err(format!("this needs {} MiB, and the system has less to give", bytes >> 20));
    is_there.then_some(()).ok_or_else(refusal)
}

/// Numbers as an array of `count` rows of this shape.
pub(crate) fn rows<'py, T: Element>(
    py: Python<'py>,
    count: usize,
    row: &[usize],
    numbers: Vec<T>,
) -> PyResult<Bound<'py, PyArrayDyn<T>>> {
    Ok(ArrayD::from_shape_vec([&[count], row].concat(), numbers).map_err(invalid)?.into_pyarray(py))
}

/// A `TypeError` that says what was `expected` in place of `value`.
pub(crate) fn wrong_type(expected: &str, value: &Bound<'_, PyAny>) -> PyErr {
    match value.get_type().name() {
        Ok(name) => PyTypeError::new_err(format!("{expected}, not {name}")),
        Err(error) => error,
    }
}

/// An integer argument whose range is still to be checked. `None` is one that no range holds.
#[derive(Clone, Copy)]
pub(crate) struct Whole(pub(crate) Option<u64>);

impl FromPyObject<'_, '_> for Whole {
    type Error = PyErr;

    #[inline]
    fn extract(value: Borrowed<'_, '_, PyAny>) -> PyResult<Self> {
        match value.extract() {
            Ok(number) => Ok(Self(Some(number))),
            Err(error) if PyErr::is_instance_of::<PyOverflowError>(&error, value.py()) => Ok(Self(None)),
            Err(error) => Err(error),
        }
    }
}

impl Whole {
    pub(crate) fn within(self, name: &str, range: RangeInclusive<u64>) -> PyResult<u64> {
        self.0.filter(|number| range.contains(number)).ok_or_else(|| {
            let given = self.0.map(|number| format!(", not {number}")).unwrap_or_default();
            invalid(format!("{name} must be from {} to {}{given}", range.start(), range.end()))
        })
    }

    pub(crate) fn seat(self, seats: usize) -> PyResult<Seat> {
        let number = self.within("seat", 1..=seats as u64)?;
        Ok(Seat::from_number(number as usize).unwrap_or(Seat::FIRST))
    }

    #[inline]
    pub(crate) fn action_number(self) -> PyResult<usize> {
        let number = self.0.and_then(|number| number.try_into().ok());
        number.ok_or_else(|| illegal("an action's number must be from 0 to below game.action_count"))
    }
}

pub(crate) fn seed_or_fresh(seed: Option<Whole>) -> PyResult<u64> {
    seed.map_or_else(|| Ok(Rng::fresh_seed()), |seed| seed.within("seed", 0..=u64::MAX))
}

pub(crate) fn threads_or_one(threads: Option<Whole>) -> PyResult<usize> {
    threads.map_or(Ok(1), |threads| Ok(threads.within("threads", 1..=MOST_THREADS)? as usize))
}

/// Keyword arguments as a game's options.
pub(crate) fn options(keywords: Option<&Bound<'_, PyDict>>) -> PyResult<Options> {
    keywords.into_iter().flatten().try_fold(Options::default(), |options, (key, value)| {
        Ok(options.with(&key.extract::<String>()?, value.str()?))
    })
}

/// An action's text. A number is refused, since `4` and `"4"` would be different columns.
#[inline]
pub(crate) fn action_text<'a>(action: &'a Bound<'_, PyAny>) -> PyResult<std::borrow::Cow<'a, str>> {
    action.cast::<PyString>().map_or_else(
        |_| {
            let given = excerpt(&action.repr()?.to_cow()?);
            Err(PyTypeError::new_err(format!(
                "an action is a string from `legal`, not {given}; for an action's number there is play_number()"
            )))
        },
        Bound::to_cow,
    )
}
