//! A position as people and programs write it: a view's JSON with no history.

use std::fmt::Display;

use serde::de::DeserializeOwned;
use serde::{Deserialize, Serialize};
use serde_json::{Map, Value};
use thiserror::Error;

use crate::text::{self, excerpt, suggest};
use crate::{OptionSpec, Options, Seat, ToMove};

/// The fields of every view that say nothing of where a game stands.
const IGNORED: [&str; 5] = ["legal", "history", "winners", "concession", "from_position"];
/// The fields of every view that do.
const COMMON: [&str; 3] = ["seat", "to_move", "scores"];

/// Where a game stands, with no word of how it got there: a view's JSON, of which only what cannot be
/// inferred is needed. Whether a game could reach it is for a [`Table`](crate::Table) to say.
///
/// ```
/// let position = parlour_core::Position::read(br#"{"board": ["red-star@0,0"], "to_move": 2}"#)?;
/// assert_eq!(position.viewer()?, Some(parlour_core::Seat::SECOND));
/// # Ok::<(), parlour_core::PositionError>(())
/// ```
#[derive(Clone, Debug, Default, PartialEq, Eq, Serialize, Deserialize)]
#[cfg_attr(feature = "ts", derive(ts_rs::TS), ts(type = "Record<string, unknown>"))]
pub struct Position(Map<String, Value>);

/// Why a position is unreadable, or could come about in no game.
#[derive(Clone, Debug, PartialEq, Eq, Error)]
#[error("{0}")]
pub struct PositionError(String);

impl PositionError {
    /// A refusal in these words.
    pub fn new(cause: impl Display) -> Self {
        Self(cause.to_string())
    }

    /// The refusal of a position that ends the game.
    pub fn over() -> Self {
        Self::new("the game is already over in that position")
    }
}

/// Refuses a position, with the formatted cause, unless the condition holds.
#[macro_export]
macro_rules! require {
    ($condition:expr, $($cause:tt)+) => {
        if !$condition {
            return Err($crate::PositionError::new(format_args!($($cause)+)));
        }
    };
}

impl Position {
    /// The largest file.
    pub const MAX_BYTES: usize = 1 << 20;

    /// Reads a position's file.
    pub fn read(bytes: &[u8]) -> Result<Self, PositionError> {
        require!(bytes.len() <= Self::MAX_BYTES, "a position may have up to {} MiB", Self::MAX_BYTES >> 20);
        match serde_json::from_str(&text::decode(bytes).map_err(PositionError::new)?) {
            Ok(Value::Object(fields)) => Ok(Self(fields)),
            Ok(_) => Err(PositionError::new("a position is a JSON object, with a \"board\" in it")),
            Err(error) => Err(PositionError::new(format_args!("this is not a position's JSON: {error}"))),
        }
    }

    /// The position that a view, or its JSON, shows.
    pub fn of(view: &(impl Serialize + ?Sized)) -> Self {
        let Ok(Value::Object(mut fields)) = serde_json::to_value(view) else { return Self::default() };
        fields.retain(|key, _| !IGNORED.contains(&key.as_str()));
        Self(fields)
    }

    /// A field, unless it is absent or `null`.
    pub fn field<T: DeserializeOwned>(&self, key: &str) -> Result<Option<T>, PositionError> {
        let unreadable = |error: serde_json::Error| {
            PositionError(format!("in \"{key}\": {}", excerpt(&error.to_string())))
        };
        self.0.get(key).map_or(Ok(None), |value| Option::deserialize(value).map_err(unreadable))
    }

    /// A field that cannot be inferred.
    pub fn required<T: DeserializeOwned>(&self, key: &str) -> Result<T, PositionError> {
        self.field(key)?.ok_or_else(|| PositionError(format!("the position has no \"{key}\"")))
    }

    /// Refuses any field but a game's `own` and those of every view, since a mistyped one would go unheeded.
    pub fn check_fields(&self, own: &[&str]) -> Result<(), PositionError> {
        let known = || own.iter().chain(&COMMON).copied();
        for key in self.0.keys().filter(|key| !IGNORED.contains(&key.as_str())) {
            require!(
                known().any(|name| name == key),
                "a position of this game has no field \"{}\"; {}",
                excerpt(key),
                suggest(key, known())
            );
        }
        Ok(())
    }

    /// Who acts next: by default the seat whose view it is, or else seat 1.
    pub fn to_move(&self) -> Result<ToMove, PositionError> {
        Ok(match self.0.get("to_move") {
            None => ToMove::Seat(self.field("seat")?.unwrap_or(Seat::FIRST)),
            Some(Value::Null) => ToMove::Over,
            Some(word) if word == "chance" => ToMove::Chance,
            Some(_) => ToMove::Seat(self.required("to_move")?),
        })
    }

    /// Whose view it is: by default that of the seat to move. `None` is a spectator.
    pub fn viewer(&self) -> Result<Option<Seat>, PositionError> {
        if self.0.contains_key("seat") { self.field("seat") } else { Ok(self.to_move()?.seat()) }
    }

    /// Refuses a seat, or a list of scores, that a game for `seats` does not have.
    pub(crate) fn check_seats(&self, seats: usize) -> Result<(), PositionError> {
        for seat in [self.viewer()?, self.to_move()?.seat()].into_iter().flatten() {
            require!(seat.number() <= seats, "there is no seat {seat} in a game for {seats}");
        }
        let scores = self.field::<Vec<i32>>("scores")?.map_or(seats, |scores| scores.len());
        require!(scores == seats, "\"scores\" must have one number for each of the {seats} seats");
        Ok(())
    }

    /// The `chosen` options, and those of `specs` that the position shows, such as the size of the board.
    pub fn options(&self, specs: &[OptionSpec], chosen: &Options) -> Result<Options, PositionError> {
        let mut options = chosen.clone();
        for key in specs.iter().map(|spec| spec.key) {
            let shown = match self.0.get(if key == "players" { "scores" } else { key }) {
                Some(Value::Array(scores)) if key == "players" => scores.len().to_string(),
                Some(Value::String(word)) => excerpt(word),
                Some(Value::Number(number)) => number.to_string(),
                _ => continue,
            };
            let asked = excerpt(chosen.get(key).unwrap_or(&shown));
            require!(asked.eq_ignore_ascii_case(&shown), "the position has {key}={shown}, not {asked}");
            options = options.with(key, shown);
        }
        Ok(options)
    }
}
