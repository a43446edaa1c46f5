//! The secret in the address that `serve` prints, which makes a key an owner of the machine.

use std::collections::HashSet;
use std::sync::Mutex;

use parlour_api::{Code, Problem, digest};
use parlour_sitting::Holder;

use crate::sync::locked;

pub(crate) struct OwnerSecret {
    digest: String,
    /// The keys that have shown it; `None` once one of them has been unlinked.
    known_to: Mutex<Option<HashSet<Holder>>>,
}

impl OwnerSecret {
    pub(crate) fn new(secret: &str) -> Self {
        Self { digest: digest(secret), known_to: Mutex::new(Some(HashSet::new())) }
    }

    pub(crate) fn check(&self, key: &Holder, shown: &str) -> Result<(), Problem> {
        let refusal = match &mut *locked(&self.known_to) {
            _ if digest(shown) != self.digest => {
                "that is not the secret that `parlour serve` printed this time"
            }
            None => "a device that knew this secret was unlinked; start `parlour serve` again for a new one",
            Some(keys) => {
                keys.insert(key.clone());
                return Ok(());
            }
        };
        Err(Code::Forbidden.because(refusal))
    }

    /// An unlinked device that knows the secret could show it again, under any key.
    pub(crate) fn withdraw(&self, key: &Holder) {
        locked(&self.known_to).take_if(|keys| keys.contains(key));
    }
}
