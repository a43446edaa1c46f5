//! A position to experiment in, and views read back from their JSON.

use std::sync::Arc;

use serde::Deserialize;
use serde_json::{Map, Value};
use thiserror::Error;

use crate::history::{StoredEvent, Viewer};
use crate::text::excerpt;
use crate::{
    Concession, Game, History, OptionError, Options, PlayError, Position, Rng, Seat, Table, ToMove, View,
    Winners,
};

/// A position to experiment in. Unlike a [`Table`](crate::Table) it is cheap to copy, draws no chance of its
/// own, and can start from what a seat knows.
#[derive(Clone)]
pub struct Sandbox<G: Game> {
    state: G,
    /// The history is written only when it is asked for. This is how far it has got.
    written: Arc<(G, History)>,
    unwritten: Vec<G::Action>,
    from_position: bool,
}

/// Why JSON is not a view.
#[derive(Debug, Error)]
#[non_exhaustive]
pub enum ViewError {
    /// It lacks a view's fields, or is no JSON at all.
    #[error("this is not a view: {0}")]
    Malformed(#[from] serde_json::Error),
    /// It contradicts itself, or is of another game or other options.
    #[error("this is not a view of this game with these options: {0}")]
    Mismatch(String),
}

/// The fields of a view that the others follow from.
#[derive(Deserialize)]
struct Account {
    seat: Option<Seat>,
    history: Vec<String>,
    concession: Option<Concession>,
    winners: Option<Winners>,
}

impl<G: Game> Sandbox<G> {
    /// The position before any action, chance included.
    pub fn new(options: &Options) -> Result<Self, OptionError> {
        Ok(Self::at(G::new(&options.complete(G::OPTIONS)?)?, History::new(Arc::default(), Viewer::Referee)))
    }

    /// A position that agrees with `view`. Its history begins with what the viewer saw, and no more.
    pub fn imagined(view: &View<G>, rng: &mut Rng) -> Self {
        Self {
            from_position: view.from_position,
            ..Self::at(view.imagine(rng), view.history.without_unseen())
        }
    }

    fn at(state: G, history: History) -> Self {
        Self {
            written: Arc::new((state.clone(), history)),
            state,
            unwritten: Vec::new(),
            from_position: false,
        }
    }

    /// The whole state, secrets included.
    #[inline]
    pub fn state(&self) -> &G {
        &self.state
    }

    /// Applies a legal action, as [`Game::play`] does.
    #[inline]
    pub fn play_unchecked(&mut self, action: G::Action) {
        self.state.play(action);
        self.unwritten.push(action);
    }

    /// Applies one action for whoever acts, chance included, or says why not and changes nothing.
    pub fn play(&mut self, text: &str) -> Result<(), PlayError> {
        if self.state.to_move() == ToMove::Over {
            return Err(PlayError::Over);
        }
        let refused = |refusal: G::Refusal| PlayError::Refused(Box::new(refusal));
        let action = self.state.parse(text.trim()).map_err(refused)?;
        self.state.try_play(action).map_err(refused)?;
        self.unwritten.push(action);
        Ok(())
    }

    /// Draws chance until a seat must decide or the game is over. `scratch` saves an allocation.
    #[inline]
    pub fn settle(&mut self, rng: &mut Rng, scratch: &mut Vec<G::Action>) {
        while self.state.to_move() == ToMove::Chance {
            self.play_unchecked(self.state.random_action(rng, scratch));
        }
    }

    /// Becomes a copy of `other`, and keeps its own memory.
    #[inline]
    pub fn reset_to(&mut self, other: &Self) {
        self.state.clone_from(&other.state);
        self.unwritten.clone_from(&other.unwritten);
        self.from_position = other.from_position;
        if !Arc::ptr_eq(&self.written, &other.written) {
            self.written = Arc::clone(&other.written);
        }
    }

    /// Every action so far, secrets included.
    pub fn history(&mut self) -> &History {
        for action in self.unwritten.drain(..) {
            let (state, history) = Arc::make_mut(&mut self.written);
            let before = state.clone();
            state.play(action);
            history.push(StoredEvent::new(&before, action, state));
        }
        &self.written.1
    }

    /// How many actions have been played, chance included.
    pub fn actions_played(&self) -> usize {
        self.written.1.len() + self.unwritten.len()
    }

    /// What `seat` may know. `None` is a spectator.
    pub fn view(&mut self, seat: Option<Seat>) -> View<G> {
        let seat = seat.filter(|seat| seat.number() <= self.state.seats());
        let acts = seat.is_some() && seat == self.state.to_move().seat();
        self.view_of(seat, self.state.scene(seat), acts, seat.map_or(Viewer::Spectator, Viewer::Seat))
    }

    /// Everything, secrets and chance outcomes included.
    pub fn open_view(&mut self) -> View<G> {
        self.view_of(None, self.state.open_scene(), true, Viewer::Referee)
    }

    fn view_of(&mut self, seat: Option<Seat>, scene: G::Scene, with_legal: bool, viewer: Viewer) -> View<G> {
        let history = self.history().seen_by(viewer);
        let (state, mut legal) = (&self.state, Vec::new());
        if with_legal {
            state.legal(&mut legal);
        }
        View {
            seat,
            to_move: state.to_move(),
            legal,
            scores: Seat::all(state.seats()).map(|seat| state.score(seat)).collect(),
            winners: state.winners(),
            concession: None,
            scene,
            from_position: self.from_position,
            history,
        }
    }
}

impl<G: Game> View<G> {
    /// Reads back the JSON of a seat's or a spectator's view, of a game with these `options`.
    ///
    /// The referee replays its `history`, so no text can make a position that the rules do not allow.
    /// The other fields must agree with that; unknown ones are ignored. A view with no `history`, or with one
    /// that began `from_position`, is read as a [`Position`], and has no history afterwards.
    pub fn read(options: &Options, json: &str) -> Result<Self, ViewError> {
        let given: Map<String, Value> = serde_json::from_str(json)?;
        if !given.contains_key("history") || given.get("from_position") == Some(&Value::Bool(true)) {
            let position = Position::of(&given);
            let mismatch = |error: &dyn std::error::Error| ViewError::Mismatch(error.to_string());
            let table = Table::from_position(options, &position, 0).map_err(|error| mismatch(&error))?;
            return Ok(table.view(position.viewer().map_err(|error| mismatch(&error))?));
        }
        let account = Account::deserialize(&given)?;
        let start = Sandbox::<G>::new(options).map_err(|error| ViewError::Mismatch(error.to_string()))?;
        let attempt = |opener| {
            let view = account.retrace(&start, opener)?;
            let Ok(Value::Object(fields)) = serde_json::to_value(&view) else { return Ok(view) };
            let differs = |(key, value): &(&String, &Value)| given.get(*key).is_some_and(|it| it != *value);
            match fields.iter().find(differs) {
                Some((key, _)) => Err((usize::MAX, format!("its '{key}' does not follow from its history"))),
                None => Ok(view),
            }
        };
        let mut furthest = (0, String::new());
        for opener in Seat::all(start.state.seats()) {
            match attempt(opener) {
                Ok(view) => return Ok(view),
                Err(failure) if failure.0 > furthest.0 => furthest = failure,
                Err(_) => {}
            }
        }
        Err(ViewError::Mismatch(furthest.1))
    }
}

impl Account {
    /// The view at the end of the history; or else the number of the action that was refused, and why.
    fn retrace<G: Game>(&self, start: &Sandbox<G>, opener: Seat) -> Result<View<G>, (usize, String)> {
        let (mut state, mut history) = (*start.written).clone();
        for (text, number) in self.history.iter().zip(1..) {
            let before = state.clone();
            let refused = |refusal| (number, format!("action {number}, {}: {refusal}", excerpt(text)));
            let action = state.follow(text, self.seat, opener).map_err(refused)?;
            history.push(StoredEvent::new(&before, action, &state));
        }
        let mut view = Sandbox::at(state, history).view(self.seat);
        if self.concession.is_some() {
            view.legal.clear();
            view.concession.clone_from(&self.concession);
            (view.to_move, view.winners) = (ToMove::Over, self.winners);
        }
        Ok(view)
    }
}
