//! Self-play that fits the winning chances and mines the puzzles. `examples/workshop.rs` is its command.

pub(crate) mod calibration;
pub(crate) mod mining;
pub(crate) mod tools;

pub use calibration::Tenth;
pub use tools::Workshop;

/// The workshop of the game with this name.
pub fn of(game: &str) -> Result<Workshop, crate::error::CoachError> {
    Ok(crate::games::of(game)?.workshop())
}
