//! The positions that `solve` is given: arguments, lines, or grids.

use std::io::{self, ErrorKind, IsTerminal, stdin};

use anyhow::{Result, anyhow, bail, ensure};
use parlour_core::text::{Lines, MAX_LINE, excerpt, printable};
use parlour_core::{Game, Table};
use parlour_four::analysis::solver_position;
use parlour_four::{Four, Reader};
use parlour_solver::Position;

use crate::failure::tell;

/// The word for the empty board.
pub(crate) const START: &str = "start";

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
    has_warned: bool,
}

impl<'a> Input<'a> {
    pub(super) fn new(args: &'a InputArgs, start: Table<Four>) -> Self {
        Self { args, start, has_warned: false }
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
        let mut lines = (1..).zip(Lines::new(stdin().lock())).map(piece);
        if self.args.board { Box::new(std::iter::from_fn(move || grid(&mut lines))) } else { Box::new(lines) }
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

    pub(super) fn read(&mut self, number: usize, text: &str) -> Result<Question> {
        let (text, score) = if self.args.board { (text.trim(), None) } else { self.fields(text.trim())? };
        let table = self.table_after(text)?;
        if let Some(score) = score.filter(|score| !self.has_warned && self.is_move(score)) {
            self.has_warned = true;
            let (text, score) = (excerpt(text), excerpt(score));
            tell(format_args!(
                "warning: line {number}: '{score}' is taken as a score and ignored, as is any second field; \
                 if it is a move, write {text},{score}"
            ));
        }
        let played = table.record().actions;
        let is_bare = text.chars().all(|c| matches!(c, ',' | ';'));
        ensure!(
            text.is_empty() || !is_bare,
            "'{}' names no column; the empty board is '{START}'",
            excerpt(text)
        );
        ensure!(table.winners().is_none(), "the game is already over after {}", excerpt(text));
        let name = if !self.args.board && text.split_whitespace().count() == 1 {
            printable(text)
        } else if played.is_empty() {
            START.to_owned()
        } else {
            let columns = played.iter().map(|column| Ok(self.start.state().parse(column)?.index()));
            self.word(&columns.collect::<Result<Vec<_>>>()?)
        };
        Ok(Question { name, position: solver_position(&table.open_view())? })
    }

    /// The position in `text`, and the second field that a line of standard input may carry.
    fn fields<'t>(&self, text: &'t str) -> Result<(&'t str, Option<&'t str>)> {
        let is_one = |text: &str| !text.contains(char::is_whitespace) || Reader::is_one_position(text);
        match text.rsplit_once(char::is_whitespace) {
            _ if is_one(text) || text.contains('\n') => Ok((text, None)),
            Some((first, last)) if self.is_piped() && is_one(first.trim_end()) => {
                Ok((first.trim_end(), Some(last)))
            }
            _ => bail!(
                "'{}' is not a position; write one as one word, such as 4453 or 4,4,5,3, or give a grid with --board",
                excerpt(text)
            ),
        }
    }

    fn reader(&self) -> Reader {
        Reader::new().zero_based(self.args.zero_based).boards_only(self.args.board)
    }

    fn is_move(&self, text: &str) -> bool {
        let start = self.start.state();
        self.reader().read(start, text).is_ok_and(|moves| moves.iter().all(|text| start.parse(text).is_ok()))
    }

    fn table_after(&self, text: &str) -> Result<Table<Four>> {
        let mut table = self.start.clone();
        let moves = self.reader().read(table.state(), text)?;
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

/// The lines up to the next blank one. A whole list or FEN on one line needs no blank line after it.
fn grid(lines: &mut impl Iterator<Item = Piece>) -> Option<Piece> {
    let is_blank = |line: &Piece| line.text.as_ref().is_ok_and(|text| text.trim().is_empty());
    let mut grid = lines.find(|line| !is_blank(line))?;
    let is_whole = |text: &String| text.matches('/').count() > 1 || text.matches(']').count() > 2;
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
