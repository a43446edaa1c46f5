//! The one analysis.

use parlour_core::{Game, Rng, Seat};

use crate::budget::Budget;
use crate::candidate::{Candidate, Question};
use crate::draws::Draws;
use crate::estimate::Estimate;
use crate::evaluator::Evaluator;
use crate::play_out::play_out;
use crate::{endgame, race};

/// What an estimate may depend on.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum Sight {
    /// Secrets too, though not what chance will bring.
    Everything,
    /// What this seat, or a spectator, can see.
    Of(Option<Seat>),
}

impl Sight {
    fn scene<G: Game>(self, state: &G) -> G::Scene {
        match self {
            Self::Everything => state.open_scene(),
            Self::Of(viewer) => state.scene(viewer),
        }
    }
}

/// The usual budgets of a game, in its own nodes.
#[derive(Clone, Copy, Debug)]
pub struct Effort {
    /// For a hint, or an analysis that names none.
    pub analysis: u64,
    /// For judging one turn of a review.
    pub review: u64,
    /// For one [forecast](Analyser::forecast) of a review.
    pub forecast: u64,
}

/// The analysis of a game. It comes whole with an [`Evaluator`]; a game with a tuned search overrides it.
pub trait Analyser: Evaluator {
    /// The usual budgets, in a game that is played like `state`.
    fn effort(&self, _state: &Self::Game) -> Effort {
        Effort { analysis: 200_000, review: 10_000, forecast: 4000 }
    }

    /// Ranks the turns of the seat to move, from its own `scene`: the best [`Question::top`] and those that were
    /// asked about, best first. No two lead to the same position. Empty only if no seat is to move.
    fn analyse(
        &self,
        scene: &<Self::Game as Game>::Scene,
        question: &Question<Self::Game>,
        budget: &mut Budget,
        rng: &mut Rng,
    ) -> Vec<Candidate<Self::Game>> {
        let state = Self::Game::imagine(scene, rng);
        match state.to_move().seat() {
            Some(seat) if self.is_endgame(scene) => endgame::rank(self, &state, seat, question, budget, rng),
            Some(seat) => race::rank(self, scene, seat, question, budget, rng),
            None => Vec::new(),
        }
    }

    /// How a running game stands, by playing it on many times.
    ///
    /// Before a roll or a draw, it is on average what it will be after. So the change is that event's luck.
    fn forecast(&self, state: &Self::Game, sight: Sight, budget: &mut Budget, rng: &mut Rng) -> Estimate {
        let scene = (sight != Sight::Everything).then(|| sight.scene(state));
        let (horizon, mut values) = (self.horizon(state).saturating_add(state.seats()), Vec::new());
        while values.is_empty() || budget.spend(1) {
            let deal = scene.as_ref().map_or_else(|| state.clone(), |scene| Game::imagine(scene, rng));
            values.push((play_out(self, deal, Draws::new(rng), horizon, budget), 1.0));
        }
        Estimate::mean(values)
    }

    /// How a running game stands by search, and whether that is proven, where a search tells more than a forecast.
    /// With more than two seats it does not, as it has all the others play against the mover and not for themselves.
    fn solve(&self, state: &Self::Game, sight: Sight, budget: &mut Budget) -> Option<(Estimate, bool)> {
        let scene = Some(sight.scene(state)).filter(|scene| state.seats() == 2 && self.is_endgame(scene))?;
        let best = self.analyse(&scene, &Question::top(1), budget, &mut Rng::new(0)).pop()?;
        Some((best.estimate, best.exact))
    }
}
