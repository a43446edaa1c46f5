//! Export everything and its import, neither of which is ever whole in memory.

use std::fs::File;
use std::io::{self, Seek, Write};
use std::sync::Arc;

use axum::Json;
use axum::body::{Body, HttpBody};
use axum::extract::State;
use axum::http::header;
use axum::response::{IntoResponse, Response};
use futures_util::{StreamExt, stream};
use parlour_api::everything::{self, Export, Imported, too_large};
use parlour_api::limits::EVERYTHING_BYTES;
use parlour_api::{Code, GameStore, Problem, invalid};
use tokio::sync::{Semaphore, SemaphorePermit};

use super::backend::Visit;
use super::extract::{Caller, Shared};
use crate::failure::Failure;
use crate::limits;
use crate::sync::blocking;

/// A failure on the way breaks the answer off, so that no client takes half a file for a whole one.
pub(super) async fn export(
    State(app): Shared,
    Caller { visitor, source }: Caller,
) -> Result<Response, Failure> {
    let export = Export::begin(&*app.services, &visitor).await?;
    let state = (export, Visit::new(app, &visitor, source), visitor);
    let parts = stream::try_unfold(state, |(mut export, visit, visitor)| async move {
        let part = export.next_part(&visit, &visitor).await?;
        Ok::<_, Problem>(part.map(|part| (part, (export, visit, visitor))))
    });
    let attachment = format!("attachment; filename=\"{}\"", Export::FILE_NAME);
    let headers =
        [(header::CONTENT_TYPE, "application/json".to_owned()), (header::CONTENT_DISPOSITION, attachment)];
    Ok((headers, Body::from_stream(parts)).into_response())
}

pub(super) async fn import(
    State(app): Shared,
    Caller { visitor, source }: Caller,
    body: Body,
) -> Result<Json<Imported>, Failure> {
    app.services.admit_import(&visitor)?;
    let (file, _room) = receive(body, &app.services.upload_room).await?;
    let open = move || Arc::clone(&file).rewind().map(|()| Arc::clone(&file));
    let imported = everything::import(&Visit::new(Arc::clone(&app), &visitor, source), &visitor, open).await;
    // A game that has gone further may be open at a table.
    app.rooms.catch_up();
    Ok(Json(imported?))
}

/// Puts `body` in a file that has no name, and so is gone even after a crash.
async fn receive(body: Body, room: &Semaphore) -> Result<(Arc<File>, SemaphorePermit<'_>), Problem> {
    let no_disk = |error: io::Error| {
        Code::Storage.because(format_args!("the server cannot hold the file: {}", error.kind()))
    };
    let take = |bytes: usize| {
        let permits = room.try_acquire_many(bytes.div_ceil(1 << 10) as u32);
        permits.map_err(|_| Code::Busy.because("the server is importing other files; try again soon"))
    };
    if body.size_hint().lower() > EVERYTHING_BYTES as u64 {
        return Err(too_large());
    }
    let (file, mut taken, mut length) = (Arc::new(tempfile::tempfile().map_err(no_disk)?), take(0)?, 0);
    let (mut chunks, unfinished) = (body.into_data_stream(), || invalid("the file did not arrive whole"));
    while let Some(chunk) =
        tokio::time::timeout(limits::PATIENCE, chunks.next()).await.map_err(|_| unfinished())?
    {
        let (chunk, mut file) = (chunk.map_err(|_| unfinished())?, Arc::clone(&file));
        length += chunk.len();
        if length > EVERYTHING_BYTES {
            return Err(too_large());
        }
        taken.merge(take(length.saturating_sub(taken.num_permits() << 10))?);
        blocking(move || file.write_all(&chunk).map_err(no_disk)).await?;
    }
    Ok((file, taken))
}
