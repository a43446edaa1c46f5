//! The network without a hidden layer: a sum of five weights for each move, on any board. It ranks the moves
//! of nodes that are too small to repay more.

use crate::bits::{Bits, Word};
use crate::children::Children;
use crate::node::Node;
use crate::shape::{Layout, Shape};

// The first weight of each feature in a group, which is then indexed by what the comment says.
/// One of [`Places`].
const PLACES: usize = 0;
/// Number of safe replies.
const REPLIES: usize = PLACES + Places::COUNT;
/// Number of new threats.
const NEW_THREATS: usize = REPLIES + 16;
/// Number of threats right above playable cells.
const LOW_THREATS: usize = NEW_THREATS + 4;
/// Number of flaws in following up.
const FLAWS: usize = LOW_THREATS + 4;
const GROUP: usize = FLAWS + 32;
/// A group for each [`role`], and for near, middling and far horizons.
pub(crate) const COUNT: usize = ROLES * 3 * GROUP;
pub(crate) const ROLES: usize = 4;

/// The weights count in these parts of 1.
pub(crate) const SCALE: i32 = 16;

static WEIGHTS: &[u8; COUNT] = include_bytes!("../../data/linear-network.bin");

/// Whether the number of empty cells is odd, and whether the target is a win.
#[inline(always)]
pub(crate) fn role<W: Word>(layout: &Layout<W>, node: &Node<W>, target: i32) -> usize {
    (layout.geometry.cells() - node.ply as usize) % 2 * 2 + usize::from(target > 0)
}

/// For each cell, its distance from the side and from the top.
pub(crate) struct Places([u8; 128]);

impl Places {
    pub(crate) const COUNT: usize = 32;

    pub(crate) fn new<W: Word>(layout: &Layout<W>) -> Self {
        let (width, height, mut places) = (layout.geometry.width(), layout.geometry.height(), [0; 128]);
        for (column, places) in places.chunks_mut(layout.stride() as usize).take(width).enumerate() {
            for (above, place) in places[..height].iter_mut().rev().enumerate() {
                *place = (column.min(width - 1 - column).min(3) * 8 + above.min(6 + above % 2)) as u8;
            }
        }
        Self(places)
    }

    #[inline(always)]
    pub(crate) fn of<W: Word>(&self, cell: W) -> usize {
        usize::from(self.0[cell.first() as usize % 128]) % Self::COUNT
    }
}

/// The first weight of the group for a node.
#[inline(always)]
pub(crate) fn group<W: Word>(layout: &Layout<W>, node: &Node<W>, target: i32) -> usize {
    let horizon = layout.horizon(node.ply, target);
    (role(layout, node, target) * 3 + usize::from(horizon >= 9) + usize::from(horizon >= 13)) * GROUP
}

/// The weights for one of a node's moves, within its group.
#[inline(always)]
pub(crate) fn features<S: Shape>(
    shape: &S,
    places: &Places,
    node: &Node<S::Word>,
    children: &Children<S>,
    index: usize,
) -> [usize; 5] {
    let (layout, cell) = (shape.layout(), children.cells.get(index));
    let useful = children.threats.get(index).without(layout.above(node.their_threats));
    [
        PLACES + places.of(cell),
        REPLIES + children.replies.get(index).count() as usize % 16,
        NEW_THREATS + useful.without(node.my_threats).count() as usize % 4,
        LOW_THREATS + (useful & layout.above(layout.playable(node.empty ^ cell))).count() as usize % 4,
        FLAWS + children.flaws.get(index).count() as usize % 32,
    ]
}

#[inline(always)]
pub(crate) fn sum(group: usize, features: [usize; 5]) -> i32 {
    let weights = &WEIGHTS[group..][..GROUP];
    let mut sum = 0;
    for feature in features {
        sum += i32::from(weights[feature] as i8);
    }
    sum
}
