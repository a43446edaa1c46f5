//! Many games stepped together.

use std::sync::{Arc, Mutex, PoisonError};

use parlour_catalog::{AnyGame, OpponentSpec};
use parlour_core::{Encoding, Plane, Rng, Sandbox, Seat, Stop, Thinking};

use super::position::{AnyPosition, numbered};
use super::threads::on_threads;

/// The work is cut into this many pieces for each thread, since some games take longer than others.
const PIECES_PER_THREAD: usize = 4;
/// A piece's games stay in the cache from one pass to the next.
const MOST_IN_A_PIECE: usize = 64;
/// A large mask is nearly all false, and so many of its flags are passed over in one step.
const FLAGS_AT_ONCE: usize = 32;

pub(crate) struct BatchSettings {
    pub(crate) size: usize,
    pub(crate) seed: u64,
    pub(crate) threads: usize,
    /// The caller's actions after which a game is cut off.
    pub(crate) max_steps: u64,
    pub(crate) rival: Option<Rival>,
}

/// A built-in level that plays every seat but the caller's.
pub(crate) struct Rival {
    pub(crate) game: &'static dyn AnyGame,
    /// One that `game` has.
    pub(crate) level: OpponentSpec,
    /// The caller's seat; `None` draws one for each game.
    pub(crate) seat: Option<Seat>,
    /// The last thing that it has said in this step.
    pub(crate) remark: Mutex<Option<String>>,
}

/// What a step gives, a row for each game.
pub(crate) struct Arrays {
    pub(crate) observations: Vec<u8>,
    pub(crate) masks: Vec<bool>,
    pub(crate) seats: Vec<u8>,
    pub(crate) rewards: Vec<f32>,
    pub(crate) earned: Vec<f32>,
    pub(crate) done: Vec<bool>,
    pub(crate) truncated: Vec<bool>,
    /// The last position of each game that was cut off.
    pub(crate) cut_off: Vec<(usize, Box<dyn AnyPosition>)>,
    pub(crate) remark: Option<String>,
}

/// Once `stop` is raised, a call leaves the games half done.
pub(crate) trait AnyBatch: Send + Sync {
    fn copy(&self) -> Box<dyn AnyBatch>;
    fn reset(&mut self, seed: Option<u64>, stop: &Stop) -> Arrays;
    /// Plays an action in each game; or else gives the first game that refuses its own, and why.
    fn step(&mut self, numbers: &[i64], stop: &Stop) -> Result<Arrays, (usize, String)>;
    fn random_actions(&mut self) -> Vec<i64>;
    fn position(&self, index: usize) -> Box<dyn AnyPosition>;
}

/// One of the games. Its generator is its own, so that results do not depend on the threads.
#[derive(Clone)]
struct Lane<G: Encoding> {
    game: Sandbox<G>,
    steps: u64,
    /// The caller's seat, when a rival plays the others.
    own_seat: Option<Seat>,
    rng: Box<Rng>,
}

/// What all the games share.
struct Plan<G: Encoding> {
    start: Sandbox<G>,
    settings: BatchSettings,
    observation_size: usize,
    action_count: usize,
}

#[derive(Clone)]
pub(super) struct Batch<G: Encoding> {
    plan: Arc<Plan<G>>,
    lanes: Vec<Lane<G>>,
    /// For [`AnyBatch::random_actions`].
    rng: Rng,
}

/// Some of the games, and their rows of the [`Arrays`].
struct Piece<'a, G: Encoding> {
    first: usize,
    lanes: &'a mut [Lane<G>],
    observations: &'a mut [u8],
    masks: &'a mut [bool],
    seats: &'a mut [u8],
    rewards: &'a mut [f32],
    earned: &'a mut [f32],
    done: &'a mut [bool],
    cut_off: &'a mut Vec<(usize, Box<dyn AnyPosition>)>,
}

impl<G: Encoding> Lane<G> {
    /// Lets chance and the rival act, until the caller must or the game is over.
    #[inline]
    fn await_caller(&mut self, plan: &Plan<G>, stop: &Stop, scratch: &mut Vec<G::Action>) {
        self.game.settle(&mut self.rng, scratch);
        if let Some(rival) = &plan.settings.rival {
            while let Some(seat) = self.mover().filter(|&seat| Some(seat) != self.own_seat) {
                self.play_turn(rival, seat, stop);
                self.game.settle(&mut self.rng, scratch);
            }
        }
    }

    /// A new bot plays each turn, so that a batch does not hold a search table for each game.
    fn play_turn(&mut self, rival: &Rival, seat: Seat, stop: &Stop) {
        let mut bot = rival.game.built_in(&rival.level).expect("the game has the level");
        let mut thinking = Thinking::new(Rng::new(self.rng.next_u64())).stopped_by(stop);
        while self.mover() == Some(seat) {
            let action =
                bot.choose(&self.game.view(Some(seat)), &mut thinking).expect("it is the bot's turn");
            self.game.play(&action).expect("a built-in level plays by the rules");
            if let Some(remark) = bot.remark() {
                *rival.remark.lock().unwrap_or_else(PoisonError::into_inner) = Some(remark);
            }
        }
    }

    #[inline]
    fn mover(&self) -> Option<Seat> {
        self.game.state().to_move().seat()
    }

    fn restart(&mut self, plan: &Plan<G>, stop: &Stop, scratch: &mut Vec<G::Action>) {
        self.steps = 0;
        // Rivals may, very rarely, end a game before the caller has had a turn.
        while !stop.is_raised() {
            self.game.reset_to(&plan.start);
            if let Some(rival) = &plan.settings.rival {
                let seats = plan.start.state().seats();
                self.own_seat = rival.seat.or_else(|| Seat::from_number(1 + self.rng.below(seats)));
            }
            self.await_caller(plan, stop, scratch);
            if self.mover().is_some() {
                return;
            }
        }
    }
}

// Each pass is a loop of its own, which keeps a quick game's work in the processor's registers.
impl<G: Encoding> Piece<'_, G> {
    /// Plays each game's action, or with no `actions` starts each game anew.
    fn advance(mut self, plan: &Plan<G>, actions: Option<&[G::Action]>, stop: &Stop) {
        let scratch = &mut Vec::new();
        if let Some(actions) = actions {
            Self::play(self.lanes, &actions[self.first..], self.seats);
            if G::TRAITS.has_chance || plan.settings.rival.is_some() {
                let lanes = self.lanes.iter_mut().take_while(|_| !stop.is_raised());
                lanes.for_each(|lane| lane.await_caller(plan, stop, scratch));
            }
            let has_ended = |lane: &Lane<G>| lane.mover().is_none() || lane.steps >= plan.settings.max_steps;
            let mut next = 0;
            while let Some(further) = self.lanes[next..].iter().position(has_ended) {
                self.note_end(next + further);
                self.lanes[next + further].restart(plan, stop, scratch);
                next += further + 1;
            }
        } else {
            self.lanes.iter_mut().for_each(|lane| lane.restart(plan, stop, scratch));
        }
        Self::observe(self.lanes, plan, self.observations, self.masks, self.seats);
    }

    /// Leaves the number of each seat that played in `movers`.
    #[inline(never)]
    fn play(lanes: &mut [Lane<G>], actions: &[G::Action], movers: &mut [u8]) {
        for ((lane, &action), mover) in lanes.iter_mut().zip(actions).zip(movers) {
            *mover = lane.mover().map_or(0, Seat::number) as u8;
            lane.game.play_unchecked(action);
            lane.steps += 1;
        }
    }

    fn note_end(&mut self, index: usize) {
        let game = &self.lanes[index].game;
        self.done[index] = true;
        let Some(winners) = game.state().winners() else {
            return self.cut_off.push((self.first + index, Box::new(game.clone())));
        };
        let seats = game.state().seats();
        let rewards = &mut self.rewards[index * seats..];
        Seat::all(seats).for_each(|seat| rewards[seat.index()] = winners.reward(seat, seats) as f32);
        self.earned[index] = rewards[usize::from(self.seats[index]) - 1];
    }

    #[inline(never)]
    fn observe(
        lanes: &[Lane<G>],
        plan: &Plan<G>,
        observations: &mut [u8],
        masks: &mut [bool],
        seats: &mut [u8],
    ) {
        let rows = observations
            .chunks_exact_mut(plan.observation_size)
            .zip(masks.chunks_exact_mut(plan.action_count));
        for ((lane, number), (observation, mask)) in lanes.iter().zip(seats).zip(rows) {
            let seat = lane.mover().unwrap_or(Seat::FIRST);
            *number = seat.number() as u8;
            lane.game.state().observe(seat, observation);
            lane.game.state().mark_legal(mask);
        }
    }
}

impl<G: Encoding> Batch<G> {
    pub(super) fn new(start: Sandbox<G>, settings: BatchSettings) -> Self {
        let observation_size = start.state().planes().iter().map(Plane::size).sum();
        let (action_count, seed) = (start.state().action_count(), settings.seed);
        let plan = Plan { start, settings, observation_size, action_count }.into();
        let mut batch = Self { plan, lanes: Vec::new(), rng: Rng::new(seed) };
        batch.reseed(seed);
        batch
    }

    fn reseed(&mut self, seed: u64) {
        let lane = |stream| Lane {
            game: self.plan.start.clone(),
            steps: 0,
            own_seat: None,
            rng: Box::new(Rng::stream(seed, stream)),
        };
        self.lanes.clear();
        self.lanes.extend((1..=self.plan.settings.size as u64).map(lane));
        self.rng = Rng::new(seed);
    }

    fn advance(&mut self, actions: Option<&[G::Action]>, stop: &Stop) -> Arrays {
        let plan = &*self.plan;
        let (BatchSettings { size, threads, .. }, seats) = (&plan.settings, plan.start.state().seats());
        let (size, threads) = (*size, *threads.min(size));
        let mut arrays = Arrays {
            observations: vec![0; size * plan.observation_size],
            masks: vec![false; size * plan.action_count],
            seats: vec![0; size],
            rewards: vec![0.0; size * seats],
            earned: vec![0.0; size],
            done: vec![false; size],
            truncated: vec![false; size],
            cut_off: Vec::new(),
            remark: None,
        };
        let length = size.div_ceil(threads * PIECES_PER_THREAD).min(MOST_IN_A_PIECE);
        let mut cut_off: Vec<_> = self.lanes.chunks(length).map(|_| Vec::new()).collect();
        let mut observations = arrays.observations.chunks_mut(length * plan.observation_size);
        let mut masks = arrays.masks.chunks_mut(length * plan.action_count);
        let mut rewards = arrays.rewards.chunks_mut(length * seats);
        let (mut seats, mut earned) = (arrays.seats.chunks_mut(length), arrays.earned.chunks_mut(length));
        let mut done = arrays.done.chunks_mut(length);
        let pieces = self.lanes.chunks_mut(length).zip(&mut cut_off).enumerate();
        let pieces = pieces.map_while(|(index, (lanes, cut_off))| {
            Some(Piece {
                first: index * length,
                lanes,
                observations: observations.next()?,
                masks: masks.next()?,
                seats: seats.next()?,
                rewards: rewards.next()?,
                earned: earned.next()?,
                done: done.next()?,
                cut_off,
            })
        });
        on_threads(threads, pieces, |piece| piece.advance(plan, actions, stop));
        arrays.remark = plan.settings.rival.as_ref().and_then(|rival| rival.remark.lock().ok()?.take());
        arrays.cut_off = cut_off.into_iter().flatten().collect();
        for &(index, _) in &arrays.cut_off {
            arrays.truncated[index] = true;
        }
        arrays
    }
}

impl<G: Encoding> AnyBatch for Batch<G> {
    fn copy(&self) -> Box<dyn AnyBatch> {
        Box::new(self.clone())
    }

    fn reset(&mut self, seed: Option<u64>, stop: &Stop) -> Arrays {
        if let Some(seed) = seed {
            self.reseed(seed);
        }
        self.advance(None, stop)
    }

    fn step(&mut self, numbers: &[i64], stop: &Stop) -> Result<Arrays, (usize, String)> {
        let mut actions = Vec::with_capacity(numbers.len());
        for (index, (lane, &number)) in self.lanes.iter().zip(numbers).enumerate() {
            let number = number.try_into().map_err(|_| (index, format!("there is no action {number}")))?;
            actions.push(numbered(lane.game.state(), number).map_err(|reason| (index, reason))?);
        }
        Ok(self.advance(Some(&actions), stop))
    }

    fn random_actions(&mut self) -> Vec<i64> {
        let (mut mask, mut legal) = (vec![false; self.plan.action_count], Vec::new());
        let pick = |lane: &Lane<G>| {
            mask.fill(false);
            lane.game.state().mark_legal(&mut mask);
            legal.clear();
            for (first, flags) in (0..).step_by(FLAGS_AT_ONCE).zip(mask.chunks(FLAGS_AT_ONCE)) {
                if flags.iter().fold(false, |any, &flag| any | flag) {
                    legal.extend((first..).zip(flags).filter_map(|(number, &flag)| flag.then_some(number)));
                }
            }
            self.rng.pick(&legal)
        };
        self.lanes.iter().map(pick).collect()
    }

    fn position(&self, index: usize) -> Box<dyn AnyPosition> {
        Box::new(self.lanes[index].game.clone())
    }
}
