//! A game's own words.

use std::fmt::Display;

use parlour_core::{Game, History, Rng, Seat};
use parlour_search::Candidate;

use crate::mark::Mark;
use crate::task::Puzzles;
use crate::theme::Theme;

/// Turns whose chances are closer than this are the same, unless the game says otherwise.
const NOISE: f64 = 0.01;

/// What can be said of this game's turns, as typed facts. Only the type must be given: without facts, the coach
/// speaks of chances alone.
pub trait Commentary: Game {
    /// One claim about a turn. It displays as a sentence.
    type Fact: Display;

    /// What brings luck, as the subject of a sentence.
    const LUCK: &'static str = "chance";
    /// The game's puzzles.
    const PUZZLES: Option<&'static dyn Puzzles<Self>> = None;

    /// What `candidate` achieves and risks. `is_best`, if no turn is known to be better.
    fn merit(_moment: &Moment<Self>, _candidate: &Candidate<Self>, _is_best: bool) -> Vec<Self::Fact> {
        Vec::new()
    }

    /// How the turn `played` falls short of the `best`; `None` if it is as good, for all that the search can tell.
    fn fault(moment: &Moment<Self>, played: &Candidate<Self>, best: &Candidate<Self>) -> Option<Fault<Self>> {
        (moment.loss(played, best) >= NOISE).then(|| Fault::new(Vec::new(), Theme::LOOK_AHEAD))
    }

    /// A run of rolls or draws, as the subject of a sentence.
    fn luck(_outcomes: &[Self::Action]) -> String {
        Self::LUCK.to_owned()
    }
}

/// A decision, as its own seat sees it.
#[derive(Clone)]
pub struct Moment<'a, G: Game> {
    /// Who decides.
    pub seat: Seat,
    /// What that seat sees.
    pub scene: G::Scene,
    /// One of the states that would give the scene.
    pub state: G,
    /// What led to it, if the turn may have begun earlier.
    pub history: Option<&'a History>,
    /// For a turn that was played: the true state when the next began, and what was played from there.
    pub sequel: Option<(&'a G, &'a [G::Action])>,
}

impl<G: Game> Moment<'_, G> {
    /// For the `scene` of the `seat` that is to move.
    pub fn new(seat: Seat, scene: G::Scene) -> Self {
        Self { seat, state: G::imagine(&scene, &mut Rng::new(0)), scene, history: None, sequel: None }
    }

    /// The share of the game that `played` gives away against `best`.
    pub fn loss(&self, played: &Candidate<G>, best: &Candidate<G>) -> f64 {
        (best.estimate.chance(self.seat) - played.estimate.chance(self.seat)).max(0.0)
    }
}

/// How a turn falls short of a better one.
pub struct Fault<G: Commentary> {
    /// What it did, and what is wrong with it.
    pub facts: Vec<G::Fact>,
    /// What that teaches.
    pub theme: Theme,
    /// The game's own points given away, and the mark that those earn in a lopsided game.
    pub points: Option<(f64, Mark)>,
    /// Whether it overlooked a win on the spot, or a plain trap. That is a fault even in a decided game.
    pub is_oversight: bool,
    /// What follows the better turn, to show why it is better: the rivals' replies too.
    pub continuation: Vec<G::Action>,
}

impl<G: Commentary> Fault<G> {
    /// One that is judged by its chances alone.
    pub fn new(facts: Vec<G::Fact>, theme: Theme) -> Self {
        Self { facts, theme, points: None, is_oversight: false, continuation: Vec::new() }
    }
}
