//! Turns the store's calls into notifications, for people who are not looking at their table.

use std::sync::Arc;
use std::time::Duration;

use parlour_api::Problem;
use parlour_api::people::PushMessage;
use parlour_sitting::Reason;
use parlour_store::{DueCall, now};
use tokio::sync::Semaphore;
use tokio::time::sleep;

use crate::app::App;
use crate::limits;
use crate::push::Delivery;
use crate::sync::blocking;

/// A call waits for one round, in which a page that is on its way to the table arrives.
const ROUND: Duration = Duration::from_millis(700);
/// Before each further try.
const PAUSES: [Duration; 3] = [Duration::from_secs(5), Duration::from_mins(1), Duration::from_mins(15)];
/// For how long a push service is to keep a message for a device that is off.
const LIFE: Duration = Duration::from_hours(7 * 24);

pub(crate) async fn attend(app: &Arc<App>) {
    let (storage, lanes) = (&app.services.storage, Arc::new(Semaphore::new(limits::PUSHES)));
    loop {
        let latest = storage.read(|store| Ok(store.latest_due_call(now())?)).await;
        sleep(ROUND).await;
        let Ok(Some(latest)) = latest else { continue };
        for due in
            storage.write(move |store| Ok(store.take_due_calls(latest, now())?)).await.unwrap_or_default()
        {
            for subscription in due.subscriptions.clone() {
                tokio::spawn(deliver(Arc::clone(app), Arc::clone(&lanes), due.clone(), subscription));
            }
        }
    }
}

/// Tries for as long as the service is in trouble and the call stands.
async fn deliver(
    app: Arc<App>,
    lanes: Arc<Semaphore>,
    due: DueCall,
    subscription: String,
) -> Result<(), Problem> {
    let (storage, number) = (&app.services.storage, due.number);
    let life = due.call.left_ms.map_or(LIFE, Duration::from_millis);
    for pause in [Duration::ZERO].into_iter().chain(PAUSES) {
        sleep(pause).await;
        let _lane = lanes.acquire().await;
        if !storage.read(move |store| Ok(store.call_stands(number)?)).await?
            || app.rooms.is_watched_by(&due.table_id, &due.person).await
        {
            break;
        }
        let recipient = app.push.recipient(&serde_json::from_str(&subscription)?)?;
        let (sender, message) = (Arc::clone(&app), message(&due));
        match blocking(move || Ok(sender.push.send(&recipient, &message, life))).await? {
            Delivery::Done => break,
            Delivery::Gone => {
                return storage.write(move |store| Ok(store.forget_subscription(&subscription)?)).await;
            }
            Delivery::TryAgain => {}
        }
    }
    Ok(())
}

fn message(DueCall { call, game, table_id, .. }: &DueCall) -> PushMessage {
    let title = match call.reason {
        Reason::Turn => "Your turn",
        Reason::Clock => "Your time is running out",
        Reason::Takeback => "Allow a takeback?",
        Reason::Rematch => "A rematch?",
        Reason::Challenge => "You are challenged",
        Reason::Lent => "A computer is playing for you",
        Reason::End => "The game is over",
        Reason::CalledOff => "The game is called off",
    };
    let game = parlour_catalog::game(game).map_or(game.as_str(), |game| game.title());
    let body = format!("{game} with {}", call.others.join(" and "));
    PushMessage { title: title.to_owned(), body, table: table_id.clone() }
}
