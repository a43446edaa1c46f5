//! One position, and one view of it.

use std::any::Any;
use std::borrow::Cow;

use parlour_catalog::AnyView;
use parlour_core::{
    Encoding, History, Label, Plane, PlayError, Rng, Sandbox, Seat, Symmetry, Thinking, ToMove, View, Winners,
};
use pyo3::types::PyString;
use pyo3::{Bound, Python};

use super::field::field_of;
use super::spellings::Spellings;

/// A [`Sandbox`] of any game. A refusal is the referee's reason.
pub(crate) trait AnyPosition: Any + Send + Sync {
    fn copy(&self) -> Box<dyn AnyPosition>;
    fn equals(&self, other: &dyn AnyPosition) -> bool;
    fn seats(&self) -> usize;
    fn to_move(&self) -> ToMove;
    fn scores(&self) -> Vec<i32>;
    fn winners(&self) -> Option<Winners>;
    fn history(&mut self) -> &History;
    fn view(&mut self, seat: Option<Seat>) -> Box<dyn EncodedView>;
    fn open_view(&mut self) -> Box<dyn AnyView>;

    fn legal<'py>(&self, py: Python<'py>, spellings: &Spellings) -> Vec<Bound<'py, PyString>>;
    /// The legal outcomes and their weights, if chance acts.
    fn outcomes(&self) -> Vec<(String, u32)>;
    fn read_position<'a>(&self, text: &'a str) -> Result<Vec<Cow<'a, str>>, String>;
    fn play(&mut self, text: &str) -> Result<(), PlayError>;
    fn settle(&mut self, seed: u64);

    fn action_count(&self) -> usize;
    fn planes(&self) -> Vec<Plane>;
    fn symmetries(&self) -> Vec<Symmetry>;
    fn mask(&self) -> Vec<bool>;
    fn observe(&self, seat: Seat, observation: &mut [u8]);
    fn play_number(&mut self, number: usize) -> Result<(), String>;
    fn action_text(&self, number: usize) -> Result<String, String>;
    fn action_number(&self, text: &str) -> Result<usize, String>;
}

impl dyn AnyPosition {
    /// The state itself, which must be of game `G`.
    pub(super) fn state<G: Encoding>(&self) -> &G {
        (self as &dyn Any).downcast_ref::<Sandbox<G>>().expect("it is of this game").state()
    }
}

/// A [`View`] of any game.
pub(crate) trait EncodedView: AnyView {
    fn copy(&self) -> Box<dyn AnyView>;
    fn imagine(&self, seed: u64) -> Box<dyn AnyPosition>;
    fn is_from_position(&self) -> bool;
    /// One field of its JSON, found without writing the others.
    fn field(&self, key: &str) -> Option<serde_json::Value>;
    /// See [`Encoding::label`]. The action is given as its number.
    fn label(&self, nodes: u64, thinking: &mut Thinking) -> Option<Label<usize>>;
}

fn legal<G: Encoding>(state: &G) -> Vec<G::Action> {
    let mut actions = Vec::with_capacity(64);
    state.legal(&mut actions);
    actions
}

/// The legal action that has this number.
#[inline]
pub(super) fn numbered<G: Encoding>(state: &G, number: usize) -> Result<G::Action, String> {
    state.action(number).filter(|&action| state.allows(action)).ok_or_else(|| refusal(state, number))
}

#[cold]
fn refusal<G: Encoding>(state: &G, number: usize) -> String {
    let count = state.action_count();
    let refused = |action| Some((action, state.clone().try_play(action).err()?));
    match (state.to_move(), state.action(number).and_then(refused)) {
        (ToMove::Over, _) => PlayError::Over.to_string(),
        (ToMove::Chance, _) => "chance acts next, and its outcomes have no numbers".to_owned(),
        _ if number >= count => {
            format!("there is no action {number}; the numbers run from 0 to {}", count - 1)
        }
        (_, Some((action, reason))) => format!("action {number} is '{action}': {reason}"),
        (_, None) => format!("action {number} stands for nothing in this position"),
    }
}

impl<G: Encoding> AnyPosition for Sandbox<G> {
    fn copy(&self) -> Box<dyn AnyPosition> {
        Box::new(self.clone())
    }

    fn equals(&self, other: &dyn AnyPosition) -> bool {
        (other as &dyn Any).downcast_ref::<Self>().is_some_and(|other| self.state() == other.state())
    }

    fn seats(&self) -> usize {
        self.state().seats()
    }

    fn to_move(&self) -> ToMove {
        self.state().to_move()
    }

    fn scores(&self) -> Vec<i32> {
        Seat::all(self.seats()).map(|seat| self.state().score(seat)).collect()
    }

    fn winners(&self) -> Option<Winners> {
        self.state().winners()
    }

    fn history(&mut self) -> &History {
        Sandbox::history(self)
    }

    fn view(&mut self, seat: Option<Seat>) -> Box<dyn EncodedView> {
        Box::new(Sandbox::view(self, seat))
    }

    fn open_view(&mut self) -> Box<dyn AnyView> {
        Box::new(Sandbox::open_view(self))
    }

    fn legal<'py>(&self, py: Python<'py>, spellings: &Spellings) -> Vec<Bound<'py, PyString>> {
        spellings.of(py, &legal(self.state()))
    }

    fn outcomes(&self) -> Vec<(String, u32)> {
        let state = self.state();
        let outcomes = if state.to_move() == ToMove::Chance { legal(state) } else { Vec::new() };
        outcomes.into_iter().map(|outcome| (outcome.to_string(), state.weight(outcome))).collect()
    }

    fn read_position<'a>(&self, text: &'a str) -> Result<Vec<Cow<'a, str>>, String> {
        self.state().read_position(text).map_err(|refusal| refusal.to_string())
    }

    fn play(&mut self, text: &str) -> Result<(), PlayError> {
        Sandbox::play(self, text)
    }

    fn settle(&mut self, seed: u64) {
        // A stream for each length of the game, so that one seed may serve all of it.
        let mut rng = Rng::stream(seed, self.actions_played() as u64);
        Sandbox::settle(self, &mut rng, &mut Vec::new());
    }

    fn action_count(&self) -> usize {
        self.state().action_count()
    }

    fn planes(&self) -> Vec<Plane> {
        self.state().planes()
    }

    fn symmetries(&self) -> Vec<Symmetry> {
        self.state().symmetries()
    }

    fn mask(&self) -> Vec<bool> {
        let mut mask = vec![false; self.action_count()];
        self.state().mark_legal(&mut mask);
        mask
    }

    fn observe(&self, seat: Seat, observation: &mut [u8]) {
        self.state().observe(seat, observation);
    }

    fn play_number(&mut self, number: usize) -> Result<(), String> {
        numbered(self.state(), number).map(|action| self.play_unchecked(action))
    }

    fn action_text(&self, number: usize) -> Result<String, String> {
        numbered(self.state(), number).map(|action| action.to_string())
    }

    fn action_number(&self, text: &str) -> Result<usize, String> {
        let state = self.state();
        let action = state.parse(text.trim()).map_err(|refusal| refusal.to_string())?;
        state.clone().try_play(action).map_err(|refusal| refusal.to_string())?;
        state.number(action).ok_or_else(|| format!("'{action}' is up to chance, so it has no number"))
    }
}

impl<G: Encoding> EncodedView for View<G> {
    fn copy(&self) -> Box<dyn AnyView> {
        Box::new(self.clone())
    }

    fn imagine(&self, seed: u64) -> Box<dyn AnyPosition> {
        Box::new(Sandbox::imagined(self, &mut Rng::new(seed)))
    }

    fn is_from_position(&self) -> bool {
        self.from_position
    }

    fn field(&self, key: &str) -> Option<serde_json::Value> {
        field_of(self, key)
    }

    fn label(&self, nodes: u64, thinking: &mut Thinking) -> Option<Label<usize>> {
        let label = G::label(self, nodes, thinking)?;
        let state = View::imagine(self, &mut thinking.rng);
        Some(Label::new(label.value, label.best.and_then(|best| state.number(best))))
    }
}
