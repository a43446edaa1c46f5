//! Samples as one of the networks sees them.

use super::samples::{Sample, rarity};
use crate::bits::Word;
use crate::children::{Children, Indices};
use crate::geometry::Geometry;
use crate::network::general::{self, Sight};
use crate::network::linear::{self, Places};
use crate::network::standard::{self, CELLS, COLUMNS};
use crate::node::Node;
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
    /// For each move in turn, its rows and then any output row.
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
        // Smaller nodes are left to the linear network.
        let is_deep = sample.position.layout().depth(sample.position.ply() as u32, sample.target) >= 14;
        match self {
            Self::Standard if is_deep && geometry == Geometry::STANDARD => {
                [Some(sample), sample.mirrored()].map(|sample| deep_example(Standard, &sample?))
            }
            // This network sees a position and its mirror image alike.
            Self::General if is_deep => [deep_example(sample.position.layout(), &sample), None],
            _ => [None, None],
        }
    }
}

fn expand<S: Shape>(shape: S, sample: &Sample) -> Option<(Node<S::Word>, Children<S>, Places)> {
    let (node, mut children) = (shape.layout().root(&sample.position).ok()?, Children::new());
    children.expand::<S::Word>(&shape, &node, sample.target).continue_value()?;
    Some((node, children, Places::new(&shape.layout())))
}

fn deep_example<S: Shape>(shape: S, sample: &Sample) -> Option<Example> {
    let (node, children, places) = expand(shape, sample)?;
    let sight = Sight::new::<S::Word>(&shape, &node, sample.target);
    let for_role = |row| sight.first_row() + row;
    let mut features = sight.node_features().map(for_role).to_vec();
    if S::STANDARD {
        features.extend(standard::node_features(&node.low()));
    }
    Some(example(sample, &features, |index| {
        let (cell, threats) = (children.cells.get(index), children.threats.get(index));
        let mut rows: Vec<_> =
            sight.move_features(&places, &children, index).into_iter().flatten().map(for_role).collect();
        if S::STANDARD {
            let (features, output) = standard::move_features(&node.low(), cell.low(), threats.low());
            rows.extend(features.into_iter().chain([output]));
        } else {
            rows.push(sight.output(cell));
        }
        rows
    }))
}

pub(super) fn linear_example(sample: &Sample) -> Option<Example> {
    let layout = sample.position.layout();
    let (node, children, places) = expand(layout, sample)?;
    let group = linear::group(&layout, &node, sample.target);
    let of_move =
        |index| linear::features(&layout, &places, &node, &children, index).map(|at| group + at).to_vec();
    Some(example(sample, &[], of_move))
}

fn example(sample: &Sample, features: &[usize], of_move: impl Fn(usize) -> Vec<usize>) -> Example {
    let open = || sample.costs.iter().enumerate().filter(|&(_, &cost)| cost > 0);
    let costs: Vec<_> = open().map(|(_, &cost)| cost as f32).collect();
    let rows = open().flat_map(|(index, _)| of_move(index));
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
