//! What holds of the analysis of every game.

mod common;

use std::collections::HashSet;

use common::{played, table};
use parlour_catalog::{AnyTable, analyse, hint, judge};
use parlour_coach::{Analysis, Mark, Request};
use parlour_core::Stop;

fn request(top: usize) -> Request {
    Request { top, nodes: Some(60_000), ..Request::default() }
}

fn analysed(table: &dyn AnyTable, request: &Request) -> Analysis {
    analyse(&*table.view(table.to_move().seat()), request, &Stop::default()).unwrap()
}

/// Positions of every kind of game, at the start of a turn and one action into it.
fn positions() -> impl Iterator<Item = Box<dyn AnyTable>> {
    let games = [
        ("chickapig", "", [0, 3, 6]),
        ("qwirkle", "radius=4 powerups=4", [0, 7, 15]),
        ("qwirkle", "players=3", [1, 12, 30]),
        ("qwirkle", "rules=classic", [0, 20, 46]),
        ("four", "width=5 height=4", [0, 5, 9]),
        ("four", "width=12 height=12", [0, 3, 8]),
    ];
    let starts = games
        .into_iter()
        .flat_map(|(game, pairs, turns)| turns.map(|turns| played(game, pairs, "medium", 2, turns)));
    starts.filter(|start| start.winners().is_none()).flat_map(|start| {
        let (mut begun, seat) = (start.clone(), start.to_move().seat());
        begun.apply(&start.view(seat).legal()[0]).unwrap();
        [Some(start), (begun.to_move().seat() == seat).then_some(begun)].into_iter().flatten()
    })
}

/// The board and the hand after `actions`, in no order.
fn result(table: &dyn AnyTable, actions: &[String]) -> (Vec<String>, i32) {
    let (mut after, seat) = (table.boxed_clone(), table.to_move().seat().unwrap());
    for action in actions {
        assert_eq!(after.to_move().seat(), Some(seat), "{actions:?} go past the turn");
        after.apply(action).unwrap();
    }
    assert_ne!(after.to_move().seat(), Some(seat), "{actions:?} leave the turn unfinished");
    let view: serde_json::Value = serde_json::from_str(after.view(Some(seat)).to_json().get()).unwrap();
    let rows = view["board"].as_array().unwrap().iter().zip(0..);
    let mut parts: Vec<_> = rows
        .map(|(row, place)| if row.is_object() { row.to_string() } else { format!("{place}{row}") })
        .collect();
    parts.sort_unstable();
    parts.push(view["hand"].to_string());
    (parts, after.scores()[seat.index()] - table.scores()[seat.index()])
}

#[test]
fn candidates_are_whole_legal_turns_to_different_positions_best_first() {
    for table in positions() {
        let Analysis { candidates, chances, seat, .. } = analysed(&*table, &request(12));
        let results: Vec<_> =
            candidates.iter().map(|candidate| result(&*table, &candidate.actions)).collect();
        assert_eq!(results.iter().collect::<HashSet<_>>().len(), candidates.len(), "{candidates:?}");
        assert!(
            candidates.is_sorted_by(|a, b| a.chance >= b.chance) && candidates.len() <= 12,
            "{candidates:?}"
        );
        assert!(
            (chances.iter().sum::<f64>() - 100.0).abs() < 0.4
                && chances[seat.index()].total_cmp(&candidates[0].chance).is_eq()
        );
        for (candidate, (_, points)) in candidates.iter().zip(results) {
            assert!(candidate.points == points && !candidate.reason.is_empty(), "{candidate:?}");
            assert!(
                candidate.exact || candidate.error > 0.0 && (0.1..=99.9).contains(&candidate.chance),
                "{candidate:?}"
            );
        }
    }
}

#[test]
fn a_turn_of_ones_own_is_weighed_once_and_threads_change_nothing() {
    for table in positions() {
        let listed = analysed(&*table, &request(12)).candidates;
        for own in [&listed[0], &listed[listed.len() - 1]] {
            let request = Request { turn: Some(own.actions.join(" ").to_uppercase()), ..request(2) };
            let analysis = analysed(&*table, &request);
            let same = analysis
                .candidates
                .iter()
                .filter(|each| result(&*table, &each.actions) == result(&*table, &own.actions));
            assert_eq!(same.map(|each| each.yours).collect::<Vec<_>>(), [true], "{analysis:?}");
            assert_eq!(analysis, analysed(&*table, &Request { threads: 3, ..request }));
        }
    }
}

#[test]
fn a_hint_is_the_first_candidate_and_is_judged_best() {
    for game in ["chickapig", "four"] {
        let table = played(game, "", "medium", 1, 3);
        let view = table.view(table.to_move().seat());
        let (hint, first) = (
            hint(&*view, &Stop::default()).unwrap(),
            analysed(&*table, &Request::default()).candidates.remove(0),
        );
        assert_eq!((&hint.actions, &hint.reason), (&first.actions, &first.reason));
        assert!(judge(&*view, &hint.actions.join(" "), &Stop::default()).unwrap().mark <= Mark::Good);
    }
}

#[test]
fn the_columns_of_four_are_exact_where_the_solver_reaches() {
    let analysis = analysed(&*table("four", "", 0), &Request { top: 7, ..Request::default() });
    let mut columns: Vec<_> =
        analysis.candidates.iter().map(|each| format!("{} {}", each.actions[0], each.chance)).collect();
    assert!(analysis.exact && columns[0] == "4 100");
    columns.sort_unstable();
    assert_eq!(columns, ["1 0", "2 0", "3 50", "4 100", "5 50", "6 0", "7 0"]);
}

#[test]
fn what_is_no_whole_turn_is_refused_with_the_cause() {
    let mut table = table("chickapig", "", 0);
    let refusal = |table: &dyn AnyTable, turn: &str| {
        let request = Request { turn: Some(turn.to_owned()), ..request(1) };
        analyse(&*table.view(table.to_move().seat()), &request, &Stop::default()).unwrap_err().to_string()
    };
    assert!(refusal(&*table, "f1-h1").starts_with("chance acts next"));
    table.apply("roll:2").unwrap();
    assert_eq!(refusal(&*table, "f1-h1"), "that is only part of a turn; it could go on with 'h1-h14'");
    assert_eq!(refusal(&*table, "f1-h1 h1-h14 roll:3"), "that is more than one turn: it ends after action 2");
    assert!(refusal(&*table, "f1-g1 g1-g14").contains("h1"));
}

#[test]
fn a_level_takes_a_budget_if_it_has_one() {
    let game = parlour_catalog::game("chickapig").unwrap();
    let turn = |level| played("chickapig", "", level, 4, 4).record().actions;
    assert_eq!(turn("hard"), turn("Expert: 250_000"));
    assert_ne!(turn("hard"), turn("hard:0"));
    let refusal = |name| game.opponent(name).err().unwrap().to_string();
    assert!(refusal("medium:5").ends_with("medium has no budget of nodes"));
    assert!(
        ["hard:", "hard:-1", "hard:100000001"]
            .map(refusal)
            .iter()
            .all(|words| words.contains("0 to 100000000 nodes"))
    );
}
