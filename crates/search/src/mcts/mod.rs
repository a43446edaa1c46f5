//! Monte Carlo tree search: one tree, grown by random playouts or by a network.

mod puct;
mod tree;
mod uct;

pub use puct::{BadEvaluation, Puct, PuctSettings};
pub use uct::Mcts;
