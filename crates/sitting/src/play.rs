//! Actions, and the passing of time.

use parlour_core::{Cause, Concession, PlayError, Seat, text};

use crate::clock::Millis;
use crate::person::Person;
use crate::refusal::{Refusal, invalid, require};
use crate::sitting::Sitting;

const SLOWEST_PACE: Millis = 10_000;

impl Sitting {
    pub(crate) fn act(
        &mut self,
        person: &Person,
        action: &str,
        random: bool,
        now: Millis,
    ) -> Result<(), Refusal> {
        let seat = self.own_seat(person, None)?;
        self.require_playing()?;
        self.terms.helped |= random;
        self.terms.reactions.retain(|&(by, _)| by == seat);
        let waited = now.saturating_sub(self.terms.moved_ms);
        self.terms.longest_wait_ms = self.terms.longest_wait_ms.max(waited);
        Ok(self.play(seat, action, now)?)
    }

    /// Any legal action of the seat to move, for Random play.
    pub fn random_action(&self) -> Option<String> {
        let seat = self.mover()?;
        let mut legal = self.table.view(Some(seat)).legal();
        Some(legal.swap_remove(self.table.thinking(seat).rng.below(legal.len())))
    }

    /// Plays what the [computer to move](Self::computer_to_move) has answered, or else why it could not.
    /// Without a legal answer it forfeits the game.
    pub fn play_for_computer(&mut self, answer: Result<String, String>, now: Millis) {
        let Some(seat) = self.mover().filter(|&seat| self.is_computer(seat)) else { return };
        let played = answer.and_then(|action| {
            let illegal = |reason| format!("it played '{}', but {reason}", text::excerpt(&action));
            self.play(seat, &action, now).map_err(illegal)
        });
        if let Err(reason) = played {
            self.concede(Concession::new(seat, Cause::Forfeit, reason), now);
        }
    }

    fn play(&mut self, seat: Seat, action: &str, now: Millis) -> Result<(), PlayError> {
        let ply = self.ply();
        self.change_table(|table| table.play(seat, action))?;
        let has_finished_turn = self.table.to_move().seat().is_some_and(|next| next != seat);
        if !self.is_computer(seat)
            && let Some((clock, control)) =
                self.terms.clocks.get_mut(seat.index()).zip(self.terms.settings.clock)
        {
            clock.remember(ply);
            clock.stop(now);
            if has_finished_turn {
                clock.finish_turn(control);
            }
        }
        self.moved(now);
        Ok(())
    }

    /// Ends the running game with a loss for one of its seats.
    pub(crate) fn concede(&mut self, concession: Concession, now: Millis) {
        self.change_table(|table| table.concede(concession)).expect("a seat of a running game can concede");
        self.moved(now);
    }

    /// When the running clock's flag falls, and the driver should call [`Sitting::expire`].
    pub fn deadline(&self) -> Option<Millis> {
        self.terms.deadline()
    }

    pub(crate) fn is_due(&self, now: Millis) -> bool {
        self.deadline().is_some_and(|deadline| deadline <= now)
    }

    /// Lets a fallen flag take effect, and says whether one had fallen.
    pub fn expire(&mut self, now: Millis) -> bool {
        if !self.is_due(now) {
            return false;
        }
        match self.mover() {
            Some(seat) if self.goes_on_without(seat) => self.seat_stand_in(seat, Cause::Time, now),
            Some(seat) => self.concede(Concession::new(seat, Cause::Time, ""), now),
            None => self.stop_clocks(now),
        }
        true
    }

    pub(crate) fn set_aside(&mut self, person: &Person, now: Millis) -> Result<(), Refusal> {
        require(self.is_private_to(person), Refusal::NotPrivate)?;
        self.stop_clocks(now);
        Ok(())
    }

    pub(crate) fn take_up(&mut self, person: &Person, now: Millis) -> Result<(), Refusal> {
        require(self.is_private_to(person), Refusal::NotPrivate)?;
        self.terms.excuse(0, now);
        self.run_clock(now);
        Ok(())
    }

    pub(crate) fn pace(
        &mut self,
        person: &Person,
        pace_ms: Option<Millis>,
        paused: Option<bool>,
    ) -> Result<(), Refusal> {
        require(self.is_private_to(person), Refusal::NotPrivate)?;
        self.terms.settings.pace_ms = checked_pace(pace_ms.unwrap_or(self.terms.settings.pace_ms))?;
        self.terms.paused = paused.unwrap_or(self.terms.paused);
        Ok(())
    }
}

pub(crate) fn checked_pace(pace_ms: Millis) -> Result<Millis, Refusal> {
    if pace_ms <= SLOWEST_PACE {
        Ok(pace_ms)
    } else {
        Err(invalid(format_args!("pace_ms may be up to {SLOWEST_PACE}")))
    }
}
