//! Python's games, states and views. `types.rs` declares all three, since each gives the others.

mod rules;
mod shared;
mod state;
mod turn;
mod types;
mod view;

pub(crate) use rules::games;
pub(crate) use types::{Game, State, Turn, View, ViewArgument};
