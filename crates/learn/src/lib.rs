//! The one network, its one file format and the one trainer. It knows no game.
//!
//! A new game lists its [`Features`], and [`Learnt`] is then its evaluator. A game with an evaluator of its own
//! implements [`Trainable`]. Either way, [`train`] makes weights by self-play, and [`level`] plays by them.
//!
//! ```
//! use parlour_learn::{Architecture, Network};
//!
//! const OURS: Architecture = Architecture::new("ours-1", 10, 16);
//! const THEIRS: Architecture = Architecture::new("theirs-1", 10, 16);
//!
//! let file = Network::untrained(OURS).to_bytes();
//! assert!(Network::read(OURS, &file).is_ok());
//! let refusal = Network::read(THEIRS, &file).unwrap_err();
//! assert_eq!(refusal.to_string(), "these weights are for the network ours-1, and not for theirs-1");
//! ```

mod architecture;
mod file;
mod learnt;
mod level;
mod network;
mod trainer;
mod training;

pub use architecture::{Architecture, Loss, logistic, logit};
pub use file::{BuiltIn, WeightsError, set_weights_source};
pub use learnt::{Features, Learnt};
pub use level::level;
pub use network::{Lanes, Network};
pub use trainer::{Lesson, Target};
pub use training::{Course, Trainable, train};
