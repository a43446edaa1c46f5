//! Text as people really save and type it.

mod lines;
#[cfg_attr(all(target_arch = "wasm32", target_os = "unknown"), path = "text/utf8_in_a_browser.rs")]
mod utf8;

use std::fmt::Display;
use std::io;

use thiserror::Error;
use unicode_width::UnicodeWidthChar;

pub use lines::Lines;
pub use utf8::as_utf8;

/// The most characters in a player's name.
pub const MAX_NAME: usize = 64;
/// The most bytes in a line of input.
pub const MAX_LINE: usize = 4 << 20;
const MAX_EXCERPT: usize = 80;

/// Why text was refused.
#[derive(Clone, Debug, PartialEq, Eq, Error)]
#[non_exhaustive]
pub enum TextError {
    /// The bytes are neither UTF-8 nor UTF-16.
    #[error("this is not UTF-8 or UTF-16 text; save it as UTF-8")]
    Encoding,
    /// A line is over its limit.
    #[error("the line is longer than {0} bytes")]
    LongLine(usize),
    /// A name is empty or over [`MAX_NAME`].
    #[error("a name must have 1 to {MAX_NAME} characters")]
    NameLength,
    /// A name holds something that would act on a terminal or reorder the text around it.
    #[error("a name cannot hold control characters")]
    NameControl,
    /// Nothing in a name can be seen.
    #[error("a name must have a character that can be seen")]
    NameInvisible,
}

/// Reads UTF-8, or UTF-16 with its byte-order mark.
pub fn decode(bytes: &[u8]) -> Result<String, TextError> {
    let text = io::read_to_string(as_utf8(bytes)).map_err(|_| TextError::Encoding)?;
    // Ctrl-Z is how DOS tools end a file.
    Ok(text.trim_end_matches('\x1a').to_owned())
}

/// The words between white space, without any commas or semicolons around them.
pub fn words(text: &str) -> impl Iterator<Item = &str> {
    text.split_whitespace().map(|word| word.trim_matches([',', ';'])).filter(|word| !word.is_empty())
}

/// Splits a list of actions at white space, commas and semicolons.
///
/// Spaces around `-`, `+` and `:` stay inside an action. So does any other character for which
/// `joins(the action so far, character)` holds, with the spaces around it.
pub fn actions(text: &str, joins: impl Fn(&str, char) -> bool) -> Vec<&str> {
    let is_separator = |character: char| character.is_whitespace() || matches!(character, ',' | ';');
    let (mut actions, mut rest) = (Vec::new(), text.trim_start_matches(is_separator));
    while !rest.is_empty() {
        let (action, after) = rest.split_at(action_length(rest, &joins));
        actions.push(action);
        rest = after.trim_start_matches(is_separator);
    }
    actions
}

fn action_length(text: &str, also_joins: impl Fn(&str, char) -> bool) -> usize {
    let (mut length, mut is_joined) = (0, true);
    for (at, character) in text.char_indices().filter(|(_, character)| !character.is_whitespace()) {
        let joins = matches!(character, '-' | '–' | '+' | ':') || also_joins(&text[..length], character);
        if !joins && (matches!(character, ',' | ';') || at > length && !is_joined) {
            break;
        }
        (length, is_joined) = (at + character.len_utf8(), joins);
    }
    length
}

/// "1 move", "2 moves".
pub fn counted(count: impl Display, noun: &str) -> String {
    match (count.to_string().as_str(), noun.strip_suffix("cy")) {
        ("1", _) => format!("1 {noun}"),
        (count, Some(stem)) => format!("{count} {stem}cies"),
        (count, None) => format!("{count} {noun}s"),
    }
}

/// Checks a player's name, in any script, and trims it.
pub fn name(text: &str) -> Result<String, TextError> {
    let name = stored_name(text)?;
    if name.chars().any(is_visible) { Ok(name) } else { Err(TextError::NameInvisible) }
}

/// The check for a name that is already in a record, where it may be invisible.
pub(crate) fn stored_name(text: &str) -> Result<String, TextError> {
    let name = text.trim();
    if !(1..=MAX_NAME).contains(&name.chars().count()) {
        Err(TextError::NameLength)
    } else if name.chars().any(is_control) {
        Err(TextError::NameControl)
    } else {
        Ok(name.to_owned())
    }
}

fn is_visible(character: char) -> bool {
    // A Hangul filler, the empty Braille cell, annotation marks and the null notehead take room, and show nothing.
    let is_blank = matches!(character, '\u{115f}' | '\u{2800}' | '\u{fff9}'..='\u{fffc}' | '\u{1d159}');
    !is_blank && !character.is_whitespace() && character.width().is_some_and(|columns| columns > 0)
}

fn is_control(character: char) -> bool {
    character.is_control() || matches!(character, '\u{2028}'..='\u{202e}' | '\u{2066}'..='\u{2069}')
}

/// `text` with its control characters spelled out, so that a terminal only shows it.
pub fn printable(text: &str) -> String {
    spelled_out(text, &[])
}

/// `text` with its control characters spelled out, all but `kept`.
pub(crate) fn spelled_out(text: &str, kept: &[char]) -> String {
    let mut shown = String::with_capacity(text.len());
    for character in text.chars() {
        if is_control(character) && !kept.contains(&character) {
            shown.extend(character.escape_default());
        } else {
            shown.push(character);
        }
    }
    shown
}

/// The [`printable`] start of `text`, for quoting input in a message.
pub fn excerpt(text: &str) -> String {
    match text.char_indices().nth(MAX_EXCERPT) {
        Some((end, _)) => printable(&text[..end]) + "...",
        None => printable(text),
    }
}

/// Help with a mistyped word: the nearest of `known`, or else all of them.
pub fn suggest<'a>(typed: &str, known: impl IntoIterator<Item = &'a str>) -> String {
    let typed = excerpt(typed).to_lowercase();
    let known: Vec<_> = known.into_iter().collect();
    let likeness = known.iter().map(|word| (strsim::jaro_winkler(&typed, word), word));
    match likeness.max_by(|a, b| a.0.total_cmp(&b.0)) {
        Some((likeness, word)) if likeness > 0.75 => format!("did you mean '{word}'?"),
        Some(_) => format!("choose from {}", known.join(", ")),
        None => "there are none to choose from".to_owned(),
    }
}

#[cfg(test)]
mod tests {
    use super::*;

    /// `text` in every encoding that is read.
    pub(super) fn encodings(text: &str) -> Vec<Vec<u8>> {
        let marked = format!("\u{feff}{text}");
        let utf16 = |bytes: fn(u16) -> [u8; 2]| marked.encode_utf16().flat_map(bytes).collect();
        vec![utf16(u16::to_le_bytes), utf16(u16::to_be_bytes), marked.clone().into(), text.into()]
    }

    #[test]
    fn every_encoding_reads_alike() {
        for bytes in encodings("{名前 🐖}") {
            assert_eq!(decode(&bytes).unwrap(), "{名前 🐖}");
        }
        assert_eq!(decode(b"caf\xe9"), Err(TextError::Encoding));
    }

    #[test]
    fn actions_are_split_as_people_type_them() {
        let actions = |text| actions(text, |_, _| false);
        assert_eq!(actions(" roll: 2,f1 - h1;pass ,\tpass,"), ["roll: 2", "f1 - h1", "pass", "pass"]);
        assert_eq!(actions("swap:a-b + c-d draw:e-f"), ["swap:a-b + c-d", "draw:e-f"]);
    }

    #[test]
    fn names_may_be_in_any_script_but_hold_no_controls() {
        assert_eq!(name(" لاعب 一 ").unwrap(), "لاعب 一");
        assert_eq!(name("a\u{202e}b"), Err(TextError::NameControl));
        assert_eq!(name(&"x".repeat(MAX_NAME + 1)), Err(TextError::NameLength));
    }

    #[test]
    fn a_name_can_be_seen() {
        for blank in
            "\u{200b}\u{200d}\u{200e}\u{2060}\u{feff}\u{ad}\u{3164}\u{115f}\u{ffa0}\u{2800}\u{301}\u{e0041}"
                .chars()
        {
            assert_eq!(name(&format!("{blank} {blank}")), Err(TextError::NameInvisible), "{blank:?}");
        }
        assert!(name("👩\u{200d}🌾").is_ok());
    }

    #[test]
    fn an_excerpt_is_short_and_harmless() {
        assert_eq!(excerpt("\x1b[2J"), "\\u{1b}[2J");
        assert_eq!(excerpt(&"é".repeat(1000)).chars().count(), MAX_EXCERPT + 3);
    }
}
