//! A game of any type, and its opponents.

use parlour_core::{
    Game, Opponent, OptionError, OptionSpec, Options, Position, RandomBot, Record, RuleSet, ScriptError,
    Table, Traits,
};
use parlour_search::Mcts;
use serde::Serialize;

use crate::bot::Typed;
use crate::sealed::Sealed;
use crate::{Adaptive, AnyBot, AnyTable, OpponentSpec, UnknownName};

/// An opponent's name and how it plays.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Serialize)]
#[cfg_attr(feature = "ts", derive(ts_rs::TS))]
#[non_exhaustive]
pub struct OpponentInfo {
    /// The name on the command line and in records.
    pub name: &'static str,
    /// How it plays, in a few words.
    pub about: &'static str,
}

/// A game of any type.
pub trait AnyGame: Sealed + Sync {
    /// See [`Game::NAME`].
    fn name(&self) -> &'static str;
    /// See [`Game::TITLE`].
    fn title(&self) -> &'static str;
    /// See [`Game::RULES`].
    fn rules(&self) -> &'static str;
    /// See [`Game::OPTIONS`].
    fn options(&self) -> &'static [OptionSpec];
    /// See [`Game::RULE_SETS`].
    fn rule_sets(&self) -> &'static [RuleSet];
    /// See [`Game::TRAITS`].
    fn traits(&self) -> Traits;
    /// The built-in opponents: the game's own levels, weakest first, then those that play any game.
    fn opponents(&self) -> Vec<OpponentInfo>;
    /// A built-in opponent, for one seat of one game. This never runs a program.
    fn opponent(&self, name: &str) -> Result<Box<dyn AnyBot>, UnknownName>;
    /// The same, for a name that has been read. An outside program is refused.
    fn built_in(&self, opponent: &OpponentSpec) -> Result<Box<dyn AnyBot>, UnknownName>;
    /// See [`Table::new`].
    fn table(&self, options: &Options, seed: u64) -> Result<Box<dyn AnyTable>, OptionError>;
    /// See [`Table::from_position`].
    fn set_up(
        &self,
        options: &Options,
        position: &Position,
        seed: u64,
    ) -> Result<Box<dyn AnyTable>, ScriptError>;
    /// See [`Table::from_record`].
    fn replay(&self, record: &Record) -> Result<Box<dyn AnyTable>, ScriptError>;
}

/// Makes an [`AnyGame`] of a [`Game`].
pub struct Entry<G: Game> {
    levels: &'static [Opponent<G>],
}

impl<G: Game> Entry<G> {
    const GENERIC_OPPONENTS: &[Opponent<G>] =
        &[
            Opponent::new("mcts", "Monte Carlo tree search, knowing only the rules", || {
                Box::new(Mcts::default())
            }),
            Opponent::new("random", "plays any legal action", || Box::new(RandomBot)),
        ];

    /// The game that `levels` play. Opponents that play any game are added.
    pub const fn new(levels: &'static [Opponent<G>]) -> Self {
        Self { levels }
    }

    fn all_opponents(&self) -> impl Iterator<Item = &Opponent<G>> {
        self.levels.iter().chain(Self::GENERIC_OPPONENTS)
    }
}

impl<G: Game> Sealed for Entry<G> {}

impl<G: Game> AnyGame for Entry<G> {
    fn name(&self) -> &'static str {
        G::NAME
    }

    fn title(&self) -> &'static str {
        G::TITLE
    }

    fn rules(&self) -> &'static str {
        G::RULES
    }

    fn options(&self) -> &'static [OptionSpec] {
        G::OPTIONS
    }

    fn rule_sets(&self) -> &'static [RuleSet] {
        G::RULE_SETS
    }

    fn traits(&self) -> Traits {
        G::TRAITS
    }

    fn opponents(&self) -> Vec<OpponentInfo> {
        let info = |opponent: &Opponent<G>| OpponentInfo { name: opponent.name, about: opponent.about };
        let adaptive = OpponentInfo { name: Adaptive::NAME, about: Adaptive::ABOUT };
        let adaptive = Adaptive::default().bot(self.levels).map(|_| adaptive);
        let levels = self.levels.iter().filter(|level| level.listed);
        levels.map(info).chain(adaptive).chain(Self::GENERIC_OPPONENTS.iter().map(info)).collect()
    }

    fn opponent(&self, name: &str) -> Result<Box<dyn AnyBot>, UnknownName> {
        self.built_in(&OpponentSpec::parse(name))
    }

    fn built_in(&self, opponent: &OpponentSpec) -> Result<Box<dyn AnyBot>, UnknownName> {
        let bot = match opponent {
            OpponentSpec::Level(name) => {
                let listed = self.all_opponents().find(|listed| listed.name.eq_ignore_ascii_case(name));
                listed.map(|listed| (listed.build)())
            }
            OpponentSpec::Adaptive(fitted) => fitted.unwrap_or_default().bot(self.levels),
            OpponentSpec::Program(_) => None,
        };
        let known = || self.opponents().into_iter().map(|info| info.name);
        Ok(Box::new(Typed(bot.ok_or_else(|| UnknownName::new("opponent", &opponent.to_string(), known()))?)))
    }

    fn table(&self, options: &Options, seed: u64) -> Result<Box<dyn AnyTable>, OptionError> {
        Ok(Box::new(Table::<G>::new(options, seed)?))
    }

    fn set_up(
        &self,
        options: &Options,
        position: &Position,
        seed: u64,
    ) -> Result<Box<dyn AnyTable>, ScriptError> {
        Ok(Box::new(Table::<G>::from_position(options, position, seed)?))
    }

    fn replay(&self, record: &Record) -> Result<Box<dyn AnyTable>, ScriptError> {
        Ok(Box::new(Table::<G>::from_record(record)?))
    }
}

impl std::fmt::Debug for dyn AnyGame {
    fn fmt(&self, f: &mut std::fmt::Formatter<'_>) -> std::fmt::Result {
        f.write_str(self.name())
    }
}
