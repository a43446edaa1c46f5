//! What `hard` and `expert` think of a position, for reviews and hints.
//!
//! A value is a seat's expected share of the game's one point, from 0 to 1 with a draw as a half. It is an
//! estimate for two strong players, drawn a little towards a half if the end is far off. It is exactly 1 when
//! this turn can win.
//!
//! ```
//! use parlour_chickapig::{Chickapig, analysis};
//! use parlour_core::{Options, Rng, Seat, Table, Thinking};
//! use parlour_search::Budget;
//!
//! let mut table = Table::<Chickapig>::new(&Options::default(), 1)?;
//! table.apply_all("roll:4")?;
//! let budget = || Budget::new(&Thinking::new(Rng::new(0)), 20_000);
//!
//! let best = analysis::best_turn(table.state(), &mut budget()).expect("seat 1 is to move");
//! for action in &best.actions {
//!     table.apply(&action.to_string())?;
//! }
//! assert_eq!(analysis::value(table.state(), Seat::FIRST, &mut budget()), best.value);
//! # Ok::<(), Box<dyn std::error::Error>>(())
//! ```

use parlour_core::{Game, Rng, Seat, Thinking};
use parlour_search::Budget;

use crate::opponents::hard;
use crate::referee::FACES;
use crate::{Action, Chickapig, Direction, Square};

/// Every turn is valued against replies from a beam this wide, so that values can be compared.
const REPLY_WIDTH: usize = 32;

/// A way to finish a turn.
#[derive(Clone, Debug, PartialEq)]
#[non_exhaustive]
pub struct Turn {
    /// The moves, and a pass if one is forced.
    pub actions: Vec<Action>,
    /// The mover's [`value`] after them.
    pub value: f64,
}

/// The best way found to finish the turn; `None` before the roll and after the end of the game.
/// A node of the budget is one position evaluated.
pub fn best_turn(state: &Chickapig, budget: &mut Budget) -> Option<Turn> {
    let actions = best_actions(state, budget)?;
    Some(Turn { value: value(&after(state, &actions), state.turn(), budget), actions })
}

/// The actions of [`best_turn`], which saves the search for its value.
pub fn best_actions(state: &Chickapig, budget: &mut Budget) -> Option<Vec<Action>> {
    state.to_move().seat()?;
    let mut actions: Vec<_> = hard::best_turn(state, budget).into_iter().map(Action::Move).collect();
    if after(state, &actions).to_move().seat().is_some() {
        actions.push(Action::Pass);
    }
    Some(actions)
}

fn after(state: &Chickapig, actions: &[Action]) -> Chickapig {
    let mut state = state.clone();
    for &action in actions {
        state.play(action);
    }
    state
}

fn unlimited() -> Budget {
    Budget::new(&Thinking::new(Rng::new(0)), u64::MAX)
}

/// The value of any position for `seat`. In mid-turn it is that of the [`best_turn`]. Before a roll it takes
/// a fixed search of about 4,000 nodes, whatever the budget.
pub fn value(state: &Chickapig, seat: Seat, budget: &mut Budget) -> f64 {
    match best_turn(state, budget) {
        Some(turn) if seat == state.turn() => turn.value,
        Some(turn) => 1.0 - turn.value,
        None => value_before_roll(state, seat, REPLY_WIDTH),
    }
}

/// The value for `seat` between two turns, against replies from a beam of `width`. [`value`] takes 32; each unit
/// costs about 130 nodes.
pub fn value_before_roll(state: &Chickapig, seat: Seat, width: usize) -> f64 {
    match state.winners() {
        Some(winners) => winners.share(seat, 2),
        None => hard::share_before_roll(state, seat, width.max(1), &mut unlimited()),
    }
}

/// The fewest slides, within one roll, that take `seat`'s chickapig on `pig` to its goal while all else stands still.
pub fn slides_to_goal(state: &Chickapig, seat: Seat, pig: Square) -> Option<usize> {
    state.board().chickapigs(seat).contains(&pig).then_some(())?;
    let (mut reached, mut seen) = (vec![(pig, state.with_whole_roll(seat))], vec![pig]);
    for slides in 1..=usize::from(FACES) {
        for (from, state) in std::mem::take(&mut reached) {
            for step in Direction::ALL.into_iter().filter_map(|direction| state.aim(from, direction).ok()) {
                if step.to.is_goal_of(seat) {
                    return Some(slides);
                } else if !seen.contains(&step.to) {
                    seen.push(step.to);
                    reached.push((step.to, after(&state, &[Action::Move(step)])));
                }
            }
        }
    }
    None
}
