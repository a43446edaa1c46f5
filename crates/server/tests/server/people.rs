//! People who have played each other: their score, challenges and blocks.

use serde_json::{Value, json};

use crate::client::{Answer, Browser};
use crate::support::{TestServer, delete};

fn people(browser: &Browser) -> Value {
    browser.get("/api/people").json()["people"].clone()
}

fn challenge(browser: &Browser, person: &Value) -> Answer {
    let seats = json!([{"kind": "here", "name": "Ann"}, {"kind": "challenged", "person": person}]);
    browser.post("/api/tables", &json!({"game": "four", "seats": seats}))
}

#[test]
fn the_score_follows_a_person_across_devices_and_outlives_their_games() {
    let server = TestServer::new();
    let mut pair = server.pair(json!({"game": "four"}));
    let [ann, bob] = pair.browsers.clone();
    assert_eq!(people(&ann), json!([]));
    pair.play("1 2 1 2 1 2 1");
    for browser in [&ann, &bob] {
        delete(browser, &format!("/api/tables/{}", pair.id)).json();
    }
    let phone = server.browser();
    let code = phone.post("/api/devices/code", &json!({})).json()["code"].clone();
    bob.post("/api/devices", &json!({"code": code})).json();

    let id = challenge(&ann, &people(&ann)[0]["id"]).id();
    assert_eq!(phone.get("/api/tables").json()["tables"][0]["asked"], true);
    server.browser().open(&id).order(json!({"type": "sit"})).refused("illegal", "not open");
    phone.open(&id).order(json!({"type": "sit"})).ok();
    ann.open(&id).order(json!({"type": "resign"})).ok();
    let score = |entry: &Value| json!([entry["name"], entry["games"], entry["wins"], entry["losses"]]);
    let scores = |browser| people(browser).as_array().unwrap().iter().map(score).collect::<Vec<_>>();
    assert_eq!([scores(&ann), scores(&bob)], [[json!(["Bob", 2, 1, 1])], [json!(["Ann", 2, 1, 1])]]);
    challenge(&server.browser(), &people(&ann)[0]["id"]).refused(404, "nobody whom you have played");
}

#[test]
fn a_block_declines_challenges_and_stops_new_ones_and_rematches_until_it_is_lifted() {
    let server = TestServer::new();
    let mut pair = server.pair(json!({"game": "four"}));
    pair.bob.order(json!({"type": "resign"})).ok();
    let [ann, bob] = &pair.browsers;
    let standing = challenge(ann, &people(ann)[0]["id"]).id();
    let path = format!("/api/people/{}/block", people(bob)[0]["id"].as_str().unwrap());
    assert_eq!(bob.request(&format!("PUT {path}"), &[], b"").json()["people"][0]["blocked"], true);
    assert_eq!(ann.open(&standing).state["declined"]["request"], "challenge");
    challenge(ann, &people(ann)[0]["id"]).refused(403, "not taking new games");
    pair.ann.order(json!({"type": "offer_rematch"})).refused("forbidden", "not taking new games");
    delete(bob, &path).json();
    challenge(ann, &people(ann)[0]["id"]).json();
}

#[test]
fn a_subscription_that_leads_to_no_push_service_is_refused() {
    let server = TestServer::new();
    let ann = server.browser();
    for scheme in ["http", "https"] {
        let endpoint = format!("{scheme}://127.0.0.1:{}/health", ann.port);
        let body = json!({"subscription": {"endpoint": endpoint, "keys": {"p256dh": "", "auth": ""}}});
        ann.request("PUT /api/push", &[], body.to_string().as_bytes()).refused(400, "push service");
    }
}
