//! Positions and batches of any game that has an encoding. Their loops are generic; the types are erased here.

mod batch;
mod field;
mod position;
mod search;
mod spellings;
mod threads;

use parlour_catalog::{AnyGame, GameVisitor, Listable, visit_games};
use parlour_core::{
    Encoding, OptionError, Options, Position, Rng, Sandbox, ScriptError, Table, View, ViewError,
};
use parlour_search::{Estimate, Evaluator, Puct, PuctSettings, Turn, points};

pub(crate) use batch::{AnyBatch, Arrays, BatchSettings, Rival};
pub(crate) use position::{AnyPosition, EncodedView};
pub(crate) use search::AnySearch;
pub(crate) use spellings::Spellings;
pub(crate) use threads::on_threads;

/// The catalog's game, with its encoding and its value.
pub(crate) fn encoded(listed: &dyn AnyGame) -> Box<dyn EncodedGame> {
    struct Finder<'a>(&'a str, Option<Box<dyn EncodedGame>>);

    impl GameVisitor for Finder<'_> {
        fn visit<A: Listable>(&mut self, listed: &'static dyn AnyGame) {
            if listed.name() == self.0 {
                self.1 = Some(Box::new(Typed(A::default())));
            }
        }
    }

    let mut finder = Finder(listed.name(), None);
    visit_games(&mut finder);
    finder.1.expect("the catalog visits every game that it lists")
}

/// Where a game's positions, batches and views come from.
pub(crate) trait EncodedGame: Send + Sync {
    /// The state at a position, and that position with all that it left open filled in.
    fn set_up(
        &self,
        options: &Options,
        position: &Position,
    ) -> Result<(Box<dyn AnyPosition>, Option<Position>), ScriptError>;
    /// The actions and the points of each of the mover's whole turns.
    fn turns(&self, position: &dyn AnyPosition, limit: usize) -> Vec<(Vec<String>, i32)>;
    /// Each seat's chance, from 0 to 1.
    fn evaluate(&self, position: &dyn AnyPosition) -> Vec<f64>;
    fn start(&self, options: &Options) -> Result<Box<dyn AnyPosition>, OptionError>;
    fn batch(&self, options: &Options, settings: BatchSettings) -> Result<Box<dyn AnyBatch>, OptionError>;
    fn search(
        &self,
        options: &Options,
        settings: PuctSettings,
        seed: u64,
    ) -> Result<Box<dyn AnySearch>, OptionError>;
    /// The bytes of one state.
    fn state_size(&self) -> usize;
    fn read_view(&self, options: &Options, json: &str) -> Result<Box<dyn EncodedView>, ViewError>;
}

struct Typed<A>(A);

impl<G: Encoding, A: Evaluator<Game = G>> EncodedGame for Typed<A> {
    fn set_up(
        &self,
        options: &Options,
        position: &Position,
    ) -> Result<(Box<dyn AnyPosition>, Option<Position>), ScriptError> {
        let table = Table::<G>::from_position(options, position, 0)?;
        Ok((Box::new(Sandbox::imagined(&table.open_view(), &mut Rng::new(0))), table.position().cloned()))
    }

    fn turns(&self, position: &dyn AnyPosition, limit: usize) -> Vec<(Vec<String>, i32)> {
        let state = position.state();
        let written = |turn: &Turn<G>| (turn.iter().map(ToString::to_string).collect(), points(state, turn));
        self.0.turns(state, limit).iter().map(written).collect()
    }

    fn evaluate(&self, position: &dyn AnyPosition) -> Vec<f64> {
        let state: &G = position.state();
        Estimate::of_result(state).unwrap_or_else(|| self.0.value(state)).chances().to_vec()
    }

    fn start(&self, options: &Options) -> Result<Box<dyn AnyPosition>, OptionError> {
        Ok(Box::new(Sandbox::<G>::new(options)?))
    }

    fn batch(&self, options: &Options, settings: BatchSettings) -> Result<Box<dyn AnyBatch>, OptionError> {
        Ok(Box::new(batch::Batch::new(Sandbox::<G>::new(options)?, settings)))
    }

    fn search(
        &self,
        options: &Options,
        settings: PuctSettings,
        seed: u64,
    ) -> Result<Box<dyn AnySearch>, OptionError> {
        Ok(Box::new(Puct::new(Sandbox::<G>::new(options)?.state(), settings, seed)))
    }

    fn state_size(&self) -> usize {
        size_of::<G>()
    }

    fn read_view(&self, options: &Options, json: &str) -> Result<Box<dyn EncodedView>, ViewError> {
        Ok(Box::new(View::<G>::read(options, json)?))
    }
}
