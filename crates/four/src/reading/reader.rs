//! One position, in whichever way it is written.

use std::borrow::Cow;

use super::{fen, grid, moves, order, wrapped};
use crate::referee::Four;
use crate::refusal::{BoardFault, Refusal};

/// Turns a written position into the moves that lead to it.
///
/// It reads columns (`4453`, `ddec`), slots (`d1,d2,e1,c1`), lists (`[4, 4, 5, 3]`), numbered moves
/// (`1. d d 2. e c`), links with `pos=`, `start`, grids, board FENs, NumPy's arrays, JSON with a `board`,
/// and rows of the UCI data set. More moves may follow the word `moves`.
/// [`Table::apply_all`](parlour_core::Table::apply_all) reads with the default settings.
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
        let unwrapped = wrapped::unwrapped(position)?;
        let board = if fen::is_fen(&unwrapped) {
            Some(fen::read(&unwrapped, shape)?)
        } else if self.is_board(game, &unwrapped) || wrapped::is_object(position) {
            Some(grid::read(&unwrapped, shape)?)
        } else {
            None
        };
        let width = shape.width as usize;
        let mut moves = match board {
            Some(_) if game.board().count() > 0 => return Err(BoardFault::NotAtStart.into()),
            Some(board) => order::moves_to(&board)?.iter().map(|column| column.to_string().into()).collect(),
            None => match unwrapped {
                Cow::Borrowed(list) => moves::read(list, width, self.zero_based)?,
                Cow::Owned(list) => {
                    let moves = moves::read(&list, width, self.zero_based)?;
                    moves.into_iter().map(|text| text.into_owned().into()).collect()
                }
            },
        };
        moves.extend(moves::read(further, width, self.zero_based)?);
        Ok(moves)
    }

    /// Whether `text` is meant as a grid.
    pub(super) fn is_board(self, game: &Four, text: &str) -> bool {
        self.boards_only || grid::is_grid(text, game.board().shape())
    }
}

/// What stands before and after the word `moves`.
pub(super) fn split_at_moves(text: &str) -> (&str, &str) {
    let mut at = 0;
    for word in text.split_inclusive(char::is_whitespace) {
        if word.trim_end().eq_ignore_ascii_case("moves") {
            return (text[..at].trim(), text[at + word.len()..].trim());
        }
        at += word.len();
    }
    (text.trim(), "")
}
