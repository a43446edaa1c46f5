//! An open table's task, which drives its loop with sockets, the store and the thinking threads.

use std::sync::Arc;
use std::time::Duration;

use parlour_api::{Code, Order, Outgoing, Problem, Visitor, create_sequel, invalid};
use parlour_sitting::{Command, Envelope, OpenTable, Person, Sitting, Status, Step};
use parlour_store::{Bookmark, Change, Seated, now};
use tokio::sync::{mpsc, oneshot};
use tokio::time::sleep;

use super::audience::{Attention, Audience, Guest, GuestId};
use super::computers::Computers;
use crate::services::Services;
use crate::tournament::Tournament;
use crate::{limits, people};

pub(super) type Reply<T> = oneshot::Sender<Result<T, Problem>>;

pub(super) enum Request {
    Look(Reply<(Sitting, u32)>),
    Command(Visitor, Command, Reply<(Sitting, Option<String>)>),
    Enter(Guest, Reply<GuestId>),
    Order(GuestId, Order),
    Attention(GuestId, Attention),
    IsLooking(Person, oneshot::Sender<bool>),
    /// The table may have changed in the store.
    CatchUp,
}

impl Request {
    pub(super) fn refuse(self, problem: Problem) {
        match self {
            Self::Look(reply) => drop(reply.send(Err(problem))),
            Self::Command(.., reply) => drop(reply.send(Err(problem))),
            Self::Enter(_, reply) => drop(reply.send(Err(problem))),
            _ => {}
        }
    }
}

pub(super) struct Room {
    services: Arc<Services>,
    id: String,
    table: OpenTable,
    /// `None` for a tournament's game, which is not stored and cannot change.
    bookmark: Option<Bookmark>,
    audience: Audience,
    computers: Computers,
    is_erased: bool,
}

async fn load(services: &Services, id: &str) -> Result<(Sitting, Option<Bookmark>), Problem> {
    let id = id.to_owned();
    if let Some((tournament, game)) = services.tournament.clone().zip(Tournament::game_of(&id)) {
        return Ok((tournament.sitting(game).await?, None));
    }
    let Seated { sitting, bookmark, .. } = services
        .storage
        .read(move |store| {
            let number = store.find_table(&id)?.ok_or_else(Problem::no_such_table)?;
            Ok(store.sitting(number)?)
        })
        .await?;
    Ok((sitting, Some(bookmark)))
}

impl Room {
    pub(super) async fn open(services: Arc<Services>, id: &str) -> Result<Self, Problem> {
        let (sitting, bookmark) = load(&services, id).await?;
        let table = OpenTable::new(sitting, bookmark.as_ref().map_or(0, Bookmark::saves), now());
        let (audience, computers) = Default::default();
        Ok(Self { services, id: id.to_owned(), table, bookmark, audience, computers, is_erased: false })
    }

    /// Returns when the table is no longer wanted in memory.
    pub(super) async fn run(mut self, inbox: &mut mpsc::Receiver<Request>) {
        let nobody = Visitor::anonymous("");
        while !self.is_erased {
            self.table.handle_presence(self.audience.present());
            if let Err(problem) = self.drive(&nobody).await {
                self.audience.tell_all(&Outgoing::Trouble(problem));
            }
            self.audience.tell_presence(&self.table);
            self.computers.attend(&self.services.thinkers, &self.table);
            let timeout = self.table.poll_timeout(now()).map(Duration::from_millis);
            let is_deserted = self.audience.is_empty() && !self.table.is_busy();
            tokio::select! {
                biased;
                () = self.audience.departure() => {}
                decision = self.computers.decision() => self.table.handle_decision(decision),
                Some(request) = inbox.recv() => self.answer(request).await,
                () = sleep(timeout.unwrap_or_default()), if timeout.is_some() && !is_deserted => {}
                () = sleep(limits::LINGER), if is_deserted => return,
            }
        }
        self.audience.dismiss(&Code::NotFound.because("this game has been deleted"));
    }

    /// Does what the table asks, until it has answered `asker`'s command or wants nothing more.
    async fn drive(&mut self, asker: &Visitor) -> Result<Option<String>, Problem> {
        while let Some(step) = self.table.poll(now()) {
            let done = match step {
                Step::Create(effect) => create_sequel(&*self.services, asker, self.table.sitting(), effect)
                    .await
                    .map(|id| self.table.handle_created(id)),
                Step::Save(sitting) => self.save(*sitting).await,
                Step::Show(news) => {
                    self.audience.show_all(&self.table, &news);
                    continue;
                }
                Step::Answer(answer) => return Ok(answer?),
            };
            done.inspect_err(|_| self.table.handle_failure(now()))?;
        }
        Ok(None)
    }

    async fn answer(&mut self, request: Request) {
        match request {
            Request::Look(reply) => {
                drop(
                    reply.send(
                        self.catch_up().await.map(|()| (self.table.sitting().clone(), self.table.seq())),
                    ),
                );
            }
            Request::Command(visitor, command, reply) => {
                drop(reply.send(self.carry_out(&visitor, command).await));
            }
            Request::Enter(guest, reply) => {
                drop(
                    reply.send(self.catch_up().await.and_then(|()| self.audience.admit(guest, &self.table))),
                );
            }
            Request::Order(guest, order) => {
                let result = self.obey(guest, &order).await.map(|()| self.table.seq());
                self.audience.tell(guest, &Outgoing::answer(order.id, result));
            }
            Request::Attention(guest, attention) => {
                if let Some(guest) = self.audience.guest(guest) {
                    guest.attention = attention;
                }
            }
            Request::IsLooking(person, reply) => drop(reply.send(self.audience.is_looking(&person))),
            Request::CatchUp => drop(self.catch_up().await),
        }
    }

    async fn carry_out(
        &mut self,
        visitor: &Visitor,
        command: Command,
    ) -> Result<(Sitting, Option<String>), Problem> {
        self.catch_up().await?;
        self.table.handle_command(&visitor.person, command, Envelope::default());
        self.drive(visitor).await.map(|made| (self.table.sitting().clone(), made))
    }

    async fn obey(&mut self, id: GuestId, order: &Order) -> Result<(), Problem> {
        let Some(Guest { client, .. }) = self.audience.guest(id) else { return Ok(()) };
        let Some((command, envelope)) = client.command(order)? else {
            self.audience.show(id, &self.table, &self.table.no_news());
            return Ok(());
        };
        let visitor = client.visitor.clone();
        if command == Command::OfferRematch {
            people::check_welcome(&self.services.storage, &visitor, self.table.sitting().terms().listers())
                .await?;
        }
        self.table.handle_command(&visitor.person, command, envelope);
        self.drive(&visitor).await.map(drop)
    }

    /// Follows, if the terminal or another server has played on, or the clocks have been restarted.
    async fn catch_up(&mut self) -> Result<(), Problem> {
        let Some(bookmark) = self.bookmark else { return Ok(()) };
        if self.services.storage.read(move |store| Ok(store.is_current(&bookmark)?)).await? {
            return Ok(());
        }
        self.reload().await
    }

    async fn reload(&mut self) -> Result<(), Problem> {
        let loaded = load(&self.services, &self.id).await;
        self.is_erased = loaded.as_ref().is_err_and(|problem| problem.code == Code::NotFound);
        let (sitting, bookmark) = loaded?;
        self.table.handle_loaded(sitting, bookmark.as_ref().map_or(0, Bookmark::saves), now());
        self.bookmark = bookmark;
        Ok(())
    }

    async fn save(&mut self, sitting: Sitting) -> Result<(), Problem> {
        let bookmark = self.bookmark.ok_or_else(|| invalid("a tournament's game cannot be changed"))?;
        let was_over = self.table.sitting().status() == Status::Over;
        let saved = match self.services.storage.save(Change::Later { sitting, bookmark }).await {
            Err(problem) if problem.code == Code::Stale => return self.reload().await,
            saved => self.bookmark.insert(saved?.bookmark),
        };
        self.table.handle_saved(saved.saves(), now());
        let sitting = self.table.sitting();
        self.is_erased = sitting.terms().listers().is_empty();
        if !was_over && sitting.status() == Status::Over {
            tracing::info!(game = sitting.table().game_name(), number = %saved.id(), "game over");
        }
        Ok(())
    }
}
