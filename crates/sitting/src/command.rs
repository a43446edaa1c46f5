//! What people may do at a table.

use parlour_core::Seat;

use crate::clock::Millis;
use crate::person::Person;
use crate::refusal::{Refusal, require};
use crate::sitting::Sitting;
use crate::terms::Reaction;

/// What a person wants of a table. Where a `seat` may be left out, it is the one whose view they have.
#[derive(Clone, Debug, PartialEq, Eq)]
#[non_exhaustive]
#[expect(missing_docs, reason = "each command explains its fields")]
pub enum Command {
    /// Plays `action` for their seat to move. One picked at `random` makes the game a helped one.
    Act { action: String, random: bool },
    /// Asks leave to consult the coach about their move, which makes the game a helped one.
    Hint,
    /// Asks leave to have the game reviewed or tried again. That helps a game that still runs.
    Study,
    /// Goes back one step in their turn, or else to the start of their last turn, or asks the other people.
    TakeBack,
    /// Answers a request for a takeback: with `ply`, that request and no later one. The asker withdraws it by a no.
    AnswerTakeback { accept: bool, ply: Option<usize> },

    /// Takes an open seat, or their own again if it went to a computer while they were away.
    Sit { name: Option<String>, seat: Option<Seat> },
    /// Says no to a challenge, which calls the game off.
    Decline,
    /// The host opens a guest's seat again, before the game has begun.
    Free { seat: Seat },
    /// Gives up, which ends the game for everybody.
    Resign { seat: Option<Seat> },
    /// Gives up, and a computer plays on in the seat. At a waiting table, the seat is open again.
    Leave { seat: Option<Seat> },
    /// Lets a computer play for somebody who has long been away, until they come back.
    HandOver { seat: Seat },
    /// Ends a game that has not begun, with no result.
    CallOff,
    /// Takes the table off their list.
    Unlist,
    /// Says that they have seen how the game ended, as any other command does too.
    SeeResult,

    /// Says one of a few fixed things to the others.
    React { reaction: Reaction },
    /// Adds to the clock of somebody at another screen.
    GiveTime { seat: Seat },

    /// Offers a rematch, or has it at once if there is nobody to ask.
    OfferRematch,
    /// Answers the offer of a rematch. The offerer withdraws it by a no.
    AnswerRematch { accept: bool },
    /// Starts afresh at a new table, if nobody else plays. This game stays as it is.
    Reset,

    /// Sets the computers' pace, if nobody else plays.
    Pace { pace_ms: Option<Millis>, paused: Option<bool> },
    /// Stops the clocks until the game is taken up again, if nobody else plays.
    SetAside,
    /// Lets the clocks run again, if nobody else plays. The time since the last action is not charged.
    TakeUp,
}

impl Command {
    /// Plays an action that the person chose.
    pub fn act(action: impl Into<String>) -> Self {
        Self::Act { action: action.into(), random: false }
    }
}

/// What a command leaves to do, beside storing the sitting.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
#[must_use]
pub enum Effect {
    /// Nothing more.
    None,
    /// The [`Sitting::sequel`], with the seats turned by one, is to be this table's rematch.
    Rematch,
    /// The [`Sitting::sequel`], with the seats as they are, is to be a table of its own.
    Reset,
}

impl Sitting {
    /// Carries out `person`'s command at the time `now`. Let a fallen flag [expire](Self::expire) first.
    pub fn apply(&mut self, person: &Person, command: Command, now: Millis) -> Result<Effect, Refusal> {
        require(command == Command::TakeUp || !self.is_due(now), Refusal::TimeUp)?;
        let mut next = self.clone();
        let effect = next.carry_out(person, command, now)?;
        next.terms.unseen.retain(|holder| !person.is(holder));
        *self = next;
        Ok(effect)
    }

    fn carry_out(&mut self, person: &Person, command: Command, now: Millis) -> Result<Effect, Refusal> {
        match command {
            Command::Act { action, random } => self.act(person, &action, random, now),
            Command::Hint => self.take_hint(person),
            Command::Study => self.study(person),
            Command::TakeBack => self.take_back(person, now),
            Command::AnswerTakeback { accept, ply } => self.answer_takeback(person, accept, ply, now),
            Command::Sit { name, seat } => self.sit(person, name.as_deref(), seat, now),
            Command::Free { seat } => self.free(person, seat, now),
            Command::Resign { seat } => self.resign(person, seat, now),
            Command::Leave { seat } => self.leave(person, seat, now),
            Command::HandOver { seat } => self.hand_over(person, seat, now),
            Command::CallOff => self.call_off(person, now),
            Command::Decline => self.decline(person, now),
            Command::Unlist => self.unlist(person, now),
            Command::SeeResult => require(self.terms.is_member(person), Refusal::Watching),
            Command::React { reaction } => self.react(person, reaction),
            Command::GiveTime { seat } => self.give_time(person, seat),
            Command::OfferRematch => return self.offer_rematch(person),
            Command::AnswerRematch { accept } => return self.answer_rematch(person, accept),
            Command::Reset => return self.set_aside(person, now).map(|()| Effect::Reset),
            Command::Pace { pace_ms, paused } => self.pace(person, pace_ms, paused),
            Command::SetAside => self.set_aside(person, now),
            Command::TakeUp => self.take_up(person, now),
        }
        .map(|()| Effect::None)
    }
}
