//! Four-in-a-Row as a [`Game`].

use std::borrow::Cow;

use parlour_core::{
    Game, OptionError, OptionSpec, Options, Position, PositionError, Rng, Seat, Start, Tally, ToMove, Traits,
    Winners,
};

use crate::options::{OPTIONS, Shape};
use crate::{Column, Four, Reader, Refusal, Scene, notation, playout, simulation};

impl Game for Four {
    const NAME: &'static str = "four";
    const TITLE: &'static str = "Four-in-a-Row";
    const RULES: &'static str = include_str!("../RULES.md");
    const OPTIONS: &'static [OptionSpec] = OPTIONS;
    const TRAITS: Traits = Traits::NONE.with_solver().with_pasted_moves().with_ugi().with_quick_simulation();
    const SIMULATION_BATCH: u64 = 1 << 16;

    type Action = Column;
    type Refusal = Refusal;
    type Scene = Scene;

    fn new(options: &Options) -> Result<Self, OptionError> {
        Shape::new(options).map(Self::empty)
    }

    fn set_up(&self, position: &Position, _rng: &mut Rng) -> Result<Start<Self>, PositionError> {
        crate::position::moves_to(self, position).map(Start::After)
    }

    #[inline]
    fn seats(&self) -> usize {
        2
    }

    #[inline]
    fn to_move(&self) -> ToMove {
        if self.result().is_some() { ToMove::Over } else { ToMove::Seat(self.board().mover()) }
    }

    #[inline]
    fn legal(&self, actions: &mut Vec<Column>) {
        actions.extend(self.open_columns());
    }

    fn split<'a>(&self, text: &'a str) -> Vec<&'a str> {
        notation::split(text, self.board().shape().width as usize)
    }

    fn read_position<'a>(&self, text: &'a str) -> Result<Vec<Cow<'a, str>>, Refusal> {
        Reader::new().read(self, text)
    }

    fn parse(&self, text: &str) -> Result<Column, Refusal> {
        notation::parse(text, self.board())
    }

    fn try_play(&mut self, column: Column) -> Result<(), Refusal> {
        self.check(column).map(|()| self.apply(column))
    }

    #[inline]
    fn play(&mut self, column: Column) {
        self.apply(column);
    }

    fn score(&self, seat: Seat) -> i32 {
        self.result().is_some_and(|winners| winners.contains(seat)).into()
    }

    #[inline]
    fn winners(&self) -> Option<Winners> {
        self.result()
    }

    fn scene(&self, _viewer: Option<Seat>) -> Scene {
        Scene(self.clone())
    }

    #[inline]
    fn imagine(scene: &Scene, _rng: &mut Rng) -> Self {
        scene.0.clone()
    }

    fn playout(&mut self, rng: &mut Rng, _scratch: &mut Vec<Column>) -> Winners {
        self.result().unwrap_or_else(|| playout::play_to_the_end(self.board(), rng))
    }

    fn simulate(&self, games: u64, rng: &mut Rng) -> Tally {
        match self.result() {
            None => simulation::simulate(self.board(), games, rng),
            Some(_) => Tally::of_random_games(self, games, rng),
        }
    }
}
