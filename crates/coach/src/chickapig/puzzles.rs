//! "Score with this roll", where another piece must serve as a stopper.

use std::ops::ControlFlow;

use parlour_chickapig::{Action, Chickapig, Square};
use parlour_core::{Game, Seat};

use super::reasons::{scoring, steps};
use crate::facts::english::{counted, paragraph};
use crate::task::{PuzzleRules, Ruling, Task, Verdict};
use crate::tutor::{after, legal};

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
pub(super) fn each_solution(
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

impl PuzzleRules for Chickapig {
    const BANK: &'static str = include_str!("puzzles.txt");

    fn prompt(task: &Task<Self>) -> String {
        let roll = task.solution.len();
        format!("You rolled {roll}. Score a chickapig in {roll} moves. Use another piece as a stopper.")
    }

    fn explain(task: &Task<Self>) -> String {
        paragraph(scoring(&steps(task.start(), &task.solution)))
    }

    fn rule(task: &Task<Self>, played: &[Action]) -> Ruling<Action> {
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
}
