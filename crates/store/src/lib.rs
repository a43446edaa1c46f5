//! Parlour's games, kept in SQLite. The terminal and the browser share one file.
//!
//! ```
//! use parlour_sitting::{Command, Holder, NewSeat, NewTable, Person};
//! use parlour_store::{Change, Store, now};
//!
//! let (mut store, you) = (Store::in_memory()?, Person::new(Holder::owner()));
//! let mut sitting = NewTable::new("four", vec![NewSeat::Here { name: None }; 2]).begin(&you, 1, now())?;
//! let bookmark = store.save_sitting(&Change::New { sitting: sitting.clone(), linked: false })?.bookmark;
//! let _ = sitting.apply(&you, Command::act("4"), now())?;
//! store.save_sitting(&Change::Later { sitting, bookmark })?;
//! assert_eq!(store.record(bookmark.id())?.actions, ["4"]);
//! # Ok::<(), Box<dyn std::error::Error>>(())
//! ```

mod calls;
mod columns;
mod copies;
mod deadlines;
mod error;
mod file;
mod id;
mod listing;
mod notebook;
mod open;
mod people;
mod puzzles;
mod results;
mod rivals;
mod rows;
mod schema;
mod settings;
mod sittings;

pub use calls::DueCall;
pub use columns::{now, unguessable};
pub use error::StoreError;
pub use file::{Database, data_folder};
pub use id::{GameId, TERMINAL_PREFIX};
pub use listing::{Listed, Summary};
pub use open::Store;
pub use people::Device;
pub use rivals::Rival;
pub use rows::Bookmark;
pub use sittings::{Change, Saved, Seated};
