//! The table: the one way into a game and the one way out.

use std::error::Error;
use std::sync::Arc;

use thiserror::Error;

use crate::history::{StoredEvent, Viewer};
use crate::text::excerpt;
use crate::{
    Cause, Concession, Game, History, OptionError, Options, Participant, Position, PositionError, RealTable,
    Record, Rng, Seat, Start, Thinking, ToMove, View, Winners,
};

/// Why the table did not take an action.
#[derive(Debug, Error)]
#[non_exhaustive]
pub enum PlayError {
    /// The game has ended.
    #[error("the game is over")]
    Over,
    /// Another seat, or chance, acts next.
    #[error("it is not your turn")]
    OutOfTurn,
    /// The table has fewer seats.
    #[error("there is no seat {0} in this game")]
    NoSuchSeat(Seat),
    /// The referee said no. This holds the game's [`Game::Refusal`].
    #[error(transparent)]
    Refused(Box<dyn Error + Send + Sync>),
}

/// Why a list of actions or a record does not make a game.
#[derive(Debug, Error)]
#[non_exhaustive]
pub enum ScriptError {
    /// The options were refused.
    #[error(transparent)]
    Options(#[from] OptionError),
    /// An action was refused.
    #[error("action {number}, {}: {reason}", excerpt(text))]
    #[non_exhaustive]
    Action {
        /// Its place in the list, from 1.
        number: usize,
        /// The action as written.
        text: String,
        /// Why it was refused.
        reason: PlayError,
    },
    /// The record contradicts itself or is of another game.
    #[error("{0}")]
    Mismatch(String),
    /// The text is no position of this game. This holds the game's [`Game::Refusal`], or a [`PositionError`].
    #[error(transparent)]
    Position(Box<dyn Error + Send + Sync>),
}

impl From<PositionError> for ScriptError {
    fn from(error: PositionError) -> Self {
        Self::Position(error.into())
    }
}

/// A game in progress: it draws chance from its seed, keeps the record and gives out views.
#[derive(Clone)]
pub struct Table<G: Game> {
    options: Options,
    seed: u64,
    start: G,
    /// The whole of `start`, unless it is the usual one.
    position: Option<Arc<Position>>,
    real: Option<RealTable>,
    state: G,
    /// Each action, with the revision that added it.
    actions: Vec<(G::Action, u64)>,
    entries: Arc<Vec<StoredEvent>>,
    chance_events: usize,
    concession: Option<Concession>,
    withdrawn: Vec<Seat>,
    revision: u64,
}

impl<G: Game> Table<G> {
    /// A game before any action. Call [`Table::settle`] to deal or roll.
    pub fn new(options: &Options, seed: u64) -> Result<Self, OptionError> {
        let options = options.complete(G::OPTIONS)?;
        let start = G::new(&options)?;
        let (state, actions, entries) = (start.clone(), Vec::new(), Arc::default());
        Ok(Self {
            options,
            seed,
            start,
            position: None,
            real: None,
            state,
            actions,
            entries,
            chance_events: 0,
            concession: None,
            withdrawn: Vec::new(),
            revision: 0,
        })
    }

    /// A game that begins from `position`, with `options` and any others that the position shows.
    /// What it hides is dealt from the seed.
    pub fn from_position(options: &Options, position: &Position, seed: u64) -> Result<Self, ScriptError> {
        let mut table = Self::new(&position.options(G::OPTIONS, options)?, seed)?;
        position.check_seats(table.seats())?;
        match table.start.set_up(position, &mut Rng::new(seed))? {
            Start::At(state) => {
                (table.start, table.state) = (state.clone(), state);
                table.position = Some(Arc::new(Position::of(&table.open_view())));
            }
            Start::After(actions) => actions.into_iter().for_each(|action| table.play_unchecked(action)),
        }
        Ok(table)
    }

    /// From its start on, the game is played with real pieces, and this table only keeps score: people enter
    /// their own rolls and draws, and the secrets of all but `own_seat` stay unknown.
    pub fn make_real(&mut self, real: RealTable) -> Result<(), PlayError> {
        if let Some(seat) = real.own_seat.filter(|seat| seat.number() > self.seats()) {
            return Err(PlayError::NoSuchSeat(seat));
        }
        self.real = Some(real);
        Ok(())
    }

    /// Replays a record. One without a seed gets a fresh one for whatever is played next.
    pub fn from_record(record: &Record) -> Result<Self, ScriptError> {
        if record.game != G::NAME {
            return Err(ScriptError::Mismatch(format!("this is a game of {}", excerpt(&record.game))));
        }
        let seed = record.seed.unwrap_or_else(Rng::fresh_seed);
        let mut table = match &record.position {
            // A record replays alike each time, whatever its position leaves open.
            Some(position) => {
                Self { seed, ..Self::from_position(&record.options, position, record.seed.unwrap_or(0))? }
            }
            None => Self::new(&record.options, seed)?,
        };
        if let Some(real) = record.real_table {
            table.make_real(real).map_err(|reason| ScriptError::Mismatch(reason.to_string()))?;
        }
        let (players, seats) = (record.players.len(), table.seats());
        if players != 0 && players != seats {
            return Err(ScriptError::Mismatch(format!(
                "the record names {players} players for {seats} seats"
            )));
        }
        table.note_withdrawals(&record.players);
        table.apply_each(record.actions.iter().map(String::as_str))?;
        if let Some(concession) = &record.concession {
            let mismatch = |reason| ScriptError::Mismatch(format!("the concession cannot stand: {reason}"));
            table.concede(concession.clone()).map_err(mismatch)?;
        }
        Ok(table)
    }

    /// Plays `seat`'s action, and then any chance that follows it.
    pub fn play(&mut self, seat: Seat, text: &str) -> Result<(), PlayError> {
        if self.to_move() != ToMove::Seat(seat) && self.to_move() != ToMove::Over {
            return Err(PlayError::OutOfTurn);
        }
        self.apply(text)?;
        self.settle();
        Ok(())
    }

    /// Draws chance until a seat must decide or the game is over. A real table only notes the draws that
    /// nobody will enter.
    pub fn settle(&mut self) {
        let mut outcomes = Vec::new();
        while self.concession.is_none() && self.state.to_move() == ToMove::Chance {
            outcomes.clear();
            self.state.legal(&mut outcomes);
            let mut rng = Rng::for_chance(self.seed, self.chance_events);
            let outcome = rng.pick_weighted(&outcomes, |outcome| self.state.weight(outcome));
            if self.real.is_none() {
                self.play_unchecked(outcome);
            } else if self.masked(&self.state, outcome).is_none_or(|masked| self.apply(&masked).is_err()) {
                break;
            }
        }
    }

    fn play_unchecked(&mut self, action: G::Action) {
        let before = self.state.clone();
        self.state.play(action);
        self.log(&before, action);
    }

    /// All that is known of an action, if this is a real table and it is another seat's secret.
    fn masked(&self, before: &G, action: G::Action) -> Option<String> {
        let ((insider, masked), real) = before.secret(action).zip(self.real)?;
        (real.own_seat != Some(insider)).then_some(masked)
    }

    /// Applies one action for whoever acts, chance included, and draws nothing. For replays, not for players.
    pub fn apply(&mut self, text: &str) -> Result<(), PlayError> {
        if self.to_move() == ToMove::Over {
            return Err(PlayError::Over);
        }
        let refused = |refusal: G::Refusal| PlayError::Refused(Box::new(refusal));
        let text = text.trim().trim_end_matches([',', ';']).trim_end();
        let mut state = self.state.clone();
        let action = match self.real {
            // The players of a real table are listed from whoever begins.
            Some(real) => state.follow(text, real.own_seat, Seat::FIRST),
            None => state.parse(text).and_then(|action| state.try_play(action).map(|()| action)),
        };
        let action = action.map_err(refused)?;
        let before = std::mem::replace(&mut self.state, state);
        self.log(&before, action);
        Ok(())
    }

    /// Applies a list of actions as people write it, or whatever else [`Game::read_position`] reads.
    /// The actions before a refused one stay applied.
    pub fn apply_all(&mut self, script: &str) -> Result<(), ScriptError> {
        let actions = self.state.read_position(script).map_err(|why| ScriptError::Position(why.into()))?;
        self.apply_each(actions.iter().map(AsRef::as_ref))
    }

    fn apply_each<'a>(&mut self, words: impl IntoIterator<Item = &'a str>) -> Result<(), ScriptError> {
        words.into_iter().zip(1..).try_for_each(|(text, number)| {
            self.apply(text).map_err(|reason| ScriptError::Action { number, text: text.to_owned(), reason })
        })
    }

    fn log(&mut self, before: &G, action: G::Action) {
        let mut entry = StoredEvent::new(before, action, &self.state);
        if let Some(masked) = self.masked(before, action) {
            entry.text = masked.into();
        }
        self.chance_events += usize::from(entry.chance);
        Arc::make_mut(&mut self.entries).push(entry);
        self.revision += 1;
        self.actions.push((action, self.revision));
    }

    /// Ends the game with a loss for one seat.
    pub fn concede(&mut self, concession: Concession) -> Result<(), PlayError> {
        if self.to_move() == ToMove::Over {
            return Err(PlayError::Over);
        }
        if concession.seat.number() > self.seats() {
            return Err(PlayError::NoSuchSeat(concession.seat));
        }
        self.concession = Some(concession);
        self.revision += 1;
        Ok(())
    }

    /// Goes back to just after the first `length` actions, and lifts any concession.
    /// Chance will fall as it did before.
    pub fn rewind(&mut self, length: usize) {
        self.actions.truncate(length);
        Arc::make_mut(&mut self.entries).truncate(length);
        self.chance_events = self.entries.iter().filter(|entry| entry.chance).count();
        self.concession = None;
        self.revision += 1;
        self.state = self.start.clone();
        for (&(action, _), entry) in self.actions.iter().zip(&*self.entries) {
            match self.real {
                Some(real) => drop(self.state.follow(&entry.text, real.own_seat, Seat::FIRST)),
                None => self.state.play(action),
            }
        }
    }

    /// What chance is drawn from. It foretells the dice and the draws.
    pub fn seed(&self) -> u64 {
        self.seed
    }

    /// Draws all further chance from `seed`.
    pub fn reseed(&mut self, seed: u64) {
        self.seed = seed;
        self.revision += 1;
    }

    /// The length to [rewind](Table::rewind) to so that `seat` takes its last decision again.
    pub fn last_decision(&self, seat: Seat) -> Option<usize> {
        let is_entered = |entry: &StoredEvent, real: RealTable| {
            entry.secret.as_ref().is_none_or(|(insider, _)| real.own_seat == Some(*insider))
        };
        self.entries.iter().rposition(|entry| match self.real {
            Some(real) if entry.chance => is_entered(entry, real) && real.enterer(entry.owner) == seat,
            _ => !entry.chance && entry.owner == Some(seat),
        })
    }

    /// The state before any action: the usual one, or that of the position that the game began from.
    pub fn start(&self) -> &G {
        &self.start
    }

    /// The position that the game began from, secrets included, unless it is the usual one.
    pub fn position(&self) -> Option<&Position> {
        self.position.as_deref()
    }

    /// What is known of the real table, if this one [only keeps score](Table::make_real).
    pub fn real_table(&self) -> Option<RealTable> {
        self.real
    }

    /// The options, with every default filled in.
    pub fn options(&self) -> &Options {
        &self.options
    }

    /// The whole state, secrets included. At a real table, those that nobody entered are made up.
    pub fn state(&self) -> &G {
        &self.state
    }

    /// How many seats play.
    pub fn seats(&self) -> usize {
        self.state.seats()
    }

    /// Who acts next. At a real table a seat enters what chance did, though views still call that `chance`.
    pub fn to_move(&self) -> ToMove {
        match (self.state.to_move(), self.real) {
            _ if self.concession.is_some() => ToMove::Over,
            (ToMove::Chance, Some(real)) => ToMove::Seat(real.enterer(self.state.turn_owner())),
            (to_move, _) => to_move,
        }
    }

    /// Takes note of the `players` who gave up and left their seats to a computer. Such a seat cannot win.
    pub fn note_withdrawals(&mut self, players: &[Participant]) {
        let has_withdrawn = |player: &Participant| player.left.is_some_and(|cause| cause != Cause::Absence);
        let seats = Seat::all(self.seats()).zip(players);
        self.withdrawn = seats.filter(|(_, player)| has_withdrawn(player)).map(|(seat, _)| seat).collect();
    }

    /// Who won; `None` until the game is over. If somebody gave up, it is the best of those who stayed.
    pub fn winners(&self) -> Option<Winners> {
        let conceded = self.concession.as_ref().map(|concession| concession.seat);
        let has_stayed = |seat: &Seat| Some(*seat) != conceded && !self.withdrawn.contains(seat);
        if conceded.is_none() {
            let winners = self.state.winners()?;
            if winners.seats().all(|seat| has_stayed(&seat)) {
                return Some(winners);
            }
        }
        let best_of = |is_in: &dyn Fn(&Seat) -> bool| {
            let seats = Seat::all(self.seats()).filter(is_in).map(|seat| (self.state.score(seat), seat));
            let scores: Vec<_> = seats.collect();
            let best = scores.iter().max()?.0;
            Some(scores.into_iter().filter(|&(score, _)| score == best).map(|(_, seat)| seat).collect())
        };
        best_of(&has_stayed).or_else(|| best_of(&|&seat| Some(seat) != conceded))
    }

    /// The seat that gave up, if the game ended that way.
    pub fn concession(&self) -> Option<&Concession> {
        self.concession.as_ref()
    }

    /// Whether the game is running and has hidden something, so that its record is not to be shown.
    pub fn keeps_secrets(&self) -> bool {
        let began_with_secrets = G::TRAITS.hides_things && self.position.is_some();
        self.to_move() != ToMove::Over
            && self.real.is_none()
            && (began_with_secrets || self.open_history().has_secrets())
    }

    /// What `seat` may know. `None` is a spectator. A real table has one view of its secrets, that of its
    /// `own_seat`, and lists whatever may be entered next.
    pub fn view(&self, seat: Option<Seat>) -> View<G> {
        let seat = match self.real {
            Some(real) if G::TRAITS.hides_things => real.own_seat,
            _ => seat.filter(|seat| seat.number() <= self.seats()),
        };
        let acts = self.to_move().seat().is_some_and(|mover| self.real.is_some() || seat == Some(mover));
        self.view_of(seat, self.state.scene(seat), acts, seat.map_or(Viewer::Spectator, Viewer::Seat))
    }

    /// Everything, secrets and chance outcomes included. Never show this to a seat in a running game.
    pub fn open_view(&self) -> View<G> {
        if self.real.is_some() {
            return self.view(None);
        }
        self.view_of(None, self.state.open_scene(), self.to_move() != ToMove::Over, Viewer::Referee)
    }

    fn view_of(&self, seat: Option<Seat>, scene: G::Scene, with_legal: bool, viewer: Viewer) -> View<G> {
        let mut legal = Vec::new();
        match self.real {
            _ if !with_legal => {}
            Some(real) => self.state.legal_as_seen(real.own_seat, &mut legal),
            None => self.state.legal(&mut legal),
        }
        View {
            seat,
            to_move: if self.concession.is_some() { ToMove::Over } else { self.state.to_move() },
            from_position: self.position.is_some(),
            legal,
            scores: Seat::all(self.seats()).map(|seat| self.state.score(seat)).collect(),
            winners: self.winners(),
            concession: self.concession.clone(),
            scene,
            history: History::new(Arc::clone(&self.entries), viewer),
        }
    }

    /// Every action so far, secrets included.
    pub fn open_history(&self) -> History {
        History::new(Arc::clone(&self.entries), Viewer::Referee)
    }

    /// What a bot in `seat` gets for its next decision: the same random numbers after a takeback or a resume.
    pub fn thinking(&self, seat: Seat) -> Thinking {
        Thinking::new(Rng::for_bot(self.seed, seat, self.actions.len()))
    }

    /// The whole record, seed and secrets included, with no players named.
    pub fn record(&self) -> Record {
        Record {
            position: self.position().cloned(),
            real_table: self.real,
            seed: Some(self.seed),
            actions: self.entries.iter().map(|entry| entry.text.to_string()).collect(),
            concession: self.concession.clone(),
            ..Record::new(G::NAME, self.options.clone())
        }
    }

    /// A number that grows with every change, takebacks included.
    pub fn revision(&self) -> u64 {
        self.revision
    }

    /// How many of the actions have stood unchanged since `revision`, so that a store can write only the rest.
    pub fn unchanged_since(&self, revision: u64) -> usize {
        self.actions.partition_point(|&(_, added)| added <= revision)
    }
}
