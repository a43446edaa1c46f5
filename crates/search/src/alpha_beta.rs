//! Iterative-deepening alpha-beta for two sides that alternate. A move may be a whole turn.

use std::cmp::Reverse;

use crate::transposition::{Bound, Transposition, Transpositions};
use crate::{Budget, Value};

/// A position, seen by the side to move.
pub trait Node: Sized {
    /// What a side does before the other's turn.
    type Move: Copy;

    /// The true value, if it needs no search. A node with no outcome has at least one move.
    fn outcome(&self) -> Option<Value>;

    /// Appends the moves worth searching, each with its promise. The most promising is tried first.
    fn expand(&self, moves: &mut Vec<(Self::Move, i32)>) -> Expansion;

    /// The position after a move, seen by the other side.
    #[must_use]
    fn after(&self, chosen: Self::Move) -> Self;

    /// A guess at the value.
    fn estimate(&self) -> Value;

    /// A well-mixed hash of the position.
    fn key(&self) -> u64;
}

/// Whether the side to move had a real choice.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
#[non_exhaustive]
pub enum Expansion {
    /// It had.
    Free,
    /// It must answer a threat, which costs the search no depth.
    Forced,
}

/// A principal-variation search, and the table that it keeps between calls.
pub struct AlphaBeta {
    table: Transpositions,
}

impl AlphaBeta {
    /// A search with a table of `entries` entries, 16 bytes each.
    pub fn with_table(entries: usize) -> Self {
        Self { table: Transpositions::new(entries) }
    }

    /// A search with no table, for small trees.
    pub fn without_table() -> Self {
        Self::with_table(0)
    }

    /// Empties the table.
    pub fn forget(&mut self) {
        self.table.clear();
    }

    /// The best of `moves` within `max_depth` and `budget`. Depth 1 always completes.
    ///
    /// # Panics
    /// If there are no moves.
    pub fn best<N: Node>(
        &mut self,
        root: &N,
        moves: &[N::Move],
        max_depth: u32,
        budget: &mut Budget,
    ) -> (N::Move, Value) {
        Search::new(&mut self.table, budget).deepen(root, moves, max_depth, false)[0]
    }

    /// As [`AlphaBeta::best`], but every move gets its value at one depth. The best comes first.
    pub fn rank<N: Node>(
        &mut self,
        root: &N,
        moves: &[N::Move],
        max_depth: u32,
        budget: &mut Budget,
    ) -> Vec<(N::Move, Value)> {
        Search::new(&mut self.table, budget).deepen(root, moves, max_depth, true)
    }
}

struct Search<'a, N: Node> {
    table: &'a mut Transpositions,
    budget: &'a mut Budget,
    /// The moves of every node on the current path.
    moves: Vec<(N::Move, i32)>,
    /// Leaves that were only estimated. An iteration that adds none has solved the position.
    estimates: u64,
}

impl<'a, N: Node> Search<'a, N> {
    fn new(table: &'a mut Transpositions, budget: &'a mut Budget) -> Self {
        Self { table, budget, moves: Vec::new(), estimates: 0 }
    }

    fn deepen(
        &mut self,
        root: &N,
        moves: &[N::Move],
        max_depth: u32,
        value_all: bool,
    ) -> Vec<(N::Move, Value)> {
        let mut ranked: Vec<_> = moves.iter().map(|&chosen| (chosen, -Value::INFINITE)).collect();
        for depth in 0..max_depth.clamp(1, u8::MAX.into()) as u8 {
            let estimates_before = self.estimates;
            let Some(deeper) = self.iteration(root, &ranked, depth, value_all) else { break };
            ranked = deeper;
            let mut open = ranked.iter().map(|(_, value)| value.moves_to_end().is_none());
            let settled = if value_all {
                !open.any(|open| open)
            } else {
                open.next() != Some(true) || moves.len() == 1
            };
            if settled || self.estimates == estimates_before || self.budget.is_exhausted() {
                break;
            }
        }
        ranked
    }

    /// Ranks the root's moves, or gives up if the budget ends before the result is better than the last.
    fn iteration(
        &mut self,
        root: &N,
        previous: &[(N::Move, Value)],
        depth: u8,
        value_all: bool,
    ) -> Option<Vec<(N::Move, Value)>> {
        let mut ranked = Vec::with_capacity(previous.len());
        let mut alpha = -Value::INFINITE;
        for &(chosen, _) in previous {
            let is_first = value_all || ranked.is_empty();
            let Some(value) = self.child(&root.after(chosen), depth, 1, (alpha, Value::INFINITE), is_first)
            else {
                // The last iteration's best was tried first, so any move that has beaten it since is better.
                if is_first {
                    return None;
                }
                // A move that is still open is better than one that has just been proved to lose.
                if alpha.moves_to_end().is_some() && alpha.points() < 0 {
                    ranked.push((chosen, previous[0].1));
                }
                break;
            };
            ranked.push((chosen, if value > alpha { value } else { -Value::INFINITE }));
            if !value_all {
                alpha = alpha.max(value);
            }
        }
        ranked.sort_by_key(|&(_, value)| Reverse(value));
        Some(ranked)
    }

    /// A move's value for its mover. Later moves are first only tested for being better at all.
    #[inline]
    fn child(
        &mut self,
        node: &N,
        depth: u8,
        ply: i32,
        (alpha, beta): (Value, Value),
        is_first: bool,
    ) -> Option<Value> {
        if !is_first && depth > 0 && beta.0 - 1 > alpha.0 {
            let bound = -self.value(node, depth, ply, Value(-alpha.0 - 1), -alpha)?;
            if bound <= alpha || bound >= beta {
                return Some(bound);
            }
        }
        Some(-self.value(node, depth, ply, -beta, -alpha)?)
    }

    /// Fail-soft negamax, with wins counted from the root. `None` when the budget ends.
    fn value(&mut self, node: &N, depth: u8, ply: i32, alpha: Value, beta: Value) -> Option<Value> {
        let may_go_on = self.budget.spend(1);
        if let Some(outcome) = node.outcome() {
            return Some(outcome.delayed(ply));
        }
        if depth == 0 {
            self.estimates += 1;
            return Some(node.estimate());
        }
        if !may_go_on {
            return None;
        }
        let key = node.key();
        let known = self.table.get(key);
        if let Some(entry) = known.filter(|entry| entry.depth >= depth || !entry.estimated) {
            let value = entry.value.delayed(ply);
            let decides = match entry.bound {
                Bound::Exact => true,
                Bound::AtLeast => value >= beta,
                Bound::AtMost => value <= alpha,
            };
            if decides {
                self.estimates += u64::from(entry.estimated);
                return Some(value);
            }
        }

        let estimates_before = self.estimates;
        let first = self.moves.len();
        let found = self.best_child(node, depth, ply, (alpha, beta), known.map_or(0, |entry| entry.best));
        self.moves.truncate(first);
        let (best, value) = found?;
        let bound = match value {
            value if value >= beta => Bound::AtLeast,
            value if value <= alpha => Bound::AtMost,
            _ => Bound::Exact,
        };
        let estimated = self.estimates > estimates_before;
        self.table.put(Transposition { key, value: value.delayed(-ply), depth, bound, best, estimated });
        Some(value)
    }

    /// Searches `node`'s moves, the one at `hint` first, and gives the best one's place and value.
    #[inline]
    fn best_child(
        &mut self,
        node: &N,
        depth: u8,
        ply: i32,
        window: (Value, Value),
        hint: u8,
    ) -> Option<(u8, Value)> {
        let (mut alpha, beta) = window;
        let first = self.moves.len();
        let depth = if node.expand(&mut self.moves) == Expansion::Forced { depth } else { depth - 1 };
        self.moves[first..].sort_unstable_by_key(|&(_, promise)| Reverse(promise));
        let count = self.moves.len() - first;
        let hint = usize::from(hint).min(count - 1);
        let mut best = (hint, -Value::INFINITE);
        for place in std::iter::once(hint).chain((0..count).filter(|&place| place != hint)) {
            let value = self.child(
                &node.after(self.moves[first + place].0),
                depth,
                ply + 1,
                (alpha, beta),
                place == hint,
            )?;
            if value > best.1 {
                best = (if value > alpha { place } else { best.0 }, value);
                alpha = alpha.max(value);
                if alpha >= beta {
                    break;
                }
            }
        }
        Some((u8::try_from(best.0).unwrap_or(0), best.1))
    }
}

#[cfg(test)]
mod tests {
    use parlour_core::{Rng, Thinking};

    use super::*;

    /// A tree of three moves a node, with arbitrary values and many transpositions.
    #[derive(Clone, Copy)]
    struct Tree {
        seed: u64,
        place: u64,
        ply: u64,
    }

    impl Node for Tree {
        type Move = u64;

        fn outcome(&self) -> Option<Value> {
            (self.ply == 7).then(|| self.estimate())
        }
        fn expand(&self, moves: &mut Vec<(u64, i32)>) -> Expansion {
            moves.extend([(0, 1), (1, 3), (5, 2)]);
            Expansion::Free
        }
        fn after(&self, step: u64) -> Self {
            Self { place: self.place + step, ply: self.ply + 1, ..*self }
        }
        fn estimate(&self) -> Value {
            Value::estimate((self.key() % 201) as i32 - 100)
        }
        fn key(&self) -> u64 {
            Rng::stream(self.seed, self.place * 8 + self.ply).next_u64()
        }
    }

    fn minimax(tree: Tree) -> Value {
        tree.outcome()
            .unwrap_or_else(|| [0, 1, 5].map(|step| -minimax(tree.after(step))).into_iter().max().unwrap())
    }

    fn budget(nodes: u64) -> Budget {
        Budget::new(&Thinking::new(Rng::new(0)), nodes)
    }

    #[test]
    fn pruning_and_the_table_change_no_value() {
        for (seed, entries) in (0..12).zip([0, 8, 4096].into_iter().cycle()) {
            let root = Tree { seed, place: 0, ply: 0 };
            let (best, value) =
                AlphaBeta::with_table(entries).best(&root, &[0, 1, 5], 99, &mut budget(u64::MAX));
            assert_eq!((value, value), (minimax(root), -minimax(root.after(best))));
            for (step, value) in
                AlphaBeta::with_table(entries).rank(&root, &[0, 1, 5], 99, &mut budget(u64::MAX))
            {
                assert_eq!(value, -minimax(root.after(step)));
            }
        }
    }

    #[test]
    fn an_empty_budget_still_gives_the_best_move_at_depth_one() {
        let root = Tree { seed: 1, place: 0, ply: 0 };
        let (_, value) = AlphaBeta::without_table().best(&root, &[0, 1, 5], 99, &mut budget(0));
        assert_eq!(Some(value), [0, 1, 5].map(|step| -root.after(step).estimate()).into_iter().max());
    }
}
