//! What one seat may know.

use std::fmt::Display;

use serde::{Serialize, Serializer};

use crate::{Concession, Game, History, Rng, Seat, ToMove, Winners};

/// What one seat may know. Bots, screens and sockets get views, never states.
#[derive(Clone, Debug, PartialEq, Serialize)]
#[serde(bound = "")]
#[non_exhaustive]
pub struct View<G: Game> {
    /// Whose view this is; `None` for a spectator.
    pub seat: Option<Seat>,
    /// Who acts next.
    pub to_move: ToMove,
    /// What this seat may do; empty unless it acts.
    #[serde(serialize_with = "as_notation")]
    pub legal: Vec<G::Action>,
    /// Finished scoring, by seat.
    pub scores: Vec<i32>,
    /// Who won; `None` until the game is over.
    pub winners: Option<Winners>,
    /// The seat that gave up, if the game ended that way.
    #[serde(skip_serializing_if = "Option::is_none")]
    pub concession: Option<Concession>,
    /// The position, as far as this seat can see it.
    #[serde(flatten)]
    pub scene: G::Scene,
    /// Whether the game began from a position, so that its `history` does not lead here from the usual start.
    #[serde(skip_serializing_if = "std::ops::Not::not")]
    pub from_position: bool,
    /// The actions so far, as far as this seat saw them.
    pub history: History,
}

impl<G: Game> View<G> {
    /// A state to search from, with whatever this seat cannot see dealt at random.
    pub fn imagine(&self, rng: &mut Rng) -> G {
        G::imagine(&self.scene, rng)
    }
}

fn as_notation<A: Display, S: Serializer>(actions: &[A], serializer: S) -> Result<S::Ok, S::Error> {
    serializer.collect_seq(actions.iter().map(ToString::to_string))
}
