//! What can be said of a move of Four-in-a-Row.

use std::fmt;

use parlour_four::Column;

use super::english::{counted, listed, spelled};
use crate::four::prospect::Prospect;

/// The way that a line runs.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub(crate) enum Way {
    Row,
    Diagonal,
    Stack,
}

/// What a column holds. A search that is not `exact` may have missed a quicker end.
#[derive(Clone, Copy, Debug, PartialEq)]
pub(crate) struct Forecast {
    pub(crate) prospect: Prospect,
    pub(crate) exact: bool,
}

#[derive(Clone, Debug, PartialEq)]
pub(crate) enum Fact {
    Completes {
        way: Way,
        length: usize,
    },
    Blocks {
        way: Way,
        column: Column,
    },
    DoubleThreat(Vec<Column>),
    StackedThreat(Column),
    /// Some other moves would allow a double threat with this column.
    Prevents(Column),
    Threatens(Column),
    /// `row` counts from 0.
    Trap {
        column: Column,
        row: usize,
    },
    /// The lines through the slot that are still `open` to the mover, and those that the opponent had begun.
    Groundwork {
        centre: bool,
        length: usize,
        open: usize,
        spoiled: usize,
    },
    KeepOut(Vec<Column>),
    MissesWin {
        way: Way,
        column: Column,
    },
    LeavesUnblocked {
        way: Way,
        column: Column,
    },
    OpensAbove,
    AllowsDoubleThreat(Column),
    Holds(Forecast),
    /// Every column loses, and none later than this one.
    AllLose(Forecast),
    /// What the move holds, and what a better `column` does.
    FallsShort {
        played: Forecast,
        column: Column,
        best: Forecast,
    },
}

impl fmt::Display for Way {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        f.write_str(match self {
            Self::Row => "row",
            Self::Diagonal => "diagonal",
            Self::Stack => "stack",
        })
    }
}

/// What follows "column 4" in a sentence.
impl fmt::Display for Forecast {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        let within = if self.exact { "in" } else { "within" };
        match self.prospect {
            Prospect::Wins(1) => write!(f, "wins at once"),
            Prospect::Wins(moves) => write!(f, "wins {within} {moves} moves"),
            Prospect::Draws => write!(f, "draws"),
            Prospect::Loses(1) => write!(f, "loses at once"),
            Prospect::Loses(moves) => write!(f, "loses {within} {moves} moves"),
            Prospect::Open(_) => write!(f, "has about {}% to win", self.prospect.percent()),
        }
    }
}

fn groundwork(centre: bool, length: usize, open: usize, spoiled: usize) -> String {
    let takes = format!(
        "Takes a {}slot that is part of {} of {}",
        if centre { "centre " } else { "" },
        counted(open, "possible line"),
        spelled(length)
    );
    match (open, spoiled) {
        (0, 0) => "A waiting move: this slot is in no line that either side is building.".to_owned(),
        (0, _) => format!("Spoils {} that the opponent had begun.", counted(spoiled, "line")),
        (_, 0) => format!("{takes}."),
        _ => format!("{takes}, and spoils {spoiled} of the opponent's."),
    }
}

fn shortfall(played: Forecast, column: Column, best: Forecast) -> String {
    let what = match (best.prospect, played.prospect) {
        (Prospect::Wins(_), Prospect::Draws) => "This turned a win into a draw.".to_owned(),
        (Prospect::Wins(_), Prospect::Loses(_)) => "This turned a win into a loss.".to_owned(),
        (Prospect::Draws, Prospect::Loses(_)) => "This turned a draw into a loss.".to_owned(),
        (Prospect::Wins(_), Prospect::Wins(_)) => format!("This still {played}."),
        (Prospect::Loses(_), _) => {
            return format!("The game was already lost to perfect play, but column {column} lasts longer.");
        }
        _ => format!("This {played}."),
    };
    format!("{what} Column {column} {best}.")
}

impl fmt::Display for Fact {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        f.write_str(&match self {
            Self::Completes { way, length } => format!("Completes a {way} of {} and wins.", spelled(*length)),
            Self::Blocks { way, column } => format!("Blocks the {way} at column {column}."),
            Self::DoubleThreat(columns) => {
                format!("Threatens to win in columns {}, and only one can be blocked.", listed(columns))
            }
            Self::StackedThreat(column) => {
                format!("Threatens column {column} twice: a block there opens the winning slot above it.")
            }
            Self::Prevents(reply) => {
                format!("Stops the opponent from making two threats at once with column {reply}.")
            }
            Self::Threatens(column) => format!("Threatens to win in column {column}."),
            Self::Trap { column, row } => format!(
                "Sets a trap in column {column}: it wins on row {} if the opponent fills the slot below.",
                row + 1
            ),
            Self::Groundwork { centre, length, open, spoiled } => {
                groundwork(*centre, *length, *open, *spoiled)
            }
            Self::KeepOut(columns) => format!(
                "Keep out of column{} {}: the opponent would win just above.",
                if columns.len() == 1 { "" } else { "s" },
                listed(columns)
            ),
            Self::MissesWin { way, column } => format!("Misses the winning {way} at column {column}."),
            Self::LeavesUnblocked { way, column } => {
                format!("Leaves the opponent's {way} at column {column} unblocked.")
            }
            Self::OpensAbove => "Lets the opponent win in the slot just above.".to_owned(),
            Self::AllowsDoubleThreat(reply) => {
                format!("Lets the opponent make two threats at once with column {reply}.")
            }
            Self::Holds(forecast @ Forecast { prospect: Prospect::Open(_), .. }) => {
                format!("By estimate, it {forecast}.")
            }
            Self::Holds(forecast) => format!("With best play, it {forecast}."),
            Self::AllLose(Forecast { prospect: Prospect::Loses(1), .. }) => {
                "The opponent can win next move, whatever is played.".to_owned()
            }
            Self::AllLose(forecast) if forecast.exact => {
                format!("Every column loses to perfect play; this lasts longest, and {forecast}.")
            }
            Self::AllLose(forecast) => format!("Every column loses to perfect play; this {forecast}."),
            Self::FallsShort { played, column, best } => shortfall(*played, *column, *best),
        })
    }
}
