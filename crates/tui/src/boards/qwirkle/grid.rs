//! Where cells lie on the screen, and which of them are in sight.

use parlour_qwirkle::{Cell, Scene};

use crate::canvas::Point;
use crate::drawing::largest_that_fits;

const OUTLINED: Point = (4, 2);
const FLAT: &[Point] = &[(4, 1), (3, 1)];
/// The classic grid has no size to fit, so it is outlined where this many rows of it show.
const CLASSIC_ROWS: i32 = 13;
/// How far past the tiles the classic grid is drawn.
const CLASSIC_MARGIN: i8 = 2;

/// The spacing of cells. A tile's face has a wall on either side.
#[derive(Clone, Copy)]
pub(super) struct Grid {
    pub(super) pitch: Point,
    pub(super) radius: Option<u8>,
}

pub(super) fn distance(a: Cell, b: Cell) -> i32 {
    let (q, r) = (i32::from(a.q) - i32::from(b.q), i32::from(a.r) - i32::from(b.r));
    q * q + r * r + q * r
}

impl Grid {
    pub(super) fn new(scene: &Scene, zoomed: Option<bool>, room: Point) -> Self {
        let with = |pitch| Self { pitch, radius: scene.radius };
        let size = |pitch| with(pitch).size().unwrap_or((0, CLASSIC_ROWS * OUTLINED.1));
        let fits = size(OUTLINED).0 <= room.0 && size(OUTLINED).1 <= room.1;
        match scene.radius {
            _ if zoomed.unwrap_or(fits) => with(OUTLINED),
            Some(_) => with(largest_that_fits(FLAT, (room.0, i32::MAX), size)),
            None => with(FLAT[0]),
        }
    }

    pub(super) fn is_outlined(self) -> bool {
        self.pitch == OUTLINED
    }

    /// Whether each cell has walls of its own, and shares none with its neighbours.
    pub(super) fn has_own_walls(self) -> bool {
        self.pitch == FLAT[0]
    }

    /// The columns between a tile's walls.
    pub(super) fn inside(self) -> i32 {
        if self.is_outlined() { 3 } else { 2 }
    }

    /// The whole board, if it has an edge.
    pub(super) fn size(self) -> Option<Point> {
        let steps = 2 * i32::from(self.radius?);
        Some((
            steps * self.pitch.0 + self.inside() + 2,
            steps * self.pitch.1 + if self.is_outlined() { 3 } else { 1 },
        ))
    }

    /// How far a cell lies from the centre.
    pub(super) fn offset(self, cell: Cell) -> Point {
        let (q, r) = (i32::from(cell.q), i32::from(cell.r));
        let half_steps = if self.radius.is_some() { 2 * q + r } else { 2 * q };
        ((half_steps * self.pitch.0).div_euclid(2), r * self.pitch.1)
    }

    /// The offset to have in the middle of `window` so that `cursor` is in sight, changed as little as need be.
    pub(super) fn scroll(self, from: Point, cursor: Cell, window: Point) -> Point {
        let (cursor, whole) = (self.offset(cursor), self.size().unwrap_or((i32::MAX / 2, i32::MAX / 2)));
        let along = |from: i32, cursor: i32, pitch: i32, window: i32, whole: i32| {
            let (reach, slack) = ((window / 2 - 2 * pitch).max(0), (whole - window + 1).max(0) / 2);
            from.clamp(cursor - reach, cursor + reach).clamp(-slack, slack)
        };
        (
            along(from.0, cursor.0, self.pitch.0, window.0, whole.0),
            along(from.1, cursor.1, self.pitch.1, window.1, whole.1),
        )
    }
}

/// The cell that an arrow leads to, or `from` at the edge.
pub(super) fn step(scene: &Scene, from: Cell, (across, down): Point) -> Cell {
    let r = from.r.saturating_add(down as i8);
    // On hexagons the way up or down zigzags, so that it stays in one column of the screen.
    let zigzag = if scene.radius.is_some() { from.r.div_euclid(2) - r.div_euclid(2) } else { 0 };
    // Along a slanting edge only one of the two cells above or below is on the board.
    let ways = [0, -1, 1]
        .map(|other| Cell::new(from.q.saturating_add(across as i8 + zigzag + other * down as i8), r));
    let cells = cells(scene);
    ways.into_iter().find(|cell| cells.contains(cell)).unwrap_or(from)
}

/// The cells that are drawn: the whole hexagon, or the classic grid around its tiles.
pub(super) fn cells(scene: &Scene) -> Vec<Cell> {
    if let Some(radius) = scene.radius {
        return Cell::hexagon(radius).collect();
    }
    let span = |along: fn(Cell) -> i8| {
        let (least, most) = scene
            .board
            .iter()
            .map(|placed| along(placed.cell))
            .fold((0, 0), |(a, b), n| (n.min(a), n.max(b)));
        i8::saturating_sub(least, CLASSIC_MARGIN)..=i8::saturating_add(most, CLASSIC_MARGIN)
    };
    let columns = span(|cell| cell.q);
    span(|cell| cell.r).flat_map(|r| columns.clone().map(move |q| Cell::new(q, r))).collect()
}
