//! Which request goes to which handler.

mod analysis;
mod coach;
mod exchange;
mod fair_play;
mod notebook;
mod puzzles;
mod simulate;
mod tables;

pub use exchange::{Answer, Lines, Request};
use percent_encoding::percent_decode_str;

use crate::backend::Backend;
use crate::limits;
use crate::problem::Problem;
use crate::visitor::Visitor;

/// Every body and answer of these routes.
#[cfg(feature = "ts")]
pub(crate) type Json = (
    analysis::Json,
    coach::Json,
    crate::everything::Imported,
    notebook::Json,
    puzzles::Json,
    simulate::Json,
    tables::Json,
);

/// Answers any route that the server and the static site have alike, but those of [`everything`](crate::everything).
pub async fn answer(
    backend: &impl Backend,
    visitor: &Visitor,
    request: Request<'_>,
) -> Result<Answer, Problem> {
    if request.body.len() > limits::body_bytes(request.path) {
        return Err(limits::body_too_large(request.path));
    }
    let path = request.path.strip_prefix("/api/").ok_or_else(Problem::no_such_route)?;
    let decoded: Vec<_> = path.split('/').map(|part| percent_decode_str(part).decode_utf8_lossy()).collect();
    let parts: Vec<&str> = decoded.iter().map(AsRef::as_ref).collect();
    match (request.method, &parts[..]) {
        ("GET", ["tables"]) => tables::list(backend, visitor, request.query()?).await,
        ("POST", ["tables"]) => tables::create(backend, visitor, &request).await,
        ("POST", ["import"]) => tables::import(backend, visitor, request).await,
        ("GET", ["tables", id]) => tables::state(backend, visitor, id).await,
        ("DELETE", ["tables", id]) => tables::unlist(backend, visitor, id).await,
        ("POST", ["tables", id, "reset"]) => tables::reset(backend, visitor, id).await,
        ("GET", ["tables", id, "positions", ply]) => {
            tables::position(backend, visitor, id, ply, request.query()?).await
        }
        ("GET", ["tables", id, "record"]) => tables::record(backend, visitor, id).await,

        ("POST", ["tables", id, "hint"]) => coach::hint(backend, visitor, id).await,
        ("GET", ["tables", id, "review"]) => coach::review(backend, visitor, id).await,
        ("POST", ["tables", id, "retry"]) => coach::retry(backend, visitor, id, request.json()?).await,
        ("POST", ["paste"]) => coach::paste(backend, visitor, request.json()?).await,
        ("GET", ["record"]) => coach::standings(backend, visitor).await,

        ("POST", ["position"]) => analysis::position(backend, request.json()?).await,
        ("POST", ["analysis"]) => analysis::columns(backend, visitor, request.json()?).await,
        ("POST", ["candidates"]) => analysis::candidates(backend, visitor, request.json()?).await,
        ("POST", ["rank"]) => analysis::rank(backend, visitor, request.json()?).await,
        ("POST", ["verdict"]) => analysis::verdict(backend, visitor, request.json()?).await,
        ("POST", ["review"]) => analysis::review(backend, visitor, request.json()?).await,
        ("POST", ["simulate"]) => simulate::simulate(backend, request.json()?).await,

        ("POST", ["notebook"]) => notebook::add(backend, visitor, request.json()?).await,
        ("GET", ["progress"]) => notebook::progress(backend, visitor).await,
        ("GET", ["mistakes"]) => notebook::practice(backend, visitor).await,
        ("POST", ["mistakes"]) => notebook::note_try(backend, visitor, request.json()?).await,

        ("GET", ["puzzles"]) => puzzles::overview(backend, visitor).await,
        ("GET", ["puzzles", id]) => puzzles::puzzle(backend, id).await,
        ("POST", ["puzzles", id, "attempt"]) => puzzles::attempt(backend, visitor, id, request.json()?).await,
        ("POST", ["puzzles", id, "solution"]) => puzzles::solution(backend, visitor, id).await,
        _ => Err(Problem::no_such_route()),
    }
}
