//! Counts over many games, in memory that does not grow with their number.

use std::collections::{BTreeMap, HashMap};

use serde::Serialize;

use crate::{Game, Rng, ToMove, Winners};

/// Wins by seat and draws. A shared win counts as a draw.
#[derive(Clone, Debug, PartialEq, Eq, Serialize)]
#[cfg_attr(feature = "ts", derive(ts_rs::TS))]
#[non_exhaustive]
pub struct Outcomes {
    /// Games won alone, by seat.
    pub wins: Vec<u64>,
    /// All other games.
    pub draws: u64,
}

impl Outcomes {
    /// No games yet.
    pub fn new(seats: usize) -> Self {
        Self { wins: vec![0; seats], draws: 0 }
    }

    /// Counts `games` that ended with `winners`.
    pub fn add(&mut self, winners: Winners, games: u64) {
        match winners.sole() {
            Some(seat) => self.wins[seat.index()] += games,
            None => self.draws += games,
        }
    }

    /// How many games were counted.
    pub fn games(&self) -> u64 {
        self.wins.iter().sum::<u64>() + self.draws
    }

    /// Adds the games of `other`.
    pub fn merge(&mut self, other: &Self) {
        self.wins.iter_mut().zip(&other.wins).for_each(|(ours, theirs)| *ours += theirs);
        self.draws += other.draws;
    }
}

/// How a number of games went. Merging is exact, so the order of batches does not matter.
#[derive(Clone, Debug, PartialEq, Eq)]
#[non_exhaustive]
pub struct Tally {
    /// The results of all games.
    pub outcomes: Outcomes,
    /// The same, with the wins in order of play from whichever seat made the first decision.
    pub in_order: Outcomes,
    /// The number of games of each length, in actions, chance left out.
    pub lengths: BTreeMap<usize, u64>,
    /// The results by first action, chance left out.
    pub openings: BTreeMap<String, Outcomes>,
}

impl Tally {
    /// No games yet.
    pub fn new(seats: usize) -> Self {
        let outcomes = Outcomes::new(seats);
        Self { in_order: outcomes.clone(), outcomes, lengths: BTreeMap::new(), openings: BTreeMap::new() }
    }

    /// Plays uniformly random games from `start`, one after another.
    pub fn of_random_games<G: Game>(start: &G, games: u64, rng: &mut Rng) -> Self {
        let mut tally = Self::new(start.seats());
        let mut openings = HashMap::new();
        let mut scratch = Vec::new();
        for _ in 0..games {
            let (mut state, mut opening, mut length) = (start.clone(), None, 0);
            let winners = loop {
                if let Some(winners) = state.winners() {
                    break winners;
                }
                let action = state.random_action(rng, &mut scratch);
                if let ToMove::Seat(seat) = state.to_move() {
                    opening.get_or_insert((seat, action));
                    length += 1;
                }
                state.play(action);
            };
            tally.outcomes.add(winners, 1);
            *tally.lengths.entry(length).or_default() += 1;
            let (seats, opener) = (start.seats(), opening.map_or(0, |(seat, _)| seat.index()));
            match winners.sole() {
                Some(winner) => tally.in_order.wins[(winner.index() + seats - opener) % seats] += 1,
                None => tally.in_order.draws += 1,
            }
            if let Some((_, opening)) = opening {
                openings.entry(opening).or_insert_with(|| Outcomes::new(start.seats())).add(winners, 1);
            }
        }
        tally.openings =
            openings.into_iter().map(|(action, results)| (action.to_string(), results)).collect();
        tally
    }

    /// Adds the games of `other`.
    pub fn merge(&mut self, other: &Self) {
        self.outcomes.merge(&other.outcomes);
        self.in_order.merge(&other.in_order);
        for (&length, games) in &other.lengths {
            *self.lengths.entry(length).or_default() += games;
        }
        for (opening, results) in &other.openings {
            let seats = results.wins.len();
            self.openings.entry(opening.clone()).or_insert_with(|| Outcomes::new(seats)).merge(results);
        }
    }
}
