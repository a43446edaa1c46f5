//! The open tables, by id. A table is loaded when it is asked for, and leaves memory when it is deserted.

use std::collections::HashMap;
use std::sync::{Arc, Mutex};

use parlour_api::{Code, Order, Problem, Visitor};
use parlour_sitting::{Command, Person, Sitting};
use parlour_store::TERMINAL_PREFIX;
use tokio::sync::{mpsc, oneshot};

use super::audience::{Attention, Guest, GuestId};
use super::task::{Reply, Request, Room};
use crate::services::Services;
use crate::sync::{locked, shutting_down};

const INBOX: usize = 16;

type Door = mpsc::Sender<Request>;
type Doors = Arc<Mutex<HashMap<String, Door>>>;

pub(crate) struct Rooms {
    services: Arc<Services>,
    doors: Doors,
}

/// A socket's place at a table. It leaves by dropping the receiver of its outbox.
pub(crate) struct Place {
    door: Door,
    guest: GuestId,
}

impl Place {
    /// The answer comes through the outbox, after the state that shows its effect.
    pub(crate) async fn order(&self, order: Order) -> Result<(), Problem> {
        self.door.send(Request::Order(self.guest, order)).await.map_err(|_| shutting_down())
    }

    pub(crate) async fn set_attention(&self, attention: Attention) {
        let _ = self.door.send(Request::Attention(self.guest, attention)).await;
    }
}

impl Rooms {
    pub(crate) fn new(services: Arc<Services>) -> Self {
        Self { services, doors: Doors::default() }
    }

    pub(crate) fn count(&self) -> usize {
        locked(&self.doors).len()
    }

    pub(crate) async fn look(&self, id: &str, visitor: &Visitor) -> Result<(Sitting, u32), Problem> {
        Ok(self.ask(visible(id, visitor)?, Request::Look).await?.1)
    }

    pub(crate) async fn command(
        &self,
        id: &str,
        visitor: &Visitor,
        command: Command,
    ) -> Result<(Sitting, Option<String>), Problem> {
        Ok(self
            .ask(visible(id, visitor)?, |reply| Request::Command(visitor.clone(), command.clone(), reply))
            .await?
            .1)
    }

    pub(crate) async fn enter(&self, id: &str, guest: Guest) -> Result<Place, Problem> {
        let (door, guest) = self
            .ask(visible(id, &guest.client.visitor)?, |reply| Request::Enter(guest.clone(), reply))
            .await?;
        Ok(Place { door, guest })
    }

    /// Whether `person` has the table on show somewhere.
    pub(crate) async fn is_watched_by(&self, id: &str, person: &Person) -> bool {
        let Some(door) = locked(&self.doors).get(id).cloned() else { return false };
        let (reply, answer) = oneshot::channel();
        door.send(Request::IsLooking(person.clone(), reply)).await.is_ok() && answer.await == Ok(true)
    }

    /// Opens a table for a moment, so that it does what is due.
    pub(crate) async fn wake(&self, id: &str) -> Result<(), Problem> {
        self.ask(id, Request::Look).await.map(drop)
    }

    /// Has every open table look for changes in the store. One with a full inbox is about to find out for itself.
    pub(crate) fn catch_up(&self) {
        for door in locked(&self.doors).values() {
            let _ = door.try_send(Request::CatchUp);
        }
    }

    async fn ask<T>(&self, id: &str, request: impl Fn(Reply<T>) -> Request) -> Result<(Door, T), Problem> {
        // A room may close just as it is asked; the next one will answer.
        for _ in 0..3 {
            let (door, (reply, answer)) = (self.door(id), oneshot::channel());
            if door.send(request(reply)).await.is_ok()
                && let Ok(answer) = answer.await
            {
                return Ok((door, answer?));
            }
        }
        Err(Code::Busy.because("the table could not be opened; try again"))
    }

    fn door(&self, id: &str) -> Door {
        let mut doors = locked(&self.doors);
        if let Some(door) = doors.get(id) {
            return door.clone();
        }
        let (door, inbox) = mpsc::channel(INBOX);
        doors.insert(id.to_owned(), door.clone());
        drop(doors);
        let listing = Listing { doors: Arc::clone(&self.doors), id: id.to_owned() };
        tokio::spawn(open(Arc::clone(&self.services), listing, inbox));
        door
    }
}

fn visible<'a>(id: &'a str, visitor: &Visitor) -> Result<&'a str, Problem> {
    if id.starts_with(TERMINAL_PREFIX) && !visitor.is_owner() {
        Err(Problem::no_such_table())
    } else {
        Ok(id)
    }
}

/// Takes a room off the list however it ends.
struct Listing {
    doors: Doors,
    id: String,
}

impl Drop for Listing {
    fn drop(&mut self) {
        locked(&self.doors).remove(&self.id);
    }
}

async fn open(services: Arc<Services>, listing: Listing, mut inbox: mpsc::Receiver<Request>) {
    match Room::open(services, &listing.id).await {
        Ok(room) => {
            room.run(&mut inbox).await;
            drop(listing);
        }
        Err(problem) => {
            drop(listing);
            // This ends when the last of those who found the door has been answered and has let go of it.
            while let Some(request) = inbox.recv().await {
                request.refuse(problem.clone());
            }
        }
    }
}
