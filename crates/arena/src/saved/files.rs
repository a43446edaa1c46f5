//! The names of the files in a run's folder.

use std::fs;
use std::path::{Path, PathBuf};

use crate::ArenaError;

pub(super) fn record_file(folder: &Path, game: usize) -> PathBuf {
    folder.join(format!("game-{game:05}.json"))
}

pub(super) fn result_files(folder: &Path) -> Result<Vec<PathBuf>, ArenaError> {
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
