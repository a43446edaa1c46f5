//! A board with its side panel, as every screen that shows a game has it.

use std::time::{Duration, Instant};

use parlour_catalog::AnyView;
use parlour_core::Seat;
use ratatui::layout::Rect;
use ratatui::text::{Line, Span};
use unicode_width::UnicodeWidthStr;

use crate::app::Context;
use crate::boards;
use crate::canvas::{Canvas, Message, fitted, prose};
use crate::drawing::{Drawing, Mark, Reply, Stage};
use crate::entry::{self, Entry};
use crate::input::{Button, Input};
use crate::look::{ACCENT, BOLD, GOOD, Look, MUTED, PLAIN, to_ascii};
use crate::session::{Prompts, Session};
use crate::words;

const FRAME: Duration = Duration::from_millis(16);
const PANEL_WIDTHS: (i32, i32) = (25, 38);
const PASS: &str = "pass";

/// An action that is being watched, and the position that it leads to.
struct Motion {
    action: String,
    start: Instant,
    length: Duration,
    then: Box<dyn AnyView>,
}

pub(crate) struct BoardView {
    drawing: Box<dyn Drawing>,
    view: Box<dyn AnyView>,
    motion: Option<Motion>,
    entry: Entry,
    /// Accounts of turns, each with the length of the history at its end.
    accounts: Vec<(usize, String)>,
    /// Suggested actions that have yet to be played.
    plan: Vec<String>,
    pub(crate) names: Vec<String>,
    /// By seat, if the game has any.
    clocks: Vec<String>,
    pub(crate) marks: Vec<Mark>,
}

impl BoardView {
    pub(crate) fn new(game: &str, names: Vec<String>, view: Box<dyn AnyView>) -> Self {
        let drawing = boards::drawing(game);
        let mut board = Self {
            drawing,
            view,
            motion: None,
            entry: Entry::default(),
            accounts: Vec::new(),
            plan: Vec::new(),
            names,
            clocks: Vec::new(),
            marks: Vec::new(),
        };
        board.follow();
        board
    }

    pub(crate) fn of(session: &Session) -> Self {
        let prompts = session.prompts();
        Self { clocks: prompts.clocks(), ..Self::new(session.state().game, prompts.names(), session.view()) }
    }

    pub(crate) fn set_players(&mut self, prompts: Prompts) {
        (self.names, self.clocks) = (prompts.names(), prompts.clocks());
    }

    pub(crate) fn view(&self) -> &dyn AnyView {
        &*self.view
    }

    pub(crate) fn drawing(&self) -> &dyn Drawing {
        &*self.drawing
    }

    pub(crate) fn name(&self, seat: Seat) -> &str {
        &self.names[seat.index()]
    }

    /// Shows a position at once.
    pub(crate) fn show(&mut self, view: Box<dyn AnyView>) {
        let played = view.history().since(self.view.history().len()).next().map(|event| event.text);
        let is_on_plan = played.is_some() && played == self.plan.first().map(String::as_str);
        let rest = if is_on_plan { self.plan.split_off(1) } else { Vec::new() };
        (self.view, self.motion) = (view, None);
        self.follow();
        self.suggest(&rest);
    }

    fn follow(&mut self) {
        self.drawing.follow(&*self.view);
        let length = self.view.history().len();
        self.accounts.retain(|&(end, _)| end < length);
        let account = self.drawing.account(&Stage::still(&*self.view, &self.names));
        self.accounts.extend(account.map(|account| (length, account)));
    }

    /// Shows the action that leads from the position on show to `then`.
    pub(crate) fn advance(&mut self, then: Box<dyn AnyView>, context: &Context) {
        self.finish_motion();
        let action =
            then.history().since(self.view.history().len()).next().map(|event| event.text.to_owned());
        let action = action.unwrap_or_default();
        let length = self.drawing.duration(&action, &*self.view);
        if length.is_zero() || !context.look.taste.animate {
            self.show(then);
        } else {
            self.marks.clear();
            self.motion = Some(Motion { action, start: context.now, length, then });
        }
    }

    pub(crate) fn finish_motion(&mut self) {
        if let Some(motion) = self.motion.take() {
            self.show(motion.then);
        }
    }

    pub(crate) fn is_moving(&self) -> bool {
        self.motion.is_some()
    }

    /// When the next frame is due, while something moves.
    pub(crate) fn tick(&mut self, now: Instant) -> Option<Instant> {
        if self.motion.as_ref().is_some_and(|motion| now >= motion.start + motion.length) {
            self.finish_motion();
        }
        self.is_moving().then(|| now + FRAME)
    }

    /// Marks actions to come, and brings the cursor to the first.
    pub(crate) fn suggest(&mut self, actions: &[String]) {
        (self.marks, self.plan) = (Mark::steps(actions), actions.to_vec());
        if let Some(action) = actions.first() {
            self.drawing.point_at(action, &*self.view);
        }
    }

    pub(crate) fn plan(&self) -> &[String] {
        &self.plan
    }

    pub(crate) fn must_pass(&self) -> bool {
        self.view.legal() == [PASS] && !entry::is_awaited(&*self.view)
    }

    pub(crate) fn input(&mut self, input: Input) -> Reply {
        if let Some(reply) = self.entry.input(input, &*self.drawing, &*self.view) {
            return reply;
        }
        match input {
            Input::Enter | Input::Char('q') if self.must_pass() => Reply::Play(PASS.to_owned()),
            _ => self.drawing.input(input, &*self.view),
        }
    }

    /// Whether letters are text now, and not commands.
    pub(crate) fn is_typing(&self) -> bool {
        self.entry.is_open()
    }

    /// What the person to move should do, without their name.
    pub(crate) fn prompt(&self) -> String {
        if self.must_pass() {
            "you have no move. Press Enter to pass.".to_owned()
        } else {
            self.entry.prompt(&*self.drawing, &*self.view).unwrap_or_else(|| self.drawing.prompt(&*self.view))
        }
    }

    pub(crate) fn buttons(&self) -> Vec<Button> {
        let usual = || self.entry.buttons(&*self.view).unwrap_or_else(|| self.drawing.buttons(&*self.view));
        if self.must_pass() { vec![Button::new("Enter", "Pass")] } else { usual() }
    }

    /// Takes `input` if it only changes how the board is shown, and says whether it did.
    pub(crate) fn switch(&mut self, input: Input) -> bool {
        let is_switch = self.drawing.switches().iter().any(|switch| input == Input::Char(switch.key));
        is_switch && matches!(self.drawing.input(input, &*self.view), Reply::Handled)
    }

    pub(crate) fn result(&self) -> Option<Message> {
        words::result(&*self.view, &self.names).map(Message::good)
    }

    /// The position as ASCII lines: the board, the scores and the rest of the panel.
    pub(crate) fn text(&mut self, live: bool) -> String {
        let stage = Stage { live, ..Stage::still(&*self.view, &self.names) };
        let score = |seat: Seat| {
            let badge = self.drawing.badge(seat, Look::bare());
            format!("{} ({}) {}", self.name(seat), badge.content.trim(), self.view.scores()[seat.index()])
        };
        let scores =
            format!("Score: {}", Seat::all(self.names.len()).map(score).collect::<Vec<_>>().join(", "));
        let status = self.drawing.status(&stage, usize::MAX).into_iter().map(|line| line.to_string());
        let status = status.filter(|line| line.chars().any(char::is_alphabetic));
        // Names may be in any script, but symbols have their twins.
        let twin = |symbol| Some(to_ascii(symbol)).filter(|&twin| twin != '?').unwrap_or(symbol);
        let status = status.map(|line| line.trim_end().chars().map(twin).collect());
        let timed = self.names.iter().zip(&self.clocks).filter(|(_, clock)| !clock.is_empty());
        let clocks: Vec<_> = timed.map(|(name, clock)| format!("{name} {clock}")).collect();
        let clocks = (!clocks.is_empty()).then(|| format!("Clocks: {}", clocks.join(", ")));
        [self.drawing.text(&stage), scores]
            .into_iter()
            .chain(clocks)
            .chain(status)
            .collect::<Vec<_>>()
            .join("\n")
    }

    /// The account of the turn that has just ended, if there is one.
    pub(crate) fn account(&self) -> Option<&str> {
        self.accounts
            .last()
            .filter(|(end, _)| *end == self.view.history().len())
            .map(|(_, account)| &**account)
    }

    /// Draws the board alone.
    pub(crate) fn draw_board(&mut self, canvas: &mut Canvas, area: Rect, live: bool) {
        let progress =
            |motion: &Motion| canvas.now.duration_since(motion.start).div_duration_f32(motion.length);
        let motion = self.motion.as_ref().map(|motion| (&*motion.action, progress(motion).min(1.0)));
        let live = live && motion.is_none();
        let stage = Stage { view: &*self.view, names: &self.names, live, motion, marks: &self.marks };
        canvas.within(area, |canvas| self.drawing.draw(canvas, &stage));
    }

    /// Draws the board and the scores beside it, and gives the rest of the side panel.
    pub(crate) fn draw_with_scores(&mut self, canvas: &mut Canvas, area: Rect, live: bool) -> Rect {
        let (width, height) = (i32::from(area.width), i32::from(area.height));
        let board = self.drawing.size(&*self.view, (width - PANEL_WIDTHS.0 - 1, height));
        let board = (board.0.min(width - PANEL_WIDTHS.0 - 1), board.1.max(20).min(height));
        let gap = ((width - board.0 - PANEL_WIDTHS.0) / 3).clamp(1, 4);
        let panel = (width - board.0 - 2 * gap + 1).clamp(PANEL_WIDTHS.0, PANEL_WIDTHS.1);
        let left = area.x + ((width - board.0 - gap - panel) / 2) as u16;
        self.draw_board(canvas, Rect::new(left, area.y, board.0 as u16, area.height), live);

        let top = area.y + ((height - board.1) / 2).max(1) as u16;
        let rows = (board.1 as u16).min(area.bottom() - top);
        let panel = Rect::new(left + (board.0 + gap) as u16, top, panel as u16, rows);
        let scores = self.scores(canvas.look, panel.width.into());
        put_section(canvas, panel, &scores)
    }

    /// Draws the board and the whole side panel.
    pub(crate) fn draw(&mut self, canvas: &mut Canvas, area: Rect, live: bool) {
        let panel = self.draw_with_scores(canvas, area, live);
        let panel = self.draw_status(canvas, panel);
        let log = self.log(canvas.look, panel.width.into(), panel.height.into());
        canvas.put_lines(panel, &log);
    }

    /// Draws the board, with `notes` in place of the list of moves. They push the status out if they must.
    pub(crate) fn draw_with_notes(&mut self, canvas: &mut Canvas, area: Rect, live: bool, notes: &[Message]) {
        let panel = self.draw_with_scores(canvas, area, live);
        let notes: Vec<_> = notes.iter().map(|note| self.reword(note, canvas.look)).collect();
        let panel = put_notes(canvas, panel, &notes);
        self.draw_status(canvas, panel);
    }

    /// `message`, with the pieces called what they look like.
    pub(crate) fn reword(&self, message: &Message, look: Look) -> Message {
        Message::new(self.drawing.reword(&message.text, &*self.view, look), message.style)
    }

    pub(crate) fn draw_status(&self, canvas: &mut Canvas, panel: Rect) -> Rect {
        put_section(
            canvas,
            panel,
            &self.drawing.status(&Stage::still(&*self.view, &self.names), panel.width.into()),
        )
    }

    fn scores(&self, look: Look, width: usize) -> Vec<Line<'static>> {
        let lines = |seat: Seat| {
            let (pointer, style) = match self.view.winners() {
                Some(winners) if winners.contains(seat) => (Span::styled("★ ", GOOD), GOOD),
                _ if self.view.to_move().seat() == Some(seat) => (Span::styled("▸ ", ACCENT), BOLD),
                _ => (Span::raw("  "), PLAIN),
            };
            let clock = self.clocks.get(seat.index()).map(|clock| format!("{clock:>7}")).unwrap_or_default();
            let figures = format!("{:>4}{clock}", self.view.scores()[seat.index()]);
            // A long name takes more lines, and the figures stand on the last.
            let room = width.min(30 + clock.len()) - 7;
            let mut rows: Vec<_> = prose(self.name(seat), room, style).iter().map(Line::to_string).collect();
            let last = rows.pop_if(|row| row.width() + figures.len() <= room).unwrap_or_default();
            rows.push(fitted(&last, room - figures.len()) + &figures);
            let mut head = vec![pointer, self.drawing.badge(seat, look), " ".into()];
            let line = move |row| {
                let head = std::mem::replace(&mut head, vec![" ".repeat(6).into()]);
                head.into_iter().chain([Span::styled(row, style)]).collect::<Line>()
            };
            rows.into_iter().map(line)
        };
        Seat::all(self.names.len()).flat_map(lines).collect()
    }

    /// The latest turns that fit, oldest first.
    fn log(&self, look: Look, width: usize, height: usize) -> Vec<Line<'static>> {
        let turns = words::turns(self.view.history());
        let listed = turns.iter().enumerate().rev().map(|(index, (seat, actions))| {
            let mut lines =
                prose(&self.drawing.reword(&words::listed(actions), &*self.view, look), width - 8, PLAIN);
            for (row, line) in lines.iter_mut().enumerate() {
                let number = Span::styled(format!("{:>3} ", index + 1), MUTED);
                let head = if row == 0 {
                    vec![number, self.drawing.badge(*seat, look), " ".into()]
                } else {
                    vec![" ".repeat(8).into()]
                };
                line.spans.splice(0..0, head);
            }
            lines
        });
        let told = self.accounts.iter().rev().enumerate().map(|(age, (_, account))| {
            prose(account, width, if age + 1 < self.names.len() { PLAIN } else { MUTED })
        });
        let entries: Vec<_> = if self.accounts.is_empty() {
            listed.take(height).collect()
        } else {
            told.take(height).collect()
        };
        let mut lines = Vec::new();
        for entry in entries {
            if !lines.is_empty() && lines.len() + entry.len() > height {
                break;
            }
            lines.splice(0..0, entry);
        }
        lines
    }
}

/// As [`put_section`], for paragraphs.
pub(crate) fn put_notes(canvas: &mut Canvas, panel: Rect, notes: &[Message]) -> Rect {
    let notes = notes.iter().filter(|note| !note.text.is_empty());
    let lines: Vec<_> = notes.flat_map(|note| prose(&note.text, panel.width.into(), note.style)).collect();
    put_section(canvas, panel, &lines)
}

/// Writes lines at the top of `panel`, and gives what is left of it after a blank line.
pub(crate) fn put_section(canvas: &mut Canvas, panel: Rect, lines: &[Line]) -> Rect {
    canvas.put_lines(panel, lines);
    let used = if lines.is_empty() { 0 } else { (lines.len() as u16 + 1).min(panel.height) };
    Rect { y: panel.y + used, height: panel.height - used, ..panel }
}
