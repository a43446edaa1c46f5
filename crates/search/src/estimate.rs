//! What a position is worth to each seat.

use parlour_core::{Game, Seat};

/// Enough to choose between turns that win equally often, and too little to outweigh any chance.
const WORTH_OF_A_POINT: f64 = 1e-7;

/// Each seat's chance and lead at the end of the game, as far as they can be told.
///
/// A chance is an expected share of the game's one point, from 0 to 1, so a draw between two is a half.
#[derive(Clone, Copy, Debug, PartialEq)]
pub struct Estimate {
    seats: usize,
    chances: [f64; Seat::MOST],
    leads: [f32; Seat::MOST],
}

impl Estimate {
    /// From each seat's odds of winning, which need not add up to 1, and its lead.
    pub fn new(seats: usize, odds_and_lead: impl Fn(Seat) -> (f64, f32)) -> Self {
        let mut estimate = Self { seats, chances: [0.0; Seat::MOST], leads: [0.0; Seat::MOST] };
        for seat in Seat::all(seats) {
            (estimate.chances[seat.index()], estimate.leads[seat.index()]) = odds_and_lead(seat);
        }
        let total: f64 = estimate.chances.iter().sum();
        Self { chances: estimate.chances.map(|odds| odds / total), ..estimate }
    }

    /// In a game of two, where `seat` has this `chance` and `lead`.
    pub fn of_two(seat: Seat, chance: f64, lead: f32) -> Self {
        Self::new(2, |each| if each == seat { (chance, lead) } else { (1.0 - chance, -lead) })
    }

    /// From each seat's odds of winning, with the leads as they stand in `state`.
    pub fn of_odds(state: &impl Game, odds: impl Fn(Seat) -> f64) -> Self {
        let seats = state.seats();
        let total: i32 = Seat::all(seats).map(|seat| state.score(seat)).sum();
        let lead = |own: i32| own as f32 - (total - own) as f32 / (seats - 1).max(1) as f32;
        Self::new(seats, |seat| (odds(seat), lead(state.score(seat))))
    }

    /// The result, if the game has one.
    pub fn of_result(state: &impl Game) -> Option<Self> {
        let winners = state.winners()?;
        Some(Self::of_odds(state, |seat| winners.share(seat, state.seats())))
    }

    /// Each seat's chance.
    pub fn chances(&self) -> &[f64] {
        &self.chances[..self.seats]
    }

    /// One seat's chance.
    pub fn chance(&self, seat: Seat) -> f64 {
        self.chances[seat.index()]
    }

    /// By how many of the game's own points `seat` ends ahead of its average rival.
    pub fn lead(&self, seat: Seat) -> f32 {
        self.leads[seat.index()]
    }

    /// What `seat` ranks turns by: the chance, and among equal chances the lead.
    pub fn worth(&self, seat: Seat) -> f64 {
        self.chance(seat) + WORTH_OF_A_POINT * f64::from(self.lead(seat))
    }

    /// The mean of `estimates`, each with its weight.
    ///
    /// # Panics
    /// If there are none.
    pub fn mean(estimates: impl IntoIterator<Item = (Self, f64)>) -> Self {
        let blend = |(mean, total): (Self, f64), (next, weight): (Self, f64)| {
            (mean.moved(&mean, &next, weight / (total + weight)), total + weight)
        };
        estimates.into_iter().reduce(blend).expect("a mean is of something").0
    }

    /// This, moved by `share` of the way between `from` and `to`.
    #[must_use]
    pub fn moved(mut self, from: &Self, to: &Self, share: f64) -> Self {
        for index in 0..self.seats {
            self.chances[index] += share * (to.chances[index] - from.chances[index]);
            self.leads[index] += share as f32 * (to.leads[index] - from.leads[index]);
        }
        self
    }
}
