//! One page at a table: its orders become commands, and the table becomes its messages.

use parlour_core::Rng;
use parlour_sitting::{Command, Curtain, Effect, Envelope, Millis, News, OpenTable, Sitting};

use crate::backend::{GameStore, store_new};
use crate::message::{ClientCommand, Order, Outgoing, TableEvent, TableState};
use crate::problem::Problem;
use crate::visitor::Visitor;

/// The other end of a table's socket.
#[derive(Clone)]
pub struct Client {
    /// Whose it is.
    pub visitor: Visitor,
    table_id: String,
    curtain: Curtain,
}

impl Client {
    /// One that `has_curtain` is sent no hand on a shared screen until it lifts the curtain.
    pub fn new(visitor: Visitor, table_id: &str, has_curtain: bool) -> Self {
        let curtain = if has_curtain { Curtain::Down } else { Curtain::LeftToClient };
        Self { visitor, table_id: table_id.to_owned(), curtain }
    }

    /// What `order` asks of the table; `None` if it only moves this client's curtain, which is then to be shown.
    pub fn command(&mut self, order: &Order) -> Result<Option<(Command, Envelope)>, Problem> {
        let receipt = Some((self.visitor.key()?.clone(), order.receipt()));
        let command = match order.command {
            ClientCommand::Lift { seat } => {
                if self.curtain != Curtain::LeftToClient {
                    self.curtain = seat.map_or(Curtain::Down, Curtain::LiftedBy);
                }
                return Ok(None);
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
            ClientCommand::Decline => Command::Decline,
            ClientCommand::SeeResult => Command::SeeResult,
            ClientCommand::React { reaction } => Command::React { reaction },
            ClientCommand::GiveTime { seat } => Command::GiveTime { seat },
            ClientCommand::OfferRematch => Command::OfferRematch,
            ClientCommand::AnswerRematch { accept } => Command::AnswerRematch { accept },
            ClientCommand::Pace { pace_ms, paused } => Command::Pace { pace_ms, paused },
        };
        let seen = match order.command {
            ClientCommand::Act { seq, .. } | ClientCommand::Takeback { seq } => Some(seq),
            _ => None,
        };
        Ok(Some((command, Envelope { seen, receipt })))
    }

    /// The state for this client, whose curtain falls if the turn has passed.
    pub fn state(&mut self, table: &OpenTable, news: &News, now: Millis) -> Outgoing {
        let (sitting, person) = (table.sitting(), &self.visitor.person);
        self.curtain = sitting.screen(person, self.curtain).curtain;
        let spectators = sitting.table().view(None);
        let events = spectators.history().since(news.events_from).map(|event| TableEvent {
            text: event.text.to_owned(),
            owner: event.owner,
            chance: event.chance,
            scores: event.scores.map(<[i32]>::to_vec),
        });
        Outgoing::State(Box::new(TableState {
            seq: table.seq(),
            id: self.table_id.clone(),
            link: self.visitor.link(&self.table_id),
            sitting: sitting.state(person, self.curtain, now),
            events_from: news.events_from,
            events: events.collect(),
            remark: news.remark.clone(),
        }))
    }
}

/// Stores the table that the visitor's command asks for, and gives its id.
pub async fn create_sequel(
    store: &impl GameStore,
    visitor: &Visitor,
    sitting: &Sitting,
    effect: Effect,
) -> Result<String, Problem> {
    store_new(store, visitor, sitting.sequel(effect == Effect::Rematch, Rng::fresh_seed(), store.now())?)
        .await
}
