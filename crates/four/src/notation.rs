//! Moves as text: a column's number or letter, or the slot where the token lands.

use crate::board::Board;
use crate::column::Column;
use crate::refusal::Refusal;

/// The widest board whose columns are all one digit.
pub(crate) const ONE_DIGIT_WIDTH: usize = 9;

pub(crate) fn is_number(text: &str) -> bool {
    !text.is_empty() && text.bytes().all(|byte| byte.is_ascii_digit())
}

/// Whether `text` is a letter and a number, such as `d1`.
fn is_slot(text: &str) -> bool {
    text.strip_prefix(|first: char| first.is_ascii_alphabetic()).is_some_and(is_number)
}

/// The slots in a word that holds nothing else, such as `d1` or `d1d2e1`.
pub(crate) fn slots(word: &str) -> Option<Vec<&str>> {
    let (mut slots, mut rest) = (Vec::new(), word);
    while !rest.is_empty() {
        let (before, slot) = rest.split_at(rest.rfind(|c: char| c.is_ascii_alphabetic())?);
        slots.push(is_slot(slot).then_some(slot)?);
        rest = before;
    }
    slots.reverse();
    Some(slots)
}

pub(crate) fn parse(text: &str, board: &Board) -> Result<Column, Refusal> {
    let width = board.shape().width as usize;
    if !is_slot(text) {
        return column(text, width);
    }
    let (letter, row) = text.split_at(1);
    let column = column(letter, width)?;
    let landing = board.landing(column).ok_or(Refusal::Full(column))?;
    if row.parse() == Ok(landing.row + 1) {
        Ok(column)
    } else {
        Err(Refusal::WrongRow { text: text.to_owned(), landing })
    }
}

#[inline]
pub(crate) fn column(text: &str, width: usize) -> Result<Column, Refusal> {
    let index = match text.as_bytes() {
        [digit @ b'1'..=b'9'] => Some(usize::from(digit - b'1')),
        [letter] if letter.is_ascii_alphabetic() => Some(usize::from(letter.to_ascii_lowercase() - b'a')),
        _ if is_number(text) => text.parse::<usize>().ok().and_then(|number| number.checked_sub(1)),
        _ => None,
    };
    match index {
        Some(index) if index < width => Ok(Column(index as u8)),
        _ if is_number(text) && text.len() > 2 && width > ONE_DIGIT_WIDTH => {
            Err(Refusal::RunTogether(text.to_owned()))
        }
        _ => Err(Refusal::NoSuchColumn { text: text.to_owned(), width }),
    }
}

pub(crate) fn words(text: &str) -> impl Iterator<Item = &str> + Clone {
    text.split(|c: char| c.is_whitespace() || matches!(c, ',' | ';')).filter(|word| !word.is_empty())
}

pub(crate) fn split(text: &str, width: usize) -> Vec<&str> {
    if width <= ONE_DIGIT_WIDTH && is_number(text) {
        return (0..text.len()).map(|place| &text[place..=place]).collect();
    }
    let stands_alone = |c: char| width <= ONE_DIGIT_WIDTH || c.is_ascii_alphabetic();
    words(text)
        .flat_map(|word| slots(word).unwrap_or_else(|| word.split_inclusive(stands_alone).collect()))
        .collect()
}
