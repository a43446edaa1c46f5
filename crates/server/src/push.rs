//! Web Push: one encrypted message (RFC 8291), signed with this server's key (RFC 8292), to one push service.

use std::sync::{Arc, OnceLock};
use std::time::Duration;

use axum::http::uri::Authority;
use axum::http::{StatusCode, Uri};
use base64::Engine;
use base64::engine::general_purpose::URL_SAFE_NO_PAD as BASE64;
use parlour_api::people::{PushMessage, Subscription};
use parlour_api::{Problem, digest, invalid, to_json};
use serde_json::json;
use ureq::Agent;
use ureq::tls::{Certificate, RootCerts, TlsConfig};
use web_push_native::p256::PublicKey;
use web_push_native::p256::ecdsa::signature::Signer;
use web_push_native::p256::ecdsa::{Signature, SigningKey};

use crate::config::Config;
use crate::limits;

/// Those of Chrome and its relatives, Firefox, Safari and Edge. A leading dot stands for any name below.
const SERVICES: [&str; 5] = [
    "fcm.googleapis.com",
    "jmt17.google.com",
    "updates.push.services.mozilla.com",
    ".push.apple.com",
    ".notify.windows.com",
];
/// RFC 8292 allows a day at most, by the service's clock.
const SIGNATURE_SECONDS: u64 = 12 * 3_600;

pub(crate) struct Push {
    key: SigningKey,
    /// Whom a service could turn to. Apple's takes nothing without it.
    contact: String,
    own_service: Option<Authority>,
    agent: OnceLock<Agent>,
}

/// A subscription that has been checked.
pub(crate) struct Recipient {
    endpoint: Uri,
    key: PublicKey,
    auth: [u8; 16],
}

#[derive(Debug, PartialEq, Eq)]
pub(crate) enum Delivery {
    Done,
    /// The service no longer knows the subscription.
    Gone,
    TryAgain,
}

impl Push {
    /// `None` if the stored `secret` is no key.
    pub(crate) fn new(secret: &str, config: &Config) -> Option<Self> {
        let address =
            config.public_url.as_ref().map(ToString::to_string).filter(|url| url.starts_with("https:"));
        Some(Self {
            key: SigningKey::from_slice(&hex::decode(secret).ok()?).ok()?,
            contact: address.unwrap_or_else(|| "mailto:parlour@example.org".to_owned()),
            own_service: config.push_service.clone(),
            agent: OnceLock::new(),
        })
    }

    pub(crate) fn public_key(&self) -> String {
        BASE64.encode(self.key.verifying_key().to_encoded_point(false))
    }

    /// Anybody can subscribe, so an endpoint must not be able to aim this server at anything but a push service.
    pub(crate) fn recipient(
        &self,
        Subscription { endpoint, keys }: &Subscription,
    ) -> Result<Recipient, Problem> {
        let most = limits::PUSH_ENDPOINT_BYTES;
        if endpoint.len() > most {
            return Err(invalid(format_args!("a subscription's endpoint may have up to {most} bytes")));
        }
        let endpoint = endpoint.parse().ok().filter(|uri| is_push_service(uri, self.own_service.as_ref()));
        let endpoint =
            endpoint.ok_or_else(|| invalid("this server does not know your browser's push service"))?;
        let key = BASE64.decode(&keys.p256dh).ok().and_then(|key| PublicKey::from_sec1_bytes(&key).ok());
        let auth = BASE64.decode(&keys.auth).ok().and_then(|auth| auth.try_into().ok());
        let (key, auth) =
            key.zip(auth).ok_or_else(|| invalid("the subscription's keys are not those of RFC 8291"))?;
        Ok(Recipient { endpoint, key, auth })
    }

    /// Blocks until the service has answered. It keeps the message for a device that is off for up to `life`.
    pub(crate) fn send(&self, to: &Recipient, message: &PushMessage, life: Duration) -> Delivery {
        let Ok(body) = web_push_native::encrypt(to_json(message).into(), &to.key, &to.auth.into()) else {
            return Delivery::Done;
        };
        let request = self
            .agent
            .get_or_init(agent)
            .post(&to.endpoint)
            .header("Authorization", self.authorization(&to.endpoint))
            .header("Content-Encoding", "aes128gcm")
            .header("TTL", life.as_secs())
            .header("Urgency", "high")
            // A table's later message replaces one that still waits. The table's own id would let its reader in.
            .header("Topic", &digest(&message.table)[..32]);
        match request.content_type("application/octet-stream").send(&body[..]).map(|answer| answer.status()) {
            Ok(status) if status.is_success() => Delivery::Done,
            Ok(StatusCode::NOT_FOUND | StatusCode::GONE) => Delivery::Gone,
            Ok(status) => {
                tracing::warn!(service = to.endpoint.host(), %status, "a notification was refused");
                let is_passing = status.is_server_error() || status == StatusCode::TOO_MANY_REQUESTS;
                if is_passing { Delivery::TryAgain } else { Delivery::Done }
            }
            Err(error) => {
                tracing::warn!(service = to.endpoint.host(), %error, "a notification could not be sent");
                Delivery::TryAgain
            }
        }
    }

    fn authorization(&self, endpoint: &Uri) -> String {
        let audience = format!("https://{}", endpoint.authority().map_or("", Authority::as_str));
        let expiry = parlour_store::now() / 1_000 + SIGNATURE_SECONDS;
        let parts = [
            json!({"typ": "JWT", "alg": "ES256"}),
            json!({"aud": audience, "exp": expiry, "sub": self.contact}),
        ];
        let token = parts.map(|part| BASE64.encode(part.to_string())).join(".");
        let signature: Signature = self.key.sign(token.as_bytes());
        format!("vapid t={token}.{}, k={}", BASE64.encode(signature.to_bytes()), self.public_key())
    }
}

fn is_push_service(endpoint: &Uri, own_service: Option<&Authority>) -> bool {
    let Some(authority) = endpoint.authority().filter(|_| endpoint.scheme_str() == Some("https")) else {
        return false;
    };
    let name = authority.as_str();
    let is_known =
        |service: &&str| if service.starts_with('.') { name.ends_with(service) } else { name == *service };
    own_service
        .map_or_else(|| name == authority.host() && SERVICES.iter().any(is_known), |own| own == authority)
}

fn agent() -> Agent {
    let roots = rustls_native_certs::load_native_certs().certs;
    let roots = RootCerts::from(roots.iter().map(|root| Certificate::from_der(root).to_owned()));
    #[expect(deprecated, reason = "it lacks post-quantum key exchange, but is far smaller to build")]
    let cryptography = Arc::new(rustls::crypto::ring::default_provider());
    Agent::config_builder()
        .tls_config(
            TlsConfig::builder().root_certs(roots).unversioned_rustls_crypto_provider(cryptography).build(),
        )
        .https_only(true)
        .max_redirects(0)
        .proxy(None)
        .http_status_as_error(false)
        .timeout_global(Some(limits::PATIENCE))
        .build()
        .new_agent()
}

#[cfg(test)]
mod tests {
    use super::*;

    /// This only reads addresses. Nothing is sent to any.
    #[test]
    fn an_endpoint_is_on_https_at_a_known_service_or_else_at_the_one_that_was_named() {
        let is_allowed = |endpoint: String, own: Option<&str>| {
            is_push_service(&endpoint.parse().unwrap(), own.map(|own| own.parse().unwrap()).as_ref())
        };
        for service in SERVICES {
            let host = if service.starts_with('.') { format!("any{service}") } else { service.to_owned() };
            assert!(is_allowed(format!("https://{host}/a"), None), "{host}");
            assert!(!is_allowed(format!("https://{host}/a"), Some("push.invalid")), "{host}");
            for endpoint in [
                format!("http://{host}/a"),
                format!("https://{host}:8443/a"),
                format!("https://{host}.invalid/a"),
                format!("https://{host}@push.invalid/a"),
                format!("https://push.invalid/{host}"),
            ] {
                assert!(!is_allowed(endpoint.clone(), None), "{endpoint}");
            }
        }
        assert!(is_allowed("https://push.invalid:8443/a".to_owned(), Some("push.invalid:8443")));
        assert!(!is_allowed("https://push.invalid/a".to_owned(), Some("push.invalid:8443")));
    }
}
