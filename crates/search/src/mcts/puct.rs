//! PUCT, as in `AlphaZero`: many trees grow in step, so that a network is asked about a leaf of each at once.
//!
//! Chance events are nodes, sampled by weight. What the searching seat cannot see is dealt several times over. Its
//! own choices up to the first chance event or rival's action are the same in every deal and share their nodes.
//! There the tree forks, with a branch for each deal.

use std::collections::VecDeque;

use parlour_core::{Encoding, Plane, Rng, Seat, ToMove};

use super::tree::{ROOT, Results, Tree};

/// The trees together stop growing here, at about 1.6 GB. Their leaves are then asked about again.
const MAX_NODES: usize = 64 << 20;

/// How a [`Puct`] searches.
#[derive(Clone, Copy, Debug)]
pub struct PuctSettings {
    /// The weight of the priors against the values, which are from -1 to 1.
    pub exploration: f32,
    /// The share of each root's priors that is Dirichlet noise.
    pub noise: f32,
    /// The noise's concentration, summed over the legal actions. The lower, the fewer actions get it.
    pub concentration: f32,
    /// How often what is hidden is dealt.
    pub deals: usize,
    /// Whether a tree is kept if the next position in its row is in it.
    pub reuse: bool,
}

/// The row of a batch that had no finite logit for a legal action, or a NaN, or a value that is not finite.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub struct BadEvaluation(pub usize);

/// A search of many positions. After [`Puct::begin`], it alternates [`Puct::ask`] and [`Puct::answer`]: once for
/// the roots, and once for each simulation.
pub struct Puct<G: Encoding> {
    settings: PuctSettings,
    rows: Vec<Row<G>>,
    is_at_roots: bool,
    observation_size: usize,
    action_count: usize,
    rng: Rng,
    scratch: Vec<G::Action>,
}

/// The search of one position.
struct Row<G> {
    /// A seat's action is its number, and chance's is its place among the legal outcomes. The appeal is the prior.
    tree: Tree<u32>,
    /// The root, in each deal.
    deals: Vec<G>,
    seat: Seat,
    /// The seat that acts in the leaf that was asked about, and its node unless the tree is full.
    /// `None` if the simulation reached the end of the game.
    leaf: Option<(Seat, Option<usize>)>,
}

impl<G: Encoding> Puct<G> {
    /// A search for games with the options of `start`.
    pub fn new(start: &G, settings: PuctSettings, seed: u64) -> Self {
        Self {
            settings,
            rows: Vec::new(),
            is_at_roots: true,
            observation_size: start.planes().iter().map(Plane::size).sum(),
            action_count: start.action_count(),
            rng: Rng::new(seed),
            scratch: Vec::new(),
        }
    }

    /// Sets the positions, in each of which a seat is to act. Only what that seat can see is read.
    pub fn begin<'a>(&mut self, states: impl ExactSizeIterator<Item = &'a G>) {
        let empty = || Row { tree: Tree::default(), deals: Vec::new(), seat: Seat::FIRST, leaf: None };
        self.rows.resize_with(states.len(), empty);
        self.is_at_roots = true;
        for (row, state) in self.rows.iter_mut().zip(states) {
            let seat = state.to_move().seat().unwrap_or(Seat::FIRST);
            let scene = G::TRAITS.hides_things.then(|| state.scene(Some(seat)));
            let is_same = |other: &G| match &scene {
                Some(scene) => other.to_move() == state.to_move() && other.scene(Some(seat)) == *scene,
                None => other == state,
            };
            if !(self.settings.reuse && row.move_root(is_same)) {
                row.tree.clear(0);
                row.deals.clear();
                match &scene {
                    Some(scene) => {
                        row.deals.resize_with(self.settings.deals, || G::imagine(scene, &mut self.rng));
                    }
                    None => row.deals.push(state.clone()),
                }
            }
            row.seat = seat;
        }
    }

    /// Drops the trees, as is needed when a question was left unanswered.
    pub fn forget(&mut self) {
        self.rows.clear();
    }

    /// Walks each tree to a leaf, and writes that over the zeros of its row. Where the walk ended the game, the
    /// root fills the row, so that every batch has one shape.
    pub fn ask(&mut self, observations: &mut [u8], masks: &mut [bool]) {
        let most_nodes = MAX_NODES / self.rows.len().max(1);
        let arrays = observations
            .chunks_exact_mut(self.observation_size)
            .zip(masks.chunks_exact_mut(self.action_count));
        for (row, (observation, mask)) in self.rows.iter_mut().zip(arrays) {
            let deal = if row.deals.len() > 1 { self.rng.below(row.deals.len()) } else { 0 };
            let mut state = row.deals[deal].clone();
            row.tree.start();
            row.leaf = if self.is_at_roots {
                Some((row.seat, Some(ROOT)))
            } else {
                row.descend(
                    &mut state,
                    deal,
                    self.settings.exploration,
                    most_nodes,
                    &mut self.rng,
                    &mut self.scratch,
                )
            };
            let (shown, seat) = row.leaf.map_or((&row.deals[0], row.seat), |(seat, _)| (&state, seat));
            shown.observe(seat, observation);
            shown.mark_legal(mask);
            if let Some((_, Some(at))) = row.leaf
                && row.tree[at].children().is_empty()
            {
                row.tree.expand(
                    at,
                    (0..).zip(&*mask).filter_map(|(number, &is_legal)| is_legal.then_some(number)),
                );
            }
        }
    }

    /// Takes a row of logits for each leaf. Its `values` are one for the seat that acts there, whose rivals share
    /// the opposite; or one for each seat, in turn order from that one.
    pub fn answer(&mut self, logits: &[f32], values: &[f32]) -> Result<(), BadEvaluation> {
        let width = values.len() / self.rows.len().max(1);
        let answers = logits.chunks_exact(self.action_count).zip(values.chunks_exact(width.max(1)));
        for (index, (row, (logits, values))) in self.rows.iter_mut().zip(answers).enumerate() {
            let Some((seat, node)) = row.leaf else { continue };
            let is_sound = values.iter().all(|value| value.is_finite())
                && node.is_none_or(|at| row.set_priors(at, logits, values[0].clamp(-1.0, 1.0)));
            if !is_sound {
                return Err(BadEvaluation(index));
            }
            if self.is_at_roots && self.settings.noise > 0.0 {
                row.add_noise(&self.settings, &mut self.rng);
            }
            if !self.is_at_roots || row.tree[ROOT].visits == 0 {
                row.tree.back_up(&by_seat(values, seat, row.deals[0].seats()), |_, _| {});
            }
        }
        self.is_at_roots = false;
        Ok(())
    }

    /// For each position, how often each action's number was visited.
    pub fn visits(&self) -> Vec<u32> {
        let mut visits = vec![0; self.rows.len() * self.action_count];
        for (row, visits) in self.rows.iter().zip(visits.chunks_exact_mut(self.action_count)) {
            row.tree.children(ROOT).iter().for_each(|child| visits[child.action as usize] = child.visits);
        }
        visits
    }

    /// For each position, the mean result of its simulations for the seat that acts.
    pub fn values(&self) -> Vec<f32> {
        let value = |row: &Row<G>| {
            let children = row.tree.children(ROOT).iter();
            let total: f32 = children.clone().map(|child| child.visits as f32 * child.mean).sum();
            total / children.map(|child| child.visits as f32).sum::<f32>()
        };
        self.rows.iter().map(value).collect()
    }
}

impl<G: Encoding> Row<G> {
    /// Plays down the tree to a seat's decision that is not in it. At the end of a game it backs the result up.
    #[inline]
    fn descend(
        &mut self,
        state: &mut G,
        deal: usize,
        exploration: f32,
        most_nodes: usize,
        rng: &mut Rng,
        scratch: &mut Vec<G::Action>,
    ) -> Option<(Seat, Option<usize>)> {
        let (mut node, mut is_shared) = (Some(ROOT), self.deals.len() > 1);
        let has_room = self.tree.len() < most_nodes;
        while state.to_move() != ToMove::Over {
            let chooser = state.to_move().seat();
            if is_shared && chooser != Some(self.seat) {
                is_shared = false;
                node = node.and_then(|at| self.branch(at, deal, self.deals.len(), has_room));
            }
            let Some(seat) = chooser else {
                let outcome = state.random_action(rng, scratch);
                scratch.clear();
                state.legal(scratch);
                let place = scratch.iter().position(|&legal| legal == outcome).expect("the outcome is legal");
                node = node.and_then(|at| self.branch(at, place, scratch.len(), has_room));
                state.play(outcome);
                continue;
            };
            let Some(at) = node.filter(|&at| !self.tree[at].children().is_empty()) else {
                return Some((seat, node.filter(|_| has_room)));
            };
            let curiosity = exploration * (self.tree[at].visits as f32).sqrt();
            let child = self.tree.most_urgent_child(at, |child| {
                2.0 + child.mean + curiosity * child.appeal / (1 + child.visits) as f32
            });
            self.tree.enter(child, seat);
            state.play(state.action(self.tree[child].action as usize).expect("a legal number has an action"));
            node = Some(child);
        }
        let (winners, seats, mut results) = (state.winners()?, state.seats(), Results::default());
        for seat in Seat::all(seats) {
            results[seat.index()] = winners.reward(seat, seats) as f32;
        }
        self.tree.back_up(&results, |_, _| {});
        None
    }

    /// Enters the child in this `place` of a node where nobody chooses among `count`.
    fn branch(&mut self, at: usize, place: usize, count: usize, has_room: bool) -> Option<usize> {
        if self.tree[at].children().is_empty() && has_room {
            self.tree.expand(at, 0..count as u32);
        }
        self.tree[at].children().nth(place).inspect(|&child| self.tree.enter(child, self.seat))
    }

    /// The softmax of the legal actions' logits, if they have one. An untried action is worth what its position is.
    #[inline]
    fn set_priors(&mut self, at: usize, logits: &[f32], value: f32) -> bool {
        let children = self.tree.children_mut(at);
        let top =
            children.iter().map(|child| logits[child.action as usize]).fold(f32::NEG_INFINITY, f32::max);
        let mut total = 0.0;
        for child in &mut *children {
            child.appeal = (logits[child.action as usize] - top).exp();
            total += child.appeal;
            if child.visits == 0 {
                child.mean = value;
            }
        }
        for child in children {
            child.appeal /= total;
        }
        total.is_finite()
    }

    fn add_noise(&mut self, settings: &PuctSettings, rng: &mut Rng) {
        let children = self.tree.children_mut(ROOT);
        let shape = f64::from(settings.concentration) / children.len() as f64;
        let draws: Vec<_> = children.iter().map(|_| gamma(shape, rng).max(f64::MIN_POSITIVE)).collect();
        let total: f64 = draws.iter().sum();
        for (child, draw) in children.iter_mut().zip(draws) {
            child.appeal += settings.noise * ((draw / total) as f32 - child.appeal);
        }
    }

    /// Makes the nearest position that `is_wanted` the root, if the tree has one. Where things are hidden it looks
    /// only through the seat's own actions, after which its deals are as likely as before.
    fn move_root(&mut self, is_wanted: impl Fn(&G) -> bool) -> bool {
        let mut waiting = VecDeque::from_iter((!self.deals.is_empty()).then(|| (ROOT, self.deals.clone())));
        while let Some((at, deals)) = waiting.pop_front() {
            let (state, mut outcomes) = (&deals[0], Vec::new());
            if G::TRAITS.hides_things && state.to_move() != ToMove::Seat(self.seat) {
                continue;
            }
            if is_wanted(state) {
                self.tree.keep_below(at);
                self.deals = deals;
                return true;
            }
            if state.to_move() == ToMove::Chance {
                state.legal(&mut outcomes);
            }
            for child in self.tree[at].children().filter(|&child| self.tree[child].visits > 0) {
                let number = self.tree[child].action as usize;
                let Some(action) = outcomes.get(number).copied().or_else(|| state.action(number)) else {
                    continue;
                };
                let mut after = deals.clone();
                for state in &mut after {
                    state.play(action);
                }
                waiting.push_back((child, after));
            }
        }
        false
    }
}

#[inline]
fn by_seat(values: &[f32], seat: Seat, seats: usize) -> Results {
    let mut results = Results::default();
    for later in 0..seats {
        let value = values.get(later).copied().unwrap_or(-values[0] / (seats - 1) as f32);
        let index = seat.index() + later;
        results[if index < seats { index } else { index - seats }] = value.clamp(-1.0, 1.0);
    }
    results
}

/// A draw from the gamma distribution, by Marsaglia and Tsang's method for `shape + 1`, scaled down.
fn gamma(shape: f64, rng: &mut Rng) -> f64 {
    let mode = shape + 2.0 / 3.0;
    let mut open = || 1.0 - rng.fraction();
    loop {
        let normal = (-2.0 * open().ln()).sqrt() * (std::f64::consts::TAU * open()).cos();
        let cube = (1.0 + normal / (9.0 * mode).sqrt()).powi(3);
        if cube > 0.0 && open().ln() < normal * normal / 2.0 + mode * (1.0 - cube + cube.ln()) {
            return mode * cube * open().powf(1.0 / shape);
        }
    }
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn gamma_draws_have_their_shape_as_mean_and_variance() {
        let mut rng = Rng::new(1);
        for shape in [0.1, 1.5] {
            let draws: Vec<_> = (0..40_000).map(|_| gamma(shape, &mut rng)).collect();
            let mean = draws.iter().sum::<f64>() / 40_000.0;
            let variance = draws.iter().map(|draw| (draw - mean).powi(2)).sum::<f64>() / 40_000.0;
            assert!(
                [mean, variance].iter().all(|moment| (moment / shape - 1.0).abs() < 0.1),
                "{mean} {variance}"
            );
        }
    }
}
