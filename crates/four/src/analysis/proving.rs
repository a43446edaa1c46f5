//! The solver on an allowance of nodes.

use parlour_search::{Budget, Distance};
use parlour_solver::{Geometry, GeometryError, Limits, Position, Solver};

use crate::{Column, Four, Slot};

/// What any solve may spend, even when the allowance is gone.
const SMALL_SOLVE_NODES: u64 = 50_000;
const BYTES_PER_NODE: u64 = 1;
const MOST_MEMORY: u64 = 64 << 20;

impl Four {
    /// The position as the solver takes it, if the board is not too large for that.
    pub fn for_solver(&self) -> Result<Position, GeometryError> {
        let (board, shape) = (self.board(), self.board().shape());
        let geometry = Geometry::new(shape.width as usize, shape.height as usize, shape.connect as usize)?;
        let [own, other] = [board.mover(), board.mover().other()].map(|seat| board.tokens::<u128>(seat));
        Ok(Position::from_tokens(geometry, |column, row| {
            let token = 1 << board.bit_of(Slot { column: Column(column as u8), row });
            ((own | other) & token != 0).then_some(own & token != 0)
        }))
    }
}

/// What the solver has proven for the player to move.
#[derive(Clone, Copy)]
pub(super) struct Proof {
    pub(super) score: i32,
    /// Whether the length of the game is known too. If not, `score` is that of the longest win or loss.
    pub(super) is_sharp: bool,
}

impl Proof {
    /// For the player who has just moved.
    pub(super) fn turned(self) -> Self {
        Self { score: -self.score, ..self }
    }

    /// `None` for a draw.
    pub(super) fn distance(self, empty_slots: usize) -> Option<Distance> {
        let own_slots = (empty_slots - usize::from(self.score < 0)).div_ceil(2);
        let turns = (own_slots + 1).saturating_sub(self.score.unsigned_abs() as usize);
        (self.score != 0).then_some(Distance { turns, is_least: self.is_sharp })
    }

    /// The reverse, for a win of the player to move if `wins`.
    pub(super) fn within(turns: usize, wins: bool, empty_slots: usize) -> Self {
        let score = ((empty_slots - usize::from(!wins)).div_ceil(2) + 1 - turns) as i32;
        Self { score: if wins { score } else { -score }, is_sharp: turns == 1 }
    }
}

/// Each has a table of its own, so that an answer depends on the question alone.
pub(super) struct Prover<'a> {
    solver: Solver,
    budget: &'a Budget,
}

impl<'a> Prover<'a> {
    pub(super) fn new(budget: &'a Budget) -> Self {
        let memory = budget.left().saturating_mul(BYTES_PER_NODE).min(MOST_MEMORY);
        Self { solver: Solver::new().with_memory(memory as usize), budget }
    }

    /// The score clamped to `low..=high`, if one `part` in so many of the allowance finds it.
    fn solve(&mut self, position: &Position, [low, high]: [i32; 2], part: u64) -> Option<i32> {
        let (deadline, stop) = self.budget.interruptions();
        let (nodes, flag) = (self.budget.left().saturating_sub(self.solver.nodes()) / part, stop.flag());
        let limits = Limits::NONE.nodes(nodes.max(SMALL_SOLVE_NODES)).cancel(&flag);
        let limits = deadline.map_or(limits, |deadline| limits.deadline(deadline));
        self.solver.solve_between(position, low, high, &limits).ok()
    }

    /// Who wins. That is far cheaper than how soon, so it comes first.
    pub(super) fn result(&mut self, position: &Position) -> Option<Proof> {
        self.solve(position, [-1, 1], 1).map(|score| Proof { score, is_sharp: score == 0 })
    }

    /// The `result`, with how soon it comes if that is cheap enough.
    pub(super) fn sharpen(&mut self, position: &Position, result: Proof) -> Proof {
        let farthest = result.score * position.geometry().cells() as i32;
        let score = self.solve(position, [result.score.min(farthest), result.score.max(farthest)], 2);
        score.map_or(result, |score| Proof { score, is_sharp: true })
    }

    /// Whether the move that led to `child` keeps what is proven of its parent.
    pub(super) fn keeps(&mut self, child: &Position, parent: Proof) -> bool {
        self.solve(child, [-parent.score, 1 - parent.score], 1) == Some(-parent.score)
    }
}
