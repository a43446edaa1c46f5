//! The rack and its tokens, as large as there is room for.

use parlour_core::Seat;
use parlour_four::{Column, Scene, Slot};
use ratatui::style::{Color, Style};

use crate::canvas::{Canvas, Point};
use crate::chart::rising_block;
use crate::drawing::{Mark, largest_that_fits};
use crate::input::Spot;
use crate::look::{ADVICE, BLACK, BOLD, MUTED, PLAIN, WHITE};

pub(super) const SYMBOLS: [char; 2] = ['X', 'O'];
const HOLE: Color = Color::Indexed(234);
/// A token that has only one row.
const CHIP: Point = (3, 1);
const UNMARKED: [char; 2] = [' ', ' '];
const LATEST: [char; 2] = ['(', ')'];
const WINNING: [char; 2] = ['*', '*'];

#[derive(Clone, Copy)]
struct Scale {
    /// From one slot to the next.
    pitch: Point,
    /// A token's size. Both are odd, so that it has a middle.
    disc: Point,
}

const SCALES: &[Scale] = &[
    Scale { pitch: (14, 7), disc: (13, 7) },
    Scale { pitch: (10, 5), disc: (9, 5) },
    Scale { pitch: (8, 4), disc: (7, 3) },
    Scale { pitch: (6, 3), disc: (5, 3) },
    Scale { pitch: (5, 2), disc: CHIP },
    Scale { pitch: (4, 2), disc: CHIP },
    Scale { pitch: (4, 1), disc: CHIP },
    Scale { pitch: (3, 1), disc: CHIP },
];

impl Scale {
    fn of(scene: &Scene, room: Point) -> Self {
        // To have discs at all, the waiting token may shrink to one row. The numbers need another.
        let sky = |scale: Self| if scale.pitch.1 > 3 { scale.disc.1 } else { 1 };
        largest_that_fits(SCALES, room, |scale| (scale.rack(scene).0, scale.rack(scene).1 + sky(scale) + 1))
    }

    fn rack(self, scene: &Scene) -> Point {
        ((scene.width() as i32 - 1) * self.pitch.0 + self.disc.0 + 4, scene.height() as i32 * self.pitch.1)
    }

    /// The rows above the rack: enough for a whole token if there is room.
    fn sky(self, scene: &Scene, room: Point) -> i32 {
        if self.rack(scene).1 + self.disc.1 < room.1 { self.disc.1 } else { 1 }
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

    /// The middle of a slot. It may lie between two, and rows count down from 0.
    fn middle(&self, column: f32, row: f32) -> Point {
        let Scale { pitch, disc } = self.scale;
        let x = self.corner.0 + 2 + disc.0 / 2 + (column * pitch.0 as f32).round() as i32;
        (x, self.corner.1 + pitch.1 / 2 + (row * pitch.1 as f32).round() as i32)
    }

    fn middle_of(&self, slot: Slot) -> Point {
        self.middle(slot.column.index() as f32, (self.scene.height() - 1 - slot.row) as f32)
    }

    pub(super) fn draw_rack(&self, canvas: &mut Canvas, latest: Option<Column>) {
        self.draw_frame(canvas);
        let line = self.scene.winning_line();
        for column in self.scene.columns() {
            let filled = self.scene.landing(column).map_or(self.scene.height(), |slot| slot.row);
            for slot in (0..self.scene.height()).map(|row| Slot { column, row }) {
                let is_latest = latest == Some(column) && slot.row + 1 == filled;
                let brackets = if line.contains(&slot) {
                    WINNING
                } else if is_latest {
                    LATEST
                } else {
                    UNMARKED
                };
                match self.scene.token(slot) {
                    Some(seat) => draw_token(canvas, self.scale.disc, self.middle_of(slot), seat, brackets),
                    None => self.draw_hole(canvas, self.middle_of(slot)),
                }
            }
        }
    }

    fn draw_frame(&self, canvas: &mut Canvas) {
        let ((left, top), (width, height)) = (self.corner, self.scale.rack(self.scene));
        let frame = canvas.look.taste.board.chip();
        canvas.fill(self.corner, (width, height + 1), frame);
        if !canvas.look.has_blocks() {
            for y in top..top + height {
                canvas.put((left, y), &format!("│{}│", " ".repeat(width as usize - 2)), frame);
            }
            canvas.put((left, top + height), &format!("╰{}╯", "─".repeat(width as usize - 2)), frame);
        }
        for column in self.scene.columns() {
            let (x, pitch) = (self.middle(column.index() as f32, 0.0).0, self.scale.pitch.0);
            canvas.put((x - i32::from(column.number() > 9), top + height), &column.to_string(), frame);
            let spot = Spot::Cell(column.index() as i32, 0);
            canvas.offer((x - pitch / 2, top - self.sky), (pitch, self.sky + height + 1), spot);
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
        let style = if mark.recommended { ADVICE } else { BOLD.fg(WHITE).bg(HOLE) };
        if canvas.look.has_blocks() {
            draw_disc(canvas, self.scale.disc, (x, y), style.bg.unwrap_or_default());
        }
        let has_room = mark.label.chars().count() as i32 + 2 <= self.scale.disc.0;
        let label =
            if mark.recommended && has_room { format!("[{}]", mark.label) } else { mark.label.clone() };
        canvas.put((x - label.chars().count() as i32 / 2, y), &label, style);
    }

    /// The token that waits above the rack, or has `fallen` so many rows.
    pub(super) fn draw_loose_token(&self, canvas: &mut Canvas, seat: Seat, (column, fallen): (f32, f32)) {
        let (x, y) = self.middle(column, fallen - 1.0);
        let resting = self.corner.1 - 1 - self.sky / 2;
        let y = if fallen > 0.0 { y.max(resting) } else { resting };
        if self.sky >= self.scale.disc.1 || y > self.corner.1 {
            draw_token(canvas, self.scale.disc, (x, y), seat, UNMARKED);
        } else {
            canvas.put(
                (x - 2, y),
                &format!("▼ {} ▼", SYMBOLS[seat.index()]),
                canvas.look.player(seat).chip(),
            );
        }
    }
}

fn draw_token(canvas: &mut Canvas, size: Point, (x, y): Point, seat: Seat, brackets: [char; 2]) {
    let paint = canvas.look.player(seat);
    if canvas.look.has_blocks() {
        draw_disc(canvas, size, (x, y), paint.colour());
    } else if size != CHIP {
        draw_outline(canvas, size, (x, y), paint.chip(), brackets == WINNING);
    }
    let style = if brackets == WINNING { BOLD.fg(BLACK).bg(WHITE) } else { paint.chip() };
    canvas.put((x - 1, y), &format!("{}{}{}", brackets[0], SYMBOLS[seat.index()], brackets[1]), style);
}

/// A disc in blocks of eighths. Its lower edge is the upper edge's blocks in reverse video.
fn draw_disc(canvas: &mut Canvas, (width, height): Point, (x, y): Point, colour: Color) {
    // A character is about twice as high as it is wide.
    let (across, up) = (width as f32 / 2.0, (width as f32 / 4.0).min(height as f32 / 2.0));
    for (dx, dy) in (-width / 2..=width / 2).flat_map(|dx| (-height / 2..=height / 2).map(move |dy| (dx, dy)))
    {
        let cover = up * (1.0 - (dx as f32 / across).powi(2)).sqrt() - dy.abs() as f32 + 0.5;
        let (block, style) = match dy {
            // A background has no seams in any font.
            _ if dy == 0 || cover > 0.93 => (" ", PLAIN.bg(colour)),
            _ if cover < 0.07 => continue,
            ..0 => (rising_block(cover), PLAIN.fg(colour)),
            _ => (rising_block(1.0 - cover), PLAIN.fg(colour).reversed()),
        };
        canvas.put((x + dx, y + dy), block, style);
    }
}

fn draw_outline(canvas: &mut Canvas, (width, height): Point, (x, y): Point, style: Style, is_heavy: bool) {
    let rows = if is_heavy {
        [["╔", "═", "╗"], ["║", " ", "║"], ["╚", "═", "╝"]]
    } else {
        [["╭", "─", "╮"], ["│", " ", "│"], ["╰", "─", "╯"]]
    };
    for down in -height / 2..=height / 2 {
        let [left, fill, right] = rows[(1 + down / (height / 2)) as usize];
        canvas.put(
            (x - width / 2, y + down),
            &format!("{left}{}{right}", fill.repeat(width as usize - 2)),
            style,
        );
    }
}
