//! What can be said of a move of Four-in-a-Row.

use std::fmt;

use parlour_coach::Theme;
use parlour_coach::english::{counted, listed, spelled};

use super::prospect::{Forecast, Prospect};
use crate::Column;

pub(super) const LOOK_ABOVE: Theme =
    Theme::new("Look above", "Your token lets them play on top of it. Check that they cannot win there.");
pub(super) const DOUBLE_THREATS: Theme = Theme::new(
    "Watch for two threats",
    "You can block only one line at a time. Step in before they can make two at once.",
);
pub(super) const TAKE_THE_MIDDLE: Theme = Theme::new(
    "Think of the middle",
    "More lines run through the middle than along the sides. When nothing is urgent, look there first.",
);

/// The way that a line runs.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum Way {
    Row,
    Diagonal,
    Stack,
}

#[derive(Clone, Debug, PartialEq)]
pub enum Fact {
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
