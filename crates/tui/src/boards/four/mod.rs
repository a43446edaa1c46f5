//! Four-in-a-Row: a token waits above the rack, and falls.

mod picture;

use std::time::Duration;

use parlour_catalog::AnyView;
use parlour_core::Seat;
use parlour_four::{Column, Four, Slot};
use ratatui::text::{Line, Span};

use crate::canvas::{Canvas, Point};
use crate::drawing::{Drawing, Reply, Stage, typed};
use crate::input::{Button, Gesture, Input, Spot};
use crate::look::{Look, MUTED};
use crate::words::counted;
use picture::{Picture, SYMBOLS};

const GLIDE_PER_COLUMN: f32 = 0.045;
/// Seconds to fall one row from rest.
const FALL: f32 = 0.14;

#[derive(Default)]
pub(super) struct FourBoard {
    /// Where each seat's token waits; at first, in the middle.
    waiting: [Option<i32>; 2],
    held: bool,
}

impl FourBoard {
    fn column(&self, seat: Seat, view: &dyn AnyView) -> i32 {
        self.waiting[seat.index()].unwrap_or(typed::<Four>(view).scene.width() as i32 / 2)
    }

    /// Where the mover's token would land, and the seconds that it takes to glide there and to fall.
    fn flight(&self, action: &str, view: &dyn AnyView) -> Option<(Slot, f32, f32)> {
        let scene = &typed::<Four>(view).scene;
        let slot = scene.landing(column_of(action)?)?;
        let across = self.column(view.to_move().seat()?, view) - slot.column.index() as i32;
        Some((
            slot,
            across.abs() as f32 * GLIDE_PER_COLUMN,
            ((scene.height() - slot.row) as f32).sqrt() * FALL,
        ))
    }

    /// The mover's token: its column, and how many rows it has fallen.
    fn token_place(&self, mover: Seat, stage: &Stage) -> (f32, f32) {
        let start = self.column(mover, stage.view) as f32;
        let flight =
            stage.motion.and_then(|(action, progress)| Some((self.flight(action, stage.view)?, progress)));
        let Some(((slot, glide, fall), progress)) = flight else { return (start, 0.0) };
        let (time, end) = (progress * (glide + fall), slot.column.index() as f32);
        if time < glide {
            (start + (end - start) * time / glide, 0.0)
        } else {
            (end, ((time - glide) / FALL).powi(2))
        }
    }
}

fn column_of(action: &str) -> Option<Column> {
    Column::from_index(action.parse::<usize>().ok()?.checked_sub(1)?)
}

fn last_column(view: &dyn AnyView) -> Option<Column> {
    column_of(view.history().events().next_back()?.text)
}

impl Drawing for FourBoard {
    fn size(&self, view: &dyn AnyView, room: Point) -> Point {
        picture::size(&typed::<Four>(view).scene, room)
    }

    fn draw(&mut self, canvas: &mut Canvas, stage: &Stage) {
        let picture = Picture::new(&typed::<Four>(stage.view).scene, canvas);
        picture.draw_rack(canvas, last_column(stage.view));
        for mark in stage.marks {
            if let Some(column) = column_of(&mark.action) {
                picture.draw_mark(canvas, column, mark);
            }
        }
        if let Some(mover) = stage.view.to_move().seat() {
            picture.draw_loose_token(canvas, mover, self.token_place(mover, stage));
        }
    }

    fn text(&mut self, stage: &Stage) -> String {
        let scene = &typed::<Four>(stage.view).scene;
        let line = scene.winning_line();
        let slot = |slot: Slot| match scene.token(slot).map(|seat| SYMBOLS[seat.index()]) {
            Some(symbol) if line.contains(&slot) => format!("[{symbol}]"),
            symbol => format!(" {} ", symbol.unwrap_or('.')),
        };
        let row = |row| scene.columns().map(|column| slot(Slot { column, row })).collect::<Vec<_>>().concat();
        let numbers: Vec<_> = scene.columns().map(|column| format!("{:>2} ", column.number())).collect();
        let rows = (0..scene.height()).rev().map(row).chain([numbers.concat()]);
        rows.map(|row| row.trim_end().to_owned()).collect::<Vec<_>>().join("\n")
    }

    fn input(&mut self, input: Input, view: &dyn AnyView) -> Reply {
        let Some(seat) = view.seat() else { return Reply::Ignored };
        let (width, here) = (typed::<Four>(view).scene.width() as i32, self.column(seat, view));
        let (column, drops) = match input {
            Input::Left => ((here - 1).max(0), false),
            Input::Right => ((here + 1).min(width - 1), false),
            Input::Down | Input::Enter | Input::Char('q') => (here, true),
            // On a wide board a digit might be the start of a number, so it only moves the token.
            Input::Char(digit @ '1'..='9') => (digit as i32 - '1' as i32, width <= 9),
            Input::Mouse(gesture, Spot::Cell(column, _)) => {
                let holds = matches!(gesture, Gesture::Press | Gesture::Drag);
                (column, std::mem::replace(&mut self.held, holds) && gesture == Gesture::Release)
            }
            _ => return Reply::Ignored,
        };
        if column < width {
            self.waiting[seat.index()] = Some(column);
        }
        if drops { Reply::Play((column + 1).to_string()) } else { Reply::Handled }
    }

    fn prompt(&self, view: &dyn AnyView) -> String {
        format!("choose a column. {} in a row wins.", typed::<Four>(view).scene.connect())
    }

    fn buttons(&self, view: &dyn AnyView) -> Vec<Button> {
        const DIGITS: [&str; 9] = ["1", "1-2", "1-3", "1-4", "1-5", "1-6", "1-7", "1-8", "1-9"];
        let digits = DIGITS.get(typed::<Four>(view).scene.width() - 1);
        let drop_there = digits.map(|digits| Button::new(digits, "Drop in that column"));
        [Button::new("← →", "Move"), Button::new("Enter", "Drop")].into_iter().chain(drop_there).collect()
    }

    fn keys(&self) -> &'static [(&'static str, &'static str)] {
        &[
            ("a d, arrows", "Move the waiting token"),
            ("Enter, s, q", "Drop it"),
            ("A digit", "Drop it in that column; on a board wider than 9, move it there"),
            ("Mouse", "Click a column, or drag the token and let go"),
            ("(X)  *X*", "The last token played; a token of the winning line"),
        ]
    }

    fn blurb(&self) -> &'static str {
        "Drop tokens into the rack, and be the first with four in a line."
    }

    fn badge(&self, seat: Seat, look: Look) -> Span<'static> {
        Span::styled(format!(" {} ", SYMBOLS[seat.index()]), look.player(seat).chip())
    }

    fn status(&self, stage: &Stage, _width: usize) -> Vec<Line<'static>> {
        let moves = counted(typed::<Four>(stage.view).scene.moves(), "move");
        vec![Line::styled(format!("{moves} played"), MUTED)]
    }

    fn follow(&mut self, view: &dyn AnyView) {
        let mover = view.history().events().next_back().and_then(|event| event.owner);
        if let (Some(seat), Some(column)) = (mover, last_column(view)) {
            self.waiting[seat.index()] = Some(column.index() as i32);
        }
    }

    fn point_at(&mut self, action: &str, view: &dyn AnyView) {
        if let (Some(seat), Some(column)) = (view.to_move().seat(), column_of(action)) {
            self.waiting[seat.index()] = Some(column.index() as i32);
        }
    }

    fn duration(&self, action: &str, view: &dyn AnyView) -> Duration {
        self.flight(action, view)
            .map_or(Duration::ZERO, |(_, glide, fall)| Duration::from_secs_f32(glide + fall))
    }
}
