//! The positions that `solve` is given: arguments, lines, or grids.

use std::io::{self, ErrorKind, IsTerminal, stdin};
use std::iter::Peekable;

use anyhow::{Result, anyhow, ensure};
use parlour_core::text::{Lines, MAX_LINE, excerpt, printable};
use parlour_core::{Game, Table};
use parlour_four::analysis::solver_position;
use parlour_four::{Four, Reader, Row, Rows};
use parlour_solver::Position;

use crate::failure::tell;

/// The word for the empty board.
pub(crate) const START: &str = "start";
/// Bytes, far more than the largest board takes as an array.
const MAX_ARRAY: usize = 16 << 10;

#[derive(clap::Args)]
pub(super) struct InputArgs {
    /// Columns (4453 or 4,4,5,3), slots (d1,d2), a list, a link with pos=, a board FEN, or `start`.
    /// Default: one per line of standard input
    #[arg(value_name = "POSITION")]
    positions: Vec<String>,
    /// Count columns from 0, in positions and in the best line
    #[arg(long)]
    zero_based: bool,
    /// Read grids: rows of .XO or 012 from the top, or a nested list, with a blank line between boards
    #[arg(long)]
    board: bool,
}

impl InputArgs {
    fn reader(&self) -> Reader {
        Reader::new().zero_based(self.zero_based).boards_only(self.board)
    }
}

/// One argument, line or grid.
pub(super) struct Piece {
    /// The number of the argument, or of the piece's first line.
    pub(super) number: usize,
    pub(super) text: io::Result<String>,
}

/// A position that can be solved.
pub(super) struct Question {
    /// One word for it: the one that was given, or else its columns.
    pub(super) name: String,
    pub(super) position: Position,
}

pub(super) struct Input<'a> {
    args: &'a InputArgs,
    start: Table<Four>,
    rows: Rows,
    has_warned: bool,
}

impl<'a> Input<'a> {
    pub(super) fn new(args: &'a InputArgs, start: Table<Four>) -> Self {
        let rows = Rows::new(start.state().clone(), args.reader());
        Self { args, start, rows, has_warned: false }
    }

    pub(super) fn is_piped(&self) -> bool {
        self.args.positions.is_empty()
    }

    /// What a piece is called in a message.
    pub(super) fn unit(&self) -> &'static str {
        if self.is_piped() { "line" } else { "position" }
    }

    pub(super) fn pieces(&self) -> Box<dyn Iterator<Item = Piece> + 'a> {
        let piece = |(number, text)| Piece { number, text };
        if !self.is_piped() {
            return Box::new((1..).zip(self.args.positions.iter().cloned().map(Ok)).map(piece));
        }
        if stdin().is_terminal() {
            tell(if self.args.board {
                "Type a board, the top row first, and then a blank line."
            } else {
                "Type one position per line, such as 4453 or start."
            });
        }
        let (mut lines, is_board) =
            ((1..).zip(Lines::new(stdin().lock())).map(piece).peekable(), self.args.board);
        Box::new(std::iter::from_fn(move || if is_board { grid(&mut lines) } else { line(&mut lines) }))
    }

    /// Columns, counted from 0, as one word in the input's own numbering.
    pub(super) fn word(&self, columns: &[usize]) -> String {
        let numbers: Vec<_> = columns.iter().map(|&column| self.number(column).to_string()).collect();
        numbers.join(if self.width() > 9 { "," } else { "" })
    }

    pub(super) fn number(&self, column: usize) -> usize {
        column + usize::from(!self.args.zero_based)
    }

    fn width(&self) -> usize {
        self.start.state().scene(None).width()
    }

    /// The position in a piece; `None` for a blank line, a comment, a title or a header.
    pub(super) fn read(&mut self, number: usize, text: &str) -> Result<Option<Question>> {
        let row = match (self.args.board, self.is_piped()) {
            (true, _) => Row::Position(text.trim()),
            (false, true) => self.rows.next_line(text)?,
            (false, false) => Row::Position(self.rows.unlabelled(text)?),
        };
        match row {
            Row::Position(text) => return self.question(text).map(Some),
            Row::Doubtful(text, score) => {
                let question = self.question(text)?;
                if !std::mem::replace(&mut self.has_warned, true) {
                    let score = excerpt(score);
                    tell(format_args!(
                        "warning: line {number}: '{score}' is taken as a score and ignored, as is any second \
                         field; if it is a move, write the moves as one word or in brackets"
                    ));
                }
                return Ok(Some(question));
            }
            Row::Title => tell(format_args!("warning: line {number} is taken as a title")),
            Row::Nothing => {}
        }
        Ok(None)
    }

    fn question(&self, text: &str) -> Result<Question> {
        let table = self.table_after(text)?;
        let played = table.record().actions;
        let is_bare = text.chars().all(|c| matches!(c, ',' | ';'));
        ensure!(
            text.is_empty() || !is_bare,
            "'{}' names no column; the empty board is '{START}'",
            excerpt(text)
        );
        ensure!(table.winners().is_none(), "the game is already over after {}", excerpt(text));
        let is_word = text.split_whitespace().count() == 1 && !text.contains(['{', '"']);
        let name = if !self.args.board && is_word {
            printable(text)
        } else if played.is_empty() {
            START.to_owned()
        } else {
            let columns = played.iter().map(|column| Ok(self.start.state().parse(column)?.index()));
            self.word(&columns.collect::<Result<Vec<_>>>()?)
        };
        Ok(Question { name, position: solver_position(&table.open_view())? })
    }

    fn table_after(&self, text: &str) -> Result<Table<Four>> {
        let mut table = self.start.clone();
        let moves = self.args.reader().read(table.state(), text)?;
        for (number, action) in (1..).zip(&moves) {
            table.apply(action).map_err(|reason| {
                let is_grid_row = text.len() == self.width() && text.chars().all(|c| ".xXoO012".contains(c));
                let advice = if self.args.zero_based {
                    " (counting from 1)"
                } else if is_grid_row && text.contains('.') {
                    "; for a grid, add --board"
                } else if is_grid_row {
                    "; for a grid add --board, or for columns that count from 0, --zero-based"
                } else if moves.iter().any(|action| action == "0") {
                    "; if the columns count from 0, add --zero-based"
                } else {
                    ""
                };
                anyhow!("action {number}, {}: {reason}{advice}", excerpt(action))
            })?;
        }
        Ok(table)
    }
}

fn has_open_bracket(text: &str) -> bool {
    text.matches(['[', '(']).count() > text.matches([']', ')']).count()
}

/// The next line, with the indented ones that close its brackets: NumPy prints a long array on several.
fn line(lines: &mut Peekable<impl Iterator<Item = Piece>>) -> Option<Piece> {
    let mut line = lines.next()?;
    let is_indented = |next: &Piece| next.text.as_ref().is_ok_and(|text| text.starts_with(' '));
    while let Ok(text) = &mut line.text
        && text.len() < MAX_ARRAY
        && !text.starts_with('#')
        && has_open_bracket(text)
        && let Some(Piece { text: Ok(more), .. }) = lines.next_if(is_indented)
    {
        text.push_str(&more);
    }
    Some(line)
}

/// The lines up to the next blank one. A whole list or FEN on one line needs no blank line after it.
fn grid(lines: &mut impl Iterator<Item = Piece>) -> Option<Piece> {
    let is_blank = |line: &Piece| line.text.as_ref().is_ok_and(|text| text.trim().is_empty());
    let is_comment = |line: &Piece| line.text.as_ref().is_ok_and(|text| text.trim_start().starts_with('#'));
    let mut lines = lines.filter(|line| !is_comment(line));
    let mut grid = lines.find(|line| !is_blank(line))?;
    let is_whole = |text: &String| {
        let is_list = text.contains(']') && !has_open_bracket(text) && text.matches(',').count() > 16;
        is_list || text.matches('/').count() > 1 || text.matches(']').count() > 2
    };
    if grid.text.as_ref().is_ok_and(is_whole) {
        return Some(grid);
    }
    for line in lines.take_while(|line| !is_blank(line)) {
        match (&mut grid.text, line.text) {
            (_, Err(error)) if error.kind() != ErrorKind::InvalidData => {
                return Some(Piece { text: Err(error), ..grid });
            }
            (Ok(text), Ok(row)) if text.len() + row.len() < MAX_LINE => text.extend(["\n", &row]),
            (Ok(_), Ok(_)) => {
                let refusal = format!("the board is longer than {MAX_LINE} bytes");
                grid.text = Err(io::Error::new(ErrorKind::InvalidData, refusal));
            }
            (Ok(_), Err(error)) => grid.text = Err(error),
            (Err(_), _) => {}
        }
    }
    Some(grid)
}
