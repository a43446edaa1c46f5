//! The options, and the rules that they set.

use parlour_core::{OptionError, OptionSpec, Options};

const BLOCKADE: OptionSpec = OptionSpec::choice(
    "blockade",
    "whether a goal or a chickapig may be sealed off",
    &["forbidden", "allowed"],
);
const STALL: OptionSpec = OptionSpec::number("stall", "turns without a point that make a draw", 100, 2, 1000);
const STALLED: OptionSpec =
    OptionSpec::choice("stalled", "a stall is a draw, or goes to the leader", &["draw", "leader"]);

pub(crate) const OPTIONS: &[OptionSpec] = &[BLOCKADE, STALL, STALLED];

#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub(crate) struct Rules {
    pub(crate) blockade_allowed: bool,
    pub(crate) stall: u16,
    pub(crate) leader_wins_stall: bool,
}

impl Rules {
    pub(crate) fn new(options: &Options) -> Result<Self, OptionError> {
        let options = options.complete(OPTIONS)?;
        Ok(Self {
            blockade_allowed: options.value(&BLOCKADE)? == 1,
            stall: options.value(&STALL)? as u16,
            leader_wins_stall: options.value(&STALLED)? == 1,
        })
    }
}
