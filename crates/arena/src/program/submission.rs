//! A Kaggle submission: one file, or a folder or `.tar.gz` with a `main.py`.

use std::fs::File;
use std::io::{self, BufReader};
use std::path::{Component, Path, PathBuf};
use std::sync::{Arc, Mutex, PoisonError};

use flate2::bufread::GzDecoder;
use parlour_core::text::excerpt;
use tar::{Archive, EntryType};
use tempfile::TempDir;

/// Kaggle itself takes 100 MiB, packed.
const MAX_BYTES: u64 = 1 << 30;
const MAX_FILES: usize = 20_000;

/// Clones share the unpacked files, which are deleted with the last of them.
#[derive(Clone, Debug)]
pub(crate) struct Submission {
    pub(super) path: PathBuf,
    unpacked: Arc<Mutex<Option<TempDir>>>,
}

impl Submission {
    pub(super) fn at(path: PathBuf) -> Self {
        Self { path, unpacked: Arc::default() }
    }

    /// The file that has the agent. An archive is unpacked the first time.
    pub(super) fn main_file(&self) -> io::Result<PathBuf> {
        let ending = self.path.extension().unwrap_or_default().to_ascii_lowercase();
        let folder = if self.path.is_dir() {
            self.path.clone()
        } else if ending == "gz" || ending == "tgz" {
            let mut unpacked = self.unpacked.lock().unwrap_or_else(PoisonError::into_inner);
            let folder = unpacked.take().map_or_else(|| unpack(&self.path), Ok)?;
            unpacked.insert(folder).path().to_owned()
        } else {
            return Ok(self.path.clone());
        };
        let main = Some(folder.join("main.py")).filter(|main| main.is_file());
        main.ok_or_else(|| io::Error::other("it has no main.py at its top level, where Kaggle looks"))
    }
}

fn unpack(archive: &Path) -> io::Result<TempDir> {
    let folder = TempDir::with_prefix("parlour-submission-")?;
    // Long names are read into memory before an entry is seen, so the stream is bounded as well.
    let stream = io::Read::take(GzDecoder::new(BufReader::new(File::open(archive)?)), 2 * MAX_BYTES);
    let (mut archive, mut bytes) = (Archive::new(stream), 0_u64);
    for (index, entry) in archive.entries()?.enumerate() {
        let mut entry = entry?;
        let name = entry.path()?.into_owned();
        let refused = |why: &str| io::Error::other(format!("'{}' {why}", excerpt(&name.to_string_lossy())));
        bytes = bytes.saturating_add(entry.size());
        if index >= MAX_FILES || bytes > MAX_BYTES {
            return Err(io::Error::other(format!(
                "it has over {MAX_FILES} files or {} MiB",
                MAX_BYTES >> 20
            )));
        }
        if !name.components().all(|part| matches!(part, Component::Normal(_) | Component::CurDir)) {
            return Err(refused("would be outside its folder"));
        }
        match entry.header().entry_type() {
            EntryType::Regular => _ = entry.unpack_in(folder.path())?,
            EntryType::Directory | EntryType::XGlobalHeader => {}
            _ => return Err(refused("is a link or a device, and not a plain file")),
        }
    }
    Ok(folder)
}
