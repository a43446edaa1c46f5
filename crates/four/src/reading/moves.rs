//! Lists of moves, with whatever people and programs put around them.

use std::borrow::Cow;

use crate::notation::{self, ONE_DIGIT_WIDTH, is_number};
use crate::refusal::Refusal;

pub(super) const OPENERS: [char; 3] = ['[', '(', '{'];
pub(super) const CLOSERS: [char; 3] = [']', ')', '}'];
const QUOTES: [char; 2] = ['"', '\''];
const RESULTS: [&str; 4] = ["1-0", "0-1", "1/2-1/2", "*"];

pub(super) fn read(text: &str, width: usize, zero_based: bool) -> Result<Vec<Cow<'_, str>>, Refusal> {
    // Counted from 0, ten columns still have a digit each.
    let words = words(text, width - usize::from(zero_based))?.into_iter();
    if zero_based {
        words.map(|text| from_zero(text, width)).collect()
    } else {
        Ok(words.map(Cow::Borrowed).collect())
    }
}

/// Whether `text` is a game written as `1. d d 2. e c`.
pub(super) fn is_numbered(text: &str) -> bool {
    text.starts_with("1.")
}

fn words(text: &str, width: usize) -> Result<Vec<&str>, Refusal> {
    let split = |text| notation::split(text, width);
    let text = text.strip_prefix(QUOTES).and_then(|text| text.strip_suffix(QUOTES)).unwrap_or(text);
    if ["start", "startpos"].iter().any(|word| text.eq_ignore_ascii_case(word)) {
        Ok(Vec::new())
    } else if text.contains("://") || text.contains("pos=") {
        let columns = text.split(['?', '&', '#']).find_map(|part| part.strip_prefix("pos="));
        let columns = columns.ok_or(Refusal::Link)?.split('+');
        let escaped = ["%2C", "%2c", "%20"];
        let parts = escaped.iter().fold(columns.collect(), |parts: Vec<&str>, separator| {
            parts.into_iter().flat_map(|part| part.split(separator)).collect()
        });
        Ok(parts.into_iter().flat_map(split).collect())
    } else if let Some(list) = text.strip_prefix(OPENERS).and_then(|text| text.strip_suffix(CLOSERS)) {
        // Each item is one move: the 12 of `[12, 3]` is not a 1 and a 2.
        let items: Vec<_> = notation::words(list).map(|item| item.trim_matches(QUOTES)).collect();
        Ok(if let [item] = items[..] { split(item) } else { items })
    } else if is_numbered(text) {
        let words = notation::words(text).filter(|word| !RESULTS.contains(word));
        Ok(words.map(without_move_number).flat_map(split).collect())
    } else {
        Ok(split(text))
    }
}

fn without_move_number(word: &str) -> &str {
    match word.split_once('.') {
        Some((number, rest)) if is_number(number) => rest.trim_start_matches('.'),
        _ => word,
    }
}

fn from_zero(text: &str, width: usize) -> Result<Cow<'_, str>, Refusal> {
    match text.parse::<usize>() {
        _ if !is_number(text) => Ok(text.into()),
        _ if text.len() > 2 && width > ONE_DIGIT_WIDTH => Err(Refusal::RunTogether(text.to_owned())),
        // On a wide board, `03` is two moves run together rather than one.
        Ok(index) if index < width && (text == "0" || !text.starts_with('0')) => {
            Ok((index + 1).to_string().into())
        }
        _ => Err(Refusal::NoSuchIndex { text: text.to_owned(), last: width - 1 }),
    }
}
