//! The puzzles, and how far the player has come.

use jiff::Timestamp;
use jiff::tz::TimeZone;
use parlour_catalog::{Progress, Puzzle, PuzzleLog};
use parlour_coach::CoachError;
use parlour_sitting::{Holder, Practice};

use super::lesson::Lesson;
use super::puzzle::PuzzleScreen;
use crate::app::{Context, Next, Screen};
use crate::canvas::{Canvas, Chrome, Message, fitted, page};
use crate::chart::bar;
use crate::form::{Choice, Form, Row};
use crate::input::{Button, Input};
use crate::words;

#[derive(Default)]
pub(super) struct Puzzles {
    /// One for each row after the daily puzzle. Its `next` is the number on show.
    sets: Vec<Progress>,
    /// The player's own mistakes, which are the last row.
    practice: Practice,
    form: Form,
    problem: Option<Message>,
}

fn row(set: &Progress) -> Row {
    let Progress { game, grade, total, solved, tried, revealed, next, .. } = set;
    let (title, progress) = (fitted(words::title(game), 14), bar(solved.len() as f64 / *total as f64, 12));
    let state = if solved.contains(next) {
        "solved"
    } else if revealed.contains(next) {
        "solution seen"
    } else if tried.contains(next) {
        "failed"
    } else {
        "new"
    };
    let label =
        format!("{title} {} {progress} {:>3} of {total:<3}", fitted(&grade.to_string(), 7), solved.len());
    let failed: Vec<_> = tried.iter().map(ToString::to_string).collect();
    let about = if failed.is_empty() {
        "Any correct solution counts.".to_owned()
    } else {
        format!("Failed or seen: {}.", failed.join(", "))
    };
    Row::new(label, about).showing(format!("no. {next}, {state}"))
}

impl Puzzles {
    pub(super) fn new(context: &mut Context) -> Self {
        let mut puzzles = Self::default();
        puzzles.resume(context);
        puzzles
    }

    fn puzzle(&self, row: usize) -> Result<Puzzle, CoachError> {
        match row.checked_sub(1).map(|index| &self.sets[index]) {
            Some(set) => Puzzle::get(set.game, set.grade, set.next),
            None => Puzzle::daily(None, TimeZone::system().to_datetime(Timestamp::now()).date()),
        }
    }
}

impl Screen for Puzzles {
    fn draw(&mut self, canvas: &mut Canvas) {
        let daily = Row::new("Today's puzzle", "The same for everybody, and harder towards the weekend.");
        let sets = self.sets.chunk_by(|a, b| a.game == b.game).flat_map(|game| game.iter().zip(0..));
        let sets = sets.map(|(set, place)| row(set).apart(place == 0));
        let Practice { due, waiting, solved, .. } = &self.practice;
        let about = "The worst turns of the games that you have reviewed come back until you get them right.";
        let own =
            Row::new(format!("Your mistakes: {} due, {waiting} to come, {solved} solved", due.len()), about);
        let rows: Vec<_> = [daily].into_iter().chain(sets).chain([own.apart(true)]).collect();
        let message = self.problem.clone().unwrap_or_else(|| Message::plain(self.form.about(&rows)));
        let keys = &[
            Button::CHOOSE,
            Button::new("← →", "Another number"),
            Button::new("Enter", "Solve"),
            Button::BACK,
        ];
        let area = canvas.chrome(&Chrome { title: "Puzzles", message, keys, ..Chrome::default() });
        self.form.draw(canvas, page(area, 70), &rows);
    }

    fn input(&mut self, input: Input, _context: &mut Context) -> Next {
        self.problem = None;
        match self.form.input(input, self.sets.len() + 2) {
            Some(Choice::Open(row)) if row > self.sets.len() && !self.practice.due.is_empty() => {
                return Next::or_tell(
                    Lesson::new(self.practice.due.clone(), 0).map(Next::open),
                    &mut self.problem,
                );
            }
            Some(Choice::Open(row) | Choice::Change(row, _)) if row > self.sets.len() => {}
            Some(Choice::Open(row)) => match self.puzzle(row) {
                Ok(puzzle) => return Next::open(PuzzleScreen::new(puzzle)),
                Err(error) => self.problem = Some(Message::refusal(error)),
            },
            Some(Choice::Change(row @ 1.., change)) => {
                let set = &mut self.sets[row - 1];
                set.next = (set.next as i32 - 1 + change).rem_euclid(set.total as i32) as usize + 1;
            }
            _ if input == Input::Esc => return Next::Back,
            _ => {}
        }
        Next::Stay
    }

    fn resume(&mut self, context: &mut Context) {
        // Without a store every puzzle is new.
        let log: Option<PuzzleLog> = context.library.read(|store| store.puzzle_log(&Holder::owner()));
        self.sets = log.unwrap_or_default().progress();
        self.sets.retain(|set| set.total > 0);
        let pages = context.library.read(|store| store.notebook(&Holder::owner()));
        self.practice = Practice::of(pages.unwrap_or_default(), context.library.now());
        self.problem = context.library.notice();
    }
}
