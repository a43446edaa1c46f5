//! Foreign pages, bad input, limits and slow clients.

use std::io::Write;

use serde_json::json;
use tungstenite::Message;
use tungstenite::client::IntoClientRequest;

use crate::client::Browser;
use crate::support::{TestServer, against, eventually, shared_screen, with};

#[test]
fn foreign_hosts_and_origins_are_refused_on_routes_and_sockets() {
    let server = TestServer::new();
    let ann = server.browser();
    ann.request("GET /", &[("Host", "other.example")], b"").refused(403, "host name");
    ann.request("POST /api/tables", &[("Origin", "http://other.example")], b"{}")
        .refused(403, "another site");

    let url = format!("ws://127.0.0.1:{}/api/tables/any/socket", ann.port);
    for (origin, welcome) in [(format!("http://127.0.0.1:{}", ann.port), true), ("null".to_owned(), false)] {
        let mut request = url.as_str().into_client_request().unwrap();
        request.headers_mut().insert("Origin", origin.parse().unwrap());
        assert_eq!(tungstenite::client(request, ann.connect()).is_ok(), welcome);
    }
}

#[test]
fn every_answer_carries_the_security_policy() {
    let server = TestServer::new();
    for path in ["/", "/health", "/api/nothing"] {
        let answer = server.browser().get(path);
        let policy = answer.header("content-security-policy").unwrap();
        assert!(policy.starts_with("default-src 'self';") && !policy.contains("unsafe"));
        assert_eq!(answer.header("x-content-type-options"), Some("nosniff"));
    }
}

#[test]
fn bad_requests_are_refused_with_their_cause() {
    let server = TestServer::new();
    let ann = server.browser();
    let four = || against("four", "easy");
    for (table, cause) in [
        (against("fuor", "easy"), "did you mean 'four'"),
        (against("four", "bot:true"), "no opponent"),
        (against("four", "ugi:true"), "no opponent"),
        (with(four(), "options", json!({"width": 99})), "width must be"),
        (with(four(), "seats", json!([{"kind": "here"}])), "needs 2 seats"),
        (with(four(), "from", "1111111"), "action 7"),
        (with(four(), "from", "1212121"), "already over"),
        (with(four(), "pace_ms", 10_001), "up to 10000"),
        (with(four(), "clock", json!({"initial_ms": u64::MAX})), "24 hours"),
        (json!({"game": "four"}), "missing field `seats`"),
    ] {
        ann.post("/api/tables", &table).refused(400, cause);
    }
    ann.get("/api/tables/none").refused(404, "no such table");
    ann.get(&format!("/api/tables/{}/positions/-1", ann.create(&four()))).refused(400, "-1");
    ann.get("/../Cargo.toml").refused(404, "no such route");
    ann.request("DELETE /api/tables", &[], b"").refused(404, "no such route");
    ann.request("GET /api/tables", &[("Authorization", "Basic eDp5")], b"").refused(401, "needs a key");
    Browser { key: "short".to_owned(), ..ann }.get("/api/tables").refused(401, "32 to 128");
}

#[test]
fn bad_messages_are_refused_with_their_cause() {
    let server = TestServer::new();
    let ann = server.browser();
    let id = ann.create(&shared_screen("four"));
    let mut socket = ann.open(&id);
    socket.order(json!({"type": "dance"})).refused("invalid", "unknown variant");
    socket.order(json!({"type": "resign", "seat": 99})).refused("invalid", "no seat 99");
    socket.act("4").ok();
    for (message, code, cause) in [
        (Message::text("[1"), "invalid", "JSON"),
        (Message::text(r#"{"type": "resign"}"#), "invalid", "needs an id"),
        (Message::binary(vec![0]), "invalid", "not binary"),
        (Message::text(" ".repeat(4097)), "too_large", "4096 bytes"),
    ] {
        let mut socket = ann.open(&id);
        socket.wire.send(message).unwrap();
        socket.closed().refused(code, cause);
    }
    let mut lost = ann.dial("none");
    lost.send(&json!({"type": "hello"}));
    lost.closed().refused("not_found", "no such table");
}

#[test]
fn sizes_are_limited() {
    let server = TestServer::new();
    let ann = server.browser();
    ann.request("POST /api/tables", &[], &vec![b' '; (1 << 20) + 1]).refused(413, "1 MiB");
    ann.request("POST /api/import", &[], &vec![b' '; (16 << 20) + 1]).refused(413, "16 MiB");
    let record = json!({"version": 1, "game": "four", "actions": vec!["1"; 200_001]});
    ann.post("/api/import", &record).refused(413, "200000 actions");
    let padded = |bytes| ann.request("GET /health", &[("Padding", &"x".repeat(bytes))], b"").status;
    assert_eq!([padded(65_000), padded(65_536)], [200, 431]);
    ann.post("/api/simulate", &json!({"game": "four", "games": 1_000_001})).refused(400, "1000000");
}

#[test]
fn a_flood_of_messages_closes_only_its_own_socket() {
    let server = TestServer::new();
    let mut pair = server.pair(json!({"game": "four"}));
    let mut flood = server.browser().open(&pair.id);
    let ping = json!({"type": "ping"});
    let refusal = (0..20_000).find_map(|_| {
        flood.send(&ping);
        Some(flood.until(|_| true)).filter(|answer| answer["type"] == "error")
    });
    assert_eq!(refusal.unwrap()["code"], "rate");
    pair.play("4");
}

#[test]
fn one_key_cannot_make_tables_without_end() {
    let server = TestServer::new();
    let (ann, table) = (server.browser(), shared_screen("four"));
    let mut answers = (0..1000).map(|made| (made, ann.post("/api/tables", &table)));
    let (made, refusal) = answers.find(|(_, answer)| answer.status != 201).unwrap();
    refusal.refused(429, "too many new tables");
    assert!(made >= 100);
    server.browser().create(&table);
}

#[test]
fn a_crowd_of_watchers_cannot_keep_a_player_out() {
    let server = TestServer::new();
    let ann = server.browser();
    let id = ann.create(&shared_screen("four"));
    let _crowd: Vec<_> = (0..100).map(|_| server.browser().open(&id)).collect();
    let mut one_more = server.browser().dial(&id);
    one_more.send(&json!({"type": "hello"}));
    one_more.closed().refused("busy", "100 watchers");
    ann.open(&id).act("4").ok();
}

#[test]
fn a_client_that_reads_nothing_is_dropped_while_the_game_goes_on() {
    let server = TestServer::new();
    let ann = server.browser();
    let id = ann.create(&shared_screen("qwirkle"));
    let _deaf = server.browser().open(&id);
    let mut half_a_request = ann.connect();
    half_a_request.write_all(b"GET /health HT").unwrap();
    eventually(|| {
        let mut socket = ann.open(&id);
        for _ in 0..200 {
            socket.order(json!({"type": "pace", "pace_ms": 0})).ok();
        }
        socket.heard.iter().any(|message| message["watchers"] == 0)
    });
}
