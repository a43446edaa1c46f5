//! Whose a key is: an owner's, or one of a person's several devices.

use std::time::Instant;

use axum::Json;
use axum::extract::State;
use axum::http::{HeaderMap, header};
use axum::response::{IntoResponse, Response};
use cookie::time::Duration;
use cookie::{Cookie, SameSite};
use parlour_api::devices::{
    DeviceEntry, DeviceList, DeviceRequest, KeptKey, LinkCode, OwnerProof, Ownership,
};
use parlour_api::{Code, Problem, digest, invalid};
use parlour_core::text;
use parlour_sitting::Holder;
use parlour_store::{Device, Store, unguessable};

use super::extract::{Caller, JsonBody, Segment, Shared, key_in};
use super::page::qr_code;
use crate::app::App;
use crate::failure::Failure;
use crate::limits;
use crate::services::hash_of_key;

/// The longest that browsers allow. Each visit starts it afresh.
const COOKIE_LIFE: Duration = Duration::days(400);

pub(super) async fn owner(
    State(app): Shared,
    caller: Caller,
    JsonBody(proof): JsonBody<OwnerProof>,
) -> Result<Json<Ownership>, Failure> {
    let key = caller.visitor.key()?.clone();
    let checked = app.owner_secret.check(&key, &proof.secret);
    // An owner may come back by the bookmarked address of an earlier run.
    if !caller.visitor.is_owner() {
        checked?;
        app.services.storage.write(move |store| Ok(store.add_owner(key.as_str())?)).await?;
    }
    Ok(Json(Ownership { owner: true }))
}

/// Browsers share cookies among a host's ports, but keep a key for each.
fn cookie_name(app: &App) -> String {
    format!("parlour-key-{}", app.hosts.port())
}

/// Safari clears what scripts have stored after a week's absence, but not a server's own cookie.
/// It proves nothing by itself: only the page can ask for it, to send it as it sends any key.
pub(super) async fn keep_key(
    State(app): Shared,
    caller: Caller,
    headers: HeaderMap,
) -> Result<Response, Failure> {
    let key = caller.visitor.key().map(|_| key_in(&headers).unwrap_or_default())?;
    let is_secure =
        headers.get(header::ORIGIN).is_some_and(|origin| origin.as_bytes().starts_with(b"https:"));
    let cookie = Cookie::build((cookie_name(&app), key)).path("/api/key").max_age(COOKIE_LIFE);
    let cookie = cookie.http_only(true).same_site(SameSite::Strict).secure(is_secure);
    Ok(([(header::SET_COOKIE, cookie.to_string())], Json(KeptKey { key: Some(key.to_owned()) }))
        .into_response())
}

pub(super) async fn kept_key(State(app): Shared, headers: HeaderMap) -> Json<KeptKey> {
    let lists = headers.get_all(header::COOKIE).into_iter().filter_map(|list| list.to_str().ok());
    let cookie =
        lists.flat_map(Cookie::split_parse).flatten().find(|cookie| cookie.name() == cookie_name(&app));
    Json(KeptKey {
        key: cookie.map(|cookie| cookie.value().to_owned()).filter(|key| hash_of_key(key).is_ok()),
    })
}

impl Caller {
    /// Their key, and the name under which it is to be listed.
    pub(super) fn device(&self, request: &DeviceRequest) -> Result<(Holder, String), Problem> {
        let name = request.name.as_deref().filter(|name| !name.trim().is_empty()).unwrap_or("A device");
        Ok((self.visitor.key()?.clone(), text::name(name).map_err(invalid)?))
    }

    fn link_code(&self, code: String, valid_ms: Option<u64>) -> Result<Json<LinkCode>, Failure> {
        let link = format!("{}/#link={code}", self.visitor.origin);
        Ok(Json(LinkCode { code, svg: qr_code(&link)?, link, valid_ms }))
    }
}

pub(super) async fn code(
    State(app): Shared,
    caller: Caller,
    JsonBody(request): JsonBody<DeviceRequest>,
) -> Result<Json<LinkCode>, Failure> {
    let (key, name) = caller.device(&request)?;
    app.link_codes.count_made(&caller.source)?;
    let code = app.link_codes.issue(&key, Instant::now());
    app.services.storage.write(move |store| Ok(store.name_device(key.as_str(), &name)?)).await?;
    caller.link_code(code, Some(limits::LINK_CODE.as_millis() as u64))
}

pub(super) async fn recovery(
    State(app): Shared,
    caller: Caller,
    JsonBody(request): JsonBody<DeviceRequest>,
) -> Result<Json<LinkCode>, Failure> {
    let ((key, name), secret) = (caller.device(&request)?, unguessable(16));
    app.link_codes.count_made(&caller.source)?;
    let hash = recovery_hash(&secret);
    let keep = move |store: &mut Store| {
        store.name_device(key.as_str(), &name)?;
        Ok(store.set_recovery(key.as_str(), &hash)?)
    };
    app.services.storage.write(keep).await?;
    caller.link_code(secret, None)
}

/// Unlike a key's, so that the secret can only link a device, which its person then sees in their list.
fn recovery_hash(secret: &str) -> String {
    digest(&format!("recovery {}", secret.trim().to_lowercase()))
}

pub(super) async fn link(
    State(app): Shared,
    caller: Caller,
    JsonBody(request): JsonBody<DeviceRequest>,
) -> Result<Json<DeviceList>, Failure> {
    let ((key, name), typed) = (caller.device(&request)?, request.code.unwrap_or_default());
    app.link_codes.count_tried(&caller.source)?;
    let other = app
        .link_codes
        .redeem(&typed, Instant::now())
        .map_or_else(|| recovery_hash(&typed), |key| key.as_str().to_owned());
    let own = caller.visitor.person;
    let join = move |store: &mut Store| {
        let theirs = store.person(&other)?;
        if other == key.as_str() {
            return Err(invalid(
                "that is this device's own code; make a new one, and enter it on the other device",
            )
            .into());
        } else if store.devices(&other)?.is_empty() {
            return Err(Code::Forbidden
                .because("that code is wrong, used or too old; make a new one on the other device")
                .into());
        } else if theirs != own && theirs.holders().len() + own.holders().len() > limits::DEVICES {
            return Err(Code::TooLarge
                .because(format!("one person may link up to {} devices", limits::DEVICES))
                .into());
        }
        store.link_device(key.as_str(), &name, &other)?;
        Ok(([own, theirs], list(store, &key)?))
    };
    let (people, devices) = app.services.storage.write(join).await?;
    for person in people {
        let _ = app.relinked.send(person.holders()[0].clone());
    }
    Ok(devices)
}

/// A list shows no hash, which is what the database knows a key by.
fn device_id(device: &Device) -> String {
    digest(&device.key)[..16].to_owned()
}

fn list(store: &mut Store, key: &Holder) -> Result<Json<DeviceList>, Failure> {
    let entry = |device: Device| DeviceEntry {
        id: device_id(&device),
        this: device.key == key.as_str(),
        name: device.name,
        linked_ms: device.linked_ms,
        knows_recovery: device.knows_recovery,
    };
    Ok(Json(DeviceList { devices: store.devices(key.as_str())?.into_iter().map(entry).collect() }))
}

pub(super) async fn devices(State(app): Shared, caller: Caller) -> Result<Json<DeviceList>, Failure> {
    let key = caller.visitor.key()?.clone();
    Ok(app.services.storage.read(move |store| list(store, &key)).await?)
}

pub(super) async fn unlink(
    State(app): Shared,
    Segment(id): Segment,
    caller: Caller,
) -> Result<Json<DeviceList>, Failure> {
    let key = caller.visitor.key()?.clone();
    let part = move |store: &mut Store| {
        let (named, others): (Vec<_>, Vec<_>) =
            store.devices(key.as_str())?.into_iter().partition(|device| device_id(device) == id);
        let device = named.first().ok_or_else(|| Code::NotFound.because("you have no such device"))?;
        if others.iter().all(|other| other.name.is_none()) {
            return Err(Code::Illegal
                .because("this is your only device, and your games would be lost with it")
                .into());
        }
        store.unlink_device(&device.key)?;
        Ok((Holder::new(&device.key), list(store, &key)?))
    };
    let (unlinked, devices) = app.services.storage.write(part).await?;
    app.link_codes.withdraw(&unlinked);
    app.owner_secret.withdraw(&unlinked);
    let _ = app.relinked.send(unlinked);
    Ok(devices)
}
