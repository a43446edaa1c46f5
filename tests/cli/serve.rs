//! `parlour serve` as a process. Its routes are tested with the server's own crate.

#[expect(dead_code, reason = "the server's tests use the rest")]
#[path = "../../crates/server/tests/server/client.rs"]
pub(crate) mod client;

use std::io::{BufRead, BufReader};
use std::process::Child;

use serde_json::{Value, json};

use crate::support::Home;
use client::Browser;

pub(crate) struct Serving {
    child: Child,
    welcome: String,
    pub(crate) port: u16,
}

impl Serving {
    pub(crate) fn start(home: &Home, flags: &[&str]) -> Self {
        Self::of(&mut home.command(&[&["serve", "--port", "0"], flags].concat()))
    }

    fn of(command: &mut std::process::Command) -> Self {
        let mut child = command.spawn().unwrap();
        let (mut out, mut welcome) = (BufReader::new(child.stdout.as_mut().unwrap()), String::new());
        while !welcome.contains("Ctrl-C") && !welcome.contains('}') {
            assert_ne!(out.read_line(&mut welcome).unwrap(), 0, "the server ended after {welcome:?}");
        }
        let after_host = welcome.split("http://127.0.0.1:").nth(1).unwrap();
        let port = after_host.split(|c: char| !c.is_ascii_digit()).next().unwrap().parse().unwrap();
        Self { child, welcome, port }
    }

    /// A browser that has opened the owner's address.
    pub(crate) fn owner(&self) -> Browser {
        let browser = Browser::new(self.port);
        let secret = self.welcome.split("#owner=").nth(1).unwrap().lines().next().unwrap();
        assert_eq!(browser.post("/api/owner", &json!({"secret": secret})).json(), json!({"owner": true}));
        browser
    }
}

impl Drop for Serving {
    fn drop(&mut self) {
        let _ = self.child.kill().and_then(|()| self.child.wait());
    }
}

fn shared_screen() -> Value {
    json!({"game": "four", "seats": [{"kind": "here", "name": "Ann"}, {"kind": "here", "name": "Bob"}]})
}

#[test]
fn by_default_it_answers_only_this_computer_and_prints_the_owners_secret() {
    let home = Home::new();
    let server = Serving::start(&home, &[]);
    assert!(server.welcome.contains("add --lan") && !server.welcome.contains('█'));
    let browser = Browser::new(server.port);
    browser.request("GET /health", &[("Host", "192.168.1.5")], b"").refused(403, "host name");
    server.owner();
}

#[test]
fn lan_prints_a_qr_code_and_links_name_the_address_on_the_network() {
    let home = Home::new();
    let server = Serving::start(&home, &["--lan"]);
    let (browser, table) = (Browser::new(server.port), shared_screen().to_string());
    let link = |host: &str| {
        let created = browser.request("POST /api/tables", &[("Host", host)], table.as_bytes()).json();
        created["link"].as_str().unwrap().to_owned()
    };
    assert!(link("192.168.1.5:80").starts_with("http://192.168.1.5:80/t/"));
    match server.welcome.split("Friends open ").nth(1).and_then(|rest| rest.split(' ').next()) {
        Some(url) => assert!(server.welcome.contains('█') && link("localhost").starts_with(url)),
        None => assert!(server.welcome.contains("on no network")),
    }
}

#[test]
fn behind_a_proxy_links_name_the_public_address() {
    let home = Home::new();
    let server = Serving::start(&home, &["--url", "https://games.example", "--json"]);
    let headers = [("Host", "games.example"), ("Origin", "https://games.example")];
    let created = Browser::new(server.port).request(
        "POST /api/tables",
        &headers,
        shared_screen().to_string().as_bytes(),
    );
    assert_eq!(created.json()["link"], format!("https://games.example/t/{}", created.id()));
}

#[test]
fn an_acknowledged_action_survives_a_kill_and_the_terminal_sees_it() {
    let home = Home::new();
    let mut server = Serving::start(&home, &[]);
    let mut browser = Browser::new(server.port);
    let id = browser.create(&shared_screen());
    for column in ["1", "2", "3"] {
        browser.open(&id).act(column).ok();
        drop(server);
        server = Serving::start(&home, &[]);
        browser.port = server.port;
    }
    assert_eq!(browser.open(&id).history(), &json!(["1", "2", "3"]));
    assert!(home.run(&["resume"], "4\n").ok().contains("Bob plays 4."));
    assert_eq!(home.run(&["export"], "").json()["actions"], json!(["1", "2", "3", "4"]));
}

#[cfg(unix)]
#[test]
fn a_signal_ends_it_with_a_goodbye_and_a_log_that_holds_no_secret() {
    let home = Home::new();
    let mut server = Serving::start(&home, &["--json", "--db", "club.db"]);
    let browser = Browser::new(server.port);
    let id = browser.create(&shared_screen());
    let mut socket = browser.open(&id);
    let signal =
        std::process::Command::new("sh").args(["-c", &format!("kill {}", server.child.id())]).status();
    assert!(signal.unwrap().success());
    socket.closed().refused("busy", "shutting down");
    drop(socket);

    let log = std::io::read_to_string(server.child.stderr.take().unwrap()).unwrap();
    assert!(server.child.wait().unwrap().success());
    let messages: Vec<_> =
        log.lines().map(|line| serde_json::from_str::<Value>(line).unwrap()["message"].clone()).collect();
    assert_eq!(messages, ["new table", "shutting down"]);
    assert!(!log.contains(&id) && !log.contains(&browser.key));
    assert!(home.path().join("club.db").exists() && !home.path().join("parlour.db").exists());
}

#[test]
fn what_keeps_it_from_starting_is_named() {
    let home = Home::new();
    let taken = std::net::TcpListener::bind("127.0.0.1:0").unwrap();
    let port = taken.local_addr().unwrap().port().to_string();
    home.run(&["serve", "--port", &port], "").refused(1, &format!("cannot listen on 127.0.0.1:{port}"));
    home.run(&["serve", "--bind", "127.0.0.1:80"], "").refused(2, "the port goes in --port");
    home.run(&["serve", "--url", "https://games.example/path"], "").refused(2, "with no path");

    let notes = "These notes are not a database. ".repeat(10);
    std::fs::write(home.path().join("notes.txt"), &notes).unwrap();
    home.run(&["serve", "--port", "0", "--db", "notes.txt"], "").refused(1, "left untouched");
    assert_eq!(std::fs::read_to_string(home.path().join("notes.txt")).unwrap(), notes);
}

#[test]
fn a_table_in_a_version_1_database_keeps_its_link_its_seat_and_its_clock() {
    let home = crate::promises::home_with_version_1_database();
    let server = Serving::start(&home, &[]);
    let host = Browser { port: server.port, key: "00112233445566778899aabbccddeeff".to_owned() };
    let state = host.get("/api/tables/14d83a7ce879bcbddf93").json();
    assert_eq!([&state["you"]["seats"], &state["view"]["history"]], [&json!([1]), &json!(["4", "4"])]);
    assert_eq!(
        [&state["seats"][1]["kind"], &state["clocks"]["left_ms"][0]],
        [&json!("open"), &json!(300_000)]
    );
}

#[test]
fn a_tournament_is_shown_as_it_goes_and_its_games_open_without_being_stored() {
    let home = Home::new();
    home.run(&["serve", "--port=0", "--arena=nowhere"], "").refused(1, "nowhere");
    home.arena("four ada=easy bo=random --games 4 --seed 1 --save run --shard 1/2", &[]).ok();
    let server = Serving::start(&home, &["--arena", "run"]);
    assert!(server.welcome.contains("/arena"));
    let browser = Browser::new(server.port);
    let page = || String::from_utf8(browser.get("/arena").body).unwrap();
    assert!(
        ["2 of 4 games played", "location.reload()", "\"review/arena-1\""]
            .iter()
            .all(|text| page().contains(text))
    );
    browser.get("/api/tables/arena-3").refused(404, "");
    home.arena("four ada=easy bo=random --games 4 --save run", &[]).ok();
    crate::programs::wait_until(|| page().contains("Finished: 4 games"));
    let table = browser.get("/api/tables/arena-3").json();
    assert_eq!(
        [&table["status"], &table["opening"], &table["you"]["seats"]],
        [&json!("over"), &json!(3), &json!([])]
    );
    let review = String::from_utf8(browser.get("/api/tables/arena-3/review").body).unwrap();
    assert!(review.contains("\"turns\""), "{review}");
    assert_eq!(browser.get("/api/tables").json()["tables"], json!([]));
    assert!(!home.run(&["games"], "").ok().contains("ada"));
}

/// Ann has three seconds for her turn, against somebody at another screen.
#[cfg(unix)]
fn hurried_game(server: &Serving) -> (Browser, client::Socket) {
    let [ann, bob] = [(); 2].map(|()| Browser::new(server.port));
    let seats = json!([{"kind": "here"}, {"kind": "invited"}]);
    let id = ann.create(&json!({"game": "four", "seats": seats, "clock": {"initial_ms": 3000}}));
    bob.open(&id).order(json!({"type": "sit"})).ok();
    let mut socket = ann.open(&id);
    socket.act("4").ok();
    bob.open(&id).act("4").ok();
    socket.reach(|state| state["clocks"]["running"] == 1);
    (ann, socket)
}

#[cfg(unix)]
#[test]
fn nobody_loses_on_time_because_the_machine_slept() {
    let home = Home::new();
    let server = Serving::start(&home, &[]);
    let (_, mut ann) = hurried_game(&server);
    let script = format!("kill -STOP {0}; sleep 4; kill -CONT {0}", server.child.id());
    assert!(std::process::Command::new("sh").args(["-c", &script]).status().unwrap().success());
    ann.act("4").ok();
}

#[cfg(target_os = "linux")]
#[test]
fn nobody_loses_on_time_because_the_disk_is_full_and_health_says_that_it_is() {
    let home = Home::new();
    // A write past the limit of size then fails, as on a full disk.
    let mut command = std::process::Command::new("sh");
    command.args(["-c", "trap '' XFSZ; exec \"$0\" serve --port 0", env!("CARGO_BIN_EXE_parlour")]);
    let server = Serving::of(command.env("PARLOUR_HOME", home.path()).stdout(std::process::Stdio::piped()));
    let limit_files = |bytes: &str| {
        let flags = [format!("--pid={}", server.child.id()), format!("--fsize={bytes}:unlimited")];
        assert!(std::process::Command::new("prlimit").args(flags).status().unwrap().success());
    };
    let (browser, mut ann) = hurried_game(&server);
    // There is room for a small write, but not for a move.
    limit_files(&(std::fs::metadata(home.path().join("parlour.db-wal")).unwrap().len() + 16_000).to_string());
    ann.act("4").refused("storage", "nothing was changed");
    std::thread::sleep(std::time::Duration::from_secs(4));
    browser.get("/health").refused(503, "nothing was changed");
    limit_files("unlimited");
    ann.act("4").ok();
    browser.get("/health").json();
}
