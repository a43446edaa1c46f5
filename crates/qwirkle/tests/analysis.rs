//! Whole turns and the search, against trying every action.

mod common;

use std::collections::{BTreeMap, BTreeSet};

use common::{analysed, decisions, legal, table, turn, turns};
use parlour_core::{Game, Seat, Stop, ToMove};
use parlour_qwirkle::{Action, Qwirkle, QwirkleAnalyser};
use parlour_search::{Analyser, Budget, Sight, after, points};

/// What `actions` do, in whatever order and with a WILD or without.
fn deeds(actions: &[Action]) -> BTreeSet<String> {
    actions
        .iter()
        .filter(|&&action| action != Action::Done)
        .map(|action| action.to_string().replace("wild:", ""))
        .collect()
}

/// The points of every turn, by what it does, from playing the actions in every order.
fn by_every_order(start: &Qwirkle, so_far: &[Action], found: &mut BTreeMap<BTreeSet<String>, i32>) {
    for action in legal(&after(start, so_far)) {
        let actions = [so_far, &[action]].concat();
        if matches!(action, Action::Place(..)) {
            by_every_order(start, &actions, found);
        } else {
            let points = points(start, &actions);
            assert_eq!(*found.entry(deeds(&actions)).or_insert(points), points);
        }
    }
}

#[test]
fn turns_reach_each_position_that_the_referee_allows_once() {
    let option_sets =
        ["", "", "", "radius=3 powerups=4", "radius=4 scoring=tiles", "rules=classic players=3"];
    for (options, seed) in option_sets.into_iter().zip(0..) {
        for state in decisions(options, seed) {
            let (mut expected, turns) = (BTreeMap::new(), turns(&state));
            by_every_order(&state, &[], &mut expected);
            assert_eq!(turns.len(), expected.len(), "{state:?}");
            assert_eq!(
                turns.iter().map(|turn| (deeds(turn), points(&state, turn))).collect::<BTreeMap<_, _>>(),
                expected
            );
        }
    }
}

/// Seat 1's final lead under best play, if no tile is ever drawn.
fn true_lead(state: &Qwirkle) -> i32 {
    let ToMove::Seat(seat) = state.to_move() else {
        assert_eq!(state.to_move(), ToMove::Over);
        return state.score(Seat::FIRST) - state.score(Seat::SECOND);
    };
    let leads = legal(state).into_iter().map(|action| {
        let mut next = state.clone();
        next.play(action);
        true_lead(&next)
    });
    if seat == Seat::FIRST { leads.max() } else { leads.min() }.unwrap()
}

#[test]
fn endgames_are_solved_exactly_from_one_seats_view() {
    let mut solved = 0;
    for (options, most_tiles) in [("radius=7 powerups=0", 5), ("rules=classic", 4)] {
        for state in (0..4).flat_map(|seed| decisions(options, seed)) {
            let seat = state.turn_owner().unwrap();
            let scene = state.scene(Some(seat));
            if scene.bag_size > 0 || scene.hand_sizes.iter().sum::<usize>() > most_tiles {
                continue;
            }
            let worst = turns(&state).pop().unwrap();
            let found = analysed(&state, std::slice::from_ref(&worst), u64::MAX);
            let leads =
                [&found[0], &found[found.len() - 1]].map(|each| each.estimate.lead(Seat::FIRST) as i32);
            assert_eq!(leads, [true_lead(&state), true_lead(&after(&state, &worst))]);
            assert!(found.iter().all(|each| each.exact));
            solved += 1;
        }
    }
    assert!(solved >= 20, "only {solved} endgames");
}

#[test]
fn a_search_in_which_all_turn_on_the_mover_stands_for_a_forecast_only_between_two() {
    for (players, is_solved) in [(2, true), (3, false), (4, false)] {
        let last = decisions(&format!("rules=classic players={players}"), 1).pop().unwrap();
        assert_eq!(last.scene(None).bag_size, 0);
        let budget = &mut Budget::of_nodes(10_000, &Stop::default());
        assert_eq!(QwirkleAnalyser::default().solve(&last, Sight::Everything, budget).is_some(), is_solved);
    }
}

#[test]
fn a_line_of_five_is_worth_less_when_a_rival_might_finish_it() {
    let gain_of_the_fifth = |last_tile: &str| {
        let script = format!(
            "[red-triangle red-diamond red-square red-circle red-star {last_tile}]
             [blue-star blue-star green-circle green-circle cyan-square cyan-square]
             red-triangle@0,0 red-diamond@1,0 red-square@2,0 red-circle@3,0"
        );
        let both = ["done", "red-star@4,0 done"].map(turn);
        let found = analysed(table("powerups=0", &script).state(), &both, 300_000);
        let lead = |turn: &parlour_search::Turn<Qwirkle>| {
            found.iter().find(|each| each.turn == *turn).unwrap().estimate.lead(Seat::FIRST)
        };
        lead(&both[1]) - lead(&both[0])
    };
    // With one of the two sixth tiles in its own hand, a rival is half as likely to have one.
    assert!(gain_of_the_fifth("yellow-star") < gain_of_the_fifth("red-spiral"));
}
