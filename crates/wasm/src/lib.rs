//! Parlour in a Web Worker: the server's routes and sockets, for one person with no server.
//!
//! A worker does one job at a time, and is ended to stop it. The page's thread keeps the games and hands out the
//! jobs; `web/js/site` has that half. `scripts/site` builds both into the static site.

mod backend;
mod computer;
mod page;
mod storage;
mod table;

use std::io::Cursor;
use std::sync::Arc;

use jiff::civil::Date;
use parlour_api::everything::{self, Export};
use parlour_api::limits::EVERYTHING_BYTES;
use parlour_api::{Answer, Backend, Problem, Request, to_json};
use parlour_core::Stop;
use wasm_bindgen::prelude::wasm_bindgen;

use crate::backend::Site;
use crate::storage::visitor;

/// Lets the solver ask for its book, and the games for their weights.
#[wasm_bindgen(start)]
#[expect(
    clippy::missing_panics_doc,
    reason = "a job whose weights cannot be fetched is given up before this"
)]
pub fn start() {
    parlour_solver::set_book_source(|| page::data("book"));
    parlour_learn::set_weights_source(|name| page::data(name).expect("no job goes on without its weights"));
}

/// Answers a route. It tells the page a status, and then each part of the body. `today` is `YYYYMMDD`.
#[wasm_bindgen]
pub async fn answer(method: &str, path: &str, query: &str, body: Vec<u8>, today: u32) {
    let reply = |status: u16, json: &str| {
        page::tell(&status.to_string());
        page::tell(json);
    };
    let refusal = |problem: Problem| to_json(&problem);
    let today = Date::new((today / 10_000) as i16, (today / 100 % 100) as i8, (today % 100) as i8);
    let site = Site::on(today.unwrap_or_default());
    let answer = match (method, path) {
        ("GET", "/api/everything") => {
            return export(&site).await.unwrap_or_else(|problem| page::tell(&refusal(problem)));
        }
        ("POST", "/api/everything") => import(&site, body.into()).await,
        _ => parlour_api::answer(&site, &visitor(), Request { method, path, query, body }).await,
    };
    match answer {
        Ok(Answer::Json(json) | Answer::Download { json, .. }) => reply(200, &json),
        Ok(Answer::Created(json)) => reply(201, &json),
        Ok(Answer::Lines(lines)) => {
            reply(200, "");
            let mut send = |line: String| page::tell(&(line + "\n"));
            if let Err(problem) = lines(&Stop::default(), &mut send) {
                send(refusal(problem));
            }
        }
        Err(problem) => reply(problem.code.status(), &refusal(problem)),
    }
}

/// After a failure the file lacks its last line, by which the page knows that it is whole.
async fn export(site: &Site) -> Result<(), Problem> {
    let export = Export::begin(site.store(), &visitor()).await;
    page::tell(&export.as_ref().map_or_else(|problem| problem.code.status(), |_| 200).to_string());
    let mut export = export?;
    while let Some(part) = export.next_part(site, &visitor()).await? {
        page::tell(&part);
    }
    Ok(())
}

async fn import(site: &Site, file: Arc<[u8]>) -> Result<Answer, Problem> {
    if file.len() > EVERYTHING_BYTES {
        return Err(everything::too_large());
    }
    let imported = everything::import(site, &visitor(), || Ok(Cursor::new(Arc::clone(&file)))).await?;
    Ok(Answer::Json(to_json(&imported)))
}

/// Is the other end of a table's socket, until that closes.
#[wasm_bindgen]
pub async fn attend(id: String) {
    if let Err(problem) = table::attend(id).await {
        page::tell(&to_json(&parlour_api::Outgoing::Error(problem)));
    }
}

/// Thinks about what a table has asked of its computer, and gives the decision.
#[wasm_bindgen]
pub fn think(question: &str) -> String {
    to_json(&computer::answer(question))
}
