//! The one reader of positions, in all the ways that people write them.

mod fen;
mod grid;
mod moves;
mod order;
mod picture;

use std::borrow::Cow;

use crate::notation;
use crate::referee::Four;
use crate::refusal::{BoardFault, Refusal};

/// Turns a written position into the moves that lead to it.
///
/// It reads columns (`4453`, `ddec`), slots (`d1,d2,e1,c1`), lists (`[4, 4, 5, 3]`), numbered moves
/// (`1. d d 2. e c`), links with `pos=`, `start`, grids and board FENs. More moves may follow the word
/// `moves`. [`Table::apply_all`](parlour_core::Table::apply_all) reads with the default settings.
///
/// ```
/// use parlour_core::{Game, Options};
/// use parlour_four::{Four, Reader};
///
/// let start = Four::new(&Options::default())?;
/// assert_eq!(Reader::new().zero_based(true).read(&start, "[3, 3, 4, 2]")?, ["4", "4", "5", "3"]);
/// assert_eq!(Reader::new().read(&start, "7/7/7/7/3o3/3x3 x")?, ["4", "4"]);
/// # Ok::<(), Box<dyn std::error::Error>>(())
/// ```
#[derive(Clone, Copy, Debug, Default)]
#[must_use]
pub struct Reader {
    zero_based: bool,
    boards_only: bool,
}

impl Reader {
    /// Counts columns from 1, and tells boards from moves by their look.
    pub fn new() -> Self {
        Self::default()
    }

    /// Whether numbered columns count from 0.
    pub fn zero_based(self, zero_based: bool) -> Self {
        Self { zero_based, ..self }
    }

    /// Whether the text is known to be a grid or a FEN, so that a stray character in it is named as such.
    pub fn boards_only(self, boards_only: bool) -> Self {
        Self { boards_only, ..self }
    }

    /// The text of each move from `game` on, as [`Game::parse`](parlour_core::Game::parse) takes it.
    /// The referee may still refuse one. For a board, they are one of the orders that lead to it.
    pub fn read<'a>(self, game: &Four, text: &'a str) -> Result<Vec<Cow<'a, str>>, Refusal> {
        let (shape, (position, further)) = (game.board().shape(), split_at_moves(text));
        let board = if fen::is_fen(position) {
            Some(fen::read(position, shape)?)
        } else if self.boards_only || grid::is_grid(position, shape) {
            Some(grid::read(position, shape)?)
        } else {
            None
        };
        let list = |text| moves::read(text, shape.width as usize, self.zero_based);
        let mut moves = match board {
            Some(_) if game.board().count() > 0 => return Err(BoardFault::NotAtStart.into()),
            Some(board) => order::moves_to(&board)?.iter().map(|column| column.to_string().into()).collect(),
            None => list(position)?,
        };
        moves.extend(list(further)?);
        Ok(moves)
    }

    /// Whether the words of `text` plainly make one position, so that the last cannot be a score or a remark.
    pub fn is_one_position(text: &str) -> bool {
        let (text, words) = (text.trim(), text.split_whitespace());
        let is_list = text.starts_with(moves::OPENERS) && text.ends_with(moves::CLOSERS);
        let is_fen = words.clone().next().is_some_and(fen::has_rows);
        let are_slots = notation::words(text).all(|word| notation::slots(word).is_some());
        let is_joined =
            words.clone().count() > 2 && words.rev().skip(1).all(|word| word.ends_with([',', ';']));
        is_list
            || is_fen
            || are_slots
            || is_joined
            || moves::is_numbered(text)
            || !split_at_moves(text).1.is_empty()
    }
}

/// What stands before and after the word `moves`.
fn split_at_moves(text: &str) -> (&str, &str) {
    let mut at = 0;
    for word in text.split_inclusive(char::is_whitespace) {
        if word.trim_end().eq_ignore_ascii_case("moves") {
            return (text[..at].trim(), text[at + word.len()..].trim());
        }
        at += word.len();
    }
    (text.trim(), "")
}
