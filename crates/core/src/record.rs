//! The record file: how a game is exported and shared.

pub(crate) mod file;

use serde::{Deserialize, Serialize};

use crate::{Options, Position, Rng, Seat};

/// A game as options plus a list of actions.
#[derive(Clone, Debug, PartialEq, Eq)]
#[non_exhaustive]
pub struct Record {
    /// What tells this game from others. It travels with every copy, so that an import knows one that is already there.
    pub id: Option<String>,
    /// The game's name, such as `four`.
    pub game: String,
    /// The game's options.
    pub options: Options,
    /// Where the game began, secrets included, unless that was the usual start.
    pub position: Option<Position>,
    /// If the game was played with real pieces, and only its score was kept.
    pub real_table: Option<RealTable>,
    /// Who sat where; empty if that is not known.
    pub players: Vec<Participant>,
    /// What chance was drawn from. It is left out of a running game's export.
    pub seed: Option<u64>,
    /// Every action, chance included.
    pub actions: Vec<String>,
    /// The seat that gave up, if the game ended that way.
    pub concession: Option<Concession>,
}

/// What is known of a game that is played with real pieces. Its players are listed from whoever begins.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Serialize, Deserialize)]
#[cfg_attr(feature = "ts", derive(ts_rs::TS))]
#[serde(deny_unknown_fields)]
#[non_exhaustive]
pub struct RealTable {
    /// The seat that enters its own secrets, if one does. Those of the others stay unknown.
    pub own_seat: Option<Seat>,
}

impl RealTable {
    /// A table at which only `own_seat` enters its secrets.
    pub const fn new(own_seat: Option<Seat>) -> Self {
        Self { own_seat }
    }

    /// Who enters what chance does in `owner`'s turn, or during set-up.
    pub(crate) fn enterer(self, owner: Option<Seat>) -> Seat {
        owner.or(self.own_seat).unwrap_or(Seat::FIRST)
    }
}

/// A person or a program in a seat.
#[derive(Clone, Debug, PartialEq, Eq, Serialize, Deserialize)]
#[cfg_attr(feature = "ts", derive(ts_rs::TS))]
#[non_exhaustive]
pub struct Participant {
    /// The name shown at the table.
    pub name: String,
    /// The opponent that plays, such as `hard`; `None` for a person.
    #[serde(default, skip_serializing_if = "Option::is_none")]
    #[cfg_attr(feature = "ts", ts(optional))]
    pub opponent: Option<String>,
    /// How many actions the record had when this player sat down: see [`Record::opening`].
    #[serde(default, skip_serializing_if = "is_zero")]
    #[cfg_attr(feature = "ts", ts(as = "Option<usize>", optional))]
    pub joined_at: usize,
    /// Why the person of this name gave the seat up to the `opponent`, which played on.
    #[serde(default, skip_serializing_if = "Option::is_none")]
    #[cfg_attr(feature = "ts", ts(optional))]
    pub left: Option<Cause>,
}

#[expect(clippy::trivially_copy_pass_by_ref, reason = "serde passes a reference")]
fn is_zero(count: &usize) -> bool {
    *count == 0
}

impl Participant {
    /// A person.
    pub fn person(name: impl Into<String>) -> Self {
        Self { name: name.into(), opponent: None, joined_at: 0, left: None }
    }

    /// A program.
    pub fn computer(name: impl Into<String>, opponent: impl Into<String>) -> Self {
        Self { opponent: Some(opponent.into()), ..Self::person(name) }
    }
}

/// A game ended early, and lost, by one seat. The best score among the others wins.
#[derive(Clone, Debug, PartialEq, Eq, Serialize, Deserialize)]
#[cfg_attr(feature = "ts", derive(ts_rs::TS))]
#[non_exhaustive]
pub struct Concession {
    /// The seat that lost.
    pub seat: Seat,
    /// How it lost.
    pub cause: Cause,
    /// More about it, such as a bot's illegal reply.
    #[serde(default, skip_serializing_if = "String::is_empty")]
    #[cfg_attr(feature = "ts", ts(as = "Option<String>", optional))]
    pub reason: String,
}

impl Concession {
    /// `seat` loses by `cause`.
    pub fn new(seat: Seat, cause: Cause, reason: impl Into<String>) -> Self {
        Self { seat, cause, reason: reason.into() }
    }
}

/// How a seat lost before the end.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Serialize, Deserialize)]
#[cfg_attr(feature = "ts", derive(ts_rs::TS))]
#[serde(rename_all = "lowercase")]
#[non_exhaustive]
pub enum Cause {
    /// The player gave up.
    Resignation,
    /// The player's clock ran out.
    Time,
    /// A program broke the protocol or the rules.
    Forfeit,
    /// The player stayed away, and the others let a computer play for them.
    Absence,
}

impl Cause {
    /// What the seat did, to follow its name: "resigned".
    pub const fn verb(self) -> &'static str {
        match self {
            Self::Resignation => "resigned",
            Self::Time => "ran out of time",
            Self::Forfeit => "forfeited",
            Self::Absence => "was away",
        }
    }
}

impl Record {
    /// The largest record file.
    pub const MAX_BYTES: usize = 16 << 20;
    /// The most actions in a record: more than the longest game that the rules allow.
    pub const MAX_ACTIONS: usize = 200_000;
    /// The most characters in a player's `opponent`, and in a concession's `reason`.
    pub const MAX_TEXT: usize = 4096;
    /// The most characters in an id, which are letters, digits, `-` and `_`.
    pub const MAX_ID: usize = 64;

    /// An id for a new game.
    pub fn fresh_id() -> String {
        format!("{:014x}", Rng::fresh_seed())
    }

    /// The id of a game that was stored before games had one. All its copies agree on when it began.
    pub fn id_from_start(started_ms: u64) -> String {
        format!("began-{started_ms}")
    }

    /// A game with no players, seed or actions yet.
    pub fn new(game: &str, options: Options) -> Self {
        let game = game.to_owned();
        Self {
            id: None,
            game,
            options,
            position: None,
            real_table: None,
            players: Vec::new(),
            seed: None,
            actions: Vec::new(),
            concession: None,
        }
    }

    /// How many actions at the start, chance included, no player chose: the random opening of an arena game.
    pub fn opening(&self) -> usize {
        self.players.iter().map(|player| player.joined_at).min().unwrap_or(0).min(self.actions.len())
    }

    /// The seat of the one person, if all other players are programs.
    pub fn lone_person(&self) -> Option<Seat> {
        let mut people =
            Seat::all(Seat::MOST).zip(&self.players).filter(|(_, player)| player.opponent.is_none());
        people.next().filter(|_| people.next().is_none()).map(|(seat, _)| seat)
    }
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn an_opening_is_written_only_where_there_is_one_and_ends_with_the_actions() {
        let mut record = Record::new("four", Options::default());
        record.actions = vec!["4".to_owned(); 3];
        record.players = vec![Participant::computer("a", "easy"); 2];
        assert!(record.opening() == 0 && !record.to_json().contains("joined_at"));
        for (joined_at, opening) in [(2, 2), (9, 3)] {
            record.players.iter_mut().for_each(|player| player.joined_at = joined_at);
            assert_eq!(Record::read(record.to_json().as_bytes()).unwrap().opening(), opening);
        }
    }
}
