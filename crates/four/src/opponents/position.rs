//! The board as alpha-beta searches it.

use parlour_core::{Rng, View};
use parlour_search::{AlphaBeta, Budget, Expansion, Node, Value};

use super::terrain::Terrain;
use crate::bits::{Bits, Wide};
use crate::board::Board;
use crate::options::Shape;
use crate::{Column, Four};

/// The best column within `depth` and `budget`, at random among equals.
pub(super) fn best_column(
    view: &View<Four>,
    search: &mut AlphaBeta,
    depth: u32,
    budget: &mut Budget,
    rng: &mut Rng,
) -> Column {
    let mut columns = view.legal.clone();
    rng.shuffle(&mut columns);
    let values = column_values(view.scene.0.board(), &columns, search, depth, budget, Width::BestOnly);
    values[0].0
}

/// Which of the root's moves need a true value.
#[derive(Clone, Copy, PartialEq, Eq)]
pub(crate) enum Width {
    BestOnly,
    All,
}

/// The values of `columns` for the mover, best first.
pub(crate) fn column_values(
    board: &Board,
    columns: &[Column],
    search: &mut AlphaBeta,
    depth: u32,
    budget: &mut Budget,
    width: Width,
) -> Vec<(Column, Value)> {
    let mut root = Root { board, columns, search, depth, budget, width };
    match board.shape() {
        Shape::STANDARD => root.values::<u64, true>(),
        shape if shape.bits() <= u64::BITS => root.values::<u64, false>(),
        shape if shape.bits() <= u128::BITS => root.values::<u128, false>(),
        _ => root.values::<Wide, false>(),
    }
}

struct Root<'a> {
    board: &'a Board,
    columns: &'a [Column],
    search: &'a mut AlphaBeta,
    depth: u32,
    budget: &'a mut Budget,
    width: Width,
}

impl Root<'_> {
    fn values<B: Bits, const STANDARD: bool>(&mut self) -> Vec<(Column, Value)> {
        let terrain = Terrain::<B>::new(self.board);
        let root = Position::<B, STANDARD>::new(self.board, &terrain);
        let bit_of = |column| self.board.landing(column).map(|slot| self.board.bit_of(slot));
        let moves: Vec<_> = self.columns.iter().filter_map(|&column| bit_of(column)).collect();
        let ranked = match self.width {
            Width::BestOnly => vec![self.search.best(&root, &moves, self.depth, self.budget)],
            Width::All => self.search.rank(&root, &moves, self.depth, self.budget),
        };
        ranked.into_iter().map(|(bit, value)| (Column((bit / root.shape().stride()) as u8), value)).collect()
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
