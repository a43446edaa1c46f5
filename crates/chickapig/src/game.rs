//! The referee as a [`Game`].

use parlour_core::{
    Game, OptionError, OptionSpec, Options, Position, PositionError, Rng, Seat, Start, ToMove, Traits,
    Winners,
};

use crate::options::{OPTIONS, Rules};
use crate::random::{random_move, random_roll};
use crate::referee::FACES;
use crate::{Action, Board, Referee, Refusal, Scene};

impl Game for Referee {
    const NAME: &'static str = "chickapig";
    const TITLE: &'static str = "Chickapig";
    const RULES: &'static str = include_str!("../RULES.md");
    const OPTIONS: &'static [OptionSpec] = OPTIONS;
    const TRAITS: Traits = Traits::NONE.with_chance();

    type Action = Action;
    type Refusal = Refusal;
    type Scene = Scene;

    fn new(options: &Options) -> Result<Self, OptionError> {
        Ok(Self::start(Board::new(), Rules::new(options)?))
    }

    fn set_up(&self, position: &Position, _rng: &mut Rng) -> Result<Start<Self>, PositionError> {
        crate::position::set_up(self.rules(), position).map(Start::At)
    }

    fn seats(&self) -> usize {
        2
    }

    #[inline]
    fn to_move(&self) -> ToMove {
        self.next()
    }

    #[inline]
    fn turn_owner(&self) -> Option<Seat> {
        self.result().is_none().then(|| self.turn())
    }

    fn legal(&self, actions: &mut Vec<Action>) {
        match self.next() {
            ToMove::Over => {}
            ToMove::Chance => actions.extend((1..=FACES).map(Action::Roll)),
            ToMove::Seat(_) => {
                let before = actions.len();
                self.for_each_move(|found| actions.push(found.step.into()));
                if actions.len() == before {
                    actions.push(Action::Pass);
                }
            }
        }
    }

    fn parse(&self, text: &str) -> Result<Action, Refusal> {
        text.parse()
    }

    fn try_play(&mut self, action: Action) -> Result<(), Refusal> {
        self.check(action).map(|()| self.apply(action))
    }

    fn play(&mut self, action: Action) {
        self.apply(action);
    }

    fn score(&self, seat: Seat) -> i32 {
        self.player(seat).score().into()
    }

    #[inline]
    fn winners(&self) -> Option<Winners> {
        self.result()
    }

    fn scene(&self, _viewer: Option<Seat>) -> Scene {
        Scene(self.clone())
    }

    fn imagine(scene: &Scene, _rng: &mut Rng) -> Self {
        scene.0.clone()
    }

    fn random_action(&self, rng: &mut Rng, _scratch: &mut Vec<Action>) -> Action {
        if self.moves_left() == 0 {
            return random_roll(rng);
        }
        random_move(self, rng).map_or(Action::Pass, |found| found.step.into())
    }

    fn playout(&mut self, rng: &mut Rng, _scratch: &mut Vec<Action>) -> Winners {
        loop {
            match self.next() {
                ToMove::Over => return self.result().unwrap_or(Winners::DRAW),
                ToMove::Chance => self.apply(random_roll(rng)),
                ToMove::Seat(_) => match random_move(self, rng) {
                    Some(found) => self.make(found),
                    None => self.apply(Action::Pass),
                },
            }
        }
    }
}
