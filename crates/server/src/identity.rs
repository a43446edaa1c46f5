//! Secrets, and who has shown one.

use std::collections::BTreeSet;
use std::fmt::Write;
use std::sync::{Arc, Mutex};

use parlour_coach::Player;
use parlour_store::{Store, StoreError};
use serde::{Deserialize, Serialize};
use sha2::{Digest, Sha256};

use crate::app::locked;
use crate::problem::{Code, Problem};
use crate::storage::Storage;

const OWNERS_SETTING: &str = "server.owners";

/// `bytes` from the system's generator, in hexadecimal.
pub(crate) fn unguessable(bytes: usize) -> String {
    let mut random = vec![0; bytes];
    getrandom::fill(&mut random).expect("the system has a random number generator");
    hexadecimal(&random)
}

/// SHA-256, in hexadecimal. Secrets are random, so they need no salt or stretching.
pub(crate) fn digest(text: &str) -> String {
    hexadecimal(&Sha256::digest(text))
}

fn hexadecimal(bytes: &[u8]) -> String {
    bytes.iter().fold(String::new(), |mut text, byte| {
        let _ = write!(text, "{byte:02x}");
        text
    })
}

/// Whom a seat belongs to: the hash of a key, or all the machine's owners.
#[derive(Clone, Debug, PartialEq, Eq, PartialOrd, Ord, Hash, Serialize, Deserialize)]
pub(crate) struct Holder(Arc<str>);

impl Holder {
    const OWNERS: &str = "owner";

    pub(crate) fn owners() -> Self {
        Self(Self::OWNERS.into())
    }

    pub(crate) fn of_key(key: &str) -> Result<Self, Problem> {
        let well_formed = (32..=128).contains(&key.len()) && key.bytes().all(|byte| byte.is_ascii_hexdigit());
        Code::Key.unless(well_formed, "a key is 32 to 128 hexadecimal digits")?;
        Ok(Self(digest(&key.to_ascii_lowercase()).into()))
    }

    pub(crate) fn as_str(&self) -> &str {
        &self.0
    }
}

/// Whoever sent a request.
#[derive(Clone, Debug)]
pub(crate) struct Visitor {
    key: Option<Holder>,
    pub(crate) owner: bool,
    /// The scheme and host for links that this visitor will pass on.
    origin: Arc<str>,
}

impl Visitor {
    pub(crate) fn anonymous(origin: &str) -> Self {
        Self { key: None, owner: false, origin: origin.into() }
    }

    pub(crate) fn showing(self, key: Option<&str>, owners: &Owners) -> Result<Self, Problem> {
        let key = key.map(Holder::of_key).transpose()?;
        let owner = key.as_ref().is_some_and(|key| locked(&owners.keys).contains(key));
        Ok(Self { key, owner, ..self })
    }

    pub(crate) fn key(&self) -> Result<&Holder, Problem> {
        self.key.as_ref().ok_or_else(|| Code::Key.because("this needs a key"))
    }

    /// Whose results and puzzles these are. Owners share the terminal's.
    pub(crate) fn player(&self) -> Result<Player, Problem> {
        Ok(if self.owner { Player::local() } else { Player::keyed(self.key()?.as_str())? })
    }

    pub(crate) fn is(&self, holder: &Holder) -> bool {
        self.key.as_ref() == Some(holder) || (self.owner && holder.as_str() == Holder::OWNERS)
    }

    pub(crate) fn link(&self, table: &str) -> String {
        format!("{}/t/{table}", self.origin)
    }
}

/// The keys that have shown the secret of this or an earlier run.
pub(crate) struct Owners {
    secret_digest: String,
    keys: Arc<Mutex<BTreeSet<Holder>>>,
}

impl Owners {
    pub(crate) fn load(store: &mut Store, secret: &str) -> Result<Self, StoreError> {
        let stored = store.setting(OWNERS_SETTING)?.unwrap_or_default();
        let keys = stored.split_whitespace().map(|hash| Holder(hash.into())).collect();
        Ok(Self { secret_digest: digest(secret), keys: Arc::new(Mutex::new(keys)) })
    }

    pub(crate) async fn admit(&self, key: Holder, secret: &str, storage: &Storage) -> Result<(), Problem> {
        // An owner may come back by the bookmarked address of an earlier run.
        if locked(&self.keys).contains(&key) {
            return Ok(());
        }
        let reason = "that is not the secret that `parlour serve` printed this time";
        Code::Forbidden.unless(digest(secret) == self.secret_digest, reason)?;
        let keys = Arc::clone(&self.keys);
        let remember = move |store: &mut Store| {
            let stored = store.setting(OWNERS_SETTING)?.unwrap_or_default();
            store.set_setting(OWNERS_SETTING, &format!("{stored} {}", key.as_str()))?;
            locked(&keys).insert(key);
            Ok(())
        };
        storage.write(remember).await
    }
}
