//! A player's record, the adaptive level that follows it, and puzzle progress.

use parlour_catalog::{Puzzle, PuzzleResult};
use parlour_coach::Grade;
use parlour_sitting::{Command, Holder, Person, Sitting};
use parlour_store::Store;

use crate::support::{commanded, create, four, played, save};

const WIN: &str = "1212121";
const LOSS: &str = "12121232";

/// Each level, with its wins, losses and helped games.
fn results(holder: &Holder, store: &mut Store) -> Vec<(String, [usize; 3])> {
    let rows = store.standings(holder).unwrap().rows();
    rows.into_iter().map(|row| (row.level, [row.wins, row.losses, row.helped])).collect()
}

#[test]
fn only_finished_games_against_computers_count_and_only_for_their_player() {
    let (mut store, owner, guest) = (Store::in_memory().unwrap(), Holder::owner(), Holder::new("guest"));
    for (opponent, moves) in [(Some("hard"), LOSS), (Some("easy"), WIN), (Some("easy"), "44"), (None, WIN)] {
        create(&mut store, &four(&owner, opponent, moves)).unwrap();
    }
    create(&mut store, &four(&guest, Some("easy"), LOSS)).unwrap();
    assert_eq!(results(&owner, &mut store), [("easy".into(), [1, 0, 0]), ("hard".into(), [0, 1, 0])]);
    assert_eq!(results(&guest, &mut store), [("easy".into(), [0, 1, 0])]);
}

#[test]
fn a_result_follows_its_game_through_retract_and_a_second_try_counts_as_helped() {
    let (mut store, owner) = (Store::in_memory().unwrap(), Holder::owner());
    let lost = four(&owner, Some("easy"), LOSS);
    let bookmark = create(&mut store, &lost).unwrap();
    let retracted = commanded(lost, Command::TakeBack);
    let bookmark = save(&mut store, bookmark, &retracted).unwrap();
    assert_eq!(results(&owner, &mut store), []);
    save(&mut store, bookmark, &played(retracted.clone(), "1")).unwrap();
    assert_eq!(results(&owner, &mut store), [("easy".into(), [0, 0, 1])]);

    let from_there = Sitting::of_record(retracted.record(), &owner, 0).unwrap();
    create(&mut store, &played(from_there.clone().tried_again(), "1")).unwrap();
    let uncounted = played(from_there, "1");
    create(&mut store, &uncounted).unwrap();
    assert!(uncounted.glance(&Person::new(owner.clone())).uncounted);
    assert_eq!(results(&owner, &mut store), [("easy".into(), [0, 0, 2])]);
}

#[test]
fn adaptive_rises_after_a_win_and_falls_after_a_loss() {
    let (mut store, owner) = (Store::in_memory().unwrap(), Holder::owner());
    let mut strength_after = |moves| {
        let opponent = store.standings(&owner).unwrap().adaptive("four").to_string();
        create(&mut store, &four(&owner, Some(&opponent), moves)).unwrap();
        store.standings(&owner).unwrap().rows()[0].strength.unwrap()
    };
    let strengths = [WIN, WIN, LOSS].map(&mut strength_after);
    assert!(strengths[0] < strengths[1] && strengths[2] < strengths[1], "{strengths:?}");
    let standings = store.standings(&owner).unwrap();
    assert_eq!(["four", "qwirkle"].map(|game| standings.adaptive(game).strength()), [strengths[2], 30]);
}

#[test]
fn puzzles_are_remembered_and_the_grade_rises() {
    let (mut store, owner) = (Store::in_memory().unwrap(), Holder::owner());
    let next =
        |store: &mut Store, holder| store.puzzle_log(holder).unwrap().next_puzzle("four", None).unwrap();
    let first = Puzzle::get("four", Grade::Easy, 1).unwrap();
    store.note_puzzle(&owner, &first, PuzzleResult::Tried).unwrap();
    for number in 2..=6 {
        let puzzle = next(&mut store, &owner);
        assert_eq!((puzzle.grade, puzzle.number), (Grade::Easy, number));
        store.note_puzzle(&owner, &puzzle, PuzzleResult::Solved).unwrap();
        store.note_puzzle(&owner, &puzzle, PuzzleResult::Tried).unwrap();
    }
    assert_eq!(next(&mut store, &owner).id, "four-medium-1");
    let easy =
        store.puzzle_log(&owner).unwrap().progress().into_iter().find(|row| row.game == "four").unwrap();
    assert_eq!((easy.solved, easy.tried), (vec![2, 3, 4, 5, 6], vec![1]));
    let guest = Holder::new("guest");
    assert_eq!(next(&mut store, &guest).id, first.id);
}
