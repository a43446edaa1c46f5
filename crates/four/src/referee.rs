//! The rules.

use parlour_core::Winners;

use crate::board::Board;
use crate::options::Shape;
use crate::{Column, Refusal};

/// A game of Four-in-a-Row. Play it through [`parlour_core::Game`] or a [`parlour_core::Table`].
#[derive(Clone, Debug, PartialEq, Eq, Hash)]
pub struct Four {
    board: Board,
    result: Option<Winners>,
}

impl Four {
    pub(crate) fn empty(shape: Shape) -> Self {
        Self { board: Board::new(shape), result: None }
    }

    #[inline]
    pub(crate) fn board(&self) -> &Board {
        &self.board
    }

    #[inline]
    pub(crate) fn result(&self) -> Option<Winners> {
        self.result
    }

    #[inline]
    pub(crate) fn open_columns(&self) -> impl Iterator<Item = Column> {
        self.board.columns().filter(|&column| self.result.is_none() && self.board.landing(column).is_some())
    }

    pub(crate) fn check(&self, column: Column) -> Result<(), Refusal> {
        let width = self.board.shape().width as usize;
        if self.result.is_some() {
            Err(Refusal::Over)
        } else if column.index() >= width {
            Err(Refusal::NoSuchColumn { text: column.to_string(), width })
        } else {
            self.board.landing(column).map(drop).ok_or(Refusal::Full(column))
        }
    }

    #[inline]
    pub(crate) fn apply(&mut self, column: Column) {
        let mover = self.board.mover();
        self.board.drop_token(column);
        // A line comes first: it also wins when its last token fills the board.
        if self.board.has_line(mover) {
            self.result = Some(Winners::only(mover));
        } else if self.board.count() == self.board.shape().slots() {
            self.result = Some(Winners::DRAW);
        }
    }
}
