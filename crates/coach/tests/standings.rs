//! A person's record and puzzles as plain values.

use parlour_coach::{GameResult, Puzzle, PuzzleLog, PuzzleResult, Standings};
use parlour_core::{Participant, Seat, Winners};

fn against(levels: &[&str]) -> Vec<Participant> {
    let computers = levels.iter().map(|&level| Participant::computer("Computer", level));
    [Participant::person("You")].into_iter().chain(computers).collect()
}

fn win(levels: &[&str]) -> GameResult {
    GameResult::finished("qwirkle", &against(levels), Seat::FIRST, Winners::only(Seat::FIRST)).unwrap()
}

fn counts(standings: &Standings) -> Vec<(String, [usize; 4])> {
    let rows = standings.rows().into_iter();
    rows.map(|row| (row.level, [row.wins, row.draws, row.losses, row.helped])).collect()
}

#[test]
fn a_helped_game_moves_neither_the_record_nor_adaptive() {
    let standings: Standings = [win(&["adaptive:30"]).helped(true)].into_iter().collect();
    assert_eq!(counts(&standings), [("adaptive".into(), [0, 0, 0, 1])]);
    assert_eq!(standings.rows()[0].strength, Some(30));
    assert_eq!(standings.opponent("qwirkle", "adaptive").unwrap(), "adaptive:30");
}

#[test]
fn leaving_is_a_loss_whoever_plays_on() {
    let mut players = against(&["adaptive:30", "adaptive:30"]);
    players[0] = Participant::computer("You", "medium");
    let standings: Standings = GameResult::left("qwirkle", &players, Seat::FIRST).into_iter().collect();
    assert_eq!(counts(&standings), [("adaptive".into(), [0, 0, 1, 0])]);
    assert!(standings.adaptive("qwirkle").strength() < 30);
}

#[test]
fn only_one_person_against_computers_has_a_result() {
    let people = [Participant::person("You"), Participant::person("Friend")];
    assert_eq!(GameResult::left("four", &people, Seat::FIRST), None);
    assert_eq!(GameResult::left("four", &people[..1], Seat::FIRST), None);
    assert_eq!(GameResult::left("four", &[], Seat::FIRST), None);
}

#[test]
fn grouped_results_count_as_single_ones_do() {
    let results = [win(&["hard"]), win(&["easy", "hard"]), win(&["adaptive"]), win(&["Easy", "easy"])];
    let mut grouped = Standings::default();
    for result in &results {
        grouped.add_many(result, 3);
    }
    assert_eq!(grouped, results.iter().cycle().take(12).cloned().collect());
    let levels: Vec<_> = grouped.rows().into_iter().map(|row| row.level).collect();
    assert_eq!(levels, ["easy", "hard", "adaptive", "mixed"]);
}

fn log(rows: &[(usize, &str)]) -> PuzzleLog {
    PuzzleLog::from_rows(
        rows.iter().map(|(number, result)| (format!("four-easy-{number}"), (*result).into())),
    )
}

#[test]
fn a_puzzle_whose_solution_was_seen_is_never_solved() {
    let mut log = log(&[(1, "tried"), (2, "solved"), (3, "revealed"), (4, "tried")]);
    let mut note = |id, result| log.note(&Puzzle::from_id(id).unwrap(), result);
    assert_eq!(note("four-easy-1", PuzzleResult::Solved), PuzzleResult::Solved);
    assert_eq!(note("four-easy-2", PuzzleResult::Revealed), PuzzleResult::Solved);
    assert_eq!(note("four-easy-3", PuzzleResult::Tried), PuzzleResult::Revealed);
    assert_eq!(note("four-easy-3", PuzzleResult::Solved), PuzzleResult::Revealed);
    let easy = log.progress().into_iter().find(|set| set.game == "four").unwrap();
    assert_eq!((easy.solved, easy.tried, easy.revealed, easy.next), (vec![1, 2], vec![3, 4], vec![3], 5));
}

#[test]
fn two_logs_merge_the_same_either_way() {
    let one = log(&[(1, "tried"), (2, "solved"), (3, "revealed")]);
    let other = log(&[(1, "solved"), (2, "revealed"), (3, "tried"), (4, "tried")]);
    for (mut merged, added) in [(one.clone(), &other), (other.clone(), &one)] {
        merged.merge(added);
        assert_eq!(merged, log(&[(1, "solved"), (2, "solved"), (3, "revealed"), (4, "tried")]));
    }
}
