//! A row cut into fields.

use std::ops::Range;

use super::reader::split_at_moves;
use super::{fen, moves, wrapped};
use crate::notation;

/// In the order in which they are looked for, so that `4,4,5;1` has two fields.
const SEPARATORS: [char; 3] = ['\t', ';', ','];

pub(super) fn is_filler(character: char) -> bool {
    character.is_whitespace() || SEPARATORS.contains(&character)
}

pub(super) fn unquoted(cell: &str) -> &str {
    let cell = cell.trim();
    let inside = cell.strip_prefix('"').and_then(|cell| cell.strip_suffix('"'));
    inside.filter(|inside| !inside.replace("\"\"", "").contains('"')).map_or(cell, str::trim)
}

/// Where the fields of `row` are. A separator inside quotes or brackets parts none.
pub(super) fn fields(row: &str, separator: char) -> impl Iterator<Item = Range<usize>> {
    let (mut depth, mut is_quoted, mut start) = (0, false, 0);
    let ends = row.char_indices().filter(move |&(_, character)| {
        is_quoted ^= character == '"';
        depth +=
            i32::from(moves::OPENERS.contains(&character)) - i32::from(moves::CLOSERS.contains(&character));
        character == separator && depth <= 0 && !is_quoted
    });
    let fields =
        ends.map(|(at, _)| at).chain([row.len()]).map(move |end| std::mem::replace(&mut start, end + 1)..end);
    fields.filter(move |field| separator != ' ' || !field.is_empty())
}

pub(super) fn separator_of(row: &str) -> Option<char> {
    SEPARATORS.into_iter().find(|&separator| fields(row, separator).nth(1).is_some())
}

pub(super) fn first_cell(row: &str, separator: char) -> &str {
    fields(row, separator).next().map_or(row, |at| row[at].trim())
}

pub(super) fn first_field(row: &str) -> &str {
    first_cell(row, separator_of(row).unwrap_or(' '))
}

/// Whether the last word of `row` stands apart from the fields before it, as in `4,4,5,3 -2`.
pub(super) fn is_spaced_label(row: &str) -> bool {
    row.rsplit_once(' ').is_some_and(|(first, last)| {
        is_one_position(first.trim_end())
            && !first.trim_end().ends_with(SEPARATORS)
            && !last.contains(SEPARATORS)
            && !last.ends_with(['"', ']'])
    })
}

/// Whether the words of `text` plainly make one position, so that the last cannot be a score or a remark.
pub(super) fn is_one_position(text: &str) -> bool {
    let words = text.split_whitespace();
    let is_list = text.starts_with(moves::OPENERS) && text.ends_with(moves::CLOSERS);
    let is_fen = words.clone().next().is_some_and(fen::has_rows);
    let are_slots = notation::words(text).all(|word| notation::slots(word).is_some());
    let is_joined = words.clone().count() > 2 && words.rev().skip(1).all(|word| word.ends_with([',', ';']));
    (fields(text, ' ').count() <= 1 && !text.contains('\t'))
        || is_list
        || is_fen
        || are_slots
        || is_joined
        || wrapped::is_object(text)
        || moves::is_numbered(text)
        || !split_at_moves(text).1.is_empty()
}
