//! Positions and batches of any game that has an encoding. Their loops are generic; the types are erased here.

mod batch;
mod position;
mod search;
mod spellings;
mod threads;

use std::marker::PhantomData;

use parlour_core::{Encoding, OptionError, Options, Sandbox, View, ViewError};
use parlour_search::{Puct, PuctSettings};

pub(crate) use batch::{AnyBatch, Arrays, BatchSettings, Rival};
pub(crate) use position::{AnyPosition, EncodedView};
pub(crate) use search::AnySearch;
pub(crate) use spellings::Spellings;
pub(crate) use threads::on_threads;

/// The games of the catalog, with their encodings.
pub(crate) static GAMES: &[&dyn EncodedGame] = &[
    &Typed::<parlour_chickapig::Chickapig>(PhantomData),
    &Typed::<parlour_qwirkle::Qwirkle>(PhantomData),
    &Typed::<parlour_four::Four>(PhantomData),
];

/// Where a game's positions, batches and views come from.
pub(crate) trait EncodedGame: Sync {
    fn name(&self) -> &'static str;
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

struct Typed<G>(PhantomData<fn() -> G>);

impl<G: Encoding> EncodedGame for Typed<G> {
    fn name(&self) -> &'static str {
        G::NAME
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
