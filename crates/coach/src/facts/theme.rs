//! What a fault can teach, in a child's words.

use super::english::listed;

/// A kind of fault.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub(crate) enum Theme {
    TakeTheWin,
    StopTheWin,
    LookAhead,
    LookAbove,
    DoubleThreats,
    TakeTheMiddle,
    ScoreWhenYouCan,
    BlockTheRoute,
    GetReady,
    FindQwirkles,
    LayMore,
    CompareSpots,
    UsePowerUps,
    GuardPowerUps,
    LinesOfFive,
    GiveLess,
    KeepGoodTiles,
    CountTheLastTiles,
}

impl Theme {
    /// A heading, and the advice under it.
    fn text(self) -> (&'static str, &'static str) {
        match self {
            Self::TakeTheWin => ("Take the win", "Before anything else, ask: can I win right now?"),
            Self::StopTheWin => (
                "Stop their win",
                "Before you play, ask: can they win next turn? If they can, get in the way.",
            ),
            Self::LookAhead => {
                ("Look ahead", "Try two or three ideas in your head. For each, ask: what will they do next?")
            }
            Self::LookAbove => {
                ("Look above", "Your token lets them play on top of it. Check that they cannot win there.")
            }
            Self::TakeTheMiddle => (
                "Think of the middle",
                "More lines run through the middle than along the sides. When nothing is urgent, look there first.",
            ),
            Self::DoubleThreats => (
                "Watch for two threats",
                "You can block only one line at a time. Step in before they can make two at once.",
            ),
            Self::ScoreWhenYouCan => (
                "Score when you can",
                "After you roll, count each chickapig's slides to the goal. Another piece can be its stopper.",
            ),
            Self::BlockTheRoute => (
                "Get in their way",
                "Find their chickapig with the shortest way to the goal, and put a piece in its path.",
            ),
            Self::GetReady => (
                "Get ready for the next roll",
                "Use spare moves to leave a chickapig only a slide or two from the goal.",
            ),
            Self::FindQwirkles => (
                "Look for Qwirkles",
                "A line of six scores 12. Check every long line for tiles that you hold.",
            ),
            Self::LayMore => (
                "Lay more tiles at once",
                "Sort your hand by colour, and then by shape. Tiles that match can go down in one turn.",
            ),
            Self::CompareSpots => (
                "Look for a better spot",
                "Do not stop at the first place that fits. Count the points in two or three places, and compare.",
            ),
            Self::UsePowerUps => (
                "Go for the power-ups",
                "Check whether your tiles can reach a DOUBLE, an UNDO or a WILD before you play anywhere else.",
            ),
            Self::GuardPowerUps => (
                "Do not hand over a power-up",
                "If you build close to a power-up and do not land on it, the next player may get there first.",
            ),
            Self::LinesOfFive => (
                "Careful with lines of five",
                "Someone else may hold the sixth tile and score 12. Finish the line, spoil it, or keep it short.",
            ),
            Self::GiveLess => (
                "Think about their next turn",
                "Before you lay a tile, ask: what could the next player add to it? Leave them less to score.",
            ),
            Self::CountTheLastTiles => (
                "Plan your last tiles",
                "When the bag is empty, find a place for every tile that you hold before you lay the first one.",
            ),
            Self::KeepGoodTiles => (
                "Plan your next turn too",
                "Look at the tiles that you will keep. Tiles of one colour or one shape score well together.",
            ),
        }
    }

    pub(crate) fn title(self) -> &'static str {
        self.text().0
    }

    /// The advice, for a fault in turn `number` and the same kind in the `others`.
    pub(crate) fn words(self, number: usize, others: &[usize]) -> String {
        let also = match others {
            [] => String::new(),
            [other] => format!(" It came up in turn {other} too."),
            [_, _] | [_, _, _] => format!(" It came up in turns {} too.", listed(others)),
            _ => format!(" It came up in {} other turns too.", others.len()),
        };
        format!("{} Try turn {number} again.{also}", self.text().1)
    }
}
