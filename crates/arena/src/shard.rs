//! One machine's part of a tournament.

use std::fmt;
use std::str::FromStr;

use crate::ArenaError;

const MAX_SHARDS: usize = 100_000;

/// Part I of N, written `I/N` with I from 1.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub struct Shard {
    number: usize,
    count: usize,
}

impl Shard {
    /// Whether the work dealt out `place`-th, from 0, falls to this shard.
    pub(crate) fn takes(self, place: usize) -> bool {
        place % self.count == self.number - 1
    }
}

impl FromStr for Shard {
    type Err = ArenaError;

    fn from_str(text: &str) -> Result<Self, ArenaError> {
        let numbers =
            text.split_once('/').and_then(|(i, n)| i.trim().parse().ok().zip(n.trim().parse().ok()));
        match numbers {
            Some((number, count)) if count <= MAX_SHARDS && (1..=count).contains(&number) => {
                Ok(Self { number, count })
            }
            _ => Err(ArenaError::settings(format!(
                "write a shard as I/N, such as 2/8, with I from 1 to N and N at most {MAX_SHARDS}"
            ))),
        }
    }
}

impl fmt::Display for Shard {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        write!(f, "{}/{}", self.number, self.count)
    }
}
