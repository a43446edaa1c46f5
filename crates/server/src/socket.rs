//! One browser's socket. It alone waits for its client, so a slow one holds up nobody else.

use std::sync::Arc;
use std::time::Instant;

use axum::body::Bytes;
use axum::extract::ws::{Message, Utf8Bytes, WebSocket, WebSocketUpgrade};
use axum::extract::{State, ws};
use axum::response::Response;
use tokio::sync::mpsc;
use tokio::time::{sleep, timeout};

use crate::app::{App, until_closing};
use crate::identity::Visitor;
use crate::limits;
use crate::message::{self, Incoming, Outgoing, Unreadable};
use crate::problem::{Code, Problem, invalid};
use crate::rate::Bucket;
use crate::room::{Presence, Rooms};
use crate::routes::Segments;

pub(crate) async fn upgrade(
    State(app): State<Arc<App>>,
    Segments(table): Segments<String>,
    visitor: Visitor,
    request: Result<WebSocketUpgrade, ws::rejection::WebSocketUpgradeRejection>,
) -> Result<Response, Problem> {
    let permit = Arc::clone(&app.sockets).try_acquire_owned().map_err(|_| {
        Code::Busy.because(format!("the server has its limit of {} sockets", limits::SOCKETS))
    })?;
    // The default buffers would cost a quarter of a megabyte for each socket.
    let request = request.map_err(invalid)?.read_buffer_size(1024).write_buffer_size(0);
    // What is only somewhat too long is read, so that the refusal can be delivered.
    let request =
        request.max_message_size(16 * limits::MESSAGE_BYTES).max_frame_size(16 * limits::MESSAGE_BYTES);
    Ok(request.on_upgrade(async move |socket| {
        let mut closing = app.closing.subscribe();
        let mut client = Client { socket, allowance: Bucket::full(Instant::now()) };
        let end = tokio::select! {
            Err(end) = client.converse(&app, &table, visitor) => end,
            () = until_closing(&mut closing) => End::Because(Problem::closing()),
        };
        client.close(end).await;
        drop(permit);
    }))
}

enum End {
    Gone,
    Because(Problem),
}

impl From<Problem> for End {
    fn from(problem: Problem) -> Self {
        Self::Because(problem)
    }
}

struct Client {
    socket: WebSocket,
    allowance: Bucket,
}

impl Client {
    async fn converse(&mut self, app: &Arc<App>, table: &str, visitor: Visitor) -> Result<(), End> {
        let key = timeout(limits::PATIENCE, self.hello()).await.map_err(|_| End::Gone)??;
        let visitor = visitor.showing(key.as_deref(), &app.owners)?;
        let (outbox, mut outgoing) = mpsc::channel(limits::BACKLOG);
        let presence = Rooms::enter(app, table, visitor, outbox).await?;
        let mut silence = std::pin::pin!(sleep(limits::SILENCE));
        let mut pinged = false;
        loop {
            tokio::select! {
                biased;
                text = outgoing.recv() => {
                    let behind = || Code::Busy.because("this connection fell behind; reconnect to catch up");
                    self.send(Message::Text(text.ok_or_else(behind)?)).await?;
                }
                text = self.receive() => {
                    silence.as_mut().reset(tokio::time::Instant::now() + limits::SILENCE);
                    pinged = false;
                    if let Some(text) = text? {
                        self.handle(&text, &presence).await?;
                    }
                }
                () = &mut silence => {
                    if std::mem::replace(&mut pinged, true) {
                        return Err(End::Gone);
                    }
                    silence.as_mut().reset(tokio::time::Instant::now() + limits::SILENCE);
                    self.send(Message::Ping(Bytes::new())).await?;
                }
            }
        }
    }

    async fn hello(&mut self) -> Result<Option<String>, End> {
        loop {
            let Some(text) = self.receive().await? else { continue };
            return match message::parse(&text).map_err(|unreadable| unreadable.problem)? {
                Incoming::Hello { key } => Ok(key),
                _ => Err(invalid("the first message must be a hello").into()),
            };
        }
    }

    async fn handle(&mut self, text: &str, presence: &Presence) -> Result<(), End> {
        let answer = match message::parse(text) {
            Ok(Incoming::Order(order)) => return Ok(presence.order(order).await?),
            Ok(Incoming::Ping) => Outgoing::Pong.text(),
            Ok(Incoming::Hello { .. }) => return Err(invalid("a socket has only one hello").into()),
            Err(Unreadable { id: Some(id), problem }) => {
                Outgoing::Refused { id: &id, problem: &problem }.text()
            }
            Err(Unreadable { id: None, problem }) => return Err(problem.into()),
        };
        self.send(Message::Text(answer)).await
    }

    /// The next text, or `None` for a mere sign of life.
    async fn receive(&mut self) -> Result<Option<Utf8Bytes>, End> {
        let message = self.socket.recv().await.ok_or(End::Gone)?.map_err(|_| End::Gone)?;
        self.allowance.take(limits::MESSAGES_OF_A_SOCKET, "messages", Instant::now())?;
        match message {
            Message::Text(text) => Ok(Some(text)),
            Message::Ping(_) | Message::Pong(_) => Ok(None),
            Message::Binary(_) => Err(invalid("messages are JSON text, not binary").into()),
            Message::Close(_) => Err(End::Gone),
        }
    }

    async fn send(&mut self, message: Message) -> Result<(), End> {
        timeout(limits::PATIENCE, self.socket.send(message)).await.ok().and_then(Result::ok).ok_or(End::Gone)
    }

    async fn close(mut self, end: End) {
        let goodbye = async {
            if let End::Because(problem) = end {
                tracing::debug!(code = ?problem.code, "closing a socket");
                let _ = self.socket.send(Message::Text(Outgoing::Error(&problem).text())).await;
            }
            let _ = self.socket.send(Message::Close(None)).await;
            // Closing with unread input would reset the connection, and the client might lose the reason.
            while let Some(Ok(_)) = self.socket.recv().await {}
        };
        let _ = timeout(limits::SHUTDOWN / 3, goodbye).await;
    }
}
