//! What the coach must know about one game.

use parlour_core::{Game, Rng, Seat, Stop, Thinking, View};
use parlour_search::Budget;

use crate::advice::{Hint, Line};

/// Weighs the turns of one game, and keeps what it learns while it does.
pub(crate) trait Tutor {
    type Game: Game;

    /// What brings luck, as the subject of a sentence.
    const LUCK: Option<&'static str>;
    /// Whether a seat holds something that the others must not learn from a review.
    const SECRETS: bool;

    /// A tutor that shares its effort among `turns`.
    fn new(turns: usize, stop: &Stop) -> Self;

    /// The rest of the turn, for the view of the seat that acts.
    fn hint(&mut self, view: &View<Self::Game>) -> Hint;

    /// The winning chances between two turns, from public facts alone.
    fn outlook(&mut self, state: &Self::Game, history: &[Action<Self>]) -> Outlook;

    /// How good a turn was, given only what its seat knew.
    fn judge(&mut self, turn: &Played<Self::Game>) -> Judgement;

    /// The winning chance that [`Played::dealt`] gave, beyond what an average deal or roll gives.
    fn luck(&mut self, _turn: &Played<Self::Game>) -> Option<f64> {
        None
    }
}

pub(crate) type Action<T> = <<T as Tutor>::Game as Game>::Action;

/// One finished turn.
pub(crate) struct Played<'a, G: Game> {
    pub(crate) seat: Seat,
    /// The state before the turn's roll, if it has one.
    pub(crate) before: G,
    /// The state at the seat's first decision.
    pub(crate) start: G,
    /// The state when the next turn begins.
    pub(crate) after: G,
    /// Every action before `start`.
    pub(crate) history: &'a [G::Action],
    /// The seat's own actions.
    pub(crate) decisions: Vec<G::Action>,
    /// What chance has given the seat since its last decision.
    pub(crate) dealt: Vec<G::Action>,
    /// The number of actions before `after`.
    pub(crate) end: usize,
}

/// Each seat's share of the game's one point.
pub(crate) struct Outlook {
    pub(crate) shares: Vec<f64>,
    pub(crate) exact: bool,
}

pub(crate) struct Judgement {
    /// The winning chance given away, from 0 to 1.
    pub(crate) loss: f64,
    /// Whether it overlooked a win on the spot, for either side. That is a fault even in a decided game.
    pub(crate) oversight: bool,
    pub(crate) exact: bool,
    pub(crate) words: String,
    /// `None` if the turn was as good as any.
    pub(crate) better: Option<Line>,
}

/// A budget of `nodes`, so that the same question always gets the same answer.
pub(crate) fn budget(nodes: u64, stop: &Stop) -> Budget {
    Budget::new(&Thinking::new(Rng::new(0)).stopped_by(stop), nodes)
}

/// The state after legal `actions`.
pub(crate) fn after<G: Game>(state: &G, actions: &[G::Action]) -> G {
    let mut state = state.clone();
    for &action in actions {
        state.play(action);
    }
    state
}

pub(crate) fn legal<G: Game>(state: &G) -> Vec<G::Action> {
    let mut actions = Vec::new();
    state.legal(&mut actions);
    actions
}

/// Plays `words` on `state`, up to the first that is refused.
pub(crate) fn play_words<'a, G: Game>(
    state: &mut G,
    words: impl IntoIterator<Item = &'a str>,
) -> Vec<G::Action> {
    let play = |word| state.parse(word).and_then(|action| state.try_play(action).map(|()| action)).ok();
    words.into_iter().map_while(play).collect()
}
