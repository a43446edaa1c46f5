//! A review on the board, one turn at a time.

use parlour_catalog::{AnyView, position, retry};
use parlour_coach::{CoachError, Mark, Review, Turn};
use parlour_core::{Record, Seat};
use parlour_sitting::{DueMistake, Mistake};
use ratatui::layout::Rect;

use super::graph;
use crate::app::{Context, Next};
use crate::board_view::{BoardView, put_notes};
use crate::canvas::{Canvas, Chrome, Message, prose};
use crate::input::{Button, Gesture, Input, Spot};
use crate::look::{ACCENT, MUTED};
use crate::playback::Onlooker;
use crate::screens::analysis::AnalysisBoard;
use crate::screens::lesson::Lesson;
use crate::session::Session;
use crate::{Error, words};

const GRAPH_ROWS: u16 = 4;

pub(super) struct Walk {
    record: Record,
    onlooker: Onlooker,
    pub(super) review: Review,
    /// Whose chances the graph shows.
    pub(super) focus: Seat,
    pub(super) index: usize,
    /// While the better line is shown: how many of its actions have been played.
    steps: Option<usize>,
    /// The lesson whose position is shown.
    lesson: Option<usize>,
    open_game: fn(Session) -> Next,
    problem: Option<Message>,
    pub(super) board: BoardView,
}

fn is_fault(turn: &Turn) -> bool {
    turn.mark.is_some_and(Mark::is_fault)
}

impl Walk {
    /// Begins at the turning point. `review` has at least one turn.
    pub(super) fn new(
        record: Record,
        review: Review,
        onlooker: Onlooker,
        focus: Seat,
        open_game: fn(Session) -> Next,
    ) -> Result<Self, Error> {
        let whole = parlour_catalog::replay(&record)?;
        let board =
            BoardView::new(whole.game_name(), words::names(&record.players, whole.seats()), whole.view(None));
        let index = review.turning_point.unwrap_or(0);
        let mut walk = Self {
            record,
            onlooker,
            review,
            focus,
            index,
            steps: None,
            lesson: None,
            open_game,
            problem: None,
            board,
        };
        walk.board.show(walk.view()?);
        Ok(walk)
    }

    fn turn(&self) -> &Turn {
        &self.review.turns[self.index]
    }

    fn better_actions(&self) -> &[String] {
        self.turn().better.as_ref().map_or(&[], |line| &line.actions)
    }

    /// Whether the turn's own seat may be looked through.
    fn may_examine(&self) -> bool {
        self.onlooker.viewer(Some(self.turn().seat)) == Some(self.turn().seat)
    }

    fn has_own_faults(&self) -> bool {
        self.review.turns.iter().any(|turn| turn.seat == self.focus && is_fault(turn))
    }

    fn lesson_of_faults(&self) -> Result<Lesson, Error> {
        let Record { game, options, .. } = &self.record;
        let own = self.review.turns.iter().filter(|turn| turn.seat == self.focus);
        // These belong to no page of the notebook.
        let exercise =
            |mistake| DueMistake { id: String::new(), game: game.clone(), options: options.clone(), mistake };
        Lesson::new(own.filter_map(|turn| Mistake::of(&self.record, turn, 0)).map(exercise).collect(), 0)
    }

    pub(super) fn is_in_better_line(&self) -> bool {
        self.steps.is_some()
    }

    fn view(&self) -> Result<Box<dyn AnyView>, CoachError> {
        let table = match self.steps {
            Some(steps) => position(&self.record, self.turn().from, &self.better_actions()[..steps])?,
            None if self.lesson.is_some() => position(&self.record, self.turn().from, &[])?,
            None => position(&self.record, self.turn().to, &[])?,
        };
        Ok(table.view(self.onlooker.viewer(Some(self.turn().seat))))
    }

    fn go_to(&mut self, index: usize, steps: Option<usize>) -> Result<(), Error> {
        self.lesson.take_if(|lesson| self.review.lessons[*lesson].turn != index);
        (self.index, self.steps) = (index.min(self.review.turns.len() - 1), steps);
        self.board.show(self.view()?);
        let next = steps.and_then(|steps| self.better_actions().get(steps)).cloned();
        self.board.suggest(next.as_slice());
        Ok(())
    }

    pub(super) fn input(&mut self, input: Input, context: &mut Context) -> Next {
        if input.is_passive() && !matches!(input, Input::Wheel(_)) {
            return Next::Stay;
        }
        Next::or_tell(self.obey(input, context), &mut self.problem)
    }

    fn obey(&mut self, input: Input, context: &mut Context) -> Result<Next, Error> {
        let (index, count, length) = (self.index, self.review.turns.len(), self.better_actions().len());
        match (input, self.steps) {
            (Input::Char('t'), _) => {
                let record = retry(&self.record, self.turn().from)?;
                return Session::adopt(&record, true, context.library.now()).map(self.open_game);
            }
            (Input::Char('e'), _) if self.may_examine() => {
                let table = position(&self.record, self.turn().from, &[])?;
                return Ok(Next::open(AnalysisBoard::at(&*table, context)?));
            }
            (Input::Char('x'), _) if self.has_own_faults() => {
                return Ok(Next::open(self.lesson_of_faults()?));
            }
            (Input::Char('b'), None) if length > 0 => self.go_to(index, Some(0))?,
            (Input::Char('b') | Input::Esc, Some(_)) => self.go_to(index, None)?,
            (Input::Right | Input::Enter, Some(steps)) => self.go_to(index, Some((steps + 1).min(length)))?,
            (Input::Left, Some(steps)) => self.go_to(index, Some(steps.saturating_sub(1)))?,
            (Input::Right | Input::Enter, None) => self.go_to(index + 1, None)?,
            (Input::Left, None) => self.go_to(index.saturating_sub(1), None)?,
            (Input::Char('l'), _) if !self.review.lessons.is_empty() => {
                let lesson = self.lesson.map_or(0, |lesson| (lesson + 1) % self.review.lessons.len());
                self.lesson = Some(lesson);
                self.go_to(self.review.lessons[lesson].turn, None)?;
            }
            (Input::Char('m'), _) => {
                let later =
                    (index + 1..count).chain(0..=index).find(|&later| is_fault(&self.review.turns[later]));
                self.go_to(later.unwrap_or(index), None)?;
            }
            (Input::Mouse(Gesture::Press | Gesture::Drag, Spot::Item(index)), _) => {
                self.go_to(index, None)?;
            }
            _ if self.board.switch(input) => {}
            _ => input.scroll(index, count - 1).map_or(Ok(()), |index| self.go_to(index, None))?,
        }
        Ok(Next::Stay)
    }

    fn verdict(&self) -> String {
        let turn = self.turn();
        let mark = turn.mark.map_or_else(String::new, |mark| format!(": {mark} {}", mark.symbol()));
        format!("Turn {}, {}{}", turn.number, self.board.name(turn.seat), mark.trim_end())
    }

    /// The chosen turn in a line or two, for the overview.
    pub(super) fn message(&self) -> Message {
        let is_turning_point = self.review.turning_point == Some(self.index);
        let text =
            format!("{}{}", self.verdict(), if is_turning_point { "  (the turning point)" } else { "" });
        self.problem.clone().unwrap_or_else(|| Message::new(text, graph::style_of(self.turn().mark)))
    }

    fn notes(&self) -> Vec<Message> {
        let turn = self.turn();
        if let (Some(_), Some(better)) = (self.steps, &turn.better) {
            let line = Message::new(format!("Better: {}", words::listed(&better.actions)), ACCENT);
            return vec![line, Message::plain(&better.reason)];
        }
        let played = Message::new(format!("Played {}", words::listed(&turn.actions)), MUTED);
        if let Some(lesson) = self.lesson.map(|lesson| &self.review.lessons[lesson]) {
            return vec![Message::new(&lesson.title, ACCENT), Message::plain(&lesson.words), played];
        }
        let luck = turn.luck.map(|luck| Message::new(format!("Luck: {luck:+.0} points"), MUTED));
        [Message::plain(&turn.words)].into_iter().chain(luck).chain([played]).collect()
    }

    pub(super) fn draw(&mut self, canvas: &mut Canvas, title: &str) {
        let is_better = self.is_in_better_line();
        let upper_keys = &Button::offered([
            (true, Button::new("←", "Back")),
            (true, Button::new("→", if is_better { "Next action" } else { "Next turn" })),
            (self.review.turns.iter().any(is_fault), Button::new("m", "Next mistake")),
            (
                self.turn().better.is_some(),
                Button::new("b", if is_better { "What was played" } else { "Better line" }),
            ),
        ]);
        let keys = &Button::offered([
            (true, Button::new("t", "Try again")),
            (!self.review.lessons.is_empty(), Button::new("l", "Lesson")),
            (self.may_examine(), Button::new("e", "Examine")),
            (self.has_own_faults(), Button::new("x", "Practise")),
            (true, Button::HELP),
            (true, Button::new("Tab", "Overview")),
        ]);
        let message = match self.steps {
            Some(steps) => Message::new(
                format!(
                    "Instead of turn {}: {steps} of {} actions shown.",
                    self.turn().number,
                    self.better_actions().len()
                ),
                ACCENT,
            ),
            None if let Some(lesson) = self.lesson.filter(|_| self.problem.is_none()) => {
                let (count, name) = (self.review.lessons.len(), self.board.name(self.turn().seat));
                let text = format!(
                    "Lesson {} of {count}, for {name}. Press t to try this position again.",
                    lesson + 1
                );
                Message::new(text, ACCENT)
            }
            None => self.message(),
        };
        let corner = &format!("turn {} of {}", self.index + 1, self.review.turns.len());
        let area = canvas.chrome(&Chrome { title, corner, message, upper_keys, keys });
        let panel = self.board.draw_with_scores(canvas, area, false);
        let notes = self.notes();
        let rows: usize =
            notes.iter().map(|note| prose(&note.text, panel.width.into(), note.style).len()).sum();
        // The graph is of the game as it was played, and gives way to the words. It has a caption and a gap.
        let has_graph =
            !is_better && self.lesson.is_none() && rows + usize::from(GRAPH_ROWS) + 2 <= panel.height.into();
        let panel = if has_graph { self.draw_graph(canvas, panel) } else { panel };
        let notes: Vec<_> = notes.iter().map(|note| self.board.reword(note, canvas.look)).collect();
        put_notes(canvas, panel, &notes);
    }

    /// Gives what is left of `panel`.
    fn draw_graph(&self, canvas: &mut Canvas, panel: Rect) -> Rect {
        graph::draw(canvas, Rect { height: GRAPH_ROWS, ..panel }, &self.review, self.focus, self.index);
        let rest = Rect { y: panel.y + GRAPH_ROWS, height: panel.height.saturating_sub(GRAPH_ROWS), ..panel };
        let chances = format!(
            "{}: {:.0}% to win",
            self.board.name(self.focus),
            self.turn().chances[self.focus.index()]
        );
        put_notes(canvas, rest, &[Message::new(chances, MUTED)])
    }
}
