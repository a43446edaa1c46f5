//! Hints and the analysis board.

mod common;

use std::time::Duration;

use common::{options, played, reviewed, table};
use parlour_catalog::{AnyTable, columns, hint, pasted};
use parlour_coach::{CoachError, Hint};
use parlour_core::Stop;
use parlour_four::ColumnResult;

fn hint_at(table: &dyn AnyTable) -> Hint {
    hint(&*table.view(table.to_move().seat()), &Stop::default()).unwrap()
}

fn four(pairs: &str, moves: &str) -> Box<dyn AnyTable> {
    parlour_catalog::replay(&pasted(moves, &options(pairs)).unwrap()).unwrap()
}

#[test]
fn four_hints_name_what_the_move_does() {
    for (moves, column, reason) in [
        ("121212", "1", "Completes a stack of four and wins."),
        ("11223", "4", "Blocks the row at column 4."),
        ("2334454515", "5", "Completes a diagonal of four and wins."),
        ("3322", "4", "Threatens to win in columns 1 and 5, and only one can be blocked."),
    ] {
        let hint = hint_at(&*four("width=5 height=4", moves));
        assert!(
            hint.exact && hint.actions == [column] && hint.reason.starts_with(reason),
            "{moves}: {hint:?}"
        );
    }
}

#[test]
fn a_board_too_large_to_solve_gets_an_estimate_that_says_so() {
    let table = four("width=16 height=16", "8 8");
    let hint = hint_at(&*table);
    assert!(!hint.exact && hint.reason.contains("estimate"), "{hint:?}");
    let review = reviewed(&table.record(), None);
    assert!(!review.exact && review.basis.contains("estimate"));
}

#[test]
fn a_hint_is_a_whole_legal_turn_and_only_for_the_seat_that_acts() {
    for game in ["chickapig", "qwirkle"] {
        let mut table = played(game, "", "medium", 3, 4);
        let seat = table.to_move().seat().unwrap();
        for viewer in [None, Some(seat.other())] {
            assert!(matches!(hint(&*table.view(viewer), &Stop::default()), Err(CoachError::NotToMove)));
        }
        for action in hint_at(&*table).actions {
            table.play(seat, &action).unwrap();
        }
        assert_eq!(table.to_move().seat(), Some(seat.other()), "{game}");
    }
}

#[test]
fn best_play_lasts_just_as_long_as_the_analysis_says() {
    let analysed =
        |table: &dyn AnyTable| columns(&*table.view(None), Duration::MAX, &Stop::default()).unwrap();
    let mut decided = 0;
    for (seed, board) in (0..12).zip(["width=5 height=4", "width=5 height=5"].iter().cycle()) {
        let start = played("four", board, "random", seed, 6 + seed as usize / 2);
        for column in analysed(&*start).columns {
            let (mut table, mover, mut plies) = (start.clone(), start.to_move().seat().unwrap(), 1_usize);
            table.apply(&column.column.to_string()).unwrap();
            while let Some(best) = analysed(&*table).columns.iter().find(|column| column.best) {
                table.apply(&best.column.to_string()).unwrap();
                plies += 1;
            }
            let winner = table.winners().unwrap().sole();
            let outcome = winner.map_or(ColumnResult::Draw, |seat| {
                if seat == mover { ColumnResult::Win } else { ColumnResult::Loss }
            });
            assert_eq!((column.outcome, column.moves), (Some(outcome), winner.map(|_| plies.div_ceil(2))));
            decided += usize::from(winner.is_some());
        }
    }
    assert!(decided > 10);
}

#[test]
fn an_analysis_out_of_time_is_an_estimate_that_still_sees_a_quick_win() {
    let analysis =
        columns(&*four("width=9 height=7", "4455").view(None), Duration::ZERO, &Stop::default()).unwrap();
    let best =
        analysis.columns.iter().filter(|column| column.best).map(|column| (column.column, &*column.label));
    assert_eq!(best.collect::<Vec<_>>(), [(3, "W2"), (6, "W2")]);
    assert!(!analysis.exact);
}

#[test]
fn a_hint_in_mid_turn_counts_what_the_turn_has_done() {
    let mut pigs = table("chickapig", "", 0);
    pigs.apply_all("roll:3 f1-h1 h1-h14").unwrap();
    let reason = hint_at(&*pigs).reason;
    assert!(
        reason.starts_with("This turn has already scored 1 point.") && !reason.contains("does not score"),
        "{reason}"
    );

    let mut tiles = table("qwirkle", "powerups=0", 0);
    let hands = "red-star red-circle red-square red-spiral green-diamond blue-triangle \
                 cyan-star cyan-star cyan-circle cyan-circle cyan-square cyan-square";
    hands.split_whitespace().for_each(|tile| tiles.apply(&format!("draw:{tile}")).unwrap());
    tiles.apply("green-diamond@0,0").unwrap();
    assert_eq!(
        hint_at(&*tiles).reason,
        "The whole turn scores 1 with 1 tile: 1 for a lone tile. From here, nothing scores more. \
         Lifting the tile already laid would allow a turn that scores 4."
    );
}
