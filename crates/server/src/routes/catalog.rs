//! The games, with all that a page needs to offer them.

use std::sync::LazyLock;

use axum::http::HeaderMap;
use axum::response::Response;
use parlour_catalog::AnyGame;
use parlour_core::{OptionValues, Options};
use serde_json::{Value, json};

use crate::assets::Asset;
use crate::sitting::PLAYERS_OPTION;

static CATALOG: LazyLock<Asset> = LazyLock::new(|| {
    let games: Vec<_> = parlour_catalog::games().iter().map(|&game| describe(game)).collect();
    Asset::new("application/json", json!({"games": games}).to_string().into_bytes())
});

pub(super) async fn games(headers: HeaderMap) -> Response {
    CATALOG.answer(&headers)
}

fn describe(game: &dyn AnyGame) -> Value {
    let (players, options): (Vec<_>, Vec<_>) =
        game.options().iter().partition(|spec| spec.key == PLAYERS_OPTION);
    let seats = if let Some(OptionValues::Number { min, max, .. }) =
        players.first().map(|spec: &&parlour_core::OptionSpec| spec.values)
    {
        json!({"min": min, "max": max})
    } else {
        let seats = game.table(&Options::default(), 0).map(|table| table.seats()).ok();
        json!({"min": seats, "max": seats})
    };
    json!({
        "name": game.name(),
        "title": game.title(),
        "rules": game.rules(),
        "seats": seats,
        "options": options,
        "opponents": game.opponents(),
    })
}
