//! A table that somebody is at. A command is tried on a copy, which stands only once it has been stored.

use parlour_core::Rng;
use parlour_sitting::{Command, Curtain, Effect, Millis, Sitting};

use crate::backend::{GameStore, open_table};
use crate::message::{ClientCommand, Order, Outgoing, TableEvent, TableState};
use crate::problem::{Code, Problem};
use crate::visitor::Visitor;

/// A table as it was last stored.
#[derive(Clone)]
pub struct OpenTable {
    /// The id in its link.
    pub id: String,
    /// The game and its terms.
    pub sitting: Sitting,
    /// How many times it has been stored.
    pub seq: u32,
    /// The `seq` since which the position has stood.
    pub position_seq: u32,
}

/// What a command would make of a table.
pub struct Draft {
    /// The sitting to store; `None` if nothing changes.
    pub sitting: Option<Sitting>,
    /// The id of a table that the command has made.
    pub made: Option<String>,
}

/// How a state follows on from the last. By default it does not, and has every event.
#[derive(Clone, Copy, Default)]
pub struct News<'a> {
    /// How many events have stood.
    pub events_from: usize,
    /// What a computer has just said.
    pub remark: Option<&'a str>,
}

impl OpenTable {
    /// A table that has just been loaded.
    pub fn new(id: String, sitting: Sitting, seq: u32) -> Self {
        Self { id, sitting, seq, position_seq: seq }
    }

    /// Tries `command`. A table that it asks for is stored at once.
    pub async fn draft(
        &self,
        store: &impl GameStore,
        visitor: &Visitor,
        command: Command,
    ) -> Result<Draft, Problem> {
        let (mut sitting, now) = (self.sitting.clone(), store.now());
        let effect = sitting.apply(&visitor.person, command, now)?;
        let mut made = None;
        if effect != Effect::None {
            let sequel = sitting.sequel(effect == Effect::Rematch, Rng::fresh_seed(), now)?;
            let id = made.insert(open_table(store, visitor, sequel).await?);
            if effect != Effect::Reset {
                sitting.link_rematch(id.clone());
            }
        }
        let is_changed = sitting.terms() != self.sitting.terms() || self.is_moved_in(&sitting);
        Ok(Draft { sitting: is_changed.then_some(sitting), made })
    }

    /// The sitting to store for a socket's order; `None` if that has been carried out before, or is to lift
    /// this socket's `curtain`.
    pub async fn obey(
        &self,
        store: &impl GameStore,
        visitor: &Visitor,
        order: &Order,
        curtain: &mut Curtain,
    ) -> Result<Option<Sitting>, Problem> {
        let (key, receipt) = (visitor.key()?, order.receipt());
        if self.sitting.terms().has_receipt(key, &receipt) {
            return Ok(None);
        }
        let command = match order.command {
            ClientCommand::Lift { seat } => {
                if *curtain != Curtain::LeftToClient {
                    *curtain = seat.map_or(Curtain::Down, Curtain::LiftedBy);
                }
                return Ok(None);
            }
            ClientCommand::Act { seq, .. } | ClientCommand::Takeback { seq }
                if !(self.position_seq..=self.seq).contains(&seq) =>
            {
                return Err(Code::Stale.because("the position has changed; look again"));
            }
            ClientCommand::Act { ref action, random, .. } => {
                Command::Act { action: action.clone(), random: random == Some(true) }
            }
            ClientCommand::Takeback { .. } => Command::TakeBack,
            ClientCommand::Sit { ref name, seat } => Command::Sit { name: name.clone(), seat },
            ClientCommand::Answer { accept, ply } => Command::AnswerTakeback { accept, ply },
            ClientCommand::Resign { seat } => Command::Resign { seat },
            ClientCommand::Leave { seat } => Command::Leave { seat },
            ClientCommand::Free { seat } => Command::Free { seat },
            ClientCommand::HandOver { seat } => Command::HandOver { seat },
            ClientCommand::CallOff => Command::CallOff,
            ClientCommand::OfferRematch => Command::OfferRematch,
            ClientCommand::AnswerRematch { accept } => Command::AnswerRematch { accept },
            ClientCommand::Pace { pace_ms, paused } => Command::Pace { pace_ms, paused },
        };
        let mut sitting =
            self.draft(store, visitor, command).await?.sitting.unwrap_or_else(|| self.sitting.clone());
        sitting.keep_receipt(key, receipt);
        Ok(Some(sitting))
    }

    /// Whether `sitting` has another position than this table.
    pub fn is_moved_in(&self, sitting: &Sitting) -> bool {
        sitting.table().revision() != self.sitting.table().revision()
    }

    /// Lets a draft stand that has been stored as `seq`, and gives the number of events that it left as they were.
    pub fn advance(&mut self, sitting: Sitting, seq: u32) -> usize {
        if self.is_moved_in(&sitting) {
            self.position_seq = seq;
        }
        let standing = sitting.table().unchanged_since(self.sitting.table().revision());
        (self.sitting, self.seq) = (sitting, seq);
        standing
    }

    /// Takes over from `older`, the same table before somebody else stored it.
    pub fn succeed(&mut self, older: &Self) -> News<'static> {
        let [new, old] = [&*self, older].map(|table| table.sitting.table().record());
        if (&new.actions, &new.concession) == (&old.actions, &old.concession) {
            self.position_seq = older.position_seq;
        }
        News {
            events_from: new.actions.iter().zip(&old.actions).take_while(|(new, old)| new == old).count(),
            remark: None,
        }
    }

    /// What goes with a state in which no event has changed.
    pub fn no_news(&self) -> News<'static> {
        News { events_from: self.sitting.table().open_history().len(), remark: None }
    }

    /// The state for one screen, whose `curtain` falls if the turn has passed.
    pub fn state(&self, visitor: &Visitor, curtain: &mut Curtain, news: News, now: Millis) -> Outgoing {
        *curtain = self.sitting.screen(&visitor.person, *curtain).curtain;
        let spectators = self.sitting.table().view(None);
        let events = spectators.history().since(news.events_from).map(|event| TableEvent {
            text: event.text.to_owned(),
            owner: event.owner,
            chance: event.chance,
            scores: event.scores.map(<[i32]>::to_vec),
        });
        Outgoing::State(Box::new(TableState {
            seq: self.seq,
            id: self.id.clone(),
            link: visitor.link(&self.id),
            sitting: self.sitting.state(&visitor.person, *curtain, now),
            events_from: news.events_from,
            events: events.collect(),
            remark: news.remark.map(str::to_owned),
        }))
    }
}
