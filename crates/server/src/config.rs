//! How a server is set up, and why it may not start.

use std::net::{IpAddr, Ipv4Addr, SocketAddr};
use std::path::PathBuf;
use std::str::FromStr;
use std::{fmt, io};

use axum::http::Uri;
use axum::http::uri::Authority;
use parlour_arena::ArenaError;
use parlour_core::text::excerpt;
use parlour_store::StoreError;
use thiserror::Error;

/// How a [`Server`](crate::Server) is set up. By default it listens on loopback only.
#[derive(Clone, Debug)]
#[non_exhaustive]
pub struct Config {
    /// The address to listen on; `0.0.0.0` opens the server to the network.
    pub address: IpAddr,
    /// The port, or 0 for any. By default 4747, or any if that is taken.
    pub port: Option<u16>,
    /// The SQLite file, by default the terminal's.
    pub database: Option<PathBuf>,
    /// The address under which a proxy offers the server.
    pub public_url: Option<PublicUrl>,
    /// How many computers of one level may think at once.
    pub threads: usize,
    /// The seed of tables that name none and invite nobody.
    pub seed: Option<u64>,
    /// The folder of an arena's run, to show at `/arena`.
    pub arena: Option<PathBuf>,
    /// The host of the only push service to send notifications to, in place of the browsers' own.
    pub push_service: Option<Authority>,
}

impl Default for Config {
    fn default() -> Self {
        let address = Ipv4Addr::LOCALHOST.into();
        Self {
            address,
            port: None,
            database: None,
            public_url: None,
            threads: 2,
            seed: None,
            arena: None,
            push_service: None,
        }
    }
}

/// A scheme and a host, such as `https://games.example.org`.
#[derive(Clone, Debug, PartialEq, Eq)]
pub struct PublicUrl {
    origin: String,
    host: String,
}

impl PublicUrl {
    pub(crate) fn origin(&self) -> &str {
        &self.origin
    }

    pub(crate) fn host(&self) -> &str {
        &self.host
    }
}

impl FromStr for PublicUrl {
    type Err = ServeError;

    fn from_str(text: &str) -> Result<Self, ServeError> {
        let refusal = || ServeError::PublicUrl(excerpt(text));
        let uri: Uri = text.trim().to_lowercase().parse().map_err(|_| refusal())?;
        let (Some(scheme @ ("http" | "https")), Some(host), "/", None) =
            (uri.scheme_str(), uri.host(), uri.path(), uri.query())
        else {
            return Err(refusal());
        };
        // A browser leaves the scheme's own port out of `Origin`.
        let origin = match (scheme, uri.port_u16()) {
            (_, None) | ("http", Some(80)) | ("https", Some(443)) => format!("{scheme}://{host}"),
            (_, Some(port)) => format!("{scheme}://{host}:{port}"),
        };
        Ok(Self { origin, host: host.to_owned() })
    }
}

impl fmt::Display for PublicUrl {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        f.write_str(&self.origin)
    }
}

/// Why a server could not start.
#[derive(Debug, Error)]
#[non_exhaustive]
pub enum ServeError {
    /// The address is taken, or is not this machine's.
    #[error("cannot listen on {address}: {reason}")]
    #[non_exhaustive]
    Listen {
        /// The address.
        address: SocketAddr,
        /// What the system said.
        reason: io::Error,
    },
    /// The text is not a [`PublicUrl`].
    #[error("write the address as https://HOST or http://HOST:PORT, with no path, not '{0}'")]
    PublicUrl(String),
    /// The database cannot be used.
    #[error(transparent)]
    Store(#[from] StoreError),
    /// The database's key for notifications is no key.
    #[error("the key for notifications in the database is damaged")]
    PushKey,
    /// The arena's folder cannot be read.
    #[error(transparent)]
    Arena(#[from] ArenaError),
    /// The system refused a thread or the like.
    #[error("cannot start the server: {0}")]
    System(io::Error),
}
