//! The self-play trainer.

use parlour_chickapig::tuning::{Learner, Weights, duel};
use parlour_core::Seat;

#[test]
fn learnt_weights_survive_their_file() {
    let untrained = Weights::untrained(1);
    let mut learner = Learner::new(&untrained, 1);
    assert_eq!(learner.weights(), untrained);
    learner.practise(1, 2.0);
    let bytes = learner.weights().to_bytes();
    assert_ne!(bytes, untrained.to_bytes());
    assert_eq!(Weights::read(&bytes), Some(learner.weights()));
    assert_eq!(Weights::read(&bytes[1..]), None);
}

#[test]
fn the_shipped_weights_beat_untrained_ones() {
    let shipped = Weights::read(include_bytes!("../src/opponents/weights.bin")).unwrap();
    let untrained = Weights::untrained(1);
    let share = |seed| duel([(&untrained, 300), (&shipped, 300)], seed).0.share(Seat::SECOND, 2);
    let points: f64 = (0..30).map(share).sum();
    assert!(points >= 20.0, "{points} of 30");
}
