//! A record as versioned JSON.

use std::fmt;
use std::marker::PhantomData;

use serde::de::{IgnoredAny, SeqAccess, Visitor};
use serde::{Deserialize, Deserializer, Serialize};
use thiserror::Error;

use super::{Concession, Participant, RealTable, Record};
use crate::text::{self, TextError, excerpt};
use crate::{Options, Position};

/// Version 2 added the id, the position and the real table, and changed [a default](Options::with_version_1_defaults).
const VERSION: u64 = 2;

/// Why a file is not a record that this release can read.
#[derive(Debug, Error)]
#[non_exhaustive]
pub enum RecordError {
    /// The file is over [`Record::MAX_BYTES`].
    #[error("the file is larger than the {} MiB that a record may have", Record::MAX_BYTES >> 20)]
    TooLarge,
    /// The record is over [`Record::MAX_ACTIONS`].
    #[error("the record has more than {} actions", Record::MAX_ACTIONS)]
    TooLong,
    /// A free text is over [`Record::MAX_TEXT`].
    #[error("an opponent, and the reason of a concession, may have up to {} characters", Record::MAX_TEXT)]
    LongText,
    /// The id is not one that a record may have.
    #[error("the record's id must be 1 to {} letters, digits, - or _", Record::MAX_ID)]
    BadId,
    /// The file is not text, or a name in it is not allowed.
    #[error(transparent)]
    Text(#[from] TextError),
    /// The file is not a record's JSON.
    #[error("this is not a Parlour record: {0}")]
    Malformed(String),
    /// A later release wrote the file.
    #[error(
        "the record has format version {0}, and this Parlour reads up to {most}; please upgrade",
        most = VERSION
    )]
    Newer(u64),
}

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
    #[serde(skip_serializing_if = "Option::is_none")]
    id: Option<String>,
    game: String,
    #[serde(default)]
    options: Options,
    #[serde(skip_serializing_if = "Option::is_none")]
    position: Option<Position>,
    #[serde(skip_serializing_if = "Option::is_none")]
    real_table: Option<RealTable>,
    #[serde(default, deserialize_with = "bounded")]
    players: Vec<Participant>,
    #[serde(skip_serializing_if = "Option::is_none")]
    seed: Option<u64>,
    #[serde(deserialize_with = "bounded")]
    actions: Vec<String>,
    #[serde(skip_serializing_if = "Option::is_none")]
    concession: Option<Concession>,
}

impl Record {
    /// Reads a record file. Whether its actions are legal is for a [`Table`](crate::Table) to say.
    pub fn read(bytes: &[u8]) -> Result<Self, RecordError> {
        if bytes.len() > Self::MAX_BYTES {
            return Err(RecordError::TooLarge);
        }
        let mut record = read(&text::decode(bytes)?)?;
        record.actions.retain(|action| !action.trim().is_empty());
        for player in &mut record.players {
            player.name = text::stored_name(&player.name)?;
        }
        Ok(record.with_harmless_texts())
    }

    /// The text of the record file.
    pub fn to_json(&self) -> String {
        write(self.clone().with_harmless_texts())
    }

    fn free_texts(&mut self) -> impl Iterator<Item = &mut String> {
        let opponents = self.players.iter_mut().filter_map(|player| player.opponent.as_mut());
        opponents.chain(self.concession.as_mut().map(|concession| &mut concession.reason))
    }

    /// Free text may have come from a stranger, and goes on to terminals and pages. Of its controls only the
    /// layout is kept. Version 1 had no limit to its length, so what is over the limit is cut.
    fn with_harmless_texts(mut self) -> Self {
        for free in self.free_texts() {
            *free = text::spelled_out(free, &['\n', '\t']).chars().take(Self::MAX_TEXT).collect();
        }
        self
    }
}

fn read(json: &str) -> Result<Record, RecordError> {
    match from_json::<Header>(json)?.version {
        0 => return Err(RecordError::Malformed("format versions start at 1".to_owned())),
        1..=VERSION => {}
        newer => return Err(RecordError::Newer(newer)),
    }
    let File { version, id, game, options, position, real_table, players, seed, actions, concession } =
        from_json(json)?;
    if actions.len() > Record::MAX_ACTIONS {
        return Err(RecordError::TooLong);
    }
    let (id, game) = (id.as_deref().map(checked_id).transpose()?, game.trim().to_lowercase());
    let options = if version == 1 { options.with_version_1_defaults(&game) } else { options };
    let mut record = Record { id, game, options, position, real_table, players, seed, actions, concession };
    if version > 1 && record.free_texts().any(|free| free.chars().count() > Record::MAX_TEXT) {
        return Err(RecordError::LongText);
    }
    Ok(record)
}

fn checked_id(id: &str) -> Result<String, RecordError> {
    let is_plain = |letter: char| letter.is_ascii_alphanumeric() || "-_".contains(letter);
    let id = id.trim();
    let is_sound = (1..=Record::MAX_ID).contains(&id.len()) && id.chars().all(is_plain);
    is_sound.then(|| id.to_lowercase()).ok_or(RecordError::BadId)
}

fn write(
    Record { id, game, options, position, real_table, players, seed, actions, concession }: Record,
) -> String {
    let file = File {
        version: VERSION,
        id,
        game,
        options,
        position,
        real_table,
        players,
        seed,
        actions,
        concession,
    };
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

#[cfg(test)]
mod tests {
    use super::*;

    fn refusal(json: &str) -> String {
        Record::read(json.as_bytes()).unwrap_err().to_string()
    }

    #[test]
    fn a_newer_version_is_named_even_if_its_shape_has_changed() {
        assert!(refusal(r#"{"version": 3, "moves": {}}"#).contains("format version 3"));
    }

    #[test]
    fn only_version_1_has_the_former_default() {
        let jam = |version: u64, options: &str| {
            let json = format!(
                r#"{{"version": {version}, "game": "Qwirkle", "options": {options}, "actions": []}}"#
            );
            let rewritten = Record::read(json.as_bytes()).unwrap().to_json();
            Record::read(rewritten.as_bytes()).unwrap().options.to_string()
        };
        assert_eq!([jam(1, "{}"), jam(1, r#"{"Jam": "wild"}"#), jam(2, "{}")], ["jam=ends", "jam=wild", ""]);
    }

    #[test]
    fn an_id_is_kept_and_is_plain() {
        let file = |id: &str| format!(r#"{{"version": 2, "id": "{id}", "game": "four", "actions": []}}"#);
        assert!(Record::read(file(" Ab-1").as_bytes()).unwrap().to_json().contains(r#""id": "ab-1""#));
        for id in ["", "a b", &"a".repeat(65)] {
            assert!(refusal(&file(id)).contains("id must be"));
        }
    }

    #[test]
    fn damage_is_named_with_its_place() {
        assert!(refusal("{\"version\": 1,\n\"game\": }").ends_with("expected value at line 2 column 9"));
        assert!(refusal(r#"{"version": 1, "game": "four"}"#).contains("missing field `actions`"));
        assert!(refusal(r#"{"version": 1, "option": {}}"#).contains("unknown field `option`"));
    }

    #[test]
    fn limits_are_enforced() {
        assert!(refusal(&" ".repeat(Record::MAX_BYTES + 1)).contains("16 MiB"));
        let actions = "\"1\",".repeat(Record::MAX_ACTIONS);
        let long = format!(r#"{{"version": 1, "game": "four", "actions": [{actions}"1"]}}"#);
        assert!(refusal(&long).contains("more than 200000 actions"));
    }

    #[test]
    fn a_long_free_text_is_refused_and_in_version_1_cut() {
        let long = "é".repeat(Record::MAX_TEXT + 1);
        for field in [
            format!(r#""players": [{{"name": "A", "opponent": "{long}"}}]"#),
            format!(r#""concession": {{"seat": 1, "cause": "forfeit", "reason": "{long}"}}"#),
        ] {
            let file =
                |version| format!(r#"{{"version": {version}, "game": "four", "actions": [], {field}}}"#);
            assert!(refusal(&file(2)).contains("up to 4096 characters"));
            let mut cut = Record::read(file(1).as_bytes()).unwrap();
            assert_eq!(cut.free_texts().next().unwrap().chars().count(), Record::MAX_TEXT);
            assert_eq!(Record::read(cut.to_json().as_bytes()).unwrap(), cut);
        }
    }

    #[test]
    fn a_name_cannot_carry_terminal_escapes() {
        let json = r#"{"version": 1, "game": "four", "actions": [], "players": [{"name": "\u001b[2J"}]}"#;
        assert!(refusal(json).contains("control characters"));
    }

    #[test]
    fn free_text_carries_no_controls_in_or_out() {
        let json = r#"{"version": 1, "game": "four", "actions": [],
            "players": [{"name": "A", "opponent": "bot:\u202ex\u009b2J"}],
            "concession": {"seat": 1, "cause": "forfeit", "reason": "a\n\u2066b\u0085"}}"#;
        let (read, stored) = (Record::read(json.as_bytes()).unwrap(), super::read(json).unwrap());
        assert_eq!(read.players[0].opponent.as_deref(), Some(r"bot:\u{202e}x\u{9b}2J"));
        assert_eq!(read.concession.as_ref().unwrap().reason, "a\n\\u{2066}b\\u{85}");
        assert_eq!(stored.to_json(), read.to_json());
    }

    #[test]
    fn a_record_with_an_invisible_name_still_opens() {
        let json = r#"{"version": 1, "game": "four", "actions": [], "players": [{"name": "\u200b"}]}"#;
        assert_eq!(Record::read(json.as_bytes()).unwrap().players[0].name, "\u{200b}");
    }
}
