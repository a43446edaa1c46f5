//! Every puzzle against a brute-force search that knows only the referee.

use std::collections::HashSet;

use jiff::civil::date;
use parlour_catalog::Puzzle;
use parlour_chickapig::Chickapig;
use parlour_coach::{CoachError, Grade, Verdict};
use parlour_core::{Game, Seat};
use parlour_four::Four;
use parlour_qwirkle::Qwirkle;

fn puzzles<G: Game>() -> impl Iterator<Item = (Puzzle, G)> {
    Grade::ALL.iter().copied().flat_map(|grade| {
        assert!(Puzzle::count(G::NAME, grade) >= 40, "{} {grade}", G::NAME);
        (1..=Puzzle::count(G::NAME, grade)).map(move |number| {
            let puzzle = Puzzle::get(G::NAME, grade, number).unwrap();
            let state = puzzle.table().typed::<G>().unwrap().state().clone();
            (puzzle, state)
        })
    })
}

fn children<G: Game>(state: &G) -> impl Iterator<Item = (G::Action, G)> {
    let mut actions = Vec::new();
    state.legal(&mut actions);
    actions.into_iter().map(|action| {
        let mut next = state.clone();
        next.play(action);
        (action, next)
    })
}

fn verdict(puzzle: &Puzzle, actions: &[impl ToString]) -> Verdict {
    puzzle.attempt(&actions.iter().map(ToString::to_string).collect::<Vec<_>>()).unwrap().verdict
}

/// Whether `seat` wins within `plies` more moves of both sides, whatever the other does.
fn forces_win(state: &Four, seat: Seat, plies: usize) -> bool {
    match state.winners() {
        Some(winners) => winners.contains(seat),
        None if plies == 0 => false,
        None if children(state).any(|(_, next)| next.winners().is_some_and(|won| won.sole().is_some())) => {
            state.to_move().seat() == Some(seat)
        }
        None if plies == 1 => false,
        None if state.to_move().seat() == Some(seat) => {
            children(state).any(|(_, next)| forces_win(&next, seat, plies - 1))
        }
        None => children(state).all(|(_, next)| forces_win(&next, seat, plies - 1)),
    }
}

#[test]
fn four_puzzles_have_one_first_move_and_no_quicker_win() {
    for (puzzle, state) in puzzles::<Four>() {
        let solution = puzzle.solution().actions;
        assert!(puzzle.prompt.starts_with(&format!("Win in {} ", solution.len().div_ceil(2))));
        assert!(!forces_win(&state, puzzle.seat, solution.len() - 2), "{puzzle:?}");
        for (column, next) in children(&state) {
            let wins = forces_win(&next, puzzle.seat, solution.len() - 1);
            assert_eq!(wins, column.to_string() == solution[0], "{puzzle:?} {column}");
            assert_eq!(verdict(&puzzle, &[column]) == Verdict::Continue, wins, "{puzzle:?} {column}");
        }
        let own_moves: Vec<_> = solution.iter().step_by(2).collect();
        assert_eq!(verdict(&puzzle, &own_moves), Verdict::Solved, "{puzzle:?}");
    }
}

#[test]
fn any_later_move_that_wins_in_time_is_accepted() {
    let mut alternatives = 0;
    for (puzzle, _) in puzzles::<Four>().filter(|(puzzle, _)| puzzle.grade != Grade::Hard) {
        let solution = puzzle.solution().actions;
        let table = puzzle.attempt(&solution[..1]).unwrap().table;
        for (column, next) in children(table.typed::<Four>().unwrap().state()) {
            let wins = forces_win(&next, puzzle.seat, solution.len() - 3);
            let is_accepted = verdict(&puzzle, &[solution[0].clone(), column.to_string()]) != Verdict::Wrong;
            assert_eq!(is_accepted, wins, "{puzzle:?} {column}");
            alternatives += usize::from(wins && column.to_string() != solution[2]);
        }
    }
    assert!(alternatives > 0);
}

/// Visits each way that `seat` can go on until its turn ends or its score changes, with the points gained.
fn each_ending<G: Game>(
    state: &G,
    seat: Seat,
    path: &mut Vec<G::Action>,
    visit: &mut impl FnMut(&[G::Action], i32),
) {
    for (action, next) in children(state) {
        path.push(action);
        match next.score(seat) - state.score(seat) {
            0 if next.to_move().seat() == Some(seat) => each_ending(&next, seat, path, visit),
            gain => visit(path, gain),
        }
        path.pop();
    }
}

#[test]
fn chickapig_puzzles_need_the_whole_roll_and_accept_every_solution() {
    // A hard puzzle has about a million endings, so only the first few get the full search.
    for (puzzle, state) in puzzles::<Chickapig>() {
        assert_eq!(verdict(&puzzle, &puzzle.solution().actions), Verdict::Solved, "{puzzle:?}");
        if puzzle.grade == Grade::Hard && puzzle.number > 3 {
            continue;
        }
        let mut good_starts = HashSet::new();
        each_ending(&state, puzzle.seat, &mut Vec::new(), &mut |path, gain| {
            if gain > 0 {
                assert_eq!(path.len(), usize::from(state.scene(None).moves_left()), "{puzzle:?}");
                let moves: Vec<_> = path.iter().map(ToString::to_string).collect();
                let is_one_piece =
                    moves.windows(2).all(|pair| pair[0].split('-').nth(1) == pair[1].split('-').next());
                assert!(!is_one_piece || puzzle.grade == Grade::Easy, "{puzzle:?} needs no stopper placed");
                assert_eq!(verdict(&puzzle, path), Verdict::Solved, "{puzzle:?}");
                good_starts.insert(path[0]);
            }
        });
        for (action, _) in children(&state) {
            assert_eq!(
                verdict(&puzzle, &[action]) == Verdict::Continue,
                good_starts.contains(&action),
                "{puzzle:?}"
            );
        }
    }
}

#[test]
fn qwirkle_puzzles_ask_for_the_top_score_and_accept_it_in_any_order() {
    for (puzzle, state) in puzzles::<Qwirkle>() {
        let mut endings = Vec::new();
        each_ending(&state, puzzle.seat, &mut Vec::new(), &mut |path, gain| {
            endings.push((gain, path.to_vec()));
        });
        endings.sort_by_key(|&(gain, _)| -gain);
        let top = endings[0].0;
        assert!(puzzle.prompt.contains(&format!(" {top} points")), "{puzzle:?}");
        assert_eq!(verdict(&puzzle, &puzzle.solution().actions), Verdict::Solved, "{puzzle:?}");
        let best = endings.partition_point(|&(gain, _)| gain == top);
        for (gain, path) in endings[..3].iter().chain(&endings[best - 1..=best]).chain(endings.last()) {
            let expected = if *gain == top { Verdict::Solved } else { Verdict::Wrong };
            assert_eq!(verdict(&puzzle, path), expected, "{puzzle:?} {path:?}");
        }
    }
}

#[test]
fn daily_puzzles_vary_and_any_date_has_one() {
    let days = date(2027, 1, 1).series(jiff::Span::new().days(1)).take(60);
    let ids: HashSet<_> = days.map(|day| Puzzle::daily(Some("qwirkle"), day).unwrap().id).collect();
    assert_eq!(ids.len(), 60);
    for day in [jiff::civil::Date::MIN, jiff::civil::Date::MAX] {
        assert!(Puzzle::daily(None, day).is_ok());
    }
}

#[test]
fn bad_ids_and_actions_are_refused() {
    assert_eq!(Puzzle::from_id(" FOUR-Easy-3 ").unwrap().id, "four-easy-3");
    for id in ["", "four", "four-3", "four-easy-0", "four-easy-99999", "chess-easy-1", "four-tough-1"] {
        assert!(Puzzle::from_id(id).is_err(), "{id}");
    }
    let puzzle = Puzzle::from_id("chickapig-easy-1").unwrap();
    assert!(matches!(puzzle.attempt(&["roll:6".to_owned()]), Err(CoachError::Play(_))));
    let too_many = [puzzle.solution().actions, vec!["roll:6".to_owned()]].concat();
    assert!(matches!(puzzle.attempt(&too_many), Err(CoachError::AttemptOver)));
}
