//! The open tables, by id. A table is loaded when it is asked for, and leaves memory when it is deserted.

use std::collections::HashMap;
use std::sync::{Arc, Mutex};

use tokio::sync::{mpsc, oneshot};

use super::audience::{GuestId, Outbox};
use super::{Reply, Request, Room, Snapshot};
use crate::app::{App, locked};
use crate::identity::{Visitor, unguessable};
use crate::limits;
use crate::message::Order;
use crate::problem::{Code, Problem};
use crate::sitting::{Sitting, TERMINAL_PREFIX};

const ID_BYTES: usize = 10;
const INBOX: usize = 16;

type Door = mpsc::Sender<Request>;

#[derive(Default)]
pub(crate) struct Rooms(Mutex<HashMap<String, Door>>);

/// A socket's place at a table. It leaves by dropping the receiver of its outbox.
pub(crate) struct Presence {
    door: Door,
    guest: GuestId,
}

impl Presence {
    /// The answer comes through the outbox, after the state that shows its effect.
    pub(crate) async fn order(&self, order: Order) -> Result<(), Problem> {
        self.door.send(Request::Order(self.guest, order)).await.map_err(|_| Problem::closing())
    }
}

impl Rooms {
    pub(crate) fn count(&self) -> usize {
        locked(&self.0).len()
    }

    /// Stores a new table, and gives its id.
    pub(crate) async fn create(app: &App, visitor: &Visitor, sitting: Sitting) -> Result<String, Problem> {
        app.new_tables.take(visitor.key()?.clone())?;
        require_space(app.rooms.count())?;
        let id = unguessable(ID_BYTES);
        let game = sitting.table.game_name();
        let number = sitting.store(&id, visitor, &app.storage).await?;
        // An id lets its reader in, so the log has only the game's number.
        tracing::info!(game, %number, "new table");
        Ok(id)
    }

    pub(crate) async fn look(app: &Arc<App>, id: &str, visitor: &Visitor) -> Result<Snapshot, Problem> {
        Ok(ask(app, id, visitor, Request::Look).await?.1)
    }

    pub(crate) async fn enter(
        app: &Arc<App>,
        id: &str,
        visitor: Visitor,
        outbox: Outbox,
    ) -> Result<Presence, Problem> {
        let (door, guest) =
            ask(app, id, &visitor, |reply| Request::Enter(visitor.clone(), outbox.clone(), reply)).await?;
        Ok(Presence { door, guest })
    }
}

fn require_space(open: usize) -> Result<(), Problem> {
    let most = limits::OPEN_TABLES;
    Code::Busy.unless(open < most, format_args!("the server has its limit of {most} open tables"))
}

async fn ask<T>(
    app: &Arc<App>,
    id: &str,
    visitor: &Visitor,
    request: impl Fn(Reply<T>) -> Request,
) -> Result<(Door, T), Problem> {
    if id.starts_with(TERMINAL_PREFIX) && !visitor.owner {
        return Err(Problem::no_such_table());
    }
    // A room may close just as it is asked; the next one will answer.
    for _ in 0..3 {
        let door = door(app, id)?;
        let (reply, answer) = oneshot::channel();
        if door.send(request(reply)).await.is_ok()
            && let Ok(answer) = answer.await
        {
            return Ok((door, answer?));
        }
    }
    Err(Code::Busy.because("the table could not be opened; try again"))
}

fn door(app: &Arc<App>, id: &str) -> Result<Door, Problem> {
    let mut doors = locked(&app.rooms.0);
    if let Some(door) = doors.get(id) {
        return Ok(door.clone());
    }
    require_space(doors.len())?;
    let (door, inbox) = mpsc::channel(INBOX);
    doors.insert(id.to_owned(), door.clone());
    drop(doors);
    tokio::spawn(open(Listing { app: Arc::clone(app), id: id.to_owned() }, inbox));
    Ok(door)
}

/// Takes a room off the list however it ends.
struct Listing {
    app: Arc<App>,
    id: String,
}

impl Drop for Listing {
    fn drop(&mut self) {
        locked(&self.app.rooms.0).remove(&self.id);
    }
}

async fn open(listing: Listing, mut inbox: mpsc::Receiver<Request>) {
    match Snapshot::load(&listing.app, &listing.id).await {
        Ok(now) => {
            Room::new(Arc::clone(&listing.app), listing.id.clone(), now).run(&mut inbox).await;
            drop(listing);
        }
        Err(problem) => {
            drop(listing);
            // This ends when the last of those who found the door has been answered and has let go of it.
            while let Some(request) = inbox.recv().await {
                match request {
                    Request::Look(reply) => drop(reply.send(Err(problem.clone()))),
                    Request::Enter(.., reply) => drop(reply.send(Err(problem.clone()))),
                    Request::Order(..) => {}
                }
            }
        }
    }
}
