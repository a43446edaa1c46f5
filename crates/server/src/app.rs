//! What all requests share.

use std::net::IpAddr;
use std::sync::{Arc, Mutex, MutexGuard, PoisonError};

use tokio::sync::{Semaphore, watch};

use crate::assets::Assets;
use crate::hosts::Hosts;
use crate::identity::{Holder, Owners};
use crate::rate::Limiter;
use crate::room::Rooms;
use crate::storage::Storage;
use crate::thinking::Thinkers;
use crate::{Config, limits};

pub(crate) struct App {
    pub(crate) hosts: Hosts,
    pub(crate) owners: Owners,
    pub(crate) storage: Storage,
    pub(crate) assets: Assets,
    pub(crate) rooms: Rooms,
    pub(crate) thinkers: Thinkers,
    pub(crate) requests: Limiter<IpAddr>,
    pub(crate) new_tables: Limiter<Holder>,
    pub(crate) sockets: Arc<Semaphore>,
    pub(crate) seed: Option<u64>,
    /// Turns true at shutdown, which then waits until every receiver is dropped.
    pub(crate) closing: watch::Sender<bool>,
}

impl App {
    pub(crate) fn new(config: &Config, hosts: Hosts, owners: Owners, storage: Storage) -> Self {
        Self {
            hosts,
            owners,
            storage,
            assets: Assets::new(),
            rooms: Rooms::default(),
            thinkers: Thinkers::new(config.threads),
            requests: Limiter::new(limits::REQUESTS_OF_AN_ADDRESS, "requests"),
            new_tables: Limiter::new(limits::NEW_TABLES_OF_A_KEY, "new tables"),
            sockets: Arc::new(Semaphore::new(limits::SOCKETS)),
            seed: config.seed,
            closing: watch::Sender::new(false),
        }
    }
}

pub(crate) async fn until_closing(closing: &mut watch::Receiver<bool>) {
    let _ = closing.wait_for(|&closing| closing).await;
}

/// A panic in one request must not take the others down, and no lock here guards half-done work.
pub(crate) fn locked<T>(mutex: &Mutex<T>) -> MutexGuard<'_, T> {
    mutex.lock().unwrap_or_else(PoisonError::into_inner)
}
