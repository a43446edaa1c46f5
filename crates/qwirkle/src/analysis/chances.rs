//! From the leads that a position promises to each seat's chances.

use parlour_core::Seat;
use parlour_search::Estimate;

use crate::{Qwirkle, Scoring};

/// The log-odds that a point of lead is worth with one tile left, on hexagons and on the classic grid.
const LOGIT_OF_A_POINT: [f64; 2] = [0.64, 0.78];
/// A point of `scoring=tiles` is worth about so many of `scoring=lines`.
const WORTH_OF_A_TILE: f64 = 2.8;
/// The share that each seat beyond two adds to a point's log-odds: the two who lead have fewer turns left.
const STEADIER: f64 = 0.24;
/// A power-up moves the final lead about as much as so many tiles do.
const TILES_IN_A_POWER_UP: usize = 3;
/// What one more turn than another seat is worth.
const POINTS_OF_A_TURN: f32 = 6.4;
/// The log-odds of a point in a result that one turn of no search came before.
const LOGIT_OF_A_LAST_POINT: f64 = 1.0;

fn scale(state: &Qwirkle) -> f64 {
    if state.settings.scoring == Scoring::Tiles { WORTH_OF_A_TILE } else { 1.0 }
}

/// How much more a point says than one of `scoring=lines` between two seats.
fn steadiness(state: &Qwirkle) -> f64 {
    scale(state) * (1.0 + STEADIER * (state.settings.seats - 2) as f64)
}

/// What a rival of `mover` adds to its lead by its place in the order of play: the sooner, the more turns it has left.
pub(super) fn head_start(state: &Qwirkle, mover: Seat, rival: Seat) -> f32 {
    let seats = state.settings.seats;
    let place = (rival.index() + seats - mover.index()) % seats;
    POINTS_OF_A_TURN / scale(state) as f32 * (seats as f32 / 2.0 - place as f32) / (seats - 1) as f32
}

/// The log-odds that a point of lead is worth in `state`. Each tile to come adds about the same variance.
pub(super) fn sharpness(state: &Qwirkle) -> f64 {
    let tiles = state.unplaced.len() + TILES_IN_A_POWER_UP * state.power_ups.iter().count() + 1;
    steadiness(state) * LOGIT_OF_A_POINT[usize::from(state.settings.is_classic())] / (tiles as f64).sqrt()
}

/// The same, for a result that so many `turns` of no search came before.
pub(super) fn sharpness_after(state: &Qwirkle, turns: usize) -> f64 {
    steadiness(state) * LOGIT_OF_A_LAST_POINT / (turns as f64).sqrt()
}

/// The chances of seats that are expected to end with these leads.
///
/// The curve is close to the logistic one in the middle, but its tails are longer, so that a point is worth having
/// however the game stands. Its middle lies between the first two, or a seat far behind would blur their race.
/// It needs no `exp`, which differs between platforms.
pub(super) fn of_leads(seats: usize, sharpness: f64, lead: impl Fn(Seat) -> f32) -> Estimate {
    let per_point = sharpness * (seats - 1) as f64 / (2 * seats) as f64;
    let (first, second) = Seat::all(seats)
        .map(&lead)
        .fold((f32::MIN, f32::MIN), |(first, second), next| (first.max(next), second.max(first.min(next))));
    Estimate::new(seats, |seat| {
        let ahead = per_point * f64::from(lead(seat) - f32::midpoint(first, second));
        let root = ahead + (1.0 + ahead * ahead).sqrt();
        (root * root, lead(seat))
    })
}
