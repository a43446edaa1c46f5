//! One game between computers, from its opening to its outcome.

use std::time::Duration;

use parlour_catalog::{AnyTable, Computer};
use parlour_core::text::excerpt;
use parlour_core::{Cause, Concession, Rng, Seat, Stop};

use crate::outcome::{Outcome, TurnTimes};

/// A computer in a seat, and the times of its turns.
pub(crate) struct Seated {
    computer: Computer,
    turns: Vec<Duration>,
    /// A program's first turn includes its start, which would swamp the times of the others.
    untimed_turns: usize,
}

impl Seated {
    pub(crate) fn new(computer: Computer, is_program: bool) -> Self {
        Self { computer, turns: Vec::new(), untimed_turns: is_program.into() }
    }

    /// Plays one action, or gives the reason for a forfeit.
    fn act(
        &mut self,
        table: &mut dyn AnyTable,
        seat: Seat,
        new_turn: bool,
        stop: &Stop,
    ) -> Result<(), String> {
        let thinking = table.thinking(seat).stopped_by(stop);
        let action =
            self.computer.decide(&*table.view(Some(seat)), thinking).map_err(|why| why.to_string())?;
        if !new_turn {
            self.turns.pop();
        }
        self.turns.push(self.computer.turn_time());
        table
            .play(seat, &action)
            .map_err(|why| format!("it answered '{}', which is not legal: {why}", excerpt(&action)))
    }

    fn times(&self) -> TurnTimes {
        let timed = self.turns.iter().skip(self.untimed_turns);
        timed.map(|&turn| TurnTimes::of(turn)).fold(TurnTimes::default(), TurnTimes::and)
    }
}

/// Plays up to `length` random actions, and none that would end the game.
pub(crate) fn open(table: &mut dyn AnyTable, length: usize, rng: &mut Rng) {
    table.settle();
    for _ in 0..length {
        let Some(seat) = table.to_move().seat() else { return };
        let view = table.view(Some(seat));
        let legal = view.legal();
        if table.play(seat, &legal[rng.below(legal.len())]).is_err() || table.winners().is_some() {
            return table.rewind(view.history().len());
        }
    }
}

/// Plays game number `game` to its end. There is no outcome if `stop` was raised, since that spoils the play.
pub(crate) fn play(
    game: usize,
    table: &mut dyn AnyTable,
    mut seated: Vec<Seated>,
    stop: &Stop,
) -> Option<Outcome> {
    let mut last_to_act = None;
    while let Some(seat) = table.to_move().seat() {
        let new_turn = last_to_act.replace(seat) != Some(seat);
        let acted = seated[seat.index()].act(table, seat, new_turn, stop);
        if stop.is_raised() {
            return None;
        }
        if let Err(reason) = acted {
            table.concede(Concession::new(seat, Cause::Forfeit, reason)).ok()?;
        }
    }
    for (seat, player) in Seat::all(table.seats()).zip(&mut seated) {
        player.computer.finish(&*table.view(Some(seat)));
    }
    let (forfeit, times) = (table.concession().cloned(), seated.iter().map(Seated::times).collect());
    Some(Outcome { game, winners: table.winners()?, scores: table.scores(), forfeit, times })
}
