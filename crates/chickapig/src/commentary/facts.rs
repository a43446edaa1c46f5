//! What can be said of a turn of Chickapig. A route is the fewest slides to a goal while all else stands still.

use std::fmt;

use parlour_coach::Theme;
use parlour_coach::english::{Finish, counted, spelled};

use crate::{Action, Kind, Square};

pub(super) const SCORE_WHEN_YOU_CAN: Theme = Theme::new(
    "Score when you can",
    "After you roll, count each chickapig's slides to the goal. Another piece can be its stopper.",
);
pub(super) const BLOCK_THE_ROUTE: Theme = Theme::new(
    "Get in their way",
    "Find their chickapig with the shortest way to the goal, and put a piece in its path.",
);
pub(super) const GET_READY: Theme = Theme::new(
    "Get ready for the next roll",
    "Use spare moves to leave a chickapig only a slide or two from the goal.",
);

/// A chickapig with a route of at most this many slides is ready to score.
pub(super) const SHORT_ROUTE: usize = 3;

/// A piece that stops one slide of a chickapig that scores.
#[derive(Clone, Copy, Debug, PartialEq)]
pub struct Stopper {
    pub(super) kind: Kind,
    /// Where it stood before the turn moved it, if it did.
    pub(super) from: Option<Square>,
    pub(super) square: Square,
}

/// A chickapig, and the length of its route.
#[derive(Clone, Copy, Debug, PartialEq)]
pub struct Route {
    pub(super) pig: Square,
    pub(super) slides: usize,
}

#[derive(Clone, Debug, PartialEq)]
pub enum Fact {
    Passes,
    /// The points of the moves already made in this turn.
    HasScored(usize),
    /// The first chickapig that scores.
    Scores {
        pig: Square,
        slides: usize,
        stopper: Option<Stopper>,
    },
    MoreScore(usize),
    /// `rest`, if the turn had begun.
    ScoresNothing {
        rest: bool,
    },
    Ends(Finish),
    /// The opponent's shortest route, and that chickapig's after the turn, if a roll is enough for it.
    Hinders {
        before: Route,
        now: Option<usize>,
    },
    /// The mover's shortest route after the turn.
    Prepares(Route),
    /// None of the mover's routes is within a roll.
    NoRoute,
    Approaches {
        kind: Kind,
        from: Square,
        to: Square,
    },
    MissesWin,
    /// The opponent can then win, by this `reply` to a roll of its length.
    AllowsWin {
        reply: Vec<Action>,
    },
    /// The opponent can then score more than after the better turn, by this `reply` to a roll of its length.
    AllowsPoints {
        reply: Vec<Action>,
        points: i32,
    },
    /// The mover's chickapigs with a short route, after this turn and after the better one.
    FewerReady {
        ready: usize,
        possible: usize,
    },
    ScoresFewer {
        made: usize,
        possible: usize,
    },
    /// The opponent's shortest route, which is longer after the better turn.
    LeavesRoute(Route),
    /// The mover's shortest route after the better turn, which is shorter than after this one.
    CouldPrepare(usize),
}

fn name(kind: Kind) -> &'static str {
    if kind == Kind::Chickapig { "chickapig" } else { "haybale" }
}

fn slides(count: usize) -> String {
    format!("{} slide{}", spelled(count), if count == 1 { "" } else { "s" })
}

fn scoring(pig: Square, count: usize, stopper: Option<Stopper>) -> String {
    let scores = format!("chickapig on {pig} scores in {}", slides(count));
    match stopper {
        Some(Stopper { kind, from: Some(from), square }) => {
            format!("The {} on {from} goes to {square} as a stopper, and the {scores}.", name(kind))
        }
        Some(Stopper { kind, square, .. }) => {
            format!("With the {} on {square} as a stopper, the {scores}.", name(kind))
        }
        None => format!("The {scores}."),
    }
}

impl fmt::Display for Fact {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        f.write_str(&match self {
            Self::Passes => "No piece can move, so the turn is passed.".to_owned(),
            Self::HasScored(count) => format!("This turn has already scored {}.", counted(count, "point")),
            Self::Scores { pig, slides, stopper } => scoring(*pig, *slides, *stopper),
            Self::MoreScore(1) => "Another one scores too.".to_owned(),
            Self::MoreScore(count) => format!("Then {} more score.", spelled(*count)),
            Self::ScoresNothing { rest: false } => "This turn does not score.".to_owned(),
            Self::ScoresNothing { rest: true } => "The rest of it scores no more.".to_owned(),
            Self::Ends(finish) => finish.to_string(),
            Self::Hinders { before: Route { pig, slides: before }, now: Some(now) } => format!(
                "It lengthens the route of the opponent's chickapig on {pig} from {} to {}.",
                slides(*before), spelled(*now)
            ),
            Self::Hinders { before: Route { pig, slides: before }, now: None } => format!(
                "It blocks the route of the opponent's chickapig on {pig}, which was {} from scoring.",
                slides(*before)
            ),
            Self::Prepares(Route { pig, slides: count }) => {
                format!("It ends with a chickapig on {pig}, {} from scoring.", slides(*count))
            }
            Self::NoRoute => "No chickapig can then reach the goal in six slides without a new stopper.".to_owned(),
            Self::Approaches { kind, from, to } => {
                format!("It brings the {} on {from} nearer the goal, to {to}.", name(*kind))
            }
            Self::MissesWin => "This roll could have won the game.".to_owned(),
            Self::AllowsWin { reply } => match reply.len() {
                1 => "It lets the opponent win the game with any roll.".to_owned(),
                6 => "It lets the opponent win the game with a roll of 6.".to_owned(),
                roll => format!("It lets the opponent win the game with a roll of {roll} or more."),
            },
            Self::AllowsPoints { reply, points } => {
                format!("It lets the opponent score {} with a roll of {}.", counted(points, "point"), reply.len())
            }
            Self::FewerReady { ready, possible } => format!(
                "It leaves {} within {} of scoring, where the better turn leaves {possible}.",
                counted(ready, "chickapig"),
                slides(SHORT_ROUTE)
            ),
            Self::ScoresFewer { made, possible } => {
                format!("This roll could have scored {}, not {made}.", counted(possible, "point"))
            }
            Self::LeavesRoute(Route { pig, slides: count }) => format!(
                "It leaves the opponent's chickapig on {pig} {} from scoring; the better turn keeps it further away.",
                slides(*count)
            ),
            Self::CouldPrepare(count) => format!("A chickapig could have ended {} from scoring.", slides(*count)),
        })
    }
}
