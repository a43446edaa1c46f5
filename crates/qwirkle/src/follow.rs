//! Replaying a game as one viewer saw it, with stand-ins for the tiles that it did not see.
//!
//! A hidden hand holds any tiles of the right number. When the history shows where a tile really was, it trades
//! places with a stand-in. All that the viewer can see is then as it was in the real game.

use parlour_core::Seat;

use crate::{Action, Phase, Qwirkle, Refusal, Tile, Tiles};

impl Qwirkle {
    pub(crate) fn follow_seen(
        &mut self,
        seen: &str,
        viewer: Option<Seat>,
        opener: Seat,
    ) -> Result<Action, Refusal> {
        let is_hidden = viewer != Some(self.seat);
        let action = match self.stand_in(seen) {
            Some(action) if is_hidden => action,
            _ => seen.parse()?,
        };
        match action {
            Action::Draw(tile) => self.bring_to_bag(tile, viewer),
            Action::Place(tile, _) | Action::Wild(tile, _) if is_hidden => self.bring_to_hand(tile, viewer),
            _ => {}
        }
        self.restate_last_draws(viewer);
        match (self.check(action), action) {
            // These rulings rest on the rest of the hand, which is made up.
            (Err(Refusal::OpeningSet(_)), Action::Place(..) | Action::Done)
            | (Err(Refusal::CanPlace(..)), Action::Pass)
                if is_hidden => {}
            (verdict, _) => verdict?,
        }
        let was_dealing = self.phase == Phase::Deal;
        self.apply(action);
        if was_dealing && self.phase == Phase::Play && self.settings.is_classic() {
            self.seat = opener;
        }
        Ok(action)
    }

    /// An action that the other seats would see as `masked`.
    fn stand_in(&self, masked: &str) -> Option<Action> {
        let swap = Action::Swap(self.hand().iter().take(masked.matches('?').count()).collect());
        let mut candidates = self.bag.iter().take(1).map(Action::Draw).chain([swap]);
        candidates.find(|action| action.masked().as_deref() == Some(masked))
    }

    /// The tiles of a hand that only its owner knows.
    fn unknown(&self, seat: Seat) -> Tiles {
        self.hands[seat.index()] - self.known[seat.index()]
    }

    /// Trades one of `seat`'s tiles for one in the bag.
    fn trade(&mut self, seat: Seat, given: Tile, taken: Tile) {
        self.bag.remove(taken);
        self.bag.insert(given);
        self.hands[seat.index()].remove(given);
        self.hands[seat.index()].insert(taken);
    }

    /// A hidden hand with `tile` among its stand-ins.
    fn holder(&self, tile: Tile, viewer: Option<Seat>) -> Option<Seat> {
        self.all_seats().find(|&seat| Some(seat) != viewer && self.unknown(seat).count(tile) > 0)
    }

    fn bring_to_bag(&mut self, tile: Tile, viewer: Option<Seat>) {
        if self.bag.count(tile) == 0
            && let Some((holder, spare)) = self.holder(tile, viewer).zip(self.bag.iter().next())
        {
            self.trade(holder, tile, spare);
        }
    }

    fn bring_to_hand(&mut self, tile: Tile, viewer: Option<Seat>) {
        let spare = self.unknown(self.seat).iter().next();
        let Some(spare) = spare.filter(|_| self.hand().count(tile) == 0) else { return };
        if self.bag.count(tile) > 0 {
            self.trade(self.seat, spare, tile);
        } else if let Some(holder) = self.holder(tile, viewer) {
            for (seat, given, taken) in [(holder, tile, spare), (self.seat, spare, tile)] {
                self.hands[seat.index()].remove(given);
                self.hands[seat.index()].insert(taken);
            }
        }
    }

    /// An UNDO takes the last turn's draws out of its hand, so they must be tiles that are still there.
    fn restate_last_draws(&mut self, viewer: Option<Seat>) {
        let Some(seat) = self.last.as_ref().map(|last| last.seat).filter(|&seat| Some(seat) != viewer) else {
            return;
        };
        let unknown = self.unknown(seat);
        if let Some(last) = &mut self.last {
            last.drawn = unknown.iter().take(last.drawn.len()).collect();
        }
    }
}
