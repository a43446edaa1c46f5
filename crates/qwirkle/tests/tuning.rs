//! The self-play trainer, and the networks that it made.

use parlour_core::{Game, Options};
use parlour_qwirkle::Qwirkle;
use parlour_qwirkle::tuning::{Duellist, Learner, Network, duel};

#[test]
fn a_learnt_network_survives_its_file() {
    let mut learner = Learner::new(None, 1);
    let untrained = learner.network().to_bytes();
    learner.practise(&Qwirkle::new(&Options::default().with("players", 3)).unwrap(), 0.001);
    let bytes = learner.network().to_bytes();
    assert_ne!(bytes, untrained);
    assert_eq!(Network::read(&bytes).unwrap().to_bytes(), bytes);
    assert_eq!(Network::read(&bytes[1..]), None);
    assert_eq!(Network::read(&vec![0xff; bytes.len()]), None);
}

#[test]
fn with_no_search_the_network_beats_the_hand_made_weights() {
    let (learnt, hand_made, options) = (Duellist::Learnt(None, 0), Duellist::V1(0), Options::default());
    let lead = |seed| {
        duel([&learnt, &hand_made], &options, seed).lead - duel([&hand_made, &learnt], &options, seed).lead
    };
    let total: f32 = (0..150).map(lead).sum();
    assert!(total > 300.0, "{total} points in 300 games");
}
