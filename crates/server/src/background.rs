//! What goes on with nobody at a table: flags fall, and the terminal makes moves.

use std::time::Duration;

use futures_util::future::{join, join_all};
use parlour_api::Problem;
use parlour_store::{StoreError, now};
use tokio::time::sleep;

use crate::room::Rooms;
use crate::services::Services;

const ROUND: Duration = Duration::from_millis(200);
const FLAGS_AT_ONCE: u32 = 256;

pub(crate) async fn attend(services: &Services, rooms: &Rooms) {
    join(let_flags_fall(services, rooms), follow_the_store(services, rooms)).await;
}

/// A deserted table is only a deadline in the store. Opening it lets its flag fall.
async fn let_flags_fall(services: &Services, rooms: &Rooms) {
    loop {
        let mut due =
            services.storage.read(|store| Ok(store.deadlines(FLAGS_AT_ONCE)?)).await.unwrap_or_default();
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

/// Tables change behind their rooms' backs when another program writes, and when the clocks are restarted.
async fn follow_the_store(services: &Services, rooms: &Rooms) {
    let mut seen = None;
    loop {
        // The connection that does all of this server's writing notices only other programs'.
        let changes = services.storage.write(|store| Ok(store.outside_changes()?)).await.ok();
        let changes = changes.zip(Some(services.storage.condition().restarts));
        if std::mem::replace(&mut seen, changes) != changes {
            rooms.catch_up();
        }
        sleep(ROUND).await;
    }
}
