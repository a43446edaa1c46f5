//! Game options: what a game offers, and what a user chose.

use std::collections::BTreeMap;
use std::fmt;

use serde::{Deserialize, Deserializer, Serialize, Serializer};
use thiserror::Error;

use crate::text::{excerpt, suggest};

/// One option that a game offers, in enough detail for a front end to draw a picker.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Serialize)]
#[cfg_attr(feature = "ts", derive(ts_rs::TS))]
#[non_exhaustive]
pub struct OptionSpec {
    /// The `KEY` of `-o KEY=VALUE`.
    pub key: &'static str,
    /// What it changes, in a few words.
    pub about: &'static str,
    /// What it may be set to.
    #[serde(flatten)]
    pub values: OptionValues,
}

/// The values that an option takes.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Serialize)]
#[cfg_attr(feature = "ts", derive(ts_rs::TS))]
#[serde(tag = "kind", rename_all = "lowercase")]
#[non_exhaustive]
pub enum OptionValues {
    /// A whole number.
    #[non_exhaustive]
    Number {
        /// The value when none is chosen.
        default: u32,
        /// The least value.
        min: u32,
        /// The greatest value.
        max: u32,
    },
    /// One of a few words.
    #[non_exhaustive]
    Choice {
        /// The words; the first is the default.
        choices: &'static [&'static str],
    },
}

impl OptionSpec {
    /// A whole number from `min` to `max`.
    pub const fn number(key: &'static str, about: &'static str, default: u32, min: u32, max: u32) -> Self {
        Self { key, about, values: OptionValues::Number { default, min, max } }
    }

    /// One of `choices`, by default the first.
    pub const fn choice(key: &'static str, about: &'static str, choices: &'static [&'static str]) -> Self {
        Self { key, about, values: OptionValues::Choice { choices } }
    }

    fn text_of(&self, value: u32) -> String {
        match self.values {
            OptionValues::Number { .. } => value.to_string(),
            OptionValues::Choice { choices } => choices[value as usize].to_owned(),
        }
    }
}

/// A way to play that has a name of its own, which front ends offer before the single options.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Serialize)]
#[cfg_attr(feature = "ts", derive(ts_rs::TS))]
pub struct RuleSet {
    /// What players call it.
    pub name: &'static str,
    /// What sets it apart, in a few words.
    pub about: &'static str,
    /// The keys and values that make it. Every set of one game has the same keys.
    pub options: &'static [(&'static str, &'static str)],
}

impl RuleSet {
    /// `options`, changed to this way of playing.
    pub fn applied_to(&self, options: &Options) -> Options {
        self.options.iter().fold(options.clone(), |options, (key, value)| options.with(key, value))
    }
}

impl fmt::Display for OptionValues {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        match self {
            Self::Number { min, max, .. } => write!(f, "a number from {min} to {max}"),
            Self::Choice { choices } => f.write_str(&choices.join(" or ")),
        }
    }
}

/// Why options were refused.
#[derive(Clone, Debug, PartialEq, Eq, Error)]
#[non_exhaustive]
pub enum OptionError {
    /// The text is not `KEY=VALUE`.
    #[error("write an option as KEY=VALUE, not '{}'", excerpt(.0))]
    NotAPair(String),
    /// The game has no such option.
    #[error("there is no option '{}'; {hint}", excerpt(key))]
    #[non_exhaustive]
    Unknown {
        /// The key as given.
        key: String,
        /// The nearest key, or all of them.
        hint: String,
    },
    /// The option does not take this value.
    #[error("{} must be {}, not '{}'", spec.key, spec.values, excerpt(value))]
    #[non_exhaustive]
    BadValue {
        /// The option.
        spec: OptionSpec,
        /// The value as given.
        value: String,
    },
    /// Values that are fine alone do not go together.
    #[error("{0}")]
    Conflict(String),
}

/// Chosen options, by key. Case and surrounding spaces do not matter. In JSON: an object.
#[derive(Clone, Debug, Default, PartialEq, Eq, Hash)]
#[cfg_attr(feature = "ts", derive(ts_rs::TS), ts(type = "Record<string, number | string>"))]
pub struct Options(BTreeMap<String, String>);

impl Options {
    /// Reads `KEY=VALUE` pairs. A later one replaces an earlier one.
    pub fn parse<S: AsRef<str>>(pairs: impl IntoIterator<Item = S>) -> Result<Self, OptionError> {
        pairs.into_iter().try_fold(Self::default(), |options, pair| match pair.as_ref().split_once('=') {
            Some((key, value)) => Ok(options.with(key, value)),
            None => Err(OptionError::NotAPair(pair.as_ref().to_owned())),
        })
    }

    /// These options with one more set.
    #[must_use]
    pub fn with(mut self, key: &str, value: impl fmt::Display) -> Self {
        self.0.insert(key.trim().to_lowercase(), format!("{value}").trim().to_lowercase());
        self
    }

    /// What these options of `game` meant in version 1 of the record file, and in all that was stored at that time.
    /// Since then a stored game has named every option, so this list is closed.
    #[must_use]
    pub fn with_version_1_defaults(self, game: &str) -> Self {
        if game == "qwirkle" && self.get("jam").is_none() { self.with("jam", "ends") } else { self }
    }

    /// The text that `key` is set to.
    pub fn get(&self, key: &str) -> Option<&str> {
        self.0.get(key).map(String::as_str)
    }

    /// The keys and values, in key order.
    pub fn iter(&self) -> impl Iterator<Item = (&str, &str)> {
        self.0.iter().map(|(key, value)| (key.as_str(), value.as_str()))
    }

    /// The checked value of an option, or its default: a number, or the index of a choice.
    pub fn value(&self, spec: &OptionSpec) -> Result<u32, OptionError> {
        let text = self.get(spec.key);
        let value = match (spec.values, text) {
            (OptionValues::Number { default, .. }, None) => Some(default),
            (OptionValues::Choice { .. }, None) => Some(0),
            (OptionValues::Number { min, max, .. }, Some(text)) => {
                text.parse().ok().filter(|number| (min..=max).contains(number))
            }
            (OptionValues::Choice { choices }, Some(text)) => {
                choices.iter().position(|&choice| choice == text).map(|index| index as u32)
            }
        };
        value.ok_or_else(|| OptionError::BadValue { spec: *spec, value: text.unwrap_or_default().to_owned() })
    }

    /// The option's value as it is written: the one given, or else its default.
    pub fn text(&self, spec: &OptionSpec) -> Result<String, OptionError> {
        Ok(spec.text_of(self.value(spec)?))
    }

    /// Checks every key against `specs` and fills in the defaults, so that a record does not depend on them.
    pub fn complete(&self, specs: &[OptionSpec]) -> Result<Self, OptionError> {
        if let Some(key) = self.0.keys().find(|key| specs.iter().all(|spec| spec.key != *key)) {
            let hint = suggest(key, specs.iter().map(|spec| spec.key));
            return Err(OptionError::Unknown { key: key.clone(), hint });
        }
        specs.iter().try_fold(Self::default(), |all, spec| Ok(all.with(spec.key, self.text(spec)?)))
    }
}

impl fmt::Display for Options {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        f.write_str(&self.iter().map(|(key, value)| format!("{key}={value}")).collect::<Vec<_>>().join(" "))
    }
}

#[derive(Serialize, Deserialize)]
#[serde(untagged, expecting = "an option must be a whole number or a word")]
enum JsonValue {
    Number(i64),
    Word(String),
}

impl Serialize for Options {
    fn serialize<S: Serializer>(&self, serializer: S) -> Result<S::Ok, S::Error> {
        let typed =
            |text: &str| text.parse().map_or_else(|_| JsonValue::Word(text.to_owned()), JsonValue::Number);
        serializer.collect_map(self.iter().map(|(key, value)| (key, typed(value))))
    }
}

impl<'de> Deserialize<'de> for Options {
    fn deserialize<D: Deserializer<'de>>(deserializer: D) -> Result<Self, D::Error> {
        let pairs = BTreeMap::<String, JsonValue>::deserialize(deserializer)?;
        Ok(pairs.into_iter().fold(Self::default(), |options, (key, value)| match value {
            JsonValue::Number(number) => options.with(&key, number),
            JsonValue::Word(word) => options.with(&key, word),
        }))
    }
}

#[cfg(test)]
mod tests {
    use super::*;

    const SPECS: &[OptionSpec] =
        &[OptionSpec::number("width", "", 7, 3, 16), OptionSpec::choice("rules", "", &["hex", "classic"])];

    fn complete(pairs: &[&str]) -> Result<String, String> {
        let options = Options::parse(pairs).and_then(|options| options.complete(SPECS));
        options.map(|options| serde_json::to_string(&options).unwrap()).map_err(|error| error.to_string())
    }

    #[test]
    fn case_and_spaces_do_not_matter_and_defaults_are_filled_in() {
        assert_eq!(complete(&[" Rules = CLASSIC "]).unwrap(), r#"{"rules":"classic","width":7}"#);
    }

    #[test]
    fn refusals_name_the_cause() {
        assert_eq!(complete(&["widht=5"]).unwrap_err(), "there is no option 'widht'; did you mean 'width'?");
        assert_eq!(complete(&["width=17"]).unwrap_err(), "width must be a number from 3 to 16, not '17'");
        assert_eq!(complete(&["rules=x"]).unwrap_err(), "rules must be hex or classic, not 'x'");
        assert_eq!(complete(&["width"]).unwrap_err(), "write an option as KEY=VALUE, not 'width'");
    }
}
