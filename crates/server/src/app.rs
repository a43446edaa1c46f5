//! What all requests share.

use std::net::IpAddr;
use std::sync::Arc;

use parlour_sitting::Holder;
use tokio::sync::{Semaphore, broadcast, watch};

use crate::assets::{Asset, Assets};
use crate::config::Config;
use crate::hosts::Hosts;
use crate::limits;
use crate::link_codes::LinkCodes;
use crate::owner_secret::OwnerSecret;
use crate::push::Push;
use crate::rate::Limiter;
use crate::room::Rooms;
use crate::services::Services;
use crate::storage::Storage;
use crate::tournament::Tournament;

pub(crate) struct App {
    pub(crate) hosts: Hosts,
    pub(crate) services: Arc<Services>,
    pub(crate) rooms: Rooms,
    pub(crate) assets: Assets,
    pub(crate) catalog: Asset,
    pub(crate) requests: Limiter<IpAddr>,
    pub(crate) sockets: Arc<Semaphore>,
    pub(crate) seed: Option<u64>,
    pub(crate) owner_secret: OwnerSecret,
    pub(crate) push: Push,
    pub(crate) link_codes: LinkCodes,
    /// Names each key or person who has just been linked or unlinked, and whose sockets must say hello anew.
    pub(crate) relinked: broadcast::Sender<Holder>,
    /// Turns true at shutdown, which then waits until every receiver is dropped.
    pub(crate) closing: watch::Sender<bool>,
}

impl App {
    pub(crate) fn new(
        config: &Config,
        hosts: Hosts,
        owner_secret: &str,
        push: Push,
        storage: Storage,
        tournament: Option<Tournament>,
    ) -> Self {
        let catalog = parlour_api::catalog(tournament.is_some());
        let services = Arc::new(Services::new(storage, config.threads, tournament));
        Self {
            hosts,
            rooms: Rooms::new(Arc::clone(&services)),
            services,
            assets: Assets::new(),
            catalog: Asset::new("application/json", catalog.into_bytes()),
            requests: Limiter::new(limits::REQUESTS_OF_AN_ADDRESS),
            sockets: Arc::new(Semaphore::new(limits::SOCKETS)),
            seed: config.seed,
            owner_secret: OwnerSecret::new(owner_secret),
            push,
            link_codes: LinkCodes::new(),
            relinked: broadcast::Sender::new(256),
            closing: watch::Sender::new(false),
        }
    }
}
