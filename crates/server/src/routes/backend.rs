//! The server as the backend of the routes that it shares with the static site.

use std::convert::Infallible;
use std::sync::Arc;

use axum::body::Body;
use axum::extract::State;
use axum::http::{Method, StatusCode, Uri, header};
use axum::response::{IntoResponse, Response};
use futures_util::{FutureExt, StreamExt, stream};
use jiff::Timestamp;
use jiff::civil::Date;
use jiff::tz::TimeZone;
use parlour_api::{Answer, Backend, Lines, Problem, Request, Thought, Visitor, Work, to_json};
use parlour_core::Stop;
use parlour_sitting::{Command, Sitting};
use tokio::sync::mpsc;

use super::extract::{Caller, RawBody, Shared};
use crate::app::App;
use crate::failure::Failure;
use crate::services::Services;
use crate::thinking::Asker;

/// The server, for the length of one request.
pub(super) struct Visit {
    app: Arc<App>,
    asker: Asker,
}

impl Backend for Visit {
    type GameStore = Services;

    fn store(&self) -> &Services {
        &self.app.services
    }

    fn today(&self) -> Date {
        TimeZone::system().to_datetime(Timestamp::now()).date()
    }

    fn seed(&self) -> Option<u64> {
        self.app.seed
    }

    fn review_threads(&self) -> usize {
        self.app.services.thinkers.review_threads()
    }

    async fn look(&self, id: &str, visitor: &Visitor) -> Result<(Sitting, u32), Problem> {
        self.app.rooms.look(id, visitor).await
    }

    async fn command(
        &self,
        id: &str,
        visitor: &Visitor,
        command: Command,
    ) -> Result<(Sitting, Option<String>), Problem> {
        self.app.rooms.command(id, visitor, command).await
    }

    fn think<T: Send + 'static>(
        &self,
        work: Work,
        job: impl FnOnce(&Stop) -> Result<T, Problem> + Send + 'static,
    ) -> Thought<T> {
        Box::pin(self.app.services.thinkers.think(self.asker.clone(), work, job))
    }
}

pub(super) async fn answer(
    State(app): Shared,
    Caller { visitor, source }: Caller,
    method: Method,
    uri: Uri,
    RawBody(body): RawBody,
) -> Result<Response, Failure> {
    let visit = Visit::new(app, &visitor, source);
    let method = if method == Method::HEAD { "GET" } else { method.as_str() };
    let request = Request { method, path: uri.path(), query: uri.query().unwrap_or_default(), body };
    let json_type = [(header::CONTENT_TYPE, "application/json")];
    Ok(match parlour_api::answer(&visit, &visitor, request).await? {
        Answer::Json(json) => (json_type, json).into_response(),
        Answer::Created(json) => (StatusCode::CREATED, json_type, json).into_response(),
        Answer::Download { name, json } => {
            (json_type, [(header::CONTENT_DISPOSITION, format!("attachment; filename=\"{name}\""))], json)
                .into_response()
        }
        Answer::Lines(lines) => visit.stream(lines),
    })
}

impl Visit {
    pub(super) fn new(app: Arc<App>, visitor: &Visitor, source: Asker) -> Self {
        Self { app, asker: visitor.holder().cloned().map_or(source, Asker::Person) }
    }

    /// The work stops when the client hangs up.
    fn stream(self, lines: Lines) -> Response {
        let (sender, mut written) = mpsc::unbounded_channel();
        let job = move |stop: &Stop| lines(stop, &mut |line| drop(sender.send(line)));
        let (ending, ended) = tokio::sync::oneshot::channel();
        let work = self
            .app
            .services
            .thinkers
            .think(self.asker, Work::Review, job)
            .map(|result| drop(ending.send(result)));
        let refusal = ended.into_stream().filter_map(async |result| Some(to_json(&result.ok()?.err()?)));
        let lines = stream::poll_fn(move |context| written.poll_recv(context)).chain(refusal);
        let lines = stream::select(work.into_stream().filter_map(async |()| None), lines);
        let body = Body::from_stream(lines.map(|line| Ok::<_, Infallible>(line + "\n")));
        // The second header keeps nginx from holding the progress back.
        ([(header::CONTENT_TYPE.as_str(), "application/x-ndjson"), ("x-accel-buffering", "no")], body)
            .into_response()
    }
}
