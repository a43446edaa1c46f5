//! The tree of a Monte Carlo search, and the path of its current simulation.

use std::ops::{Index, Range};

use parlour_core::Seat;

pub(super) const ROOT: usize = 0;

/// A result for each seat.
pub(super) type Results = [f32; 8];

#[derive(Clone, Copy)]
pub(super) struct Node<A> {
    pub(super) action: A,
    pub(super) visits: u32,
    /// The mean result for the seat that took the action.
    pub(super) mean: f32,
    /// What draws the search here beside the mean: an uncertainty, or a prior.
    pub(super) appeal: f32,
    first_child: u32,
    children: u32,
}

impl<A> Node<A> {
    fn new(action: A) -> Self {
        Self { action, visits: 0, mean: 0.0, appeal: 0.0, first_child: 0, children: 0 }
    }

    /// Where its children are in the tree.
    #[inline]
    pub(super) fn children(&self) -> Range<usize> {
        self.first_child as usize..(self.first_child + self.children) as usize
    }
}

pub(super) struct Tree<A> {
    /// The root first, then each node's children side by side.
    nodes: Vec<Node<A>>,
    /// The nodes of the current simulation, each with the seat that chose it.
    path: Vec<(usize, Seat)>,
}

impl<A> Default for Tree<A> {
    fn default() -> Self {
        Self { nodes: Vec::new(), path: Vec::new() }
    }
}

impl<A: Copy> Tree<A> {
    /// Leaves only a root. That has no action of its own, and `any_action` fills its place.
    pub(super) fn clear(&mut self, any_action: A) {
        self.nodes.clear();
        self.nodes.push(Node::new(any_action));
    }

    /// Makes a node the root, and drops all that is not below it.
    pub(super) fn keep_below(&mut self, root: usize) {
        let (mut kept, mut next) = (vec![self.nodes[root]], 0);
        while let Some(children) = kept.get(next).map(Node::children) {
            kept[next].first_child = kept.len() as u32;
            kept.extend_from_slice(&self.nodes[children]);
            next += 1;
        }
        self.nodes = kept;
    }

    #[inline]
    pub(super) fn len(&self) -> usize {
        self.nodes.len()
    }

    #[inline]
    pub(super) fn children(&self, at: usize) -> &[Node<A>] {
        &self.nodes[self.nodes[at].children()]
    }

    #[inline]
    pub(super) fn children_mut(&mut self, at: usize) -> &mut [Node<A>] {
        let children = self.nodes[at].children();
        &mut self.nodes[children]
    }

    /// Gives a leaf its children.
    #[inline]
    pub(super) fn expand(&mut self, at: usize, actions: impl Iterator<Item = A>) {
        let first = self.nodes.len();
        self.nodes.extend(actions.map(Node::new));
        (self.nodes[at].first_child, self.nodes[at].children) =
            (first as u32, (self.nodes.len() - first) as u32);
    }

    /// The child with the greatest `urgency`, which must not be negative.
    #[inline]
    pub(super) fn most_urgent_child(&self, at: usize, urgency: impl Fn(&Node<A>) -> f32) -> usize {
        // Positive floats order as their bits do, so one integer maximum finds the child without a branch.
        let children = self.children(at).iter().zip(self.nodes[at].first_child..);
        let ranks =
            children.map(|(child, index)| u64::from(urgency(child).to_bits()) << 32 | u64::from(index));
        ranks.fold(0, u64::max) as u32 as usize
    }

    /// Begins a simulation at the root.
    #[inline]
    pub(super) fn start(&mut self) {
        self.path.clear();
        self.path.push((ROOT, Seat::FIRST));
    }

    /// Takes the simulation on to a node. One that chance chose may have any `chooser`.
    #[inline]
    pub(super) fn enter(&mut self, at: usize, chooser: Seat) {
        self.path.push((at, chooser));
    }

    /// Counts the simulation in each node of its path, and shows that node to `then` with the new result's weight.
    #[inline]
    pub(super) fn back_up(&mut self, results: &Results, then: impl Fn(&mut Node<A>, f32)) {
        for &(at, chooser) in &self.path {
            let node = &mut self.nodes[at];
            node.visits += 1;
            let weight = 1.0 / node.visits as f32;
            node.mean = node.mean * (1.0 - weight) + results[chooser.index()] * weight;
            then(node, weight);
        }
    }
}

impl<A> Index<usize> for Tree<A> {
    type Output = Node<A>;

    #[inline]
    fn index(&self, at: usize) -> &Node<A> {
        &self.nodes[at]
    }
}
