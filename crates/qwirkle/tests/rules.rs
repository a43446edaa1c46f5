//! The rules, one at a time, and mistakes that are easy to make.

mod common;

use std::collections::HashMap;

use common::{decisions, legal, play, scores, table};
use parlour_core::{Game, Rng, Seat, Table, ToMove, Winners, perft};
use parlour_qwirkle::{Action, Ending, Qwirkle, Scene, Tile};

const REDS: &str = "[red-triangle red-diamond red-square red-circle red-star red-spiral]";
const MIXED: &str = "[red-triangle red-star blue-triangle blue-star green-star green-star]";
const FOUR_DRAWS: &str = "[cyan-circle cyan-square yellow-circle yellow-square]";

/// Seat 1 holds the reds; UNDO, DOUBLE and WILD lie on these cells.
fn with_power_ups([undo, double, wild]: [&str; 3], script: &str) -> Table<Qwirkle> {
    table(
        "powerups=1",
        &format!("undo-cell@{undo} double-cell@{double} wild-cell@{wild} {REDS} {MIXED} {script}"),
    )
}

fn plain(script: &str) -> Table<Qwirkle> {
    table("powerups=0", &format!("{REDS} {MIXED} {script}"))
}

fn refusal(table: &Table<Qwirkle>, action: &str) -> String {
    table.clone().apply(action).expect_err(action).to_string()
}

fn scene(table: &Table<Qwirkle>, seat: Seat) -> Scene {
    table.view(Some(seat)).scene
}

fn names(tiles: &[Tile]) -> String {
    tiles.iter().map(ToString::to_string).collect::<Vec<_>>().join(" ")
}

fn last_account(table: &Table<Qwirkle>) -> String {
    scene(table, Seat::FIRST).last_turn.unwrap().fired[0].account.clone()
}

#[test]
fn perft_counts_set_up_and_the_first_turn() {
    assert_eq!(perft(table("", "").state(), 2), 120 * 119);
    assert_eq!(perft(table("rules=classic", "").state(), 4), 36u64.pow(4) - 36, "no kind comes four times");
    // 6 tiles on the centre, then `done` or 5 tiles on 6 cells; or 63 swaps, then one of the 33 kinds left in the bag.
    assert_eq!(perft(plain("").state(), 2), 6 * (1 + 5 * 6) + 63 * 33);
}

#[test]
fn a_lone_tile_scores_one_and_a_qwirkle_twelve() {
    assert_eq!(scores(plain("red-star@0,0 done").state()), [1, 0]);
    let all = "red-star@0,0 red-circle@1,0 red-square@-1,0 red-spiral@2,0 red-diamond@3,0 red-triangle@4,0";
    let turn = scene(&plain(all), Seat::SECOND).turn;
    assert_eq!((turn.points, turn.lines.len(), turn.lines[0].is_qwirkle()), (12, 1, true));
    let by_tiles = table("powerups=0 scoring=tiles", &format!("{REDS} {MIXED} {all} done"));
    assert_eq!(scores(by_tiles.state()), [6, 0]);
}

#[test]
fn a_line_is_checked_beyond_the_tiles_that_are_played() {
    let table = plain("red-star@0,0 red-circle@1,0 red-square@2,0 done [cyan-star cyan-circle cyan-square]");
    assert_eq!(refusal(&table, "red-star@3,0"), "there is already a red star in this line");
    assert_eq!(
        refusal(&table, "blue-star@-1,0"),
        "a blue star does not match the red circle in this line: it needs the same colour or the same shape"
    );
}

#[test]
fn refusals_name_the_cause() {
    let (start, begun) = (plain(""), plain("red-star@0,0 red-circle@1,0"));
    for (table, action, reason) in [
        (&start, "red-star@1,0", "the first tile goes on the centre"),
        (&start, "done", "place a tile before"),
        (&start, "pass", "you cannot pass: your red triangle fits on 0,0"),
        (&start, "swap:red-star+red-star", "you do not have that many red stars"),
        (&start, "swap:", "say which tiles"),
        (&start, "draw:red-star", "it is a player's turn"),
        (&start, "red-str@0,0", "there is no shape 'str'; did you mean 'star'?"),
        (&start, "red-star@0", "'0' is not a cell"),
        (&start, "red-star@999,0", "further from the centre"),
        (&start, "hello", "'hello' is not an action"),
        (&begun, "red-square@0,0", "there is already a tile on 0,0"),
        (&begun, "red-square@3,0", "next to another tile"),
        (&begun, "red-square@0,1", "must be in one line"),
        (&begun, "red-square@-128,127", "off the board"),
        (&begun, "wild:red-square@3,3", "only after landing on a WILD"),
        (&begun, "swap:red-square", "end your turn with done"),
    ] {
        assert!(refusal(table, action).contains(reason), "{action}: {}", refusal(table, action));
    }
}

#[test]
fn a_swap_reads_in_any_order_and_draws_before_it_returns() {
    let mut table = plain("SWAP:Red-Star+red-triangle");
    assert_eq!(table.record().actions.last().unwrap(), "swap:red-triangle+red-star");
    assert_eq!(refusal(&table, "draw:red-star"), "there is no red star in the bag");
    play(&mut table, "[cyan-star cyan-star] swap:blue-star [red-star]");
    let history = table.view(Some(Seat::SECOND)).history;
    let seen: Vec<_> = history.since(12).map(|event| event.text).collect();
    assert_eq!(seen, ["swap:?+?", "draw:?", "draw:?", "swap:blue-star", "draw:red-star"]);
}

#[test]
fn double_doubles_the_whole_turn() {
    let table = with_power_ups(
        ["-5,0", "2,0", "0,5"],
        "red-star@0,0 red-circle@1,0 red-square@2,0 red-spiral@3,0 done",
    );
    assert_eq!(scores(table.state()), [8, 0]);
    assert_eq!(last_account(&table), "DOUBLE: 4 points became 8.");
    assert_eq!(scene(&table, Seat::FIRST).power_ups.len(), 2);
}

#[test]
fn a_wild_tile_goes_anywhere_fires_what_is_under_it_and_ends_the_turn() {
    let mut table = with_power_ups(["-5,0", "0,5", "2,0"], "red-star@0,0 red-circle@1,0 red-square@2,0");
    assert!(scene(&table, Seat::SECOND).turn.wild_available);
    play(&mut table, "wild:red-spiral@0,5");
    assert_eq!((scores(table.state()), table.to_move()), (vec![(3 + 1) * 2, 0], ToMove::Chance));
}

#[test]
fn a_line_that_a_wild_tile_spoils_scores_but_cannot_grow() {
    let opening = "red-star@0,0 red-circle@1,0 done [cyan-star cyan-circle]";
    let script = format!("{opening} red-triangle@2,0 wild:blue-star@3,0 [cyan-square cyan-square]");
    let table = with_power_ups(["-5,0", "0,5", "2,0"], &script);
    assert_eq!(scores(table.state()), [2, 4]);
    assert!(refusal(&table, "red-square@-1,0").starts_with("nothing fits here"));
}

/// Seat 1 lays four reds, and seat 2 lands on an UNDO at their end.
fn undone() -> Table<Qwirkle> {
    let first = format!("red-star@0,0 red-circle@1,0 red-square@2,0 red-spiral@3,0 done {FOUR_DRAWS}");
    with_power_ups(["4,0", "2,0", "0,5"], &format!("{first} red-triangle@4,0 done [cyan-circle]"))
}

#[test]
fn undo_returns_the_tiles_the_draws_and_the_points_but_not_the_power_ups() {
    let table = undone();
    let scene = scene(&table, Seat::FIRST);
    assert_eq!(scores(table.state()), [0, 5]);
    assert_eq!(names(&scene.hand), REDS.trim_matches(['[', ']']));
    assert_eq!((scene.board.len(), scene.bag_size, scene.power_ups.len()), (1, 59, 1));
    assert_eq!(last_account(&table), "UNDO: seat 1's turn was taken back, 4 tiles and 8 points.");
    assert_eq!(refusal(&table, "red-star@0,0"), "a tile must go next to another tile");
}

#[test]
fn undo_after_a_swap_does_nothing() {
    let script = "swap:red-star [cyan-star] green-star@0,0 blue-star@1,0 red-star@2,0 done";
    let table = with_power_ups(["2,0", "0,4", "0,5"], script);
    assert_eq!(last_account(&table), "UNDO: there were no tiles to take back.");
    assert!(names(&scene(&table, Seat::FIRST).hand).contains("cyan-star"));
}

#[test]
fn tiles_that_an_undo_returned_are_known_until_they_are_played_or_may_be_swapped() {
    let mut table = undone();
    let view = table.view(Some(Seat::SECOND));
    assert_eq!(names(&view.scene.known_tiles[0]), "red-square red-circle red-star red-spiral");
    let mut rng = Rng::new(0);
    let hands: Vec<_> = (0..20).map(|_| view.imagine(&mut rng).scene(Some(Seat::FIRST)).hand).collect();
    assert!(hands.iter().all(|hand| view.scene.known_tiles[0].iter().all(|tile| hand.contains(tile))));
    assert!(hands.iter().any(|hand| *hand != hands[0]), "the other two tiles stay hidden");

    let mut placed = table.clone();
    play(&mut placed, "red-star@5,0");
    assert_eq!(scene(&placed, Seat::SECOND).known_tiles[0].len(), 3);
    play(&mut table, "swap:red-diamond");
    assert_eq!(scene(&table, Seat::SECOND).known_tiles[0], []);
}

#[test]
fn a_view_and_a_refusal_are_the_same_whatever_the_rival_holds() {
    let game = |hand: &str, turn: &str| table("powerups=0", &format!("{hand} {MIXED} {turn}"));
    let blues = "[red-star blue-diamond blue-square blue-circle blue-star blue-spiral]";
    let (one, other) =
        (game(REDS, "red-star@0,0 done [cyan-star]"), game(blues, "red-star@0,0 done [blue-spiral]"));
    let json = |table: &Table<Qwirkle>| serde_json::to_string(&table.view(Some(Seat::SECOND))).unwrap();
    assert_eq!(json(&one), json(&other));
    for tile in Tile::all() {
        for action in [format!("draw:{tile}"), format!("{tile}@3,3"), format!("swap:{tile}+{tile}+{tile}")] {
            assert_eq!(refusal(&one, &action), refusal(&other, &action));
        }
    }
}

#[test]
fn three_idle_rounds_end_the_game_and_level_scores_are_a_draw() {
    let mut table = plain("");
    for _ in 0..6 {
        let seat = table.to_move().seat().unwrap();
        table.play(seat, &format!("swap:{}", scene(&table, seat).hand[0])).unwrap();
    }
    assert_eq!(
        (table.winners(), scene(&table, Seat::FIRST).ending),
        (Some(Winners::DRAW), Some(Ending::Idle))
    );
}

#[test]
fn in_the_classic_game_the_largest_set_opens_and_is_played_whole() {
    let mut table = table("rules=classic", &format!("{MIXED} {REDS}"));
    assert_eq!(table.to_move(), ToMove::Seat(Seat::SECOND));
    assert!(refusal(&table, "swap:red-star").contains("all 6 tiles"));
    play(&mut table, "red-star@0,0 red-circle@0,1");
    assert!(refusal(&table, "done").contains("all 6 tiles"));
    assert!(refusal(&table, "red-square@1,-1").contains("next to another tile"));
    let sizes = [Seat::FIRST, Seat::SECOND].map(|seat| scene(&table, seat).turn.opening_size);
    assert_eq!(sizes, [None, Some(6)]);
}

#[test]
fn going_out_in_the_classic_game_scores_six_and_ends_it() {
    let mut state = decisions("rules=classic", 1).pop().unwrap();
    let (seat, turn) = (state.turn_owner().unwrap(), state.open_scene().turn);
    let before = state.score(seat);
    state.try_play(Action::Done).unwrap();
    assert_eq!(state.open_scene().ending, Some(Ending::WentOut));
    assert_eq!(state.score(seat) - before, turn.lines.iter().map(|line| line.points()).sum::<i32>() + 6);
}

#[test]
fn random_actions_are_uniform() {
    let (mut rng, mut scratch) = (Rng::new(5), Vec::new());
    let set_up = table("radius=3", "undo-cell@2,0").state().clone();
    for state in decisions("", 2).into_iter().step_by(5).chain([set_up]) {
        let actions = legal(&state);
        let mut counts: HashMap<_, _> = actions.iter().map(|&action| (action, 0.0)).collect();
        for _ in 0..50 * actions.len() {
            *counts.get_mut(&state.random_action(&mut rng, &mut scratch)).expect("it is legal") += 1.0;
        }
        let chi_squared: f64 = counts.values().map(|count: &f64| (count - 50.0).powi(2) / 50.0).sum();
        let size = actions.len() as f64;
        assert!(chi_squared < size + 5.0 * (2.0 * size).sqrt(), "{chi_squared} for {size} actions");
    }
}
