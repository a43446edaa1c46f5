//! Just enough of a browser.

use std::net::SocketAddr;

use anyhow::{Context, Result, bail, ensure};
use futures_util::{SinkExt, StreamExt};
use serde::Deserialize;
use serde_json::value::RawValue;
use serde_json::{Value, json};
use thiserror::Error;
use tokio::io::{AsyncReadExt, AsyncWriteExt};
use tokio::net::TcpStream;
use tokio_tungstenite::{WebSocketStream, client_async_with_config};
use tungstenite::Message;
use tungstenite::protocol::WebSocketConfig;

/// The one failure that killing the server excuses.
#[derive(Debug, Error)]
#[error("the connection was lost")]
pub(crate) struct Disconnected;

/// The body of the answer to `route`, such as `GET /health`.
pub(crate) async fn request(address: SocketAddr, key: &str, route: &str, body: &str) -> Result<Vec<u8>> {
    let gzip =
        if route.contains("/api/") || route.contains("/health") { "" } else { "Accept-Encoding: gzip\r\n" };
    let head =
        format!("Host: {address}\r\nAuthorization: Bearer {key}\r\n{gzip}Content-Length: {}", body.len());
    let mut stream = TcpStream::connect(address).await.context(Disconnected)?;
    stream
        .write_all(format!("{route} HTTP/1.0\r\n{head}\r\n\r\n{body}").as_bytes())
        .await
        .context(Disconnected)?;
    let mut answer = Vec::new();
    stream.read_to_end(&mut answer).await.context(Disconnected)?;
    let body =
        answer.split_off(answer.windows(4).position(|end| end == b"\r\n\r\n").context(Disconnected)? + 4);
    ensure!(answer.get(9) == Some(&b'2'), "{route} was refused: {}", String::from_utf8_lossy(&body));
    Ok(body)
}

/// Makes a table by `route`, and gives its id.
pub(crate) async fn create(address: SocketAddr, key: &str, route: &str, body: &str) -> Result<String> {
    let answer: Value =
        serde_json::from_slice(&request(address, key, route, body).await?).context(Disconnected)?;
    Ok(answer["id"].as_str().context("no table was made")?.to_owned())
}

#[derive(Deserialize)]
struct Heard {
    #[serde(rename = "type")]
    kind: String,
    #[serde(default)]
    seq: u32,
    view: Option<View>,
    error: Option<String>,
}

#[derive(Default, Deserialize)]
pub(crate) struct View {
    pub(crate) legal: Vec<String>,
    pub(crate) history: Box<RawValue>,
}

pub(crate) struct Socket {
    stream: WebSocketStream<TcpStream>,
    pub(crate) seq: u32,
    pub(crate) view: View,
}

impl Socket {
    pub(crate) async fn open(address: SocketAddr, table: &str, key: &str) -> Result<Self> {
        let stream = TcpStream::connect(address).await.context(Disconnected)?;
        stream.set_nodelay(true).context(Disconnected)?;
        let url = format!("ws://{address}/api/tables/{table}/socket");
        let config = WebSocketConfig::default().read_buffer_size(8 << 10);
        let (stream, _) = client_async_with_config(url, stream, Some(config)).await.context(Disconnected)?;
        let mut socket = Self { stream, seq: 0, view: View::default() };
        socket.send(&json!({"type": "hello", "key": key})).await?;
        socket.reach(1).await?;
        Ok(socket)
    }

    pub(crate) async fn send(&mut self, message: &Value) -> Result<()> {
        self.stream.send(Message::text(message.to_string())).await.context(Disconnected)
    }

    pub(crate) async fn reach(&mut self, seq: u32) -> Result<()> {
        while self.seq < seq {
            self.hear().await?;
        }
        Ok(())
    }

    pub(crate) async fn acknowledgement(&mut self) -> Result<()> {
        while self.hear().await? != "ack" {}
        Ok(())
    }

    /// Takes in one message, and gives its type.
    async fn hear(&mut self) -> Result<String> {
        let message = self.stream.next().await.context(Disconnected)?.context(Disconnected)?;
        let Message::Text(text) = message else { return Ok(String::new()) };
        let Heard { kind, seq, view, error } = serde_json::from_str(&text)?;
        if let Some(error) = error {
            bail!("the server refused: {error}");
        }
        if let Some(view) = view {
            (self.seq, self.view) = (seq, view);
        }
        Ok(kind)
    }
}
