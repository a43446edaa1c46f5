//! What goes on with nobody at a table: flags fall, and the terminal makes moves.

use std::time::Duration;

use futures_util::future::{join_all, join3};
use parlour_api::Problem;
use parlour_sitting::Millis;
use parlour_store::{StoreError, now};
use tokio::time::sleep;

use crate::room::Rooms;
use crate::services::Services;

const ROUND: Duration = Duration::from_millis(200);
const FLAGS_AT_ONCE: u32 = 256;
/// For how long the server promises to go on running. After a crash, a clock is charged for the rest of that
/// time, so it is at most a tenth of the time to the next flag.
const PROMISE: (Millis, Millis) = (1_000, 60_000);

pub(crate) fn first_promise() -> Millis {
    now() + PROMISE.0
}

pub(crate) async fn attend(services: &Services, rooms: &Rooms) {
    join3(keep_promising(services, rooms), let_flags_fall(services, rooms), follow_others(services, rooms))
        .await;
}

/// The clocks stand from now until a server runs again.
pub(crate) async fn leave(services: &Services) {
    let _ = services.storage.write(|store| Ok(store.serve_until(now())?)).await;
}

async fn deadlines(services: &Services, limit: u32) -> Vec<(String, Millis)> {
    services.storage.read(move |store| Ok(store.deadlines(limit)?)).await.unwrap_or_default()
}

async fn keep_promising(services: &Services, rooms: &Rooms) {
    let mut promised: Millis = 0;
    loop {
        let next_flag = deadlines(services, 1).await.pop().map_or(Millis::MAX, |(_, deadline)| deadline);
        let wanted = (next_flag.saturating_sub(now()) / 10).clamp(PROMISE.0, PROMISE.1);
        if !(wanted / 2..=wanted).contains(&promised.saturating_sub(now())) {
            let renew = move |store: &mut parlour_store::Store| {
                let until = now() + wanted;
                Ok((until, store.serve_until(until)?))
            };
            if let Ok((until, was_late)) = services.storage.write(renew).await {
                promised = until;
                // The machine was asleep, or its disk out of reach.
                if was_late {
                    rooms.reload_clocks();
                }
            }
        }
        sleep(ROUND).await;
    }
}

/// A deserted table is only a deadline in the store. Opening it lets its flag fall.
async fn let_flags_fall(services: &Services, rooms: &Rooms) {
    loop {
        let mut due = deadlines(services, FLAGS_AT_ONCE).await;
        due.retain(|&(_, deadline)| deadline <= now());
        join_all(due.into_iter().map(async |(id, _)| {
            if rooms.wake(&id).await.is_err() {
                let _ = forget_if_damaged(services, id).await;
            }
        }))
        .await;
        sleep(ROUND).await;
    }
}

async fn forget_if_damaged(services: &Services, id: String) -> Result<(), Problem> {
    services
        .storage
        .write(move |store| match store.find_table(&id)?.map(|number| store.sitting(number)) {
            Some(Err(StoreError::DamagedGame { .. })) => Ok(store.forget_deadline(&id)?),
            _ => Ok(()),
        })
        .await
}

/// The connection that does all of this server's writing notices only other programs'.
async fn follow_others(services: &Services, rooms: &Rooms) {
    let mut seen = None;
    loop {
        let changes = services.storage.write(|store| Ok(store.outside_changes()?)).await.ok();
        if std::mem::replace(&mut seen, changes) != changes {
            rooms.catch_up();
        }
        sleep(ROUND).await;
    }
}
