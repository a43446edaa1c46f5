//! Going through mistakes: at each the player tries a turn, and hears how good it is before seeing the answer.

use std::time::Instant;

use parlour_catalog::{AnyTable, TriedTurn, TryVerdict, what_if};
use parlour_coach::CoachError;
use parlour_core::Seat;
use parlour_sitting::{DueMistake, Holder};

use super::help::Help;
use crate::app::{Context, Next, Screen};
use crate::board_view::BoardView;
use crate::canvas::{Canvas, Chrome, Message};
use crate::drawing::Reply;
use crate::input::{Button, Input};
use crate::job::Job;
use crate::look::{ACCENT, BAD, GOOD, MUTED};
use crate::{Error, words};

const KEYS: &[(&str, &str)] = &[
    ("u, Backspace", "Take a move back"),
    ("r", "Try again from the start of the turn"),
    ("b", "Show the better turn"),
    ("n", "The next mistake"),
];

enum Phase {
    Trying,
    Judging(Job<Result<TryVerdict, CoachError>>),
    Judged(TryVerdict),
    Answered,
}

pub(crate) struct Lesson {
    mistakes: Vec<DueMistake>,
    index: usize,
    table: Box<dyn AnyTable>,
    /// How many actions led to the position.
    start: usize,
    seat: Option<Seat>,
    board: BoardView,
    phase: Phase,
    problem: Option<Message>,
}

impl Lesson {
    /// Begins at the mistake with this `index`.
    pub(crate) fn new(mistakes: Vec<DueMistake>, index: usize) -> Result<Self, Error> {
        let DueMistake { game, options, mistake, .. } = mistakes.get(index).ok_or(CoachError::Unsupported)?;
        let table = what_if(parlour_catalog::game(game)?, options, Some(&mistake.position))?;
        let (seat, start) = (table.to_move().seat(), table.open_history().len());
        let mut names = words::names(&[], table.seats());
        if let Some(seat) = seat {
            "You".clone_into(&mut names[seat.index()]);
        }
        let board = BoardView::new(game, names, table.view(seat));
        Ok(Self { mistakes, index, table, start, seat, board, phase: Phase::Trying, problem: None })
    }

    /// Only a first try at a mistake that is due moves it in the notebook.
    fn note(&self, is_solved: bool, context: &mut Context) {
        let (DueMistake { id, mistake, .. }, now) = (&self.mistakes[self.index], context.library.now());
        context.library.write(|store| {
            let mut pages = store.notebook(&Holder::owner())?;
            pages.retain_mut(|page| page.id == *id && page.note_try(mistake.turn, is_solved, now));
            store.write_notebook(&Holder::owner(), &pages)
        });
    }

    fn go_back_to(&mut self, length: usize) {
        self.table.rewind(length.max(self.start));
        self.board.show(self.table.view(self.seat));
        self.phase = Phase::Trying;
    }

    fn play(&mut self, action: &str, context: &Context) {
        if let Err(reason) = self.table.apply(action) {
            return self.problem = Some(Message::refusal(reason));
        }
        self.board.advance(self.table.view(self.seat), context);
        if let Some(turn) = TriedTurn::last_at(&*self.table) {
            self.phase = Phase::Judging(Job::start(&context.waker, move |job| turn.verdict(&job.stop)));
        }
    }

    fn message(&self) -> Message {
        self.problem.clone().unwrap_or_else(|| match &self.phase {
            Phase::Trying => Message::plain(format!("Find a better turn: {}", self.board.prompt())),
            Phase::Judging(_) => Message::new("Thinking.", MUTED),
            Phase::Judged(TryVerdict { sound, headline, words, .. }) => Message::new(
                format!("{} {words}", words::sentence(headline)),
                if *sound { GOOD } else { BAD },
            ),
            Phase::Answered => {
                Message::new("The better turn. Press r to play it yourself, or n to go on.", ACCENT)
            }
        })
    }
}

impl Screen for Lesson {
    fn draw(&mut self, canvas: &mut Canvas) {
        let (mistake, live) = (&self.mistakes[self.index].mistake, matches!(self.phase, Phase::Trying));
        let mut notes =
            vec![Message::new(format!("The game went: {}", words::listed(&mistake.played)), MUTED)];
        if matches!(self.phase, Phase::Answered) {
            let better = Message::new(format!("Better: {}", words::listed(&mistake.better)), ACCENT);
            notes.splice(..0, [better, Message::plain(&mistake.reason)]);
        }
        let is_last = self.index + 1 == self.mistakes.len();
        let keys = &[
            Button::new("u", "Take back"),
            Button::new("r", "Try again"),
            Button::new("b", "Answer"),
            Button::new("n", if is_last { "Finish" } else { "Next" }),
            Button::HELP,
            Button::LEAVE,
        ];
        let area = canvas.chrome(&Chrome {
            title: "Learn from your mistakes",
            corner: &format!("mistake {} of {}", self.index + 1, self.mistakes.len()),
            message: self.board.reword(&self.message(), canvas.look),
            upper_keys: &if live { self.board.buttons() } else { Vec::new() },
            keys,
        });
        self.board.draw_with_notes(canvas, area, live, &notes);
    }

    fn input(&mut self, input: Input, context: &mut Context) -> Next {
        if !input.is_passive() {
            self.problem = None;
            self.board.finish_motion();
        }
        let reply =
            if matches!(self.phase, Phase::Trying) { self.board.input(input) } else { Reply::Ignored };
        match (reply, input) {
            (Reply::Play(action), _) => self.play(&action, context),
            (Reply::Say(message), _) => self.problem = Some(message),
            (Reply::Handled, _) => {}
            (_, Input::Char('u') | Input::Backspace) => {
                self.go_back_to(self.table.open_history().len().saturating_sub(1));
            }
            (_, Input::Char('r')) => self.go_back_to(0),
            (_, Input::Char('b')) => {
                self.go_back_to(0);
                self.board.suggest(&self.mistakes[self.index].mistake.better);
                self.phase = Phase::Answered;
                self.note(false, context);
            }
            (_, Input::Char('n')) if self.index + 1 < self.mistakes.len() => {
                let next = Self::new(self.mistakes.clone(), self.index + 1);
                return Next::or_tell(next.map(|next| Next::Replace(Box::new(next))), &mut self.problem);
            }
            (_, Input::Char('n') | Input::Esc) => return Next::Back,
            (_, Input::Char('?')) => {
                return Next::open(Help::new(self.table.game_name(), &[self.board.drawing().keys(), KEYS]));
            }
            _ => {}
        }
        Next::Stay
    }

    fn tick(&mut self, context: &mut Context) -> Option<Instant> {
        if let Phase::Judging(job) = &mut self.phase {
            match job.latest() {
                Some(Ok(verdict)) => {
                    self.note(verdict.sound, context);
                    self.phase = Phase::Judged(verdict);
                }
                Some(Err(error)) => {
                    self.go_back_to(0);
                    self.problem = Some(Message::refusal(error));
                }
                None => {}
            }
        }
        self.board.tick(context.now)
    }
}
