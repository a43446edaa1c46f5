//! Just enough of a browser.

use std::net::SocketAddr;

use anyhow::{Context, Result, bail};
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

pub(crate) async fn post(address: SocketAddr, key: &str, path: &str, body: &Value) -> Result<Value> {
    let body = body.to_string();
    let head = format!("Host: {address}\r\nAuthorization: Bearer {key}\r\nContent-Length: {}", body.len());
    let mut stream = TcpStream::connect(address).await.context(Disconnected)?;
    let request = format!("POST {path} HTTP/1.0\r\n{head}\r\n\r\n{body}");
    stream.write_all(request.as_bytes()).await.context(Disconnected)?;
    let mut answer = String::new();
    stream.read_to_string(&mut answer).await.context(Disconnected)?;
    serde_json::from_str(answer.split_once("\r\n\r\n").context(Disconnected)?.1).context(Disconnected)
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
