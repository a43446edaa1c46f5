//! Where the pieces stand, and how far they can go.

use std::fmt;
use std::hint::select_unpredictable;

use parlour_core::Seat;

use crate::square_set::SquareSet;
use crate::{Direction, Kind, Piece, Square};

pub(crate) const HAYBALES: usize = 4;
pub(crate) const CHICKAPIGS: usize = 6;
pub(crate) const PIECES: usize = HAYBALES + CHICKAPIGS;

/// Seat 1's pieces by column and row, haybales first. Seat 2's mirror them.
const START: [(usize, usize); PIECES] =
    [(6, 2), (9, 2), (6, 11), (9, 11), (2, 1), (4, 1), (6, 1), (9, 1), (11, 1), (13, 1)];

/// The fence at both ends of a row or a column.
const FENCE: u16 = 0x8001;

/// Where the pieces stand. It displays as 14 lines of `O X @ # .`, rank 14 first.
///
/// Anyone may look at the board:
///
/// ```
/// # use parlour_core::{Game, Options, Seat};
/// let referee = parlour_chickapig::Referee::new(&Options::default()).unwrap();
/// assert_eq!(referee.board().chickapigs(Seat::FIRST).len(), 6);
/// ```
///
/// Only the [`Referee`](crate::Referee) can change it:
///
/// ```compile_fail,E0624
/// fn cheat(board: &mut parlour_chickapig::Board) {
///     board.remove(parlour_core::Seat::FIRST, 4);
/// }
/// ```
///
/// Nor can anyone swap in another:
///
/// ```compile_fail,E0594
/// fn cheat(referee: &mut parlour_chickapig::Referee, other: parlour_chickapig::Board) {
///     *referee.board() = other;
/// }
/// ```
#[derive(Clone, Debug)]
pub struct Board {
    sides: [Side; 2],
    /// What stops a slide along each row and then each column, a bit for each cell.
    lines: [[u16; 16]; 2],
}

/// One seat's pieces. A piece's place in `squares` is its slot; haybales come first.
#[derive(Clone, Debug)]
struct Side {
    squares: [Square; PIECES],
    count: u8,
    set: SquareSet,
}

impl Board {
    pub(crate) fn new() -> Self {
        let start = |seat| START.map(|(column, row)| Square::at(column, row).seen_by(seat));
        Self::with([&start(Seat::FIRST), &start(Seat::SECOND)])
    }

    /// A board with these pieces for each seat, haybales first.
    pub(crate) fn with(pieces: [&[Square]; 2]) -> Self {
        let side = |squares: &[Square]| Side {
            squares: std::array::from_fn(|slot| squares[slot.min(squares.len() - 1)]),
            count: squares.len() as u8,
            set: SquareSet::of(squares),
        };
        let mut board = Self { sides: pieces.map(side), lines: [[FENCE; 16]; 2] };
        for square in pieces.concat() {
            board.toggle_lines(square);
        }
        board
    }

    /// The piece on `square`, if there is one.
    pub fn piece_at(&self, square: Square) -> Option<Piece> {
        let owner = Seat::all(2).find(|&seat| self.set(seat).contains(square))?;
        Some(Piece::new(owner, kind_in(self.slot_at(owner, square)?)))
    }

    /// Where `seat`'s chickapigs stand. Those that have scored are gone.
    #[inline]
    pub fn chickapigs(&self, seat: Seat) -> &[Square] {
        &self.pieces(seat)[HAYBALES..]
    }

    /// Where `seat`'s haybales stand.
    #[inline]
    pub fn haybales(&self, seat: Seat) -> &[Square] {
        &self.side(seat).squares[..HAYBALES]
    }

    /// `seat`'s pieces, by slot.
    #[inline]
    pub(crate) fn pieces(&self, seat: Seat) -> &[Square] {
        &self.side(seat).squares[..self.side(seat).count.into()]
    }

    #[inline]
    pub(crate) fn set(&self, seat: Seat) -> &SquareSet {
        &self.side(seat).set
    }

    #[inline]
    fn side(&self, seat: Seat) -> &Side {
        &self.sides[seat.index() % 2]
    }

    /// Compares every slot, which is quicker than a search that stops at an unpredictable one.
    #[inline]
    pub(crate) fn slot_at(&self, seat: Seat, square: Square) -> Option<usize> {
        let Side { squares, count, .. } = self.side(seat);
        let found = (0..PIECES).fold(0_u32, |found, slot| found | u32::from(squares[slot] == square) << slot);
        Some(found.trailing_zeros() as usize).filter(|&slot| slot < usize::from(*count))
    }

    /// Where a piece on `from` would stop, which is `from` itself if it is blocked.
    #[inline]
    pub(crate) fn stop(&self, kind: Kind, from: Square, direction: Direction) -> Square {
        // Selections, not branches: in random play a direction cannot be predicted.
        let vertical = matches!(direction, Direction::Up | Direction::Down);
        let (line, place) = if vertical { (from.column(), from.row()) } else { (from.row(), from.column()) };
        let stoppers = u32::from(self.lines[usize::from(vertical)][line]);
        let above = (stoppers >> place >> 1).trailing_zeros();
        let below = (stoppers << 16 << (16 - place)).leading_zeros();
        let rising = matches!(direction, Direction::Up | Direction::Right);
        let room = select_unpredictable(rising, above, below);
        from.ahead(direction, select_unpredictable(kind == Kind::Haybale, room.min(1), room) as u8)
    }

    #[inline]
    pub(crate) fn relocate(&mut self, seat: Seat, slot: usize, to: Square) {
        let side = &mut self.sides[seat.index() % 2];
        let from = std::mem::replace(&mut side.squares[slot], to);
        side.set.toggle(from);
        side.set.toggle(to);
        self.toggle_lines(from);
        self.toggle_lines(to);
    }

    pub(crate) fn remove(&mut self, seat: Seat, slot: usize) {
        let side = &mut self.sides[seat.index() % 2];
        let square = side.squares[slot];
        side.count -= 1;
        side.squares.swap(slot, side.count.into());
        side.set.toggle(square);
        self.toggle_lines(square);
    }

    #[inline]
    fn toggle_lines(&mut self, square: Square) {
        self.lines[0][square.row()] ^= 1 << square.column();
        self.lines[1][square.column()] ^= 1 << square.row();
    }
}

#[inline]
pub(crate) const fn kind_in(slot: usize) -> Kind {
    if slot < HAYBALES { Kind::Haybale } else { Kind::Chickapig }
}

/// Boards are equal when they look the same, whichever piece of a kind went where.
impl PartialEq for Board {
    fn eq(&self, other: &Self) -> bool {
        let look = |board: &Self, seat| (*board.set(seat), SquareSet::of(board.haybales(seat)));
        Seat::all(2).all(|seat| look(self, seat) == look(other, seat))
    }
}

impl Eq for Board {}

impl fmt::Display for Board {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        let mut lines = [*b"..............\n"; Square::SIDE];
        for seat in Seat::all(2) {
            for (slot, square) in self.pieces(seat).iter().enumerate() {
                let symbol = Piece::new(seat, kind_in(slot)).symbol();
                lines[Square::SIDE - square.row()][square.file()] = symbol as u8;
            }
        }
        f.write_str(str::from_utf8(lines.as_flattened()).map_err(|_| fmt::Error)?)
    }
}
