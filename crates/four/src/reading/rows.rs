//! Files of positions, a row for each, with scores or other labels beside them.

use std::ops::Range;

use parlour_core::Game;
use parlour_core::text::excerpt;
use thiserror::Error;

use super::fields::{
    fields, first_cell, first_field, is_filler, is_one_position, is_spaced_label, separator_of, unquoted,
};
use super::reader::Reader;
use crate::notation;
use crate::referee::Four;
use crate::refusal::Refusal;

/// Words by which a header names the positions' field, the surest first.
const POSITION_NAMES: [&str; 8] = ["position", "pos", "fen", "board", "sequence", "seq", "moves", "columns"];
/// Words by which it names any other.
const LABEL_NAMES: [&str; 13] = [
    "score", "scores", "value", "eval", "result", "outcome", "winner", "label", "class", "best", "id",
    "index", "",
];

/// What a spreadsheet leaves in a cell that it could not work out. They begin as comments do.
const SPREADSHEET_ERRORS: [&str; 6] = ["#REF!", "#N/A", "#VALUE!", "#DIV/0!", "#NUM!", "#NAME?"];

/// What a line of a file of positions holds.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum Row<'a> {
    /// A position, for a [`Reader`].
    Position(&'a str),
    /// A position, and after a space a label that could be mistaken for a move.
    Doubtful(&'a str, &'a str),
    /// Words above the first position, which are none.
    Title,
    /// A blank line, a comment or a header.
    Nothing,
}

/// Why it is not clear which part of a row is the position.
#[derive(Clone, Debug, PartialEq, Eq, Error)]
#[non_exhaustive]
pub enum RowError {
    /// The fields after the first could be moves as well as labels.
    #[error(
        "'{}' could be one list of moves, or a position with a score or number beside it; put the position in \
         quotes or brackets, or name its field 'position' in a header",
        excerpt(.0)
    )]
    Either(String),
    /// There is only a label.
    #[error("the position's field is empty; the empty board is 'start'")]
    Empty,
    /// The row does not fit the header.
    #[error("the row has {0} fields, and the header {1}; put a position that has commas in quotes")]
    Fields(usize, usize),
    /// Spaces part what may be columns or labels.
    #[error(
        "'{}' is not a position; write one as one word, such as 4453 or 4,4,5,3, or give a grid with --board",
        excerpt(.0)
    )]
    Words(String),
}

struct Header {
    separator: char,
    fields: usize,
    position: Range<usize>,
}

/// Finds the position in each line of one file.
///
/// ```
/// use parlour_core::{Game, Options};
/// use parlour_four::{Four, Reader, Row, Rows};
///
/// let mut rows = Rows::new(Four::new(&Options::default())?, Reader::new());
/// assert_eq!(rows.next_line("44,1")?, Row::Position("44"));
/// assert_eq!(rows.next_line("4,4,5,3")?, Row::Position("4,4,5,3"));
/// assert!(rows.next_line("4,1").is_err());
/// # Ok::<(), Box<dyn std::error::Error>>(())
/// ```
pub struct Rows {
    start: Four,
    reader: Reader,
    header: Option<Header>,
    has_begun: bool,
}

impl Rows {
    /// Rows whose positions `reader` reads from `start`.
    pub fn new(start: Four, reader: Reader) -> Self {
        Self { start, reader, header: None, has_begun: false }
    }

    /// Reads the file's next line.
    pub fn next_line<'a>(&mut self, line: &'a str) -> Result<Row<'a>, RowError> {
        let comment = line.match_indices('#').find(|&(at, _)| at == 0 || line[..at].ends_with([' ', '\t']));
        let is_error = SPREADSHEET_ERRORS.iter().any(|error| line.starts_with(error));
        let row = comment.filter(|_| !is_error && !line.starts_with('{')).map_or(line, |(at, _)| &line[..at]);
        let bare = row.trim_matches(is_filler);
        if bare.trim_matches(|c| c == '"' || is_filler(c)).is_empty() || bare.starts_with("sep=") {
            return Ok(Row::Nothing);
        }
        if !self.has_begun && !is_error && !bare.starts_with(['{', '[']) && self.moves_in(bare).is_none() {
            if self.take_header(row.trim_end_matches(is_filler)) {
                return Ok(Row::Nothing);
            }
            let is_prose = |word: &&str| word.len() > 2 && self.moves_in(word).is_none();
            let words = bare.split(|c: char| !c.is_alphabetic()).filter(is_prose);
            if words.count() > 1 && bare.contains(' ') && self.moves_in(first_field(bare)).is_none() {
                return Ok(Row::Title);
            }
        }
        self.has_begun = true;
        match &self.header {
            Some(header) => match header.position_in(row)? {
                "" => Err(RowError::Empty),
                position => Ok(Row::Position(position)),
            },
            None if row.trim_start().starts_with([',', ';']) && separator_of(bare).is_none() => {
                Err(RowError::Empty)
            }
            None => self.without_header(bare),
        }
    }

    /// Reads text that has no label, such as an argument.
    pub fn unlabelled<'a>(&self, text: &'a str) -> Result<&'a str, RowError> {
        let text = text.trim();
        if !is_one_position(text) && !text.contains('\n') {
            return Err(RowError::Words(text.to_owned()));
        }
        let is_whole = text.contains('\n') || self.before_labels(text, false)? == unquoted(text);
        is_whole.then_some(text).ok_or_else(|| RowError::Either(text.to_owned()))
    }

    fn take_header(&mut self, row: &str) -> bool {
        let separator = separator_of(row).unwrap_or(' ');
        let row = if separator == ' ' { row.trim() } else { row };
        let names: Vec<_> = fields(row, separator).map(|at| unquoted(&row[at]).to_lowercase()).collect();
        let is_label = |name: &String| LABEL_NAMES.contains(&name.as_str());
        let place_of =
            |wanted| names.iter().position(|name| name.trim_end_matches('s') == wanted || name == wanted);
        let known = POSITION_NAMES.into_iter().find_map(place_of);
        let has_data = names.iter().any(|name| name.starts_with(|c: char| !c.is_alphabetic()));
        if has_data || (known.is_none() && !names.iter().any(|name| !name.is_empty() && is_label(name))) {
            return false;
        }
        // With no such name, the position is the one other field, or a field for each slot.
        let first = names.iter().take_while(|name| is_label(name)).count();
        let others = names[first..].iter().take_while(|name| !is_label(name)).count();
        let is_clear = [1, self.start.board().shape().slots() as usize].contains(&others)
            && names[first + others..].iter().all(is_label);
        let position = known.map(|at| at..at + 1).or(is_clear.then_some(first..first + others));
        // A title may have such a word in it too.
        let is_header = separator != ' ' || names.iter().filter(|name| !is_label(name)).count() <= 1;
        self.header = position.filter(|_| is_header).map(|position| Header {
            separator,
            fields: names.len(),
            position,
        });
        is_header
    }

    fn without_header<'a>(&self, row: &'a str) -> Result<Row<'a>, RowError> {
        if is_one_position(row)
            || separator_of(row).is_some_and(|at| is_one_position(first_cell(row, at)))
                && !is_spaced_label(row)
        {
            return self.before_labels(row, true).map(Row::Position);
        }
        let (first, last) = row.rsplit_once(char::is_whitespace).unwrap_or((row, ""));
        if !is_one_position(first.trim_end()) {
            return Err(RowError::Words(row.to_owned()));
        }
        let position = self.before_labels(first.trim_end(), false)?;
        Ok(if self.moves_in(last).is_some() {
            Row::Doubtful(position, last)
        } else {
            Row::Position(position)
        })
    }

    /// The first field if the others are plainly labels, and the whole row if they are plainly not.
    fn before_labels<'a>(&self, row: &'a str, expects_label: bool) -> Result<&'a str, RowError> {
        let Some(separator) = separator_of(row).filter(|_| !self.reader.is_board(&self.start, row)) else {
            // A spreadsheet may have put a whole row in one cell.
            let inside = unquoted(row);
            let is_whole = inside == row || self.before_labels(inside, false)? == unquoted(inside);
            return is_whole.then_some(inside).ok_or_else(|| RowError::Either(row.to_owned()));
        };
        let cells: Vec<_> =
            fields(row, separator).map(|at| row[at].trim()).filter(|cell| !cell.is_empty()).collect();
        let [first, rest @ ..] = &cells[..] else { return Ok(row) };
        let Some(length) = self.moves_in(first).filter(|_| !rest.is_empty()) else { return Ok(row) };
        let most = (self.start.board().shape().slots() as usize).div_ceil(2);
        let is_score = |cell: &&str| unquoted(cell).parse().is_ok_and(|score: usize| score <= most);
        let lengths: Vec<_> = rest.iter().map(|cell| self.moves_in(cell)).collect();
        let has_labels =
            rest.iter().zip(&lengths).all(|(cell, length)| length.is_none_or(|n| n == 1) || is_score(cell));
        let is_all_moves = lengths.iter().all(Option::is_some);
        let has_a_column_each = length == 1
            && !first.starts_with('[')
            && lengths.iter().all(|length| length.is_none_or(|n| n == 1));
        let is_number = |cell: &&str| notation::is_number(unquoted(cell));
        let ends_like_a_score =
            rest.last().is_some_and(is_score) && (rest.len() == 1 || !cells.iter().all(is_number));
        match (has_a_column_each, is_all_moves) {
            (true, true) if !(expects_label && ends_like_a_score) => Ok(row),
            // Taking `3,3,0` for a labelled `3` would hide that its columns count from 0.
            (true, false) if rest.len() > 1 && lengths[0].is_some() => Ok(row),
            (_, false) if has_labels => Ok(unquoted(first)),
            (false, true)
                if has_labels && (first.starts_with(['"', '[']) || length != 1 && rest.len() == 1) =>
            {
                Ok(unquoted(first))
            }
            _ => Err(RowError::Either(row.to_owned())),
        }
    }

    /// How many moves `text` has, if it is written as a position is. They need not be legal.
    fn moves_in(&self, text: &str) -> Option<usize> {
        let moves = self.reader.read(&self.start, unquoted(text)).ok()?;
        let is_move = |text: &str| matches!(self.start.parse(text), Ok(_) | Err(Refusal::WrongRow { .. }));
        moves.iter().all(|text| is_move(text)).then_some(moves.len())
    }
}

impl Header {
    fn position_in<'a>(&self, row: &'a str) -> Result<&'a str, RowError> {
        let row = if self.separator == ' ' { row.trim() } else { row };
        if self.fields == 1 {
            return Ok(unquoted(row.trim_matches(is_filler)));
        }
        let cells: Vec<_> = fields(row, self.separator).collect();
        let filled =
            cells.iter().rposition(|at| !row[at.clone()].trim().is_empty()).map_or(0, |last| last + 1);
        if filled > self.fields || cells.len() < self.position.end {
            return Err(RowError::Fields(filled, self.fields));
        }
        let position = &row[cells[self.position.start].start..cells[self.position.end - 1].end];
        Ok(unquoted(position))
    }
}
