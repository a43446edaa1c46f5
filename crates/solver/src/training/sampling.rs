//! Makes samples, by searching random openings and stopping here and there to try every move.

use std::cell::RefCell;
use std::sync::atomic::AtomicU64;
use std::sync::atomic::Ordering::Relaxed;

use super::random::Random;
use super::samples::{Sample, rarity};
use crate::bits::Word;
use crate::book::Book;
use crate::children::Children;
use crate::geometry::MAX_WIDTH;
use crate::history::History;
use crate::kernel::Kernel;
use crate::leaves::{Bound, LeafTable};
use crate::limits::{Limits, Progress};
use crate::network::Inference;
use crate::network::linear::Places;
use crate::node::Node;
use crate::order::Choice;
use crate::position::Position;
use crate::search::{Recurse, Search, SearchFn, SearchResult};
use crate::shape::Shape;
use crate::table::MainTable;
use crate::team::Team;

/// The words of the two tables together: few, as they are copied for every move that is measured.
const WORDS: usize = 1 << 12;
/// Each random opening is searched for this many nodes, so that the samples come from many of them.
const NODES_PER_OPENING: u64 = 20_000;
/// A move is given up on when it has cost this many times as much as the best one.
const PATIENCE: u64 = 3;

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

impl<S: Shape> Recurse<S> for Sampling {
    fn recurse(search: &mut Search<S>, node: &Node<S::Word>, target: i32) -> SearchResult {
        let shape = search.shape();
        // The choice must not depend on how the search fares, or the network would learn only its failures.
        let rarity = rarity(shape.layout().depth(node.ply, target));
        let is_ranked = shape.layout().geometry.win_at(node.ply + 6) >= target;
        let chosen = is_ranked && LOG.with_borrow_mut(|log| log.random.below(rarity) == 0);
        let settled = || Children::new().expand::<S::Word>(&shape, node, target).is_break();
        let snapshot = (chosen && !settled()).then(|| TABLES.with(|words| copy(words)));
        let before = search.nodes();
        let score = search.visit::<S::Word, Self>(node, target)?;
        let work = search.nodes() - before;
        if let Some(words) = snapshot.filter(|_| score >= target && work > 1) {
            LOG.with_borrow_mut(|log| log.samples.extend(measure(shape, &words, node, target, work)));
        }
        Ok(score)
    }
}

/// Random moves, none of which lets the opponent win at once.
fn opening<S: Shape>(shape: S, random: &mut Random) -> Option<Node<S::Word>> {
    let layout = shape.layout();
    let mut position = Position::new(layout.geometry);
    for _ in 0..3 + random.below(layout.geometry.cells() as u64 * 2 / 3 - 12) {
        let children = position.children().map(|(_, child)| child);
        let quiet: Vec<_> = children.filter(|child| layout.root(child).is_ok()).collect();
        position = *quiet.get(random.below(quiet.len() as u64) as usize)?;
    }
    layout.root(&position).ok()
}

/// The samples from one random opening.
pub(super) fn from_opening<S: Shape>(shape: S, random: &mut Random) -> Vec<Sample> {
    TABLES.with(|words| words.iter().for_each(|word| word.store(0, Relaxed)));
    let Some(root) = opening(shape, random) else { return Vec::new() };
    LOG.with_borrow_mut(|log| log.random = Random(random.below(1 << 32)));
    // Half of the searches are for the result, and half for a win within five to twelve turns.
    let soon = shape.layout().geometry.win_at(root.ply + 8 + random.below(16) as u32);
    let win = if random.below(2) == 0 { 1 } else { soon.max(1) };
    let mut target = if random.below(2) == 0 { win } else { 1 - win };
    let (mut budget, mut rising) = (NODES_PER_OPENING, None);
    while let (Ok(score), nodes) =
        TABLES.with(|words| search(shape, words, Sampling::recurse, &root, target, budget))
    {
        if *rising.get_or_insert(score >= target) != (score >= target) {
            break;
        }
        (target, budget) = (if score >= target { score + 1 } else { score }, budget.saturating_sub(nodes));
    }
    LOG.with_borrow_mut(|log| std::mem::take(&mut log.samples))
}

/// Tries each move first, with the tables as they were, so that a move gets credit for its transpositions.
fn measure<S: Shape>(
    shape: S,
    words: &[AtomicU64],
    node: &Node<S::Word>,
    target: i32,
    work: u64,
) -> Option<Sample> {
    let (layout, mut children) = (shape.layout(), Children::new());
    children.expand::<S::Word>(&shape, node, target).continue_value()?;
    if children.count == 1 {
        return None;
    }
    let mut queue = Choice { shape, node, children: &children, target, history: None }
        .rank::<S::Word, Sampling>(&Places::new(&layout), (1 << children.count) - 1);
    let (main, leaves) = tables(shape, words);
    let (mut best, mut results) = (work, [None; MAX_WIDTH]);
    while let Some(index) = queue.pop() {
        let (child, bound) = (children.node(&shape, node, index), Bound::new(node.ply, target));
        let known = leaves.get(layout.leaf_key::<S::Key>(node, child.last, child.moves));
        let record = main.get(layout.key::<S::Key>(child.mine, child.empty));
        if known.implies(bound) || known.implies(bound.opposite()) || record.settles(1 - target).is_some() {
            continue;
        }
        let budget = PATIENCE * best + 1024 / rarity(layout.depth(node.ply, target));
        let (outcome, nodes) =
            search(shape, &copy(words), Kernel::default().entry(), &child, 1 - target, budget);
        // A search that is given up on would typically have taken twice as long.
        let (reaches, nodes) = outcome.map_or((false, 2 * nodes), |score| (-score >= target, nodes));
        // A forced reply costs next to nothing.
        let nodes = nodes - u64::from(child.moves.count() == 1);
        results[index] = Some((reaches, nodes));
        best = if reaches { best.min(nodes) } else { best };
    }
    // After a move that fails the search goes on, and seldom straight to the best one.
    let cost = |(reaches, nodes)| (1 + nodes + if reaches { 0 } else { best * 3 / 2 }) as u32;
    let costs = results.map(|result| result.map_or(0, cost));
    let mut position = Position::new(layout.geometry);
    (position.mine, position.occupied) = (node.mine.into(), (layout.board ^ node.empty).into());
    (results.iter().flatten().count() > 1).then_some(Sample { position, target, costs })
}

/// These are too small to tell all keys apart, but a rare mistake does a sample no harm.
fn tables<S: Shape>(shape: S, words: &[AtomicU64]) -> (MainTable<'_>, LeafTable<'_>) {
    let (main, leaves) = words.split_at(WORDS / 2);
    (MainTable::new(main, shape.layout().geometry), LeafTable::new(leaves))
}

fn search<S: Shape>(
    shape: S,
    words: &[AtomicU64],
    entry: SearchFn<S>,
    node: &Node<S::Word>,
    target: i32,
    budget: u64,
) -> (SearchResult, u64) {
    let (main, leaves) = tables(shape, words);
    let team = Team::new(main, Book::EMPTY, &Limits::NONE, Progress { nodes: 0, lower: 0, upper: 0 }, 1);
    let history = History::default();
    let mut search = Search::new(shape, &team, leaves, &history, budget);
    (entry(&mut search, node, target), search.nodes())
}
