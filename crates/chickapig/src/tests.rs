//! Rules and play in positions that would take a long game to reach.

use std::collections::HashSet;

use parlour_core::{Game, Options, Rng, Seat, Stop, ToMove, Winners};
use parlour_search::{Analyser, Budget, Question, after};

use crate::analysis::costs::{Costs, Stoppers};
use crate::options::Rules;
use crate::referee::SlotMove;
use crate::{Action, Board, ChickapigAnalyser, Direction, Referee, Refusal, Square};

/// Each seat's four haybales and then its chickapigs, with seat 1 about to roll, and then `actions`.
fn position(pieces: [&str; 2], options: &[&str], actions: &str) -> Referee {
    let [first, second] =
        pieces.map(|list| list.split(' ').map(|name| name.parse().unwrap()).collect::<Vec<_>>());
    let rules = Rules::new(&Options::parse(options).unwrap()).unwrap();
    let mut state = Referee::start(Board::with([&first, &second]), rules);
    for action in actions.split_whitespace() {
        attempt(&mut state, action).unwrap();
    }
    state
}

fn attempt(state: &mut Referee, action: &str) -> Result<(), Refusal> {
    state.try_play(action.parse()?)
}

fn legal(state: &Referee) -> Vec<Action> {
    let mut actions = Vec::new();
    state.legal(&mut actions);
    actions
}

fn best_turn(state: &Referee, nodes: u64) -> Vec<Action> {
    let budget = &mut Budget::of_nodes(nodes, &Stop::default());
    ChickapigAnalyser::default().analyse(&state.scene(None), &Question::top(1), budget, &mut Rng::new(0))[0]
        .turn
        .to_vec()
}

fn play_best_turn(state: &mut Referee) {
    for action in best_turn(state, 10_000) {
        state.try_play(action).unwrap();
    }
}

const SHUT_IN: [&str; 2] = ["a1 a2 b1 b2 c1", "a3 b3 c2 d1 n14"];

#[test]
fn a_roll_that_allows_no_move_is_passed() {
    let mut state = position(SHUT_IN, &["blockade=allowed"], "roll:5");
    assert_eq!(legal(&state), [Action::Pass]);
    assert_eq!(state.random_action(&mut Rng::new(0), &mut Vec::new()), Action::Pass);
    assert_eq!(
        state.scene(None).pick("a1".parse().unwrap()).unwrap_err().to_string(),
        "the haybale on a1 cannot move in any direction"
    );
    assert_eq!(best_turn(&state, 1000), [Action::Pass]);
    attempt(&mut state, "pass").unwrap();
    assert_eq!((state.to_move(), state.turn(), state.idle_turns()), (ToMove::Chance, Seat::SECOND, 1));
}

#[test]
fn a_pass_in_mid_turn_loses_the_moves_left() {
    let pieces = ["a1 a2 b1 b2 c1 h5", "a3 b3 c2 d1 n14"];
    let mut state = position(pieces, &["blockade=allowed"], "roll:4 h5-h14");
    assert_eq!(legal(&state), [Action::Pass]);
    attempt(&mut state, "pass").unwrap();
    assert_eq!((state.to_move(), state.turn(), state.idle_turns()), (ToMove::Chance, Seat::SECOND, 0));
}

#[test]
fn the_sixth_point_wins_at_once() {
    let mut state = position(["a1 a2 a3 a4 h5", "n1 n2 n3 n4 n5"], &[], "roll:6 h5-h14");
    assert_eq!((state.winners(), state.score(Seat::FIRST)), (Some(Winners::only(Seat::FIRST)), 6));
    assert_eq!(legal(&state), []);
    for action in ["a1-b1", "pass", "roll:1"] {
        assert_eq!(attempt(&mut state, action), Err(Refusal::Over));
    }
}

#[test]
fn only_a_chickapig_that_stops_on_its_own_goal_scores() {
    let pieces = ["g13 a2 a3 a4 a14 h5", "n1 n2 n3 i14 n5"];
    for (actions, score) in [("a14-h14", 5), ("g13-g14", 4), ("h5-h1", 4)] {
        assert_eq!(
            position(pieces, &[], &format!("roll:2 {actions}")).score(Seat::FIRST),
            score,
            "{actions}"
        );
    }
    assert_eq!(position(["a1 a2 a3 a4 a14", "n1 n2 n3 n4 n5"], &[], "roll:2 a14-n14").score(Seat::FIRST), 5);
}

#[test]
fn a_chickapig_may_not_be_walled_in() {
    let pieces = ["a13 c14 f2 i2 b1", "n1 n2 n3 n4 a14 n5"];
    let refusal = attempt(&mut position(pieces, &[], "roll:1"), "b1-b14");
    assert_eq!(refusal, Err(Refusal::Seals("a14".parse().unwrap())));
    assert_eq!(attempt(&mut position(pieces, &["blockade=allowed"], "roll:1"), "b1-b14"), Ok(()));
}

#[test]
fn a_chickapig_that_scores_seals_nothing() {
    let state = position(["f14 g13 a1 a2 h5 c3", "n1 n2 n3 n4 g14"], &[], "roll:2 h5-h14");
    assert_eq!(state.score(Seat::FIRST), 5);
}

/// The rule as it is written, square by square.
fn seals(state: &Referee, found: SlotMove) -> bool {
    let (mover, mut after) = (state.turn(), state.clone());
    after.make(found);
    let mut seen: HashSet<_> = after.board().pieces(mover).iter().copied().collect();
    let mut frontier = Square::goals(mover.other()).to_vec();
    while let Some(square) = frontier.pop() {
        if seen.insert(square) {
            frontier.extend(Direction::ALL.iter().filter_map(|&direction| square.step(direction)));
        }
    }
    after.board().chickapigs(mover.other()).iter().any(|square| !seen.contains(square))
}

#[test]
fn the_quick_sealing_test_agrees_with_the_rule_on_crowded_boards() {
    let (mut rng, mut sealing_moves) = (Rng::new(1), 0);
    for _ in 0..500 {
        // Round seat 2's goal, or in a corner.
        let left = rng.pick(&[0, 4]);
        let mut squares: Vec<_> =
            Square::all().filter(|s| s.rank() < 5 && (left..left + 6).contains(&s.file())).collect();
        rng.shuffle(&mut squares);
        let board = Board::with([&squares[..10], &squares[10..15]]);
        let mut state = Referee::start(board, Rules::new(&Options::default()).unwrap());
        state.play(Action::Roll(6));
        let stay = state.board().pieces(Seat::FIRST)[0];
        if seals(&state, SlotMove { slot: 0, step: crate::Move::new(stay, stay) }) {
            continue;
        }
        for found in (0..40).filter_map(|guess| state.unblocked(guess / 4, Direction::ALL[guess % 4])) {
            let expected = seals(&state, found);
            assert_eq!(state.sealed_by(found).is_some(), expected, "{}\n{}", found.step, state.board());
            sealing_moves += usize::from(expected);
        }
    }
    assert!(sealing_moves > 100, "only {sealing_moves} moves sealed");
}

fn moves_to_score(board: &Board, seat: Seat) -> Vec<u8> {
    crate::analysis::routes::Routes::of(board, seat)[0].costs().to_vec()
}

#[test]
fn routes_count_slides_and_haybale_steps() {
    let costs = |pieces| moves_to_score(position(pieces, &[], "").board(), Seat::FIRST);
    assert_eq!(costs(["a1 a2 a3 i5 h7 c5", "n1 n2 n3 n4 m2"]), [1, 2]);
    assert_eq!(costs(["a1 a2 a3 i7 c5", "n1 n2 n3 n4 m2"]), [4]);
    assert_eq!(costs(["a1 a2 a3 h9 h5", "n1 n2 n3 n4 m2"]), [2]);
    assert_eq!(costs(["a1 a2 a3 a4 i13", "g14 i14 h12 n4 m2"]), [9]);
    assert_eq!(costs(["a1 a2 a3 a4 h5", "g14 i14 h12 n4 m2"]), [9]);
}

#[test]
fn costs_follow_routes_that_take_several_turns_to_open() {
    let nearest = |pieces| {
        let state = position(pieces, &[], "");
        let cost = Costs::of(&[(state.board(), Seat::FIRST)], Stoppers::WALKING)[0].each[0];
        (cost.moves(), cost.steps())
    };
    assert_eq!(nearest(["a1 a2 a3 i5 c5", "n1 n2 n3 n4 m2"]), (2, 0));
    assert_eq!(nearest(["a1 a2 a3 h9 h5", "n1 n2 n3 n4 m2"]), (2, 1));
    // The only way in is up from h13, so a haybale must walk to i13: straight, or round k11 and j10.
    assert_eq!(nearest(["a1 a2 a3 i8 c13", "g14 i14 h12 n4 m2"]), (7, 5));
    assert_eq!(nearest(["a1 a2 a3 k10 c13", "g14 i14 h12 k11 j10"]), (9, 7));
}

#[test]
fn a_siege_is_played_but_never_shown() {
    let fresh = position(["f2 i2 c3 l3 c9 d5 e6", "g14 i14 h12 n4 m9 n9 m10"], &[], "");
    let [fresh, idle] =
        [0, 40].map(|turns| after(&after(&fresh, &vec![Action::Pass; turns]), &[Action::Roll(4)]));
    let shown = |state: &Referee| {
        let budget = &mut Budget::of_nodes(10_000, &Stop::default());
        ChickapigAnalyser::default().analyse(&state.scene(None), &Question::top(2), budget, &mut Rng::new(0))
    };
    assert_eq!(shown(&fresh), shown(&idle));
    assert_ne!(best_turn(&fresh, 10_000), best_turn(&idle, 10_000));
}

#[test]
fn hard_blocks_a_chickapig_that_is_about_to_win() {
    let mut state = position(["f1 a8 a9 a10 b5 c6 d7", "n11 n12 n13 n14 g9"], &[], "roll:1");
    play_best_turn(&mut state);
    assert!(moves_to_score(state.board(), Seat::SECOND)[0] > 1, "{}", state.board());
}

#[test]
fn hard_breaks_a_fortress_with_a_haybale_as_stopper() {
    // The only way in is up from h13, where nothing yet stops a slide.
    let mut state = position(["j12 a2 a3 a4 c13", "g14 i14 h12 n4 m2"], &[], "roll:4");
    play_best_turn(&mut state);
    assert_eq!(state.winners(), Some(Winners::only(Seat::FIRST)));
}

#[test]
fn hard_scores_against_fortresses_with_its_haybales_far_away() {
    let fortresses = ["g14 i14 h12 n4 m9 n9", "g14 h13 j14 i12 m9 n9 m10 n10", "h14 f14 g12 n4 e12 f11 m9"];
    let attackers = ["f2 i2 c3 l3 c9", "f2 i2 g1 e1 a1 n1 b5", "f2 i2 a7 k5 b1 d1 f1 i1 k1 m1"];
    for pieces in attackers.into_iter().flat_map(|attacker| fortresses.map(|fortress| [attacker, fortress])) {
        let (mut state, mut rng) = (position(pieces, &[], ""), Rng::new(1));
        let score = state.score(Seat::FIRST);
        while state.score(Seat::FIRST) == score {
            assert!(state.idle_turns() < 60, "no way in:\n{}", state.board());
            state.play(state.random_action(&mut rng, &mut Vec::new()));
            state = after(&state, &best_turn(&state, 30_000));
            if state.winners().is_none() {
                // The defender stands still.
                state.apply(Action::Roll(1));
                state.apply(Action::Pass);
            }
        }
    }
}

#[test]
fn hard_breaks_a_stall_that_would_go_to_the_leader() {
    let pieces = ["a7 a8 a9 a10 c5", "n11 n12 n13 n14 g9 m3 m4 m5 m6 m7"];
    let mut state = position(pieces, &["stall=2", "stalled=leader"], "roll:1 c5-c14 roll:1");
    play_best_turn(&mut state);
    assert_eq!((state.winners(), state.score(Seat::SECOND)), (None, 1));
}

#[test]
fn hard_takes_a_stall_when_behind_and_avoids_it_when_ahead() {
    let behind = "n11 n12 n13 n14 g9 m3 m4 m5 m6 m7";
    let mut state = position(["a7 a8 a9 a10 c5", behind], &["stall=2"], "roll:1 c5-c14 roll:1");
    let mut ahead = position(
        ["a7 a8 a9 a10 c5 d5 e5 c6 d6 e6", "n11 n12 n13 n14 g9 m3"],
        &["stall=2"],
        "roll:1 c5-c1 roll:1",
    );
    play_best_turn(&mut state);
    play_best_turn(&mut ahead);
    assert_eq!((state.winners(), ahead.score(Seat::SECOND)), (Some(Winners::DRAW), 5));
}
