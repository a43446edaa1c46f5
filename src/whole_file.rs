//! Files that are read and written in one piece.

use std::fs::File;
use std::io::{self, ErrorKind, Read, Write};
use std::path::Path;

pub(crate) fn read(path: &Path, most: usize) -> io::Result<Vec<u8>> {
    let mut bytes = Vec::new();
    File::open(path)?.take(most as u64 + 1).read_to_end(&mut bytes)?;
    if bytes.len() > most {
        return Err(io::Error::new(ErrorKind::InvalidData, format!("such a file has at most {most} bytes")));
    }
    Ok(bytes)
}

/// Replaces the file in one step, so that a crash leaves the last one whole.
pub(crate) fn replace(path: &Path, bytes: &[u8]) -> io::Result<()> {
    let mut file = tempfile::Builder::new()
        .make_in(path.parent().unwrap_or(Path::new(".")), |at| File::create_new(at))?;
    file.write_all(bytes)?;
    file.as_file().sync_all()?;
    file.persist(path)?;
    Ok(())
}
