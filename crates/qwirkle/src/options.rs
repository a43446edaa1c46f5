//! The choices that are made before a game.

use parlour_core::{OptionError, OptionSpec, Options, RuleSet};
use serde::Serialize;

use crate::Tiles;

pub(crate) const MOST_SEATS: usize = 4;

const RULES: OptionSpec =
    OptionSpec::choice("rules", "hexagons with power-ups, or the boxed game", &["hex", "classic"]);
const PLAYERS: OptionSpec = OptionSpec::number("players", "how many play", 2, 2, MOST_SEATS as u32);
pub(crate) const LARGEST_RADIUS: u8 = 8;
const RADIUS: OptionSpec =
    OptionSpec::number("radius", "steps from the centre to the edge (hex)", 6, 3, LARGEST_RADIUS as _);
const POWERUPS: OptionSpec = OptionSpec::number("powerups", "power-up cells of each kind (hex)", 2, 0, 4);
const SCORING: OptionSpec =
    OptionSpec::choice("scoring", "points for whole lines, or one for each tile", &["lines", "tiles"]);
const JAM: OptionSpec =
    OptionSpec::choice("jam", "an early jam earns a WILD, or ends the game (hex)", &["wild", "ends"]);

pub(crate) const OPTIONS: &[OptionSpec] = &[RULES, PLAYERS, RADIUS, POWERUPS, SCORING, JAM];

pub(crate) const RULE_SETS: &[RuleSet] = &[
    RuleSet {
        name: "Hex",
        about: "hexagons with power-ups; each line that you add to scores its length",
        options: &[("rules", "hex"), ("scoring", "lines")],
    },
    RuleSet {
        name: "Hex, tiles",
        about: "hexagons with power-ups; a point for each tile that you lay",
        options: &[("rules", "hex"), ("scoring", "tiles")],
    },
    RuleSet {
        name: "Classic",
        about: "the boxed game: 108 square tiles, on a table with no edge",
        options: &[("rules", "classic"), ("scoring", "lines")],
    },
];

/// Which game of Qwirkle is played.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Serialize)]
#[cfg_attr(feature = "ts", derive(ts_rs::TS), ts(rename = "QwirkleRules"))]
#[serde(rename_all = "lowercase")]
#[non_exhaustive]
pub enum Rules {
    /// A hexagon of six-sided cells, with power-ups.
    Hex,
    /// The boxed game: squares, with no edge.
    Classic,
}

impl Rules {
    /// The boxed game's colours and shapes that are not ours, each with ours.
    pub const BOXED_NAMES: [(&str, &str); 4] =
        [("orange", "cyan"), ("purple", "magenta"), ("clover", "spiral"), ("cross", "triangle")];
}

/// How a turn is scored.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Serialize)]
#[cfg_attr(feature = "ts", derive(ts_rs::TS), ts(rename = "QwirkleScoring"))]
#[serde(rename_all = "lowercase")]
#[non_exhaustive]
pub enum Scoring {
    /// The length of each line that it adds to, and 6 more for a Qwirkle.
    Lines,
    /// One point for each tile.
    Tiles,
}

#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub(crate) struct Settings {
    pub(crate) rules: Rules,
    pub(crate) scoring: Scoring,
    pub(crate) seats: usize,
    pub(crate) radius: Option<u8>,
    /// Cells of each kind.
    pub(crate) power_ups: usize,
    /// Whether a round of swaps, early in the game, earns a WILD.
    pub(crate) jam_earns_wild: bool,
}

impl Settings {
    pub(crate) fn read(options: &Options) -> Result<Self, OptionError> {
        let options = options.complete(OPTIONS)?;
        let hex = options.value(&RULES)? == 0;
        Ok(Self {
            rules: if hex { Rules::Hex } else { Rules::Classic },
            scoring: if options.value(&SCORING)? == 0 { Scoring::Lines } else { Scoring::Tiles },
            seats: options.value(&PLAYERS)? as usize,
            radius: hex.then_some(options.value(&RADIUS)? as u8),
            power_ups: if hex { options.value(&POWERUPS)? as usize } else { 0 },
            jam_earns_wild: hex && options.value(&JAM)? == 0,
        })
    }

    pub(crate) fn is_classic(self) -> bool {
        self.rules == Rules::Classic
    }

    pub(crate) fn all_tiles(self) -> Tiles {
        Tiles::full_set(if self.is_classic() { 3 } else { 2 })
    }

    /// The swaps and passes in a row that end the game.
    pub(crate) fn idle_limit(self) -> usize {
        3 * self.seats
    }
}
