//! "Score with this roll", where another piece must serve as a stopper.

use std::ops::{ControlFlow, RangeInclusive};

use parlour_coach::english::{counted, paragraph};
use parlour_coach::{Grade, Puzzles, Ruling, Task, Verdict};
use parlour_core::{Game, Seat};
use parlour_search::{after, legal};

use super::reasons::{first_point, scoring, steps};
use crate::{Action, Chickapig, Square};

/// Every legal action; but as the last of a turn, only a slide to a goal.
fn worth_trying(state: &Chickapig, seat: Seat) -> Vec<Action> {
    let scene = state.scene(None);
    if scene.moves_left() > 1 {
        return legal(state);
    }
    let aims =
        state.board().chickapigs(seat).iter().flat_map(|&pig| Square::goals(seat).map(|goal| (pig, goal)));
    let slide = |(pig, goal): (Square, Square)| {
        scene.aim(pig, pig.direction_to(goal)?).ok().filter(|slide| slide.to == goal)
    };
    aims.filter_map(slide).map(Action::Move).collect()
}

/// Visits each way for `seat` to go on from `path` to a point in this turn.
fn each_solution(
    state: &Chickapig,
    seat: Seat,
    path: &mut Vec<Action>,
    visit: &mut impl FnMut(&[Action]) -> ControlFlow<()>,
) -> ControlFlow<()> {
    if state.to_move().seat() != Some(seat) {
        return ControlFlow::Continue(());
    }
    for action in worth_trying(state, seat) {
        let next = after(state, &[action]);
        path.push(action);
        let flow = if next.score(seat) > state.score(seat) {
            visit(path)
        } else {
            each_solution(&next, seat, path, visit)
        };
        path.pop();
        flow?;
    }
    ControlFlow::Continue(())
}

pub(super) struct ScoreWithThisRoll;

impl Puzzles<Chickapig> for ScoreWithThisRoll {
    fn bank(&self) -> &'static str {
        include_str!("puzzles.txt")
    }

    fn prompt(&self, task: &Task<Chickapig>) -> String {
        let roll = task.solution.len();
        format!("You rolled {roll}. Score a chickapig in {roll} moves. Use another piece as a stopper.")
    }

    fn explain(&self, task: &Task<Chickapig>) -> String {
        paragraph(scoring(&steps(task.start(), &task.solution)))
    }

    fn rule(&self, task: &Task<Chickapig>, played: &[Action]) -> Ruling<Action> {
        let (seat, now) = (task.start().scene(None).turn(), after(task.start(), played));
        let left = counted(task.solution.len().saturating_sub(played.len()), "move");
        if now.score(seat) > task.start().score(seat) {
            Ruling::new(Verdict::Solved, "The chickapig is out. Solved!".to_owned())
        } else if each_solution(&now, seat, &mut Vec::new(), &mut |_| ControlFlow::Break(())).is_break() {
            Ruling::new(Verdict::Continue, format!("Right so far; {left} to go."))
        } else if played.len() < task.solution.len() {
            Ruling::new(Verdict::Wrong, format!("Not that one: after it, no chickapig can score in {left}."))
        } else {
            Ruling::new(
                Verdict::Wrong,
                "Not that one: the last move has to stop on a goal square.".to_owned(),
            )
        }
    }

    fn plies(&self) -> RangeInclusive<usize> {
        12..=90
    }

    /// Every solution must take the whole roll and use a stopper. Only at the easy grade may that stand ready.
    fn find(&self, state: &Chickapig, wanted: Grade) -> Option<Vec<Action>> {
        let roll = 2 + wanted as usize;
        let scene = state.scene(None);
        if usize::from(scene.moves_left()) != roll {
            return None;
        }
        let mut solution = None;
        let flow = each_solution(state, scene.turn(), &mut Vec::new(), &mut |path| {
            let has_stopper = first_point(&steps(state, path)).is_some_and(|(slides, placed)| {
                placed.is_some()
                    || wanted == Grade::Easy && slides.iter().any(|slide| slide.stopped_by.is_some())
            });
            solution.get_or_insert_with(|| path.to_vec());
            if has_stopper && path.len() == roll { ControlFlow::Continue(()) } else { ControlFlow::Break(()) }
        });
        solution.filter(|_| flow.is_continue())
    }
}
