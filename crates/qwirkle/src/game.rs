//! Qwirkle as a [`Game`].

use parlour_core::{
    Game, OptionError, OptionSpec, Options, Position, PositionError, Rng, RuleSet, Seat, Start, ToMove,
    Traits, Winners,
};

use crate::imagine::Knowledge;
use crate::notation::in_own_words;
use crate::options::{OPTIONS, RULE_SETS, Settings};
use crate::{Action, Phase, Qwirkle, Refusal, Scene};

impl Game for Qwirkle {
    const NAME: &'static str = "qwirkle";
    const TITLE: &'static str = "Qwirkle";
    const RULES: &'static str = include_str!("../RULES.md");
    const OPTIONS: &'static [OptionSpec] = OPTIONS;
    const RULE_SETS: &'static [RuleSet] = RULE_SETS;
    const TRAITS: Traits = Traits::NONE.with_chance().with_secrets();

    type Action = Action;
    type Refusal = Refusal;
    type Scene = Scene;

    fn new(options: &Options) -> Result<Self, OptionError> {
        Settings::read(options).map(Self::start)
    }

    fn set_up(&self, position: &Position, rng: &mut Rng) -> Result<Start<Self>, PositionError> {
        crate::position::set_up(self.settings, position, rng).map(Start::At)
    }

    #[inline]
    fn seats(&self) -> usize {
        self.settings.seats
    }

    #[inline]
    fn to_move(&self) -> ToMove {
        match self.phase {
            Phase::SetUp | Phase::Deal | Phase::Draw => ToMove::Chance,
            Phase::Play => ToMove::Seat(self.seat),
            Phase::Over => ToMove::Over,
        }
    }

    fn turn_owner(&self) -> Option<Seat> {
        matches!(self.phase, Phase::Play | Phase::Draw).then_some(self.seat)
    }

    fn legal(&self, actions: &mut Vec<Action>) {
        self.list_actions(actions);
    }

    fn weight(&self, outcome: Action) -> u32 {
        if let Action::Draw(tile) = outcome { self.bag.count(tile) as u32 } else { 1 }
    }

    fn split<'a>(&self, text: &'a str) -> Vec<&'a str> {
        crate::notation::split(text)
    }

    fn parse(&self, text: &str) -> Result<Action, Refusal> {
        if self.settings.is_classic() {
            in_own_words(text, self.settings.rules).parse()
        } else {
            text.parse()
        }
    }

    fn try_play(&mut self, action: Action) -> Result<(), Refusal> {
        self.check(action)?;
        self.apply(action);
        Ok(())
    }

    #[inline]
    fn play(&mut self, action: Action) {
        self.apply(action);
    }

    fn score(&self, seat: Seat) -> i32 {
        self.scores.get(seat.index()).copied().unwrap_or(0)
    }

    #[inline]
    fn winners(&self) -> Option<Winners> {
        (self.phase == Phase::Over).then(|| self.leaders())
    }

    fn scene(&self, viewer: Option<Seat>) -> Scene {
        self.scene_for(viewer)
    }

    fn open_scene(&self) -> Scene {
        self.scene_with_secrets()
    }

    fn imagine(scene: &Scene, rng: &mut Rng) -> Self {
        Knowledge::new(scene).imagine(rng)
    }

    fn secret(&self, action: Action) -> Option<(Seat, String)> {
        action.masked().map(|masked| (self.seat, masked))
    }

    fn follow(&mut self, seen: &str, viewer: Option<Seat>, opener: Seat) -> Result<Action, Refusal> {
        self.follow_seen(seen, viewer, opener)
    }

    fn legal_as_seen(&self, viewer: Option<Seat>, actions: &mut Vec<Action>) {
        self.list_as_seen(viewer, actions);
    }

    #[inline]
    fn random_action(&self, rng: &mut Rng, scratch: &mut Vec<Action>) -> Action {
        self.pick_action(rng, scratch)
    }
}
