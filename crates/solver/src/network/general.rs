//! The network for four in a row on any board of up to six rows. It sees a move by the lines and threats
//! around it, and never by its number, so one set of weights serves all sizes.

use super::patterns::{CLASSES, PATTERNS, Patterns};
use super::rows::{Inference, Ray, Row, rows};
use crate::bits::{Bits, Word};
use crate::children::Children;
use crate::geometry::Geometry;
use crate::node::Node;
use crate::shape::{Shape, playable};

/// Whether the number of empty cells is odd, and whether the target is a win.
const ROLES: usize = 4;

// The first row of each feature, which is then indexed by what the comment says.
/// Role, turns until the target is settled.
const HORIZONS: usize = 0;
/// Role, distance of the target from 0.
const TARGETS: usize = HORIZONS + ROLES * 16;
/// Role, number of moves.
const CHOICES: usize = TARGETS + ROLES * 8;
/// Role, and whether each player has a threat on an even row and on an odd one.
const THREATS: usize = CHOICES + ROLES * 16;
/// Whether the target is a win, class.
const ROWS_THROUGH: usize = THREATS + ROLES * 16;
const DIAGONALS: usize = ROWS_THROUGH + 2 * CLASSES;
/// Class, counting no cell that cannot be played yet.
const READY_ROWS: usize = DIAGONALS + 2 * CLASSES;
/// Whether the empty cells are odd, the empty cells above, the mover's and the opponent's two cells below.
const PILES: usize = READY_ROWS + CLASSES;
/// Role, and a new threat's height over the pile, its neighbours in the column and its row's parity.
const OUTLOOKS: usize = PILES + 2 * 8 * 16;
/// Role, number of unsafe replies, whether the move forces one, and whether it gives up a threat.
const REPLIES: usize = OUTLOOKS + ROLES * 32;
/// Role, number of flaws in following up.
const FLAWS: usize = REPLIES + ROLES * 16;
/// Role, turns until the target is settled, whether the empty cells above are odd.
pub(crate) const OUTPUTS: usize = FLAWS + ROLES * 24;
pub(crate) const ROWS: usize = OUTPUTS + ROLES * 8;

pub(crate) static WEIGHTS: [Row; ROWS] = rows(include_bytes!("../../data/general-network.bin"));

/// A window would hold eight rows, but from seven on the rule of thumb does better in close games.
pub(crate) fn suits(geometry: Geometry) -> bool {
    geometry.connect() == 4 && geometry.height() <= 6
}

/// The 64 bits of `board` that have `cell` at their centre.
#[inline(always)]
fn window<W: Word>(board: W, cell: u32) -> u64 {
    board.down(cell.saturating_sub(Ray::CENTRE)).low() << Ray::CENTRE.saturating_sub(cell)
}

#[inline(always)]
fn any<W: Word>(cells: W) -> usize {
    usize::from(cells != W::ZERO)
}

/// A node, as the network sees it.
pub(crate) struct Sight<'a, S: Shape> {
    node: &'a Node<S::Word>,
    patterns: &'static Patterns,
    /// Along a row, up to the right, and down to the right.
    rays: [Ray; 3],
    /// The cells that the mover has or could get, the opponent's, and those that cannot be played yet.
    planes: [S::Word; 3],
    even_rows: S::Word,
    is_odd: usize,
    attacks: usize,
    role: usize,
    margin: usize,
    turns: usize,
}

impl<'a, S: Shape> Sight<'a, S> {
    #[inline(always)]
    pub(crate) fn new(shape: &S, node: &'a Node<S::Word>, target: i32) -> Self {
        let layout = shape.layout();
        let (height, empty) = (layout.height(), layout.geometry.cells() - node.ply as usize);
        let (is_odd, attacks, margin) =
            (empty % 2, usize::from(target > 0), target.max(1 - target) as usize - 1);
        Self {
            node,
            patterns: &PATTERNS,
            rays: [Ray::new(height + 1), Ray::new(height + 2), Ray::new(height)],
            planes: [node.mine | node.empty, layout.board ^ node.mine, node.empty & node.empty.up(1)],
            even_rows: layout.even_rows,
            is_odd,
            attacks,
            role: 2 * is_odd + attacks,
            margin,
            turns: (empty / 2).saturating_sub(margin).min(15),
        }
    }

    /// The rows for the node.
    #[inline(always)]
    pub(crate) fn node_features(&self) -> [usize; 4] {
        let Self { node, role, .. } = *self;
        let parities =
            |threats: S::Word| any(threats & self.even_rows) + 2 * any(threats.without(self.even_rows));
        [
            HORIZONS + role * 16 + self.turns,
            TARGETS + role * 8 + self.margin.min(7),
            CHOICES + role * 16 + node.moves.count() as usize % 16,
            THREATS + role * 16 + 4 * parities(node.my_threats) + parities(node.their_threats),
        ]
    }

    /// The rows for one of the node's moves, and its output row.
    #[inline(always)]
    pub(crate) fn move_features<K: Inference>(
        &self,
        children: &Children<S>,
        index: usize,
    ) -> ([usize; 8], usize) {
        let Self { node, patterns, rays, role, .. } = *self;
        let (cell, threats) = (children.cells.get(index), children.threats.get(index));
        let played = cell.first();
        let [mine, theirs, floating] =
            [window(self.planes[0], played), window(self.planes[1], played), window(self.planes[2], played)];
        let line =
            |mine: u64, theirs: u64, ray: Ray| (K::gather(mine, ray) | K::gather(theirs, ray) << 6) % 4096;
        let above = ((mine & theirs) >> (Ray::CENTRE + 1)).trailing_ones() as usize % 8;
        let below = (mine >> (Ray::CENTRE - 2) & 0b11 | theirs >> (Ray::CENTRE - 4) & 0b1100) as usize;

        let (empty, useful) = (node.empty ^ cell, threats.without(node.their_threats.up(1)));
        let (next, fresh) = (playable(empty), useful.without(node.my_threats));
        let outlook = any(fresh & next.up(1))
            + 2 * any(fresh & next.up(2))
            + 4 * any(useful & useful.up(1))
            + 8 * any(fresh & self.even_rows)
            + 16 * any(fresh);
        let lost_replies = (next.count() - children.replies.get(index).count()).min(3) as usize;
        let features = [
            ROWS_THROUGH
                + self.attacks * CLASSES
                + usize::from(patterns.either_way[line(mine, theirs, rays[0])]),
            DIAGONALS + self.attacks * CLASSES + usize::from(patterns.forwards[line(mine, theirs, rays[1])]),
            DIAGONALS + self.attacks * CLASSES + usize::from(patterns.backwards[line(mine, theirs, rays[2])]),
            READY_ROWS
                + usize::from(patterns.either_way[line(mine & !floating, theirs & !floating, rays[0])]),
            PILES + (self.is_odd * 8 + above) * 16 + below,
            OUTLOOKS + role * 32 + outlook,
            REPLIES
                + role * 16
                + lost_replies * 4
                + 2 * any(threats & next)
                + any(node.my_threats & cell.up(1)),
            FLAWS + role * 24 + children.flaws.get(index).count().min(23) as usize,
        ];
        (features, OUTPUTS + role * 8 + self.turns / 4 * 2 + above % 2)
    }
}
