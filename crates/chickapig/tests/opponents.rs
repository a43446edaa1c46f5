//! How the levels behave.

use std::time::Duration;

use parlour_chickapig::OPPONENTS;
use parlour_core::conformance::opponents_play_legally;

#[test]
fn every_level_plays_legally_under_every_option() {
    for options in [&[][..], &["blockade=allowed"], &["stall=2"]] {
        opponents_play_legally(OPPONENTS, options, Duration::from_millis(1));
    }
}
