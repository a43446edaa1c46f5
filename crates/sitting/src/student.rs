//! From a review to a page of somebody's notebook.

use std::collections::BTreeMap;

use parlour_catalog::OpponentSpec;
use parlour_coach::{Mark, Review, Turn};
use parlour_core::{Position, Record, Seat};

use crate::clock::Millis;
use crate::glance::Status;
use crate::notebook::{Errors, Mistake, NotebookPage};
use crate::person::Person;
use crate::sitting::Sitting;

/// One person's part in a finished game.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub struct Student {
    /// Where they sat.
    pub seat: Seat,
    /// How many actions had been played before they had a say.
    from_ply: usize,
    /// With help, an error rate is not their own.
    helped: bool,
    played_ms: Millis,
}

impl Sitting {
    /// `None` unless the game is over, and just one of its seats was `person`'s own from first to last.
    pub fn student(&self, person: &Person) -> Option<Student> {
        let seats = self.seats_of(person);
        let own_seat = self.table.real_table().and_then(|real| real.own_seat).filter(|_| !seats.is_empty());
        let seat = own_seat.or(seats.first().copied().filter(|_| seats.len() == 1))?;
        // A game that was brought in whole is still theirs.
        let from_ply = if self.terms.first_ply < self.ply() { self.terms.first_ply } else { 0 };
        let student = Student { seat, from_ply, helped: self.terms.helped, played_ms: self.terms.moved_ms };
        (self.status() == Status::Over).then_some(student)
    }
}

impl Student {
    /// What they keep of the `review` of this `record`; `None` if it is not whole, or they chose nothing.
    pub fn page(self, record: &Record, review: &Review) -> Option<NotebookPage> {
        let turns_of =
            |seat| review.turns.iter().filter(move |turn| turn.seat == seat && turn.from >= self.from_ply);
        let errors_of = |seat| {
            let (lost, choices) =
                turns_of(seat).fold((0.0, 0), |sum, turn| (sum.0 + turn.loss, sum.1 + turn.choices));
            if self.helped { Errors::default() } else { Errors { lost, choices: choices as u32 } }
        };
        if review.judged_from > 0 || turns_of(self.seat).all(|turn| turn.choices == 0) {
            return None;
        }
        let mut levels = BTreeMap::<_, Errors>::new();
        for (player, seat) in record.players.iter().zip(Seat::all(record.players.len())) {
            if let (Some(OpponentSpec::Level(level)), None) = (OpponentSpec::of(player), player.left) {
                *levels.entry(level).or_default() += errors_of(seat);
            }
        }
        let mut faults: Vec<_> =
            turns_of(self.seat).filter(|turn| turn.mark.is_some_and(Mark::is_fault)).collect();
        faults.sort_by(|a, b| b.mark.cmp(&a.mark).then(b.loss.total_cmp(&a.loss)));
        let mistakes = faults.iter().filter_map(|turn| Mistake::of(record, turn, self.played_ms));
        Some(NotebookPage {
            id: record.id.clone()?,
            game: record.game.clone(),
            options: record.options.clone(),
            played_ms: self.played_ms,
            // So a second review replaces no page on which a try has been noted.
            updated_ms: self.played_ms,
            errors: errors_of(self.seat),
            levels,
            themes: faults.iter().filter_map(|turn| turn.theme).map(str::to_owned).collect(),
            mistakes: mistakes.take(NotebookPage::MOST_MISTAKES).collect(),
        })
    }
}

impl Mistake {
    /// A reviewed `turn` of this `record`, due from `due_ms` on, if it is a fault.
    pub fn of(record: &Record, turn: &Turn, due_ms: Millis) -> Option<Self> {
        let better = turn.better.clone().filter(|_| turn.mark.is_some_and(Mark::is_fault))?;
        let view = parlour_catalog::position(record, turn.from, &[]).ok()?.view(Some(turn.seat));
        Some(Self {
            turn: turn.number,
            position: Position::of(&view.to_json()),
            played: turn.actions.clone(),
            better: better.actions,
            reason: better.reason,
            streak: 0,
            due_ms: Some(due_ms),
        })
    }
}
