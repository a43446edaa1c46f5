//! What can be said of a turn of Qwirkle.

use std::fmt;

use parlour_coach::english::{Finish, counted, listed, spelled};

use crate::turn::Turn;
use crate::{Cell, PowerUp, Tile};

/// Where a turn's points come from.
#[derive(Clone, Debug, PartialEq)]
pub struct Score {
    pub(super) points: i32,
    pub(super) tiles: usize,
    /// Whether some of the tiles were already laid.
    pub(super) begun: bool,
    /// Whether tiles score, and lines do not.
    pub(super) per_tile: bool,
    pub(super) qwirkles: usize,
    /// The length of each other line.
    pub(super) lines: Vec<usize>,
    pub(super) lone_tiles: usize,
    pub(super) doubled: bool,
    pub(super) going_out: Option<i32>,
}

#[derive(Clone, Debug, PartialEq)]
pub enum Fact {
    Scores(Score),
    Swaps(Vec<Tile>),
    Passes,
    /// `after_swaps`, if the turn begins with it, in a jam.
    Wild {
        tile: Tile,
        after_swaps: bool,
    },
    /// Its UNDO takes these points from the player before.
    Undoes(i32),
    Ends(Finish),
    NothingFits,
    /// `from_here`, if only the tiles already laid rule out more.
    ScoresMost {
        from_here: bool,
    },
    /// The best turn found is not the one that scores most.
    Forgoes {
        top: i32,
        from_here: bool,
    },
    /// A swap on the empty board, where no turn scores more than this.
    WaitsToOpen(i32),
    /// The tiles already laid stand in the way of this score.
    Lifting {
        tiles: usize,
        top: i32,
    },
    /// `unseen` is `None` if a rival must hold the tile.
    LeavesQwirkle {
        tile: Tile,
        unseen: Option<usize>,
    },
    ReservesQwirkle(Tile),
    SpoilsQwirkle(Tile),
    /// With some hand that the mover cannot rule out, the next player fires this power-up by `reply`.
    Exposes {
        kind: PowerUp,
        cell: Cell,
        reply: Turn,
        scored: i32,
    },
    /// The next turn's UNDO did take these points.
    TakenBack(i32),
    /// The better turn scores this.
    Misses(i32),
    MissesUndo(i32),
    /// The next player's mean gain after this turn, and after the better one.
    HelpsRival {
        played: i32,
        best: i32,
    },
    /// The mover's own mean score in its next turn, likewise.
    LeavesLess {
        played: i32,
        best: i32,
    },
    /// The points of final lead that the better turn gains.
    FallsShort {
        points: i32,
        exact: bool,
    },
}

impl fmt::Display for Score {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        let parts = [
            self.per_tile.then(|| "1 for each tile".to_owned()),
            match self.qwirkles {
                0 => None,
                1 => Some("a Qwirkle for 12".to_owned()),
                count => Some(format!("{} Qwirkles for 12 each", spelled(count))),
            },
            match self.lines[..] {
                [] => None,
                [length] => Some(format!("a line of {length}")),
                _ => Some(format!("lines of {}", listed(&self.lines))),
            },
            (self.lone_tiles > 0).then(|| format!("{} for a lone tile", self.lone_tiles)),
        ];
        let parts: Vec<_> = parts.into_iter().flatten().collect();
        let subject = if self.begun { "The whole turn scores" } else { "Scores" };
        write!(
            f,
            "{subject} {} with {}: {}",
            self.points,
            counted(self.tiles, "tile"),
            parts.join(", plus ")
        )?;
        if self.doubled {
            write!(f, ", {}counted twice by the DOUBLE", if parts.len() > 1 { "all " } else { "" })?;
        }
        self.going_out.iter().try_for_each(|bonus| write!(f, ", plus {bonus} for going out"))?;
        write!(f, ".")
    }
}

fn copies(tiles: &[Tile]) -> String {
    match tiles {
        [tile] => format!("a {tile:#}"),
        _ => format!("{} {:#}s", spelled(tiles.len()), tiles[0]),
    }
}

fn exposure(kind: PowerUp, cell: Cell, reply: &Turn, scored: i32) -> String {
    let by_wild = if kind != PowerUp::Wild && reply.fires(PowerUp::Wild) { " by way of a WILD" } else { "" };
    let stake = match kind {
        PowerUp::Undo => format!(", with this turn's {} at stake", counted(scored, "point")),
        PowerUp::Double => {
            format!(", where {} could become {}", counted(reply.points / 2, "point"), reply.points)
        }
        _ => String::new(),
    };
    format!("It leaves the {kind} on {cell} within the next player's reach{by_wild}{stake}.")
}

impl fmt::Display for Fact {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        let points = |count: &i32| counted(count, "point");
        f.write_str(&match self {
            Self::Scores(score) => score.to_string(),
            Self::Swaps(tiles) => format!("Swaps {}.", listed(tiles.chunk_by(Tile::eq).map(copies))),
            Self::Passes => "Nothing can be placed or swapped, so the turn is passed.".to_owned(),
            Self::Wild { tile, after_swaps } => format!(
                "{} lets the {tile:#} go anywhere, matching or not.",
                if *after_swaps { "After a whole round of swaps, a free WILD" } else { "The WILD" }
            ),
            Self::Undoes(taken) => format!("The UNDO takes {} from the player before.", points(taken)),
            Self::Ends(finish) => finish.to_string(),
            Self::NothingFits => "No tile in the hand fits anywhere.".to_owned(),
            Self::ScoresMost { from_here: false } => "No turn scores more.".to_owned(),
            Self::ScoresMost { from_here: true } => "From here, nothing scores more.".to_owned(),
            Self::Forgoes { top, from_here } => format!(
                "{} to {top} could be scored, but this looks as good or better for the turns to come.",
                if *from_here { "From here, up" } else { "Up" }
            ),
            Self::WaitsToOpen(top) => format!(
                "Going first would score only {top}, and give the next player a line to add to. A swap leaves going \
                 first to them, and may bring tiles for a longer line."
            ),
            Self::Lifting { tiles, top } => format!(
                "Lifting the {} already laid would allow a turn that scores {top}.",
                if *tiles == 1 { "tile" } else { "tiles" }
            ),
            Self::LeavesQwirkle { tile, unseen } => match unseen {
                None => format!("It leaves a Qwirkle open, and a rival holds the {tile:#} for it."),
                Some(1) => format!("It leaves a Qwirkle open for a {tile:#}, and one is still unseen."),
                Some(count) => {
                    format!(
                        "It leaves a Qwirkle open for a {tile:#}, and {} are still unseen.",
                        spelled(*count)
                    )
                }
            },
            Self::ReservesQwirkle(tile) => {
                format!("It sets up a Qwirkle for the {tile:#} that is kept, and nobody else can have one.")
            }
            Self::SpoilsQwirkle(tile) => format!("It spoils the Qwirkle that a {tile:#} would have made."),
            Self::Exposes { kind, cell, reply, scored } => exposure(*kind, *cell, reply, *scored),
            Self::TakenBack(taken) => format!("The next player did take the {} back.", points(taken)),
            Self::Misses(possible) => format!("A turn that scores {possible} was there to take."),
            Self::MissesUndo(taken) => {
                format!("It misses an UNDO that would have taken {} away.", points(taken))
            }
            Self::HelpsRival { played, best } => format!(
                "The next player can expect to gain about {} from it, against {best} after the better turn.",
                points(played)
            ),
            Self::LeavesLess { played, best } => format!(
                "The player's own next turn is then worth about {}, against {best} after the better one.",
                points(played)
            ),
            Self::FallsShort { points: gap, exact: true } => {
                format!("With best play to the end, another turn is {} better.", points(gap))
            }
            Self::FallsShort { points: gap, exact: false } => {
                format!("Counting the turns to come, another turn is about {} better.", points(gap))
            }
        })
    }
}
