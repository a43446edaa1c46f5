//! Replaying a game as one viewer saw it, with stand-ins for the tiles that it did not see.
//!
//! A hidden hand holds any tiles of the right number. When the history shows where a tile really was, it trades
//! places with a stand-in. All that the viewer can see is then as it was in the real game.

use parlour_core::{Game, Seat};

use crate::laid::Finished;
use crate::tiles::HAND;
use crate::{Action, Phase, Qwirkle, Refusal, Tile, Tiles};

impl Qwirkle {
    pub(crate) fn follow_seen(
        &mut self,
        seen: &str,
        viewer: Option<Seat>,
        opener: Seat,
    ) -> Result<Action, Refusal> {
        let is_hidden = viewer != Some(self.seat);
        let action = self.stand_in(seen).filter(|_| is_hidden).unwrap_or_else(|| self.parse(seen))?;
        match action {
            Action::Draw(tile) => self.bring_to_bag(tile, viewer),
            Action::Place(tile, _) | Action::Wild(tile, _) if is_hidden => self.bring_to_hand(tile, viewer),
            _ => {}
        }
        self.restate_last_draws(viewer);
        match (self.check(action), action) {
            // These rulings rest on the rest of the hand, which is made up.
            (Err(Refusal::CanPlace(..)), Action::Pass) if is_hidden && !self.bag.is_empty() => {
                return Err(Refusal::CanSwap);
            }
            (Err(Refusal::OpeningSet(_)), Action::Swap(_) | Action::Pass) if is_hidden => {
                return Err(Refusal::NothingPlaced);
            }
            (Err(Refusal::OpeningSet(_)), Action::Place(..) | Action::Done)
            | (Err(Refusal::CanPlace(..)), Action::Pass)
                if is_hidden => {}
            (Err(Refusal::NotInHand(tile)), _) if is_hidden && !self.hand().is_empty() => {
                return Err(Refusal::NoneLeft(tile));
            }
            (Err(Refusal::NotInBag(tile)), _) => return Err(Refusal::NoneLeft(tile)),
            (verdict, _) => verdict?,
        }
        let was_dealing = self.phase == Phase::Deal;
        self.apply(action);
        if was_dealing && self.phase == Phase::Play && self.settings.is_classic() {
            self.seat = opener;
        }
        Ok(action)
    }

    /// An action for a draw or a swap of tiles that were not seen: `draw:?`, and `swap:?+?` or `swap:2`.
    fn stand_in(&self, masked: &str) -> Option<Result<Action, Refusal>> {
        let masked = masked.to_lowercase().replace(' ', "");
        match masked.split_once(':')? {
            ("draw", "?") => Some(self.bag.iter().next().map(Action::Draw).ok_or(Refusal::NotChance)),
            ("swap", tiles) if !tiles.is_empty() => {
                let count = tiles.parse().unwrap_or_else(|_| tiles.split('+').count());
                let swap = Action::Swap(self.hand().iter().take(count).collect());
                Some(if count > HAND { Err(Refusal::SwapOverHand) } else { Ok(swap) })
            }
            _ => None,
        }
    }

    /// What could happen next, for all that `viewer` knows. A hidden hand's swaps are left out.
    pub(crate) fn list_as_seen(&self, viewer: Option<Seat>, actions: &mut Vec<Action>) {
        let hidden = self.all_seats().filter(|&seat| Some(seat) != viewer);
        let unseen = hidden.fold(self.bag, |unseen, seat| unseen + self.unknown(seat));
        match self.phase {
            Phase::Deal | Phase::Draw => actions.extend(unseen.kinds().iter().map(Action::Draw)),
            Phase::Play if viewer != Some(self.seat) => {
                let mut any = self.clone();
                let is_any_unknown = !self.unknown(self.seat).is_empty();
                let could_hold = self.hand() + if is_any_unknown { unseen } else { Tiles::NONE };
                // With a turn before it and no bag, this one is no opening and has no swaps.
                any.last.get_or_insert(Finished::idle(self.seat, Tiles::NONE));
                (any.hands[self.seat.index()], any.bag) = (could_hold, Tiles::NONE);
                any.list_actions(actions);
                actions.retain(|&action| action != Action::Pass);
                if (self.bag.is_empty() || actions.is_empty()) && self.laid.tiles.is_empty() {
                    actions.push(Action::Pass);
                }
            }
            _ => self.list_actions(actions),
        }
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
