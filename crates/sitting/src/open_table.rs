//! The loop that drives a sitting: try each change on a copy, store it, show it, and wake the computers.

use parlour_catalog::OpponentSpec;
use parlour_core::Seat;
use serde::{Deserialize, Serialize};

use crate::clock::Millis;
use crate::command::{Command, Effect};
use crate::person::{Holder, Person};
use crate::refusal::{Refusal, require};
use crate::sitting::Sitting;

/// After a failed save, the table waits this long with changes of its own.
const RETRY: Millis = 1_000;
/// While a clock runs that only this screen keeps, the table is woken this often. A silence of more than
/// [`SLEEP`] means that the machine slept or its date was changed.
const BEAT: Millis = 500;
const SLEEP: Millis = 2_000;

/// A table that somebody is at. It does no I/O: a driver tells it what has happened by the `handle_` methods,
/// does each [`Step`] that [`poll`](Self::poll) gives, and then waits for a person, for the computer of
/// [`poll_computer`](Self::poll_computer), or for [`poll_timeout`](Self::poll_timeout).
///
/// ```
/// use parlour_sitting::{Command, Envelope, Holder, NewSeat, NewTable, OpenTable, Person, Step};
///
/// let host = Person::new(Holder::new("host"));
/// let sitting = NewTable::new("four", vec![NewSeat::Here { name: None }; 2]).begin(&host, 1, 0)?;
/// let (mut table, mut disk, mut shown) = (OpenTable::new(sitting, 0, 0), Vec::new(), 0);
/// table.handle_command(&host, Command::act("4"), Envelope::default());
/// while let Some(step) = table.poll(0) {
///     match step {
///         Step::Create(_) => table.handle_created("the next table's id".to_owned()),
///         Step::Save(sitting) => {
///             disk.push(sitting.record());
///             table.handle_saved(table.seq() + 1, 0);
///         }
///         Step::Show(_) => shown += 1,
///         Step::Answer(answer) => assert!(answer.is_ok() && shown == 1),
///     }
/// }
/// assert_eq!(disk[0].actions, ["4"]);
/// # Ok::<(), parlour_sitting::Refusal>(())
/// ```
pub struct OpenTable {
    sitting: Sitting,
    seq: u32,
    present: Vec<Person>,
    is_paced: bool,

    order: Option<Order>,
    decision: Option<Decision>,
    /// The copy that is being stored, and whose change it holds.
    draft: Option<(Sitting, Author)>,
    news: Option<News>,

    moved_ms: Millis,
    awake_ms: Millis,
    failed_ms: Option<Millis>,
}

/// What a driver must do next.
pub enum Step {
    /// Make the [sequel](Sitting::sequel) a new table, and tell [`OpenTable::handle_created`].
    Create(Effect),
    /// Store this, and tell [`OpenTable::handle_saved`]. If somebody else has stored the table first, give that to
    /// [`OpenTable::handle_loaded`] instead.
    Save(Box<Sitting>),
    /// Show everybody the table.
    Show(News),
    /// The command is stored and shown, with the id of any table that it made, or else it is refused.
    Answer(Result<Option<String>, Refusal>),
}

/// How the table follows on from what was last shown. By default it does not.
#[derive(Clone, Debug, Default)]
pub struct News {
    /// How many events have stood.
    pub events_from: usize,
    /// What a computer has just said.
    pub remark: Option<String>,
}

/// What comes with a command that has travelled.
#[derive(Default)]
pub struct Envelope {
    /// The [`seq`](OpenTable::seq) in which it was decided on. It is refused if the position has changed since.
    pub seen: Option<u32>,
    /// Who sent it, and their name for it. If it comes again, it is not carried out twice.
    pub receipt: Option<(Holder, String)>,
}

/// A computer that should be thinking. Thinking for any other is of no more use.
#[derive(Clone, Debug, PartialEq, Eq, Serialize, Deserialize)]
pub struct ComputersTurn {
    /// Where it sits.
    pub seat: Seat,
    /// Who it is.
    pub opponent: OpponentSpec,
    position_seq: Option<u32>,
}

/// What a computer has answered.
#[derive(Debug, Serialize, Deserialize)]
pub struct Decision {
    /// The action, or why there is none.
    pub action: Result<String, String>,
    /// What it said with it.
    pub remark: Option<String>,
}

impl Decision {
    /// There is no action, for this reason.
    pub fn failure(reason: &impl ToString) -> Self {
        Self { action: Err(reason.to_string()), remark: None }
    }
}

struct Order {
    person: Person,
    command: Command,
    envelope: Envelope,
    made: Option<String>,
    is_stored: bool,
}

#[derive(PartialEq, Eq)]
enum Author {
    Person,
    Computer,
    Clock,
}

impl OpenTable {
    /// A table that has been stored `seq` times.
    pub fn new(mut sitting: Sitting, seq: u32, now: Millis) -> Self {
        sitting.stored_as(seq);
        Self {
            sitting,
            seq,
            present: Vec::new(),
            is_paced: true,
            order: None,
            decision: None,
            draft: None,
            news: None,
            moved_ms: now,
            awake_ms: now,
            failed_ms: None,
        }
    }

    /// The same table for a driver that paces the computers itself.
    #[must_use]
    pub fn unpaced(self) -> Self {
        Self { is_paced: false, ..self }
    }

    /// The table as it was last stored.
    pub fn sitting(&self) -> &Sitting {
        &self.sitting
    }

    /// How many times it has been stored.
    pub fn seq(&self) -> u32 {
        self.seq
    }

    /// The seats whose people are present.
    pub fn connected(&self) -> &[Seat] {
        &self.sitting.connected
    }

    /// What goes with a state in which no event has changed.
    pub fn no_news(&self) -> News {
        News { events_from: self.sitting.ply(), remark: None }
    }

    /// Somebody gives a command. The one before must have had its [answer](Step::Answer), or a failure.
    pub fn handle_command(&mut self, person: &Person, command: Command, envelope: Envelope) {
        self.order = Some(Order { person: person.clone(), command, envelope, made: None, is_stored: false });
    }

    /// The computer of [`poll_computer`](Self::poll_computer) has answered.
    pub fn handle_decision(&mut self, decision: Decision) {
        self.decision = Some(decision);
    }

    /// These people are at the table now, watchers included.
    pub fn handle_presence(&mut self, present: Vec<Person>) {
        let was_absent = self.sitting.absent_mover();
        self.sitting.set_present(&present);
        self.present = present;
        if self.sitting.absent_mover() != was_absent && self.news.is_none() {
            self.news = Some(self.no_news());
        }
    }

    /// The table of [`Step::Create`] has this id.
    pub fn handle_created(&mut self, id: String) {
        if let Some(order) = &mut self.order {
            order.made = Some(id);
        }
    }

    /// The sitting of [`Step::Save`] is stored as `seq`.
    pub fn handle_saved(&mut self, seq: u32, now: Millis) {
        let Some((sitting, author)) = self.draft.take() else { return };
        if let Some(order) = &mut self.order {
            order.is_stored = author == Author::Person;
        }
        let remark =
            self.decision.take_if(|_| author == Author::Computer).and_then(|decision| decision.remark);
        let news = News { events_from: sitting.table.unchanged_since(self.sitting.table.revision()), remark };
        self.let_stand(sitting, seq, news, now);
    }

    /// Somebody else has stored the table. What was under way is tried on this.
    pub fn handle_loaded(&mut self, sitting: Sitting, seq: u32, now: Millis) {
        let [new, old] = [&sitting, &self.sitting].map(|sitting| sitting.table.record().actions);
        let events_from = new.iter().zip(&old).take_while(|(new, old)| new == old).count();
        self.let_stand(sitting, seq, News { events_from, remark: None }, now);
    }

    /// The last step could not be done. A command is dropped; the table's own changes are tried again.
    pub fn handle_failure(&mut self, now: Millis) {
        (self.order, self.draft, self.failed_ms) = (None, None, Some(now));
    }

    /// What to do now, if anything.
    pub fn poll(&mut self, now: Millis) -> Option<Step> {
        // The date may have been put back.
        (self.moved_ms, self.failed_ms) =
            (self.moved_ms.min(now), self.failed_ms.map(|failed| failed.min(now)));
        if let Some(news) = self.news.take() {
            return Some(Step::Show(news));
        }
        if let Some(order) = self.order.take_if(|order| order.is_stored) {
            return Some(Step::Answer(Ok(order.made)));
        }
        if self.order.is_none() && now < self.retry_ms() {
            return None;
        }
        if let Some(next) = self.pass_time(now) {
            return Some(self.save(next, Author::Clock));
        }
        if let Some(order) = self.order.take() {
            return Some(self.obey(order, now).unwrap_or_else(|refusal| Step::Answer(Err(refusal))));
        }
        let action = self.decision.as_ref().filter(|_| self.paced_ms() <= now)?.action.clone();
        let mut next = self.sitting.clone();
        next.play_for_computer(action, now);
        Some(self.save(next, Author::Computer))
    }

    /// The computer whose [decision](Self::handle_decision) is wanted.
    pub fn poll_computer(&self) -> Option<ComputersTurn> {
        self.computers_turn().filter(|_| self.decision.is_none())
    }

    /// How long until [`poll`](Self::poll) is due though nothing has happened.
    pub fn poll_timeout(&self, now: Millis) -> Option<Millis> {
        let beat = self.keeps_own_time().then_some(self.awake_ms + BEAT);
        let action = self.decision.as_ref().map(|_| self.paced_ms());
        let due = [self.sitting.deadline(), beat, action].into_iter().flatten().min()?;
        Some(due.max(self.retry_ms()).saturating_sub(now))
    }

    /// Whether a computer has work to do here, even with nobody present.
    pub fn is_busy(&self) -> bool {
        self.computers_turn().is_some()
    }

    fn computers_turn(&self) -> Option<ComputersTurn> {
        let is_wanted = !self.present.is_empty() || self.sitting.plays_on_unwatched();
        let (seat, opponent) = self.sitting.computer_to_move().filter(|_| is_wanted)?;
        Some(ComputersTurn { seat, opponent, position_seq: self.sitting.terms.position_seq })
    }

    fn retry_ms(&self) -> Millis {
        self.failed_ms.map_or(0, |failed| failed + RETRY)
    }

    fn paced_ms(&self) -> Millis {
        let is_paced = self.is_paced && !self.present.is_empty();
        self.moved_ms + if is_paced { self.sitting.terms.settings.pace_ms } else { 0 }
    }

    /// Between screens a server keeps the time, and one player's sleep stops no clock.
    fn keeps_own_time(&self) -> bool {
        self.sitting.deadline().is_some() && !self.sitting.is_between_screens()
    }

    /// What the time alone has made of the table, if anything.
    fn pass_time(&mut self, now: Millis) -> Option<Sitting> {
        if self.keeps_own_time() && (self.failed_ms.is_some() || now.abs_diff(self.awake_ms) > SLEEP) {
            let mut next = self.sitting.clone();
            next.terms.excuse(self.awake_ms, now);
            return Some(next);
        }
        self.awake_ms = now;
        let is_taken_up = self.order.as_ref().is_some_and(|order| order.command == Command::TakeUp);
        let mut next = (self.sitting.is_due(now) && !is_taken_up).then(|| self.sitting.clone())?;
        next.expire(now).then_some(next)
    }

    fn obey(&mut self, order: Order, now: Millis) -> Result<Step, Refusal> {
        let (Envelope { seen, receipt }, terms) = (&order.envelope, &self.sitting.terms);
        if receipt.as_ref().is_some_and(|(sender, name)| terms.has_receipt(sender, name)) {
            return Ok(Step::Answer(Ok(None)));
        }
        let standing = terms.position_seq.unwrap_or(self.seq)..=self.seq;
        require(seen.is_none_or(|seen| standing.contains(&seen)), Refusal::MovedOn)?;

        let mut next = self.sitting.clone();
        match (next.apply(&order.person, order.command.clone(), now)?, &order.made) {
            (Effect::Rematch, Some(id)) => next.link_rematch(id.clone()),
            (effect @ (Effect::Rematch | Effect::Reset), None) => {
                self.order = Some(order);
                return Ok(Step::Create(effect));
            }
            _ => {}
        }
        if let Some((sender, name)) = receipt {
            next.terms.keep_receipt(sender, name.clone());
        }
        if next.terms == *terms {
            return Ok(Step::Answer(Ok(order.made)));
        }
        self.order = Some(order);
        Ok(self.save(next, Author::Person))
    }

    fn save(&mut self, mut next: Sitting, author: Author) -> Step {
        next.stored_as(self.seq + 1);
        self.draft = Some((next.clone(), author));
        Step::Save(Box::new(next))
    }

    fn let_stand(&mut self, mut sitting: Sitting, seq: u32, news: News, now: Millis) {
        let awaited = self.computers_turn();
        sitting.stored_as(seq);
        sitting.set_present(&self.present);
        if sitting.terms.position_seq != self.sitting.terms.position_seq {
            self.moved_ms = now;
        }
        let events_from =
            self.news.take().map_or(usize::MAX, |unshown| unshown.events_from).min(news.events_from);
        (self.sitting, self.seq, self.news) = (sitting, seq, Some(News { events_from, ..news }));
        (self.draft, self.failed_ms, self.awake_ms) = (None, None, now);
        if self.computers_turn() != awaited {
            self.decision = None;
        }
    }
}

impl Sitting {
    /// A position that no earlier save is known to have had stands since `seq`.
    fn stored_as(&mut self, seq: u32) {
        self.terms.position_seq = Some(self.terms.position_seq.map_or(seq, |since| since.min(seq)));
    }

    fn set_present(&mut self, present: &[Person]) {
        self.connected =
            self.seats().filter(|&seat| present.iter().any(|person| self.holds(person, seat))).collect();
    }
}
