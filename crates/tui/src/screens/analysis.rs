//! Four-in-a-Row with every column's score.

use std::time::{Duration, Instant};

use parlour_catalog::AnyTable;
use parlour_catalog::{Columns, columns};
use parlour_core::Options;

use super::help::Help;
use crate::Error;
use crate::app::{Context, Next, Screen};
use crate::board_view::{BoardView, put_notes};
use crate::canvas::{Canvas, Chrome, Message};
use crate::drawing::{Mark, Reply};
use crate::input::{Button, Input};
use crate::job::Job;
use crate::look::{BOLD, MUTED};
use crate::variations::Variations;
use crate::words;

/// A quick answer comes first. If it is not exact, the solver goes on for a while.
const LIMITS: [Duration; 2] = [Duration::from_millis(400), Duration::from_secs(20)];
const KEYS: &[(&str, &str)] = &[
    ("u, f", "One move back or forward; another move starts a variation"),
    ("v", "The next variation"),
    ("Home, End", "The empty board, the end of this line"),
    ("W9  L4  D", "With best play this column wins in 9 moves, loses in 4, or draws"),
    ("61%", "An estimate of the winning chances, where the solver has no answer yet"),
];

pub(crate) struct AnalysisBoard {
    table: Box<dyn AnyTable>,
    variations: Variations,
    board: BoardView,
    /// Each report is an analysis, and whether it is the last.
    job: Option<Job<(Option<Columns>, bool)>>,
    analysis: Option<Columns>,
    problem: Option<Message>,
}

impl AnalysisBoard {
    pub(crate) fn new(
        game: &str,
        options: &Options,
        moves: &[String],
        context: &Context,
    ) -> Result<Self, Error> {
        let table = parlour_catalog::game(game)?.table(options, 0)?;
        let mut variations = Variations::new();
        for action in moves {
            variations.play(action);
        }
        let board = BoardView::new(game, words::names(&[], table.seats()), table.view(None));
        let mut screen = Self { table, variations, board, job: None, analysis: None, problem: None };
        screen.follow(context)?;
        Ok(screen)
    }

    /// Brings the board and the analysis to the place in the variations.
    fn follow(&mut self, context: &Context) -> Result<(), Error> {
        let (played, shown) = (self.variations.played(), self.board.view().history());
        let is_one_on = played
            .split_last()
            .is_some_and(|(_, before)| shown.events().map(|event| event.text).eq(before.iter().copied()));
        self.table.rewind(0);
        self.table.apply_all(&played.join(" "))?;
        let view = || self.table.view(self.table.to_move().seat());
        if is_one_on {
            self.board.advance(view(), context);
        } else {
            self.board.show(view());
        }
        let view = view();
        (self.job, self.analysis) = (None, None);
        self.job = Some(Job::start(&context.waker, move |job| {
            let quick = columns(&*view, LIMITS[0], &job.stop).ok();
            if job.stop.is_raised() || quick.as_ref().is_none_or(|quick| quick.exact) {
                return (quick, true);
            }
            job.report((quick, false));
            (columns(&*view, LIMITS[1], &job.stop).ok(), true)
        }));
        Ok(())
    }

    fn notes(&self) -> Vec<Message> {
        let (played, to_come) = (self.variations.played().join(" "), self.variations.to_come().join(" "));
        let is_estimate = self.analysis.as_ref().is_some_and(|analysis| !analysis.exact);
        let notes = [
            ("Moves: ", played, BOLD),
            ("Then: ", to_come, MUTED),
            ("Variations: ", self.variations.alternatives().join(", "), MUTED),
            ("", if is_estimate { "% is an estimate." } else { "" }.to_owned(), MUTED),
            ("", if self.job.is_some() { "Solving." } else { "" }.to_owned(), MUTED),
        ];
        let notes = notes.into_iter().filter(|(_, text, _)| !text.is_empty());
        notes.map(|(title, text, style)| Message::new(format!("{title}{text}"), style)).collect()
    }
}

impl Screen for AnalysisBoard {
    fn draw(&mut self, canvas: &mut Canvas) {
        let analysis = self.analysis.as_ref().filter(|_| !self.board.is_moving());
        let columns = analysis.iter().flat_map(|analysis| &analysis.columns);
        let marks = columns.map(|column| Mark {
            action: column.column.to_string(),
            label: column.label.clone(),
            recommended: column.best,
        });
        self.board.marks = marks.collect();
        let verdict = analysis.map(|analysis| Message::plain(&analysis.words));
        let message = self.problem.clone().or_else(|| self.board.result()).or(verdict).unwrap_or_default();
        let keys = &Button::offered([
            (true, Button::new("u", "Back")),
            (true, Button::new("f", "Forward")),
            (!self.variations.alternatives().is_empty(), Button::new("v", "Variation")),
            (true, Button::new("Home", "Start")),
            (true, Button::HELP),
            (true, Button::LEAVE),
        ]);
        let chrome = Chrome {
            title: "Analysis board",
            message,
            upper_keys: &self.board.buttons(),
            keys,
            ..Chrome::default()
        };
        let area = canvas.chrome(&chrome);
        let panel = self.board.draw_with_scores(canvas, area, true);
        let panel = put_notes(
            canvas,
            panel,
            &[Message::new(
                "W9 wins in 9 moves, L4 loses in 4, D draws. The best columns are in [ ].",
                MUTED,
            )],
        );
        put_notes(canvas, panel, &self.notes());
    }

    fn input(&mut self, input: Input, context: &mut Context) -> Next {
        if !input.is_passive() {
            self.problem = None;
            self.board.finish_motion();
        }
        match (self.board.input(input), input) {
            (Reply::Play(action), _) => match self.table.apply(&action) {
                Ok(()) => self.variations.play(&action),
                Err(reason) => {
                    self.problem = Some(Message::refusal(reason));
                    return Next::Stay;
                }
            },
            (_, Input::Char('u') | Input::Backspace | Input::Wheel(..0)) => self.variations.back(),
            (_, Input::Char('f') | Input::Wheel(_)) => self.variations.forward(),
            (_, Input::Char('v')) => self.variations.next_variation(),
            (_, Input::Home) => self.variations.go_to_start(),
            (_, Input::End) => self.variations.go_to_end(),
            (_, Input::Char('?')) => {
                return Next::open(Help::new(self.table.game_name(), &[self.board.drawing().keys(), KEYS]));
            }
            (_, Input::Esc) => return Next::Back,
            _ => return Next::Stay,
        }
        self.problem = self.follow(context).err().map(Message::refusal);
        Next::Stay
    }

    fn tick(&mut self, context: &mut Context) -> Option<Instant> {
        if let Some((analysis, is_last)) = self.job.as_mut().and_then(Job::latest) {
            self.analysis = analysis;
            self.job.take_if(|_| is_last);
        }
        self.board.tick(context.now)
    }
}
