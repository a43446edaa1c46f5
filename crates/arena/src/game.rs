//! One game between computers, from its opening to its end.

use std::sync::mpsc::Receiver;
use std::time::Duration;

use parlour_catalog::{AnyTable, Computer};
use parlour_core::text::excerpt;
use parlour_core::{Cause, Concession, Rng, Seat, Stop};

use crate::program::{Departure, out_of_step};
use crate::summary::{Fault, GameSummary, Remark, TurnTimes, fingerprint};

/// A computer in a seat, and the times of its turns.
pub(crate) struct Seated {
    computer: Computer,
    turns: Vec<Duration>,
    /// A program's first turn includes its start, which would swamp the times of the others.
    untimed_turns: usize,
    departure: Receiver<Departure>,
    /// The length of the record when it was last asked to act.
    last_asked: Option<usize>,
    remark: Option<Remark>,
}

impl Seated {
    pub(crate) fn new(computer: Computer, is_program: bool, departure: Receiver<Departure>) -> Self {
        Self {
            computer,
            turns: Vec::new(),
            untimed_turns: is_program.into(),
            departure,
            last_asked: None,
            remark: None,
        }
    }

    /// Plays one action, or gives the reason for a forfeit.
    fn act(
        &mut self,
        table: &mut dyn AnyTable,
        seat: Seat,
        new_turn: bool,
        stop: &Stop,
    ) -> Result<(), String> {
        self.last_asked = Some(table.open_history().len());
        let thinking = table.thinking(seat).stopped_by(stop);
        let action =
            self.computer.decide(&*table.view(Some(seat)), thinking).map_err(|why| why.to_string())?;
        if let Some(text) = self.computer.last_remark() {
            self.remark.get_or_insert_with(|| Remark { seat, text: text.to_owned(), moves: 0 }).moves += 1;
        }
        if !new_turn {
            self.turns.pop();
        }
        self.turns.push(self.computer.turn_time());
        table
            .play(seat, &action)
            .map_err(|why| format!("it answered '{}', which is not legal: {why}", excerpt(&action)))
    }

    /// Tells it of the end, and gives the fault that shows then, if any.
    fn leave(&mut self, table: &dyn AnyTable, seat: Seat) -> Option<Fault> {
        self.computer.finish(&*table.view(Some(seat)));
        let Departure { fault, unread } = self.departure.try_recv().ok()?;
        // A farewell does no harm, but a spare line that answers the last question is the real reply to it.
        let answers = |line: &&String| {
            let mut table = table.boxed_clone();
            self.last_asked.is_some_and(|length| {
                table.rewind(length);
                table.play(seat, line).is_ok()
            })
        };
        let forfeited = table.concession().is_some_and(|forfeit| forfeit.seat == seat);
        let reason =
            unread.iter().rfind(answers).map(|line| out_of_step(line)).or(fault.filter(|_| !forfeited))?;
        Some(Fault { seat, reason })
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

/// Plays game number `game` to its end. There is no summary if `stop` was raised, since that spoils the play.
pub(crate) fn play(
    game: usize,
    table: &mut dyn AnyTable,
    mut seated: Vec<Seated>,
    stop: &Stop,
) -> Option<GameSummary> {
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
    let players = Seat::all(table.seats()).zip(&mut seated);
    let mut faults: Vec<_> = players.filter_map(|(seat, player)| player.leave(table, seat)).collect();
    if let Some(mut forfeit) = table.concession().cloned()
        && let Some(own) = faults.iter().position(|fault| fault.seat == forfeit.seat)
    {
        forfeit.reason = format!("{}; {}", forfeit.reason, faults.remove(own).reason);
        table.rewind(table.open_history().len());
        table.concede(forfeit).ok()?;
    }
    let summary = GameSummary {
        game,
        winners: table.winners()?,
        scores: table.scores(),
        forfeit: table.concession().cloned(),
        faults,
        luck: Vec::new(),
        times: seated.iter().map(Seated::times).collect(),
        remarks: seated.into_iter().filter_map(|player| player.remark).collect(),
        fingerprint: Some(fingerprint(&table.open_history())),
    };
    (!stop.is_raised()).then_some(summary)
}
