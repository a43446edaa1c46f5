//! Parlour's games, kept in SQLite. The terminal and the browser share one file.
//!
//! ```
//! use parlour_core::{Options, Participant, Seat};
//! use parlour_store::Store;
//!
//! let mut store = Store::in_memory()?;
//! let mut table = parlour_catalog::game("four")?.table(&Options::default(), 1)?;
//! let players = [Participant::person("You"), Participant::computer("Easy", "easy")];
//! let mut bookmark = store.create(&*table, &players)?;
//! table.play(Seat::FIRST, "4")?;
//! store.save(&mut bookmark, &*table)?;
//! assert_eq!(store.record(bookmark.id())?.actions, ["4"]);
//! # Ok::<(), Box<dyn std::error::Error>>(())
//! ```

mod columns;
mod deadlines;
mod error;
mod games;
mod id;
mod listing;
mod open;
mod people;
mod results;
mod rows;
mod schema;
mod settings;
mod sittings;

#[doc(hidden)]
pub use columns::{now, unguessable};
pub use error::StoreError;
pub use games::Resumed;
pub use id::GameId;
#[doc(hidden)]
pub use id::TERMINAL_PREFIX;
#[doc(hidden)]
pub use listing::Listed;
pub use listing::Summary;
pub use open::{Store, data_folder};
#[doc(hidden)]
pub use people::Device;
#[doc(hidden)]
pub use results::Results;
pub use rows::Bookmark;
#[doc(hidden)]
pub use sittings::{Change, Saved, Seated};
