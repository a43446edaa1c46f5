//! An open table: one task that takes requests in order, and stores each change before anybody sees it.

mod audience;
mod computers;
mod orders;
mod registry;

use std::sync::Arc;
use std::time::Duration;

use parlour_core::{Cause, Concession};
use parlour_store::Bookmark;
use tokio::sync::{mpsc, oneshot};
use tokio::time::{Instant, sleep_until};

use audience::{Audience, GuestId, Outbox};
use computers::{Computers, Decision};
pub(crate) use registry::{Presence, Rooms};

use crate::app::App;
use crate::identity::Visitor;
use crate::limits;
use crate::message::{Order, Outgoing};
use crate::problem::{Code, Problem};
use crate::sitting::{Moment, Sitting, Status};

/// How long to wait before a change of the room's own is tried again, if it could not be stored.
const RETRY: Duration = Duration::from_secs(1);

type Reply<T> = oneshot::Sender<Result<T, Problem>>;

enum Request {
    Look(Reply<Snapshot>),
    Enter(Visitor, Outbox, Reply<GuestId>),
    Order(GuestId, Order),
}

/// A table as it was last stored.
#[derive(Clone)]
pub(crate) struct Snapshot {
    pub(crate) sitting: Sitting,
    bookmark: Bookmark,
    changed: Instant,
}

impl Snapshot {
    async fn load(app: &App, id: &str) -> Result<Self, Problem> {
        let id = id.to_owned();
        let (sitting, bookmark) = app.storage.read(move |store| Sitting::load(store, &id)).await?;
        Ok(Self { sitting, bookmark, changed: Instant::now() })
    }

    pub(crate) fn moment<'a>(&self, id: &'a str) -> Moment<'a> {
        Moment { id, seq: self.seq(), events_from: 0, since_change: self.changed.elapsed(), remark: None }
    }

    fn seq(&self) -> u32 {
        self.bookmark.saves()
    }
}

struct Room {
    app: Arc<App>,
    id: String,
    now: Snapshot,
    /// The `seq` since which the position has stood.
    position_seq: u32,
    audience: Audience,
    computers: Computers,
    /// When somebody last asked, or was last connected.
    wanted: Instant,
    /// Until when the room tries no change of its own, because the last could not be stored.
    resting: Instant,
}

impl Room {
    fn new(app: Arc<App>, id: String, now: Snapshot) -> Self {
        let (audience, computers) = (Audience::default(), Computers::default());
        let (wanted, resting) = (Instant::now(), Instant::now());
        Self { app, id, position_seq: now.seq(), now, audience, computers, wanted, resting }
    }

    /// Returns when the table is no longer wanted in memory.
    async fn run(mut self, inbox: &mut mpsc::Receiver<Request>) {
        loop {
            self.audience.tell_presence(&self.now.sitting);
            self.computers.attend(&self.app, &self.now, !self.audience.is_empty(), self.resting);
            let (flag_fall, deserted) = (self.flag_fall(), self.audience.is_empty());
            let alarm = flag_fall.map_or(self.wanted + limits::LINGER, |fall| fall.max(self.resting));
            tokio::select! {
                biased;
                () = sleep_until(alarm), if deserted || flag_fall.is_some() => match flag_fall {
                    Some(_) => drop(self.lose_on_time().await),
                    None => return,
                },
                () = self.audience.departure() => {}
                decision = self.computers.decision() => self.play_for_computer(decision).await,
                Some(request) = inbox.recv() => self.answer(request).await,
            }
            self.wanted = Instant::now();
        }
    }

    async fn answer(&mut self, request: Request) {
        match request {
            Request::Look(reply) => drop(reply.send(self.refresh().await.map(|()| self.now.clone()))),
            Request::Enter(visitor, outbox, reply) => drop(reply.send(self.admit(visitor, outbox).await)),
            Request::Order(guest, order) => {
                let Some(visitor) = self.audience.visitor(guest).cloned() else { return };
                let answer = match self.obey(&visitor, &order).await {
                    Ok(()) => Outgoing::Ack { id: &order.id, seq: self.now.seq() }.text(),
                    Err(problem) => Outgoing::Refused { id: &order.id, problem: &problem }.text(),
                };
                self.audience.tell(guest, answer);
            }
        }
    }

    async fn admit(&mut self, visitor: Visitor, outbox: Outbox) -> Result<GuestId, Problem> {
        self.refresh().await?;
        let state = Outgoing::State(&self.now.sitting.state(&visitor, self.now.moment(&self.id))).text();
        let guest = self.audience.admit(visitor, outbox, &self.now.sitting)?;
        self.audience.tell(guest, state);
        Ok(guest)
    }

    /// Catches up, if the terminal or another server has played on.
    async fn refresh(&mut self) -> Result<(), Problem> {
        let bookmark = self.now.bookmark;
        if !self.app.storage.read(move |store| Ok(store.is_current(&bookmark)?)).await? {
            self.now = Snapshot::load(&self.app, &self.id).await?;
            self.position_seq = self.now.seq();
            self.computers = Computers::default();
            self.audience.show(&self.now.sitting, self.now.moment(&self.id));
        }
        Ok(())
    }

    /// A copy of the sitting to change, with the running clock charged.
    fn draft(&self) -> Sitting {
        let mut draft = self.now.sitting.clone();
        draft.charge(self.now.changed.elapsed());
        draft
    }

    /// Stores `draft`, and only then makes it the table and shows it.
    async fn commit(&mut self, draft: Sitting, remark: Option<&str>) -> Result<(), Problem> {
        let saved = self.app.storage.save(draft.change_from(&self.now.sitting, self.now.bookmark)).await;
        if saved.as_ref().is_err_and(|problem| problem.code == Code::Stale) {
            self.refresh().await?;
        }
        let next = Snapshot { sitting: draft, bookmark: saved?, changed: Instant::now() };
        let before = std::mem::replace(&mut self.now, next).sitting;
        let table = &self.now.sitting.table;
        if table.revision() != before.table.revision() {
            self.position_seq = self.now.seq();
            self.computers.interrupt();
            if self.now.sitting.status() == Status::Over {
                tracing::info!(game = table.game_name(), number = %self.now.bookmark.id(), "game over");
            }
        }
        let events_from = table.unchanged_since(before.table.revision());
        self.audience.show(&self.now.sitting, Moment { events_from, remark, ..self.now.moment(&self.id) });
        Ok(())
    }

    fn flag_fall(&self) -> Option<Instant> {
        self.now.sitting.running_clock().map(|(_, left)| self.now.changed + left)
    }

    async fn lose_on_time(&mut self) -> Result<(), Problem> {
        let mut draft = self.draft();
        let Some((seat, _)) = draft.running_clock() else { return Ok(()) };
        draft.concede(Concession::new(seat, Cause::Time, ""))?;
        self.commit_unasked(draft, None).await
    }

    /// Commits a change that nobody waits for an answer to, so a failure is told to everybody.
    async fn commit_unasked(&mut self, draft: Sitting, remark: Option<&str>) -> Result<(), Problem> {
        self.commit(draft, remark).await.inspect_err(|problem| {
            self.resting = Instant::now() + RETRY;
            self.audience.tell_all(&Outgoing::Trouble(problem).text());
        })
    }

    async fn play_for_computer(&mut self, Decision { seat, action, remark }: Decision) {
        let mut draft = self.draft();
        if let Err(reason) =
            action.and_then(|action| draft.play(seat, &action).map_err(|error| error.to_string()))
        {
            tracing::error!(number = %self.now.bookmark.id(), %seat, "a computer failed");
            let _ = draft.concede(Concession::new(seat, Cause::Forfeit, reason));
        }
        let _ = self.commit_unasked(draft, remark.as_deref()).await;
    }
}
