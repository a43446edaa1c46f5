//! Boards drawn slot by slot: rows of `.XO` or `012`, or a list, nested or flat. The top row comes first,
//! except in a row of the UCI data set.

use super::picture;
use crate::board::Board;
use crate::notation;
use crate::options::Shape;
use crate::refusal::BoardFault;

/// Whether `text` is meant as a grid. No legal list of moves is taken for one: it would have to fill the
/// board from two or three columns, or name a column that no board has.
pub(super) fn is_grid(text: &str, shape: Shape) -> bool {
    if notation::is_number(text) && text.len() != shape.slots() as usize {
        return false;
    }
    let rows = rows(text, shape);
    let symbols = || rows.iter().flatten();
    let is_no_column = |symbol: &char| !matches!(symbol, '0' | '1' | '2' | 'o' | 'O');
    let is_blank = |row: &[char]| row.len() > 2 && row.iter().all(|&symbol| symbol == '0');
    let is_tall = rows.len() > 2 && rows[0].len() > 2;
    is_tall
        && symbols().all(|&symbol| picture::owner(symbol).is_ok())
        && (symbols().count() == shape.slots() as usize
            || symbols().any(is_no_column)
            || is_blank(&rows[0])
            || text.matches('[').count() > 2)
}

pub(super) fn read(text: &str, shape: Shape) -> Result<Board, BoardFault> {
    picture::board(&rows(text, shape), shape)
}

/// A row of the UCI data set has `x`, `o` or `b` for each slot, column by column from the bottom, and then a label.
fn uci_rows(text: &str, shape: Shape) -> Option<Vec<Vec<char>>> {
    let symbol = |word: &str| match word.trim_matches(['"', '\'']) {
        "x" | "X" => Some('X'),
        "o" | "O" => Some('O'),
        "b" | "B" => Some('.'),
        _ => None,
    };
    let mut words = notation::words(text);
    let slots = words.by_ref().take(shape.slots() as usize).map(symbol).collect::<Option<Vec<_>>>()?;
    let height = shape.height as usize;
    let row = |row| slots.iter().skip(row).step_by(height).copied().collect();
    (slots.len() == shape.slots() as usize && words.count() <= 1)
        .then(|| (0..height).rev().map(row).collect())
}

fn rows(text: &str, shape: Shape) -> Vec<Vec<char>> {
    if let Some(rows) = uci_rows(text, shape).filter(|rows| rows.iter().flatten().any(|&slot| slot == '.')) {
        return rows;
    }
    let is_numeric = text.contains('0') && !text.contains(char::is_alphabetic);
    // Programs write the second player as -1, and whole numbers as `1.` or `1.0`.
    let text = match (is_numeric, text.contains('2')) {
        (true, false) => text.replace("-1", "2"),
        _ => text.to_owned(),
    };
    let text =
        if is_numeric && text.contains(['[', ',']) { text.replace(".0", "").replace('.', "") } else { text };
    let rows_between = |is_end: fn(char) -> bool| -> Vec<Vec<char>> {
        let lines = text.split(is_end).filter(|line| !is_decoration(line, shape));
        lines.map(symbols).filter(|row| !row.is_empty()).collect()
    };
    let rows = rows_between(|c| matches!(c, '\n' | '\r' | '/' | ']' | ';'));
    let [row] = &rows[..] else { return rows };
    // A command line or a one-line box turns the ends of lines into spaces, or drops them.
    let words = rows_between(char::is_whitespace);
    if words.len() > 1 && words.iter().all(|word| word.len() > 2) {
        words
    } else if row.len() == shape.slots() as usize {
        row.chunks(shape.width as usize).map(<[char]>::to_vec).collect()
    } else {
        rows
    }
}

fn symbols(line: &str) -> Vec<char> {
    let is_spacing = |c: char| c.is_whitespace() || "[](){},|\"'\u{fe0f}".contains(c);
    line.chars().filter(|&c| !is_spacing(c)).collect()
}

/// Whether `line` is a border, or the columns' labels.
fn is_decoration(line: &str, shape: Shape) -> bool {
    let written: String = symbols(&line.to_ascii_lowercase()).into_iter().collect();
    let is_rule = written.chars().all(|c| matches!(c, '-' | '+' | '='))
        && (written.contains(['+', '=']) || written.len() > shape.width as usize);
    let numbers_from = |first: u32| (first..first + shape.width).map(|n| n.to_string()).collect::<String>();
    // On three columns, 012 is a row.
    is_rule
        || written == numbers_from(1)
        || (shape.width > 3 && written == numbers_from(0))
        || written.chars().eq(('a'..).take(shape.width as usize))
}
