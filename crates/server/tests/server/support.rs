//! A server of the test's own, and tables that many tests start from.

use std::path::{Path, PathBuf};
use std::thread::JoinHandle;
use std::time::{Duration, Instant};

use parlour_server::{Config, Server, Stopper};
use serde_json::{Value, json};
use tempfile::TempDir;

use crate::client::{Answer, Browser, PATIENCE, Socket};

pub(crate) struct TestServer {
    running: Running,
    pub(crate) folder: TempDir,
}

struct Running {
    port: u16,
    owner_secret: String,
    stopper: Stopper,
    thread: Option<JoinHandle<()>>,
}

impl Running {
    fn start(database: PathBuf) -> Self {
        let mut config = Config::default();
        (config.port, config.database) = (Some(0), Some(database));
        let server = Server::bind(&config).unwrap();
        Self {
            port: server.url().rsplit(':').next().unwrap().parse().unwrap(),
            owner_secret: server.owner_url().rsplit('=').next().unwrap().to_owned(),
            stopper: server.stopper(),
            thread: Some(std::thread::spawn(|| server.run())),
        }
    }

    fn stop(&mut self) {
        self.stopper.stop();
        self.thread.take().map(JoinHandle::join).transpose().unwrap();
    }
}

impl TestServer {
    pub(crate) fn new() -> Self {
        let folder = TempDir::new().unwrap();
        Self { running: Running::start(folder.path().join("games.db")), folder }
    }

    /// A server on a copy of a database.
    pub(crate) fn of_copy(database: &Path) -> Self {
        let folder = TempDir::new().unwrap();
        std::fs::copy(database, folder.path().join("games.db")).unwrap();
        Self { running: Running::start(folder.path().join("games.db")), folder }
    }

    pub(crate) fn database(&self) -> PathBuf {
        self.folder.path().join("games.db")
    }

    pub(crate) fn owner_secret(&self) -> &str {
        &self.running.owner_secret
    }

    pub(crate) fn browser(&self) -> Browser {
        Browser::new(self.running.port)
    }

    pub(crate) fn owner(&self) -> Browser {
        let owner = self.browser();
        owner.post("/api/owner", &json!({"secret": self.owner_secret()})).json();
        owner
    }

    /// The same browser, pointed at the server as it runs now.
    pub(crate) fn returning(&self, browser: &Browser) -> Browser {
        Browser { port: self.running.port, key: browser.key.clone() }
    }

    pub(crate) fn restart(&mut self) {
        self.running.stop();
        self.running = Running::start(self.database());
    }

    /// A table of Ann and Bob, each in a browser of their own. `table` needs no seats.
    pub(crate) fn pair(&self, mut table: Value) -> Pair {
        table["seats"] = json!([{"kind": "here", "name": "Ann"}, {"kind": "invited"}]);
        let browsers = [self.browser(), self.browser()];
        let id = browsers[0].create(&table);
        let (mut ann, mut bob) = (browsers[0].open(&id), browsers[1].open(&id));
        bob.order(json!({"type": "sit", "name": "Bob"})).ok();
        ann.catch_up_with(&bob);
        Pair { id, ann, bob, browsers }
    }
}

impl Drop for TestServer {
    fn drop(&mut self) {
        self.running.stop();
    }
}

pub(crate) struct Pair {
    pub(crate) id: String,
    pub(crate) ann: Socket,
    pub(crate) bob: Socket,
    pub(crate) browsers: [Browser; 2],
}

impl Pair {
    /// Plays the actions, each from the browser whose turn it is.
    #[track_caller]
    pub(crate) fn play(&mut self, actions: &str) {
        for action in actions.split_whitespace() {
            self.mover().act(action).ok();
            self.settle();
        }
    }

    pub(crate) fn mover(&mut self) -> &mut Socket {
        if self.ann.legal().is_empty() { &mut self.bob } else { &mut self.ann }
    }

    pub(crate) fn settle(&mut self) {
        self.ann.catch_up_with(&self.bob);
        self.bob.catch_up_with(&self.ann);
    }
}

pub(crate) fn delete(browser: &Browser, path: &str) -> Answer {
    browser.request(&format!("DELETE {path}"), &[], b"")
}

pub(crate) fn against(game: &str, opponent: &str) -> Value {
    let seats = json!([{"kind": "here", "name": "Ann"}, {"kind": "computer", "opponent": opponent}]);
    json!({"game": game, "seats": seats, "pace_ms": 0, "seed": 1})
}

pub(crate) fn shared_screen(game: &str) -> Value {
    json!({"game": game, "seats": [{"kind": "here", "name": "Ann"}, {"kind": "here", "name": "Bob"}], "seed": 1})
}

pub(crate) fn with(mut object: Value, key: &str, value: impl Into<Value>) -> Value {
    object[key] = value.into();
    object
}

/// Whether the viewer must act, or the game is over.
pub(crate) fn is_at_rest(state: &Value) -> bool {
    state["status"] == "over" || state["view"]["legal"] != json!([])
}

#[track_caller]
pub(crate) fn eventually(mut holds: impl FnMut() -> bool) {
    let start = Instant::now();
    while !holds() {
        assert!(start.elapsed() < PATIENCE, "it never came about");
        std::thread::sleep(Duration::from_millis(10));
    }
}

/// JSON for a snapshot: a line for each field, without what differs from run to run.
pub(crate) fn pinned(value: &Value) -> String {
    let steady = steady(value);
    let lines: Vec<_> =
        steady.as_object().unwrap().iter().map(|(key, value)| format!("{key}: {value}")).collect();
    lines.join("\n")
}

fn steady(value: &Value) -> Value {
    let field = |(key, value): (&String, &Value)| match key.as_str() {
        "id" | "link" | "started_ms" | "updated_ms" => (key.clone(), json!("*")),
        _ => (key.clone(), steady(value)),
    };
    match value {
        Value::Object(fields) => fields.iter().map(field).collect(),
        Value::Array(items) => items.iter().map(steady).collect(),
        other => other.clone(),
    }
}
