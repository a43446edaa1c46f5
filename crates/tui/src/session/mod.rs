//! A game being played here, on a screen or by lines: who may see what, retracting, and saving.

mod seating;

use std::sync::{Arc, Mutex, MutexGuard, PoisonError};

use parlour_catalog::{Adaptive, AnyTable, AnyView, Computer, Forfeit};
use parlour_coach::{CoachError, Hint, Player};
use parlour_core::{Cause, Concession, Participant, PlayError, Record, Rng, Seat, Stop, text};
use parlour_store::{Bookmark, GameId, Store, StoreError};

use crate::library::{Library, remember};
use crate::setup::HouseRules;
use crate::{Error, Setup, words};

pub(crate) struct Session {
    table: Box<dyn AnyTable>,
    players: Vec<Participant>,
    computers: Vec<Option<Arc<Mutex<Computer>>>>,
    rules: HouseRules,
    /// Whether it began from a position, and so stays out of the player's record.
    is_practice: bool,
    bookmark: Option<Bookmark>,
    /// The table's revision when it was last stored.
    stored: Option<u64>,
    /// The person who has lifted the curtain for this turn.
    unveiled: Option<Seat>,
    notices: Vec<String>,
}

impl Session {
    pub(crate) fn table(&self) -> &dyn AnyTable {
        &*self.table
    }

    pub(crate) fn names(&self) -> Vec<String> {
        words::names(&self.players, self.table.seats())
    }

    pub(crate) fn id(&self) -> Option<GameId> {
        self.bookmark.map(|bookmark| bookmark.id())
    }

    pub(crate) fn rules(&self) -> &HouseRules {
        &self.rules
    }

    pub(crate) fn record(&self) -> Record {
        let mut record = self.table.record();
        record.players.clone_from(&self.players);
        record
    }

    /// What the players should be told, once.
    pub(crate) fn take_notices(&mut self) -> Vec<String> {
        std::mem::take(&mut self.notices)
    }

    pub(crate) fn mover(&self) -> Option<Seat> {
        self.table.to_move().seat()
    }

    /// The person to move, if a person is to move.
    pub(crate) fn person_to_move(&self) -> Option<Seat> {
        self.mover().filter(|seat| self.players[seat.index()].opponent.is_none())
    }

    pub(crate) fn has_people(&self) -> bool {
        !people(&self.players).is_empty()
    }

    /// Whether several people share this screen and must keep something from each other.
    fn is_guarded(&self) -> bool {
        people(&self.players).len() > 1 && self.table.open_history().has_secrets()
    }

    /// The person who must lift the curtain before the game goes on.
    pub(crate) fn curtain(&self) -> Option<Seat> {
        self.person_to_move().filter(|&seat| self.is_guarded() && self.unveiled != Some(seat))
    }

    pub(crate) fn lift_curtain(&mut self) {
        self.unveiled = self.person_to_move();
    }

    /// What whoever looks at the screen may know.
    pub(crate) fn view(&self) -> Box<dyn AnyView> {
        let viewer = if self.is_guarded() {
            self.unveiled
        } else {
            self.person_to_move().or(people(&self.players).first().copied()).or(self.mover())
        };
        self.table.view(viewer)
    }

    /// Plays an action for the seat to move, and stores it.
    pub(crate) fn play(&mut self, action: &str, library: &mut Library) -> Result<(), PlayError> {
        self.table.play(self.mover().ok_or(PlayError::Over)?, action)?;
        self.changed(library);
        Ok(())
    }

    /// Any legal action of the seat to move.
    pub(crate) fn random_action(&self) -> Option<String> {
        let seat = self.mover()?;
        let mut legal = self.table.view(Some(seat)).legal();
        Some(legal.swap_remove(self.table.thinking(seat).rng.below(legal.len())))
    }

    /// The thinking of the computer that is to move, if one is. It can be done on another thread.
    pub(crate) fn thought(&self) -> Option<impl FnOnce(&Stop) -> Result<String, Forfeit> + Send + use<>> {
        let seat = self.mover()?;
        let computer = Arc::clone(self.computers[seat.index()].as_ref()?);
        let (view, thinking) = (self.table.view(Some(seat)), self.table.thinking(seat));
        Some(move |stop: &Stop| lock(&computer).decide(&*view, thinking.stopped_by(stop)))
    }

    /// The coach's thinking for the person to move. It can be done on another thread.
    pub(crate) fn hint(
        &self,
    ) -> Result<impl FnOnce(&Stop) -> Result<Hint, CoachError> + Send + use<>, &'static str> {
        let view = self.view();
        self.rules
            .hints
            .then_some(move |stop: &Stop| parlour_coach::hint(&*view, stop))
            .ok_or("hints are switched off for this game")
    }

    /// Plays what the computer to move has answered. A bad answer loses it the game.
    pub(crate) fn answer(&mut self, answer: Result<String, Forfeit>, library: &mut Library) {
        let Some(seat) = self.mover() else { return };
        if let Some(remark) = self.computers[seat.index()].as_ref().and_then(|bot| lock(bot).remark()) {
            self.notices.push(format!("{}: {}", self.players[seat.index()].name, words::sentence(remark)));
        }
        let played = answer.map_err(|forfeit| forfeit.to_string()).and_then(|action| {
            let illegal = |reason| format!("it played '{}', but {reason}", text::excerpt(&action));
            self.table.play(seat, &action).map_err(illegal)
        });
        if let Err(reason) = played {
            let conceded = self.table.concede(Concession::new(seat, Cause::Forfeit, reason));
            conceded.expect("the seat to move can always concede");
        }
        self.changed(library);
    }

    /// The length that a retraction would go back to: the last decision that a person took.
    /// A `provisional` one may be taken back under any house rules.
    pub(crate) fn retraction(&self, provisional: bool) -> Result<usize, &'static str> {
        if !self.rules.retract && !provisional {
            return Err("retracting is switched off for this game");
        }
        let decisions = people(&self.players).into_iter().filter_map(|seat| self.table.last_decision(seat));
        let length = decisions.max().ok_or("there is no move of yours to retract")?;
        if self.is_guarded() && self.table.open_history().since(length).any(|event| event.secret) {
            return Err("tiles have been drawn since, so that turn cannot be retracted");
        }
        Ok(length)
    }

    pub(crate) fn rewind(&mut self, length: usize, library: &mut Library) {
        let was_interrupted = self.person_to_move().is_none();
        self.table.rewind(length);
        self.changed(library);
        if was_interrupted {
            self.restart_programs();
        }
    }

    /// Begins a new game with the same players. The old one stays in the store.
    /// If `is_seeded`, its seed follows from this game's.
    pub(crate) fn reset(&mut self, is_seeded: bool, library: &mut Library) -> Result<(), Error> {
        let seed = self.table.record().seed.filter(|_| is_seeded);
        let seed = seed.map_or_else(Rng::fresh_seed, |seed| seed.wrapping_add(1));
        let table = parlour_catalog::game(self.table.game_name())?.table(self.table.options(), seed)?;
        let mut players = self.players.clone();
        Adaptive::unfit(&mut players);
        *self = Self::begin(Setup { table, players, rules: self.rules.clone() }, library)?;
        Ok(())
    }

    fn changed(&mut self, library: &mut Library) {
        self.unveiled = self.unveiled.filter(|&seat| self.mover() == Some(seat));
        self.save(library);
        if self.mover().is_none() {
            for (seat, computer) in Seat::all(self.table.seats()).zip(&self.computers) {
                if let Some(computer) = computer {
                    lock(computer).finish(&*self.table.view(Some(seat)));
                }
            }
        }
    }

    pub(crate) fn is_saved(&self) -> bool {
        self.stored.unwrap_or(0) == self.table.revision()
    }

    /// Stores whatever the store lacks. A game in which nothing has happened is not worth keeping.
    pub(crate) fn save(&mut self, library: &mut Library) {
        if !self.is_saved() && library.write(|store| self.write(store)).is_some() {
            self.stored = Some(self.table.revision());
        }
    }

    fn write(&mut self, store: &mut Store) -> Result<(), StoreError> {
        let conflict = match self.bookmark.as_mut().map(|bookmark| store.save(bookmark, &*self.table)) {
            None => None,
            Some(Err(conflict @ StoreError::Conflict(_))) => Some(conflict),
            Some(other) => return other,
        };
        let id = self.bookmark.insert(store.create(&*self.table, &self.players)?).id();
        self.notices
            .extend(conflict.map(|conflict| words::sentence(format!("{conflict}; this is now game {id}"))));
        if self.is_practice {
            Player::disown(store, id)?;
        }
        remember(store, &rules_key(id), &self.rules)
    }

    /// The result, or how to come back to the game.
    pub(crate) fn parting(&self) -> Option<String> {
        let id = self.id().filter(|_| self.is_saved());
        words::result(&*self.table.view(None), &self.names())
            .or_else(|| id.map(|id| format!("The game is saved. `parlour resume {id}` carries on.")))
    }
}

pub(crate) fn rules_key(id: GameId) -> String {
    format!("game.{id}")
}

fn lock(computer: &Mutex<Computer>) -> MutexGuard<'_, Computer> {
    computer.lock().unwrap_or_else(PoisonError::into_inner)
}

pub(crate) fn people(players: &[Participant]) -> Vec<Seat> {
    Seat::all(players.len()).filter(|seat| players[seat.index()].opponent.is_none()).collect()
}

/// Whose eyes a stored game is looked at with, so that looking back gives away nothing in a running game.
#[derive(Clone, Copy)]
pub(crate) enum Onlooker {
    Mover,
    Fixed(Option<Seat>),
}

impl Onlooker {
    pub(crate) fn of(table: &dyn AnyTable, players: &[Participant]) -> Self {
        match people(players).as_slice() {
            _ if table.winners().is_some() || !table.open_history().has_secrets() => Self::Mover,
            [only] => Self::Fixed(Some(*only)),
            _ => Self::Fixed(None),
        }
    }

    pub(crate) fn viewer(self, mover: Option<Seat>) -> Option<Seat> {
        match self {
            Self::Mover => mover,
            Self::Fixed(viewer) => viewer,
        }
    }
}
