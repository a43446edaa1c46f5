//! Board FENs, such as `7/7/7/7/3o3/2oxx2 x`: rows from the top, in which a number is a run of empty slots.

use super::picture;
use crate::board::Board;
use crate::notation::is_number;
use crate::options::Shape;
use crate::refusal::BoardFault;

/// Whether `word` is three or more rows with slashes between them.
pub(super) fn has_rows(word: &str) -> bool {
    word.matches('/').count() >= 2 && !word.contains([':', '?', '='])
}

pub(super) fn is_fen(text: &str) -> bool {
    let board = text.split_whitespace().next().unwrap_or_default();
    // In 0000000/0001000 the digits are tokens.
    let is_numeric_row = |row: &str| row.len() > 2 && is_number(row);
    has_rows(board) && !board.split('/').any(is_numeric_row)
}

/// The side to move may follow, and then up to two counters, which say nothing new.
pub(super) fn read(text: &str, shape: Shape) -> Result<Board, BoardFault> {
    let mut words = text.split_whitespace().peekable();
    let rows = words.next().unwrap_or_default().trim_end_matches('/').split('/');
    let board = picture::board(&rows.take(MAX_RUN).map(row).collect::<Vec<_>>(), shape)?;
    let side = |word: &str| {
        let letter = word.parse().ok().filter(char::is_ascii_alphabetic)?;
        Some((letter, picture::owner(letter).ok()??))
    };
    if let Some((letter, seat)) = words.peek().copied().and_then(side) {
        if seat != board.mover() {
            return Err(BoardFault::Turn(letter));
        }
        words.next();
    }
    match words.enumerate().find(|(at, word)| *at >= 2 || word.parse::<i32>().is_err()) {
        Some((_, word)) => Err(BoardFault::AfterFen(word.to_owned())),
        None => Ok(board),
    }
}

/// Far longer than any row or column, and short enough to spell out.
const MAX_RUN: usize = 999;

fn row(text: &str) -> Vec<char> {
    let (mut slots, mut run) = (Vec::new(), 0);
    for symbol in text.chars().take(MAX_RUN) {
        if let Some(digit) = symbol.to_digit(10) {
            run = MAX_RUN.min(10 * run + digit as usize);
        } else {
            slots.extend(std::iter::repeat_n('.', std::mem::take(&mut run)).chain([symbol]));
            slots.truncate(MAX_RUN);
        }
    }
    slots.extend(std::iter::repeat_n('.', run));
    slots
}
