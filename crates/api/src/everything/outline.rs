//! A first reading of the file, which keeps all but the games, and of those only where they stand.

use std::cell::Cell;
use std::fmt;
use std::io::{self, BufReader, Read};
use std::ops::Range;

use parlour_core::text;
use serde::Deserializer;
use serde::de::{DeserializeSeed, Error, IgnoredAny, MapAccess, SeqAccess, Visitor};
use serde_json::value::RawValue;

use super::format::{Progress, VERSION};
use crate::limits::{IMPORTED_GAMES, PROGRESS_BYTES};
use crate::problem::{Code, Problem, invalid};

#[derive(Default)]
pub(super) struct Outline {
    version: Option<u64>,
    pub(super) progress: Progress,
    /// The bytes of each game, in the file as UTF-8.
    pub(super) games: Vec<Range<u64>>,
}

/// How far the reading has come. The parser takes a byte at a time, and none past an object's end.
#[derive(Default)]
struct Place {
    byte: Cell<u64>,
    last_game_end: Cell<u64>,
}

impl Outline {
    pub(super) fn read(file: impl Read) -> Result<Self, Problem> {
        let (mut outline, place) = (Self::default(), Place::default());
        let mut parser =
            serde_json::Deserializer::from_reader(Counted(BufReader::new(text::as_utf8(file)), &place));
        let parsed = parser.deserialize_map(Fields(&mut outline, &place)).and_then(|()| parser.end());
        match (outline.version, parsed) {
            (None, _) => Err(invalid("this file was not made by Export everything")),
            (Some(version), _) if version > VERSION => Err(invalid(format_args!(
                "the file has format version {version}, from a newer Parlour; please upgrade"
            ))),
            (_, Ok(())) => Ok(outline),
            _ if outline.games.len() > IMPORTED_GAMES || place.is_past_the_limit() => Err(Code::TooLarge
                .because(format_args!(
                    "the file may have up to {IMPORTED_GAMES} games, and {} MiB of all else",
                    PROGRESS_BYTES >> 20
                ))),
            (_, Err(error)) if error.is_eof() => Err(invalid("the file has been cut short")),
            (_, Err(error)) => Err(invalid(format_args!("the file is damaged at line {}", error.line()))),
        }
    }
}

impl Place {
    fn is_past_the_limit(&self) -> bool {
        self.byte.get() - self.last_game_end.get() > PROGRESS_BYTES
    }
}

struct Counted<'a, R>(R, &'a Place);

impl<R: Read> Read for Counted<'_, R> {
    fn read(&mut self, buffer: &mut [u8]) -> io::Result<usize> {
        let count = if self.1.is_past_the_limit() { 0 } else { self.0.read(buffer)? };
        self.1.byte.update(|byte| byte + count as u64);
        Ok(count)
    }
}

/// Fills the outline from the file's object, and from its list of games.
struct Fields<'a>(&'a mut Outline, &'a Place);

impl<'de> DeserializeSeed<'de> for Fields<'_> {
    type Value = ();

    fn deserialize<D: Deserializer<'de>>(self, games: D) -> Result<(), D::Error> {
        games.deserialize_seq(self)
    }
}

impl<'de> Visitor<'de> for Fields<'_> {
    type Value = ();

    fn expecting(&self, f: &mut fmt::Formatter) -> fmt::Result {
        f.write_str("the file of Export everything")
    }

    fn visit_map<A: MapAccess<'de>>(self, mut fields: A) -> Result<(), A::Error> {
        let Self(outline, place) = self;
        while let Some(name) = fields.next_key::<String>()? {
            match name.as_str() {
                "everything" => outline.version = fields.next_value()?,
                "games" => fields.next_value_seed(Fields(outline, place))?,
                "results" => outline.progress.results = fields.next_value()?,
                "puzzles" => outline.progress.puzzles = fields.next_value()?,
                "notebook" => outline.progress.notebook = fields.next_value()?,
                "incomplete" | "left_out" => drop(fields.next_value::<IgnoredAny>()?),
                // A mistyped name would leave its games out without a word.
                _ => return Err(A::Error::custom("an unknown field")),
            }
        }
        Ok(())
    }

    fn visit_seq<A: SeqAccess<'de>>(self, mut games: A) -> Result<(), A::Error> {
        let Self(outline, place) = self;
        while let Some(game) = games.next_element::<Box<RawValue>>()? {
            let end = place.byte.get();
            outline.games.push(end - game.get().len() as u64..end);
            place.last_game_end.set(end);
            if outline.games.len() > IMPORTED_GAMES {
                return Err(A::Error::custom("too many games"));
            }
        }
        Ok(())
    }
}
