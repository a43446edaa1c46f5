//! The network for four in a row on any board. It sees a move by the tactics that it leaves to each player,
//! and never by its number, so one set of weights serves all sizes.

use super::linear::{Places, ROLES, role};
use super::rows::{Row, rows};
use crate::bits::{Bits, Word};
use crate::children::{Boards, Children};
use crate::node::Node;
use crate::shape::{Layout, Shape};

// The first row of each feature for one role, which is then indexed by what the comment says.
/// Turns until the target is settled.
const HORIZONS: usize = 0;
/// Distance of the target from 0.
const TARGETS: usize = HORIZONS + 16;
/// Number of moves.
const CHOICES: usize = TARGETS + 8;
/// Whether each player has a threat on an even row and on an odd one.
const THREATS: usize = CHOICES + 8;
/// One of [`Places`].
const PLACES: usize = THREATS + 16;
/// The owner of the cell below, and whether the one below that is the mover's.
const PILES: usize = PLACES + Places::COUNT;
/// A new threat's height over the pile and its row's parity, and whether the move gives up a threat.
const OUTLOOKS: usize = PILES + 6;
/// Number of unsafe replies; or if there is only one reply, of safe moves after it.
const REPLIES: usize = OUTLOOKS + 32;
/// Number of flaws in following up.
const FLAWS: usize = REPLIES + 8;
/// Player, and then one of the five features that follow.
const SIDES: usize = FLAWS + 20;
/// Whether there was only one reply, number of forks, number of forcing moves.
const FORCING: usize = 0;
/// Number of near cells.
const NEAR: usize = FORCING + 24;
/// Number of cells in half-full lines.
const HALF_FULL: usize = NEAR + 10;
/// Number of threats that are one above the piles, and two above, and whether one is right above another.
const HEIGHTS: usize = HALF_FULL + 16;
/// Number of threats on even rows, and on odd ones.
const PARITIES: usize = HEIGHTS + 18;
const SIDE_ROWS: usize = PARITIES + 16;
pub(crate) const ROLE_ROWS: usize = SIDES + 2 * SIDE_ROWS;
/// The rows so far are the standard network's first ones too.
pub(crate) const SHARED_ROWS: usize = ROLES * ROLE_ROWS;
/// Role, turns until the target is settled, whether the move's row is even.
pub(crate) const OUTPUTS: usize = SHARED_ROWS;
pub(crate) const ROWS: usize = OUTPUTS + ROLES * 8;

pub(crate) static WEIGHTS: [Row; ROWS] = rows(include_bytes!("../../data/general-network.bin"));

#[inline(always)]
fn any<W: Word>(cells: W) -> usize {
    usize::from(cells != W::ZERO)
}

#[inline(always)]
fn count<W: Word>(cells: W, most: u32) -> usize {
    cells.count().min(most) as usize
}

/// A node and its moves, as the network sees them. A move that has only one reply is seen after that.
pub(crate) struct Sight<'a, S: Shape> {
    layout: Layout<S::Word>,
    node: &'a Node<S::Word>,
    role: usize,
    margin: usize,
    turns: usize,
    empty: Boards<S>,
    /// The mover's safe moves, if there was such a reply.
    moves: Boards<S>,
    /// For the mover and the opponent: the useful threats, and the fields of their tactics.
    sides: [[Boards<S>; 5]; 2],
}

impl<'a, S: Shape> Sight<'a, S> {
    #[inline(always)]
    pub(crate) fn new<B: Bits<Word = S::Word>>(shape: &S, node: &'a Node<S::Word>, target: i32) -> Self {
        let layout = shape.layout();
        let mut sight = Self {
            layout,
            node,
            role: role(&layout, node, target),
            margin: (target.max(1 - target) as usize - 1).min(7),
            turns: (layout.horizon(node.ply, target) / 2).clamp(0, 15) as usize,
            empty: Boards::default(),
            moves: Boards::default(),
            sides: Default::default(),
        };
        let (mut moves, mut at) = (node.moves, 0);
        while moves != S::Word::ZERO {
            let child = layout.play(node, B::deal(&mut moves));
            let reply = child.moves & child.moves.without_lowest().if_empty();
            let (empty, theirs) = (child.empty ^ reply, child.mine | reply);
            let tokens = [layout.theirs(&child), theirs];
            let threats = [child.their_threats & empty, layout.threats(theirs, empty)];
            sight.empty.set(at, empty);
            sight.moves.set(at, layout.safe_moves(empty, threats[1]));
            for (side, [useful, forcing, forks, near, half_full]) in sight.sides.iter_mut().enumerate() {
                let (tactics, unsafe_cells) =
                    (layout.tactics(tokens[side], threats[side], empty), layout.below(threats[1 - side]));
                useful.set(at, threats[side].without(layout.above(threats[1 - side])));
                forcing.set(at, tactics.forcing.without(unsafe_cells));
                forks.set(at, tactics.forks.without(unsafe_cells));
                near.set(at, tactics.near);
                half_full.set(at, tactics.half_full);
            }
            at += B::LANES;
        }
        sight
    }

    /// The first row for the node's role. All features count from it.
    #[inline(always)]
    pub(crate) fn first_row(&self) -> usize {
        self.role * ROLE_ROWS
    }

    #[inline(always)]
    pub(crate) fn node_features(&self) -> [usize; 4] {
        let (node, even_rows) = (self.node, self.layout.even_rows);
        let parities = |threats: S::Word| any(threats & even_rows) + 2 * any(threats.without(even_rows));
        [
            HORIZONS + self.turns,
            TARGETS + self.margin,
            CHOICES + count(node.moves, 9).saturating_sub(2),
            THREATS + 4 * parities(node.my_threats) + parities(node.their_threats),
        ]
    }

    #[inline(always)]
    pub(crate) fn move_features(
        &self,
        places: &Places,
        children: &Children<S>,
        index: usize,
    ) -> [[usize; 5]; 3] {
        let is_forced = children.replies.get(index).count() == 1;
        [
            self.own_features(places, children, index),
            self.side_features(0, index, is_forced),
            self.side_features(1, index, is_forced),
        ]
    }

    #[inline(always)]
    fn own_features(&self, places: &Places, children: &Children<S>, index: usize) -> [usize; 5] {
        let Self { layout, node, .. } = *self;
        let (cell, replies) = (children.cells.get(index), children.replies.get(index));
        let (next, is_forced) = (layout.playable(node.empty ^ cell), replies.count() == 1);
        let fresh = children.threats.get(index).without(layout.above(node.their_threats) | node.my_threats);
        let outlook = any(fresh & layout.above(next))
            + 2 * any(fresh & layout.above(layout.above(next)))
            + 4 * any(fresh & layout.even_rows)
            + 8 * any(fresh.without(layout.even_rows | next))
            + 16 * any(node.my_threats & layout.above(cell));
        let (below, lower) = (layout.below(cell), layout.below(layout.below(cell)));
        let replies = std::hint::select_unpredictable(
            is_forced,
            4 + count(self.moves.get(index), 3),
            count(next ^ replies, 3),
        );
        [
            PLACES + places.of(cell),
            PILES + 2 * (any(below & layout.board) + any(below & node.mine)) + any(lower & node.mine),
            OUTLOOKS + outlook,
            REPLIES + replies,
            FLAWS + count(children.flaws.get(index), 19),
        ]
    }

    #[inline(always)]
    fn side_features(&self, side: usize, index: usize, is_forced: bool) -> [usize; 5] {
        let [threats, forcing, forks, near, half_full] = &self.sides[side];
        let (layout, threats, first) = (self.layout, threats.get(index), SIDES + side * SIDE_ROWS);
        let second = layout.above(layout.playable(self.empty.get(index)));
        let heights = 6 * count(threats & second, 2) + 2 * count(threats & layout.above(second), 2);
        [
            first
                + FORCING
                + 12 * usize::from(is_forced)
                + 4 * count(forks.get(index), 2)
                + count(forcing.get(index), 3),
            first + NEAR + count(near.get(index), 9),
            first + HALF_FULL + count(half_full.get(index), 15),
            first + HEIGHTS + heights + any(threats & layout.above(threats)),
            first
                + PARITIES
                + 4 * count(threats & layout.even_rows, 3)
                + count(threats.without(layout.even_rows), 3),
        ]
    }

    /// The output row for playing `cell`.
    #[inline(always)]
    pub(crate) fn output(&self, cell: S::Word) -> usize {
        OUTPUTS + self.role * 8 + self.turns / 4 * 2 + any(cell & self.layout.even_rows)
    }
}
