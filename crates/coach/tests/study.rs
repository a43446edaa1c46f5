//! Hints, reviews and the analysis board.

use std::time::Duration;

use parlour_catalog::AnyTable;
use parlour_coach::{
    CoachError, Hint, Mark, Outcome, Review, analyse, hint, pasted, position, retry, review,
};
use parlour_core::{Options, Participant, Record, Seat, Stop};

fn options(pairs: &str) -> Options {
    Options::parse(pairs.split_whitespace()).unwrap()
}

fn table(game: &str, pairs: &str, seed: u64) -> Box<dyn AnyTable> {
    parlour_catalog::game(game).unwrap().table(&options(pairs), seed).unwrap()
}

/// A game between computers of one level, up to `turns` changes of seat.
fn played(game: &str, pairs: &str, level: &str, seed: u64, turns: usize) -> Box<dyn AnyTable> {
    let (mut table, mut bot) =
        (table(game, pairs, seed), parlour_catalog::game(game).unwrap().opponent(level).unwrap());
    table.settle();
    for _ in 0..turns {
        let Some(seat) = table.to_move().seat() else { break };
        while table.to_move().seat() == Some(seat) {
            let action = bot.choose(&*table.view(Some(seat)), &mut table.thinking(seat)).unwrap();
            table.play(seat, &action).unwrap();
        }
    }
    table
}

fn reviewed(record: &Record, viewer: Option<Seat>) -> Review {
    review(record, viewer, &Stop::default(), &mut |_, _| {}).unwrap()
}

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
        |table: &dyn AnyTable| analyse(&*table.view(None), Duration::MAX, &Stop::default()).unwrap();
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
            let outcome =
                winner.map_or(Outcome::Draw, |seat| if seat == mover { Outcome::Win } else { Outcome::Loss });
            assert_eq!((column.outcome, column.moves), (Some(outcome), winner.map(|_| plies.div_ceil(2))));
            decided += usize::from(winner.is_some());
        }
    }
    assert!(decided > 10);
}

#[test]
fn an_analysis_out_of_time_is_an_estimate_that_still_sees_a_quick_win() {
    let analysis =
        analyse(&*four("width=9 height=7", "4455").view(None), Duration::ZERO, &Stop::default()).unwrap();
    let best =
        analysis.columns.iter().filter(|column| column.best).map(|column| (column.column, &*column.label));
    assert_eq!(best.collect::<Vec<_>>(), [(3, "W2"), (6, "W2")]);
    assert!(!analysis.exact);
}

#[test]
fn an_exact_review_loses_just_what_its_graph_drops() {
    for seed in 0..8 {
        let review = reviewed(&played("four", "width=5 height=4", "random", seed, 99).record(), None);
        let mut before = &review.start;
        for turn in &review.turns {
            let drop = before[turn.seat.index()] - turn.chances[turn.seat.index()];
            assert!(turn.exact && (turn.loss - drop).abs() < 0.01, "{turn:?}");
            assert_eq!(turn.mark == Some(Mark::Blunder), turn.words.contains("This turned"), "{turn:?}");
            before = &turn.chances;
        }
    }
}

#[test]
fn turns_tile_the_record_and_better_lines_can_be_played() {
    let games = [
        ("chickapig", "stall=4", "easy", 2),
        ("qwirkle", "radius=4 players=3 powerups=4", "easy", 9),
        ("qwirkle", "rules=classic", "easy", 4),
        ("four", "width=4 height=4 connect=3", "random", 99),
    ];
    for (game, pairs, level, turns) in games {
        let (table, mut heard) = (played(game, pairs, level, 1, turns), Vec::new());
        let record = table.record();
        let review = review(&record, Some(Seat::FIRST), &Stop::default(), &mut |done, total| {
            heard.push((done, total));
        })
        .unwrap();
        assert_eq!(
            heard,
            (0..=review.turns.len()).map(|done| (done, review.turns.len())).collect::<Vec<_>>()
        );
        assert!(review.turns.iter().any(|turn| turn.better.is_some()), "{game}");
        assert!(review.turns.windows(2).all(|pair| pair[0].to <= pair[1].from));
        for turn in &review.turns {
            let is_masked = turn.mark.is_none() && turn.actions[0].starts_with("swap:?");
            assert!(is_masked || record.actions[turn.from..turn.to].starts_with(&turn.actions));
            assert!((turn.chances.iter().sum::<f64>() - 100.0).abs() < 0.3, "{turn:?}");
            assert_eq!(turn.luck.is_some(), game != "four" && turn.mark.is_some());
            if let Some(better) = &turn.better {
                position(&record, turn.from, &better.actions).unwrap();
            }
        }
    }
}

#[test]
fn the_luck_of_the_six_rolls_cancels_out() {
    let luck_of = |roll: usize| {
        let mut table = table("chickapig", "", 0);
        table.apply(&format!("roll:{roll}")).unwrap();
        ["f2-f3", "f3-f2"].iter().cycle().take(roll).for_each(|action| table.apply(action).unwrap());
        reviewed(&table.record(), None).turns[0].luck.unwrap()
    };
    let luck = [1, 2, 3, 4, 5, 6].map(luck_of);
    assert!(luck[0] < 0.0 && luck[5] > 0.0 && luck.iter().sum::<f64>().abs() < 0.4, "{luck:?}");
}

#[test]
fn the_review_of_a_running_game_does_not_depend_on_hidden_tiles() {
    let dealt = |rival: [&str; 6]| {
        let mut table = table("qwirkle", "powerups=0", 0);
        let own = ["red-star", "red-circle", "red-square", "blue-star", "green-spiral", "cyan-diamond"];
        let draws = own.iter().chain(&rival).map(|tile| format!("draw:{tile}")).collect::<Vec<_>>().join(" ");
        table.apply_all(&draws).unwrap();
        table
            .apply_all(&format!("red-star@0,0 done draw:blue-circle swap:{} draw:{}", rival[0], rival[1]))
            .unwrap();
        table.record()
    };
    let one = dealt(["yellow-star", "green-star", "cyan-star", "magenta-star", "red-spiral", "red-diamond"]);
    let other =
        dealt(["blue-square", "blue-spiral", "green-circle", "cyan-circle", "yellow-square", "green-square"]);
    let review = reviewed(&one, Some(Seat::FIRST));
    assert_eq!(review, reviewed(&other, Some(Seat::FIRST)));
    assert!(review.turns[0].mark.is_some() && review.turns[1].mark.is_none());
    assert_eq!(review.turns[1].actions, ["swap:?"]);
    assert!(reviewed(&one, None).turns.iter().all(|turn| turn.mark.is_none()));
    assert!(retry(&one, review.turns[0].from).unwrap_err().to_string().contains("hidden tiles"));
}

#[test]
fn a_retry_of_a_running_game_foretells_no_dice() {
    let mut table = table("chickapig", "", 0);
    table.settle();
    assert_eq!(retry(&table.record(), 1).unwrap().seed, None);
}

#[test]
fn a_retry_seats_the_mover_against_built_in_opponents_only() {
    let mut record = pasted("1212121", &Options::default()).unwrap();
    record.players = vec![Participant::computer("Mine", "bot:./mine"), Participant::computer("Easy", "easy")];
    let opponents = |ply| {
        retry(&record, ply).unwrap().players.into_iter().map(|player| player.opponent).collect::<Vec<_>>()
    };
    assert_eq!(opponents(5), [Some("hard".into()), None]);
    assert_eq!(opponents(4), [None, Some("easy".into())]);
    assert_eq!(retry(&record, 5).unwrap().actions, record.actions[..5]);
    assert!(retry(&record, 7).is_err() && retry(&record, 8).is_err());
}

#[test]
fn a_review_can_be_stopped_and_has_a_limit() {
    let stop = Stop::default();
    let record = pasted("4453", &Options::default()).unwrap();
    assert!(matches!(review(&record, None, &stop, &mut |_, _| stop.raise()), Err(CoachError::Stopped)));

    let mut table = table("chickapig", "stall=1000", 0);
    let idle = "roll:2 f2-f3 f3-f2 roll:2 f13-f12 f12-f13 ".repeat(490);
    let points = ["roll:2 f1-h1 h1-h14 roll:2 f13-f12 f12-f13", "roll:2 d1-h1 h1-h14 roll:2 f13-f12 f12-f13"];
    table.apply_all(&[&idle, points[0], &idle, points[1], &idle].join(" ")).unwrap();
    let refusal = review(&table.record(), None, &Stop::default(), &mut |_, _| {}).unwrap_err();
    assert_eq!(refusal.to_string(), "a review covers at most 2000 turns");
}
