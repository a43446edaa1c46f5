//! From rows of symbols to a board on which a game could be going on.

use parlour_core::Seat;

use crate::board::Board;
use crate::column::Slot;
use crate::options::Shape;
use crate::refusal::BoardFault;

/// Whose token `symbol` is, or `None` for an empty slot.
pub(super) fn owner(symbol: char) -> Result<Option<Seat>, BoardFault> {
    match symbol.to_ascii_uppercase() {
        'X' | 'R' | '1' | '🔴' => Ok(Some(Seat::FIRST)),
        'O' | 'Y' | '2' | '🟡' => Ok(Some(Seat::SECOND)),
        '.' | '0' | '-' | '_' | '·' | '⚪' | '⚫' => Ok(None),
        _ => Err(BoardFault::Symbol(symbol)),
    }
}

/// The board with these rows, the top one first.
pub(super) fn board(rows: &[Vec<char>], shape: Shape) -> Result<Board, BoardFault> {
    check_symbols(rows)?;
    let (width, height) = (shape.width as usize, shape.height as usize);
    if rows.len() != height {
        return Err(BoardFault::Rows { found: rows.len(), height });
    }
    if let Some((row, slots)) = (1..).zip(rows).find(|(_, slots)| slots.len() != width) {
        return Err(BoardFault::RowLength { row, found: slots.len(), width });
    }
    let (mut board, mut counts) = (Board::new(shape), [0, 0]);
    for slot @ Slot { column, row } in board.slots() {
        let Some(seat) = owner(rows[height - 1 - row][column.index()])? else { continue };
        if board.landing(column) != Some(slot) {
            return Err(BoardFault::Floating(slot));
        }
        board.drop_token_of(seat, column);
        counts[seat.index()] += 1;
    }
    let [first, second] = counts;
    if first != second && first != second + 1 {
        return Err(BoardFault::Counts { first, second });
    }
    match Seat::all(2).find(|&seat| board.has_line(seat)) {
        Some(winner) => Err(BoardFault::Line(board.lines(winner))),
        None => Ok(board),
    }
}

/// Each player has one symbol, and so have the empty slots: beside dots, a 0 is likely meant as an O.
fn check_symbols(rows: &[Vec<char>]) -> Result<(), BoardFault> {
    let mut seen = [None; 3];
    for symbol in rows.iter().flatten().map(char::to_ascii_uppercase) {
        let usual = *seen[owner(symbol)?.map_or(0, Seat::number)].get_or_insert(symbol);
        if usual != symbol {
            return Err(BoardFault::MixedSymbols(usual, symbol));
        }
    }
    Ok(())
}
