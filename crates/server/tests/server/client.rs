//! A plain, blocking browser. The tests of the `serve` command use it too.

use std::io::{Read, Write};
use std::net::TcpStream;
use std::sync::atomic::{AtomicU64, Ordering};
use std::time::Duration;

use serde_json::{Value, json};
use tungstenite::{Message, WebSocket};

/// Only a broken server takes this long, however busy the machine.
pub(crate) const PATIENCE: Duration = Duration::from_mins(1);

fn fresh_number() -> u64 {
    static COUNT: AtomicU64 = AtomicU64::new(0);
    COUNT.fetch_add(1, Ordering::Relaxed)
}

#[derive(Clone)]
pub(crate) struct Browser {
    pub(crate) port: u16,
    pub(crate) key: String,
}

#[derive(Debug)]
pub(crate) struct Answer {
    pub(crate) status: u16,
    pub(crate) head: String,
    pub(crate) body: Vec<u8>,
}

impl Browser {
    pub(crate) fn new(port: u16) -> Self {
        Self { port, key: format!("c0ffee{:026x}", fresh_number()) }
    }

    pub(crate) fn connect(&self) -> TcpStream {
        let stream = TcpStream::connect(("127.0.0.1", self.port)).unwrap();
        stream.set_read_timeout(Some(PATIENCE)).unwrap();
        stream.set_nodelay(true).unwrap();
        stream
    }

    /// `headers` replace the usual ones. HTTP/1.0 spares us chunks.
    pub(crate) fn request(&self, line: &str, headers: &[(&str, &str)], body: &[u8]) -> Answer {
        let (host, bearer) = (format!("127.0.0.1:{}", self.port), format!("Bearer {}", self.key));
        let usual = [("Host", &*host), ("Authorization", &*bearer)];
        let usual = usual.iter().filter(|(name, _)| headers.iter().all(|(other, _)| other != name));
        let lines: Vec<_> =
            usual.chain(headers).map(|(name, value)| format!("{name}: {value}\r\n")).collect();
        let head = format!("{line} HTTP/1.0\r\n{}Content-Length: {}\r\n\r\n", lines.concat(), body.len());
        let mut stream = self.connect();
        stream.write_all(&[head.as_bytes(), body].concat()).unwrap();
        let mut bytes = Vec::new();
        stream.read_to_end(&mut bytes).unwrap();
        let body = bytes.split_off(bytes.windows(4).position(|end| end == b"\r\n\r\n").unwrap() + 4);
        let head = String::from_utf8(bytes).unwrap();
        Answer { status: head[9..12].parse().unwrap(), head, body }
    }

    pub(crate) fn get(&self, path: &str) -> Answer {
        self.request(&format!("GET {path}"), &[], b"")
    }

    pub(crate) fn post(&self, path: &str, body: &Value) -> Answer {
        self.request(&format!("POST {path}"), &[], body.to_string().as_bytes())
    }

    /// Makes a table, and gives its id.
    #[track_caller]
    pub(crate) fn create(&self, table: &Value) -> String {
        self.post("/api/tables", table).id()
    }

    /// A socket that has not yet said hello.
    pub(crate) fn dial(&self, table: &str) -> Socket {
        let url = format!("ws://127.0.0.1:{}/api/tables/{table}/socket", self.port);
        let (wire, _) = tungstenite::client(url, self.connect()).unwrap();
        Socket { wire, state: Value::Null, heard: Vec::new() }
    }

    pub(crate) fn open(&self, table: &str) -> Socket {
        let mut socket = self.dial(table);
        socket.send(&json!({"type": "hello", "key": self.key}));
        socket.wait_for("presence");
        socket
    }
}

impl Answer {
    pub(crate) fn text(&self) -> String {
        String::from_utf8_lossy(&self.body).into_owned()
    }

    pub(crate) fn header(&self, name: &str) -> Option<&str> {
        self.head.lines().find_map(|line| line.strip_prefix(name)?.strip_prefix(": "))
    }

    /// The JSON of a success.
    #[track_caller]
    pub(crate) fn json(&self) -> Value {
        assert!(self.status < 300, "{} {}", self.status, self.text());
        serde_json::from_slice(&self.body).unwrap()
    }

    #[track_caller]
    pub(crate) fn id(&self) -> String {
        self.json()["id"].as_str().unwrap().to_owned()
    }

    #[track_caller]
    pub(crate) fn refused(&self, status: u16, cause: &str) {
        assert_eq!(self.status, status, "{}", self.text());
        let problem: Value = serde_json::from_slice(&self.body).unwrap();
        assert!(problem["error"].as_str().unwrap().contains(cause), "expected {cause:?} in {problem}");
    }
}

pub(crate) struct Socket {
    pub(crate) wire: WebSocket<TcpStream>,
    /// The latest state that has been read.
    pub(crate) state: Value,
    pub(crate) heard: Vec<Value>,
}

/// The answer to a command, or the reason for a close.
#[derive(Debug)]
#[must_use]
pub(crate) struct Verdict(pub(crate) Value);

impl Socket {
    pub(crate) fn send(&mut self, message: &Value) {
        self.wire.send(Message::text(message.to_string())).unwrap();
    }

    #[track_caller]
    pub(crate) fn until(&mut self, wanted: impl Fn(&Value) -> bool) -> Value {
        loop {
            let read =
                self.wire.read().unwrap_or_else(|error| panic!("{error} after {:?}", self.heard.last()));
            let Message::Text(text) = read else { continue };
            let message: Value = serde_json::from_str(&text).unwrap();
            if message["type"] == "state" {
                self.state = message.clone();
            }
            self.heard.push(message.clone());
            if wanted(&message) {
                return message;
            }
        }
    }

    #[track_caller]
    pub(crate) fn wait_for(&mut self, kind: &str) -> Value {
        self.until(|message| message["type"] == kind)
    }

    /// Reads on until the state is as wanted, which it may already be.
    #[track_caller]
    pub(crate) fn reach(&mut self, wanted: impl Fn(&Value) -> bool) {
        if !wanted(&self.state) {
            self.until(|message| message["type"] == "state" && wanted(message));
        }
    }

    pub(crate) fn catch_up_with(&mut self, other: &Self) {
        self.reach(|state| state["seq"].as_u64() >= other.state["seq"].as_u64());
    }

    /// Sends a command, with a fresh `id` and the latest `seq` unless it has its own.
    #[track_caller]
    pub(crate) fn order(&mut self, mut command: Value) -> Verdict {
        let fields = command.as_object_mut().unwrap();
        fields.entry("id").or_insert(fresh_number().to_string().into());
        fields.entry("seq").or_insert(self.state["seq"].clone());
        self.send(&command);
        Verdict(self.until(|message| message["id"] == command["id"]))
    }

    #[track_caller]
    pub(crate) fn act(&mut self, action: &str) -> Verdict {
        self.order(json!({"type": "act", "action": action}))
    }

    pub(crate) fn closed(&mut self) -> Verdict {
        Verdict(self.wait_for("error"))
    }

    pub(crate) fn history(&self) -> &Value {
        &self.state["view"]["history"]
    }

    pub(crate) fn legal(&self) -> Vec<String> {
        serde_json::from_value(self.state["view"]["legal"].clone()).unwrap()
    }
}

impl Verdict {
    #[track_caller]
    pub(crate) fn ok(self) {
        assert_eq!(self.0["type"], "ack", "{}", self.0);
    }

    #[track_caller]
    pub(crate) fn refused(self, code: &str, cause: &str) {
        assert_eq!(self.0["code"], code, "{}", self.0);
        assert!(self.0["error"].as_str().unwrap().contains(cause), "expected {cause:?} in {}", self.0);
    }
}
