//! What a game adds to the record of somebody who played alone against computers.

use parlour_catalog::Adaptive;
use parlour_core::{Participant, Seat, Winners};
use serde::{Deserialize, Serialize};

use crate::clock::Millis;
use crate::person::Holder;
use crate::sitting::Sitting;
use crate::terms::Origin;

/// The level of a game against computers that differ.
const MIXED: &str = "mixed";

/// How a game ended for the one person in it. It names nobody, and outlives the game. This is a stored format.
#[derive(Clone, Debug, PartialEq, Eq, Serialize, Deserialize)]
#[non_exhaustive]
pub struct SoloResult {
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

/// A result, and when it came about. This is a stored format.
#[derive(Clone, Debug, Serialize, Deserialize)]
#[expect(missing_docs, reason = "the type explains them")]
pub struct DatedResult {
    pub finished_ms: Millis,
    pub outcome: SoloResult,
}

impl SoloResult {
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

    /// The computers' level; `None` if this came from a file, and is no game against computers.
    pub(crate) fn level(&self) -> Option<String> {
        self.players.get(self.seat.index())?;
        let level = |(_, player): (Seat, &Participant)| {
            let name = player.opponent.as_ref()?;
            Some(Adaptive::parse(name).map_or_else(|| name.to_lowercase(), |_| Adaptive::NAME.to_owned()))
        };
        let others =
            Seat::all(self.players.len()).zip(&self.players).filter(|&(other, _)| other != self.seat);
        let mut levels: Vec<_> = others.map(level).collect::<Option<_>>()?;
        levels.dedup();
        if levels.len() > 1 { Some(MIXED.to_owned()) } else { levels.pop() }
    }

    /// Whether the strength of `adaptive` follows it.
    pub fn moves_adaptive(&self) -> bool {
        !self.helped && self.level().is_some_and(|level| level == Adaptive::NAME)
    }

    /// The share of the game's point that each computer took, on average.
    pub(crate) fn computers_share(&self) -> f64 {
        let seats = self.players.len();
        let own = self.winners.map_or(0.0, |winners| winners.share(self.seat, seats));
        (1.0 - own) / (seats - 1) as f64
    }
}

impl Sitting {
    /// Whose record this game counts in, and how. It follows the game: Retract lifts it, and the next
    /// ending counts as helped.
    pub fn solo_result(&self) -> Option<(&Holder, SoloResult)> {
        let outcome = self.solo_outcome()?;
        let leaver = self.terms.leavers.first().map(|(_, holder)| holder);
        let counts = !self.terms.practice || self.terms.origin == Origin::SecondTry;
        let holder = self.terms.holder(outcome.seat).or(leaver).filter(|_| counts)?;
        Some((holder, outcome))
    }

    /// How the game ended for its one person, whether or not that counts.
    pub(crate) fn solo_outcome(&self) -> Option<SoloResult> {
        let outcome = SoloResult::of(self.table.game_name(), &self.players, self.table.winners())?;
        Some(SoloResult { helped: self.terms.helped, ..outcome })
    }
}
