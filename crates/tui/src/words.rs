//! What the screens and the lines both say.

use std::fmt::Display;

use parlour_catalog::AnyView;
pub(crate) use parlour_core::text::counted;
use parlour_core::text::excerpt;
use parlour_core::{Cause, Event, History, Participant, Seat, Winners};

pub(crate) fn capitalised(text: &str) -> String {
    let mut characters = text.chars();
    characters.next().into_iter().flat_map(char::to_uppercase).chain(characters).collect()
}

/// An error's text with a capital and a full stop.
pub(crate) fn sentence(text: impl Display) -> String {
    let text = capitalised(&text.to_string());
    if text.ends_with(['.', '!', '?']) { text } else { text + "." }
}

/// Actions in a row, with room to break the line inside a long one.
pub(crate) fn listed<S: std::borrow::Borrow<str>>(actions: &[S]) -> String {
    actions.join(" ").replace('+', " + ")
}

/// A name for every seat, also where a record has none.
pub(crate) fn names(players: &[Participant], seats: usize) -> Vec<String> {
    let name = |seat: Seat| players.get(seat.index()).map_or_else(|| default_name(seat), |p| p.name.clone());
    Seat::all(seats).map(name).collect()
}

pub(crate) fn default_name(seat: Seat) -> String {
    format!("Player {seat}")
}

fn verdict(winners: Winners, names: &[String]) -> String {
    let best: Vec<_> = winners.seats().filter_map(|seat| names.get(seat.index()).cloned()).collect();
    match best.as_slice() {
        [] => "It is a draw.".to_owned(),
        [winner] => format!("{winner} wins!"),
        several => format!("{} win!", several.join(" and ")),
    }
}

/// How the game ended, if it has.
pub(crate) fn result(view: &dyn AnyView, names: &[String]) -> Option<String> {
    let verdict = verdict(view.winners()?, names);
    let Some(concession) = view.concession() else { return Some(verdict) };
    let how = match concession.cause {
        Cause::Forfeit => format!("forfeits: {}", excerpt(&concession.reason)),
        cause => cause.verb().to_owned(),
    };
    Some(format!("{verdict} {} {how}.", names[concession.seat.index()]))
}

pub(crate) fn title(game: &str) -> &str {
    parlour_catalog::game(game).map_or(game, |game| game.title())
}

/// `3-2`.
pub(crate) fn score(figures: &[impl Display]) -> String {
    figures.iter().map(ToString::to_string).collect::<Vec<_>>().join("-")
}

/// Whether an action is worth a mention: a decision or a roll, but not the dealing of tiles.
pub(crate) fn is_news(event: &Event) -> bool {
    event.owner.is_some() && !(event.chance && event.secret)
}

/// Each turn so far: whose it was, and its actions.
pub(crate) fn turns(history: &History) -> Vec<(Seat, Vec<&str>)> {
    let mut turns: Vec<(Seat, Vec<&str>)> = Vec::new();
    for (owner, text) in history.events().filter(is_news).filter_map(|event| Some((event.owner?, event.text)))
    {
        match turns.last_mut() {
            Some((seat, actions)) if *seat == owner => actions.push(text),
            _ => turns.push((owner, vec![text])),
        }
    }
    turns
}
