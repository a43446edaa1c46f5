//! The rack and its tokens, as large as there is room for.

use parlour_core::Seat;
use parlour_four::{Column, Scene, Slot};
use ratatui::style::{Color, Style};

use super::SYMBOLS;
use crate::boards::{Mark, largest_that_fits};
use crate::canvas::{Canvas, Point};
use crate::input::Spot;
use crate::look::{BLACK, BOLD, MUTED, PLAIN, WHITE};

const HOLE: Color = Color::Indexed(234);
const RECOMMENDED: Color = Color::Indexed(120);

#[derive(Clone, Copy)]
struct Scale {
    /// From one slot to the next.
    pitch: Point,
    disc: &'static [&'static str],
}

const SCALES: &[Scale] = &[
    Scale {
        pitch: (10, 5), disc: &["  ▄▄▄▄▄  ", "▄███████▄", "█████████", "▀███████▀", "  ▀▀▀▀▀  "]
    },
    Scale { pitch: (8, 4), disc: &[" ▄███▄ ", "███████", " ▀███▀ "] },
    Scale { pitch: (6, 3), disc: &[" ▄▄▄ ", "█████", " ▀▀▀ "] },
    Scale { pitch: (4, 2), disc: &["███"] },
    Scale { pitch: (4, 1), disc: &["███"] },
    Scale { pitch: (3, 1), disc: &["███"] },
];

impl Scale {
    fn of(scene: &Scene, room: Point) -> Self {
        // One row for the waiting token and one for the numbers will do.
        largest_that_fits(SCALES, room, |scale| (scale.rack(scene).0, scale.rack(scene).1 + 2))
    }

    fn disc_size(self) -> Point {
        (self.disc[0].chars().count() as i32, self.disc.len() as i32)
    }

    fn rack(self, scene: &Scene) -> Point {
        let (columns, rows) = (scene.width() as i32, scene.height() as i32);
        ((columns - 1) * self.pitch.0 + self.disc_size().0 + 4, rows * self.pitch.1)
    }

    /// The row of frame above the top slots, where the discs leave none of their own.
    fn rim(self) -> i32 {
        i32::from(self.pitch.1 > self.disc_size().1)
    }

    /// The rows above the rack: enough for a whole token if there is room.
    fn sky(self, scene: &Scene, room: Point) -> i32 {
        let whole = self.disc_size().1;
        if self.rack(scene).1 + whole < room.1 { whole } else { 1 }
    }
}

pub(super) fn size(scene: &Scene, room: Point) -> Point {
    let scale = Scale::of(scene, room);
    (scale.rack(scene).0, scale.sky(scene, room) + scale.rack(scene).1 + 1)
}

pub(super) struct Picture<'a> {
    scene: &'a Scene,
    scale: Scale,
    /// The rack's top left corner.
    corner: Point,
    sky: i32,
}

impl<'a> Picture<'a> {
    pub(super) fn new(scene: &'a Scene, canvas: &Canvas) -> Self {
        let scale = Scale::of(scene, canvas.size());
        let (sky, (left, top)) = (scale.sky(scene, canvas.size()), canvas.centre(size(scene, canvas.size())));
        Self { scene, scale, corner: (left, top + sky), sky }
    }

    /// The middle of a slot. Its column may lie between two, and rows count down from 0.
    fn middle(&self, column: f32, row: f32) -> Point {
        let (pitch, disc) = (self.scale.pitch, self.scale.disc_size());
        let x = self.corner.0 + 2 + disc.0 / 2 + (column * pitch.0 as f32).round() as i32;
        (x, self.corner.1 + self.scale.rim() + disc.1 / 2 + (row * pitch.1 as f32).round() as i32)
    }

    fn middle_of(&self, slot: Slot) -> Point {
        self.middle(slot.column.index() as f32, (self.scene.height() - 1 - slot.row) as f32)
    }

    pub(super) fn draw_rack(&self, canvas: &mut Canvas, last: Option<Column>) {
        let ((left, top), (width, height)) = (self.corner, self.scale.rack(self.scene));
        let frame = canvas.look.taste.board.chip();
        canvas.fill(self.corner, (width, height + 1), frame);
        if !canvas.look.has_blocks() {
            for y in top..=top + height {
                canvas.put((left, y), "│", frame);
                canvas.put((left + width - 1, y), "│", frame);
            }
            canvas.put((left, top + height), &format!("╰{}╯", "─".repeat(width as usize - 2)), frame);
        }
        let line = self.scene.winning_line();
        for column in self.scene.columns() {
            let (x, pitch) = (self.middle(column.index() as f32, 0.0).0, self.scale.pitch.0);
            canvas.put((x - i32::from(column.number() > 9), top + height), &column.to_string(), frame);
            canvas.offer(
                (x - pitch / 2, top - self.sky),
                (pitch, self.sky + height + 1),
                Spot::Cell(column.index() as i32, 0),
            );
            let filled = self.scene.landing(column).map_or(self.scene.height(), |slot| slot.row);
            for row in 0..self.scene.height() {
                let slot = Slot { column, row };
                let brackets = match last == Some(column) && row + 1 == filled {
                    _ if line.contains(&slot) => ['*', '*'],
                    true => ['(', ')'],
                    false => [' ', ' '],
                };
                match self.scene.token(slot) {
                    Some(seat) => draw_token(canvas, self.scale.disc, self.middle_of(slot), seat, brackets),
                    None => self.draw_hole(canvas, self.middle_of(slot)),
                }
            }
        }
    }

    fn draw_hole(&self, canvas: &mut Canvas, (x, y): Point) {
        if canvas.look.has_blocks() && self.scale.pitch.1 > 1 {
            draw_disc(canvas, self.scale.disc, (x, y), HOLE);
        } else {
            canvas.put((x - 1, y), " · ", MUTED.bg(HOLE));
        }
    }

    pub(super) fn draw_mark(&self, canvas: &mut Canvas, column: Column, mark: &Mark) {
        let Some((x, y)) = self.scene.landing(column).map(|slot| self.middle_of(slot)) else { return };
        let (colour, ink) = if mark.recommended { (RECOMMENDED, BLACK) } else { (HOLE, WHITE) };
        if canvas.look.has_blocks() {
            draw_disc(canvas, self.scale.disc, (x, y), colour);
        }
        let has_room = mark.label.chars().count() as i32 + 2 <= self.scale.disc_size().0;
        let label =
            if mark.recommended && has_room { format!("[{}]", mark.label) } else { mark.label.clone() };
        canvas.put((x - label.chars().count() as i32 / 2, y), &label, BOLD.fg(ink).bg(colour));
    }

    /// The token that waits above the rack, or has `fallen` so many rows.
    pub(super) fn draw_loose_token(&self, canvas: &mut Canvas, seat: Seat, (column, fallen): (f32, f32)) {
        let (x, y) = self.middle(column, fallen - 1.0);
        let resting = self.corner.1 - 1 - self.sky / 2;
        let is_cramped =
            self.sky < self.scale.disc_size().1 && y < self.corner.1 + self.scale.disc_size().1 / 2;
        let disc = if is_cramped { &["▐███▌"] } else { self.scale.disc };
        let y = if fallen > 0.0 { y.max(resting) } else { resting };
        draw_token(
            canvas,
            disc,
            (x, y),
            seat,
            if canvas.look.has_blocks() || disc.len() > 1 { [' ', ' '] } else { ['(', ')'] },
        );
    }
}

fn draw_token(canvas: &mut Canvas, disc: &[&str], (x, y): Point, seat: Seat, [left, right]: [char; 2]) {
    let paint = canvas.look.player(seat);
    let wins = left == '*';
    if canvas.look.has_blocks() {
        draw_disc(canvas, disc, (x, y), paint.colour());
    } else if disc.len() > 1 {
        draw_outline(canvas, disc, (x, y), paint.chip(), wins);
    }
    let style = if wins { BOLD.fg(BLACK).bg(WHITE) } else { paint.chip() };
    canvas.put((x - 1, y), &format!("{left}{}{right}", SYMBOLS[seat.index()]), style);
}

fn draw_disc(canvas: &mut Canvas, disc: &[&str], (x, y): Point, colour: Color) {
    for (row, y) in disc.iter().zip(y - disc.len() as i32 / 2..) {
        for (part, x) in row.chars().zip(x - row.chars().count() as i32 / 2..) {
            match part {
                ' ' => x,
                // A background has no seams in any font.
                '█' => canvas.put((x, y), " ", PLAIN.bg(colour)),
                edge => canvas.put((x, y), &edge.to_string(), PLAIN.fg(colour).not_bold()),
            };
        }
    }
}

fn draw_outline(canvas: &mut Canvas, disc: &[&str], (x, y): Point, style: Style, heavy: bool) {
    let (inside, reach) = (disc[0].chars().count() - 2, disc.len() as i32 / 2);
    let [top, middle, bottom] = if heavy {
        [["╔", "═", "╗"], ["║", " ", "║"], ["╚", "═", "╝"]]
    } else {
        [["╭", "─", "╮"], ["│", " ", "│"], ["╰", "─", "╯"]]
    };
    for down in -reach..=reach {
        let [left, fill, right] = if down.abs() < reach {
            middle
        } else if down < 0 {
            top
        } else {
            bottom
        };
        canvas.put(
            (x - 1 - inside as i32 / 2, y + down),
            &format!("{left}{}{right}", fill.repeat(inside)),
            style,
        );
    }
}
