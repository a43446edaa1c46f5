//! A fast exact solver for Four-in-a-Row.
//!
//! ```
//! use parlour_solver::{Geometry, Limits, Position, Solver};
//!
//! let position = Position::from_columns(Geometry::STANDARD, [3, 3, 3, 3, 3, 2, 4, 4, 1, 2, 2, 4])?;
//! let mut solver = Solver::new();
//! let score = solver.solve(&position, &Limits::NONE)?;
//! let columns = solver.solve_columns(&position, &Limits::NONE)?;
//! assert_eq!(columns.into_iter().flatten().max(), Some(score));
//! # Ok::<(), Box<dyn std::error::Error>>(())
//! ```
//!
//! A score is seen from the player to move. A draw is 0. A win is `(width × height + 1 − n) / 2`, rounded
//! down, where `n` tokens are on the board just before the winning one, so a sooner win scores more. A loss
//! is the negative of the opponent's win.
//!
//! To read the code, start at `search.rs`: it stands on `children.rs` (moves made in vector lanes),
//! `zugzwang.rs` and `horizon.rs` (bounds without search), `order.rs` and `table.rs`, and `root.rs` drives it.

// A kernel's instructions reach only the code that is inlined into its entry point. That is also why the search
// has plain loops where `map` or `sum` would do: the compiler often leaves those as calls.
#![allow(clippy::inline_always)]

mod bits;
mod book;
mod checkpoint;
mod children;
mod columns;
mod geometry;
mod halves;
mod history;
mod horizon;
mod kernel;
mod keys;
mod leaves;
mod limits;
mod lines;
mod memory;
mod network;
mod node;
mod order;
mod position;
mod record;
mod root;
mod search;
mod shape;
mod simd128;
mod solver;
mod table;
mod tactics;
mod team;
#[cfg(feature = "training")]
pub mod training;
mod words;
#[cfg(target_arch = "x86_64")]
mod x86;
mod zugzwang;

pub use book::{BookBuilder, BookError, BookProgress, BookSource, set_book_source};
pub use checkpoint::{CheckpointError, MAX_CHECKPOINT_BYTES};
pub use geometry::{Geometry, GeometryError};
pub use kernel::Kernel;
pub use limits::{Limits, Progress, SolveError};
pub use position::{MoveError, Position};
pub use solver::Solver;
