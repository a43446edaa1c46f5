//! The games, with all that a page needs to offer them.

use parlour_catalog::{AnyGame, OpponentInfo};
use parlour_core::{OptionSpec, OptionValues, Options, RuleSet, Traits};
use parlour_sitting::PLAYERS_OPTION;
use pulldown_cmark::Parser;
use serde::Serialize;

use crate::message::to_json;

#[derive(Serialize)]
#[cfg_attr(feature = "ts", derive(ts_rs::TS))]
pub(crate) struct Catalog {
    version: &'static str,
    /// Whether `/arena` shows one.
    tournament: bool,
    games: Vec<GameInfo>,
}

#[derive(Serialize)]
#[cfg_attr(feature = "ts", derive(ts_rs::TS))]
struct GameInfo {
    name: &'static str,
    title: &'static str,
    /// Markdown.
    rules: &'static str,
    rules_html: String,
    traits: Traits,
    seats: SeatRange,
    /// The number of players is not among them, as it follows from the seats.
    options: Vec<OptionSpec>,
    rule_sets: &'static [RuleSet],
    opponents: Vec<OpponentInfo>,
}

#[derive(Serialize)]
#[cfg_attr(feature = "ts", derive(ts_rs::TS))]
struct SeatRange {
    min: usize,
    max: usize,
}

/// The answer to `GET /api/games`. It never changes, so a backend serves it as a file.
pub fn catalog(tournament: bool) -> String {
    let games = parlour_catalog::games().iter().map(|&game| describe(game)).collect();
    to_json(&Catalog { version: env!("CARGO_PKG_VERSION"), tournament, games })
}

fn describe(game: &dyn AnyGame) -> GameInfo {
    let (players, options): (Vec<OptionSpec>, _) =
        game.options().iter().partition(|spec| spec.key == PLAYERS_OPTION);
    let seats = if let Some(OptionValues::Number { min, max, .. }) = players.first().map(|spec| spec.values) {
        SeatRange { min: min as usize, max: max as usize }
    } else {
        let seats = game.table(&Options::default(), 0).map_or(0, |table| table.seats());
        SeatRange { min: seats, max: seats }
    };
    let mut rules_html = String::new();
    pulldown_cmark::html::push_html(
        &mut rules_html,
        Parser::new_ext(game.rules(), pulldown_cmark::Options::ENABLE_TABLES),
    );
    GameInfo {
        name: game.name(),
        title: game.title(),
        rules: game.rules(),
        rules_html,
        traits: game.traits(),
        seats,
        options,
        rule_sets: game.rule_sets(),
        opponents: game.opponents(),
    }
}
