//! A file of weights: safetensors, with one tensor of 16-bit integers that is named after the architecture.
//! It has a row for each input and then for each head, and a column for each unit.

use std::borrow::Cow;
use std::sync::{Arc, OnceLock};

use parlour_core::text::excerpt;
use safetensors::tensor::TensorView;
use safetensors::{Dtype, SafeTensors};
use thiserror::Error;

use crate::architecture::Architecture;
use crate::network::Network;

/// Why a file gives no network.
#[derive(Debug, Error)]
#[non_exhaustive]
pub enum WeightsError {
    /// It is not safetensors, or has been cut short.
    #[error("this is no file of weights, or it is damaged: {0}")]
    Unreadable(String),
    /// It is of another game, or of another version of this one's network.
    #[error("these weights are for the network {found}, and not for {wanted}")]
    OtherArchitecture {
        /// What the file names.
        found: String,
        /// What was asked for.
        wanted: &'static str,
    },
    /// It has the right name, but not the right size.
    #[error("the network {} has {} rows of {} 16-bit weights, and this file does not", .0.name, .0.inputs + .0.heads, .0.units)]
    OtherShape(Architecture),
}

fn shape(architecture: Architecture) -> Vec<usize> {
    vec![architecture.inputs + architecture.heads, architecture.units]
}

impl Network {
    /// The most bytes that a file of weights may have.
    pub const MAX_BYTES: usize = 64 << 20;

    /// Reads a file of weights for `architecture`, and refuses any other's.
    pub fn read(architecture: Architecture, file: &[u8]) -> Result<Self, WeightsError> {
        let tensors =
            SafeTensors::deserialize(file).map_err(|why| WeightsError::Unreadable(why.to_string()))?;
        let tensor = tensors.tensor(architecture.name).map_err(|_| WeightsError::OtherArchitecture {
            found: excerpt(tensors.names().into_iter().min().unwrap_or("with no name")),
            wanted: architecture.name,
        })?;
        if tensor.dtype() != Dtype::I16 || tensor.shape() != shape(architecture) {
            return Err(WeightsError::OtherShape(architecture));
        }
        let weights = tensor.data().as_chunks().0.iter().map(|&bytes| i16::from_le_bytes(bytes));
        Ok(Self::from_stored(architecture, weights.collect()))
    }

    /// The file that [`Network::read`] reads.
    #[expect(clippy::missing_panics_doc, reason = "the weights fill the shape")]
    pub fn to_bytes(&self) -> Vec<u8> {
        let bytes: Vec<u8> = self.stored().iter().flat_map(|weight| weight.to_le_bytes()).collect();
        TensorView::new(Dtype::I16, shape(self.architecture()), &bytes)
            .and_then(|tensor| safetensors::serialize([(self.architecture().name, tensor)], None))
            .expect("the weights fill the shape")
    }
}

static SOURCE: OnceLock<fn(&str) -> Vec<u8>> = OnceLock::new();

/// Says where [`BuiltIn`] weights come from, by their file's name, in WebAssembly. There all but the smallest are left
/// out of the program, so that nobody downloads those of a game that they do not play.
pub fn set_weights_source(source: fn(&str) -> Vec<u8>) {
    SOURCE.get_or_init(|| source);
}

/// Weights that come with the program, read when they are first needed. [`built_in!`](crate::built_in) makes one.
pub struct BuiltIn {
    architecture: Architecture,
    name: &'static str,
    /// `None` if it is left to the source.
    file: Option<&'static [u8]>,
    network: OnceLock<Arc<Network>>,
}

impl BuiltIn {
    /// For the `file` of this `name`. An empty one stands for an untrained network, so that a new game compiles.
    pub const fn new(architecture: Architecture, name: &'static str, file: &'static [u8]) -> Self {
        let file = if cfg!(target_family = "wasm") && file.len() > 4096 { None } else { Some(file) };
        Self { architecture, name, file, network: OnceLock::new() }
    }

    /// The network.
    ///
    /// # Panics
    /// If the file is not of the architecture, or was left out and has no [source](set_weights_source).
    pub fn network(&self) -> &Arc<Network> {
        self.network.get_or_init(|| {
            let fetch = || SOURCE.get().expect("a source of weights is set")(self.name).into();
            Arc::new(match &*self.file.map_or_else(fetch, Cow::Borrowed) {
                [] => Network::untrained(self.architecture),
                file => Network::read(self.architecture, file)
                    .unwrap_or_else(|why| panic!("{}: {why}", self.name)),
            })
        })
    }
}

/// The [`BuiltIn`] weights of an architecture, from the file of this name in the crate's folder `weights`.
#[macro_export]
macro_rules! built_in {
    ($architecture:expr, $name:literal) => {
        $crate::BuiltIn::new(
            $architecture,
            $name,
            include_bytes!(concat!(env!("CARGO_MANIFEST_DIR"), "/weights/", $name)),
        )
    };
}

#[cfg(test)]
mod tests {
    use super::*;

    const SMALL: Architecture = Architecture::new("small-1", 5, 16);

    #[test]
    fn a_network_survives_its_file_and_a_damaged_or_resized_one_is_refused() {
        let (network, file) = (Network::untrained(SMALL), Network::untrained(SMALL).to_bytes());
        assert_eq!(Network::read(SMALL, &file).unwrap(), network);
        for length in 0..file.len() {
            assert!(matches!(Network::read(SMALL, &file[..length]), Err(WeightsError::Unreadable(_))));
        }
        let refusal = Network::read(Architecture { inputs: 6, ..SMALL }, &file).unwrap_err();
        assert_eq!(
            refusal.to_string(),
            "the network small-1 has 7 rows of 16 16-bit weights, and this file does not"
        );
    }
}
