//! "Find the best turn": the one that scores most.

use parlour_core::Game;
use parlour_qwirkle::{Action, Qwirkle};

use super::reasons::Told;
use crate::Verdict;
use crate::puzzle::{Riddle, Riddles, Ruling};
use crate::tutor::after;

fn target(riddle: &Riddle<Qwirkle>) -> i32 {
    Told::new(riddle.start(), &riddle.solution).turn.points
}

impl Riddles for Qwirkle {
    const BANK: &'static str = include_str!("puzzles.txt");

    fn prompt(riddle: &Riddle<Self>) -> String {
        format!("Find the best turn. It scores {} points.", target(riddle))
    }

    fn explain(riddle: &Riddle<Self>) -> String {
        Told::new(riddle.start(), &riddle.solution).score()
    }

    /// A turn is judged whole, since its tiles may go down in any order.
    fn rule(riddle: &Riddle<Self>, played: &[Action]) -> Ruling<Action> {
        let target = target(riddle);
        if let Some(Action::Place(..)) = played.last() {
            let points = after(riddle.start(), played).scene(None).turn.points;
            let next =
                if points < target { "Place another tile, or end the turn." } else { "Now end the turn." };
            return Ruling::new(Verdict::Continue, format!("{points} of {target} so far. {next}"));
        }
        let told = Told::new(riddle.start(), played);
        if told.turn.points >= target {
            Ruling::new(Verdict::Solved, format!("{} Solved!", told.score()))
        } else {
            Ruling::new(
                Verdict::Wrong,
                format!("That scores {}, and the best turn scores {target}.", told.turn.points),
            )
        }
    }
}
