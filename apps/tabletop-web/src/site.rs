//! Where the server is reached: which hosts are its own, and what its links look like.

use axum::http::{Uri, uri::Authority};
use std::net::IpAddr;
use std::str::FromStr;
use tabletop_pages::{assets::Assets, visitor::Links};

/// The value of `--public-url`.
#[derive(Clone, Debug)]
pub(crate) struct PublicUrl {
    /// As a browser writes it in `Origin`.
    origin: String,
    host: String,
    /// Empty, or beginning and not ending with a slash.
    path: String,
}

impl FromStr for PublicUrl {
    type Err = &'static str;

    fn from_str(text: &str) -> Result<Self, Self::Err> {
        const EXAMPLE: &str = "give an address such as https://example.org/games";
        let uri: Uri = text.parse().map_err(|_| EXAMPLE)?;
        let (scheme, host) = uri.scheme_str().zip(uri.host()).ok_or(EXAMPLE)?;
        let port = match (scheme, uri.port_u16()) {
            ("http", None | Some(80)) | ("https", None | Some(443)) => String::new(),
            ("http" | "https", Some(port)) => format!(":{port}"),
            _ => return Err(EXAMPLE),
        };
        let (host, path) = (host.to_ascii_lowercase(), uri.path().trim_end_matches('/'));
        if uri.query().is_some() || path.contains([';', ',']) || path.starts_with("//") {
            return Err(EXAMPLE);
        }
        Ok(Self { origin: format!("{scheme}://{host}{port}"), host, path: path.into() })
    }
}

pub(crate) struct Site {
    pub(crate) public_url: Option<PublicUrl>,
    /// With `--lan`, the addresses by which other devices reach the server.
    pub(crate) lan: Option<Vec<String>>,
    pub(crate) proxies: Vec<IpAddr>,
    pub(crate) assets: Assets,
}

impl Site {
    pub(crate) fn base(&self) -> &str {
        self.public_url.as_ref().map_or("", |url| &url.path)
    }

    pub(crate) fn public_address(&self) -> Option<String> {
        self.public_url.as_ref().map(|url| format!("{}{}/", url.origin, url.path))
    }

    pub(crate) fn is_https(&self) -> bool {
        self.public_url.as_ref().is_some_and(|url| url.origin.starts_with("https"))
    }

    /// Whether this could be our own reverse proxy, and not a stranger who has gone round it.
    pub(crate) fn may_be_the_proxy(&self, peer: IpAddr) -> bool {
        let peer = peer.to_canonical();
        self.public_url.is_some() && (peer.is_loopback() || self.proxies.contains(&peer))
    }

    /// Whether this `Host` is ours. Any other name may be one that a hostile site has pointed at us.
    pub(crate) fn answers_to(&self, host: &Authority) -> bool {
        let name = host.host().to_ascii_lowercase();
        is_loopback(host)
            || self.lan.is_some() && is_on_a_lan(host)
            || self.public_url.as_ref().is_some_and(|url| url.host == name)
    }

    /// What to do about a `Host` that is not ours.
    pub(crate) fn advice_for(&self, host: &Authority) -> String {
        let lan = if self.lan.is_none() { "--lan " } else { "" };
        let flags = match is_on_a_lan(host) {
            true => "--lan".into(),
            false => format!("{lan}--public-url http://{host}"),
        };
        let working = self.public_address().or_else(|| self.lan.as_ref()?.first().cloned());
        let open = working.map(|address| format!("open {address}, or ")).unwrap_or_default();
        format!("this server does not answer to that host name; {open}start it with {flags}")
    }

    /// Whether a request to `host` with this `Origin` came from one of our own pages.
    pub(crate) fn is_own_origin(&self, origin: &str, host: &Authority) -> bool {
        // Behind HTTPS our cookies are secure, so a page that came by plain HTTP could hold no seat.
        let keeps_cookies = !self.is_https() || is_loopback(host);
        origin.strip_prefix("http://").is_some_and(|rest| host == rest && keeps_cookies)
            || self.public_url.as_ref().is_some_and(|url| url.origin == origin)
    }

    pub(crate) fn links(&self, host: &Authority) -> Links {
        let lan = self.lan.as_ref().and_then(|lan| lan.first()).filter(|_| is_loopback(host));
        let origin = self.public_url.as_ref().map(|url| &url.origin).or(lan).cloned();
        let is_local = origin.is_none() && is_loopback(host);
        Links {
            base: self.base().into(),
            origin: origin.unwrap_or(format!("http://{host}")),
            is_local,
            assets_version: self.assets.version,
        }
    }
}

/// Whether it is an address, or a name that cannot be registered on the internet.
fn is_on_a_lan(host: &Authority) -> bool {
    let name = host.host().to_ascii_lowercase();
    let private = [".local", ".lan", ".home.arpa", ".internal"];
    ip_address(host).is_some()
        || !name.contains('.')
        || private.iter().any(|end| name.ends_with(end))
}

fn ip_address(host: &Authority) -> Option<IpAddr> {
    host.host().trim_matches(['[', ']']).parse().ok()
}

fn is_loopback(host: &Authority) -> bool {
    host.host().eq_ignore_ascii_case("localhost")
        || ip_address(host).is_some_and(|ip| ip.is_loopback())
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn only_this_machine_or_a_named_proxy_is_believed() {
        let site = Site {
            public_url: "https://example.org".parse().ok(),
            lan: Some(Vec::new()),
            proxies: vec![[192, 168, 0, 2].into()],
            assets: Assets::new(&Default::default()),
        };
        let peers = ["127.0.0.1", "::ffff:192.168.0.2", "192.168.0.3", "203.0.113.1"];
        assert_eq!(
            peers.map(|peer| site.may_be_the_proxy(peer.parse().unwrap())),
            [true, true, false, false]
        );
    }
}
