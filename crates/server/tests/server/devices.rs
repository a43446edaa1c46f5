//! One person on several devices.

use serde_json::{Value, json};

use crate::client::Browser;
use crate::support::{TestServer, against, delete};

fn code(browser: &Browser, kind: &str) -> Value {
    browser.post(&format!("/api/devices/{kind}"), &json!({"name": "Laptop"})).json()["code"].clone()
}

fn link(browser: &Browser, code: &Value) -> crate::client::Answer {
    browser.post("/api/devices", &json!({"code": code, "name": "Phone"}))
}

/// How many games, losses and tried puzzles it has.
fn belongings(browser: &Browser) -> [u64; 3] {
    let count = |list: &Value| list.as_array().unwrap().len() as u64;
    [
        count(&browser.get("/api/tables").json()["tables"]),
        browser.get("/api/record").json()["standings"][0]["losses"].as_u64().unwrap_or(0),
        count(&browser.get("/api/puzzles").json()["progress"][0]["tried"]),
    ]
}

fn lose_a_game_and_a_puzzle(browser: &Browser, puzzle: u32) {
    browser.open(&browser.create(&against("four", "easy"))).order(json!({"type": "resign"})).ok();
    browser.post(&format!("/api/puzzles/chickapig-easy-{puzzle}/solution"), &Value::Null).json();
}

#[test]
fn linking_joins_games_record_and_puzzles_and_unlinking_leaves_them_with_the_other() {
    let mut server = TestServer::new();
    let mut pair = server.pair(json!({"game": "four"}));
    let (laptop, phone) = (pair.browsers[0].clone(), server.browser());
    lose_a_game_and_a_puzzle(&laptop, 1);
    lose_a_game_and_a_puzzle(&phone, 2);
    let (code, mut watching) = (code(&laptop, "code"), phone.open(&pair.id));
    link(&phone, &code).json();
    link(&server.browser(), &code).refused(403, "wrong, used or too old");
    watching.closed().refused("busy", "devices have changed");
    phone.open(&pair.id).act("4").ok();
    pair.bob.reach(|state| state["view"]["history"] == json!(["4"]));

    server.restart();
    let [laptop, phone] = [laptop, phone].map(|browser| server.returning(&browser));
    assert_eq!([belongings(&laptop), belongings(&phone)], [[3, 2, 2]; 2]);
    let devices = phone.get("/api/devices").json()["devices"].clone();
    assert_eq!(
        json!([devices[0]["name"], devices[0]["this"], devices[1]["this"]]),
        json!(["Laptop", false, true])
    );

    let mut seated = laptop.open(&pair.id);
    let unlink =
        |index: usize| delete(&phone, &format!("/api/devices/{}", devices[index]["id"].as_str().unwrap()));
    unlink(0).json();
    seated.closed().refused("busy", "devices have changed");
    assert_eq!([belongings(&laptop), belongings(&phone)], [[0, 0, 0], [3, 2, 2]]);
    assert_eq!(laptop.open(&pair.id).state["you"]["seats"], json!([]));
    unlink(1).refused(409, "only device");
}

#[test]
fn a_recovery_link_serves_until_it_is_replaced_and_is_no_key() {
    let server = TestServer::new();
    let ann = server.browser();
    lose_a_game_and_a_puzzle(&ann, 1);
    let secret = code(&ann, "recovery");
    for wiped in [server.browser(), server.browser()] {
        link(&wiped, &secret).json();
        assert_eq!(belongings(&wiped), [1, 1, 1]);
    }
    assert_eq!(belongings(&Browser { key: secret.as_str().unwrap().to_owned(), ..server.browser() }), [0; 3]);
    code(&ann, "recovery");
    link(&server.browser(), &secret).refused(403, "wrong, used or too old");
}

#[test]
fn an_unlinked_device_does_not_get_back_in_by_any_secret_that_it_has_seen() {
    let server = TestServer::new();
    let (laptop, phone, tablet) = (server.owner(), server.browser(), server.browser());
    let unlink = |browser: &Browser| {
        let list = browser.get("/api/devices").json();
        let own = list["devices"].as_array().unwrap().iter().find(|device| device["this"] == true).unwrap();
        delete(&phone, &format!("/api/devices/{}", own["id"].as_str().unwrap()))
    };
    for device in [&phone, &tablet] {
        link(device, &code(&laptop, "code")).json();
    }
    let made = code(&laptop, "recovery");
    unlink(&laptop).json();
    link(&laptop, &made).refused(403, "wrong, used or too old");
    server
        .browser()
        .post("/api/owner", &json!({"secret": server.owner_secret()}))
        .refused(403, "was unlinked");

    let used = code(&phone, "recovery");
    unlink(&tablet).json();
    link(&tablet, &used).json();
    unlink(&tablet).json();
    link(&tablet, &used).refused(403, "wrong, used or too old");

    code(&phone, "recovery");
    unlink(&phone).refused(409, "only device");
}

#[test]
fn guessing_codes_is_soon_refused_whatever_the_key() {
    let server = TestServer::new();
    let statuses: Vec<_> = (0..30).map(|_| link(&server.browser(), &json!("AAAA-AAAA")).status).collect();
    assert!(statuses[..10] == [403; 10] && statuses.contains(&429), "{statuses:?}");
}

#[test]
fn a_cookie_keeps_the_key_for_the_page_and_proves_nothing_itself() {
    let server = TestServer::new();
    let ann = server.browser();
    let kept = ann.request("PUT /api/key", &[], b"");
    let (cookie, attributes) = kept.header("set-cookie").unwrap().split_once(';').unwrap();
    assert!(attributes.contains("HttpOnly") && attributes.contains("SameSite=Strict"));
    let keyless = |line| {
        ann.request(line, &[("Authorization", "none"), ("Cookie", &format!("other=1; {cookie}"))], b"")
    };
    assert_eq!(keyless("GET /api/key").json()["key"], *ann.key);
    keyless("GET /api/tables").refused(401, "needs a key");
}

#[test]
fn the_owners_address_adds_to_a_browsers_record_and_hides_nothing() {
    let server = TestServer::new();
    let ann = server.browser();
    lose_a_game_and_a_puzzle(&ann, 1);
    lose_a_game_and_a_puzzle(&server.owner(), 2);
    ann.post("/api/owner", &json!({"secret": server.owner_secret()})).json();
    assert_eq!(belongings(&ann), [1, 2, 2]);
}
