//! Taking a port.

use std::io::{self, ErrorKind};
use std::net::{IpAddr, Ipv4Addr, Ipv6Addr, SocketAddr};

use tokio::net::{TcpListener, TcpSocket};

use crate::config::{Config, ServeError};

const USUAL_PORT: u16 = 4747;
/// After a restart, every browser reconnects at once.
const BACKLOG: u32 = 4096;

pub(crate) fn listen(config: &Config) -> Result<TcpListener, ServeError> {
    let on_port = |port| {
        let address = SocketAddr::new(config.address, port);
        listen_on(address).map_err(|reason| ServeError::Listen { address, reason })
    };
    match on_port(config.port.unwrap_or(USUAL_PORT)) {
        Err(ServeError::Listen { reason, .. })
            if config.port.is_none() && reason.kind() == ErrorKind::AddrInUse =>
        {
            on_port(0)
        }
        result => result,
    }
}

fn listen_on(address: SocketAddr) -> io::Result<TcpListener> {
    // Linux refuses a port that is taken on an overlapping address. macOS and Windows would let two servers
    // share it, and refuse only the very same address, so that one is tried too.
    if !cfg!(target_os = "linux") && address.port() != 0 {
        let overlapping = SocketAddr::new(overlapping(address.ip()), address.port());
        if let Some(taken) = bind(overlapping).err().filter(|error| error.kind() == ErrorKind::AddrInUse) {
            return Err(taken);
        }
    }
    let socket = bind(address)?;
    // Left alone, the system would buffer megabytes for each client that does not read.
    socket.set_send_buffer_size(64 << 10)?;
    socket.listen(BACKLOG)
}

/// Where another Parlour would listen that answers at `address` too.
fn overlapping(address: IpAddr) -> IpAddr {
    match (address.is_ipv4(), address.is_unspecified()) {
        (true, true) => Ipv4Addr::LOCALHOST.into(),
        (true, false) => Ipv4Addr::UNSPECIFIED.into(),
        (false, true) => Ipv6Addr::LOCALHOST.into(),
        (false, false) => Ipv6Addr::UNSPECIFIED.into(),
    }
}

fn bind(address: SocketAddr) -> io::Result<TcpSocket> {
    let socket = if address.is_ipv4() { TcpSocket::new_v4() } else { TcpSocket::new_v6() }?;
    // This lets a restart have its port back at once. On Windows it would let a second server share it.
    socket.set_reuseaddr(cfg!(unix))?;
    socket.bind(address).map(|()| socket)
}
