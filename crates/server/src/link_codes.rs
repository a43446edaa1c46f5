//! The short codes by which one device lets another become the same person's. Each serves once, and not for long.

use std::collections::HashMap;
use std::sync::Mutex;
use std::time::Instant;

use parlour_api::Problem;
use parlour_sitting::Holder;

use crate::limits;
use crate::rate::Limiter;
use crate::sync::locked;
use crate::thinking::Asker;

/// Thirty-two, so that a byte picks one evenly, and none that is mistaken for another.
const SYMBOLS: &[u8; 32] = b"23456789ABCDEFGHJKLMNPQRSTUVWXYZ";
const LENGTH: usize = 8;

pub(crate) struct LinkCodes {
    /// By code: the key that asked for it, and when it lapses.
    open: Mutex<HashMap<String, (Holder, Instant)>>,
    made: Limiter<Asker>,
    tried: Limiter<Asker>,
}

impl LinkCodes {
    pub(crate) fn new() -> Self {
        let (made, tried) = (
            Limiter::new(limits::CODES_MADE_FOR_AN_ADDRESS),
            Limiter::new(limits::CODES_TRIED_BY_AN_ADDRESS),
        );
        Self { open: Mutex::default(), made, tried }
    }

    /// Counts a new code or recovery link against `source`.
    pub(crate) fn count_made(&self, source: &Asker) -> Result<(), Problem> {
        self.made.take(source.clone())
    }

    /// Counts a guess against `source`.
    pub(crate) fn count_tried(&self, source: &Asker) -> Result<(), Problem> {
        self.tried.take(source.clone())
    }

    /// A new code for `key`, in place of any that it had.
    pub(crate) fn issue(&self, key: &Holder, now: Instant) -> String {
        let mut random = [0; LENGTH];
        getrandom::fill(&mut random).expect("the system has a random number generator");
        let code: String =
            random.iter().map(|&byte| char::from(SYMBOLS[usize::from(byte) % SYMBOLS.len()])).collect();
        let mut open = locked(&self.open);
        open.retain(|_, (issuer, lapses)| issuer != key && *lapses > now);
        open.insert(code.clone(), (key.clone(), now + limits::LINK_CODE));
        format!("{}-{}", &code[..LENGTH / 2], &code[LENGTH / 2..])
    }

    /// Uses up a code, as somebody has typed it, and gives the key that asked for it.
    pub(crate) fn redeem(&self, typed: &str, now: Instant) -> Option<Holder> {
        let code: String = typed.chars().filter(char::is_ascii_alphanumeric).collect();
        let (key, lapses) = locked(&self.open).remove(&code.to_ascii_uppercase())?;
        (lapses > now).then_some(key)
    }

    /// A key that is unlinked lets nobody else in.
    pub(crate) fn withdraw(&self, key: &Holder) {
        locked(&self.open).retain(|_, (issuer, _)| issuer != key);
    }
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn a_code_serves_once_however_it_is_typed_and_only_until_it_lapses_or_is_replaced() {
        let (codes, key, now) = (LinkCodes::new(), Holder::new("key"), Instant::now());
        let (replaced, code) = (codes.issue(&key, now), codes.issue(&key, now));
        assert_eq!(codes.redeem(&replaced, now), None);
        assert_eq!(
            codes.redeem(&format!(" {} ", code.to_lowercase().replace('-', " ")), now),
            Some(key.clone())
        );
        assert_eq!(codes.redeem(&code, now), None);
        assert_eq!(codes.redeem(&codes.issue(&key, now), now + limits::LINK_CODE), None);
    }
}
