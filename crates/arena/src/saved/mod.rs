//! A run on disk: a folder with a record of each game, and a file of results for the run or for each shard.
//!
//! A file of results has the settings on its first line, and then a line for each game as it ends.

mod journal;
mod results;

use std::fs;
use std::path::{Path, PathBuf};

pub(crate) use journal::Journal;
use results::Results;

use crate::outcome::Outcomes;
use crate::{ArenaError, Report, Settings, Tournament};

impl Settings {
    /// The settings of the run that is saved in `folder`, if there is one.
    #[doc(hidden)]
    pub fn saved_in(folder: &Path) -> Result<Option<Self>, ArenaError> {
        let files = if folder.is_dir() { result_files(folder)? } else { Vec::new() };
        first_settings(&files)
    }
}

/// The report of a whole run from its shards, each a folder or a file of results. It runs no program.
pub fn merge(sources: &[impl AsRef<Path>]) -> Result<Report, ArenaError> {
    let mut files = Vec::new();
    for source in sources.iter().map(AsRef::as_ref) {
        let found = if source.is_dir() { result_files(source)? } else { vec![source.to_owned()] };
        if first_settings(&found)?.is_none() {
            return Err(ArenaError::bad_file(source, "there are no saved results here"));
        }
        files.extend(found);
    }
    let settings =
        first_settings(&files)?.ok_or_else(|| ArenaError::settings("there is nothing to merge"))?;
    let game = parlour_catalog::game(&settings.game).map_err(ArenaError::settings);
    let tournament = game.and_then(|game| Tournament::new(game, settings));
    let tournament = tournament.map_err(|error| ArenaError::bad_file(&files[0], error.to_string()))?;
    let mut outcomes = Outcomes::new();
    for file in &files {
        Results::open_for(file, &tournament)?.read_into(&mut outcomes, &tournament)?;
    }
    let total = tournament.schedule.games();
    let (missing, first) = (total - outcomes.len(), (0..total).find(|index| !outcomes.contains_key(index)));
    let report = Report::new(&tournament, outcomes, None);
    match first {
        Some(index) if !report.is_complete() => {
            Err(ArenaError::Incomplete { missing, total, first: index + 1 })
        }
        _ => Ok(report),
    }
}

fn first_settings(files: &[PathBuf]) -> Result<Option<Settings>, ArenaError> {
    files.iter().find_map(|file| Results::open(file).map(|results| results.settings).transpose()).transpose()
}

fn result_files(folder: &Path) -> Result<Vec<PathBuf>, ArenaError> {
    let mut files = Vec::new();
    for entry in fs::read_dir(folder).map_err(ArenaError::at(folder))? {
        let entry = entry.map_err(ArenaError::at(folder))?;
        let path = entry.path();
        if entry.file_name().to_string_lossy().starts_with("results")
            && path.extension() == Some("jsonl".as_ref())
        {
            files.push(path);
        }
    }
    files.sort();
    Ok(files)
}
