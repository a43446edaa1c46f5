//! The suite that every game passes, the recorded games and the perft counts.

use std::collections::HashSet;

use parlour_chickapig::{Chickapig, Direction, Square};
use parlour_core::conformance::{Subject, check_vectors};
use parlour_core::{Game, Options, Seat, Table, conformance_tests, perft};

struct Rules;

impl Subject for Rules {
    type Game = Chickapig;
    const OPTION_SETS: &'static [&'static [&'static str]] =
        &[&[], &["blockade=allowed"], &["stall=2"], &["stall=30", "stalled=leader"]];
    const GAMES: u32 = 2;

    fn conceivable(state: &Chickapig) -> Vec<String> {
        // From a piece to anywhere, and from anywhere to the next square.
        let worth_trying = |&(from, to): &(Square, Square)| {
            state.board().piece_at(from).is_some()
                || Direction::ALL.iter().any(|&way| from.step(way) == Some(to))
        };
        let pairs = Square::all().flat_map(|from| Square::all().map(move |to| (from, to)));
        let moves = pairs.filter(worth_trying).map(|(from, to)| format!("{from}-{to}"));
        moves.chain((0..=7).map(|pips| format!("roll:{pips}"))).chain(["pass".to_owned()]).collect()
    }

    fn check_invariants(state: &Chickapig) {
        let board = state.board();
        let mut taken = HashSet::new();
        for seat in Seat::all(2) {
            assert_eq!(board.chickapigs(seat).len() as i32 + state.score(seat), 6);
            assert_eq!(board.haybales(seat).len(), 4);
            assert!(board.chickapigs(seat).iter().all(|square| !square.is_goal_of(seat)));
            for &square in board.chickapigs(seat).iter().chain(board.haybales(seat)) {
                assert!(taken.insert(square), "two pieces share {square}");
                assert_eq!(board.piece_at(square).map(|piece| piece.owner), Some(seat));
            }
        }
    }
}

conformance_tests!(Rules);
parlour_core::encoding_tests!(Rules);
parlour_core::position_tests!(Rules);

#[test]
fn recorded_games_replay() {
    check_vectors::<Chickapig>(include_str!("data/vectors.jsonl"));
}

#[test]
fn perft_counts_match() {
    for (actions, counts) in [("", &[6, 180, 4630, 115_212][..]), ("roll:6", &[30, 890, 26_130])] {
        let mut table = Table::<Chickapig>::new(&Options::default(), 0).unwrap();
        table.apply_all(actions).unwrap();
        let found: Vec<_> = (1..=counts.len()).map(|depth| perft(table.state(), depth)).collect();
        assert_eq!(found, counts, "after '{actions}'");
    }
}
