//! Counts over many games, in memory that does not grow with their number.

use std::collections::BTreeMap;

use serde::Serialize;

use crate::Winners;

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
