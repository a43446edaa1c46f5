//! Positions with known scores.

use std::fs::{self, File};
use std::io::{BufRead, BufReader};
use std::path::{Path, PathBuf};

use anyhow::{Context, Result, bail, ensure};
use parlour_core::text::{Lines, excerpt};

use crate::commands::solve::START;

const MAX_POSITIONS: usize = 1_000_000;
const MAX_LINE: usize = 1024;
/// Random openings that neither side wins quickly.
const BUILT_IN: &str = include_str!("openings.txt");

pub(super) struct Set {
    pub(super) name: String,
    pub(super) positions: Vec<(String, i32)>,
}

/// The sets at `paths`, each cut to its `first` positions.
pub(super) fn read(paths: &[PathBuf], first: usize) -> Result<Vec<Set>> {
    if paths.is_empty() {
        return Ok(vec![parse("built-in", BUILT_IN.as_bytes(), first)?]);
    }
    let mut sets = Vec::new();
    for path in paths {
        if path == Path::new(START) {
            sets.push(Set { name: START.to_owned(), positions: vec![(START.to_owned(), 1)] });
            continue;
        }
        for file in files(path).with_context(|| format!("cannot read {}", path.display()))? {
            let name = file.file_name().unwrap_or_default().to_string_lossy();
            let set = File::open(&file)
                .map_err(Into::into)
                .and_then(|text| parse(&name, BufReader::new(text), first));
            sets.push(set.with_context(|| format!("cannot read {}", file.display()))?);
        }
    }
    Ok(sets)
}

/// `path` itself, or the visible files in it.
fn files(path: &Path) -> Result<Vec<PathBuf>> {
    if !path.is_dir() {
        return Ok(vec![path.to_owned()]);
    }
    let mut files = fs::read_dir(path)?.map(|entry| Ok(entry?.path())).collect::<Result<Vec<_>>>()?;
    files.retain(|file| {
        file.is_file() && !file.file_name().unwrap_or_default().as_encoded_bytes().starts_with(b".")
    });
    files.sort();
    ensure!(!files.is_empty(), "the folder has no files");
    Ok(files)
}

fn parse(name: &str, text: impl BufRead, first: usize) -> Result<Set> {
    let mut positions = Vec::new();
    for (number, line) in (1..).zip(Lines::with_limit(text, MAX_LINE)) {
        let line = line.with_context(|| format!("line {number}"))?;
        match line.split_whitespace().collect::<Vec<_>>()[..] {
            [] => {}
            [word, score] if let Ok(score) = score.parse() => positions.push((word.to_owned(), score)),
            _ => bail!("line {number}: '{}' is not a position and its score", excerpt(&line)),
        }
        if positions.len() == first {
            break;
        }
        ensure!(positions.len() <= MAX_POSITIONS, "a set has at most {MAX_POSITIONS} positions");
    }
    ensure!(!positions.is_empty(), "it has no positions");
    Ok(Set { name: excerpt(name), positions })
}
