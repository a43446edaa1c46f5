//! Training data: nodes from real searches, with what each of their moves costs when it is tried first.

use std::cell::RefCell;
use std::sync::atomic::AtomicU64;
use std::sync::atomic::Ordering::Relaxed;

use super::random::Random;
use crate::book::Book;
use crate::children::Children;
use crate::geometry::Geometry;
use crate::kernel::Kernel;
use crate::leaves::LeafTable;
use crate::limits::{Limits, Progress};
use crate::network::Inference;
use crate::node::Node;
use crate::order::Queue;
use crate::position::Position;
use crate::search::{Entry, Outcome, Recurse, Search};
use crate::shape::{Shape, Standard};
use crate::table::MainTable;
use crate::team::Team;

/// The words of the two tables together: few, as they are copied for every move that is measured.
const WORDS: usize = 1 << 13;
/// Each random opening is searched for this many nodes, so that the samples come from many of them.
const NODES_PER_OPENING: u64 = 60_000;
/// A move is given up on when it has cost this many times as much as the best one.
const PATIENCE: u64 = 4;

/// A node that reaches its target.
#[derive(Clone, Copy)]
pub(super) struct Sample {
    pub(super) node: Node<u64>,
    pub(super) target: i32,
    /// For each move, the nodes that it takes to reach the target when that move is tried first;
    /// 0 if the tables already rule it out.
    pub(super) costs: [u32; 7],
}

impl Sample {
    pub(super) const BYTES: usize = 48;

    pub(super) fn to_bytes(self) -> Vec<u8> {
        let words = [self.node.mine, self.node.empty].map(u64::to_le_bytes);
        let costs = self.costs.map(u32::to_le_bytes);
        [words.as_flattened(), &self.target.to_le_bytes(), costs.as_flattened()].concat()
    }

    pub(super) fn from_bytes(bytes: &[u8; Self::BYTES]) -> Option<Self> {
        let (words, numbers) = (bytes.as_chunks::<8>().0, bytes[16..].as_chunks::<4>().0);
        let node = node(u64::from_le_bytes(words[0]), u64::from_le_bytes(words[1]))?;
        let costs = std::array::from_fn(|index| u32::from_le_bytes(numbers[index + 1]));
        Some(Self { node, target: i32::from_le_bytes(numbers[0]), costs })
    }

    pub(super) fn costs(&self) -> &[u32] {
        &self.costs[..self.node.moves.count_ones() as usize]
    }

    pub(super) fn mirrored(mut self) -> Option<Self> {
        let layout = Standard.layout();
        self.costs[..self.node.moves.count_ones() as usize].reverse();
        Some(Self { node: node(layout.mirror(self.node.mine), layout.mirror(self.node.empty))?, ..self })
    }
}

/// One node in this many is sampled, with `ply` tokens on the board.
pub(super) fn rarity(ply: u32) -> u64 {
    1 << ((ply.clamp(14, 26) - 11) / 3)
}

fn node(mine: u64, empty: u64) -> Option<Node<u64>> {
    let mut position = Position::new(Geometry::STANDARD);
    (position.mine, position.occupied) = (mine.into(), (Standard.layout().board ^ empty).into());
    Standard.layout().root(&position).ok()
}

/// The state of the sampling, which the kernel below can reach only from outside the search.
struct Log {
    random: Random,
    samples: Vec<Sample>,
}

thread_local! {
    static TABLES: Vec<AtomicU64> = (0..WORDS).map(|_| AtomicU64::new(0)).collect();
    static LOG: RefCell<Log> = const { RefCell::new(Log { random: Random(0), samples: Vec::new() }) };
}

fn copy(words: &[AtomicU64]) -> Vec<AtomicU64> {
    words.iter().map(|word| AtomicU64::new(word.load(Relaxed))).collect()
}

/// The portable kernel, which measures some of the nodes that it passes.
struct Sampling;

impl Inference for Sampling {}

impl Recurse<Standard> for Sampling {
    fn recurse(search: &mut Search<Standard>, node: &Node<u64>, target: i32) -> Outcome {
        // The choice must not depend on how the search fares, or the network would learn only its failures.
        let chosen =
            node.moves.count_ones() > 1 && LOG.with_borrow_mut(|log| log.random.below(rarity(node.ply)) == 0);
        let settled = || Children::new().expand::<u64>(&Standard, node, target).is_break();
        let snapshot = (chosen && !settled()).then(|| TABLES.with(|words| copy(words)));
        let before = search.nodes();
        let score = search.visit::<u64, Self>(node, target)?;
        let work = search.nodes() - before;
        if let Some(words) = snapshot.filter(|_| score >= target && work > 1) {
            LOG.with_borrow_mut(|log| log.samples.extend(measure(&words, node, target, work)));
        }
        Ok(score)
    }
}

/// The samples from one random opening.
pub(super) fn from_opening(random: &mut Random) -> Vec<Sample> {
    TABLES.with(|words| words.iter().for_each(|word| word.store(0, Relaxed)));
    let columns: Vec<_> = (0..3 + random.below(16)).map(|_| random.below(7) as usize).collect();
    let position = Position::from_columns(Geometry::STANDARD, columns).ok();
    let Some(Ok(root)) = position.map(|position| Standard.layout().root(&position)) else {
        return Vec::new();
    };
    LOG.with_borrow_mut(|log| log.random = Random(random.below(1 << 32)));
    let mut target = if random.below(3) == 0 { random.below(10) as i32 - 4 } else { random.below(2) as i32 };
    let (mut budget, mut rising) = (NODES_PER_OPENING, None);
    while let (Ok(score), nodes) =
        TABLES.with(|words| search(words, Sampling::recurse, &root, target, budget))
    {
        if *rising.get_or_insert(score >= target) != (score >= target) {
            break;
        }
        (target, budget) = (if score >= target { score + 1 } else { score }, budget.saturating_sub(nodes));
    }
    LOG.with_borrow_mut(|log| std::mem::take(&mut log.samples))
}

/// Tries each move first, with the tables as they were, so that a move gets credit for its transpositions.
fn measure(words: &[AtomicU64], node: &Node<u64>, target: i32, work: u64) -> Option<Sample> {
    let mut children = Children::new();
    children.expand::<u64>(&Standard, node, target).continue_value()?;
    let mut queue = Queue::new::<Sampling>(&Standard, node, &children, (1 << children.count) - 1, target);
    let (main, leaves) = tables(words);
    let (mut best, mut results) = (work, [None; 7]);
    while let Some(index) = queue.pop() {
        let key = children.keys.get(index);
        if leaves.get(key).merge(main.get(key)).settles(1 - target).is_some() {
            continue;
        }
        let budget = PATIENCE * best + 2048 / rarity(node.ply);
        let child = children.node(&Standard, node, index);
        let (outcome, nodes) = search(&copy(words), Kernel::default().entry(), &child, 1 - target, budget);
        // A search that is given up on would typically have taken twice as long.
        let (reaches, nodes) = outcome.map_or((false, 2 * nodes), |score| (-score >= target, nodes));
        results[index] = Some((reaches, nodes));
        best = if reaches { best.min(nodes) } else { best };
    }
    // After a move that fails the search goes on, and seldom straight to the best one.
    let cost = |(reaches, nodes)| (1 + nodes + if reaches { 0 } else { best * 3 / 2 }) as u32;
    let costs = results.map(|result| result.map_or(0, cost));
    (results.iter().flatten().count() > 1).then_some(Sample { node: *node, target, costs })
}

fn tables(words: &[AtomicU64]) -> (MainTable<'_>, LeafTable<'_>) {
    let (main, leaves) = words.split_at(WORDS / 2);
    (MainTable::new(main, Geometry::STANDARD), LeafTable::new(leaves))
}

fn search(
    words: &[AtomicU64],
    entry: Entry<Standard>,
    node: &Node<u64>,
    target: i32,
    budget: u64,
) -> (Outcome, u64) {
    let (main, leaves) = tables(words);
    let team = Team::new(main, Book::EMPTY, &Limits::NONE, Progress { nodes: 0, lower: 0, upper: 0 }, 1);
    let mut search = Search::new(Standard, &team, leaves, budget);
    (entry(&mut search, node, target), search.nodes())
}
