//! A view of any game.

use std::any::Any;

use parlour_core::{Concession, Game, History, Seat, ToMove, View, Winners};
use serde_json::value::RawValue;

use crate::sealed::Sealed;

/// A [`View`] of any game.
pub trait AnyView: Sealed + Any + Send + Sync {
    /// The game's name in the catalog.
    fn game_name(&self) -> &'static str;
    /// See [`View::seat`].
    fn seat(&self) -> Option<Seat>;
    /// See [`View::to_move`].
    fn to_move(&self) -> ToMove;
    /// The notation of each of [`View::legal`].
    fn legal(&self) -> Vec<String>;
    /// See [`View::scores`].
    fn scores(&self) -> &[i32];
    /// See [`View::winners`].
    fn winners(&self) -> Option<Winners>;
    /// See [`View::concession`].
    fn concession(&self) -> Option<&Concession>;
    /// See [`View::history`].
    fn history(&self) -> &History;
    /// The one-line JSON object that `inspect`, bots and browsers get, ready to embed in a message.
    fn to_json(&self) -> Box<RawValue>;
}

impl<G: Game> Sealed for View<G> {}

impl<G: Game> AnyView for View<G> {
    fn game_name(&self) -> &'static str {
        G::NAME
    }

    fn seat(&self) -> Option<Seat> {
        self.seat
    }

    fn to_move(&self) -> ToMove {
        self.to_move
    }

    fn legal(&self) -> Vec<String> {
        self.legal.iter().map(ToString::to_string).collect()
    }

    fn scores(&self) -> &[i32] {
        &self.scores
    }

    fn winners(&self) -> Option<Winners> {
        self.winners
    }

    fn concession(&self) -> Option<&Concession> {
        self.concession.as_ref()
    }

    fn history(&self) -> &History {
        &self.history
    }

    fn to_json(&self) -> Box<RawValue> {
        serde_json::value::to_raw_value(self).expect("a scene is an object with string keys")
    }
}

impl dyn AnyView {
    /// The view itself, if it is one of game `G`.
    pub fn typed<G: Game>(&self) -> Option<&View<G>> {
        (self as &dyn Any).downcast_ref()
    }
}
