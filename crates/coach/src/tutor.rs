//! What the coach must know about one game.

use std::fmt::Display;

use parlour_core::{Game, Rng, Seat, Stop, Thinking, View};
use parlour_search::Budget;

use crate::advice::Advice;
use crate::facts::theme::Theme;
use crate::mark::Mark;

/// Luck of this size is put into words.
pub(crate) const NOTABLE_LUCK: f64 = 0.1;

/// Weighs the turns of one game, from the last to the first, and keeps what it learns while it does.
///
/// One value gives a turn's chances, loss and luck, each worked out apart, so that the mover's share changes by
/// about the luck less the loss.
pub(crate) trait Tutor {
    type Game: Game;
    type Fact: Display;

    /// What brings luck, as the subject of a sentence.
    const LUCK: Option<&'static str>;

    /// A tutor that shares its effort among `turns`.
    fn new(turns: usize, sight: Sight, stop: &Stop) -> Self;

    /// The rest of the turn, for the view of the seat that acts, and whether nothing is proven to be better.
    fn hint(&mut self, view: &View<Self::Game>) -> (Advice<Action<Self>, Self::Fact>, bool);

    /// The winning chances between two turns.
    fn outlook(&mut self, state: &Self::Game, history: &[Action<Self>]) -> Outlook;

    /// How good a turn was, given only what its seat knew, and how lucky. `after` is the outlook at its end.
    fn judge(&mut self, turn: &Played<Self::Game>, after: &Outlook) -> Judgement<Action<Self>, Self::Fact>;
}

pub(crate) type Action<T> = <<T as Tutor>::Game as Game>::Action;

/// What the winning chances may depend on.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub(crate) enum Sight {
    Everything,
    /// What this seat, or a spectator, can see.
    Of(Option<Seat>),
}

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
    /// The number of actions before `after`.
    pub(crate) end: usize,
    /// Every action from `after` on.
    pub(crate) future: &'a [G::Action],
}

/// Each seat's share of the game's one point.
pub(crate) struct Outlook {
    pub(crate) shares: Vec<f64>,
    pub(crate) exact: bool,
}

impl Outlook {
    /// In a game of two, where `seat` has `share`.
    pub(crate) fn of_two(seat: Seat, share: f64, exact: bool) -> Self {
        Self {
            shares: Seat::all(2).map(|each| if each == seat { share } else { 1.0 - share }).collect(),
            exact,
        }
    }
}

pub(crate) struct Judgement<A, F> {
    pub(crate) before: Outlook,
    pub(crate) exact: bool,
    /// What chance and the hidden things gave the seat, beyond their mean.
    pub(crate) luck: Option<f64>,
    /// What the turn did, and how it falls short.
    pub(crate) facts: Vec<F>,
    /// What [notable](NOTABLE_LUCK) luck it had.
    pub(crate) fortune: Vec<F>,
    /// `None` if the turn was as good as any.
    pub(crate) shortfall: Option<Shortfall<A, F>>,
}

/// How a turn falls short of a better one.
pub(crate) struct Shortfall<A, F> {
    pub(crate) better: Advice<A, F>,
    /// The winning chance that the better turn keeps, as far as the seat could see.
    pub(crate) kept: f64,
    /// The winning chance given away, from 0 to 1.
    pub(crate) loss: f64,
    /// The game's own points given away, and the mark that those earn in a lopsided game.
    pub(crate) points: Option<(f64, Mark)>,
    /// Whether it overlooked a win on the spot, or a plain trap. That is a fault even in a decided game.
    pub(crate) oversight: bool,
    pub(crate) theme: Theme,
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
