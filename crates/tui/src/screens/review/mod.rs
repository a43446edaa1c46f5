//! A game explained: an overview, and then turn by turn on the board.

mod graph;
mod overview;
mod walk;

use std::time::Instant;

use parlour_coach::{CoachError, Review, Reviewer};
use parlour_core::{Record, Seat};
use parlour_sitting::{Holder, Student};
use ratatui::text::Line;

use super::help::Help;
use crate::app::{Context, Next, Screen};
use crate::canvas::{Canvas, Chrome, Message, page};
use crate::chart::bar;
use crate::input::{Button, Gesture, Input, Spot};
use crate::job::Job;
use crate::look::ACCENT;
use crate::playback::Onlooker;
use crate::session::Session;
use crate::{Error, words};
use walk::Walk;

const KEYS: &[(&str, &str)] = &[
    ("a d, arrows", "The turn before or after; in a better line, one action back or on"),
    ("m", "The next inaccuracy, mistake or blunder"),
    ("b", "Show the better line, or leave it"),
    ("l", "The next lesson, with the position to try again"),
    ("t", "Try again from just before this turn, against the computer"),
    ("e", "Examine the position on the analysis board"),
    ("x", "Learn from your mistakes: try each again, and hear how good the try is"),
    ("Tab", "The overview, or the board"),
    ("?!  ?  ??", "An inaccuracy, a mistake, a blunder: 5, 10 or 15 points of winning chance given away"),
];

enum Report {
    Progress(usize, usize),
    Done(Result<Review, CoachError>),
}

enum State {
    Working(Job<Report>, (usize, usize)),
    Failed(Message),
    Ready(Box<Walk>),
}

pub(crate) struct ReviewScreen {
    record: Record,
    game: &'static str,
    onlooker: Onlooker,
    /// Whose chances the graph shows.
    focus: Seat,
    student: Option<Student>,
    open_game: fn(Session) -> Next,
    state: State,
    shows_board: bool,
}

impl ReviewScreen {
    /// A turn that is tried again goes to `open_game`. The review goes into the notebook of any `student`.
    pub(crate) fn new(
        record: Record,
        viewer: Option<Seat>,
        student: Option<Student>,
        open_game: fn(Session) -> Next,
        context: &Context,
    ) -> Result<Self, Error> {
        let table = parlour_catalog::replay(&record)?;
        let (onlooker, game, threads) = (Onlooker::of(&*table, viewer), record.clone(), context.threads);
        let job = Job::start(&context.waker, move |job| {
            let reviewer = Reviewer { seat: onlooker.viewer(None), sees_all: false, threads };
            Report::Done(parlour_catalog::review(&game, reviewer, &job.stop, &mut |turn, total| {
                job.report(Report::Progress(turn.map_or(0, |turn| total + 1 - turn.number), total));
            }))
        });
        Ok(Self {
            record,
            game: table.game_name(),
            onlooker,
            focus: table.real_table().and_then(|real| real.own_seat).or(viewer).unwrap_or(Seat::FIRST),
            student,
            open_game,
            state: State::Working(job, (0, 0)),
            shows_board: false,
        })
    }

    fn finish(&self, review: Result<Review, CoachError>) -> Result<Walk, Message> {
        let review = review.map_err(Message::refusal)?;
        if review.turns.is_empty() {
            return Err(Message::plain("No turn has been finished yet, so there is nothing to review."));
        }
        Walk::new(self.record.clone(), review, self.onlooker, self.focus, self.open_game)
            .map_err(Message::refusal)
    }
}

impl Screen for ReviewScreen {
    fn draw(&mut self, canvas: &mut Canvas) {
        let title = &format!("{}: review", words::title(self.game));
        let chrome = Chrome { title, keys: &[Button::LEAVE], ..Chrome::default() };
        match &mut self.state {
            State::Working(_, (done, total)) => {
                let area = page(canvas.chrome(&chrome), 40);
                let progress = Line::styled(bar(*done as f64 / (*total).max(1) as f64, 40), ACCENT);
                let caption = if *total == 0 {
                    "Reviewing.".to_owned()
                } else {
                    format!("Reviewing: {done} of {total} turns.")
                };
                canvas.put_lines(area, &[Line::default(), Line::raw(caption), progress]);
            }
            State::Failed(message) => _ = canvas.chrome(&Chrome { message: message.clone(), ..chrome }),
            State::Ready(walk) if self.shows_board => walk.draw(canvas, title),
            State::Ready(walk) => overview::draw(canvas, title, walk),
        }
    }

    fn input(&mut self, input: Input, context: &mut Context) -> Next {
        let State::Ready(walk) = &mut self.state else {
            return if input == Input::Esc { Next::Back } else { Next::Stay };
        };
        match input {
            Input::Char('?') => return Next::open(Help::new(self.game, &[KEYS])),
            Input::Esc if !self.shows_board => return Next::Back,
            Input::Esc if !walk.is_in_better_line() => self.shows_board = false,
            Input::Tab => self.shows_board ^= true,
            Input::Enter if !self.shows_board => self.shows_board = true,
            _ => {
                self.shows_board |=
                    matches!(input, Input::Char('b' | 'l') | Input::Mouse(Gesture::Press, Spot::Item(_)));
                return walk.input(input, context);
            }
        }
        Next::Stay
    }

    fn tick(&mut self, context: &mut Context) -> Option<Instant> {
        match &mut self.state {
            State::Working(job, progress) => match job.latest()? {
                Report::Progress(done, total) => *progress = (done, total),
                Report::Done(review) => {
                    let done = self.student.zip(review.as_ref().ok());
                    if let Some(page) = done.and_then(|(student, review)| student.page(&self.record, review))
                    {
                        context.library.write(|store| store.write_notebook(&Holder::owner(), &[page]));
                    }
                    self.state =
                        self.finish(review).map_or_else(State::Failed, |walk| State::Ready(Box::new(walk)));
                }
            },
            State::Ready(walk) => return walk.board.tick(context.now),
            State::Failed(_) => {}
        }
        None
    }
}
