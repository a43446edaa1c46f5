//! The ways into a session, and the only place where an outside program is started.

use std::path::Path;
use std::sync::{Arc, Mutex};

use parlour_catalog::Computer;
use parlour_coach::Player;
use parlour_core::text::{excerpt, printable};
use parlour_core::{Participant, Record, Seat};
use parlour_store::{GameId, Resumed, data_folder};

use super::Session;
use crate::library::Library;
use crate::setup::{HouseRules, USUAL_OPPONENT, working_folder};
use crate::words::{capitalised, default_name, sentence};
use crate::{Error, Setup};

/// Where outside programs' standard error goes, in the data folder.
const PROGRAM_LOG: &str = "bots.log";

impl Session {
    pub(crate) fn begin(mut setup: Setup, library: &mut Library) -> Result<Self, Error> {
        let game = setup.table.game_name();
        for opponent in setup.players.iter_mut().filter_map(|player| player.opponent.as_mut()) {
            if let Some(fitted) = library.read(|store| Player::local().opponent(store, game, opponent)) {
                *opponent = fitted;
            }
        }
        Self::seat(setup)
    }

    pub(crate) fn resume(id: GameId, library: &mut Library) -> Result<Self, Error> {
        let Resumed { table, players, bookmark, .. } = library.store()?.resume(id)?;
        let (stored, mut rules) = (Some(table.revision()), HouseRules::of(id, library));
        // In another folder, the same command could be another program.
        match rules.folder.as_ref().filter(|&folder| working_folder().as_ref() != Some(folder)) {
            Some(folder) if Path::new(folder).is_dir() => {
                return Err(Error::Seat(format!(
                    "this game runs a program; resume it from {}",
                    printable(folder)
                )));
            }
            Some(_) => rules.programs.clear(),
            None => {}
        }
        Ok(Self { bookmark: Some(bookmark), stored, ..Self::seat(Setup { table, players, rules })? })
    }

    /// Plays on from a record, as a new stored game.
    pub(crate) fn adopt(record: &Record) -> Result<Self, Error> {
        let table = parlour_catalog::replay(record)?;
        Self::seat(Setup { table, players: record.players.clone(), rules: HouseRules::default() })
    }

    fn seat(Setup { mut table, mut players, rules }: Setup) -> Result<Self, Error> {
        table.settle();
        if players.is_empty() {
            let mover = table.to_move().seat().unwrap_or(Seat::FIRST);
            let sitter =
                |seat| if seat == mover { Participant::person(default_name(seat)) } else { stand_in() };
            players = Seat::all(table.seats()).map(sitter).collect();
        }
        let (computers, notices) = (vec![None; players.len()], Vec::new());
        let is_practice = table.open_history().last_decision().is_some();
        let mut session = Self {
            table,
            players,
            computers,
            rules,
            is_practice,
            bookmark: None,
            stored: None,
            unveiled: None,
            notices,
        };
        for seat in Seat::all(session.players.len()) {
            session.replace_stranger(seat)?;
            session.start_computer(seat)?;
        }
        Ok(session)
    }

    /// A stand-in plays for a program that the user did not name, and for a level that this release lacks.
    fn replace_stranger(&mut self, seat: Seat) -> Result<(), Error> {
        let player = &mut self.players[seat.index()];
        let Some(opponent) = &player.opponent else { return Ok(()) };
        let why = if parlour_arena::is_program(opponent) {
            let trusted = self.rules.programs.contains(opponent);
            (!trusted).then_some("Parlour runs only programs that you name to `parlour play`")
        } else {
            let known = parlour_catalog::game(self.table.game_name())?.opponent(opponent).is_ok();
            (!known).then_some("There is no such opponent here")
        };
        if let Some(why) = why {
            self.notices.push(format!("{why}, so {USUAL_OPPONENT} plays for '{}'.", excerpt(opponent)));
            *player = stand_in();
        }
        Ok(())
    }

    fn start_computer(&mut self, seat: Seat) -> Result<(), Error> {
        let Some(opponent) = &self.players[seat.index()].opponent else { return Ok(()) };
        let folder = data_folder().ok().filter(|_| parlour_arena::is_program(opponent));
        let log =
            folder.filter(|folder| std::fs::create_dir_all(folder).is_ok()).map(|f| f.join(PROGRAM_LOG));
        let bot = parlour_arena::opponent(opponent, &*self.table, seat, log.as_deref())
            .map_err(|error| Error::Seat(format!("seat {seat}: {error}")))?;
        let computer = Computer::new(bot).with_movetime(self.rules.movetime);
        self.computers[seat.index()] = Some(Arc::new(Mutex::new(computer)));
        Ok(())
    }

    /// A program that was cut short, or told of the end, cannot play on as it is.
    pub(crate) fn restart_programs(&mut self) {
        for seat in Seat::all(self.players.len()) {
            if self.players[seat.index()].opponent.as_deref().is_some_and(parlour_arena::is_program) {
                let failure = self.start_computer(seat).err();
                self.notices.extend(failure.map(sentence));
            }
        }
    }
}

fn stand_in() -> Participant {
    Participant::computer(capitalised(USUAL_OPPONENT), USUAL_OPPONENT)
}
