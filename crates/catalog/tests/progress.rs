//! A person's puzzles as a plain value.

use parlour_catalog::{Puzzle, PuzzleLog, PuzzleResult};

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
