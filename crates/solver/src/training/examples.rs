//! Samples as one of the networks sees them.

use super::samples::{Sample, rarity};
use crate::children::{Children, Indices};
use crate::geometry::Geometry;
use crate::kernel::Portable;
use crate::network::general::{self, Sight};
use crate::network::standard::{self, CELLS, COLUMNS};
use crate::shape::{Shape, Standard};

/// Which network to fit.
#[derive(Clone, Copy, PartialEq)]
pub enum Network {
    /// The one for 7×6.
    Standard,
    /// The one for all other sizes.
    General,
}

pub(super) struct Example {
    /// The rows for the node.
    pub(super) features: Vec<u16>,
    /// For each move in turn, its rows and then its output row.
    pub(super) moves: Vec<u16>,
    pub(super) costs: Vec<f32>,
    pub(super) importance: f32,
}

impl Network {
    pub(super) fn outputs(self) -> std::ops::Range<usize> {
        match self {
            Self::Standard => standard::OUTPUTS..standard::ROWS,
            Self::General => general::OUTPUTS..general::ROWS,
        }
    }

    /// The weights in its file count in these parts of 1, so that they fill a byte.
    pub(super) fn scale(self) -> f32 {
        if self == Self::Standard { 32.0 } else { 64.0 }
    }

    /// Rows that include others, each with each of its parts. The parts come after the output rows and exist
    /// only in training: a 7×6 column includes its cells, so that rare columns learn from common ones.
    pub(super) fn parts(self) -> Vec<(usize, usize)> {
        let columns = if self == Self::Standard { 0..7 } else { 0..0 };
        let keys = columns.flat_map(|column| (1..128_usize).map(move |key| (column, key)));
        keys.flat_map(|(column, key)| {
            let height = key.ilog2() as usize;
            Indices((2_u64 << height) - 1).map(move |row| {
                let plane = if row == height { 2 } else { 1 - (key >> row & 1) };
                (COLUMNS + column * 128 + key, standard::ROWS + plane * CELLS + 7 * column + row)
            })
        })
        .collect()
    }

    /// None if the sample is of a board that this network is not for.
    pub(super) fn examples(self, sample: Sample) -> [Option<Example>; 2] {
        let geometry = sample.position.geometry();
        match self {
            Self::Standard if geometry == Geometry::STANDARD => {
                [Some(sample), sample.mirrored()].map(|sample| standard_example(&sample?))
            }
            // This network sees a position and its mirror image nearly alike.
            Self::General if general::suits(geometry) => [general_example(&sample), None],
            _ => [None, None],
        }
    }
}

fn standard_example(sample: &Sample) -> Option<Example> {
    let (node, mut children) = (Standard.layout().root(&sample.position).ok()?, Children::new());
    children.expand::<u64>(&Standard, &node, sample.target).continue_value()?;
    let of_move = |index| standard::move_features(&node, &children, index, sample.target);
    Some(example(sample, &standard::node_features(&node, sample.target), of_move))
}

fn general_example(sample: &Sample) -> Option<Example> {
    let layout = sample.position.layout();
    let (node, mut children) = (layout.root(&sample.position).ok()?, Children::new());
    children.expand::<u128>(&layout, &node, sample.target).continue_value()?;
    let sight = Sight::new(&layout, &node, sample.target);
    Some(example(sample, &sight.node_features(), |index| sight.move_features::<Portable>(&children, index)))
}

fn example<const N: usize>(
    sample: &Sample,
    features: &[usize],
    of_move: impl Fn(usize) -> ([usize; N], usize),
) -> Example {
    let open = || sample.costs.iter().enumerate().filter(|&(_, &cost)| cost > 0);
    let costs: Vec<_> = open().map(|(_, &cost)| cost as f32).collect();
    let rows =
        open().map(|(index, _)| of_move(index)).flat_map(|(rows, output)| rows.into_iter().chain([output]));
    // The nodes at stake, damped: at their full weight the few largest samples would drown the rest.
    let log_cost = costs.iter().map(|cost| cost.ln()).sum::<f32>() / costs.len() as f32;
    let depth = sample.position.layout().depth(sample.position.ply() as u32, sample.target);
    Example {
        features: features.iter().map(|&row| row as u16).collect(),
        moves: rows.map(|row| row as u16).collect(),
        costs,
        importance: (log_cost.exp() * rarity(depth) as f32 / 256.0).powf(0.3),
    }
}
