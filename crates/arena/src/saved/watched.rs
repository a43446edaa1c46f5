//! A run's folder, watched from outside while other processes play in it.

use std::fs::File;
use std::io::Read;
use std::path::PathBuf;
use std::sync::{Mutex, PoisonError};
use std::time::{Duration, Instant};

use parlour_core::Record;

use super::files::{record_file, result_files};
use super::reading::read;
use crate::report::{GameLinks, Page, waiting_page};
use crate::{ArenaError, Report};

const FRESH_FOR: Duration = Duration::from_secs(1);

/// The folder of a saved run, to show to many people. It is only read, and no program is run.
#[derive(Debug)]
pub struct WatchedRun {
    folder: PathBuf,
    games: GameLinks,
    /// The latest page, and until when it will do.
    page: Mutex<Option<(String, Instant)>>,
}

impl WatchedRun {
    /// Watches `folder`, which need hold no run yet.
    pub fn new(folder: impl Into<PathBuf>, games: GameLinks) -> Result<Self, ArenaError> {
        let run = Self { folder: folder.into(), games, page: Mutex::default() };
        run.draw().map(|_| run)
    }

    /// The page of the run as it stands. However often it is asked for, drawing it takes a small share of the time.
    pub fn page(&self) -> String {
        let mut latest = self.page.lock().unwrap_or_else(PoisonError::into_inner);
        let start = Instant::now();
        if let Some((page, _)) = latest.as_ref().filter(|(_, until)| start < *until) {
            return page.clone();
        }
        // The error would show this machine's paths to every visitor.
        let unreadable = "The results cannot be read just now. `parlour arena merge` on the folder says why.";
        let page = self.draw().unwrap_or_else(|_| waiting_page(unreadable));
        *latest = Some((page.clone(), Instant::now() + FRESH_FOR.max(10 * start.elapsed())));
        page
    }

    fn draw(&self) -> Result<String, ArenaError> {
        let Some((tournament, summaries)) = read(&result_files(&self.folder)?)? else {
            return Ok(waiting_page("The tournament has not begun."));
        };
        let (report, logs) = (Report::new(&tournament, summaries, None), self.folder.join("logs"));
        let is_live = !report.is_complete();
        Ok(report.to_html(Page { logs: Some(&logs), games: Some(self.games), is_live }))
    }

    /// The record of the game with this number.
    pub fn record(&self, game: usize) -> Result<Record, ArenaError> {
        let (path, mut bytes) = (record_file(&self.folder, game), Vec::new());
        let file = File::open(&path).map_err(ArenaError::at(&path))?;
        file.take(Record::MAX_BYTES as u64 + 1).read_to_end(&mut bytes).map_err(ArenaError::at(&path))?;
        Record::read(&bytes).map_err(|error| ArenaError::bad_file(&path, error.to_string()))
    }
}
