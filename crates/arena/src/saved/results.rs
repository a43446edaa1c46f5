//! The format of a file of results.

use std::fs::File;
use std::io::{self, BufReader, ErrorKind};
use std::iter::Enumerate;
use std::path::Path;

use parlour_core::text::{Lines, excerpt};
use serde::{Deserialize, Serialize};

use crate::schedule::Schedule;
use crate::summary::{GameSummary, Summaries};
use crate::{ArenaError, Settings};

/// Version 2 added late entrants, and version 3 openings and more about each game.
const VERSION: u64 = 3;
/// How every file of results begins.
const OPENING: &str = "{\"version\":";

#[derive(Serialize, Deserialize)]
struct Header<S> {
    version: u64,
    settings: S,
}

pub(super) fn header_line(settings: &Settings) -> String {
    line_of(&Header { version: VERSION, settings })
}

pub(super) fn line_of(value: &impl Serialize) -> String {
    serde_json::to_string(value).expect("results are plain data") + "\n"
}

/// A file of results, read as far as its settings.
pub(super) struct Results<'a> {
    path: &'a Path,
    lines: Enumerate<Lines<BufReader<File>>>,
    /// `None` if the file ends before they do.
    pub(super) settings: Option<Settings>,
}

impl<'a> Results<'a> {
    pub(super) fn open(path: &'a Path) -> Result<Self, ArenaError> {
        let file = File::open(path).map_err(ArenaError::at(path))?;
        let mut results = Self { path, lines: Lines::new(BufReader::new(file)).enumerate(), settings: None };
        if let Some((_, line)) = results.next_line() {
            results.settings = results.read_header(line.map_err(ArenaError::at(path))?.trim())?;
        }
        Ok(results)
    }

    /// Opens a file that must have the `wanted` settings.
    pub(super) fn open_for(path: &'a Path, wanted: &Settings) -> Result<Self, ArenaError> {
        let results = Self::open(path)?;
        match results.settings.as_ref().and_then(|saved| saved.difference_from(wanted)) {
            Some(difference) => Err(ArenaError::Mismatch { path: path.to_owned(), difference }),
            None => Ok(results),
        }
    }

    fn next_line(&mut self) -> Option<(usize, io::Result<String>)> {
        self.lines.find(|(_, line)| !line.as_ref().is_ok_and(|line| line.trim().is_empty()))
    }

    fn read_header(&mut self, line: &str) -> Result<Option<Settings>, ArenaError> {
        let path = self.path;
        let foreign = |error: serde_json::Error| {
            ArenaError::bad_file(
                path,
                format!("this is not a file of arena results: {}", excerpt(&error.to_string())),
            )
        };
        let is_ours = line.starts_with(OPENING) || OPENING.starts_with(line);
        match serde_json::from_str::<Header<serde_json::Value>>(line) {
            Ok(Header { version: 1..=VERSION, settings }) => serde_json::from_value(settings)
                .map(|saved: Settings| Some(saved.completed()))
                .map_err(foreign),
            Ok(Header { version, .. }) => Err(ArenaError::bad_file(
                path,
                format!("the results have format version {version}, and this Parlour reads up to {VERSION}"),
            )),
            Err(error) if error.is_eof() && is_ours && self.next_line().is_none() => Ok(None),
            Err(error) => Err(foreign(error)),
        }
    }

    /// Adds the games that `summaries` lacks. A last line that cannot be read was cut short, and is left out.
    pub(super) fn read_into(
        mut self,
        summaries: &mut Summaries,
        schedule: &Schedule,
    ) -> Result<(), ArenaError> {
        let path = self.path;
        while let Some((index, line)) = self.next_line() {
            let damaged = |why| ArenaError::bad_file(path, format!("line {} is damaged: {why}", index + 1));
            let summary = match line {
                Ok(line) => serde_json::from_str::<GameSummary>(&line).map_err(|error| error.to_string()),
                Err(error) if error.kind() == ErrorKind::InvalidData => Err(error.to_string()),
                Err(error) => return Err(ArenaError::at(path)(error)),
            };
            match summary {
                Ok(summary) if summary.fits(schedule.games(), schedule.seats()) => {
                    summaries.entry(summary.index()).or_insert(summary);
                }
                Ok(_) => return Err(damaged("it is not a game of this run".to_owned())),
                Err(_) if self.next_line().is_none() => break,
                Err(why) => return Err(damaged(excerpt(&why))),
            }
        }
        Ok(())
    }
}
