//! What a game adds to the record of somebody who played alone against computers.

use parlour_core::{Participant, Seat, Winners};
use serde::{Deserialize, Serialize};

use crate::person::Holder;
use crate::sitting::Sitting;

/// How a game ended for the one person in it. It names nobody, and outlives the game. This is a stored format.
#[derive(Clone, Debug, PartialEq, Eq, Serialize, Deserialize)]
#[non_exhaustive]
pub struct Outcome {
    /// The game's name in the catalog.
    pub game: String,
    /// Who sat where, without their names.
    pub players: Vec<Participant>,
    /// The person's seat.
    pub seat: Seat,
    /// Who won; `None` if the person left.
    pub winners: Option<Winners>,
    /// Whether the person had help.
    pub helped: bool,
}

impl Outcome {
    /// `None` unless just one person played, and the game has `winners` or that person has left it.
    pub fn of(game: &str, players: &[Participant], winners: Option<Winners>) -> Option<Self> {
        let seats = Seat::all(players.len()).zip(players);
        let mut people = seats.filter(|(_, player)| player.opponent.is_none() || player.left.is_some());
        let (seat, person) = people.next().filter(|_| people.next().is_none())?;
        let winners = if person.left.is_some() { None } else { Some(winners?) };
        let nameless = |player: &Participant| match &player.opponent {
            Some(opponent) => Participant::computer("", opponent),
            None => Participant::person(""),
        };
        let players = players.iter().map(nameless).collect();
        Some(Self { game: game.to_owned(), players, seat, winners, helped: false })
    }
}

impl Sitting {
    /// Whose record this game counts in, and how. Keep the first that a game gives: a retracted loss stands.
    pub fn outcome(&self) -> Option<(&Holder, Outcome)> {
        let outcome = Outcome::of(self.table.game_name(), &self.players, self.table.winners())?;
        let leaver = self.terms.leavers.first().map(|(_, holder)| holder);
        let holder = self.terms.holder(outcome.seat).or(leaver).filter(|_| !self.terms.practice)?;
        Some((holder, Outcome { helped: self.terms.helped, ..outcome }))
    }
}
