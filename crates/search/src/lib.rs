//! The analysis of any game that has whole turns and a value, and the searches that games build on.
//!
//! A game supplies an [`Evaluator`]. From a scene and a [`Budget`], its [`Analyser`] then ranks the turns of the
//! seat to move. A level plays the first, a hint explains it, and a review compares it with the turn played.
//!
//! [`AlphaBeta`] serves games with a tuned search of their own, and [`Mcts`] needs only the rules.
//!
//! ```
//! use parlour_core::{Rng, Thinking};
//! use parlour_search::{AlphaBeta, Budget, Expansion, Node, Value};
//!
//! /// Take one to three stones; whoever takes the last wins.
//! struct Pile(u64);
//!
//! impl Node for Pile {
//!     type Move = u64;
//!     fn outcome(&self) -> Option<Value> { (self.0 == 0).then_some(Value::loss_in(0)) }
//!     fn expand(&self, moves: &mut Vec<(u64, i32)>) -> Expansion {
//!         moves.extend((1..=self.0.min(3)).map(|stones| (stones, 0)));
//!         Expansion::Free
//!     }
//!     fn after(&self, stones: u64) -> Self { Pile(self.0 - stones) }
//!     fn estimate(&self) -> Value { Value::EVEN }
//!     fn key(&self) -> u64 { self.0.wrapping_mul(0x9E37_79B9_7F4A_7C15) }
//! }
//!
//! let mut budget = Budget::new(&Thinking::new(Rng::new(0)), 10_000);
//! let best = AlphaBeta::with_table(64).best(&Pile(10), &[1, 2, 3], 10, &mut budget);
//! assert_eq!(best, (2, Value::win_in(5)));
//! ```

mod alpha_beta;
mod analyser;
mod budget;
mod candidate;
mod draws;
mod endgame;
mod estimate;
mod evaluator;
mod luck;
mod mcts;
mod minimax;
mod planner;
mod play_out;
mod race;
mod threads;
mod transposition;
mod turn;
mod value;

pub use alpha_beta::{AlphaBeta, Expansion, Node};
pub use analyser::{Analyser, Effort, Sight};
pub use budget::Budget;
pub use candidate::{Candidate, Distance, Look, Question};
pub use draws::Draws;
pub use estimate::Estimate;
pub use evaluator::{Evaluator, Replies, Valued};
pub use luck::luck;
pub use mcts::{BadEvaluation, Mcts, Puct, PuctSettings};
pub use planner::{Plan, Planner};
pub use threads::in_order;
pub use turn::{Turn, after, legal, points};
pub use value::Value;
