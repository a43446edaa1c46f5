//! Reading a saved run. No program is run for it.

use std::path::{Path, PathBuf};

use super::files::result_files;
use super::results::Results;
use crate::summary::Summaries;
use crate::{ArenaError, Report, Settings, Tournament};

impl Settings {
    /// The settings of the run that is saved in `folder`, if there is one.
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
    let (tournament, summaries) =
        read(&files)?.ok_or_else(|| ArenaError::settings("there is nothing to merge"))?;
    let total = tournament.schedule.games();
    let (missing, first) = (total - summaries.len(), (0..total).find(|index| !summaries.contains_key(index)));
    let report = Report::new(&tournament, summaries, None);
    match first {
        Some(index) if !report.is_complete() => {
            Err(ArenaError::Incomplete { missing, total, first: index + 1 })
        }
        _ => Ok(report),
    }
}

/// The tournament of these files of results, if they have one, and its games so far.
pub(super) fn read(files: &[PathBuf]) -> Result<Option<(Tournament, Summaries)>, ArenaError> {
    let Some(settings) = first_settings(files)? else { return Ok(None) };
    let game = parlour_catalog::game(&settings.game).map_err(ArenaError::settings);
    let tournament = game.and_then(|game| Tournament::new(game, settings));
    let tournament = tournament.map_err(|error| ArenaError::bad_file(&files[0], error.to_string()))?;
    let mut summaries = Summaries::new();
    for file in files {
        Results::open_for(file, &tournament.settings)?.read_into(&mut summaries, &tournament.schedule)?;
    }
    Ok(Some((tournament, summaries)))
}

pub(super) fn first_settings(files: &[PathBuf]) -> Result<Option<Settings>, ArenaError> {
    files.iter().find_map(|file| Results::open(file).map(|results| results.settings).transpose()).transpose()
}
