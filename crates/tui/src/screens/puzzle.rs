//! One puzzle.

use std::collections::VecDeque;
use std::time::{Duration, Instant};

use parlour_catalog::{AnyTable, Puzzle, PuzzleResult};
use parlour_coach::Verdict;
use parlour_core::Seat;
use parlour_sitting::Holder;

use super::help::Help;
use crate::app::{Context, Next, Screen};
use crate::board_view::BoardView;
use crate::canvas::{Canvas, Chrome, Message};
use crate::drawing::Reply;
use crate::input::{Button, Input};
use crate::look::{ACCENT, BAD, BOLD, MUTED};
use crate::words;

const PACE: Duration = Duration::from_millis(700);
const KEYS: &[(&str, &str)] = &[
    ("u, Backspace", "Take your last action back"),
    ("r", "Start again"),
    ("v", "Watch a solution; the puzzle can then no longer count as solved"),
    ("n", "The next puzzle"),
];

#[derive(Clone, Copy, PartialEq, Eq)]
enum Phase {
    Solving,
    Wrong,
    Solved,
    /// The right answer, after the solution was seen.
    Repeated,
    Revealed,
}

pub(crate) struct PuzzleScreen {
    puzzle: Puzzle,
    table: Box<dyn AnyTable>,
    board: BoardView,
    /// The solver's own actions.
    tried: Vec<String>,
    /// Replies, or a solution, that have yet to be shown, and when the next is due.
    coming: VecDeque<String>,
    due: Option<Instant>,
    phase: Phase,
    remark: String,
    problem: Option<Message>,
}

impl PuzzleScreen {
    pub(crate) fn new(puzzle: Puzzle) -> Self {
        let table = puzzle.table();
        let name = |seat| if seat == puzzle.seat { "You" } else { "Opponent" }.to_owned();
        let board = BoardView::new(
            puzzle.game,
            Seat::all(table.seats()).map(name).collect(),
            table.view(Some(puzzle.seat)),
        );
        let (tried, coming, remark) = (Vec::new(), VecDeque::new(), String::new());
        Self { puzzle, table, board, tried, coming, due: None, phase: Phase::Solving, remark, problem: None }
    }

    fn is_live(&self) -> bool {
        self.phase == Phase::Solving && self.coming.is_empty()
    }

    fn note(&self, result: PuzzleResult, context: &mut Context) -> PuzzleResult {
        context
            .library
            .write(|store| store.note_puzzle(&Holder::owner(), &self.puzzle, result))
            .unwrap_or(result)
    }

    fn show_next_action(&mut self, context: &Context) {
        if let Some(action) = self.coming.pop_front() {
            self.problem = self.table.apply(&action).err().map(Message::refusal);
            self.board.advance(self.table.view(Some(self.puzzle.seat)), context);
        }
        self.due = None;
    }

    fn try_action(&mut self, action: String, context: &mut Context) {
        let tried = [&self.tried[..], std::slice::from_ref(&action)].concat();
        let mut attempt = match self.puzzle.attempt(&tried) {
            Ok(attempt) => attempt,
            Err(reason) => return self.problem = Some(Message::refusal(reason)),
        };
        self.phase = match attempt.verdict {
            Verdict::Solved => Phase::Solved,
            Verdict::Wrong => Phase::Wrong,
            _ => Phase::Solving,
        };
        if self.phase != Phase::Solving {
            let holds = self.note(PuzzleResult::of(attempt.verdict), context);
            attempt.qualify(holds);
            if (&self.phase, holds) == (&Phase::Solved, PuzzleResult::Revealed) {
                self.phase = Phase::Repeated;
            }
        }
        (self.tried, self.remark, self.coming) =
            (tried, attempt.words, [action].into_iter().chain(attempt.reply).collect());
        self.show_next_action(context);
    }

    /// Goes back to just after the solver's first `count` actions.
    fn go_back_to(&mut self, count: usize) {
        self.tried.truncate(count);
        self.table =
            self.puzzle.attempt(&self.tried).map_or_else(|_| self.puzzle.table(), |attempt| attempt.table);
        self.board.show(self.table.view(Some(self.puzzle.seat)));
        (self.phase, self.remark, self.coming) = (Phase::Solving, String::new(), VecDeque::new());
    }

    fn reveal(&mut self, context: &mut Context) {
        self.go_back_to(0);
        let solution = self.puzzle.solution();
        self.remark = format!("{}. {}", words::listed(&solution.actions), solution.reason);
        (self.phase, self.coming, self.due) = (Phase::Revealed, solution.actions.into(), None);
        self.note(PuzzleResult::Revealed, context);
    }

    fn next_puzzle(&mut self) {
        let Puzzle { game, grade, number, .. } = self.puzzle;
        match Puzzle::get(game, grade, number % Puzzle::count(game, grade).max(1) + 1) {
            Ok(next) => *self = Self::new(next),
            Err(error) => self.problem = Some(Message::refusal(error)),
        }
    }

    fn message(&self) -> Message {
        self.problem.clone().unwrap_or_else(|| match self.phase {
            Phase::Solved => Message::good("Solved! Press n for the next puzzle."),
            Phase::Repeated => Message::new("That is the line. Press n for the next puzzle.", ACCENT),
            Phase::Wrong => {
                Message::new("That is not it. Press u to take it back, or r to start again.", BAD)
            }
            Phase::Revealed => {
                Message::new("A solution. Press r to try it yourself, or n for the next puzzle.", ACCENT)
            }
            Phase::Solving if self.is_live() => Message::plain(words::sentence(self.board.prompt())),
            Phase::Solving => Message::new("The opponent answers.", MUTED),
        })
    }
}

impl Screen for PuzzleScreen {
    fn draw(&mut self, canvas: &mut Canvas) {
        let Puzzle { game, grade, number, prompt, .. } = &self.puzzle;
        let (title, corner) = (
            &format!("{}: puzzle", words::title(game)),
            &format!("{grade} {number} of {}", Puzzle::count(game, *grade)),
        );
        let live = self.is_live();
        let upper_keys = &if live { self.board.buttons() } else { Vec::new() };
        let keys = &[
            Button::new("u", "Take back"),
            Button::new("r", "Restart"),
            Button::new("v", "Solution"),
            Button::new("n", "Next"),
            Button::HELP,
            Button::LEAVE,
        ];
        let area = canvas.chrome(&Chrome { title, corner, message: self.message(), upper_keys, keys });
        self.board.draw_with_notes(
            canvas,
            area,
            live,
            &[Message::new(prompt, BOLD), Message::plain(&self.remark)],
        );
    }

    fn input(&mut self, input: Input, context: &mut Context) -> Next {
        if !input.is_passive() {
            self.problem = None;
            if self.phase != Phase::Revealed {
                self.show_next_action(context);
            }
            self.board.finish_motion();
        }
        let reply =
            if self.is_live() && !self.board.is_moving() { self.board.input(input) } else { Reply::Ignored };
        match (reply, input) {
            (Reply::Play(action), _) => self.try_action(action, context),
            (Reply::Say(message), _) => self.problem = Some(message),
            (Reply::Handled, _) => {}
            (_, Input::Char('u') | Input::Backspace) => self.go_back_to(self.tried.len().saturating_sub(1)),
            (_, Input::Char('r')) => self.go_back_to(0),
            (_, Input::Char('v')) => self.reveal(context),
            (_, Input::Char('n')) => self.next_puzzle(),
            (_, Input::Char('?')) => {
                return Next::open(Help::new(self.puzzle.game, &[self.board.drawing().keys(), KEYS]));
            }
            (_, Input::Esc) => return Next::Back,
            _ => {}
        }
        Next::Stay
    }

    fn tick(&mut self, context: &mut Context) -> Option<Instant> {
        let frame = self.board.tick(context.now);
        if frame.is_some() || self.coming.is_empty() {
            return frame;
        }
        let due = *self.due.get_or_insert(context.now + PACE);
        if context.now >= due {
            self.show_next_action(context);
        }
        Some(due)
    }
}
