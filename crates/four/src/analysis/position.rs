//! The board as alpha-beta searches it.

use parlour_core::Rng;
use parlour_search::{AlphaBeta, Budget, Expansion, Node, Value};

use super::terrain::Terrain;
use super::weights::Weights;
use crate::bits::{Bits, Wide};
use crate::board::Board;
use crate::options::Shape;
use crate::{Column, Four};

/// The best column within `depth` and `budget`, at random among equals.
pub(crate) fn best_at_random(
    state: &Four,
    weights: &Weights,
    search: &mut AlphaBeta,
    depth: u32,
    budget: &mut Budget,
    rng: &mut Rng,
) -> Column {
    let columns = &mut state.open_columns().collect::<Vec<_>>();
    rng.shuffle(columns);
    Root { board: state.board(), columns, weights, depth, width: Width::BestOnly }.values(search, budget)[0].0
}

/// Which of the root's moves need a true value.
#[derive(Clone, Copy, PartialEq, Eq)]
pub(crate) enum Width {
    BestOnly,
    All,
}

/// Where a search begins.
pub(super) struct Root<'a> {
    pub(super) board: &'a Board,
    pub(super) columns: &'a [Column],
    pub(super) weights: &'a Weights,
    pub(super) depth: u32,
    pub(super) width: Width,
}

impl Root<'_> {
    /// The values of the columns for the mover, best first.
    pub(super) fn values(&self, search: &mut AlphaBeta, budget: &mut Budget) -> Vec<(Column, Value)> {
        match self.board.shape() {
            Shape::STANDARD => self.values_in::<u64, true>(search, budget),
            shape if shape.bits() <= u64::BITS => self.values_in::<u64, false>(search, budget),
            shape if shape.bits() <= u128::BITS => self.values_in::<u128, false>(search, budget),
            _ => self.values_in::<Wide, false>(search, budget),
        }
    }

    fn values_in<B: Bits, const STANDARD: bool>(
        &self,
        search: &mut AlphaBeta,
        budget: &mut Budget,
    ) -> Vec<(Column, Value)> {
        let terrain = Terrain::<B>::new(self.board, *self.weights);
        let root = Position::<B, STANDARD>::new(self.board, &terrain);
        let bit_of = |column| self.board.landing(column).map(|slot| self.board.bit_of(slot));
        let moves: Vec<_> = self.columns.iter().filter_map(|&column| bit_of(column)).collect();
        let ranked = match self.width {
            Width::BestOnly => vec![search.best(&root, &moves, self.depth, budget)],
            Width::All => search.rank(&root, &moves, self.depth, budget),
        };
        ranked.into_iter().map(|(bit, value)| (Column((bit / root.shape().stride()) as u8), value)).collect()
    }
}

impl Shape {
    /// What a node costs on this board, against one on the standard board.
    pub(crate) fn cost_of_a_node(self) -> u64 {
        u64::from(self.bits().div_ceil(u64::BITS) * self.connect.div_ceil(4))
    }
}

/// A position seen by its mover. With `STANDARD` the shape is a constant, which makes a node twice as cheap.
#[derive(Clone, Copy)]
pub(crate) struct Position<'a, B, const STANDARD: bool> {
    pub(super) terrain: &'a Terrain<B>,
    /// The mover's tokens, then the opponent's.
    pub(super) tokens: [B; 2],
    /// The empty slots that would give each a line.
    pub(super) threats: [B; 2],
    pub(super) count: u32,
    lost: bool,
}

impl<'a, B: Bits, const STANDARD: bool> Position<'a, B, STANDARD> {
    pub(crate) fn new(board: &Board, terrain: &'a Terrain<B>) -> Self {
        let tokens = [board.mover(), board.mover().other()].map(|seat| board.tokens::<B>(seat));
        let empty = terrain.slots & !(tokens[0] | tokens[1]);
        let threats = tokens.map(|own| own.completions(board.shape()) & empty);
        Self { terrain, tokens, threats, count: board.count(), lost: false }
    }

    #[inline]
    pub(super) fn shape(&self) -> Shape {
        if STANDARD { Shape::STANDARD } else { self.terrain.shape }
    }

    #[inline]
    pub(super) fn empty(&self) -> B {
        self.terrain.slots & !(self.tokens[0] | self.tokens[1])
    }

    #[inline]
    pub(super) fn playable(&self) -> B {
        ((self.tokens[0] | self.tokens[1]).up(1) | self.terrain.bottom) & self.empty()
    }

    /// The moves after which the opponent cannot win at once.
    #[inline]
    fn safe_moves(&self) -> B {
        let playable = self.playable();
        let forced = playable & self.threats[1];
        let candidates = match forced.count() {
            0 => playable,
            1 => forced,
            _ => B::EMPTY,
        };
        candidates & !self.threats[1].down(1)
    }
}

impl<B: Bits, const STANDARD: bool> Node for Position<'_, B, STANDARD> {
    /// The bit that the token takes.
    type Move = u32;

    #[inline]
    fn outcome(&self) -> Option<Value> {
        if self.lost {
            Some(Value::loss_in(0))
        } else if self.count == self.shape().slots() {
            Some(Value::EVEN)
        } else if (self.playable() & self.threats[0]).any() {
            Some(Value::win_in(1))
        } else {
            (!self.safe_moves().any()).then_some(Value::loss_in(2))
        }
    }

    #[inline]
    fn expand(&self, moves: &mut Vec<(u32, i32)>) -> Expansion {
        let mut remaining = self.safe_moves();
        while remaining.any() {
            let bit = remaining.lowest();
            remaining = remaining ^ B::bit(bit);
            let made =
                (self.tokens[0] | B::bit(bit)).completions(self.shape()) & self.empty() & !self.threats[0];
            let spoils_own_threat = (B::bit(bit).up(1) & self.threats[0]).any();
            let promise =
                self.terrain.lines_through(bit) + 8 * made.count() as i32 - 32 * i32::from(spoils_own_threat);
            moves.push((bit, promise));
        }
        if (self.playable() & self.threats[1]).any() { Expansion::Forced } else { Expansion::Free }
    }

    #[inline]
    fn after(&self, bit: u32) -> Self {
        let token = B::bit(bit);
        let own = self.tokens[0] | token;
        Self {
            terrain: self.terrain,
            tokens: [self.tokens[1], own],
            threats: [self.threats[1] & !token, own.completions(self.shape()) & self.empty() & !token],
            count: self.count + 1,
            lost: (self.threats[0] & token).any(),
        }
    }

    #[inline]
    fn estimate(&self) -> Value {
        Value::estimate(self.evaluate())
    }

    #[inline]
    fn key(&self) -> u64 {
        self.tokens[1].hash_into(self.tokens[0].hash_into(0x243F_6A88_85A3_08D3))
    }
}
