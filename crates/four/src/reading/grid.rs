//! Boards drawn slot by slot: rows of `.XO` or `012`, or a list, nested or flat. The top row comes first.

use super::picture;
use crate::board::Board;
use crate::options::Shape;
use crate::refusal::BoardFault;

/// Whether `text` is meant as a grid. No legal list of moves is taken for one: it would have to fill the
/// board from two or three columns, or name a column that no board has.
pub(super) fn is_grid(text: &str, shape: Shape) -> bool {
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

fn rows(text: &str, shape: Shape) -> Vec<Vec<char>> {
    let is_numeric = text.contains('0') && !text.contains(char::is_alphabetic);
    // Programs write the second player as -1, and whole numbers as `1.` or `1.0`.
    let text = match (is_numeric, text.contains('2')) {
        (true, false) => text.replace("-1", "2"),
        _ => text.to_owned(),
    };
    let text =
        if is_numeric && text.starts_with('[') { text.replace(".0", "").replace('.', "") } else { text };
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
