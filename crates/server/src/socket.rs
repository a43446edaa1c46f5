//! One browser's socket. It alone waits for its client, so a slow one holds up nobody else.

use std::sync::Arc;
use std::time::{Duration, Instant};

use axum::body::Bytes;
use axum::extract::ws::{Message, Utf8Bytes, WebSocket, WebSocketUpgrade};
use axum::response::Response;
use futures_util::SinkExt;
use parlour_api::limits::MESSAGE_BYTES;
use parlour_api::{Client, Code, Incoming, Outgoing, Problem, Unreadable, Visitor, invalid, to_json};
use tokio::sync::mpsc;
use tokio::time::{sleep_until, timeout};

use crate::app::App;
use crate::limits;
use crate::rate::Bucket;
use crate::room::{Attention, Guest, Place};
use crate::sync::{shutting_down, until_closing};

pub(crate) fn upgrade(
    app: Arc<App>,
    table: String,
    visitor: Visitor,
    request: WebSocketUpgrade,
) -> Result<Response, Problem> {
    let permit = Arc::clone(&app.sockets).try_acquire_owned().map_err(|_| {
        Code::Busy.because(format!("the server has its limit of {} sockets", limits::SOCKETS))
    })?;
    // The default buffers would cost a quarter of a megabyte for each socket.
    let request = request.read_buffer_size(1024).write_buffer_size(16 << 10);
    // What is only somewhat too long is read, so that the refusal can be delivered.
    let request = request.max_message_size(16 * MESSAGE_BYTES).max_frame_size(16 * MESSAGE_BYTES);
    Ok(request.on_upgrade(async move |socket| {
        let mut closing = app.closing.subscribe();
        let mut socket = Socket {
            wire: socket,
            allowance: Bucket::full(Instant::now()),
            promised: None,
            is_hidden: false,
        };
        let end = tokio::select! {
            Err(end) = socket.converse(&app, &table, visitor) => end,
            () = until_closing(&mut closing) => End::Because(shutting_down()),
        };
        socket.close(end).await;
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

async fn in_time(sending: impl Future<Output = Result<(), axum::Error>>) -> Result<(), End> {
    timeout(limits::PATIENCE, sending).await.ok().and_then(Result::ok).ok_or(End::Gone)
}

struct Socket {
    wire: WebSocket,
    allowance: Bucket,
    /// Within what time it has promised each next sign of life.
    promised: Option<Duration>,
    is_hidden: bool,
}

impl Socket {
    async fn converse(&mut self, app: &App, table: &str, visitor: Visitor) -> Result<(), End> {
        let (key, has_curtain) = timeout(limits::PATIENCE, self.hello()).await.map_err(|_| End::Gone)??;
        let mut relinked = app.relinked.subscribe();
        let visitor = app.services.identify(visitor, key.as_deref()).await?;
        let (outbox, mut outgoing) = mpsc::channel(limits::BACKLOG);
        let place = app
            .rooms
            .enter(table, Guest::new(Client::new(visitor.clone(), table, has_curtain), outbox))
            .await?;
        let (mut heard, mut pinged, mut attention) = (tokio::time::Instant::now(), false, Attention::Looking);
        loop {
            let overdue = self
                .promised
                .filter(|_| attention != Attention::Silent)
                .map(|promised| heard + promised + limits::LATENESS);
            tokio::select! {
                biased;
                holder = relinked.recv() => {
                    // One that has missed some names may have missed its own.
                    if holder.ok().is_none_or(|holder| visitor.person.is(&holder) || visitor.key == Some(holder)) {
                        return Err(Code::Busy.because("this key's devices have changed; reconnect").into());
                    }
                }
                text = outgoing.recv() => {
                    let behind = || Code::Busy.because("this connection fell behind; reconnect to catch up");
                    // A state and the answer that follows it share a packet.
                    let mut next = Some(text.ok_or_else(behind)?);
                    while let Some(text) = next {
                        in_time(self.wire.feed(Message::Text(text?))).await?;
                        next = outgoing.try_recv().ok();
                    }
                    in_time(self.wire.flush()).await?;
                }
                text = self.receive() => {
                    (heard, pinged) = (tokio::time::Instant::now(), false);
                    if let Some(text) = text? {
                        self.handle(&text, &place).await?;
                    }
                    let told = if self.is_hidden { Attention::Hidden } else { Attention::Looking };
                    if std::mem::replace(&mut attention, told) != told {
                        place.set_attention(told).await;
                    }
                }
                () = sleep_until(overdue.unwrap_or(heard)), if overdue.is_some() => {
                    attention = Attention::Silent;
                    place.set_attention(attention).await;
                }
                () = sleep_until(heard + limits::SILENCE * (1 + u32::from(pinged))) => {
                    if std::mem::replace(&mut pinged, true) {
                        return Err(End::Gone);
                    }
                    self.send(Message::Ping(Bytes::new())).await?;
                }
            }
        }
    }

    async fn hello(&mut self) -> Result<(Option<String>, bool), End> {
        loop {
            let Some(text) = self.receive().await? else { continue };
            return match Incoming::parse(&text).map_err(|unreadable| unreadable.problem)? {
                Incoming::Hello { key, curtain } => Ok((key, curtain == Some(true))),
                _ => Err(invalid("the first message must be a hello").into()),
            };
        }
    }

    async fn handle(&mut self, text: &str, place: &Place) -> Result<(), End> {
        let answer = match Incoming::parse(text) {
            Ok(Incoming::Order(order)) => return Ok(place.order(order).await?),
            Ok(Incoming::Ping { next_ms, hidden }) => {
                self.is_hidden = hidden == Some(true);
                self.promised = next_ms.map(|next_ms| Duration::from_millis(next_ms).min(limits::SILENCE));
                Outgoing::Pong
            }
            Ok(Incoming::Hello { .. }) => return Err(invalid("a socket has only one hello").into()),
            Err(Unreadable { id: Some(id), problem }) => Outgoing::Refused { id, problem },
            Err(Unreadable { id: None, problem }) => return Err(problem.into()),
        };
        self.send(Message::text(to_json(&answer))).await
    }

    /// The next text, or `None` for a mere sign of life.
    async fn receive(&mut self) -> Result<Option<Utf8Bytes>, End> {
        let message = self.wire.recv().await.ok_or(End::Gone)?.map_err(|_| End::Gone)?;
        self.allowance.take(limits::MESSAGES_OF_A_SOCKET, Instant::now())?;
        match message {
            Message::Text(text) => Ok(Some(text)),
            Message::Ping(_) | Message::Pong(_) => Ok(None),
            Message::Binary(_) => Err(invalid("messages are JSON text, not binary").into()),
            Message::Close(_) => Err(End::Gone),
        }
    }

    async fn send(&mut self, message: Message) -> Result<(), End> {
        in_time(self.wire.send(message)).await
    }

    async fn close(mut self, end: End) {
        let goodbye = async {
            if let End::Because(problem) = end {
                tracing::debug!(code = ?problem.code, "closing a socket");
                let _ = self.wire.send(Message::text(to_json(&Outgoing::Error(problem)))).await;
            }
            let _ = self.wire.send(Message::Close(None)).await;
            // Closing with unread input would reset the connection, and the client might lose the reason.
            while let Some(Ok(_)) = self.wire.recv().await {}
        };
        let _ = timeout(limits::SHUTDOWN / 3, goodbye).await;
    }
}
