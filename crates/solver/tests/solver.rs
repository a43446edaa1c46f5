//! Whole searches: published results, threads, kernels, memory and limits.

use std::sync::Mutex;
use std::sync::atomic::{AtomicBool, Ordering};
use std::time::Instant;

use parlour_solver::{
    CheckpointError, Geometry, GeometryError, Kernel, Limits, MoveError, Position, SolveError, Solver,
};

/// Openings whose scores Pascal Pons's solver confirms.
const OPENINGS: [(&str, i32); 6] = [
    ("32244163641", 4),
    ("531625372771", 2),
    ("746451226511", -3),
    ("535772445524", -4),
    ("143132714334", 0),
    ("15735247537", -2),
];

fn after(moves: &str) -> Position {
    Position::from_columns(Geometry::STANDARD, moves.bytes().map(|digit| usize::from(digit - b'1'))).unwrap()
}

fn empty(width: usize, height: usize) -> Position {
    Position::new(Geometry::new(width, height, 4).unwrap())
}

fn solves_the_openings(mut solver: Solver) -> u64 {
    for (moves, score) in OPENINGS {
        assert_eq!(solver.solve(&after(moves), &Limits::NONE), Ok(score), "{moves}");
    }
    solver.nodes()
}

#[test]
fn every_kernel_searches_the_same_tree() {
    let search = |kernel| solves_the_openings(Solver::new().with_book(false).with_kernel(kernel));
    let nodes: Vec<_> = Kernel::available().map(search).collect();
    assert!(nodes.iter().all(|&count| count == nodes[0]), "{nodes:?}");
}

#[test]
fn threads_memory_and_the_book_do_not_change_a_score() {
    for (threads, memory, book) in
        [(1, 0, false), (2, 1 << 20, false), (5, 3_000_001, false), (3, 8 << 20, true)]
    {
        solves_the_openings(Solver::new().with_threads(threads).with_memory(memory).with_book(book));
    }
}

#[test]
fn threads_that_take_columns_apart_find_the_same_scores_and_keep_to_a_limit() {
    let solver = |threads| Solver::new().with_threads(threads).with_book(false);
    for (moves, _) in OPENINGS {
        let alone = solver(1).solve_columns(&after(moves), &Limits::NONE);
        for threads in [2, 4, 9] {
            assert_eq!(solver(threads).solve_columns(&after(moves), &Limits::NONE), alone, "{moves}");
        }
    }
    let mut limited = solver(2);
    assert_eq!(limited.solve_columns(&after("4"), &Limits::NONE.nodes(100_000)), Err(SolveError::NodeLimit));
    assert!((100_000..102_000).contains(&limited.nodes()), "{}", limited.nodes());
}

#[test]
fn threads_share_a_table_of_wide_keys() {
    // Sixty-four bits fit narrow entries only in a large table, so the two sizes take different paths.
    let columns = [3, 4, 4, 3, 3, 4, 4, 3, 3, 4, 4, 3, 0, 7, 7, 0, 0, 7, 7, 0, 0, 7, 7, 0, 0, 7, 3, 4];
    let position = Position::from_columns(Geometry::new(8, 7, 4).unwrap(), columns).unwrap();
    let narrow = Solver::new().solve_columns(&position, &Limits::NONE);
    assert_eq!(
        Solver::new().with_threads(3).with_memory(2 << 20).solve_columns(&position, &Limits::NONE),
        narrow
    );
}

#[test]
fn every_kernel_searches_the_same_tree_on_other_boards() {
    for (width, height, connect) in [(9, 5, 4), (10, 6, 4), (9, 7, 4), (7, 16, 4), (16, 7, 5), (6, 5, 5)] {
        let columns = (0..width * height / 3).map(|move_number| move_number * move_number / 3 % width);
        let start = Position::new(Geometry::new(width, height, connect).unwrap());
        let is_quiet = |position: &Position| position.children().all(|(_, child)| !child.is_won());
        let position = columns
            .fold(start, |position, column| position.play(column).ok().filter(is_quiet).unwrap_or(position));
        let search = |kernel| {
            let (mut solver, mut range) = (Solver::new().with_kernel(kernel).with_memory(4 << 20), -99..=99);
            let _ = solver.narrow(&position, &mut range, &Limits::NONE.nodes(50_000));
            (range, solver.nodes())
        };
        let portable = search(Kernel::Portable);
        assert!(Kernel::available().all(|kernel| search(kernel) == portable), "{width}×{height}");
    }
}

/// John Tromp's table of results.
#[test]
fn small_empty_boards_have_their_published_results() {
    let mut solver = Solver::new();
    for (width, height, result) in [(4, 4, 0), (5, 4, 0), (5, 5, 0), (6, 4, -1), (6, 5, 0), (7, 4, 0)] {
        assert_eq!(solver.solve_weak(&empty(width, height), &Limits::NONE), Ok(result), "{width}×{height}");
    }
}

#[test]
fn a_finished_game_has_a_score_but_no_columns() {
    let (won, mut solver) = (after("4455667"), Solver::new());
    assert_eq!(solver.solve(&won, &Limits::NONE), Ok(-18));
    assert_eq!(solver.solve_columns(&won, &Limits::NONE), Ok(vec![None; 7]));
    assert_eq!(solver.solve(&after("211131416572345677654327654322345677654321"), &Limits::NONE), Ok(-1));
}

#[test]
fn a_range_clamps_the_score() {
    let (position, mut solver) = (after("32244163641"), Solver::new());
    for (low, high, score) in
        [(-9, 2, 2), (3, 5, 4), (6, 6, 6), (50, 99, 50), (i32::MIN, i32::MAX, 4), (i32::MIN, -99, -99)]
    {
        assert_eq!(solver.solve_between(&position, low, high, &Limits::NONE), Ok(score));
    }
}

#[test]
fn a_node_limit_stops_at_the_same_point_and_spoils_nothing() {
    let stopped = || {
        let mut solver = Solver::new().with_book(false);
        assert_eq!(
            solver.solve_columns(&after("4"), &Limits::NONE.nodes(100_000)),
            Err(SolveError::NodeLimit)
        );
        solver
    };
    let (one, other) = (stopped(), stopped());
    assert!((100_000..101_000).contains(&one.nodes()));
    assert_eq!(one.nodes(), other.nodes());
    solves_the_openings(one);
}

#[test]
fn a_long_solve_reports_progress_and_can_be_cancelled() {
    let (cancel, heard) = (AtomicBool::new(false), Mutex::new(None));
    let report = |progress| {
        *heard.lock().unwrap() = Some(progress);
        cancel.store(true, Ordering::Relaxed);
    };
    let mut solver = Solver::new().with_threads(2);
    assert_eq!(
        solver.solve(&empty(9, 7), &Limits::NONE.cancel(&cancel).progress(&report)),
        Err(SolveError::Cancelled)
    );
    let progress = heard.into_inner().unwrap().unwrap();
    assert!(progress.nodes >= 1_000_000 && progress.lower < progress.upper);
    assert_eq!(solver.solve(&empty(9, 7), &Limits::NONE.deadline(Instant::now())), Err(SolveError::Deadline));
}

#[test]
fn a_solve_goes_on_from_a_checkpoint_with_any_memory() {
    let (position, geometry) = (after("32244163641"), Geometry::STANDARD);
    let solver = |memory| Solver::new().with_book(false).with_memory(memory);
    let (mut whole, mut stopped, mut resumed) = (solver(4 << 20), solver(4 << 20), solver(3_000_001));
    assert_eq!(whole.solve(&position, &Limits::NONE), Ok(4));
    assert!(stopped.solve(&position, &Limits::NONE.nodes(whole.nodes() * 4 / 5)).is_err());
    let mut file = stopped.checkpoint(geometry);
    resumed.resume(geometry, &file).unwrap();
    assert_eq!(resumed.solve(&position, &Limits::NONE), Ok(4));
    assert!(resumed.nodes() < whole.nodes() * 2 / 3, "{} of {}", resumed.nodes(), whole.nodes());

    assert_eq!(resumed.resume(empty(9, 7).geometry(), &file), Err(CheckpointError::OtherBoard(geometry)));
    assert_eq!(resumed.resume(geometry, &file[..9]), Err(CheckpointError::Damaged));
    assert_eq!(resumed.resume(geometry, b"notes"), Err(CheckpointError::NotACheckpoint));
    file[27] ^= 1;
    assert_eq!(resumed.resume(geometry, &file), Err(CheckpointError::Damaged));
}

#[test]
fn what_cannot_be_done_is_refused() {
    assert_eq!(Geometry::new(9, 14, 4), Err(GeometryError::TooLarge(9, 14)));
    assert_eq!(Geometry::new(2, 6, 4), Err(GeometryError::Side(2)));
    assert_eq!(Geometry::new(4, 4, 5), Err(GeometryError::Connect(5)));
    assert_eq!(after("").play(7), Err(MoveError::NoSuchColumn));
    assert_eq!(after("444444").play(3), Err(MoveError::ColumnFull));
    assert_eq!(after("4455667").play(0), Err(MoveError::GameOver));
    let greedy = Solver::new().with_memory(usize::MAX).solve(&after("32244163641"), &Limits::NONE);
    assert_eq!(greedy, Err(SolveError::OutOfMemory(usize::MAX)));
}
