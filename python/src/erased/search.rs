//! A tree search of any game.

use parlour_core::Encoding;
use parlour_search::{BadEvaluation, Puct};

use super::position::AnyPosition;

/// See [`Puct`].
pub(crate) trait AnySearch: Send + Sync {
    /// The positions must be of its game.
    fn begin(&mut self, positions: &[Box<dyn AnyPosition>]);
    fn forget(&mut self);
    fn ask(&mut self, observations: &mut [u8], masks: &mut [bool]);
    fn answer(&mut self, logits: &[f32], values: &[f32]) -> Result<(), BadEvaluation>;
    fn visits_and_values(&self) -> (Vec<u32>, Vec<f32>);
}

impl<G: Encoding> AnySearch for Puct<G> {
    fn begin(&mut self, positions: &[Box<dyn AnyPosition>]) {
        Puct::begin(self, positions.iter().map(|position| position.state()));
    }

    fn forget(&mut self) {
        Puct::forget(self);
    }

    fn ask(&mut self, observations: &mut [u8], masks: &mut [bool]) {
        Puct::ask(self, observations, masks);
    }

    fn answer(&mut self, logits: &[f32], values: &[f32]) -> Result<(), BadEvaluation> {
        Puct::answer(self, logits, values)
    }

    fn visits_and_values(&self) -> (Vec<u32>, Vec<f32>) {
        (self.visits(), self.values())
    }
}
