//! What can be said of a turn, a seat or a whole game, whatever the game is.

use std::fmt;

use parlour_core::Seat;

use crate::english::{counted, listed, percent};

/// A seat with this part of its fair share of the chances, or more, is level; with the second, ahead.
const LEVEL: [f64; 2] = [0.8, 1.2];

/// Why a turn has no mark.
#[derive(Clone, Copy, Debug, PartialEq)]
pub(super) enum Unjudged {
    Secret,
    Opening,
    NoDecision,
    NotReached,
}

impl fmt::Display for Unjudged {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        f.write_str(match self {
            Self::Secret => "Not judged, as what this player holds is secret.",
            Self::Opening => "Part of the random opening: no player chose it, so it is not judged.",
            Self::NoDecision => "The player had nothing to decide.",
            Self::NotReached => "Not judged: the review was stopped before it came to this turn.",
        })
    }
}

/// A stroke of luck.
pub(super) struct Luck {
    /// The rolls or draws, or else it is what the others held.
    pub(super) source: Option<String>,
    pub(super) points: f64,
}

impl fmt::Display for Luck {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        let (hidden, verb) = if self.points < 0.0 {
            ("what the others held suited this choice badly, which", "lowered")
        } else {
            ("what the others held happened to suit this choice, which", "raised")
        };
        let source = self.source.as_deref().unwrap_or(hidden);
        write!(f, "Luck: {source} {verb} the chance to win by about {}.", percent(self.points))
    }
}

/// Giving up a game that was not lost.
pub(super) struct Resignation {
    pub(super) seat: Seat,
    chance: f64,
    exact: bool,
    is_ahead: bool,
}

impl Resignation {
    /// `None` unless the seat's `chance`, from 0 to 100, was level or better.
    pub(super) fn new(seat: Seat, chance: f64, exact: bool, seats: usize) -> Option<Self> {
        let [level, ahead] = LEVEL.map(|part| chance * seats as f64 >= 100.0 * part);
        level.then_some(Self { seat, chance, exact, is_ahead: ahead })
    }

    /// A sentence about the player of this `name`.
    pub(super) fn of(&self, name: &str) -> String {
        let chance = percent(self.chance);
        match (self.exact, self.is_ahead) {
            (true, true) => format!("{name} resigned a won position: best play wins from there."),
            (true, false) => format!("{name} resigned a level position: best play draws from there."),
            (false, true) => format!("{name} resigned while ahead, with about {chance} to win."),
            (false, false) => format!("{name} resigned a level position, with about {chance} to win."),
        }
    }
}

/// How a game ended, by the names of its players.
pub(super) enum Ending {
    Unfinished,
    Drawn,
    /// `early` is who gave up, and how.
    Won {
        winners: Vec<String>,
        early: Option<(String, &'static str)>,
    },
}

/// Whether one turn decided a game.
pub(super) enum Story {
    NoTurns,
    TurningPoint {
        number: usize,
        name: String,
    },
    NoTurningPoint {
        finished: bool,
    },
    /// The review was stopped, with only the turns from this number on looked at.
    StoppedAt(usize),
}

/// What the chances rest on.
pub(super) enum Basis {
    Exact,
    /// The number of the first turn that was solved.
    ExactFrom(usize),
    Estimate,
    /// An estimate with every hand in sight.
    OpenHands,
    /// An estimate from what the viewer can see.
    HiddenHands,
}

/// How one seat did.
pub(super) struct Tally {
    pub(super) turns: usize,
    pub(super) best: usize,
    /// Blunders, mistakes and inaccuracies.
    pub(super) faults: [usize; 3],
    /// The sum of its losses, what brings luck, and the sum of that.
    pub(super) skill_and_luck: Option<(f64, &'static str, f64)>,
}

impl fmt::Display for Ending {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        match self {
            Self::Unfinished => write!(f, "The game is not finished."),
            Self::Drawn => write!(f, "The game was drawn."),
            Self::Won { winners, early: None } => write!(f, "{} won.", listed(winners)),
            Self::Won { winners, early: Some((name, verb)) } => {
                write!(f, "{} won when {name} {verb}.", listed(winners))
            }
        }
    }
}

impl fmt::Display for Story {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        match self {
            Self::NoTurns => write!(f, "There is no turn to review."),
            Self::TurningPoint { number, name } => {
                write!(f, "The turning point was turn {number}, played by {name}.")
            }
            Self::NoTurningPoint { finished: true } => {
                write!(f, "There was no turning point: no single fault decided it.")
            }
            Self::NoTurningPoint { finished: false } => write!(f, "There is no turning point so far."),
            Self::StoppedAt(number) => write!(f, "The review was stopped, so it begins at turn {number}."),
        }
    }
}

impl fmt::Display for Basis {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        const ESTIMATE: &str =
            "An estimate: the chances are those of computer players, calibrated on self-play.";
        match self {
            Self::Exact => {
                write!(
                    f,
                    "Exact: every position was solved, so the chances are those of perfect play: 100, 50 or 0."
                )
            }
            Self::ExactFrom(number) => {
                write!(f, "Exact from turn {number} on. Before that, the chances are an estimate.")
            }
            Self::Estimate => f.write_str(ESTIMATE),
            Self::OpenHands => write!(
                f,
                "{ESTIMATE} The graph sees every hand, so it moves when a good tile is drawn. A mark judges only what \
                 the player could see."
            ),
            Self::HiddenHands => write!(f, "{ESTIMATE} They use no hidden tile."),
        }
    }
}

impl fmt::Display for Tally {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        if self.turns == 0 {
            return write!(f, "No turn was judged.");
        }
        let kinds = self.faults.into_iter().zip(["blunder", "mistake", "inaccuracy"]);
        let faults = listed(kinds.filter(|&(count, _)| count > 0).map(|(count, noun)| counted(count, noun)));
        let faults = if faults.is_empty() { "no faults" } else { &faults };
        write!(f, "Best in {} of {}, with {faults}.", self.best, counted(self.turns, "turn"))?;
        let Some((lost, source, luck)) = self.skill_and_luck else { return Ok(()) };
        let (lost, verb) = (counted(lost.round() as u32, "point"), if luck < 0.0 { "cost" } else { "added" });
        write!(
            f,
            " Skill: choices cost {lost} of winning chance in all. Luck: {source} {verb} {:.0}.",
            luck.abs()
        )
    }
}
