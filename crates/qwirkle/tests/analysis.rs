//! Whole turns and the search, against trying every action.

mod common;

use std::collections::{BTreeMap, BTreeSet};

use common::{decisions, legal, table};
use parlour_core::{Game, Rng, Seat, Thinking, ToMove};
use parlour_qwirkle::{Action, Qwirkle, analysis};
use parlour_search::Budget;

fn budget(nodes: u64) -> Budget {
    Budget::new(&Thinking::new(Rng::new(0)), nodes)
}

/// The points of every turn, by its set of actions, from playing them in every order.
fn by_every_order(state: &Qwirkle, so_far: &BTreeSet<String>, found: &mut BTreeMap<BTreeSet<String>, i32>) {
    let seat = state.turn_owner().unwrap();
    for action in legal(state) {
        let (mut next, mut actions) = (state.clone(), so_far.clone());
        next.play(action);
        actions.insert(action.to_string());
        if matches!(action, Action::Place(..)) {
            by_every_order(&next, &actions, found);
        } else {
            found.insert(actions, next.score(seat) - state.score(seat));
        }
    }
}

#[test]
fn turns_are_exactly_those_that_the_referee_allows_each_once_with_its_points() {
    let option_sets =
        ["", "", "", "radius=3 powerups=4", "radius=4 scoring=tiles", "rules=classic players=3"];
    for (options, seed) in option_sets.into_iter().zip(0..) {
        for state in decisions(options, seed) {
            let mut expected = BTreeMap::new();
            by_every_order(&state, &BTreeSet::new(), &mut expected);
            let turns = analysis::turns(&state);
            let described =
                |turn: &analysis::Turn| (turn.actions().map(|a| a.to_string()).collect(), turn.points());
            assert_eq!(turns.len(), expected.len(), "{state:?}");
            assert_eq!(turns.iter().map(described).collect::<BTreeMap<_, _>>(), expected);
            for turn in turns.iter().step_by(turns.len().div_ceil(8)) {
                assert_eq!(analysis::turn_of(&state, &turn.actions().collect::<Vec<_>>()), Some(*turn));
            }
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
            let (mut rng, lead) = (Rng::new(0), true_lead(&state));
            let (turn, value) = analysis::best_turn(&scene, &mut budget(u64::MAX), &mut rng).unwrap();
            assert_eq!(value as i32, if seat == Seat::FIRST { lead } else { -lead });
            assert_eq!(
                analysis::turn_values(&scene, &[turn], &mut budget(u64::MAX), &mut rng),
                Some(vec![value])
            );
            solved += 1;
        }
    }
    assert!(solved >= 20, "only {solved} endgames");
}

#[test]
fn a_line_of_five_is_worth_less_when_a_rival_might_finish_it() {
    let table = table(
        "powerups=0",
        "[red-triangle red-diamond red-square red-circle red-star yellow-star]
         [blue-star blue-star green-circle green-circle cyan-square cyan-square]
         red-triangle@0,0 red-diamond@1,0 red-square@2,0 red-circle@3,0",
    );
    let scene = table.view(Some(Seat::FIRST)).scene;
    let turns = ["done", "red-star@4,0 done"].map(|text| {
        let actions: Vec<Action> = text.split(' ').map(|word| word.parse().unwrap()).collect();
        analysis::turn_of(table.state(), &actions).unwrap()
    });
    let mut five = table.state().clone();
    assert_eq!(analysis::open_qwirkles(&five), []);
    turns[1].actions().for_each(|action| five.play(action));
    let sixths =
        analysis::open_qwirkles(&five).into_iter().map(|sixth| format!("{}@{}", sixth.tile, sixth.cell));
    assert_eq!(
        sixths.collect::<BTreeSet<_>>(),
        ["red-spiral@-1,0", "red-spiral@5,0"].map(String::from).into()
    );
    assert_eq!(analysis::promising_turns(&scene, 9).len(), 3);

    let values =
        |scene| analysis::turn_values(scene, &turns, &mut budget(100_000), &mut Rng::new(1)).unwrap();
    let open = table.state().open_scene();
    let (fair, hindsight) = (values(&scene), values(&open));
    assert!(fair[1] - fair[0] < hindsight[1] - hindsight[0], "{fair:?} {hindsight:?}");
}

#[test]
fn nothing_is_valued_for_a_hidden_hand_or_an_illegal_turn() {
    let states = decisions("", 3);
    let (state, mut rng) = (&states[0], Rng::new(0));
    assert_eq!(analysis::best_turn(&state.scene(Some(Seat::SECOND)), &mut budget(100), &mut rng), None);
    let foreign = analysis::turns(&states[10]);
    assert_eq!(analysis::turn_values(&state.open_scene(), &foreign, &mut budget(100), &mut rng), None);
    assert_eq!(analysis::turn_of(state, &[Action::Done]), None);
}

#[test]
fn a_turn_can_be_lifted_again_and_its_points_add_up() {
    let (mut power_ups_restored, mut bonuses) = (0, 0);
    for (options, seed) in [("radius=3 powerups=4", 0), ("radius=4 powerups=4", 1), ("rules=classic", 2)] {
        let mut table = parlour_core::Table::<Qwirkle>::new(table(options, "").options(), seed).unwrap();
        table.settle();
        while let Some(seat) = table.to_move().seat() {
            let start = table.state().clone();
            for action in analysis::quick_turn(&start).unwrap().0.actions() {
                let view = table.view(Some(seat));
                let lifted = analysis::turn_start(&view, &mut Rng::new(0));
                assert_eq!(legal(&lifted).len(), legal(&start).len());
                assert_eq!(lifted.scene(None).power_ups, start.scene(None).power_ups);
                power_ups_restored += view.scene.turn.fired.len();
                table.play(seat, &action.to_string()).unwrap();
            }
            let turn = table.view(None).scene.last_turn.unwrap();
            let doubled = turn.fired.iter().any(|fired| fired.kind == parlour_qwirkle::PowerUp::Double);
            let lines = turn.lines.iter().map(|line| line.points()).sum::<i32>() << i32::from(doubled);
            assert_eq!(lines + turn.bonus.unwrap_or(0), turn.points);
            bonuses += turn.bonus.iter().count();
        }
    }
    assert!(power_ups_restored > 0 && bonuses == 1);
}
