//! Carrying out a command exactly once.

use parlour_core::Rng;
use tokio::time::Instant;

use super::{Room, Rooms};
use crate::identity::Visitor;
use crate::message::{Command, Order};
use crate::problem::{Code, Problem};
use crate::sitting::Sitting;

impl Room {
    pub(super) async fn obey(&mut self, visitor: &Visitor, order: &Order) -> Result<(), Problem> {
        let (key, receipt) = (visitor.key()?, order.receipt());
        if self.now.sitting.terms.has_receipt(key, &receipt) {
            return Ok(());
        }
        // The fall of a flag comes first, even while the store is refusing it.
        if self.flag_fall().is_some_and(|fall| fall <= Instant::now()) {
            self.lose_on_time().await?;
        }
        let mut draft = self.draft();
        match &order.command {
            Command::Act { seq, action } => {
                self.require_fresh(*seq).and_then(|()| draft.act(visitor, action))
            }
            Command::Takeback { seq } => self.require_fresh(*seq).and_then(|()| draft.take_back(visitor)),
            Command::Sit { name, seat } => draft.sit(visitor, name.as_deref(), *seat),
            Command::Answer { accept, ply } => draft.answer(visitor, *accept, *ply),
            Command::Resign { seat } => draft.resign(visitor, *seat),
            Command::Pace { pace_ms, paused } => draft.pace(visitor, *pace_ms, *paused),
            Command::Rematch { rotate } => self.rematch(&mut draft, visitor, rotate.unwrap_or(true)).await,
        }?;
        draft.terms.keep_receipt(key, receipt);
        self.commit(draft, None).await
    }

    fn require_fresh(&self, seq: u32) -> Result<(), Problem> {
        let is_fresh = (self.position_seq..=self.now.seq()).contains(&seq);
        Code::Stale.unless(is_fresh, "the position has changed; look again")
    }

    /// Whoever asks second gets the same table.
    async fn rematch(&mut self, draft: &mut Sitting, visitor: &Visitor, rotate: bool) -> Result<(), Problem> {
        let next = draft.rematch(visitor, rotate, Rng::fresh_seed())?;
        if draft.terms.rematch.is_none() {
            draft.terms.rematch = Some(Rooms::create(&self.app, visitor, next).await?);
        }
        Ok(())
    }
}
