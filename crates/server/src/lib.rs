//! Parlour in the browser: the embedded page, its routes, and a socket for each open table.
//!
//! Each open table has a *room*: a task that drives the sitting's loop with its sockets' commands. The disk and
//! all thinking are on other threads.
//!
//! ```
//! use parlour_server::{Config, Server};
//!
//! let folder = tempfile::tempdir()?;
//! let mut config = Config::default();
//! config.port = Some(0);
//! config.database = Some(folder.path().join("games.db"));
//! let server = Server::bind(&config)?;
//! assert!(server.url().starts_with("http://127.0.0.1:"));
//! server.stopper().stop();
//! server.run();
//! # Ok::<(), Box<dyn std::error::Error>>(())
//! ```

mod app;
mod assets;
mod background;
mod config;
mod failure;
mod hosts;
mod limits;
mod link_codes;
mod listen;
mod notifier;
mod owner_secret;
mod people;
mod push;
mod rate;
mod room;
mod routes;
mod server;
mod services;
mod socket;
mod storage;
mod sync;
mod thinking;
mod timekeeper;
mod tournament;

pub use axum::http::uri::Authority;
pub use config::{Config, PublicUrl, ServeError};
pub use server::{Server, Stopper};
