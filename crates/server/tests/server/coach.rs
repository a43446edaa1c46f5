//! The coach's routes. What it says is tested with its own crate; here, who may ask, and the shape.

use insta::assert_snapshot;
use serde_json::{Value, json};

use crate::client::Browser;
use crate::support::{TestServer, against, shared_screen, with};

fn small_board() -> Value {
    json!({"width": 5, "height": 4})
}

/// The names of the fields, at every depth, without the values and without the games' own views.
fn shape(value: &Value) -> String {
    let field = |(key, value): (&String, &Value)| {
        if key.starts_with("view") { key.clone() } else { key.clone() + &shape(value) }
    };
    match value {
        Value::Object(fields) => format!("{{{}}}", fields.iter().map(field).collect::<Vec<_>>().join(" ")),
        Value::Array(items) => {
            format!("[{}]", items.iter().map(shape).max_by_key(String::len).unwrap_or_default())
        }
        _ => String::new(),
    }
}

#[test]
fn a_hint_is_for_the_seat_to_move_where_the_table_allows_it() {
    let server = TestServer::new();
    let table = json!({"game": "four", "options": small_board(), "from": "12121"});
    let hint = |browser: &Browser, id: &str| browser.post(&format!("/api/tables/{id}/hint"), &Value::Null);
    let allowed = server.pair(with(table.clone(), "hints", true));
    let answer = hint(&allowed.browsers[1], &allowed.id).json();
    assert_eq!((shape(&answer).as_str(), &answer["actions"]), ("{actions[] exact reason}", &json!(["1"])));
    hint(&allowed.browsers[0], &allowed.id).refused(409, "whose turn it is");
    hint(&server.browser(), &allowed.id).refused(403, "only watching");

    let usual = server.pair(table);
    hint(&usual.browsers[1], &usual.id).refused(403, "hints are off");
    server.browser().get(&format!("/api/tables/{}/review", usual.id)).refused(403, "once it is over");
}

#[test]
fn pasted_moves_are_reviewed_with_progress_and_tried_again_from_the_turning_point() {
    let server = TestServer::new();
    let ann = server.browser();
    let id = ann.post("/api/paste", &json!({"moves": "3 3 2 2 4 4 5", "options": small_board()})).id();
    let text = ann.get(&format!("/api/tables/{id}/review")).text();
    let lines: Vec<Value> = text.lines().map(|line| serde_json::from_str(line).unwrap()).collect();
    let [first, .., last] = &lines[..] else { panic!("no progress in {text}") };
    assert_eq!(*first, json!({"done": 0, "total": 7}));
    assert_eq!((&lines[1]["done"], &lines[1]["turn"]), (&json!(1), &last["review"]["turns"][6]));
    assert_snapshot!("review", shape(last));

    let turn = &last["review"]["turns"][last["review"]["turning_point"].as_u64().unwrap() as usize];
    let better = &turn["better"]["actions"][0];
    let path = format!("/api/tables/{id}/positions/{}?then={}", turn["from"], better.as_str().unwrap());
    assert_eq!(ann.get(&path).json()["view"]["history"].as_array().unwrap().last(), Some(better));

    let again = ann.open(&ann.post(&format!("/api/tables/{id}/retry"), &json!({"ply": turn["from"]})).id());
    assert_eq!(
        (&again.state["you"]["seats"], &again.state["seats"][0]["kind"]),
        (&json!([2]), &json!("computer"))
    );
    ann.post("/api/paste", &json!({"moves": "1111111"})).refused(400, "action 7");
}

#[test]
fn the_analysis_board_is_closed_to_a_position_that_the_asker_is_playing_against_a_person() {
    let server = TestServer::new();
    let position = |moves| json!({"game": "four", "options": small_board(), "moves": moves});
    let mut pair = server.pair(json!({"game": "four", "options": small_board(), "from": "123"}));
    let ann = &pair.browsers[0];
    for same_or_later in ["123", "321", "543", "1234"] {
        ann.post("/api/analysis", &position(same_or_later)).refused(403, "finish that game");
    }
    assert_eq!(
        ann.post("/api/position", &position("123")).json()["view"]["legal"].as_array().unwrap().len(),
        5
    );
    // Nor is a table of the same moves a way round.
    let copy = format!("/api/tables/{}", ann.post("/api/paste", &position("123")).id());
    ann.post(&format!("{copy}/hint"), &Value::Null).refused(403, "finish that game");
    ann.get(&format!("{copy}/review")).refused(403, "finish that game");
    ann.post("/api/review", &position("123")).refused(403, "finish that game");
    let oracle = json!([{"kind": "here"}, {"kind": "computer", "opponent": "perfect"}]);
    ann.post("/api/tables", &with(with(position(""), "from", "123"), "seats", oracle))
        .refused(403, "finish that game");
    assert_snapshot!("analysis", shape(&ann.post("/api/analysis", &position("11112222")).json()));
    server.browser().post("/api/analysis", &position("12345")).json();

    // Laid aside for long, the game guards only its very position.
    let other_program = rusqlite::Connection::open(server.database()).unwrap();
    other_program.execute("UPDATE games SET updated = 0", []).unwrap();
    ann.post("/api/analysis", &position("321")).refused(403, "finish that game");
    ann.post("/api/analysis", &position("12345")).json();
    pair.bob.order(json!({"type": "resign"})).ok();
    ann.post("/api/analysis", &position("123")).json();
    ann.post("/api/analysis", &json!({"game": "chickapig"})).refused(400, "cannot do that");
}

#[test]
fn puzzles_are_judged_and_progress_belongs_to_the_key() {
    let server = TestServer::new();
    let ann = server.browser();
    let puzzle = ann.get("/api/puzzles/chickapig-easy-1").json();
    let solution = ann.post("/api/puzzles/chickapig-easy-1/solution", &Value::Null).json();
    assert_eq!(solution["views"].as_array().unwrap().len(), solution["actions"].as_array().unwrap().len());
    let progress = |browser: &Browser, list| browser.get("/api/puzzles").json()["progress"][0][list].clone();
    assert_eq!(progress(&ann, "tried"), json!([1]));

    let attempt = |tried: &Value| ann.post("/api/puzzles/chickapig-easy-1/attempt", &json!({"tried": tried}));
    attempt(&json!(["nonsense"])).refused(409, "nonsense");
    let solved = attempt(&solution["actions"]).json();
    assert_eq!(solved["verdict"], "solved");
    let unaided = server.browser();
    unaided.post("/api/puzzles/chickapig-easy-1/attempt", &json!({"tried": solution["actions"]})).json();
    assert_eq!((progress(&ann, "solved"), progress(&unaided, "solved")), (json!([]), json!([1])));
    ann.get("/api/puzzles/four-easy-0").refused(404, "no easy puzzle 0");
    assert_snapshot!(
        "puzzles",
        [puzzle, solution, solved, ann.get("/api/puzzles").json()].map(|json| shape(&json)).join("\n")
    );
}

#[test]
fn the_adaptive_level_eases_after_a_loss_and_only_for_the_loser() {
    let server = TestServer::new();
    let (ann, table) = (server.browser(), against("four", "adaptive"));
    let strength = |browser: &Browser, id: &str| -> u8 {
        let seats = browser.open(id).state["seats"].clone();
        let opponent = seats.as_array().unwrap().iter().find_map(|seat| seat["opponent"].as_str());
        opponent.unwrap().strip_prefix("adaptive:").unwrap().parse().unwrap()
    };
    let first = ann.create(&table);
    let mut socket = ann.open(&first);
    socket.order(json!({"type": "resign"})).ok();
    socket.order(json!({"type": "offer_rematch"})).ok();
    let eased = strength(&ann, socket.state["rematch"].as_str().unwrap());
    let bob = server.browser();
    assert!(eased < strength(&ann, &first) && eased < strength(&bob, &bob.create(&table)));

    // Neither a game between people nor an imported one counts.
    ann.open(&ann.create(&shared_screen("four"))).order(json!({"type": "resign"})).ok();
    ann.post("/api/import", &ann.get(&format!("/api/tables/{first}/record")).json()).json();
    let standing = json!({"game": "four", "level": "adaptive", "wins": 0, "draws": 0, "losses": 1, "helped": 0, "strength": eased});
    assert_eq!(ann.get("/api/record").json(), json!({"standings": [standing]}));
    assert_eq!(server.owner().get("/api/record").json(), json!({"standings": []}));
}

#[test]
fn a_game_on_one_screen_is_open_to_the_coach_while_it_runs() {
    let server = TestServer::new();
    let ann = server.browser();
    let id = ann.post("/api/paste", &json!({"moves": "3322", "options": small_board()})).id();
    assert!(ann.get(&format!("/api/tables/{id}/review")).text().contains(r#"{"review":"#));
    let analysis =
        ann.post("/api/analysis", &json!({"game": "four", "options": small_board(), "moves": "3322"}));
    assert_eq!(analysis.json()["exact"], true);
}

#[test]
fn a_game_from_a_position_stays_out_of_the_record() {
    let server = TestServer::new();
    let ann = server.browser();
    let mut socket = ann.open(&ann.create(&with(against("four", "easy"), "from", "121212")));
    socket.act("1").ok();
    assert_eq!(socket.state["view"]["winners"], json!([1]));
    for browser in [ann, server.owner()] {
        assert_eq!(browser.get("/api/record").json(), json!({"standings": []}));
    }
}

#[test]
fn a_game_against_a_person_cannot_be_set_up_for_the_coach() {
    let server = TestServer::new();
    for (game, moves) in [("qwirkle", 2), ("chickapig", 1)] {
        let mut pair = server.pair(json!({"game": game}));
        for _ in 0..moves {
            let action = pair.mover().legal().swap_remove(0);
            pair.play(&action);
        }
        let mut position = pair.mover().state["view"].clone();
        if game == "qwirkle" {
            position["board"].as_array_mut().unwrap().reverse();
        }
        let asked = json!({"game": game, "position": position, "depth": "glance"});
        for route in ["candidates", "rank", "verdict", "review"] {
            pair.browsers[0].post(&format!("/api/{route}"), &asked).refused(403, "finish that game");
        }
        assert!(
            server.browser().post("/api/candidates", &asked).json()["candidates"][0]["chance"].is_number()
        );
    }
}

#[test]
fn a_second_review_does_not_bring_back_a_mistake_that_is_resting() {
    let server = TestServer::new();
    let ann = server.browser();
    let id = ann.create(&with(against("four", "easy"), "options", small_board()));
    let mut socket = ann.open(&id);
    socket.act("1").ok();
    socket.order(json!({"type": "resign"})).ok();
    let page_for = |browser: &Browser| {
        let lines = browser.get(&format!("/api/tables/{id}/review")).text();
        serde_json::from_str::<Value>(lines.lines().last().unwrap()).unwrap()["notebook"].clone()
    };
    assert_eq!(page_for(&server.browser()), Value::Null);

    let due = ann.post("/api/notebook", &page_for(&ann)).json()["due"][0].clone();
    assert_eq!(due["played"], json!(["1"]));
    let verdict =
        |turn: &Value| ann.post("/api/verdict", &with(due.clone(), "moves", turn[0].clone())).json();
    assert_eq!([&verdict(&due["played"])["sound"], &verdict(&due["better"])["sound"]], [false, true]);
    ann.post("/api/mistakes", &with(due, "solved", true)).json();
    let practice = ann.post("/api/notebook", &page_for(&ann)).json();
    assert_eq!([&practice["due"], &practice["waiting"]], [&json!([]), &json!(1)]);
    assert_eq!(server.browser().get("/api/progress").json(), json!({"trends": []}));
}
