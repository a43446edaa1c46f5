//! What a long solve has proved, as a file from which it can go on.
//!
//! The file is a header, the entries, and a CRC-32 of both. An entry is a key (16 bytes) and its
//! [`Record`] (4). Numbers are little-endian.

use crate::geometry::Geometry;
use crate::limits::SolveError;
use crate::memory::Tables;
use crate::record::Record;

/// The header is this, and then a byte each for the width, the height and the length of a line.
const MAGIC: [u8; 8] = *b"ParlSol1";
const ENTRY_BYTES: usize = 20;
const MAX_ENTRIES: usize = 4_000_000;
/// A result that took less work than this, a few hundred nodes, is as quick to find again.
const MIN_WORK: u32 = 7;

/// No checkpoint is longer than this.
pub const MAX_CHECKPOINT_BYTES: usize = MAGIC.len() + 3 + MAX_ENTRIES * ENTRY_BYTES + 4;

/// Why a solver cannot go on from a checkpoint.
#[derive(Clone, Copy, Debug, PartialEq, Eq, thiserror::Error)]
#[non_exhaustive]
pub enum CheckpointError {
    /// The bytes do not start as a checkpoint does.
    #[error("this is not a checkpoint of Parlour's solver")]
    NotACheckpoint,
    /// They are cut short or changed.
    #[error("the checkpoint is damaged")]
    Damaged,
    /// It was made on this board.
    #[error("the checkpoint is for a {0} board with lines of {length}", length = .0.connect())]
    OtherBoard(Geometry),
    /// The solver's table could not be made.
    #[error(transparent)]
    Table(#[from] SolveError),
}

/// The costliest results in `tables`, which are for `geometry`.
pub(crate) fn write(geometry: Geometry, tables: Option<&Tables>) -> Vec<u8> {
    let mut levels = vec![Vec::new(); Record::MAX_WORK as usize + 1];
    if let Some(tables) = tables {
        tables.costly_entries(MIN_WORK, |key, record| {
            let level = &mut levels[record.work() as usize];
            if level.len() < MAX_ENTRIES * ENTRY_BYTES {
                level.extend(key.to_le_bytes());
                level.extend((record.bits() as u32).to_le_bytes());
            }
        });
    }
    let size = [geometry.width(), geometry.height(), geometry.connect()].map(|number| number as u8);
    let mut file = [&MAGIC[..], &size].concat();
    for level in levels.iter().rev() {
        file.extend(&level[..level.len().min(MAX_CHECKPOINT_BYTES - 4 - file.len())]);
    }
    file.extend(crc32fast::hash(&file).to_le_bytes());
    file
}

/// The entries of `file`, the cheapest first, so that in a small table those make room for the others.
pub(crate) fn read(
    file: &[u8],
    geometry: Geometry,
) -> Result<impl Iterator<Item = (u128, Record)>, CheckpointError> {
    if !file.starts_with(&MAGIC) {
        return Err(CheckpointError::NotACheckpoint);
    }
    let checked =
        file.split_last_chunk().filter(|&(body, &sum)| crc32fast::hash(body) == u32::from_le_bytes(sum));
    let Some([width, height, connect, entries @ ..]) = checked.and_then(|(body, _)| body.get(MAGIC.len()..))
    else {
        return Err(CheckpointError::Damaged);
    };
    match Geometry::new((*width).into(), (*height).into(), (*connect).into()) {
        Err(_) => Err(CheckpointError::Damaged),
        Ok(other) if other != geometry => Err(CheckpointError::OtherBoard(other)),
        Ok(_) => Ok(entries.as_chunks::<ENTRY_BYTES>().0.iter().rev().map(|&[key @ .., a, b, c, d]| {
            (u128::from_le_bytes(key), Record::from_bits(u32::from_le_bytes([a, b, c, d]).into()))
        })),
    }
}
