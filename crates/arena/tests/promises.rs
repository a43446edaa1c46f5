//! The released paths of simulation, which now has a crate of its own, still compile and work.

use parlour_arena::simulation::{Bar, MAX_GAMES, Opening, Share, Simulation, Statistics};
use parlour_core::{Options, Stop};

#[test]
fn simulation_is_still_reached_through_the_arena() {
    let start = parlour_catalog::game("four").unwrap().table(&Options::default(), 0).unwrap();
    let statistics: Statistics =
        Simulation::new(100, 7).with_threads(2).run(&*start, &Stop::default(), |_| {});
    let (bars, openings): (Vec<Bar>, &[Opening]) = (statistics.histogram(5), &statistics.openings);
    let Share { share, low, high, .. } = statistics.win_shares[0];
    assert_eq!(bars.iter().map(|bar| bar.games).sum::<u64>(), 100);
    assert!(openings.len() == 7 && (low..=high).contains(&share) && statistics.games < MAX_GAMES);
}
