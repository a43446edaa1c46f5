//! A sitting's state in words, the same on a screen and by lines.

use parlour_core::Seat;
use parlour_sitting::{Command, Millis, Occupant, Request, State, Status};

use crate::words;

/// Something to say yes or no to. Its commands are fixed when it is asked.
#[derive(Clone, Debug, PartialEq, Eq)]
pub(crate) struct Question {
    pub(crate) text: String,
    pub(crate) yes: Option<Command>,
    pub(crate) no: Option<Command>,
}

impl Question {
    pub(crate) fn whether(text: impl Into<String>, yes: Command) -> Self {
        Self { text: text.into(), yes: Some(yes), no: None }
    }
}

#[derive(Clone, Copy)]
pub(crate) struct Prompts<'a>(pub(super) &'a State);

impl Prompts<'_> {
    pub(crate) fn names(self) -> Vec<String> {
        Seat::all(self.0.seats.len()).map(|seat| self.name(seat)).collect()
    }

    pub(super) fn name(self, seat: Seat) -> String {
        match &self.0.seats[seat.index()] {
            Occupant::Computer { name, left: Some(_), .. } => format!("{name}'s stand-in"),
            Occupant::Computer { name, .. } | Occupant::Person { name } => name.clone(),
            Occupant::Open { .. } => "Open seat".to_owned(),
        }
    }

    /// By seat, if the game has clocks. A computer's is empty.
    pub(crate) fn clocks(self) -> Vec<String> {
        let times = self.0.clocks.iter().flat_map(|clocks| &clocks.left_ms);
        times.map(|left| left.map(clock_face).unwrap_or_default()).collect()
    }

    /// Whether the game is helped, and the running score.
    pub(crate) fn remarks(self) -> Vec<String> {
        let series = self.0.series.as_ref().map(|series| format!("series {}", words::score(&series.wins)));
        self.0.helped.then(|| "helped".to_owned()).into_iter().chain(series).collect()
    }

    pub(crate) fn ending(self) -> Option<String> {
        let called_off = self.0.called_off.then(|| "The game was called off.".to_owned());
        called_off.or_else(|| words::result(&*self.0.view, &self.names()))
    }

    /// Who is awaited, while nobody here is to move.
    pub(crate) fn wait(self) -> String {
        match self.0.view.to_move().seat().filter(|_| self.0.status == Status::Playing) {
            None => "The game starts when somebody takes the open seat, by its link.".to_owned(),
            Some(seat) if matches!(self.0.seats[seat.index()], Occupant::Person { .. }) => {
                format!("Waiting for {}, who plays at another screen.", self.name(seat))
            }
            Some(_) if self.0.paused => "The computers have been paused in the browser.".to_owned(),
            Some(seat) => format!("{} is thinking.", self.name(seat)),
        }
    }

    /// The answer to the last request from here, until the game goes on.
    pub(crate) fn reply(self) -> Option<String> {
        let declined = self.0.declined.filter(|declined| self.0.you.seats.contains(&declined.seat));
        let refusal = declined.map(|declined| {
            let request = match declined.request {
                Request::Rematch => "rematch",
                Request::Challenge => "challenge",
                _ => "takeback",
            };
            format!("{} said no to the {request}.", self.name(declined.by))
        });
        refusal.or_else(|| self.0.rematch.as_ref().map(|_| "The rematch is ready.".to_owned()))
    }

    /// What stands open at the table for the people here to answer or withdraw.
    pub(crate) fn request(self) -> Option<Question> {
        let State { offer, offer_words, rematch_offer, you, .. } = self.0;
        if let Some(&seat) = you.kept.first() {
            let text = "A computer has played for you while you were away. Take your seat again?";
            return Some(Question::whether(text, Command::Sit { name: None, seat: Some(seat) }));
        }
        if let seat @ Some(_) = you.challenged {
            let (yes, no) = (Some(Command::Sit { name: None, seat }), Some(Command::Decline));
            return Some(Question {
                text: "You are challenged to this game. Take your seat?".to_owned(),
                yes,
                no,
            });
        }
        if let Some((offer, words)) = offer.as_ref().zip(offer_words.as_ref()) {
            let answer = |accept| Command::AnswerTakeback { accept, ply: Some(offer.ply) };
            return self.offer(offer.seat, &format!("asks for a takeback. {words}"), &offer.waiting, answer);
        }
        let offer = rematch_offer.as_ref()?;
        self.offer(offer.seat, "offers a rematch.", &offer.waiting, |accept| Command::AnswerRematch {
            accept,
        })
    }

    fn offer(
        self,
        by: Seat,
        what: &str,
        waiting: &[Seat],
        answer: impl Fn(bool) -> Command,
    ) -> Option<Question> {
        let (seats, offer) = (&self.0.you.seats, format!("{} {what}", self.name(by)));
        let is_asked = waiting.iter().any(|seat| seats.contains(seat));
        let waiting: Vec<_> = waiting.iter().map(|&seat| self.name(seat)).collect();
        let text = if is_asked {
            format!("{offer} Agreed?")
        } else {
            format!("{offer} Waiting for {}.", waiting.join(" and "))
        };
        (is_asked || seats.contains(&by)).then(|| Question {
            text,
            yes: is_asked.then(|| answer(true)),
            no: Some(answer(false)),
        })
    }

    pub(super) fn giving_up(self, seat: Option<Seat>) -> Option<Question> {
        if self.0.you.call_off {
            return Some(Question::whether("Call this game off, with no result?", Command::CallOff));
        }
        let name = self.name(seat.filter(|_| self.0.status != Status::Over)?);
        Some(if self.0.you.leaves {
            Question::whether(
                format!("{name} gives up, and a computer plays on in that seat?"),
                Command::Leave { seat },
            )
        } else {
            Question::whether(format!("{name} resigns?"), Command::Resign { seat })
        })
    }

    pub(crate) fn handing_over(self) -> Option<Question> {
        let seat = self.0.view.to_move().seat().filter(|_| self.0.patience_ms == Some(0))?;
        let text = format!("Let a computer play for {} until they come back?", self.name(seat));
        Some(Question::whether(text, Command::HandOver { seat }))
    }
}

/// It shows 0:00 only when the time is up.
fn clock_face(left: Millis) -> String {
    let seconds = left.div_ceil(1000);
    let (days, hours, minutes) = (seconds / 86_400, seconds / 3600 % 24, seconds / 60 % 60);
    match (days, hours) {
        (0, 0) => format!("{minutes}:{:02}", seconds % 60),
        (0, _) => format!("{hours}h{minutes:02}m"),
        _ => format!("{days}d{hours:02}h"),
    }
}
