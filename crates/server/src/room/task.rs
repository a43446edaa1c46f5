//! An open table: one task that takes requests in order, and stores each change before anybody sees it.

use std::sync::Arc;
use std::time::Duration;

use parlour_api::{Code, Decision, News, OpenTable, Order, Outgoing, Problem, Visitor, invalid};
use parlour_sitting::{Command, Curtain, Sitting, Status};
use parlour_store::{Bookmark, Change, Seated, now};
use tokio::sync::{mpsc, oneshot};
use tokio::time::{Instant, sleep_until};

use super::audience::{Audience, Guest, GuestId};
use super::computers::Computers;
use crate::limits;
use crate::services::Services;
use crate::tournament::Tournament;

/// How long to wait before a change of the room's own is tried again, if it could not be stored.
const RETRY: Duration = Duration::from_secs(1);

pub(super) type Reply<T> = oneshot::Sender<Result<T, Problem>>;

pub(super) enum Request {
    Look(Reply<(Sitting, u32)>),
    Command(Visitor, Command, Reply<(Sitting, Option<String>)>),
    Enter(Guest, Reply<GuestId>),
    Order(GuestId, Order),
    Silent(GuestId, bool),
    /// Another program has written to the store.
    CatchUp,
    /// The stored clocks have been put back.
    ReloadClocks,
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
    table: OpenTable,
    /// `None` for a tournament's game, which is not stored and cannot change.
    bookmark: Option<Bookmark>,
    audience: Audience,
    computers: Computers,
    changed: Instant,
    /// Until when the room tries no change of its own, because the last could not be stored.
    resting: Instant,
    is_erased: bool,
}

async fn load(services: &Services, id: &str) -> Result<(OpenTable, Option<Bookmark>), Problem> {
    let id = id.to_owned();
    if let Some((tournament, game)) = services.tournament.clone().zip(Tournament::game_of(&id)) {
        return Ok((OpenTable::new(id, tournament.sitting(game).await?, 0), None));
    }
    let Seated { sitting, bookmark, table_id, .. } = services
        .storage
        .read(move |store| {
            let number = store.find_table(&id)?.ok_or_else(Problem::no_such_table)?;
            Ok(store.sitting(number)?)
        })
        .await?;
    Ok((OpenTable::new(table_id, sitting, bookmark.saves()), Some(bookmark)))
}

impl Room {
    pub(super) async fn open(services: Arc<Services>, id: &str) -> Result<Self, Problem> {
        let (table, bookmark) = load(&services, id).await?;
        let (audience, computers, now) = (Audience::default(), Computers::default(), Instant::now());
        Ok(Self {
            services,
            table,
            bookmark,
            audience,
            computers,
            changed: now,
            resting: now,
            is_erased: false,
        })
    }

    /// Returns when the table is no longer wanted in memory.
    pub(super) async fn run(mut self, inbox: &mut mpsc::Receiver<Request>) {
        while !self.is_erased {
            if self.resting <= Instant::now() {
                let _ = self.let_flag_fall().await;
            }
            self.note_presence();
            let (sitting, watched) = (&self.table.sitting, !self.audience.is_empty());
            let pace = Duration::from_millis(if watched { sitting.terms().settings().pace_ms } else { 0 });
            self.computers.attend(
                &self.services.thinkers,
                sitting,
                watched,
                self.resting.max(self.changed + pace),
            );
            let time_left =
                sitting.deadline().map(|deadline| Duration::from_millis(deadline.saturating_sub(now())));
            let flag_fall = self.resting.max(Instant::now() + time_left.unwrap_or_default());
            let is_deserted = !watched && !self.computers.are_thinking();
            tokio::select! {
                biased;
                () = self.audience.departure() => {}
                decision = self.computers.decision() => self.play_for_computer(decision).await,
                Some(request) = inbox.recv() => self.answer(request).await,
                () = sleep_until(flag_fall), if time_left.is_some() && !is_deserted => {}
                () = tokio::time::sleep(limits::LINGER), if is_deserted => return,
            }
        }
        self.audience.dismiss(&Code::NotFound.because("this game has been deleted"));
    }

    /// Who is connected is part of the state only where a seat could be handed over.
    fn note_presence(&mut self) {
        let sitting = &mut self.table.sitting;
        let was_absent = sitting.absent_mover();
        sitting.set_connected(self.audience.connected(sitting));
        self.audience.tell_presence(sitting);
        if sitting.absent_mover() != was_absent {
            self.audience.show_all(&self.table, self.table.no_news());
        }
    }

    async fn answer(&mut self, request: Request) {
        match request {
            Request::Look(reply) => {
                drop(
                    reply.send(self.catch_up().await.map(|()| (self.table.sitting.clone(), self.table.seq))),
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
                let result = self.obey(guest, &order).await.map(|()| self.table.seq);
                self.audience.tell(guest, &Outgoing::answer(order.id, result));
            }
            Request::Silent(guest, is_silent) => {
                if let Some(guest) = self.audience.guest(guest) {
                    guest.is_silent = is_silent;
                }
            }
            Request::CatchUp => drop(self.catch_up().await),
            Request::ReloadClocks if self.table.sitting.deadline().is_some() => drop(self.reload().await),
            Request::ReloadClocks => {}
        }
    }

    async fn carry_out(
        &mut self,
        visitor: &Visitor,
        command: Command,
    ) -> Result<(Sitting, Option<String>), Problem> {
        self.catch_up().await?;
        let draft = self.table.draft(&*self.services, visitor, command).await?;
        if let Some(sitting) = draft.sitting {
            self.commit(sitting, None).await?;
        }
        Ok((self.table.sitting.clone(), draft.made))
    }

    async fn obey(&mut self, id: GuestId, order: &Order) -> Result<(), Problem> {
        // The fall of a flag comes first, even while the store is refusing it.
        self.let_flag_fall().await?;
        let Some(guest) = self.audience.guest(id) else { return Ok(()) };
        let curtain: Curtain = guest.curtain;
        match self.table.obey(&*self.services, &guest.visitor, order, &mut guest.curtain).await? {
            Some(sitting) => self.commit(sitting, None).await?,
            None if guest.curtain != curtain => self.audience.show(id, &self.table, self.table.no_news()),
            None => {}
        }
        Ok(())
    }

    /// Follows, if the terminal or another server has played on.
    async fn catch_up(&mut self) -> Result<(), Problem> {
        let Some(bookmark) = self.bookmark else { return Ok(()) };
        if self.services.storage.read(move |store| Ok(store.is_current(&bookmark)?)).await? {
            return Ok(());
        }
        self.reload().await
    }

    async fn reload(&mut self) -> Result<(), Problem> {
        let loaded = load(&self.services, &self.table.id).await;
        self.is_erased = loaded.as_ref().is_err_and(|problem| problem.code == Code::NotFound);
        let (mut table, bookmark) = loaded?;
        let news = table.succeed(&self.table);
        (self.table, self.bookmark) = (table, bookmark);
        self.table.sitting.set_connected(self.audience.connected(&self.table.sitting));
        (self.computers, self.changed) = (Computers::default(), Instant::now());
        self.audience.show_all(&self.table, news);
        Ok(())
    }

    /// Stores `sitting`, and only then makes it the table and shows it.
    async fn commit(&mut self, mut sitting: Sitting, remark: Option<&str>) -> Result<(), Problem> {
        let bookmark = self.bookmark.ok_or_else(|| invalid("a tournament's game cannot be changed"))?;
        let saved = self.services.storage.save(Change::Later { sitting: sitting.clone(), bookmark }).await;
        if saved.as_ref().is_err_and(|problem| problem.code == Code::Stale) {
            self.reload().await?;
        }
        let bookmark = *self.bookmark.insert(saved?.bookmark);
        self.is_erased = sitting.terms().listers().is_empty();
        if self.table.is_moved_in(&sitting) {
            self.changed = Instant::now();
            self.computers.interrupt();
            if sitting.status() == Status::Over {
                tracing::info!(game = sitting.table().game_name(), number = %bookmark.id(), "game over");
            }
        }
        sitting.set_connected(self.audience.connected(&sitting));
        let events_from = self.table.advance(sitting, bookmark.saves());
        self.audience.show_all(&self.table, News { events_from, remark });
        Ok(())
    }

    /// Commits a change that nobody waits for an answer to, so a failure is told to everybody.
    async fn commit_unasked(&mut self, sitting: Sitting, remark: Option<&str>) -> Result<(), Problem> {
        let result = self.commit(sitting, remark).await;
        if let Some(problem) = result.as_ref().err().filter(|problem| problem.code != Code::Stale) {
            self.resting = Instant::now() + RETRY;
            self.audience.tell_all(&Outgoing::Trouble(problem.clone()));
        }
        result
    }

    async fn let_flag_fall(&mut self) -> Result<(), Problem> {
        if self.table.sitting.deadline().is_none_or(|deadline| deadline > now()) {
            return Ok(());
        }
        let mut sitting = self.table.sitting.clone();
        sitting.expire(now());
        self.commit_unasked(sitting, None).await
    }

    async fn play_for_computer(&mut self, Decision { action, remark }: Decision) {
        if let (Err(_), Some(bookmark)) = (&action, self.bookmark) {
            tracing::error!(number = %bookmark.id(), "a computer failed");
        }
        let mut sitting = self.table.sitting.clone();
        sitting.play_for_computer(action, now());
        let _ = self.commit_unasked(sitting, remark.as_deref()).await;
    }
}
