//! The terminal's driver of the sitting's loop, for screens and lines alike. What is allowed is for the sitting
//! to say.

mod computers;
mod prompts;
mod seating;

use parlour_catalog::{AnyView, Forfeit};
use parlour_coach::{CoachError, Hint};
use parlour_core::{Record, Rng, Seat, Stop};
use parlour_sitting::{
    Command, Curtain, Decision, Effect, Envelope, Millis, OpenTable, Person, Sitting, State, Status, Step,
    Student,
};
use parlour_store::{Bookmark, Change, GameId, StoreError, TERMINAL_PREFIX};

use self::computers::Computers;
pub(crate) use self::prompts::{Prompts, Question};
use crate::library::Library;
use crate::stored_game::StoredGame;
use crate::words::sentence;
use crate::{Error, Setup};

/// How much of what is on show is out of date.
#[derive(Clone, Copy, Debug, Default, PartialEq, Eq, PartialOrd, Ord)]
pub(crate) enum Outdated {
    #[default]
    Nothing,
    Position,
    Game,
}

pub(crate) struct Session {
    table: OpenTable,
    person: Person,
    curtain: Curtain,
    state: State,
    /// Where it is stored, and its id in the browser.
    place: Option<(Bookmark, String)>,
    is_saved: bool,
    computers: Computers,
    outdated: Outdated,
    notices: Vec<String>,
}

impl Session {
    pub(crate) fn begin(setup: Setup, library: &mut Library) -> Result<Self, Error> {
        let sitting = seating::of_setup(setup, library.now())?;
        Self::new(seating::fitted(sitting, library), seating::owner(), None, library.now())
    }

    /// Plays on from a record, as a new stored game.
    pub(crate) fn adopt(record: &Record, is_retry: bool, now: Millis) -> Result<Self, Error> {
        let sitting = seating::of_setup(Setup::of_record(record)?, now)?.copy_of(record.id.clone());
        Self::new(if is_retry { sitting.tried_again() } else { sitting }, seating::owner(), None, now)
    }

    pub(crate) fn resume(id: GameId, library: &mut Library) -> Result<Self, Error> {
        let StoredGame { sitting, person, bookmark, table_id } = StoredGame::load(id, library.store()?)?;
        let mut session = Self::new(sitting, person, Some((bookmark, table_id)), library.now())?;
        if session.has_private_clocks() {
            session.apply(Command::TakeUp, library)?;
        }
        if session.state.you.alone && session.state.paused {
            session.apply(Command::Pace { pace_ms: None, paused: Some(false) }, library)?;
        }
        Ok(session)
    }

    fn new(
        mut sitting: Sitting,
        person: Person,
        place: Option<(Bookmark, String)>,
        now: Millis,
    ) -> Result<Self, Error> {
        let notices = seating::replace_strangers(&mut sitting)?;
        let seq = place.as_ref().map_or(0, |(bookmark, _)| bookmark.saves());
        let mut table = OpenTable::new(sitting, seq, now).unpaced();
        table.handle_presence(vec![person.clone()]);
        let sitting = table.sitting();
        Ok(Self {
            state: sitting.state(&person, Curtain::Down, sitting.terms().moved_ms()),
            computers: Computers::start(sitting).map_err(Error::Seat)?,
            // A game in which nothing has happened is not worth keeping.
            is_saved: place.is_some() || sitting.table().revision() == 0,
            curtain: Curtain::Down,
            outdated: Outdated::Game,
            table,
            person,
            place,
            notices,
        })
    }

    pub(crate) fn sitting(&self) -> &Sitting {
        self.table.sitting()
    }

    /// This screen's part in the game, if a review of it goes into the notebook.
    pub(crate) fn student(&self) -> Option<Student> {
        self.sitting().student(&self.person)
    }

    /// The table as this screen may see it.
    pub(crate) fn state(&self) -> &State {
        &self.state
    }

    pub(crate) fn prompts(&self) -> Prompts<'_> {
        Prompts(&self.state)
    }

    pub(crate) fn view(&self) -> Box<dyn AnyView> {
        self.sitting().table().view(self.state.view.seat())
    }

    pub(crate) fn id(&self) -> Option<GameId> {
        self.place.as_ref().map(|(bookmark, _)| bookmark.id())
    }

    pub(crate) fn is_saved(&self) -> bool {
        self.is_saved
    }

    pub(crate) fn is_over(&self) -> bool {
        self.state.status == Status::Over
    }

    /// The person at this screen who is to move, if one is.
    pub(crate) fn person_to_move(&self) -> Option<Seat> {
        self.sitting().mover().filter(|seat| self.state.you.seats.contains(seat))
    }

    pub(crate) fn take_outdated(&mut self) -> Outdated {
        std::mem::take(&mut self.outdated)
    }

    /// What the players should be told, once.
    pub(crate) fn take_notices(&mut self) -> Vec<String> {
        std::mem::take(&mut self.notices)
    }

    pub(crate) fn lift_curtain(&mut self, now: Millis) {
        self.curtain = self.state.you.curtain.map_or(self.curtain, Curtain::LiftedBy);
        self.look(now);
    }

    /// Whether giving up should be put to the people here as resigning, leaving or calling off, and for whom.
    pub(crate) fn giving_up(&self) -> Option<Question> {
        self.prompts().giving_up(self.sitting().screen(&self.person, Curtain::LeftToClient).viewer)
    }

    /// Gives a command, unless the position that it was meant for has gone.
    pub(crate) fn apply(&mut self, command: Command, library: &mut Library) -> Result<(), Error> {
        let is_about_position = matches!(command, Command::Act { .. } | Command::Hint | Command::TakeBack);
        let (wants_rematch, seen) = (command == Command::OfferRematch, self.table.seq());
        let envelope = Envelope { seen: is_about_position.then_some(seen), receipt: None };
        self.table.handle_command(&self.person, command, envelope);
        self.drive(library)?;
        if let Some(table_id) = self.state.rematch.as_ref().filter(|_| wants_rematch) {
            let id = library.store()?.find_table(table_id)?.ok_or(Error::RematchDeleted)?;
            *self = Self::resume(id, library)?;
        }
        Ok(())
    }

    /// Does what the table asks, until it has answered a command or wants nothing more.
    fn drive(&mut self, library: &mut Library) -> Result<(), Error> {
        let (now, mut sequel) = (library.now(), None);
        let mut done = self.catch_up(library, now);
        while done.is_ok()
            && let Some(step) = self.table.poll(now)
        {
            match step {
                Step::Create(effect) => done = self.create(effect, library).map(|next| sequel = Some(next)),
                Step::Save(sitting) => done = self.store(&sitting, library, now),
                Step::Show(news) => {
                    let speaker = self.state.view.to_move().seat().map(|seat| self.prompts().name(seat));
                    let said = speaker
                        .zip(news.remark)
                        .map(|(name, remark)| format!("{name}: {}", sentence(remark)));
                    self.notices.extend(said);
                    self.look(now);
                }
                Step::Answer(answer) => {
                    answer?;
                    break;
                }
            }
        }
        self.look(now);
        done.inspect_err(|_| self.table.handle_failure(now))?;
        if let Some(sequel) = sequel {
            *self = sequel;
        }
        Ok(())
    }

    /// A rematch is stored at once, so that this table can name it.
    fn create(&mut self, effect: Effect, library: &mut Library) -> Result<Self, Error> {
        let (sitting, is_rematch) = (self.sitting(), effect == Effect::Rematch);
        let seed =
            library.seed.filter(|_| self.state.you.alone).map(|_| sitting.table().seed().wrapping_add(1));
        let sequel = sitting.sequel(is_rematch, seed.unwrap_or_else(Rng::fresh_seed), library.now())?;
        let mut sequel =
            Self::new(seating::fitted(sequel, library), self.person.clone(), None, library.now())?;
        if is_rematch {
            let is_linked = self.place.as_ref().is_some_and(|(_, id)| !id.starts_with(TERMINAL_PREFIX));
            sequel.write(&sequel.sitting().clone(), is_linked, library)?;
        }
        self.table.handle_created(sequel.place.as_ref().map(|(_, id)| id.clone()).unwrap_or_default());
        Ok(sequel)
    }

    /// Plays any legal action for the people here. Once that has made it a helped game, it plays for computers too.
    pub(crate) fn play_randomly(&mut self, library: &mut Library) -> Result<(), Error> {
        let action = self.sitting().random_action().unwrap_or_default();
        if !self.computers_play_randomly() {
            return self.apply(Command::Act { action, random: true }, library);
        }
        self.computers.dismiss();
        self.answer(Ok(action), library)
    }

    pub(crate) fn computers_play_randomly(&self) -> bool {
        let State { you, helped, .. } = &self.state;
        you.alone && (*helped || you.seats.is_empty()) && self.sitting().computer_to_move().is_some()
    }

    /// The coach's thinking for the person to move. It can be done on another thread.
    pub(crate) fn hint(
        &mut self,
        library: &mut Library,
    ) -> Result<impl FnOnce(&Stop) -> Result<Hint, CoachError> + Send + use<>, Error> {
        self.apply(Command::Hint, library)?;
        let view = self.view();
        Ok(move |stop: &Stop| parlour_catalog::hint(&*view, stop))
    }

    /// The thinking of the computer that is to move, if one is. It can be done on another thread.
    pub(crate) fn thought(&mut self) -> Option<impl FnOnce(&Stop) -> Result<String, Forfeit> + Send + use<>> {
        let turn = self.table.poll_computer()?;
        Some(self.computers.thought(self.table.sitting(), turn.seat))
    }

    /// Plays what the computer to move has answered, unless a server has been quicker.
    pub(crate) fn answer(
        &mut self,
        answer: Result<String, Forfeit>,
        library: &mut Library,
    ) -> Result<(), Error> {
        let Some(turn) = self.table.poll_computer() else { return Ok(()) };
        let (action, remark) =
            (answer.map_err(|forfeit| forfeit.to_string()), self.computers.answered(turn.seat));
        self.table.handle_decision(Decision { action, remark });
        self.drive(library)
    }

    /// Catches up with the time and with other screens, and says whether the position has changed.
    pub(crate) fn refresh(&mut self, library: &mut Library) -> Result<bool, Error> {
        let before = self.take_outdated();
        let refreshed = self.drive(library);
        let has_moved = self.outdated > Outdated::Nothing;
        self.outdated = self.outdated.max(before);
        refreshed.map(|()| has_moved)
    }

    fn catch_up(&mut self, library: &mut Library, now: Millis) -> Result<(), Error> {
        // Only the store knows whether somebody elsewhere had a server to play on.
        let may_be_excused = !self.state.you.alone && self.sitting().deadline().is_some_and(|due| due <= now);
        let Some((bookmark, _)) = self.place.as_ref().filter(|_| self.is_saved) else { return Ok(()) };
        let is_overtaken = library.store().and_then(|store| store.is_current(bookmark)).is_ok_and(|is| !is);
        if may_be_excused || is_overtaken { self.reload(bookmark.id(), library, now) } else { Ok(()) }
    }

    fn reload(&mut self, id: GameId, library: &mut Library, now: Millis) -> Result<(), Error> {
        match StoredGame::load(id, library.store()?) {
            Ok(StoredGame { mut sitting, person, bookmark, table_id }) => {
                self.notices.extend(seating::replace_strangers(&mut sitting)?);
                (self.place, self.person) = (Some((bookmark, table_id)), person);
                self.computers.follow(self.table.sitting(), &sitting);
                self.table.handle_loaded(sitting, bookmark.saves(), now);
            }
            Err(error) if self.state.you.alone => {
                self.place = None;
                self.notices.push(format!("{} Your next move stores this as a new game.", sentence(error)));
            }
            Err(error) => return Err(error.into()),
        }
        Ok(())
    }

    /// Stores whatever the store lacks, if it can.
    pub(crate) fn save(&mut self, library: &mut Library) {
        if !self.is_saved {
            drop(self.write(&self.sitting().clone(), false, library));
        }
    }

    fn store(&mut self, next: &Sitting, library: &mut Library, now: Millis) -> Result<(), Error> {
        match self.write(next, false, library) {
            Err(StoreError::Conflict(id)) => return self.reload(id, library, now),
            written => written?,
        }
        self.computers.follow(self.table.sitting(), next);
        let stored = self.place.as_ref().filter(|_| self.is_saved).map(|(bookmark, _)| bookmark.saves());
        self.table.handle_saved(stored.unwrap_or(self.table.seq() + 1), now);
        Ok(())
    }

    /// Only a game with nobody at another screen goes on unsaved.
    fn write(&mut self, sitting: &Sitting, linked: bool, library: &mut Library) -> Result<(), StoreError> {
        let change = match self.place {
            Some((bookmark, _)) => Change::Later { sitting: sitting.clone(), bookmark },
            None => Change::New { sitting: sitting.clone(), linked },
        };
        match library.save(&change) {
            Ok(saved) => (self.place, self.is_saved) = (Some((saved.bookmark, saved.table_id)), true),
            // Both copies have moves that the other lacks, and neither may be lost.
            Err(conflict @ StoreError::Conflict(_)) if !self.is_saved => {
                self.place = None;
                self.write(sitting, false, library)?;
                let moved = self.id().map(|id| sentence(format!("{conflict}; this is now game {id}")));
                self.notices.extend(moved);
            }
            Err(error) if matches!(error, StoreError::Conflict(_)) || !self.state.you.alone => {
                return Err(error);
            }
            Err(_) => self.is_saved = false,
        }
        Ok(())
    }

    fn look(&mut self, now: Millis) {
        self.curtain = self.sitting().screen(&self.person, self.curtain).curtain;
        let state = self.sitting().state(&self.person, self.curtain, now);
        let (old, new) = (&self.state.view, &state.view);
        if (old.seat(), old.winners(), old.history()) != (new.seat(), new.winners(), new.history()) {
            self.outdated = self.outdated.max(Outdated::Position);
        }
        self.state = state;
    }

    fn has_private_clocks(&self) -> bool {
        self.state.you.alone && self.state.clocks.is_some() && !self.is_over()
    }

    /// Gets up from the table. Gives the result, or how to come back.
    pub(crate) fn close(&mut self, library: &mut Library) -> Option<String> {
        if self.has_private_clocks() && self.place.is_some() {
            drop(self.apply(Command::SetAside, library));
        }
        if self.state.you.unseen {
            drop(self.apply(Command::SeeResult, library));
        }
        let runs_on = if self.sitting().deadline().is_some() { " The clock runs on." } else { "" };
        let saved = |id| format!("The game is saved.{runs_on} `parlour resume {id}` carries on.");
        self.prompts().ending().or_else(|| self.id().filter(|_| self.is_saved).map(saved))
    }
}
