//! A game of any type, and its opponents.

use std::marker::PhantomData;

use parlour_coach::{Commentary, Puzzles};
use parlour_core::{
    Bot, Opponent, OptionError, OptionSpec, Options, Position, RandomBot, Record, RuleSet, ScriptError,
    Table, Traits,
};
use parlour_search::Mcts;
use serde::Serialize;

use crate::sealed::Sealed;
use crate::{
    Adaptive, AnyAnalyser, AnyBot, AnyPuzzles, AnyTable, Listable, OpponentSpec, UnknownName, analyser, bot,
};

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
    /// See [`parlour_core::Game::NAME`].
    fn name(&self) -> &'static str;
    /// See [`parlour_core::Game::TITLE`].
    fn title(&self) -> &'static str;
    /// See [`parlour_core::Game::RULES`].
    fn rules(&self) -> &'static str;
    /// See [`parlour_core::Game::OPTIONS`].
    fn options(&self) -> &'static [OptionSpec];
    /// See [`parlour_core::Game::RULE_SETS`].
    fn rule_sets(&self) -> &'static [RuleSet];
    /// See [`parlour_core::Game::TRAITS`].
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
    /// Its analysis, coach and trainer.
    fn analyser(&self) -> &dyn AnyAnalyser;
    /// Its puzzles, if it has any.
    fn puzzles(&self) -> Option<&dyn AnyPuzzles>;
}

/// The most nodes that a level can be given, as in `hard:NODES`.
pub const MAX_LEVEL_NODES: u64 = 100_000_000;

/// Makes an [`AnyGame`] of the game of an analyser.
pub struct Listing<A: Listable> {
    levels: &'static [Opponent<A::Game>],
    analyser: analyser::Typed<A>,
    puzzles: Option<&'static dyn Puzzles<A::Game>>,
}

impl<G: Commentary, A: Listable<Game = G>> Listing<A> {
    const GENERIC_OPPONENTS: &[Opponent<G>] =
        &[
            Opponent::new("mcts", "Monte Carlo tree search, knowing only the rules", || {
                Box::new(Mcts::default())
            }),
            Opponent::new("random", "plays any legal action", || Box::new(RandomBot)),
        ];

    /// The game that `levels` play. Opponents that play any game are added.
    pub const fn new(levels: &'static [Opponent<G>]) -> Self {
        Self { levels, analyser: analyser::Typed(PhantomData), puzzles: G::PUZZLES }
    }

    fn all_opponents(&self) -> impl Iterator<Item = &Opponent<G>> {
        self.levels.iter().chain(Self::GENERIC_OPPONENTS)
    }

    /// The level of this name, or with a budget, `NAME:NODES`.
    fn level(&self, text: &str) -> Result<Option<Box<dyn Bot<G>>>, UnknownName> {
        let (name, nodes) =
            text.split_once(':').map_or((text, None), |(name, nodes)| (name.trim(), Some(nodes)));
        let Some(level) = self.all_opponents().find(|level| level.name.eq_ignore_ascii_case(name)) else {
            return Ok(None);
        };
        let mut bot = (level.build)();
        if let Some(nodes) = nodes {
            let nodes = nodes.trim().replace('_', "").parse().ok().filter(|&nodes| nodes <= MAX_LEVEL_NODES);
            let nodes = nodes.ok_or_else(|| {
                UnknownName::because(text, &format!("a budget is 0 to {MAX_LEVEL_NODES} nodes"))
            })?;
            if !bot.set_nodes(nodes) {
                return Err(UnknownName::because(text, &format!("{name} has no budget of nodes")));
            }
        }
        Ok(Some(bot))
    }
}

impl<A: Listable> Sealed for Listing<A> {}

impl<G: Commentary, A: Listable<Game = G>> AnyGame for Listing<A> {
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
            OpponentSpec::Level(name) => self.level(name)?,
            OpponentSpec::Adaptive(fitted) => fitted.unwrap_or_default().bot(self.levels),
            OpponentSpec::Program(_) => None,
        };
        let known = || self.opponents().into_iter().map(|info| info.name);
        Ok(Box::new(bot::Typed(
            bot.ok_or_else(|| UnknownName::new("opponent", &opponent.to_string(), known()))?,
        )))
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

    fn analyser(&self) -> &dyn AnyAnalyser {
        &self.analyser
    }

    fn puzzles(&self) -> Option<&dyn AnyPuzzles> {
        self.puzzles.as_ref().map(|puzzles| puzzles as _)
    }
}

impl std::fmt::Debug for dyn AnyGame {
    fn fmt(&self, f: &mut std::fmt::Formatter<'_>) -> std::fmt::Result {
        f.write_str(self.name())
    }
}
