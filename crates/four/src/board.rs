//! Where the tokens are.

use parlour_core::Seat;

use crate::bits::{Bits, Wide};
use crate::column::{Column, Slot};
use crate::options::{MAX_SIDE, Shape};

#[derive(Clone, Copy, Debug, PartialEq, Eq, Hash)]
pub(crate) struct Board {
    shape: Shape,
    tokens: [Wide; 2],
    heights: [u8; MAX_SIDE],
    count: u32,
}

impl Board {
    pub(crate) fn new(shape: Shape) -> Self {
        Self { shape, tokens: [Wide::EMPTY; 2], heights: [0; MAX_SIDE], count: 0 }
    }

    #[inline]
    pub(crate) fn shape(&self) -> Shape {
        self.shape
    }

    #[inline]
    pub(crate) fn count(&self) -> u32 {
        self.count
    }

    /// Whose token is next, whether or not the game goes on.
    #[inline]
    pub(crate) fn mover(&self) -> Seat {
        std::hint::select_unpredictable(self.count.is_multiple_of(2), Seat::FIRST, Seat::SECOND)
    }

    #[inline]
    pub(crate) fn tokens<B: Bits>(&self, seat: Seat) -> B {
        B::narrow(self.tokens[seat.index()])
    }

    #[inline]
    pub(crate) fn columns(&self) -> impl DoubleEndedIterator<Item = Column> + use<> {
        (0..self.shape.width as u8).map(Column)
    }

    /// Where a token dropped in `column` would come to rest.
    #[inline]
    pub(crate) fn landing(&self, column: Column) -> Option<Slot> {
        let row = *self.heights[..self.shape.width as usize].get(column.index())?;
        (u32::from(row) < self.shape.height).then_some(Slot { column, row: row.into() })
    }

    /// Sets each column's flag to whether it has room.
    #[inline]
    pub(crate) fn mark_open_columns(&self, flags: &mut [bool]) {
        for (flag, &height) in flags.iter_mut().zip(&self.heights) {
            *flag = height < self.shape.height as u8;
        }
    }

    pub(crate) fn owner(&self, slot: Slot) -> Option<Seat> {
        let on_board =
            slot.column.index() < self.shape.width as usize && slot.row < self.shape.height as usize;
        Seat::all(2).find(|seat| on_board && self.tokens[seat.index()].contains(self.bit_of(slot)))
    }

    /// Drops the mover's token into a column that has room.
    #[inline]
    pub(crate) fn drop_token(&mut self, column: Column) {
        self.drop_token_of(self.mover(), column);
    }

    /// Drops a token into a column that has room, in or out of turn.
    #[inline]
    pub(crate) fn drop_token_of(&mut self, seat: Seat, column: Column) {
        let slot = Slot { column, row: self.heights[column.index()].into() };
        self.tokens[seat.index()].insert(self.bit_of(slot));
        self.heights[column.index()] += 1;
        self.count += 1;
    }

    #[inline]
    pub(crate) fn has_line(&self, seat: Seat) -> bool {
        match self.shape {
            // As a constant, the shape turns into a handful of shifts.
            Shape::STANDARD => self.tokens::<u64>(seat).has_line(Shape::STANDARD),
            _ => self.has_line_on_any_board(seat),
        }
    }

    #[inline(never)]
    fn has_line_on_any_board(&self, seat: Seat) -> bool {
        match self.shape {
            shape if shape.bits() <= u128::BITS => self.tokens::<u128>(seat).has_line(shape),
            shape => self.tokens::<Wide>(seat).has_line(shape),
        }
    }

    /// The slots of all of `seat`'s winning lines.
    pub(crate) fn lines(&self, seat: Seat) -> Vec<Slot> {
        let Shape { connect, .. } = self.shape;
        let in_lines = self.shape.steps().into_iter().fold(Wide::EMPTY, |all, step| {
            let starts = self.tokens::<Wide>(seat).line_starts(step, connect);
            all | (1..connect).fold(starts, |line, _| line | line.up(step))
        });
        self.slots_in(in_lines)
    }

    /// The empty slots that would give `seat` a line.
    pub(crate) fn threats(&self, seat: Seat) -> Vec<Slot> {
        self.slots_in(self.tokens::<Wide>(seat).completions(self.shape) & !(self.tokens[0] | self.tokens[1]))
    }

    pub(crate) fn slots(&self) -> impl Iterator<Item = Slot> + use<> {
        let height = self.shape.height as usize;
        self.columns().flat_map(move |column| (0..height).map(move |row| Slot { column, row }))
    }

    fn slots_in(&self, set: Wide) -> Vec<Slot> {
        self.slots().filter(|&slot| set.contains(self.bit_of(slot))).collect()
    }

    #[inline]
    pub(crate) fn bit_of(&self, slot: Slot) -> u32 {
        slot.column.index() as u32 * self.shape.stride() + slot.row as u32
    }
}
