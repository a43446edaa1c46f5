//! A sitting's computers, and the only place where an outside program is started.

use std::collections::HashMap;
use std::sync::{Arc, Mutex, MutexGuard, PoisonError};

use parlour_catalog::{Computer, Forfeit};
use parlour_core::{Seat, Stop};
use parlour_sitting::{Sitting, Status};
use parlour_store::data_folder;

/// Where outside programs' standard error goes, in the data folder.
const PROGRAM_LOG: &str = "bots.log";

#[derive(Default)]
pub(super) struct Computers {
    running: HashMap<Seat, Arc<Mutex<Computer>>>,
    /// Whether one has been asked for an action, or told of the end, and so cannot take just any position.
    is_engaged: bool,
}

impl Computers {
    /// Starts them all, so that a program that will not start is found before the game begins.
    pub(super) fn start(sitting: &Sitting) -> Result<Self, String> {
        let mut computers = Self::default();
        for seat in Seat::all(sitting.players().len()).filter(|&seat| sitting.opponent(seat).is_some()) {
            computers.at(sitting, seat).map_err(|error| format!("seat {seat}: {error}"))?;
        }
        Ok(computers)
    }

    fn at(&mut self, sitting: &Sitting, seat: Seat) -> Result<Arc<Mutex<Computer>>, String> {
        if let Some(computer) = self.running.get(&seat) {
            return Ok(Arc::clone(computer));
        }
        let opponent = sitting.opponent(seat).ok_or("a person sits there")?;
        let folder = data_folder().ok().filter(|_| opponent.program().is_some());
        let log =
            folder.filter(|folder| std::fs::create_dir_all(folder).is_ok()).map(|f| f.join(PROGRAM_LOG));
        let bot = parlour_arena::opponent(&opponent.to_string(), &**sitting.table(), seat, log.as_deref());
        let computer = Computer::new(bot.map_err(|error| error.to_string())?);
        let computer = Arc::new(Mutex::new(computer.with_movetime(sitting.terms().engines().movetime)));
        self.running.insert(seat, Arc::clone(&computer));
        Ok(computer)
    }

    pub(super) fn thought(
        &mut self,
        sitting: &Sitting,
        seat: Seat,
    ) -> impl FnOnce(&Stop) -> Result<String, Forfeit> + Send + use<> {
        if self.is_engaged {
            self.dismiss();
        }
        self.is_engaged = true;
        let (computer, table) = (self.at(sitting, seat), sitting.table());
        let (view, thinking) = (table.view(Some(seat)), table.thinking(seat));
        move |stop: &Stop| lock(&*computer.map_err(Forfeit::new)?).decide(&*view, thinking.stopped_by(stop))
    }

    /// The computer in `seat` has finished its thought. Gives what it has to say.
    pub(super) fn answered(&mut self, seat: Seat) -> Option<String> {
        self.is_engaged = false;
        lock(self.running.get(&seat)?).remark()
    }

    /// Each is started afresh when it is next needed.
    pub(super) fn dismiss(&mut self) {
        *self = Self::default();
    }

    /// Tells them if the game has ended. One that is still thinking is left alone.
    pub(super) fn follow(&mut self, before: &Sitting, after: &Sitting) {
        if before.status() != Status::Over && after.table().winners().is_some() && !self.is_engaged {
            self.is_engaged = true;
            for (&seat, computer) in &self.running {
                lock(computer).finish(&*after.table().view(Some(seat)));
            }
        }
    }
}

fn lock(computer: &Mutex<Computer>) -> MutexGuard<'_, Computer> {
    computer.lock().unwrap_or_else(PoisonError::into_inner)
}
