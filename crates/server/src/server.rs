//! Listening, and shutting down.

use std::net::SocketAddr;
use std::sync::Arc;
use std::time::Duration;

use axum::Router;
use axum::extract::{ConnectInfo, Request};
use hyper::server::conn::http1;
use hyper::service::{Service, service_fn};
use hyper_util::rt::{TokioIo, TokioTimer};
use hyper_util::service::TowerToHyperService;
use parlour_store::{Store, unguessable};
use qrcode::QrCode;
use qrcode::render::unicode::Dense1x2;
use tokio::net::{TcpListener, TcpStream};
use tokio::runtime::Runtime;
use tokio::sync::{Semaphore, watch};

use crate::app::App;
use crate::config::{Config, ServeError};
use crate::hosts::Hosts;
use crate::listen::listen;
use crate::push::Push;
use crate::storage::Storage;
use crate::sync::until_closing;
use crate::tournament::Tournament;
use crate::{background, limits, notifier, routes};

/// A server that is listening, and will answer once it [runs](Server::run).
pub struct Server {
    listener: TcpListener,
    app: Arc<App>,
    owner_secret: String,
    runtime: Runtime,
}

/// Ends [`Server::run`], from any thread.
#[derive(Clone, Debug)]
pub struct Stopper(watch::Sender<bool>);

impl Stopper {
    /// Asks the server to say goodbye to its clients and finish its writes.
    pub fn stop(&self) {
        self.0.send_replace(true);
    }
}

impl Server {
    /// Starts to listen, and checks and opens the database. Call it outside any async runtime.
    pub fn bind(config: &Config) -> Result<Self, ServeError> {
        // Many systems start a program with room for only a few hundred sockets.
        let _ = rlimit::increase_nofile_limit(2 * (limits::SOCKETS + limits::CONNECTIONS) as u64);
        let runtime = Runtime::new().map_err(ServeError::System)?;
        let listener = runtime.block_on(async { listen(config) })?;
        let hosts = Hosts::new(listener.local_addr().map_err(ServeError::System)?, config.public_url.clone());

        let open = || config.database.as_deref().map_or_else(Store::open_default, Store::open);
        let mut writer = open()?;
        let push = Push::new(&writer.push_secret()?, config).ok_or(ServeError::PushKey)?;
        let readers = (0..Storage::READERS).map(|_| open()).collect::<Result<_, _>>()?;
        let storage = Storage::start(writer, readers)?;
        let tournament = config.arena.as_deref().map(Tournament::watch).transpose()?;
        let owner_secret = unguessable(16);
        Ok(Self {
            listener,
            app: Arc::new(App::new(config, hosts, &owner_secret, push, storage, tournament)),
            owner_secret,
            runtime,
        })
    }

    /// The address for a browser on this machine.
    pub fn url(&self) -> String {
        self.app.hosts.local_url()
    }

    /// [`Server::url`] with the secret that lets a browser see the terminal's games.
    pub fn owner_url(&self) -> String {
        format!("{}/#owner={}", self.url(), self.owner_secret)
    }

    /// The address for other machines, if they have one.
    pub fn shared_url(&self) -> Option<String> {
        self.app.hosts.shared_url()
    }

    /// [`Server::shared_url`] as a QR code of block characters, to be shown light on dark.
    pub fn shared_qr_code(&self) -> Option<String> {
        let code = QrCode::new(self.shared_url()?).ok()?;
        Some(code.render().dark_color(Dense1x2::Light).light_color(Dense1x2::Dark).build())
    }

    /// The means to end [`Server::run`].
    pub fn stopper(&self) -> Stopper {
        Stopper(self.app.closing.clone())
    }

    /// Answers until it is [stopped](Stopper::stop). Call it outside any async runtime.
    pub fn run(self) {
        let Self { listener, app, runtime, .. } = self;
        runtime.block_on(async {
            let mut closing = app.closing.subscribe();
            tokio::select! {
                () = accept(listener, &app) => {}
                () = background::attend(&app.services, &app.rooms) => {}
                () = notifier::attend(&app) => {}
                () = until_closing(&mut closing) => drop(closing),
            }
            tracing::info!(tables = app.rooms.count(), "shutting down");
            let _ = tokio::time::timeout(limits::SHUTDOWN, app.closing.closed()).await;
        });
        runtime.shutdown_timeout(limits::SHUTDOWN);
    }
}

async fn accept(listener: TcpListener, app: &Arc<App>) {
    let router = routes::router(Arc::clone(app));
    let connections = Arc::new(Semaphore::new(limits::CONNECTIONS));
    while let Ok(permit) = Arc::clone(&connections).acquire_owned().await {
        match listener.accept().await {
            Ok((stream, peer)) => {
                let connection = converse(stream, peer, router.clone(), app.closing.subscribe());
                tokio::spawn(async move {
                    connection.await;
                    drop(permit);
                });
            }
            Err(error) => {
                tracing::warn!(%error, "cannot accept a connection");
                tokio::time::sleep(Duration::from_millis(100)).await;
            }
        }
    }
}

/// `axum::serve` would wait for ever for a request's head.
async fn converse(stream: TcpStream, peer: SocketAddr, router: Router, mut closing: watch::Receiver<bool>) {
    let _ = stream.set_nodelay(true);
    let router = TowerToHyperService::new(router);
    let service = service_fn(move |mut request: Request<_>| {
        request.extensions_mut().insert(ConnectInfo(peer));
        router.call(request)
    });
    let mut builder = http1::Builder::new();
    builder
        .timer(TokioTimer::new())
        .header_read_timeout(limits::PATIENCE)
        .max_header_size(limits::HEAD_BYTES);
    let mut connection =
        std::pin::pin!(builder.serve_connection(TokioIo::new(stream), service).with_upgrades());
    tokio::select! {
        _ = &mut connection => return,
        () = until_closing(&mut closing) => connection.as_mut().graceful_shutdown(),
    }
    let _ = connection.await;
}
