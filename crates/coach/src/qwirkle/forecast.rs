//! The one value behind a review: quick turns played on in many deals, and a fitted guess where they stop.

use std::sync::LazyLock;

use parlour_core::{Game, Rng, Seat, ToMove};
use parlour_qwirkle::analysis::{Turn, power_ups_left, quick_turn, tiles_left};
use parlour_qwirkle::{Action, Qwirkle, Rules, Tile};

use crate::chances::{Evidence, Model};
use crate::tutor::Sight;

static MODEL: LazyLock<Model> = LazyLock::new(|| Model::read(include_str!("weights.txt")));

/// How far a final score may stray, over the root of the tiles left, when real players finish the game.
const STRAY: f64 = 0.7;
/// No more tiles than this count for that.
const LAST_TILES: usize = 12;
const HAND: usize = 6;

/// The quick turn, and each seat's score. That of the seat to play has all that it expects to gain on its rivals.
pub(super) fn glance(state: &Qwirkle) -> (Option<Turn>, Vec<f64>) {
    let mut scores: Vec<_> = Seat::all(state.seats()).map(|seat| f64::from(state.score(seat))).collect();
    let turn = state.to_move().seat().zip(quick_turn(state)).map(|(seat, (turn, promised))| {
        scores[seat.index()] += f64::from(promised) - lead(&scores, seat);
        turn
    });
    (turn, scores)
}

/// Over the average rival.
fn lead(scores: &[f64], seat: Seat) -> f64 {
    let own = scores[seat.index()];
    own - (scores.iter().sum::<f64>() - own) / (scores.len() - 1) as f64
}

/// What the `scores` of a [`glance`] say about who will win, between two turns.
pub(super) fn evidence(state: &Qwirkle, scores: &[f64], rules: Rules) -> Evidence {
    // Each tile to come adds about the same variance to the final lead, and each power-up that of several.
    let spread = ((tiles_left(state) + 3 * power_ups_left(state)) as f64 + 1.0).sqrt();
    let features = |seat: Seat| {
        let score = scores[seat.index()] / spread;
        let tempo = f64::from(state.turn_owner() == Some(seat)) / spread;
        [score, tempo, if rules == Rules::Classic { score } else { 0.0 }]
    };
    Evidence::of_result(state)
        .unwrap_or_else(|| Evidence::Signs(Seat::all(state.seats()).map(features).collect()))
}

/// Each seat's share, given the final `scores` of one way to play the last `tiles`.
pub(super) fn shares_if_about(scores: impl Iterator<Item = f64>, tiles: usize) -> Vec<f64> {
    let spread = STRAY * (tiles.clamp(1, LAST_TILES) as f64).sqrt();
    Model([1.0 / spread, 0.0, 0.0]).shares(&Evidence::Signs(scores.map(|score| [score, 0.0, 0.0]).collect()))
}

/// Seat by seat.
pub(super) fn less(shares: &[f64], others: &[f64]) -> Vec<f64> {
    shares.iter().zip(others).map(|(share, other)| share - other).collect()
}

/// The means over all deals. Points are those of the seat that plays first.
#[derive(Clone, Debug, Default)]
pub(super) struct Forecast {
    pub(super) shares: Vec<f64>,
    /// The lead over the average rival where play stops.
    pub(super) lead: f64,
    /// What the next player scores or takes back, and then what the seat itself scores in its next turn.
    pub(super) reply: f64,
    pub(super) follow_up: f64,
}

/// The states that a position may be, as far as a [`Sight`] can tell.
pub(super) struct Deals {
    states: Vec<Qwirkle>,
    /// How many games to play on, each with its own draws.
    games: usize,
    rules: Rules,
}

impl Deals {
    pub(super) fn new(state: &Qwirkle, sight: Sight, games: usize) -> Self {
        let (scene, mut rng) = (state.scene(None), Rng::new(1));
        let (states, games) = match sight {
            Sight::Everything => (vec![state.clone()], if scene.bag_size == 0 { 1 } else { games }),
            Sight::Of(viewer) => {
                let scene = state.scene(viewer);
                ((0..games).map(|_| Qwirkle::imagine(&scene, &mut rng)).collect(), games)
            }
        };
        Self { states, games, rules: scene.rules }
    }

    /// How many turns a forecast looks ahead: each seat plays, and the first twice.
    pub(super) fn horizon(&self) -> usize {
        self.states[0].seats() + 1
    }

    /// Plays `turns` in every deal, the first as `given` unless that is empty. All calls meet the same draws, so that they can
    /// be compared closely.
    pub(super) fn forecast(&self, given: &[Action], turns: usize) -> Forecast {
        let mut mean = Forecast { shares: vec![0.0; self.states[0].seats()], ..Forecast::default() };
        let (weight, mut rng) = (1.0 / self.games as f64, Rng::new(2));
        for state in self.states.iter().cycle().take(self.games) {
            let one = self.play_on(state.clone(), &mut Draws::new(state, &mut rng), given, turns);
            mean.shares.iter_mut().zip(one.shares).for_each(|(mean, share)| *mean += weight * share);
            mean.lead += weight * one.lead;
            mean.reply += weight * one.reply;
            mean.follow_up += weight * one.follow_up;
        }
        mean
    }

    fn play_on(&self, mut state: Qwirkle, draws: &mut Draws, given: &[Action], turns: usize) -> Forecast {
        let (mut forecast, seats, tiles) = (Forecast::default(), state.seats(), tiles_left(&state));
        draws.settle(&mut state);
        let (first, mut played) = (state.turn_owner().unwrap_or(Seat::FIRST), 0);
        let mut last_seen = Vec::new();
        // The fitted guess knows nothing of how a game ends, so the last tiles are played out.
        while let Some(seat) = state.to_move().seat()
            && (played < turns || tiles_left(&state) <= HAND * seats)
        {
            let (score, own) = (state.score(seat), state.score(first));
            if played == 0 && !given.is_empty() {
                for &action in given {
                    state.play(action);
                }
            } else if let (Some(turn), scores) = glance(&state) {
                last_seen = scores;
                turn.actions().for_each(|action| state.play(action));
            }
            let scored = f64::from(state.score(seat) - score);
            if played == 1 {
                forecast.reply = scored + f64::from(own - state.score(first));
            } else if played == seats {
                forecast.follow_up = scored;
            }
            draws.settle(&mut state);
            played += 1;
        }
        let (next, mut scores) = glance(&state);
        if next.is_some() {
            // Each seat sees only its own hand, so one seat's word alone would swing from turn to turn.
            scores.iter_mut().zip(last_seen).for_each(|(score, earlier)| *score = score.midpoint(earlier));
        }
        forecast.lead = lead(&scores, first);
        let ended_at_once = played <= usize::from(!given.is_empty());
        forecast.shares = if state.winners().is_none() || ended_at_once {
            MODEL.shares(&evidence(&state, &scores, self.rules))
        } else {
            shares_if_about(scores.into_iter(), tiles)
        };
        forecast
    }
}

/// The bag in a fixed order. Each seat starts at its own place, so that what one draws does not depend on how
/// many another drew.
struct Draws {
    order: Vec<Tile>,
    places: Vec<usize>,
    /// For the set-up, and for tiles that come back to the bag.
    seed: u64,
}

impl Draws {
    fn new(state: &Qwirkle, rng: &mut Rng) -> Self {
        let copies = |tile| std::iter::repeat_n(tile, state.weight(Action::Draw(tile)) as usize);
        let mut order: Vec<_> = Tile::all().flat_map(copies).collect();
        rng.shuffle(&mut order);
        let places = (0..state.seats()).map(|seat| seat * order.len() / state.seats()).collect();
        Self { order, places, seed: rng.next_u64() }
    }

    /// Lets chance act for as long as it is to move.
    fn settle(&mut self, state: &mut Qwirkle) {
        while state.to_move() == ToMove::Chance {
            let action = self.next(state).unwrap_or_else(|| {
                self.seed = self.seed.wrapping_add(1);
                state.random_action(&mut Rng::new(self.seed), &mut Vec::new())
            });
            state.play(action);
        }
    }

    fn next(&mut self, state: &Qwirkle) -> Option<Action> {
        let place = &mut self.places[state.turn_owner()?.index()];
        let mut coming = (0..self.order.len()).map(|_| {
            *place += 1;
            Action::Draw(self.order[*place % self.order.len()])
        });
        coming.find(|&draw| state.weight(draw) > 0)
    }
}
