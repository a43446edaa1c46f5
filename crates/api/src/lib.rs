//! What the page may ask and what it is told: the routes and the socket's messages of `docs/protocol.md`.
//!
//! Nothing here waits for a disk or a socket itself. The server and the static site's worker are each a
//! [`Backend`], which [`answer`] asks for whatever a route needs.

mod backend;
mod catalog;
mod client;
mod computer;
pub mod devices;
pub mod everything;
pub mod limits;
mod message;
pub mod people;
mod problem;
mod routes;
#[cfg(feature = "ts")]
mod typescript;
mod visitor;

pub use backend::{Backend, DatedSitting, GameStore, TableEntry, Thought, Work};
pub use catalog::catalog;
pub use client::{Client, create_sequel};
pub use computer::decide;
pub use message::{ClientCommand, Incoming, Order, Outgoing, Unreadable, to_json};
pub use problem::{Code, Problem, invalid};
pub use routes::{Answer, Lines, Request, answer};
#[cfg(feature = "ts")]
pub use typescript::typescript;
pub use visitor::{Visitor, digest};
