//! A run on disk: a folder with a record of each game, and a file of results for the run or for each shard.
//!
//! A file of results has the settings on its first line, and then a line for each game as it ends.

mod files;
mod journal;
mod reading;
mod results;
mod watched;

pub(crate) use journal::Journal;
pub use reading::merge;
pub use watched::WatchedRun;
