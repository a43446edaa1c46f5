//! The position as screens and bots see it. Four-in-a-Row has no secrets.

use parlour_core::{Seat, Winners};
use serde::{Serialize, Serializer};

use crate::{Column, Four, Slot};

/// The position as screens and bots see it.
///
/// In JSON, `board` lists the rows from the top, each slot as a seat number or 0.
#[derive(Clone, Debug, PartialEq, Eq)]
#[cfg_attr(feature = "ts", derive(ts_rs::TS), ts(as = "SceneJson", rename = "FourScene"))]
pub struct Scene(pub(crate) Four);

impl Scene {
    /// The number of columns.
    pub fn width(&self) -> usize {
        self.0.board().shape().width as usize
    }

    /// The number of rows.
    pub fn height(&self) -> usize {
        self.0.board().shape().height as usize
    }

    /// How many tokens in a row win.
    pub fn connect(&self) -> usize {
        self.0.board().shape().connect as usize
    }

    /// How many tokens have been played.
    pub fn moves(&self) -> usize {
        self.0.board().count() as usize
    }

    /// The columns, from the left.
    pub fn columns(&self) -> impl DoubleEndedIterator<Item = Column> + use<> {
        self.0.board().columns()
    }

    /// Whose token is in `slot`.
    pub fn token(&self, slot: Slot) -> Option<Seat> {
        self.0.board().owner(slot)
    }

    /// Where a token dropped in `column` would come to rest; `None` if it is full.
    pub fn landing(&self, column: Column) -> Option<Slot> {
        self.0.board().landing(column)
    }

    /// The slots of the winning line, or lines; empty unless the game is won.
    pub fn winning_line(&self) -> Vec<Slot> {
        self.0.result().and_then(Winners::sole).map_or_else(Vec::new, |winner| self.0.board().lines(winner))
    }

    /// The empty slots that would give `seat` a line, whether or not a token can rest there yet.
    pub fn threats(&self, seat: Seat) -> Vec<Slot> {
        if seat.index() < 2 { self.0.board().threats(seat) } else { Vec::new() }
    }
}

#[derive(Serialize)]
#[cfg_attr(feature = "ts", derive(ts_rs::TS))]
struct SceneJson {
    width: usize,
    height: usize,
    connect: usize,
    board: Vec<Vec<usize>>,
    winning_line: Vec<Slot>,
}

impl Serialize for Scene {
    fn serialize<S: Serializer>(&self, serializer: S) -> Result<S::Ok, S::Error> {
        let number_at = |column, row| self.token(Slot { column, row }).map_or(0, Seat::number);
        let rows =
            (0..self.height()).rev().map(|row| self.columns().map(|column| number_at(column, row)).collect());
        let (width, height, connect) = (self.width(), self.height(), self.connect());
        SceneJson { width, height, connect, board: rows.collect(), winning_line: self.winning_line() }
            .serialize(serializer)
    }
}
