//! Switching a device's notifications on and off.

use axum::Json;
use axum::extract::State;
use parlour_api::devices::DeviceRequest;
use parlour_api::people::{PushKey, Subscription};
use parlour_api::to_json;
use parlour_store::Store;
use serde::Deserialize;

use super::extract::{Caller, JsonBody, Shared};
use crate::failure::Failure;

#[derive(Deserialize)]
pub(super) struct Subscribing {
    subscription: Subscription,
    #[serde(flatten)]
    device: DeviceRequest,
}

pub(super) async fn key(State(app): Shared) -> Json<PushKey> {
    Json(PushKey { key: app.push.public_key() })
}

pub(super) async fn subscribe(
    State(app): Shared,
    caller: Caller,
    JsonBody(Subscribing { subscription, device }): JsonBody<Subscribing>,
) -> Result<Json<PushKey>, Failure> {
    let (own, name) = caller.device(&device)?;
    app.push.recipient(&subscription)?;
    let keep = move |store: &mut Store| {
        store.name_device(own.as_str(), &name)?;
        Ok(store.set_subscription(&own, Some(&to_json(&subscription)))?)
    };
    app.services.storage.write(keep).await?;
    Ok(key(State(app)).await)
}

pub(super) async fn unsubscribe(State(app): Shared, caller: Caller) -> Result<Json<PushKey>, Failure> {
    let own = caller.visitor.key()?.clone();
    app.services.storage.write(move |store| Ok(store.set_subscription(&own, None)?)).await?;
    Ok(key(State(app)).await)
}
