//! The self-play trainer, and the network that it made.

use parlour_chickapig::OPPONENTS;
use parlour_chickapig::tuning::{Duellist, Learner, Network, duel};

fn listed(name: &str) -> Duellist {
    Duellist::Listed(OPPONENTS.iter().position(|opponent| opponent.name == name).unwrap())
}

#[test]
fn a_network_survives_its_file_and_a_learner() {
    let (network, bytes) = (Network::learnt(), Network::learnt().to_bytes());
    assert_eq!(Learner::new(Some(&network), 1).network(), network);
    assert_eq!(Network::read(&bytes), Some(network));
    assert_eq!(Network::read(&bytes[1..]), None);
}

#[test]
fn practice_lessens_the_error() {
    let mut learner = Learner::new(None, 1);
    let mut error_after = |games| {
        (0..games).for_each(|_| _ = learner.practise(None, 1, 0.003));
        learner.take_error()
    };
    let (before, _, after) = (error_after(20), error_after(200), error_after(20));
    assert!(after < 0.7 * before, "from {before} to {after}");
}

#[test]
fn a_small_search_gets_past_each_style_of_defender() {
    let attacker = Duellist::Learnt(Box::new(Network::learnt()), 10_000);
    for name in ["wall-1", "wall-8", "keeper", "moat", "sentry", "raider", "marker"] {
        let wins = |seed| duel([&attacker, &listed(name)], seed).share > 0.5;
        assert!((0..3).any(wins), "{name}");
    }
}
