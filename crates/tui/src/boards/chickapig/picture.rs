//! The field, its fence and the pieces.

use parlour_chickapig::{Direction, Kind, Move, Piece, Scene, Square};
use parlour_core::Seat;
use ratatui::style::{Color, Style};

use crate::canvas::{Canvas, Point};
use crate::drawing::largest_that_fits;
use crate::input::Spot;
use crate::look::{ADVICE, BLACK, BOLD, MUTED, PLAIN, WHITE};

const SIDE: i32 = Square::SIDE as i32;
const SQUARE_SIZES: &[Point] = &[(7, 3), (5, 2), (3, 1)];
/// The rank numbers and the fence.
const LEFT_MARGIN: i32 = 4;
const GRASS: Color = Color::Indexed(22);
const GOAL: Style = BOLD.fg(BLACK).bg(Color::Indexed(151));
const STRAW: Style = PLAIN.fg(BLACK).bg(Color::Indexed(137));
const TUFT: Style = PLAIN.fg(Color::Indexed(71));
const WOOD: Style = PLAIN.fg(Color::Indexed(137));
const CHALK: Style = BOLD.fg(WHITE);

/// The squares after `from`, up to and including `to`.
pub(super) fn path(Move { from, to, .. }: Move) -> impl Iterator<Item = Square> + Clone {
    let next = move |&square: &Square| square.step(square.direction_to(to)?);
    std::iter::successors(next(&from), next)
}

/// The way on the screen that is `direction` on the board, and the other way round.
pub(super) fn as_seen(direction: Direction, is_turned: bool) -> Direction {
    match direction {
        _ if !is_turned => direction,
        Direction::Up => Direction::Down,
        Direction::Down => Direction::Up,
        Direction::Left => Direction::Right,
        Direction::Right => Direction::Left,
    }
}

fn is_goal(square: Square) -> bool {
    Seat::all(2).any(|seat| square.is_goal_of(seat))
}

/// `style` on grass; a goal square has its own.
fn chalk(square: Square, style: Style) -> Style {
    if is_goal(square) { GOAL } else { style }
}

fn size_with(square: Point) -> Point {
    (LEFT_MARGIN + SIDE * square.0 + 1, SIDE * square.1 + 3)
}

pub(super) fn size(room: Point) -> Point {
    size_with(largest_that_fits(SQUARE_SIZES, room, size_with))
}

pub(super) struct Picture {
    square: Point,
    /// The top left corner of the field.
    corner: Point,
    is_turned: bool,
}

impl Picture {
    pub(super) fn new(canvas: &Canvas, is_turned: bool) -> Self {
        let square = largest_that_fits(SQUARE_SIZES, canvas.size(), size_with);
        let (left, top) = canvas.centre(size_with(square));
        Self { square, corner: (left + LEFT_MARGIN, top + 1), is_turned }
    }

    fn corner_of(&self, square: Square) -> Point {
        let (file, rank) = (square.file() as i32, square.rank() as i32);
        let (across, down) = if self.is_turned { (SIDE - 1 - file, rank) } else { (file, SIDE - 1 - rank) };
        (self.corner.0 + across * self.square.0, self.corner.1 + down * self.square.1)
    }

    fn middle(&self, square: Square) -> Point {
        let (x, y) = self.corner_of(square);
        (x + self.square.0 / 2, y + (self.square.1 - 1) / 2)
    }

    fn flank(&self, canvas: &mut Canvas, square: Square, [left, right]: [&str; 2], style: Style) {
        let (x, y) = self.middle(square);
        canvas.put((x - 1, y), left, style);
        canvas.put((x + 1, y), right, style);
    }

    pub(super) fn draw_field(&self, canvas: &mut Canvas) {
        for square in Square::all() {
            let (file, rank) = (square.file(), square.rank());
            canvas.fill(
                self.corner_of(square),
                self.square,
                if is_goal(square) { GOAL } else { PLAIN.bg(GRASS) },
            );
            canvas.offer(self.corner_of(square), self.square, Spot::Cell(file as i32, rank as i32));
            let (x, y) = self.middle(square);
            let (symbol, style) = if is_goal(square) { ("*", GOAL) } else { ("·", TUFT) };
            canvas.put((x, y), symbol, style);
            let name = square.to_string();
            if file == 0 {
                canvas.put((self.corner.0 - LEFT_MARGIN, y), &format!("{:>2}", &name[1..]), MUTED);
            }
            if rank == 0 {
                canvas.put((x, self.corner.1 + SIDE * self.square.1 + 1), &name[..1], MUTED);
            }
        }
        self.draw_fence(canvas);
    }

    fn draw_fence(&self, canvas: &mut Canvas) {
        let (left, top) = (self.corner.0 - 1, self.corner.1 - 1);
        let (right, bottom) = (self.corner.0 + SIDE * self.square.0, self.corner.1 + SIDE * self.square.1);
        let rail = "═".repeat((right - left - 1) as usize);
        canvas.put((left, top), &format!("╔{rail}╗"), WOOD);
        canvas.put((left, bottom), &format!("╚{rail}╝"), WOOD);
        for y in top + 1..bottom {
            canvas.put((left, y), "║", WOOD);
            canvas.put((right, y), "║", WOOD);
        }
        for (seat, y) in Seat::all(2).zip(if self.is_turned { [bottom, top] } else { [top, bottom] }) {
            let leftmost = Square::goals(seat)[usize::from(self.is_turned)];
            let (x, width) = (self.corner_of(leftmost).0, 2 * self.square.0);
            let owner = Piece::new(seat, Kind::Chickapig).symbol();
            canvas.put((x - 1, y), "┃", WOOD.patch(BOLD));
            canvas.put(
                (x, y),
                &format!("{:^1$}", format!("{owner} goal"), width as usize),
                canvas.look.player(seat).chip(),
            );
            canvas.put((x + width, y), "┃", WOOD.patch(BOLD));
        }
    }

    pub(super) fn draw_footprint(&self, canvas: &mut Canvas, square: Square) {
        if !is_goal(square) {
            canvas.put(self.middle(square), "~", PLAIN.fg(Color::Indexed(187)));
        }
    }

    /// Where a move would stop, and once the piece is picked, the way there.
    pub(super) fn draw_preview(&self, canvas: &mut Canvas, step: Move, picked: bool) {
        if picked {
            self.draw_trail(canvas, step, CHALK);
            let (x, y) = self.middle(step.to);
            canvas.put((x - 1, y), "[+]", BOLD.fg(BLACK).bg(WHITE));
        } else {
            canvas.put(self.middle(step.to), "+", chalk(step.to, CHALK));
        }
    }

    fn draw_trail(&self, canvas: &mut Canvas, step: Move, style: Style) {
        let arrow = match step.from.direction_to(step.to).map(|way| as_seen(way, self.is_turned)) {
            Some(Direction::Up) => "↑",
            Some(Direction::Down) => "↓",
            Some(Direction::Left) => "←",
            _ => "→",
        };
        for square in path(step).filter(|&square| square != step.to) {
            canvas.put(self.middle(square), arrow, chalk(square, style));
        }
    }

    pub(super) fn draw_piece(&self, canvas: &mut Canvas, square: Square, piece: Piece, is_movable: bool) {
        let chip = canvas.look.player(piece.owner).chip();
        let style = if piece.kind == Kind::Chickapig { chip } else { STRAW };
        // Large squares keep a strip of grass between neighbours.
        let ((x, y), inset) = (self.corner_of(square), i32::from(self.square.1 > 1));
        canvas.fill(
            (x + inset, y),
            (self.square.0 - 2 * inset, if self.square.1 == 2 { 1 } else { self.square.1 }),
            style,
        );
        canvas.put(self.middle(square), &piece.symbol().to_string(), chip);
        if is_movable {
            self.flank(canvas, square, ["(", ")"], style.not_bold());
        }
    }

    /// A move to come, which may be of a piece that has yet to arrive where it starts.
    pub(super) fn draw_mark(&self, canvas: &mut Canvas, step: Move, label: &str, scene: &Scene) {
        if path(step).all(|square| scene.board().piece_at(square).is_none()) {
            self.draw_trail(canvas, step, BOLD.fg(Color::Indexed(123)));
        }
        let (x, y) = self.middle(step.to);
        match scene.board().piece_at(step.to) {
            Some(_) => canvas.put((x + 1, y), label, ADVICE),
            None => canvas.put((x - 1, y), &format!("<{label}>"), ADVICE),
        };
    }

    pub(super) fn draw_cursor(&self, canvas: &mut Canvas, square: Square, picked: bool) {
        let (ink, paper) = if picked { (WHITE, BLACK) } else { (BLACK, WHITE) };
        self.flank(canvas, square, ["{", "}"], BOLD.fg(ink).bg(paper));
    }
}
