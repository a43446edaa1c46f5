//! How the levels behave.

use std::collections::BTreeSet;
use std::time::Duration;

use parlour_chickapig::{Chickapig, ChickapigAnalyser, OPPONENTS};
use parlour_core::conformance::{opponents_play_legally, plays_as_recorded};
use parlour_core::{Bot, Game, Options, Record, Rng, Seat, Stop, Table, ToMove};
use parlour_search::{Analyser, Budget, Evaluator, Question, after, legal};

fn table(actions: &str) -> Table<Chickapig> {
    let mut table = Table::new(&Options::default(), 0).unwrap();
    table.apply_all(actions).unwrap();
    table
}

fn bot(name: &str) -> Box<dyn Bot<Chickapig>> {
    (OPPONENTS.iter().find(|opponent| opponent.name == name).unwrap().build)()
}

fn act(table: &mut Table<Chickapig>, bot: &mut dyn Bot<Chickapig>, stop: &Stop) {
    let seat = table.to_move().seat().unwrap();
    let action = bot.choose(&table.view(Some(seat)), &mut table.thinking(seat).stopped_by(stop));
    table.apply(&action.to_string()).unwrap();
}

fn finish_turn(table: &mut Table<Chickapig>, bot: &mut dyn Bot<Chickapig>, stop: &Stop) {
    while let ToMove::Seat(_) = table.to_move() {
        act(table, bot, stop);
    }
}

/// The first recorded game, up to the roll before its winning move.
fn about_to_win() -> Table<Chickapig> {
    let game: serde_json::Value =
        serde_json::from_str(include_str!("data/vectors.jsonl").lines().next().unwrap()).unwrap();
    table(game["actions"].as_str().unwrap().rsplit_once(' ').unwrap().0)
}

#[test]
fn every_level_plays_legally_under_every_option() {
    for options in [&[][..], &["blockade=allowed"], &["stall=2"], &["stall=4", "stalled=leader"]] {
        opponents_play_legally(OPPONENTS, options, Duration::from_millis(1));
    }
}

#[test]
fn every_level_takes_a_win_in_one() {
    for opponent in OPPONENTS {
        let mut table = about_to_win();
        act(&mut table, &mut *(opponent.build)(), &Stop::default());
        assert_eq!(table.view(None).scores[0], 6, "{}", opponent.name);
    }
}

#[test]
fn medium_plans_two_points_from_a_four() {
    let mut table = table("roll:4");
    finish_turn(&mut table, &mut *bot("medium"), &Stop::default());
    assert_eq!(table.view(None).scores, [2, 0]);
}

#[test]
fn a_takeback_in_mid_turn_drops_the_plan() {
    let (mut table, mut medium) = (table("roll:4"), bot("medium"));
    act(&mut table, &mut *medium, &Stop::default());
    table.rewind(1);
    table.apply("f2-g2").unwrap();
    let mut fresh = table.clone();
    finish_turn(&mut table, &mut *medium, &Stop::default());
    finish_turn(&mut fresh, &mut *bot("medium"), &Stop::default());
    assert_eq!(table.record(), fresh.record());
}

#[test]
fn a_stopped_search_still_makes_a_whole_turn() {
    let stop = Stop::default();
    stop.raise();
    for opponent in OPPONENTS {
        let mut table = table("roll:6");
        finish_turn(&mut table, &mut *(opponent.build)(), &stop);
        assert_eq!(table.open_history().len(), 7, "{}", opponent.name);
    }
}

#[test]
fn a_turn_that_wins_is_proven_and_others_are_still_listed() {
    let (scene, budget) = (about_to_win().view(None).scene, &mut Budget::of_nodes(10_000, &Stop::default()));
    let found = ChickapigAnalyser::default().analyse(&scene, &Question::top(40), budget, &mut Rng::new(0));
    assert!(found[0].exact && found[0].estimate.chance(Seat::FIRST) >= 1.0 && found.len() > 1);
}

#[test]
fn turns_reach_each_position_that_the_referee_allows_once() {
    fn boards(state: &Chickapig) -> BTreeSet<String> {
        match state.to_move() {
            ToMove::Seat(_) => {
                legal(state).into_iter().flat_map(|action| boards(&after(state, &[action]))).collect()
            }
            _ => [state.board().to_string()].into(),
        }
    }
    let mut about_to_win = about_to_win();
    about_to_win.rewind(about_to_win.open_history().len() - 1);
    for table in [table("roll:1"), table("roll:3"), table("roll:4 f1-h1 h1-h14"), about_to_win] {
        let state = table.state();
        let turns = ChickapigAnalyser::default().turns(state, 100_000);
        let reached: BTreeSet<_> = turns.iter().map(|turn| after(state, turn).board().to_string()).collect();
        assert_eq!((reached.len(), reached), (turns.len(), boards(state)));
    }
}

#[test]
fn a_small_search_gets_past_the_walls() {
    for (name, seed) in ["wall-1", "wall-24", "marker"].into_iter().flat_map(|name| [(name, 0), (name, 1)]) {
        let (mut table, mut bots) =
            (Table::<Chickapig>::new(&Options::default(), seed).unwrap(), [bot("hard"), bot(name)]);
        assert!(bots[0].set_nodes(20_000));
        table.settle();
        while let Some(seat) = table.to_move().seat() {
            finish_turn(&mut table, &mut *bots[seat.index()], &Stop::default());
            table.settle();
        }
        assert_eq!(table.winners().unwrap().sole(), Some(Seat::FIRST), "{name}, seed {seed}");
    }
}

#[test]
fn hard_v1_plays_as_the_first_release_did() {
    let yardstick = OPPONENTS.iter().find(|opponent| opponent.name == "hard-v1").unwrap();
    plays_as_recorded(yardstick, &Record::read(include_bytes!("data/hard-v1.json")).unwrap());
}

#[test]
fn a_deep_search_is_the_same_on_one_thread_and_on_two() {
    let search = |threads| {
        let (scene, mut budget) = (
            table("roll:1").view(None).scene,
            Budget::of_nodes(600_000, &Stop::default()).on_threads(threads),
        );
        (
            ChickapigAnalyser::default().analyse(&scene, &Question::top(3), &mut budget, &mut Rng::new(0)),
            budget.spent(),
        )
    };
    assert_eq!(search(1), search(2));
}
