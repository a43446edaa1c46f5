//! Reviews, and trying their turns again.

mod common;

use common::{options, played, reviewed, table};
use parlour_catalog::{pasted, position, retry, review};
use parlour_coach::{CoachError, Mark, Review, Reviewer, Turn};
use parlour_core::{Cause, Concession, Options, Participant, Record, Seat, Stop};

fn stored(json: &str) -> Record {
    Record::read(json.as_bytes()).unwrap()
}

fn change(turn: &Turn) -> f64 {
    turn.chances[turn.seat.index()] - turn.before[turn.seat.index()]
}

/// What holds of every review that was not stopped.
fn assert_sound(record: &Record, review: &Review) {
    for turn in &review.turns {
        assert!(
            (change(turn) - turn.luck.unwrap_or(0.0) + turn.loss - turn.surprise).abs() < 0.01,
            "{turn:?}"
        );
        assert!(!turn.words.contains("choice lowers") || -change(turn) >= turn.loss.floor(), "{turn:?}");
    }
    assert!(review.turning_point.is_none_or(|index| change(&review.turns[index]) <= -10.0));
    assert_eq!(review.turning_point.is_none(), review.summary.contains("no turning point"));
    assert!(review.lessons.len() <= 3);
    for lesson in &review.lessons {
        let turn = &review.turns[lesson.turn];
        assert!(turn.mark.is_some_and(Mark::is_fault) && turn.better.is_some());
        assert!(lesson.words.contains(&format!("Try turn {} again.", turn.number)));
        let again = parlour_catalog::replay(&retry(record, lesson.from).unwrap()).unwrap();
        assert_eq!(again.to_move().seat(), Some(lesson.seat));
    }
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
        ("chickapig", "stall=4", "easy"),
        ("qwirkle", "radius=3 players=3 powerups=4", "medium"),
        ("qwirkle", "rules=classic", "easy"),
        ("four", "width=4 height=4 connect=3", "random"),
    ];
    for (game, pairs, level) in games {
        let (table, mut heard) = (played(game, pairs, level, 1, 999), Vec::new());
        let record = table.record();
        let review = review(&record, Reviewer::default(), &Stop::default(), &mut |turn, total| {
            heard.push((turn.map_or(0, |turn| total + 1 - turn.number), total));
        })
        .unwrap();
        assert_eq!(
            heard,
            (0..=review.turns.len()).map(|done| (done, review.turns.len())).collect::<Vec<_>>()
        );
        assert!(review.turns.iter().any(|turn| turn.better.is_some()), "{game}");
        assert!(
            review
                .turns
                .windows(2)
                .all(|pair| pair[0].to <= pair[1].from && pair[0].chances == pair[1].before)
        );
        for turn in &review.turns {
            assert!(record.actions[turn.from..turn.to].starts_with(&turn.actions));
            assert!((turn.chances.iter().sum::<f64>() - 100.0).abs() < 0.3, "{turn:?}");
            assert_eq!(turn.luck.is_some(), game != "four");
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
    assert!(matches!(
        review(&record, Reviewer::default(), &stop, &mut |_, _| stop.raise()),
        Err(CoachError::Stopped)
    ));

    let mut table = table("chickapig", "stall=1000", 0);
    let idle = "roll:2 f2-f3 f3-f2 roll:2 f13-f12 f12-f13 ".repeat(490);
    let points = ["roll:2 f1-h1 h1-h14 roll:2 f13-f12 f12-f13", "roll:2 d1-h1 h1-h14 roll:2 f13-f12 f12-f13"];
    table.apply_all(&[&idle, points[0], &idle, points[1], &idle].join(" ")).unwrap();
    let refusal = review(&table.record(), Reviewer::default(), &Stop::default(), &mut |_, _| {}).unwrap_err();
    assert_eq!(refusal.to_string(), "a review covers at most 2000 turns");
}

#[test]
fn a_stopped_review_gives_the_turns_that_it_had_handed_over() {
    let (record, stop) = (pasted("3322445", &options("width=5 height=4")).unwrap(), Stop::default());
    let mut heard = Vec::new();
    let short = review(&record, Reviewer::default(), &stop, &mut |turn, total| {
        let Some(turn) = turn else { return };
        heard.insert(0, turn.clone());
        assert_eq!((total, turn.number), (7, 8 - heard.len()));
        if turn.number == 4 {
            stop.raise();
        }
    })
    .unwrap();
    assert_eq!((short.judged_from, &short.turns[3..]), (3, &heard[..]));
    assert_eq!(heard, reviewed(&record, None).turns[3..]);
    assert!(short.turns[..3].iter().all(|turn| turn.mark.is_none()) && !short.exact);
    assert!(short.summary.contains("stopped, so it begins at turn 4"), "{}", short.summary);
}

#[test]
fn a_random_opening_is_not_judged() {
    let mut record = pasted("3322445", &options("width=5 height=4")).unwrap();
    record.players = vec![Participant::computer("A", "easy"); 2];
    record.players.iter_mut().for_each(|player| player.joined_at = 4);
    let review = reviewed(&record, None);
    assert!(
        review
            .turns
            .iter()
            .all(|turn| turn.opening == (turn.number <= 4) && turn.opening == turn.mark.is_none())
    );
    assert!(
        review.exact && review.turning_point.is_none() && review.turns[3].words.contains("random opening")
    );
}

#[test]
fn the_parts_of_a_score_include_going_out() {
    let record = stored(include_str!("data/qwirkle-going-out.json"));
    let review = reviewed(&record, None);
    let words = &review.turns[56].words;
    assert!(words.starts_with("Scores 9 with 1 tile: a line of 3, plus 6 for going out."), "{words}");
    assert_sound(&record, &review);
}

#[test]
fn points_left_open_to_an_undo_are_told() {
    let record = stored(include_str!("data/qwirkle-undo.json"));
    let review = reviewed(&record, None);
    let words = &review.turns[9].words;
    assert!(
        words.contains("the UNDO on -6,4 within the next player's reach, with this turn's 19 points"),
        "{words}"
    );
    assert!(words.contains("did take the 19 points back"), "{words}");
    assert_sound(&record, &review);
}

#[test]
fn twin_tiles_and_the_wild_of_a_jam_are_told_as_such() {
    let last_words = |seed, turns| {
        let record = played("qwirkle", "jam=wild", "medium", seed, turns).record();
        reviewed(&record, Some(Seat::FIRST)).turns.pop().unwrap().words
    };
    let (swap, wild) = (last_words(1, 3), last_words(5, 5));
    assert!(swap.starts_with("Swaps a yellow circle, a green triangle, two green diamonds, a"), "{swap}");
    assert!(wild.contains("After a whole round of swaps, a free WILD lets the yellow circle go"), "{wild}");
}

#[test]
fn the_words_blame_a_player_only_for_a_fall_that_the_graph_shows() {
    let record = played("qwirkle", "", "medium", 6, 999).record();
    let review = reviewed(&record, None);
    let count = |words| review.turns.iter().filter(|turn| turn.words.contains(words)).count();
    assert!(count("This choice lowers") > 0 && count("Going by what the player could see") > 0);
    assert_sound(&record, &review);
}

/// The graph of `record`, cut after so many actions, as the holder of its file sees it.
fn graph(record: &Record, actions: usize) -> Vec<Vec<f64>> {
    let mut cut = record.clone();
    cut.actions.truncate(actions);
    let review =
        review(&cut, Reviewer { seat: None, sees_all: true, threads: 2 }, &Stop::default(), &mut |_, _| {})
            .unwrap();
    [review.start].into_iter().chain(review.turns.into_iter().map(|turn| turn.chances)).collect()
}

#[test]
fn cutting_a_record_after_any_turn_leaves_the_earlier_points_where_they_were() {
    let games = [
        ("chickapig", "stall=6"),
        ("qwirkle", "radius=3 players=3"),
        ("qwirkle", "radius=4"),
        ("four", "width=6 height=5"),
        ("four", "width=9 height=7"),
    ];
    for ((game, pairs), seed) in games.into_iter().zip(0..) {
        let (record, mut rng) =
            (played(game, pairs, "adaptive:40", seed, 14).record(), parlour_core::Rng::new(seed));
        let whole = graph(&record, usize::MAX);
        let cut = graph(&record, record.actions.len() / 3 + rng.below(record.actions.len() / 2));
        assert!(
            (2..whole.len()).contains(&cut.len()) && whole.starts_with(&cut),
            "{game} {pairs}: {cut:?} against {whole:?}"
        );
    }
    let record = stored(include_str!("data/qwirkle-graph-hindsight.json"));
    let review = reviewed(&record, None);
    assert_eq!(graph(&record, review.turns[13].to)[14], review.turns[13].chances);
}

#[test]
fn the_graph_shows_0_or_100_only_where_the_result_is_proven() {
    let review = reviewed(&stored(include_str!("data/qwirkle-graph-zero.json")), None);
    assert!(review.turns[1].chances.iter().all(|&chance| chance > 10.0), "{:?}", review.turns[1]);
    assert!(review.turns.iter().flat_map(|turn| &turn.before).all(|chance| (0.1..=99.9).contains(chance)));
    assert!(review.turns.last().unwrap().chances.contains(&100.0));
}

#[test]
fn a_review_is_the_same_on_any_number_of_threads() {
    let record = played("qwirkle", "radius=3", "medium", 1, 8).record();
    let on = |threads| {
        review(&record, Reviewer { seat: None, sees_all: true, threads }, &Stop::default(), &mut |_, _| {})
            .unwrap()
    };
    assert_eq!(on(1), on(4));
}

#[test]
fn a_player_who_resigns_a_won_or_level_position_is_told_so() {
    let summary = |game, actions, seat| {
        let mut table = table(game, "", 0);
        table.apply_all(actions).unwrap();
        table.concede(Concession::new(seat, Cause::Resignation, "")).unwrap();
        reviewed(&table.record(), None).summary
    };
    assert!(summary("four", "44", Seat::FIRST).contains("Seat 1 resigned a won position"));
    assert!(summary("four", "3", Seat::SECOND).contains("Seat 2 resigned a level position"));
    assert!(!summary("four", "44", Seat::SECOND).contains("position"));
    let far_ahead = "roll:6 f1-h1 h1-h14 d1-h1 h1-h14 b1-h1 h1-h14 roll:1 b14-a14 roll:3 k1-j1";
    assert!(summary("chickapig", far_ahead, Seat::FIRST).contains("Seat 1 resigned while ahead"));
}

#[test]
fn a_close_game_is_sound_and_a_jam_has_no_turning_point() {
    let record = stored(include_str!("data/qwirkle-turning-point.json"));
    assert_sound(&record, &reviewed(&record, None));
    assert_eq!(reviewed(&stored(include_str!("data/qwirkle-jam.json")), None).turning_point, None);
}

#[test]
fn a_player_who_is_far_behind_is_judged_by_points() {
    let (game, mut table) = (parlour_catalog::game("qwirkle").unwrap(), table("qwirkle", "powerups=0", 1));
    let mut bots = ["easy", "medium"].map(|level| game.opponent(level).unwrap());
    table.settle();
    while let Some(seat) = table.to_move().seat() {
        let action = bots[seat.index()].choose(&*table.view(Some(seat)), &mut table.thinking(seat)).unwrap();
        table.play(seat, &action).unwrap();
    }
    let review = reviewed(&table.record(), Some(Seat::FIRST));
    let hopeless: Vec<_> =
        review.turns.iter().filter(|turn| turn.seat == Seat::FIRST && turn.before[0] < 1.0).collect();
    for turn in &hopeless {
        assert_eq!(
            turn.mark.unwrap().is_fault(),
            turn.given_away.is_some_and(|points| points >= 2.5),
            "{turn:?}"
        );
    }
    assert!(
        hopeless.iter().any(|turn| turn.mark >= Some(Mark::Mistake) && turn.words.contains("So far behind"))
    );
    assert!(review.lessons.len() == 3 && review.lessons.iter().all(|lesson| lesson.seat == Seat::FIRST));
    assert_sound(&table.record(), &review);
}

#[test]
fn a_review_of_chickapig_is_sound() {
    let record = played("chickapig", "", "medium", 1, 99).record();
    assert_sound(&record, &reviewed(&record, None));
}
