//! Columns as text.

use std::fmt;

use crate::Refusal;
use crate::options::MAX_SIDE;

/// The widest board whose columns are all one digit.
const ONE_DIGIT_WIDTH: usize = 9;

/// A column of the board. It displays as its number, from 1 at the left.
#[derive(Clone, Copy, Debug, PartialEq, Eq, PartialOrd, Ord, Hash)]
pub struct Column(pub(crate) u8);

impl Column {
    /// The column at `index`, counted from 0, if any board is that wide.
    pub fn from_index(index: usize) -> Option<Self> {
        (index < MAX_SIDE).then_some(Self(index as u8))
    }

    /// The column's place, counted from 0.
    #[inline]
    pub const fn index(self) -> usize {
        self.0 as usize
    }

    /// The column's number, counted from 1.
    pub const fn number(self) -> usize {
        self.index() + 1
    }

    /// The column's letter, from `a`.
    pub const fn letter(self) -> char {
        (b'a' + self.0) as char
    }
}

impl fmt::Display for Column {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        self.number().fmt(f)
    }
}

pub(crate) fn parse(text: &str, width: usize) -> Result<Column, Refusal> {
    let is_number = text.bytes().all(|byte| byte.is_ascii_digit());
    let index = match text.as_bytes() {
        [letter] if letter.is_ascii_alphabetic() => Some(usize::from(letter.to_ascii_lowercase() - b'a')),
        _ if is_number => text.parse::<usize>().ok().and_then(|number| number.checked_sub(1)),
        _ => None,
    };
    match index {
        Some(index) if index < width => Ok(Column(index as u8)),
        _ if is_number && text.len() > 2 && width > ONE_DIGIT_WIDTH => {
            Err(Refusal::RunTogether(text.to_owned()))
        }
        _ => Err(Refusal::NoSuchColumn { text: text.to_owned(), width }),
    }
}

pub(crate) fn split(text: &str, width: usize) -> Vec<&str> {
    let words =
        text.split(|c: char| c.is_whitespace() || matches!(c, ',' | ';')).filter(|word| !word.is_empty());
    let stands_alone = |c: char| width <= ONE_DIGIT_WIDTH || c.is_ascii_alphabetic();
    words.flat_map(|word| word.split_inclusive(stands_alone)).collect()
}
