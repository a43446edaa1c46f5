//! What can be said of a turn, a seat or a whole game, whatever the game is.

use std::fmt;

use parlour_core::{Seat, Winners};

use super::english::{counted, listed, percent};

/// How a turn that ends the game leaves its player.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub(crate) enum Finish {
    Win,
    SharedWin,
    Draw,
    Loss,
}

impl Finish {
    pub(crate) fn of(winners: Winners, seat: Seat) -> Self {
        match winners.sole() {
            Some(winner) if winner == seat => Self::Win,
            _ if winners.contains(seat) => Self::SharedWin,
            _ if winners == Winners::DRAW => Self::Draw,
            _ => Self::Loss,
        }
    }
}

impl fmt::Display for Finish {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        f.write_str(match self {
            Self::Win => "That wins the game.",
            Self::SharedWin => "That ends the game in a shared win.",
            Self::Draw => "That ends the game in a draw.",
            Self::Loss => "That ends the game in a loss.",
        })
    }
}

/// What a review adds to a game's own facts.
#[derive(Clone, Copy, Debug, PartialEq)]
pub(crate) enum Remark {
    /// The winning chance that the choice gave away.
    Costs {
        loss: f64,
        /// Whether that is more than the graph had to give: it knows the hidden tiles, and not the roll.
        exceeds_graph: bool,
    },
    /// The mark is for the game's points, since the chances barely move.
    JudgedByPoints {
        ahead: bool,
    },
    SlightlyWorse,
    /// The search prefers another turn, for no reason that a fact could give.
    NoOneFault,
    Secret,
    Opening,
    NotReached,
}

impl fmt::Display for Remark {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        f.write_str(match self {
            Self::Costs { loss, exceeds_graph } => {
                let this = if *exceeds_graph { "Going by what the player could see, this" } else { "This" };
                return write!(f, "{this} choice lowers the chance to win by about {}.", percent(*loss));
            }
            Self::JudgedByPoints { ahead: true } => "So far ahead, the mark is for the points given away.",
            Self::JudgedByPoints { ahead: false } => "So far behind, the mark is for the points given away.",
            Self::SlightlyWorse => "Another turn looks slightly better.",
            Self::NoOneFault => "No one thing is wrong with it, but another turn promises more later on.",
            Self::Secret => "Not judged until the game is over, as this player's tiles are secret.",
            Self::Opening => "Part of the random opening: no player chose it, so it is not judged.",
            Self::NotReached => "Not judged: the review was stopped before it came to this turn.",
        })
    }
}

/// How a game ended, by the names of its players.
pub(crate) enum Outcome {
    Unfinished,
    Drawn,
    /// `early` is who gave up, and how.
    Won {
        winners: Vec<String>,
        early: Option<(String, &'static str)>,
    },
}

/// Whether one turn decided a game.
pub(crate) enum Story {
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
pub(crate) enum Basis {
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
pub(crate) struct Tally {
    pub(crate) turns: usize,
    pub(crate) best: usize,
    /// Blunders, mistakes and inaccuracies.
    pub(crate) faults: [usize; 3],
    /// The sum of its losses, what brings luck, and the sum of that.
    pub(crate) skill_and_luck: Option<(f64, &'static str, f64)>,
}

impl fmt::Display for Outcome {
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
