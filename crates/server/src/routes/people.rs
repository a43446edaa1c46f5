//! The list of people whom somebody has played, and blocking one of them.

use axum::Json;
use axum::extract::State;
use axum::http::Method;
use parlour_api::limits::LISTED_TABLES;
use parlour_api::people::PeopleList;
use parlour_sitting::{Command, Person};
use parlour_store::Store;

use super::extract::{Caller, Segment, Shared};
use crate::failure::Failure;
use crate::people;

pub(super) async fn list(State(app): Shared, caller: Caller) -> Result<Json<PeopleList>, Failure> {
    Ok(Json(PeopleList { people: people::list(&app.services.storage, &caller.visitor).await? }))
}

/// `PUT` blocks, and declines that person's standing challenges. `DELETE` unblocks.
pub(super) async fn block(
    State(app): Shared,
    Segment(id): Segment,
    method: Method,
    caller: Caller,
) -> Result<Json<PeopleList>, Failure> {
    let (storage, visitor) = (&app.services.storage, &caller.visitor);
    let (rival, holder) = (people::find(storage, visitor, &id).await?, visitor.holder()?.clone());
    let person = visitor.person.clone();
    let block = move |store: &mut Store| {
        store.set_blocked(&holder, &rival.holder, method == Method::PUT)?;
        let mut unwelcome = Vec::new();
        for listed in store.tables_of(&person, true, LISTED_TABLES)? {
            let is_challenge =
                listed.glance(&person).is_some_and(|glance| glance.asked && glance.yours.is_empty());
            if let Some(terms) = listed.terms.filter(|_| is_challenge)
                && store.is_blocked_by(&Person::new(terms.host().clone()), &holder)?
            {
                unwelcome.push(listed.table_id);
            }
        }
        Ok(unwelcome)
    };
    for table_id in storage.write(block).await? {
        // It may have been withdrawn meanwhile.
        let _ = app.rooms.command(&table_id, visitor, Command::Decline).await;
    }
    list(State(app), caller).await
}
