//! The one value behind a review: quick turns played on in many deals, and a fitted guess where they stop.

use std::sync::LazyLock;

use parlour_core::{Game, Rng, Seat, ToMove};
use parlour_qwirkle::analysis::{power_ups_left, quick_turn, tiles_left};
use parlour_qwirkle::{Action, Qwirkle, Rules, Tile};

use crate::chances::{Evidence, Model};
use crate::tutor::Sight;

static MODEL: LazyLock<Model> = LazyLock::new(|| Model::read(include_str!("weights.txt")));

/// How far a final score may stray, over the root of the tiles left, when real players finish the game.
const STRAY: f64 = 0.7;
/// No more tiles than this count for that.
const LAST_TILES: usize = 12;
const HAND: usize = 6;

/// What the scores say about who will win, between two turns.
pub(super) fn evidence(state: &Qwirkle, rules: Rules) -> Evidence {
    // Each tile to come adds about the same variance to the final lead, and each power-up that of several.
    let spread = ((tiles_left(state) + 3 * power_ups_left(state)) as f64 + 1.0).sqrt();
    let features = |seat| {
        let score = f64::from(state.score(seat)) / spread;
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

    /// How many turns a forecast looks ahead: each seat plays, and the first three twice.
    pub(super) fn horizon(&self) -> usize {
        self.states[0].seats() + 3
    }

    /// Plays `turns` in every deal, the first of them as `given`. All calls meet the same draws, so that they can
    /// be compared closely.
    pub(super) fn forecast(&self, given: &[&[Action]], turns: usize) -> Forecast {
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

    fn play_on(&self, mut state: Qwirkle, draws: &mut Draws, given: &[&[Action]], turns: usize) -> Forecast {
        let (mut forecast, seats, tiles) = (Forecast::default(), state.seats(), tiles_left(&state));
        draws.settle(&mut state);
        let (first, mut played) = (state.turn_owner().unwrap_or(Seat::FIRST), 0);
        // The fitted guess knows nothing of how a game ends, so the last tiles are played out.
        while let Some(seat) = state.to_move().seat()
            && (played < turns || tiles_left(&state) <= HAND * seats)
        {
            let (score, own) = (state.score(seat), state.score(first));
            match given.get(played).filter(|actions| !actions.is_empty()) {
                Some(actions) => actions.iter().for_each(|&action| state.play(action)),
                None => quick_turn(&state)
                    .iter()
                    .for_each(|turn| turn.actions().for_each(|action| state.play(action))),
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
        let scores = || Seat::all(seats).map(|seat| f64::from(state.score(seat)));
        let own = f64::from(state.score(first));
        forecast.lead = own - (scores().sum::<f64>() - own) / (seats - 1) as f64;
        let ended_at_once = played <= usize::from(given.first().is_some_and(|actions| !actions.is_empty()));
        forecast.shares = if state.winners().is_none() || ended_at_once {
            MODEL.shares(&evidence(&state, self.rules))
        } else {
            shares_if_about(scores(), tiles)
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
