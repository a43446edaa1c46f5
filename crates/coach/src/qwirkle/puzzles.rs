//! "Find the best turn": the one that scores most.

use parlour_core::Game;
use parlour_qwirkle::{Action, Qwirkle};

use super::reasons::Reading;
use crate::task::{PuzzleRules, Ruling, Task, Verdict};
use crate::tutor::after;

fn target(task: &Task<Qwirkle>) -> i32 {
    Reading::new(task.start(), &task.solution).turn.points
}

impl PuzzleRules for Qwirkle {
    const BANK: &'static str = include_str!("puzzles.txt");

    fn prompt(task: &Task<Self>) -> String {
        format!("Find the best turn. It scores {} points.", target(task))
    }

    fn explain(task: &Task<Self>) -> String {
        Reading::new(task.start(), &task.solution).deed().to_string()
    }

    /// A turn is judged whole, since its tiles may go down in any order.
    fn rule(task: &Task<Self>, played: &[Action]) -> Ruling<Action> {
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
}
