//! How the levels play.

mod common;

use std::time::Duration;

use common::{analysed, decisions, play, table, turn, turns};
use parlour_core::conformance::{opponents_play_legally, plays_as_recorded};
use parlour_core::{Bot, Game, Record, Rng, Seat, Stop, Table, ToMove};
use parlour_qwirkle::{Action, OPPONENTS, Qwirkle, QwirkleAnalyser};
use parlour_search::{Analyser, Budget, Evaluator, Question, Turn, after};

fn bot(name: &str) -> Box<dyn Bot<Qwirkle>> {
    (OPPONENTS.iter().find(|opponent| opponent.name == name).unwrap().build)()
}

fn act(bot: &mut dyn Bot<Qwirkle>, table: &mut Table<Qwirkle>) -> Action {
    let seat = table.to_move().seat().unwrap();
    let action = bot.choose(&table.view(Some(seat)), &mut table.thinking(seat));
    table.play(seat, &action.to_string()).unwrap();
    action
}

fn whole_turn(bot: &mut dyn Bot<Qwirkle>, table: &mut Table<Qwirkle>) -> Vec<Action> {
    let (seat, mut actions) = (table.to_move(), Vec::new());
    while table.to_move() == seat {
        actions.push(act(bot, table));
    }
    actions
}

/// Seat 2 can finish a Qwirkle with two tiles.
fn qwirkle_in_reach() -> Table<Qwirkle> {
    table(
        "powerups=0",
        "[red-triangle red-diamond red-square red-circle blue-star blue-star]
         [red-star red-spiral green-star green-circle yellow-diamond yellow-square]
         red-triangle@0,0 red-diamond@1,0 red-square@2,0 red-circle@3,0 done
         [cyan-star cyan-circle cyan-square cyan-spiral]",
    )
}

#[test]
fn every_level_plays_legally_under_every_option() {
    for options in [
        &["radius=3", "powerups=4", "jam=wild"][..],
        &["players=3", "radius=8"],
        &["players=4", "scoring=tiles"],
        &["rules=classic"],
        &["rules=classic", "players=4"],
    ] {
        opponents_play_legally(OPPONENTS, options, Duration::from_millis(1));
    }
}

#[test]
fn easy_places_one_tile_and_the_others_take_a_qwirkle() {
    assert_eq!(whole_turn(&mut *bot("easy"), &mut qwirkle_in_reach()).len(), 2);
    for name in ["medium", "hard", "expert"] {
        let mut table = table(
            "powerups=0",
            "[red-triangle red-diamond red-square red-circle red-star blue-star]
             [cyan-diamond red-spiral green-star green-circle yellow-diamond yellow-square]
             red-triangle@0,0 red-diamond@1,0 red-square@2,0 red-circle@3,0 red-star@4,0 done
             [cyan-star cyan-circle cyan-square cyan-spiral blue-circle]",
        );
        whole_turn(&mut *bot(name), &mut table);
        assert_eq!(table.state().score(Seat::SECOND), 12, "{name}");
    }
}

#[test]
fn medium_gains_the_most_that_any_turn_can() {
    let lead = |state: &Qwirkle, seat: Seat| state.score(seat) - state.score(seat.other());
    let (mut table, mut medium) = (table("radius=4 powerups=4", ""), bot("medium"));
    table.settle();
    while let ToMove::Seat(seat) = table.to_move() {
        let most = turns(table.state()).iter().map(|turn| lead(&after(table.state(), turn), seat)).max();
        whole_turn(&mut *medium, &mut table);
        assert_eq!(Some(lead(table.state(), seat)), most);
    }
}

#[test]
fn hard_repeats_itself_for_a_seed() {
    let turn = || whole_turn(&mut *bot("hard"), &mut qwirkle_in_reach());
    assert_eq!(turn(), turn());
}

#[test]
fn a_plan_is_dropped_after_a_takeback_and_made_afresh_in_mid_turn() {
    for name in ["medium", "hard"] {
        let (mut table, mut bot) = (qwirkle_in_reach(), bot(name));
        let length = table.open_history().len();
        act(&mut *bot, &mut table);
        table.rewind(length);
        play(&mut table, "green-circle@4,-1");
        whole_turn(&mut *bot, &mut table);
        assert!(table.state().score(Seat::SECOND) >= 2, "{name}");
    }
}

#[test]
fn the_search_answers_in_any_position_when_it_is_stopped_at_once() {
    let stop = Stop::default();
    stop.raise();
    let thinking = table("", "").thinking(Seat::FIRST).stopped_by(&stop);
    for state in ["radius=4 powerups=4", "rules=classic players=3"].into_iter().flat_map(|o| decisions(o, 9))
    {
        let mut budget = Budget::new(&thinking, u64::MAX);
        let scene = state.scene(state.turn_owner());
        let analyser = QwirkleAnalyser::default();
        let best = analyser
            .analyse(&scene, &Question::top(1), &mut budget, &mut thinking.rng.clone())
            .remove(0)
            .turn;
        assert!(turns(&state).iter().any(|turn| analyser.are_alike(&state, turn, &best)), "{best:?}");
    }
}

#[test]
fn hard_v1_plays_as_the_first_release_did() {
    let yardstick = OPPONENTS.iter().find(|opponent| opponent.name == "hard-v1").unwrap();
    for line in include_str!("data/hard-v1.jsonl").lines() {
        plays_as_recorded(yardstick, &Record::read(line.as_bytes()).unwrap());
    }
}

#[test]
fn the_search_is_the_same_on_one_thread_and_on_two() {
    let scene = qwirkle_in_reach().view(Some(Seat::SECOND)).scene;
    let search = |threads| {
        let mut budget = Budget::of_nodes(200_000, &Stop::default()).on_threads(threads);
        (
            QwirkleAnalyser::default().analyse(&scene, &Question::top(3), &mut budget, &mut Rng::new(1)),
            budget.spent(),
        )
    };
    assert_eq!(search(1), search(2));
}

#[test]
fn with_no_search_the_network_beats_the_hand_made_weights() {
    let lead = |seed, learnt: Seat| {
        let mut table = Table::<Qwirkle>::new(&parlour_core::Options::default(), seed).unwrap();
        let mut bots =
            Seat::all(2).map(|seat| bot(if seat == learnt { "hard" } else { "hard-v1" })).collect::<Vec<_>>();
        assert!(bots.iter_mut().all(|bot| bot.set_nodes(0)));
        table.settle();
        while let Some(seat) = table.to_move().seat() {
            act(&mut *bots[seat.index()], &mut table);
        }
        table.state().score(learnt) - table.state().score(learnt.other())
    };
    let total: i32 = (0..150).flat_map(|seed| Seat::all(2).map(move |seat| lead(seed, seat))).sum();
    assert!(total > 300, "{total} points in 300 games");
}

/// The points that seat 2 can expect to lose to an UNDO, were `turn` played: its own, times the share of
/// the rival's possible hands that can fire one.
fn undo_risk(table: &Table<Qwirkle>, turn: &[Action]) -> f64 {
    let mut table = table.clone();
    for action in turn {
        table.apply(&action.to_string()).unwrap();
    }
    table.settle();
    let (view, mut rng) = (table.view(Some(Seat::SECOND)), Rng::new(1));
    let can_undo = |_: &u32| {
        let state = view.imagine(&mut rng);
        turns(&state)
            .iter()
            .any(|reply: &Turn<Qwirkle>| after(&state, reply).score(Seat::SECOND) < state.score(Seat::SECOND))
    };
    f64::from(view.scene.last_turn.as_ref().unwrap().points) * (0..200).filter(can_undo).count() as f64
        / 200.0
}

/// A game in which seat 2 can fire a WILD two cells from an UNDO, with that UNDO on `cell`.
fn wild_in_reach(cell: &str) -> Table<Qwirkle> {
    let text = include_str!("data/undo.json").replace("undo-cell@-6,4", &format!("undo-cell@{cell}"));
    Table::from_record(&Record::read(text.as_bytes()).unwrap()).unwrap()
}

#[test]
fn hard_weighs_the_points_that_an_undo_could_take_and_avoids_the_risk() {
    let careless = "blue-spiral@-4,0 red-spiral@-4,1 cyan-spiral@-4,2 wild:blue-circle@0,-2";
    let careless = turn(careless);
    let (near, far) = (wild_in_reach("-6,4"), wild_in_reach("3,3"));
    let value = |table: &Table<Qwirkle>| {
        let found = analysed(table.state(), std::slice::from_ref(&careless), 1_000_000);
        f64::from(found.iter().find(|each| each.turn == careless).unwrap().estimate.lead(Seat::SECOND))
    };
    let (risk, cost) = (undo_risk(&near, &careless), value(&far) - value(&near));
    assert!(risk > 5.0 && (0.5..1.5).contains(&(cost / risk)), "a risk of {risk} points costs {cost}");

    let chosen = whole_turn(&mut *bot("hard"), &mut near.clone());
    assert!(undo_risk(&near, &chosen) < 2.0, "{chosen:?}");
}
