//! The file from which a long solve can go on.

use std::io::ErrorKind;
use std::path::Path;
use std::sync::Arc;
use std::sync::atomic::AtomicBool;
use std::time::{Duration, Instant};

use anyhow::{Context, Result};
use parlour_solver::{Geometry, MAX_CHECKPOINT_BYTES, Solver};

use crate::failure::shown;
use crate::{interrupt, whole_file};

const SAVE_EVERY: Duration = Duration::from_mins(5);

pub(super) struct Checkpoint<'a> {
    path: &'a Path,
    geometry: Geometry,
    /// Raised by Ctrl-C.
    pub(super) stop: Arc<AtomicBool>,
    pub(super) due: Instant,
}

impl<'a> Checkpoint<'a> {
    /// Gives `solver` what the file holds, if there is one.
    pub(super) fn open(path: &'a Path, geometry: Geometry, solver: &mut Solver) -> Result<Self> {
        let mut checkpoint =
            Self { path, geometry, stop: interrupt::watch()?.flag(), due: Instant::now() + SAVE_EVERY };
        match whole_file::read(path, MAX_CHECKPOINT_BYTES) {
            // A place that cannot be written should be found out before the work, not after it.
            Err(error) if error.kind() == ErrorKind::NotFound => checkpoint.save(solver)?,
            bytes => {
                let resume = || anyhow::Ok(solver.resume(geometry, &bytes?)?);
                resume().with_context(|| format!("cannot read {}", shown(path)))?;
            }
        }
        Ok(checkpoint)
    }

    pub(super) fn name(&self) -> String {
        shown(self.path)
    }

    pub(super) fn save(&mut self, solver: &Solver) -> Result<()> {
        let saved = whole_file::replace(self.path, &solver.checkpoint(self.geometry));
        self.due = Instant::now() + SAVE_EVERY;
        saved.with_context(|| format!("cannot write {}", self.name()))
    }
}
