//! The board, and the hand under it.

use parlour_core::View;
use parlour_qwirkle::{Cell, PowerUp, Qwirkle, Scene};
use ratatui::layout::Rect;
use ratatui::style::{Color, Style};

use super::faces::Faces;
use super::grid::{self, Grid};
use super::selection::{QwirkleBoard, cells_for, placement, rack};
use crate::canvas::{Canvas, Point};
use crate::drawing::{Stage, typed};
use crate::input::Spot;
use crate::look::{ACCENT, BLACK, BOLD, MUTED, PLAIN, WHITE};

const HAND_ROWS: i32 = 3;
const HAND_PITCH: i32 = 7;
const HAND_WIDTH: i32 = 6 * HAND_PITCH;
const FELT: Style = PLAIN.fg(Color::Indexed(243)).bg(Color::Indexed(234));
const OPEN: Style = BOLD.fg(Color::Indexed(157));
const CURSOR: Style = BOLD.fg(BLACK).bg(WHITE);

pub(super) fn power_up_face(kind: PowerUp) -> String {
    if kind == PowerUp::Double { "x2".to_owned() } else { kind.name()[..2].to_uppercase() }
}

pub(super) fn size(scene: &Scene, zoomed: Option<bool>, room: Point) -> Point {
    let window = (room.0, room.1 - HAND_ROWS);
    let (width, height) = Grid::new(scene, zoomed, window).size().unwrap_or(window);
    ((width + 2).max(HAND_WIDTH).min(room.0), (height + 2).min(window.1) + HAND_ROWS)
}

pub(super) fn draw(selection: &mut QwirkleBoard, canvas: &mut Canvas, stage: &Stage) {
    let view = typed::<Qwirkle>(stage.view);
    let grid = Grid::new(&view.scene, selection.zoomed, (canvas.size().0, canvas.size().1 - HAND_ROWS));
    let size = size(&view.scene, selection.zoomed, canvas.size());
    let (corner, window) = (canvas.centre(size), (size.0, size.1 - HAND_ROWS));
    selection.was_zoomed = grid.is_outlined();
    selection.scroll = grid.scroll(selection.scroll, selection.cursor, window);
    let centre = (
        corner.0 + (window.0 - grid.inside()) / 2 - selection.scroll.0,
        corner.1 + window.1 / 2 - selection.scroll.1,
    );
    let faces = Faces::of(&view.scene, canvas.look);
    selection.faces = faces;
    let board = Board { grid, centre, scene: &view.scene };
    let is_placing = stage.live && selection.swapping.is_none();
    canvas.within(Rect::new(corner.0 as u16, corner.1 as u16, window.0 as u16, window.1 as u16), |canvas| {
        canvas.fill(corner, window, FELT);
        board.draw(canvas);
        for cell in selection.open_cells(view).into_iter().filter(|_| is_placing) {
            board.draw_open_cell(canvas, cell);
        }
        for (tile, cell) in stage.marks.iter().filter_map(|mark| placement(&mark.action)) {
            board.draw_face(
                canvas,
                cell,
                &faces.face(tile),
                FELT.patch(BOLD).fg(faces.style(tile).bg.unwrap_or_default()),
            );
            board.draw_walls(canvas, cell, [">", "<"], FELT.patch(BOLD).fg(WHITE));
        }
        if is_placing {
            board.draw_walls(canvas, selection.cursor, ["{", "}"], CURSOR);
        }
        board.draw_pointers(canvas, corner, window);
    });
    draw_hand(selection, canvas, stage, (corner.0 + (size.0 - HAND_WIDTH) / 2, corner.1 + window.1));
}

/// Room for [`draw_whole_board`].
pub(super) fn whole_size(scene: &Scene) -> (u16, u16) {
    let reach = grid::cells(scene).iter().map(|cell| cell.q.unsigned_abs().max(cell.r.unsigned_abs())).max();
    let side = 2 * u16::from(reach.unwrap_or(0)) + 4;
    (4 * side, side)
}

pub(super) fn draw_whole_board(canvas: &mut Canvas, view: &View<Qwirkle>) {
    let grid = Grid::new(&view.scene, Some(false), canvas.size());
    Board { grid, centre: canvas.centre((0, 0)), scene: &view.scene }.draw(canvas);
}

struct Board<'a> {
    grid: Grid,
    /// Where the face of the tile on the centre begins.
    centre: Point,
    scene: &'a Scene,
}

impl Board<'_> {
    fn place(&self, cell: Cell) -> Point {
        let (x, y) = self.grid.offset(cell);
        (self.centre.0 + x, self.centre.1 + y)
    }

    fn draw(&self, canvas: &mut Canvas) {
        let (scene, faces) = (self.scene, Faces::of(self.scene, canvas.look));
        for cell in grid::cells(scene) {
            self.draw_empty_cell(canvas, cell);
        }
        self.draw_coordinates(canvas);
        for power_up in &scene.power_ups {
            self.draw_face(
                canvas,
                power_up.cell,
                &power_up_face(power_up.kind),
                BOLD.fg(Color::Indexed(215)),
            );
        }
        for placed in &scene.board {
            let style = faces.style(placed.tile);
            self.draw_face(canvas, placed.cell, &faces.face(placed.tile), style);
            if canvas.look.has_blocks() {
                self.draw_edges(canvas, placed.cell, PLAIN.fg(style.bg.unwrap_or_default()));
            }
        }
        let earlier = scene.last_turn.as_ref().map_or(&[][..], |turn| &turn.placed);
        for placed in if scene.turn.placed.is_empty() { earlier } else { &scene.turn.placed } {
            let style = if self.grid.has_own_walls() { faces.style(placed.tile) } else { BOLD.fg(WHITE) };
            self.draw_walls(canvas, placed.cell, ["(", ")"], style);
        }
    }

    /// Each `q` above the top of its line, and each `r` right of its row. They stay in sight where their lines are straight.
    fn draw_coordinates(&self, canvas: &mut Canvas) {
        let (cells, area) = (grid::cells(self.scene), canvas.area());
        for &Cell { q, r, .. } in &cells {
            let (above, right) = (Cell::new(q, r.saturating_sub(1)), Cell::new(q.saturating_add(1), r));
            if !cells.contains(&above) {
                let (x, y) = self.place(above);
                let y = if self.scene.radius.is_some() { y } else { y.max(area.top().into()) };
                // At the edge of the window, a minus sign must not be cut off.
                canvas.put((x - i32::from(q < 0 && x != i32::from(area.left())), y), &q.to_string(), FELT);
            }
            if !cells.contains(&right) {
                let ((x, y), label) = (self.place(right), r.to_string());
                canvas.put((x.min(i32::from(area.right()) - label.len() as i32), y), &label, FELT);
            }
        }
    }

    fn draw_empty_cell(&self, canvas: &mut Canvas, cell: Cell) {
        let (x, y) = self.place(cell);
        let rows: &[&str] = match (self.grid.radius, self.grid.is_outlined()) {
            (Some(_), true) => &[" ╱ ╲", "│   │", " ╲ ╱"],
            (None, true) => &["┼───┼", "│   │", "┼───┼"],
            (Some(_), false) => &[" ⬡"],
            (None, false) => &[" ·"],
        };
        for (row, y) in rows.iter().zip(y - rows.len() as i32 / 2..) {
            for (part, x) in row.chars().zip(x - 1..).filter(|&(part, _)| part != ' ') {
                canvas.put((x, y), &part.to_string(), FELT);
            }
        }
        canvas.offer((x - 1, y), self.grid.pitch, Spot::Cell(cell.q.into(), cell.r.into()));
    }

    fn draw_face(&self, canvas: &mut Canvas, cell: Cell, face: &str, style: Style) {
        canvas.put(self.place(cell), &format!("{face:<0$}", self.grid.inside() as usize), style);
    }

    fn draw_walls(&self, canvas: &mut Canvas, cell: Cell, [left, right]: [&str; 2], style: Style) {
        let (x, y) = self.place(cell);
        canvas.put((x - 1, y), left, style);
        canvas.put((x + self.grid.inside(), y), right, style);
    }

    /// Carries a tile's colour out to the edges of its cell.
    fn draw_edges(&self, canvas: &mut Canvas, cell: Cell, style: Style) {
        let (x, y) = self.place(cell);
        if self.grid.has_own_walls() {
            self.draw_walls(canvas, cell, ["▐", "▌"], style);
        } else if self.grid.is_outlined() && self.grid.radius.is_some() {
            for (at, stroke) in
                [((x, y - 1), "╱"), ((x + 2, y - 1), "╲"), ((x, y + 1), "╲"), ((x + 2, y + 1), "╱")]
            {
                canvas.put(at, stroke, style.bold());
            }
        }
    }

    fn draw_open_cell(&self, canvas: &mut Canvas, cell: Cell) {
        if self.scene.power_ups.iter().all(|power_up| power_up.cell != cell) {
            self.draw_face(canvas, cell, &"+".repeat(self.grid.inside() as usize), OPEN);
        }
        self.draw_walls(canvas, cell, ["[", "]"], FELT.patch(OPEN));
    }

    /// Arrows at the edges of the window, towards tiles that are out of sight.
    fn draw_pointers(&self, canvas: &mut Canvas, (left, top): Point, (width, height): Point) {
        let (right, bottom) = (left + width - 1, top + height - 1);
        for (x, y) in self.scene.board.iter().map(|placed| self.place(placed.cell)) {
            let arrow = match (x, y) {
                _ if x < left => "←",
                _ if x >= right => "→",
                _ if y < top => "↑",
                _ if y > bottom => "↓",
                _ => continue,
            };
            canvas.put((x.clamp(left, right), y.clamp(top, bottom)), arrow, CURSOR);
        }
    }
}

fn draw_hand(selection: &QwirkleBoard, canvas: &mut Canvas, stage: &Stage, (left, top): Point) {
    let view = typed::<Qwirkle>(stage.view);
    if view.seat.is_none() && view.winners.is_none() {
        canvas.put(
            (left, top + 1),
            &format!("{:░^1$}", " The hands are hidden ", HAND_WIDTH as usize),
            MUTED,
        );
    }
    if stage.live && selection.swapping.is_none() {
        canvas.put((left + 1, top), &format!("Cursor on {}", selection.cursor), MUTED);
    }
    for (place, tile) in rack(view).into_iter().enumerate().filter_map(|(place, tile)| Some((place, tile?))) {
        let x = left + place as i32 * HAND_PITCH + 1;
        canvas.put(
            (x + 1, top + 1),
            &format!(" {} ", selection.faces.face(tile)),
            selection.faces.style(tile),
        );
        canvas.offer((x, top), (HAND_PITCH, HAND_ROWS), Spot::Item(place));
        let is_swapped = selection.swapping.as_ref().is_some_and(|places| places.contains(&place));
        let is_chosen = selection.swapping.is_none() && place == selection.chosen;
        if stage.live && (is_chosen || is_swapped) {
            canvas.put((x, top + 1), "{", BOLD);
            canvas.put((x + 5, top + 1), "}", BOLD);
        }
        let (label, style) = match place + 1 {
            _ if !stage.live => continue,
            _ if is_swapped => ("swap".to_owned(), ACCENT),
            number if selection.swapping.is_some() => (format!(" {number}"), BOLD),
            number if cells_for(tile, view).is_empty() => (format!(" {number}"), MUTED),
            number => (format!(" {number}+"), ACCENT),
        };
        canvas.put((x + 1, top + 2), &label, style);
    }
}
