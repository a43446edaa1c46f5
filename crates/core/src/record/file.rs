//! A record as versioned JSON.

use std::fmt;
use std::marker::PhantomData;

use serde::de::{IgnoredAny, SeqAccess, Visitor};
use serde::{Deserialize, Deserializer, Serialize};

use super::{Concession, Participant, Record, RecordError};
use crate::Options;
use crate::text::excerpt;

pub(super) const VERSION: u64 = 1;

/// What every format version has.
#[derive(Deserialize)]
struct Header {
    version: u64,
}

/// A mistyped field is refused, since without it the actions might make another game.
#[derive(Serialize, Deserialize)]
#[serde(deny_unknown_fields)]
struct File {
    version: u64,
    game: String,
    #[serde(default)]
    options: Options,
    #[serde(default, deserialize_with = "bounded")]
    players: Vec<Participant>,
    #[serde(skip_serializing_if = "Option::is_none")]
    seed: Option<u64>,
    #[serde(deserialize_with = "bounded")]
    actions: Vec<String>,
    #[serde(skip_serializing_if = "Option::is_none")]
    concession: Option<Concession>,
}

pub(super) fn read(json: &str) -> Result<Record, RecordError> {
    match from_json::<Header>(json)?.version {
        0 => return Err(RecordError::Malformed("format versions start at 1".to_owned())),
        VERSION => {}
        newer => return Err(RecordError::Newer(newer)),
    }
    let File { game, options, players, seed, actions, concession, .. } = from_json(json)?;
    if actions.len() > Record::MAX_ACTIONS {
        return Err(RecordError::TooLong);
    }
    Ok(Record { game, options, players, seed, actions, concession })
}

pub(super) fn write(Record { game, options, players, seed, actions, concession }: Record) -> String {
    let file = File { version: VERSION, game, options, players, seed, actions, concession };
    serde_json::to_string_pretty(&file).expect("a record is plain data") + "\n"
}

fn from_json<'a, T: Deserialize<'a>>(json: &'a str) -> Result<T, RecordError> {
    serde_json::from_str(json).map_err(|error| {
        // The message may quote a whole string from the file.
        let place = format!(" at line {} column {}", error.line(), error.column());
        RecordError::Malformed(excerpt(error.to_string().trim_end_matches(&place)) + &place)
    })
}

/// Keeps just enough of a list to show that it is too long.
fn bounded<'de, D: Deserializer<'de>, T: Deserialize<'de>>(list: D) -> Result<Vec<T>, D::Error> {
    struct Bounded<T>(PhantomData<T>);

    impl<'de, T: Deserialize<'de>> Visitor<'de> for Bounded<T> {
        type Value = Vec<T>;

        fn expecting(&self, f: &mut fmt::Formatter) -> fmt::Result {
            f.write_str("a list")
        }

        fn visit_seq<A: SeqAccess<'de>>(self, mut list: A) -> Result<Vec<T>, A::Error> {
            let mut kept = Vec::new();
            while kept.len() <= Record::MAX_ACTIONS {
                let Some(item) = list.next_element()? else { return Ok(kept) };
                kept.push(item);
            }
            while list.next_element::<IgnoredAny>()?.is_some() {}
            Ok(kept)
        }
    }

    list.deserialize_seq(Bounded(PhantomData))
}
