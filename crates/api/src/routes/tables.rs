//! Making, listing and reading tables.

use std::cmp::Reverse;
use std::collections::BTreeMap;

use parlour_core::text::excerpt;
use parlour_core::{Record, RecordError, Rng, Seat};
use parlour_sitting::{
    Command, GameCopy, Millis, NewSeat, NewTable, News, OpenTable, Person, Sitting, record_id,
};
use serde::{Deserialize, Serialize};
use serde_json::value::{RawValue, to_raw_value};

use super::exchange::{Answer, Request, ViewJson};
use super::fair_play;
use crate::backend::{Backend, GameStore, TableEntry, Work, fitted, store_new};
use crate::client::Client;
use crate::limits;
use crate::message::to_json;
use crate::problem::{Code, Problem, invalid};
use crate::visitor::Visitor;

#[cfg(feature = "ts")]
pub(super) type Json = (NewTable, Created, TableList, Unlisted, PastPosition);

#[derive(Serialize)]
#[cfg_attr(feature = "ts", derive(ts_rs::TS))]
pub(crate) struct Created {
    id: String,
    link: String,
}

impl Created {
    fn answer(visitor: &Visitor, id: String) -> Answer {
        Answer::Created(to_json(&Self { link: visitor.link(&id), id }))
    }
}

pub(super) async fn create(
    backend: &impl Backend,
    visitor: &Visitor,
    request: &Request<'_>,
) -> Result<Answer, Problem> {
    let new: NewTable = request.json()?;
    let seed = backend.seed().filter(|_| !new.invites()).unwrap_or_else(Rng::fresh_seed);
    let mut challenged = Vec::new();
    for (seat, new_seat) in Seat::all(new.seats.len()).zip(&new.seats) {
        if let NewSeat::Challenged { person } = new_seat {
            challenged.push((seat, backend.store().challengee(visitor, person).await?));
        }
    }
    set_up(backend, visitor, move |host, now| {
        let mut sitting = new.begin(host, seed, now)?;
        for (seat, (holder, name)) in challenged {
            sitting.challenge(seat, holder, &name);
        }
        Ok(sitting)
    })
    .await
}

/// Where a record came from.
#[derive(Deserialize)]
struct Delivery {
    #[serde(default)]
    link: bool,
    /// The importer's, in a game by link.
    seat: Option<Seat>,
}

pub(super) async fn import(
    backend: &impl Backend,
    visitor: &Visitor,
    request: Request<'_>,
) -> Result<Answer, Problem> {
    let (Delivery { link, seat }, file) = (request.query()?, request.body);
    let (store, host) = (backend.store(), visitor.holder()?.clone());
    store.admit_import(visitor)?;
    let sitting = seated(backend, visitor, move |_, now| {
        let mut record = Record::read(&file).map_err(|error| match error {
            RecordError::TooLarge | RecordError::TooLong | RecordError::LongText => {
                Code::TooLarge.because(error)
            }
            RecordError::Malformed(_) => {
                invalid("this file is not a Parlour record, or it is damaged; choose one made by Export")
            }
            _ => invalid(error),
        })?;
        record.id = Some(record_id(&record));
        Ok(if link {
            Sitting::of_link(record, &host, seat, now)
        } else {
            Sitting::of_record(record, &host, now)
        }?)
    });
    let copy = GameCopy::new(fitted(store, visitor, sitting.await?).await?, store.now());
    let (id, _) = store.import(visitor, vec![copy]).await?.pop().ok_or_else(Problem::no_such_table)?;
    Ok(Created::answer(visitor, id))
}

/// Makes a table of a record from elsewhere, at the visitor's screen.
pub(super) async fn adopt(
    backend: &impl Backend,
    visitor: &Visitor,
    is_second_try: bool,
    record: impl FnOnce() -> Result<Record, Problem> + Send + 'static,
) -> Result<Answer, Problem> {
    let host = visitor.holder()?.clone();
    set_up(backend, visitor, move |_, now| {
        let sitting = Sitting::of_record(record()?, &host, now)?;
        Ok(if is_second_try { sitting.tried_again() } else { sitting })
    })
    .await
}

async fn set_up(
    backend: &impl Backend,
    visitor: &Visitor,
    seat: impl FnOnce(&Person, Millis) -> Result<Sitting, Problem> + Send + 'static,
) -> Result<Answer, Problem> {
    let sitting = seated(backend, visitor, seat).await?;
    Ok(Created::answer(visitor, store_new(backend.store(), visitor, sitting).await?))
}

async fn seated(
    backend: &impl Backend,
    visitor: &Visitor,
    seat: impl FnOnce(&Person, Millis) -> Result<Sitting, Problem> + Send + 'static,
) -> Result<Sitting, Problem> {
    visitor.key()?;
    let (store, host) = (backend.store(), visitor.person.clone());
    let now = store.now();
    let sitting = backend.think(Work::Replay, move |_| seat(&host, now)).await?;
    // A computer's move is as good as a hint.
    if sitting.computer_to_move().is_some() {
        fair_play::check_table(store, visitor, &sitting).await?;
    }
    Ok(sitting)
}

pub(super) async fn reset(backend: &impl Backend, visitor: &Visitor, id: &str) -> Result<Answer, Problem> {
    visitor.key()?;
    let (_, made) = backend.command(id, visitor, Command::Reset).await?;
    Ok(Created::answer(visitor, made.ok_or_else(Problem::no_such_table)?))
}

#[derive(Serialize)]
#[cfg_attr(feature = "ts", derive(ts_rs::TS))]
pub(crate) struct Unlisted {
    /// Whether nobody else listed it, so that it is gone.
    erased: bool,
}

pub(super) async fn unlist(backend: &impl Backend, visitor: &Visitor, id: &str) -> Result<Answer, Problem> {
    visitor.key()?;
    let (sitting, _) = backend.command(id, visitor, Command::Unlist).await?;
    Ok(Answer::of(&Unlisted { erased: sitting.terms().listers().is_empty() }))
}

#[derive(Serialize)]
#[cfg_attr(feature = "ts", derive(ts_rs::TS))]
pub(crate) struct TableList {
    owner: bool,
    tables: Vec<TableEntry>,
    /// Whether a higher `limit` would list more.
    #[serde(skip_serializing_if = "std::ops::Not::not")]
    #[cfg_attr(feature = "ts", ts(as = "Option<bool>", optional))]
    more: bool,
}

#[derive(Deserialize)]
pub(super) struct Length {
    limit: Option<u32>,
}

/// No number of finished games pushes a running one off the list.
pub(super) async fn list(
    backend: &impl Backend,
    visitor: &Visitor,
    Length { limit }: Length,
) -> Result<Answer, Problem> {
    let store = backend.store();
    let limit = limit.unwrap_or(limits::LISTED_TABLES).min(limits::MOST_LISTED_TABLES);
    let (mut tables, finished) =
        (store.tables(visitor, true, limit + 1).await?, store.tables(visitor, false, limit + 1).await?);
    let found = tables.len() + finished.len();
    tables.truncate(limit as usize);
    let is_among_the_latest = |&(newer, entry): &(usize, &TableEntry)| {
        newer + tables.partition_point(|running| running.updated_ms > entry.updated_ms) < limit as usize
    };
    let shown = finished.iter().enumerate().take_while(is_among_the_latest).count();
    tables.extend(finished.into_iter().take(shown));
    tables.sort_by_key(|entry| Reverse(entry.updated_ms));
    let more = tables.len() < found && limit < limits::MOST_LISTED_TABLES;
    Ok(Answer::of(&TableList { owner: visitor.is_owner(), tables, more }))
}

pub(super) async fn state(backend: &impl Backend, visitor: &Visitor, id: &str) -> Result<Answer, Problem> {
    let (sitting, seq) = backend.look(id, visitor).await?;
    let (mut client, now) = (Client::new(visitor.clone(), id, false), backend.store().now());
    Ok(Answer::of(&client.state(&OpenTable::new(sitting, seq, now), &News::default(), now)))
}

#[derive(Deserialize)]
pub(super) struct Variation {
    seat: Option<Seat>,
    #[serde(default)]
    then: String,
}

#[derive(Serialize)]
#[cfg_attr(feature = "ts", derive(ts_rs::TS))]
pub(crate) struct PastPosition {
    ply: usize,
    view: ViewJson,
}

pub(super) async fn position(
    backend: &impl Backend,
    visitor: &Visitor,
    id: &str,
    ply: &str,
    Variation { seat, then }: Variation,
) -> Result<Answer, Problem> {
    let ply =
        ply.parse().map_err(|_| invalid(format_args!("'{}' is not a number of events", excerpt(ply))))?;
    let ((sitting, _), person) = (backend.look(id, visitor).await?, visitor.person.clone());
    let look_back = move |_: &_| {
        let view = sitting.view_at(&person, ply, &then, seat)?.to_json();
        let (mut fields, nothing): (BTreeMap<&str, &RawValue>, _) =
            (serde_json::from_str(view.get())?, to_raw_value(&[(); 0])?);
        fields.insert("legal", &nothing);
        Ok(Answer::of(&PastPosition { ply, view: ViewJson(to_raw_value(&fields)?) }))
    };
    backend.think(Work::Replay, look_back).await
}

pub(super) async fn record(backend: &impl Backend, visitor: &Visitor, id: &str) -> Result<Answer, Problem> {
    let record = backend.look(id, visitor).await?.0.export()?;
    Ok(Answer::Download { name: format!("{}.json", record.game), json: record.to_json() })
}
