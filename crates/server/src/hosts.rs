//! The names under which the server answers. They keep other sites' pages out, by DNS rebinding too.

use std::net::{IpAddr, Ipv4Addr, SocketAddr};

use axum::http::uri::Authority;
use axum::http::{HeaderMap, header};
use parlour_api::{Code, Problem};

use crate::config::PublicUrl;

pub(crate) struct Hosts {
    bound: SocketAddr,
    network: Option<SocketAddr>,
    public: Option<PublicUrl>,
}

impl Hosts {
    pub(crate) fn new(bound: SocketAddr, public: Option<PublicUrl>) -> Self {
        let network = match bound.ip() {
            address if address.is_unspecified() => home_network_address().map(IpAddr::V4),
            address => Some(address).filter(|address| !address.is_loopback()),
        };
        Self { bound, network: network.map(|address| SocketAddr::new(address, bound.port())), public }
    }

    /// The address for a browser on this machine.
    pub(crate) fn local_url(&self) -> String {
        let address =
            if self.bound.ip().is_unspecified() { Ipv4Addr::LOCALHOST.into() } else { self.bound.ip() };
        format!("http://{}", SocketAddr::new(address, self.bound.port()))
    }

    pub(crate) fn port(&self) -> u16 {
        self.bound.port()
    }

    /// The address for other machines.
    pub(crate) fn shared_url(&self) -> Option<String> {
        let public = self.public.as_ref().map(ToString::to_string);
        public.or_else(|| self.network.map(|address| format!("http://{address}")))
    }

    /// Checks a request's `Host` and `Origin`, and gives the origin for links in the answer.
    pub(crate) fn admit(&self, headers: &HeaderMap) -> Result<String, Problem> {
        let text = |name| headers.get(name).map(|value| value.to_str().unwrap_or_default().to_lowercase());
        let authority = text(header::HOST).filter(|host| !host.contains('@'));
        let authority = authority.and_then(|host| host.parse::<Authority>().ok());
        let Some(authority) = authority.filter(|authority| self.answers_to(authority.host())) else {
            return Err(Code::Forbidden.because("this server does not answer to that host name; see `--url`"));
        };
        let own = format!("http://{authority}");
        let is_ours =
            |origin: String| origin == own || self.public.as_ref().is_some_and(|url| url.origin() == origin);
        if !text(header::ORIGIN).is_none_or(is_ours) {
            return Err(Code::Forbidden.because("a page of another site may not ask this"));
        }
        let reaches_others = self.public.is_none() && !is_loopback(authority.host());
        Ok(self.shared_url().filter(|_| !reaches_others).unwrap_or(own))
    }

    /// Whose request it is: behind a proxy, the address that the proxy adds last. `None` if it adds none.
    pub(crate) fn client(&self, peer: IpAddr, headers: &HeaderMap) -> Option<IpAddr> {
        if self.public.is_none() || !peer.is_loopback() {
            return Some(peer);
        }
        let list = headers.get_all("x-forwarded-for").into_iter().next_back()?.to_str().ok()?;
        address(list.rsplit(',').next()?.trim())
    }

    /// Nobody on the internet can make an address, or a `.local` name, stand for a site of theirs.
    fn answers_to(&self, host: &str) -> bool {
        let on_the_network =
            || address(host).is_some() || host.rsplit_once('.').is_some_and(|name| name.1 == "local");
        is_loopback(host)
            || self.public.as_ref().is_some_and(|url| url.host() == host)
            || (!self.bound.ip().is_loopback() && on_the_network())
    }
}

fn address(host: &str) -> Option<IpAddr> {
    host.trim_matches(['[', ']']).parse().ok()
}

fn is_loopback(host: &str) -> bool {
    host == "localhost" || address(host).is_some_and(|address| address.is_loopback())
}

fn home_network_address() -> Option<Ipv4Addr> {
    let interfaces = if_addrs::get_if_addrs().ok()?;
    likeliest(interfaces.iter().filter(|interface| interface.is_oper_up()).map(if_addrs::Interface::ip))
}

/// Home routers mostly hand out 192.168, and containers mostly sit in 172.16.
fn likeliest(addresses: impl Iterator<Item = IpAddr>) -> Option<Ipv4Addr> {
    let usable = addresses.filter_map(|address| match address {
        IpAddr::V4(address) if !address.is_loopback() && !address.is_link_local() => Some(address),
        _ => None,
    });
    usable.min_by_key(|address| match address.octets() {
        [192, 168, ..] => 0,
        [10, ..] => 1,
        _ if address.is_private() => 2,
        _ => 3,
    })
}

#[cfg(test)]
mod tests {
    use super::*;

    fn admit(bound: &str, public: Option<&str>, host: &str, origin: Option<&str>) -> Option<String> {
        let hosts = Hosts::new(bound.parse().unwrap(), public.map(|url| url.parse().unwrap()));
        let pairs = [(header::HOST, Some(host)), (header::ORIGIN, origin)];
        let headers = pairs.into_iter().filter_map(|(name, value)| Some((name, value?.parse().unwrap())));
        hosts.admit(&headers.collect()).ok()
    }

    #[test]
    fn on_loopback_only_loopback_names_are_answered() {
        for host in ["localhost:1", "LOCALHOST:1", "127.0.0.1:1", "[::1]:1"] {
            assert_eq!(
                admit("127.0.0.1:1", None, host, None),
                Some(format!("http://{}", host.to_lowercase()))
            );
        }
        for host in
            ["other.example", "localhost.other.example", "192.168.1.5:1", "a@localhost", "pc.local", ""]
        {
            assert_eq!(admit("127.0.0.1:1", None, host, None), None, "{host}");
        }
    }

    #[test]
    fn on_a_network_links_name_the_address_that_others_can_reach() {
        let link = |host| admit("192.168.1.5:1", None, host, None);
        assert_eq!(link("localhost:1").unwrap(), "http://192.168.1.5:1");
        assert_eq!(link("pc.local:1").unwrap(), "http://pc.local:1");
        assert_eq!(link("other.example:1"), None);
    }

    #[test]
    fn an_origin_must_be_the_host_or_the_public_address() {
        let from =
            |host, origin| admit("127.0.0.1:1", Some("HTTPS://games.example:443/"), host, Some(origin));
        for host in ["games.example", "127.0.0.1:1"] {
            assert_eq!(from(host, "https://games.example").unwrap(), "https://games.example");
        }
        for origin in ["null", "http://127.0.0.1:2", "https://games.example.other.example"] {
            assert_eq!(from("127.0.0.1:1", origin), None, "{origin}");
        }
    }

    #[test]
    fn only_a_proxy_on_this_machine_is_believed_about_its_client() {
        let headers = HeaderMap::from_iter([(
            "x-forwarded-for".parse().unwrap(),
            "10.0.0.1, 10.0.0.2".parse().unwrap(),
        )]);
        let client = |public: Option<&str>, peer: &str| {
            let hosts = Hosts::new("127.0.0.1:1".parse().unwrap(), public.map(|url| url.parse().unwrap()));
            hosts.client(peer.parse().unwrap(), &headers).unwrap().to_string()
        };
        assert_eq!(client(Some("https://games.example"), "127.0.0.1"), "10.0.0.2");
        assert_eq!(client(Some("https://games.example"), "10.0.0.3"), "10.0.0.3");
        assert_eq!(client(None, "127.0.0.1"), "127.0.0.1");
    }

    #[test]
    fn the_home_network_is_preferred_to_a_container_bridge() {
        let addresses =
            ["127.0.0.1", "172.17.0.1", "fe80::1", "192.168.0.7"].map(|text| text.parse().unwrap());
        assert_eq!(likeliest(addresses.into_iter()), Some(Ipv4Addr::new(192, 168, 0, 7)));
    }
}
