//! A person's record against computers.

use parlour_core::{Cause, Participant, Seat, Winners};
use parlour_sitting::{SoloResult, Standings};

fn against(levels: &[&str]) -> Vec<Participant> {
    let computers = levels.iter().map(|&level| Participant::computer("Computer", level));
    [Participant::person("You")].into_iter().chain(computers).collect()
}

fn win(levels: &[&str]) -> SoloResult {
    SoloResult::of("qwirkle", &against(levels), Some(Winners::only(Seat::FIRST))).unwrap()
}

fn counts(standings: &Standings) -> Vec<(String, [usize; 4])> {
    let rows = standings.rows().into_iter();
    rows.map(|row| (row.level, [row.wins, row.draws, row.losses, row.helped])).collect()
}

#[test]
fn a_helped_game_moves_neither_the_record_nor_adaptive() {
    let mut result = win(&["adaptive:30"]);
    result.helped = true;
    let standings = Standings::from_iter([&result]);
    assert_eq!(counts(&standings), [("adaptive".into(), [0, 0, 0, 1])]);
    assert_eq!((standings.rows()[0].strength, standings.adaptive("qwirkle").strength()), (Some(30), 30));
}

#[test]
fn leaving_is_a_loss_whoever_plays_on() {
    let mut players = against(&["adaptive:30", "adaptive:30"]);
    (players[0].opponent, players[0].left) = (Some("medium".into()), Some(Cause::Resignation));
    let standings = Standings::from_iter(&SoloResult::of("qwirkle", &players, None));
    assert_eq!(counts(&standings), [("adaptive".into(), [0, 0, 1, 0])]);
    assert!(standings.adaptive("qwirkle").strength() < 30);
}

#[test]
fn only_one_person_against_computers_has_a_result() {
    let people = [Participant::person("You"), Participant::person("Friend")];
    assert_eq!(SoloResult::of("four", &people, Some(Winners::DRAW)), None);
    assert_eq!(SoloResult::of("four", &[], Some(Winners::DRAW)), None);
}

#[test]
fn grouped_results_count_as_single_ones_do() {
    let results = [win(&["hard"]), win(&["easy", "hard"]), win(&["adaptive"]), win(&["Easy", "easy"])];
    let mut grouped = Standings::default();
    for result in &results {
        grouped.add(result, 3);
    }
    assert_eq!(grouped, results.iter().cycle().take(12).collect());
    let levels: Vec<_> = grouped.rows().into_iter().map(|row| row.level).collect();
    assert_eq!(levels, ["easy", "hard", "adaptive", "mixed"]);
}
