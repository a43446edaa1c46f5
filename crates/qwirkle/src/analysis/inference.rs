//! Guessing a rival's hand from what it did not play.

use parlour_core::Rng;
use parlour_search::Budget;

use super::evaluation::{Breadth, Judge, LISTING_NODES, Shortlist};
use super::weights::Weights;
use crate::imagine::Knowledge;
use crate::laid::Finished;
use crate::power_up::Powers;
use crate::turn::Turn;
use crate::{Qwirkle, Scoring, Tiles};

/// Deals to try for one that explains the last turn. A rival that plays badly gets a hand at random.
const TRIES: usize = 16;
/// Passing over a turn that is better by this many points is half as likely as playing the best.
const SLIP: f32 = 2.2;

/// Deals the hidden tiles, favouring hands with which the last turn was a good one.
pub(super) struct Dealer {
    knowledge: Knowledge,
    /// The state before the last turn, and that turn, if they tell something.
    clue: Option<(Qwirkle, Turn)>,
}

impl Dealer {
    pub(super) fn new(knowledge: Knowledge) -> Self {
        let state = &knowledge.imagine(&mut Rng::new(0));
        let clue = state.last.as_ref().filter(|last| knowledge.is_unsure_of(last.seat));
        Self { clue: clue.and_then(|last| taken_back(state, last)), knowledge }
    }

    pub(super) fn deal(&self, rng: &mut Rng, budget: &mut Budget) -> Qwirkle {
        let Some((before, turn)) = &self.clue else { return self.knowledge.imagine(rng) };
        let (mut before, list) = (before.clone(), &mut Shortlist::default());
        for _ in 1..TRIES {
            let state = self.knowledge.imagine(rng);
            let drawn = state.last.as_ref().map_or(Tiles::NONE, |last| last.drawn);
            before.hands[before.seat.index()] = state.hands[before.seat.index()] - drawn + turn.spent;
            let tolerated = tolerated_slip(before.settings.scoring, rng);
            let mut judge = Judge::new(&before, Weights::tuned_for(before.settings));
            let enough = judge.candidate(turn).worth + tolerated;
            judge.shortlist(Breadth { turns: 1, thorough: false, enough }, list);
            budget.spend(LISTING_NODES + list.seen as u64);
            if list.candidates[0].worth <= enough {
                return state;
            }
        }
        self.knowledge.imagine(rng)
    }
}

/// A number of points that is above `x` with the chance 1 / (1 + (x / [`SLIP`])²).
fn tolerated_slip(scoring: Scoring, rng: &mut Rng) -> f32 {
    let (luck, scale) = (rng.fraction() as f32, if scoring == Scoring::Tiles { SLIP / 3.0 } else { SLIP });
    scale * (luck / (1.0 - luck)).sqrt()
}

/// The state before the `last` turn, and that turn. `None` unless it placed tiles and fired nothing.
fn taken_back(state: &Qwirkle, last: &Finished) -> Option<(Qwirkle, Turn)> {
    if last.laid.tiles.is_empty() || last.laid.fired != Powers::NONE {
        return None;
    }
    let mut before = state.clone();
    let (so_far, spent) = (std::mem::take(&mut before.laid), last.laid.as_tiles());
    before.board.lift(last.laid.tiles.len() + so_far.tiles.len(), 0);
    before.unplaced = before.unplaced + spent + so_far.as_tiles();
    before.bag = before.bag + last.drawn;
    (before.seat, before.last) = (last.seat, Some(Finished::idle(state.seat, Tiles::NONE)));
    let mut played = None;
    before.turns_with(spent, |turn| {
        if turn.spent == spent && turn.placed().iter().all(|laid| last.laid.tiles.contains(laid)) {
            played = Some(*turn);
        }
    });
    Some((before, played?))
}

#[cfg(test)]
mod tests {
    use parlour_core::{Options, Seat, Table};

    use super::*;
    use crate::{Colour, Shape, Tile};

    #[test]
    fn a_rival_that_passed_over_a_qwirkle_seldom_kept_its_tile() {
        let mut table = Table::<Qwirkle>::new(&Options::default().with("powerups", 0), 0).unwrap();
        let draws = |tiles: &str| tiles.split(' ').flat_map(|tile| ["draw:", tile, " "]).collect::<String>();
        let script = [
            draws("red-triangle red-diamond red-square red-circle red-star blue-star"),
            draws("green-triangle cyan-star cyan-star yellow-circle yellow-circle blue-square"),
            "red-triangle@0,0 red-diamond@1,0 red-square@2,0 red-circle@3,0 red-star@4,0 done ".to_owned(),
            draws("blue-circle blue-circle green-star green-star cyan-square"),
            "green-triangle@0,-1 done draw:yellow-star".to_owned(),
        ];
        table.apply_all(&script.concat()).unwrap();
        let (scene, mut rng) = (table.view(Some(Seat::FIRST)).scene, Rng::new(1));
        let dealer = Dealer::new(Knowledge::new(&scene));
        let mut budget = Budget::unlimited();
        let holds =
            |state: Qwirkle| usize::from(state.hands[1].count(Tile::new(Colour::Red, Shape::Spiral)) > 0);
        let (mut blind, mut inferred) = (0, 0);
        for _ in 0..1000 {
            blind += holds(dealer.knowledge.imagine(&mut rng));
            inferred += holds(dealer.deal(&mut rng, &mut budget));
        }
        assert!(inferred > 0 && 2 * inferred < blind, "{inferred} against {blind}");
    }
}
