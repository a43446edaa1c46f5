//! Writing a run as it goes, so that it can be resumed whenever it is cut off.

use std::fs::{self, File, TryLockError};
use std::io::{self, BufWriter, Write};
use std::path::{Path, PathBuf};

use parlour_core::Record;

use super::files::{record_file, result_files};
use super::reading::first_settings;
use super::results::{Results, header_line, line_of};
use crate::summary::{GameSummary, Summaries};
use crate::{ArenaError, Settings, Shard, Tournament};

pub(crate) struct Journal {
    folder: PathBuf,
    path: PathBuf,
    file: File,
    _lock: File,
}

impl Journal {
    /// Opens or makes a run's folder, and gives the games that need not be played again: a shard's own, or
    /// for a whole run those of any shard too. The games of the `replayed` players are forgotten.
    pub(crate) fn open(
        folder: &Path,
        tournament: &Tournament,
        shard: Option<Shard>,
        replayed: &[usize],
    ) -> Result<(Self, Summaries), ArenaError> {
        fs::create_dir_all(folder).map_err(ArenaError::at(folder))?;
        require_no_other_records(folder)?;
        let part = shard.map(|shard| format!("-{shard}").replace('/', "-of-")).unwrap_or_default();
        let path = folder.join(format!("results{part}.jsonl"));
        let lock = lock(&path)?;
        let (files, Tournament { settings, schedule, .. }) = (result_files(folder)?, tournament);
        let saved = first_settings(&files)?.filter(|_| shard.is_none());
        let earlier =
            saved.map_or_else(|| settings.clone(), |saved| settings.before_changes(&saved, replayed));
        let is_changed = earlier != *settings || !replayed.is_empty();
        let shards: Vec<_> = files.iter().filter(|&file| is_changed && *file != path).collect();
        let _idle_shards = shards.iter().map(|file| self::lock(file)).collect::<Result<Vec<_>, _>>()?;
        let mut summaries = Summaries::new();
        for file in &files {
            let results = Results::open_for(file, &earlier)?;
            if shard.is_none() || *file == path {
                results.read_into(&mut summaries, schedule)?;
            }
        }
        if !shards.is_empty() {
            // Gathered first and changed after, so that the folder holds one whole run at every step.
            rewrite(&path, &earlier, &summaries).map_err(ArenaError::at(&path))?;
            for file in shards {
                fs::rename(file, file.with_extension("gathered")).map_err(ArenaError::at(file))?;
            }
        }
        for game in replayed.iter().flat_map(|&player| schedule.games_with(player)) {
            summaries.remove(&game);
        }
        let file = rewrite(&path, settings, &summaries).map_err(ArenaError::at(&path))?;
        Ok((Self { folder: folder.to_owned(), path, file, _lock: lock }, summaries))
    }

    /// The record goes first, so that every listed game has one.
    pub(crate) fn add(&mut self, summary: &GameSummary, record: &Record) -> Result<(), ArenaError> {
        let record_path = record_file(&self.folder, summary.game);
        fs::write(&record_path, record.to_json()).map_err(ArenaError::at(&record_path))?;
        self.file.write_all(line_of(summary).as_bytes()).map_err(ArenaError::at(&self.path))
    }
}

/// A run writes its file of results before any record, so records with no such file are somebody else's.
fn require_no_other_records(folder: &Path) -> Result<(), ArenaError> {
    let mut entries =
        fs::read_dir(folder).map_err(ArenaError::at(folder))?.flatten().map(|entry| entry.path());
    let is_record = |path: &PathBuf| {
        let number = path.file_stem().and_then(|stem| stem.to_str()?.strip_prefix("game-"));
        path.extension() == Some("json".as_ref())
            && number.is_some_and(|number| number.parse::<u32>().is_ok())
    };
    match entries.find(is_record) {
        Some(record) if result_files(folder)?.is_empty() => {
            Err(ArenaError::bad_file(&record, "a new run could overwrite this; save to another folder"))
        }
        _ => Ok(()),
    }
}

/// Takes the right to write a file of results.
fn lock(results: &Path) -> Result<File, ArenaError> {
    let name = results.file_stem().unwrap_or_default().to_string_lossy();
    let path = &results.with_file_name(format!(".{name}.lock"));
    let file = File::create(path).map_err(ArenaError::at(path))?;
    match file.try_lock() {
        Err(TryLockError::WouldBlock) => Err(ArenaError::bad_file(path, "another arena is playing this run")),
        // Some cluster file systems have no locks.
        Ok(()) | Err(TryLockError::Error(_)) => Ok(file),
    }
}

/// Replaces the file in one step by a clean one, with no half-written line, and opens it for adding to.
fn rewrite(path: &Path, settings: &Settings, summaries: &Summaries) -> io::Result<File> {
    let draft = path.with_extension("draft");
    let mut out = BufWriter::new(File::create(&draft)?);
    out.write_all(header_line(settings).as_bytes())?;
    summaries.values().try_for_each(|summary| out.write_all(line_of(summary).as_bytes()))?;
    out.into_inner()?.sync_all()?;
    fs::rename(draft, path)?;
    File::options().append(true).open(path)
}
