//! "Find the best turn": the one that scores most.

use std::ops::RangeInclusive;

use parlour_coach::{Grade, Puzzles, Ruling, Task, Verdict};
use parlour_core::{Game, Options};
use parlour_search::after;

use super::reasons::Reading;
use crate::turn::Turn;
use crate::{Action, PowerUp, Qwirkle};

fn target(task: &Task<Qwirkle>) -> i32 {
    Reading::new(task.start(), &task.solution).turn.points
}

pub(super) struct FindTheBestTurn;

impl Puzzles<Qwirkle> for FindTheBestTurn {
    fn bank(&self) -> &'static str {
        include_str!("puzzles.txt")
    }

    /// A free WILD would change what some of them score.
    fn options(&self) -> Options {
        Options::default().with("jam", "ends")
    }

    fn prompt(&self, task: &Task<Qwirkle>) -> String {
        format!("Find the best turn. It scores {} points.", target(task))
    }

    fn explain(&self, task: &Task<Qwirkle>) -> String {
        Reading::new(task.start(), &task.solution).deed().to_string()
    }

    /// A turn is judged whole, since its tiles may go down in any order.
    fn rule(&self, task: &Task<Qwirkle>, played: &[Action]) -> Ruling<Action> {
        let target = target(task);
        if let Some(Action::Place(..)) = played.last() {
            let points = after(task.start(), played).scene(None).turn.points;
            let next =
                if points < target { "Place another tile, or end the turn." } else { "Now end the turn." };
            return Ruling::new(Verdict::Continue, format!("{points} of {target} so far. {next}"));
        }
        let reading = Reading::new(task.start(), played);
        if reading.turn.points >= target {
            Ruling::new(Verdict::Solved, format!("{} Solved!", reading.deed()))
        } else {
            Ruling::new(
                Verdict::Wrong,
                format!("That scores {}, and the best turn scores {target}.", reading.turn.points),
            )
        }
    }

    fn plies(&self) -> RangeInclusive<usize> {
        36..=80
    }

    /// The top score must be rare, and need all its tiles. No WILD or UNDO is in reach to blur what "best" means.
    fn find(&self, state: &Qwirkle, wanted: Grade) -> Option<Vec<Action>> {
        let (tiles, least_points) = match wanted {
            Grade::Easy => (2..=2, 6),
            Grade::Medium => (3..=3, 9),
            Grade::Hard => (4..=6, 10),
        };
        let all = state.all_turns();
        let top = all.iter().map(|turn| turn.points).max()?;
        let best: Vec<_> = all.iter().filter(|turn| turn.points == top).collect();
        let is_blurred = |turn: &Turn| turn.fires(PowerUp::Wild) || turn.fires(PowerUp::Undo);
        let is_puzzle = top >= least_points
            && best.len() <= 6
            && best.iter().all(|turn| tiles.contains(&turn.placed().len()))
            && !all.iter().any(is_blurred);
        is_puzzle.then(|| best[0].actions().collect())
    }
}
