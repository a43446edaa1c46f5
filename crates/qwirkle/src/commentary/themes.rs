//! What a fault can teach, in a child's words.

use parlour_coach::Theme;

pub(super) const FIND_QWIRKLES: Theme = Theme::new(
    "Look for Qwirkles",
    "A line of six scores 12. Check every long line for tiles that you hold.",
);
pub(super) const LAY_MORE: Theme = Theme::new(
    "Lay more tiles at once",
    "Sort your hand by colour, and then by shape. Tiles that match can go down in one turn.",
);
pub(super) const COMPARE_SPOTS: Theme = Theme::new(
    "Look for a better spot",
    "Do not stop at the first place that fits. Count the points in two or three places, and compare.",
);
pub(super) const USE_POWER_UPS: Theme = Theme::new(
    "Go for the power-ups",
    "Check whether your tiles can reach a DOUBLE, an UNDO or a WILD before you play anywhere else.",
);
pub(super) const GUARD_POWER_UPS: Theme = Theme::new(
    "Do not hand over a power-up",
    "If you build close to a power-up and do not land on it, the next player may get there first.",
);
pub(super) const LINES_OF_FIVE: Theme = Theme::new(
    "Careful with lines of five",
    "Someone else may hold the sixth tile and score 12. Finish the line, spoil it, or keep it short.",
);
pub(super) const GIVE_LESS: Theme = Theme::new(
    "Think about their next turn",
    "Before you lay a tile, ask: what could the next player add to it? Leave them less to score.",
);
pub(super) const KEEP_GOOD_TILES: Theme = Theme::new(
    "Plan your next turn too",
    "Look at the tiles that you will keep. Tiles of one colour or one shape score well together.",
);
pub(super) const COUNT_THE_LAST_TILES: Theme = Theme::new(
    "Plan your last tiles",
    "When the bag is empty, find a place for every tile that you hold before you lay the first one.",
);
