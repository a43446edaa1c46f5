//! The routes' JSON, which every later release must keep.

use std::io::Read;

use flate2::read::GzDecoder;
use insta::assert_snapshot;
use serde_json::{Value, json};

use crate::support::{TestServer, pinned, shared_screen, with};

#[test]
fn the_messages_of_a_table_are_pinned() {
    let server = TestServer::new();
    let options = json!({"width": 4, "height": 4});
    let mut pair = server.pair(json!({"game": "four", "options": options, "clock": {"initial_ms": 60_000}}));
    pair.play("2");
    pair.ann.order(json!({"type": "takeback"})).ok();
    let _ = pair.ann.act("2");
    pair.ann.send(&json!({"type": "ping"}));
    pair.ann.wait_for("pong");
    let last = |kind| pinned(pair.ann.heard.iter().rfind(|message| message["type"] == kind).unwrap());
    assert_snapshot!("messages", ["state", "presence", "ack", "refused", "pong"].map(last).join("\n\n"));

    let table = format!("/api/tables/{}", pair.id);
    let paths = ["/api/tables", &format!("{table}/positions/1"), &format!("{table}/record")];
    assert_snapshot!("reading", paths.map(|path| pinned(&pair.browsers[0].get(path).json())).join("\n\n"));
    assert_eq!(pair.browsers[0].get(&table).json()["view"], pair.ann.state["view"]);
}

#[test]
fn the_catalog_says_all_that_a_picker_needs() {
    let server = TestServer::new();
    let catalog = server.browser().get("/api/games").json();
    let outline = |game: &Value| {
        assert!(
            game["rules"].as_str().unwrap().starts_with('#') && game["opponents"][0]["about"].is_string()
        );
        let mut option = game["options"][0].clone();
        assert!(option.as_object_mut().unwrap().remove("about").is_some());
        format!(
            "{} {} {} {} {option}",
            game["name"], game["title"], game["seats"], game["opponents"][0]["name"]
        )
    };
    assert_snapshot!(catalog["games"].as_array().unwrap().iter().map(outline).collect::<Vec<_>>().join("\n"));
}

#[test]
fn health_counts_tables_and_sockets() {
    let server = TestServer::new();
    let pair = server.pair(json!({"game": "four"}));
    let expected = json!({"status": "ok", "version": env!("CARGO_PKG_VERSION"), "tables": 1, "sockets": 2});
    assert_eq!(pair.browsers[0].get("/health").json(), expected);
}

#[test]
fn the_page_is_compressed_revalidated_and_served_for_a_tables_link() {
    let server = TestServer::new();
    let ann = server.browser();
    let page = ann.get("/");
    assert_eq!(page.header("content-type"), Some("text/html; charset=utf-8"));
    assert_eq!(ann.get("/t/any").body, page.body);

    let (gzipped, mut unzipped) = (ann.request("GET /", &[("Accept-Encoding", "br, gzip")], b""), Vec::new());
    GzDecoder::new(&*gzipped.body).read_to_end(&mut unzipped).unwrap();
    assert_eq!(unzipped, page.body);
    assert_eq!(ann.request("GET /", &[("Accept-Encoding", "gzip;q=0")], b"").body, page.body);
    assert_eq!(ann.request("GET /", &[("If-None-Match", page.header("etag").unwrap())], b"").status, 304);
}

#[test]
fn a_table_has_a_link_and_a_qr_code() {
    let server = TestServer::new();
    let ann = server.browser();
    let created = ann.post("/api/tables", &shared_screen("four"));
    let id = created.id();
    assert_eq!(created.json(), json!({"id": id, "link": format!("http://127.0.0.1:{}/t/{id}", ann.port)}));
    let image = ann.get(&format!("/api/tables/{id}/qr.svg"));
    assert!(image.header("content-type") == Some("image/svg+xml") && image.text().contains("<svg"));
}

#[test]
fn simulations_add_up() {
    let server = TestServer::new();
    let simulate = |request: &Value| server.browser().post("/api/simulate", request);
    let request = json!({"game": "four", "games": 1000, "seed": 1});
    let once = simulate(&request).json();
    let twice = simulate(&with(request.clone(), "earlier", once.clone())).json();
    assert_eq!(
        once.as_object().unwrap().keys().collect::<Vec<_>>(),
        ["draws", "games", "lengths", "mean_actions", "wins"]
    );
    assert_eq!((&twice["games"], &twice["mean_actions"]), (&json!(2000), &once["mean_actions"]));
    for count in ["/wins/0", "/wins/1", "/draws", "/lengths/0/1"] {
        assert_eq!(
            twice.pointer(count).unwrap().as_u64(),
            once.pointer(count).unwrap().as_u64().map(|n| 2 * n)
        );
    }
    simulate(&with(request, "earlier", with(once, "draws", u64::MAX))).refused(400, "do not add up");
}

#[test]
fn an_import_reads_a_file_as_saved_and_never_seats_a_program() {
    let server = TestServer::new();
    let ann = server.browser();
    let players = json!([{"name": "Mine", "opponent": "bot:true"}, {"name": "Easy", "opponent": "easy"}]);
    let record = json!({"version": 1, "game": "Four", "players": players, "actions": ["4", "4"]});
    let utf16: Vec<u8> = format!("\u{feff}{record}\r\n").encode_utf16().flat_map(u16::to_le_bytes).collect();
    let id = ann.request("POST /api/import", &[], &utf16).id();
    assert_eq!(ann.open(&id).state["you"]["seats"], json!([1]));
    let exported = ann.get(&format!("/api/tables/{id}/record")).json();
    assert_eq!(
        (&exported["players"][0], &exported["actions"]),
        (&json!({"name": "Mine"}), &record["actions"])
    );
    ann.post("/api/import", &with(record, "actions", json!(["4", "9"]))).refused(400, "action 2");
}
