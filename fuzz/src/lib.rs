//! What the fuzz targets share.

use parlour_catalog::AnyTable;
use parlour_core::{Options, Record};

/// A game chosen by `game`, after the legal actions that `choices` pick. Random text seldom gets so deep.
pub fn table_after(game: u8, choices: &[u8]) -> Box<dyn AnyTable> {
    let (name, options): (_, &[&str]) = match game % 6 {
        0 => ("four", &[]),
        1 => ("four", &["width=16", "height=16"]),
        2 => ("chickapig", &[]),
        3 => ("qwirkle", &[]),
        4 => ("qwirkle", &["radius=3", "powerups=4", "players=3"]),
        _ => ("qwirkle", &["rules=classic"]),
    };
    let mut table = parlour_catalog::game(name).unwrap().table(&Options::parse(options).unwrap(), 1).unwrap();
    table.settle();
    for &choice in choices.iter().take(40) {
        let Some(seat) = table.to_move().seat() else { break };
        let legal = table.view(Some(seat)).legal();
        table.play(seat, &legal[usize::from(choice) % legal.len()]).unwrap();
    }
    table
}

/// Whatever was accepted must be written in a form that reads back as the same game.
pub fn assert_round_trip(table: &dyn AnyTable) {
    let read = Record::read(table.record().to_json().as_bytes()).unwrap();
    let replayed = parlour_catalog::replay(&read).unwrap();
    assert_eq!(replayed.open_view().to_json().get(), table.open_view().to_json().get());
}

/// A refusal quotes its input, and must do so briefly and with nothing that acts on a terminal.
pub fn assert_fit_to_show(refusal: &dyn std::fmt::Display) {
    let text = refusal.to_string();
    assert!(text.len() < 4000 && !text.contains(char::is_control), "{text:?}");
}
