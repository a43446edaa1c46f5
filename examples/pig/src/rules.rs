//! The rules of Pig.

use std::fmt;

use parlour_core::{Game, OptionError, OptionSpec, Options, Rng, Seat, ToMove, Traits, Winners, text};
use serde::Serialize;
use thiserror::Error;

const TARGET: OptionSpec = OptionSpec::number("target", "Points to win", 100, 10, 200);

/// A roll of the die, or a player's decision after one.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Hash)]
pub enum Action {
    /// Chance: the die shows this face.
    Roll(u8),
    /// Roll once more.
    Again,
    /// Score the pot.
    Hold,
}

pub(crate) const DECISIONS: [Action; 2] = [Action::Again, Action::Hold];

fn rolls() -> impl Iterator<Item = Action> {
    (1..=6).map(Action::Roll)
}

impl fmt::Display for Action {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        match self {
            Self::Roll(face) => write!(f, "roll:{face}"),
            Self::Again => f.write_str("again"),
            Self::Hold => f.write_str("hold"),
        }
    }
}

/// Why an action is refused.
#[derive(Debug, Error)]
pub enum Refusal {
    /// The text is no action.
    #[error("say 'again' or 'hold', not '{0}'")]
    Unknown(String),
    /// The die has been rolled, and a player must decide.
    #[error("first choose 'again' or 'hold'")]
    MustDecide,
    /// The die comes next.
    #[error("the die must be rolled first, and show 1 to 6")]
    MustRoll,
    /// Somebody has won.
    #[error("the game is over")]
    Over,
}

/// A game of Pig. It has no secrets, so it is its own scene.
#[derive(Clone, Debug, PartialEq, Eq, Serialize)]
pub struct Pig {
    pub(crate) target: i32,
    pub(crate) turn: Seat,
    pub(crate) pot: i32,
    // A view already has `to_move` and `scores`.
    #[serde(skip)]
    pub(crate) rolling: bool,
    #[serde(skip)]
    scores: [i32; 2],
}

impl Pig {
    fn end_turn(&mut self) {
        (self.turn, self.pot, self.rolling) = (self.turn.other(), 0, true);
    }
}

impl Game for Pig {
    const NAME: &'static str = "pig";
    const TITLE: &'static str = "Pig";
    const RULES: &'static str = include_str!("../RULES.md");
    const OPTIONS: &'static [OptionSpec] = &[TARGET];
    const TRAITS: Traits = Traits::NONE.with_chance();

    type Action = Action;
    type Refusal = Refusal;
    type Scene = Self;

    fn new(options: &Options) -> Result<Self, OptionError> {
        Ok(Self {
            target: options.value(&TARGET)? as i32,
            turn: Seat::FIRST,
            pot: 0,
            rolling: true,
            scores: [0; 2],
        })
    }

    fn seats(&self) -> usize {
        2
    }

    fn to_move(&self) -> ToMove {
        match self.winners() {
            Some(_) => ToMove::Over,
            None if self.rolling => ToMove::Chance,
            None => ToMove::Seat(self.turn),
        }
    }

    fn turn_owner(&self) -> Option<Seat> {
        Some(self.turn)
    }

    fn legal(&self, actions: &mut Vec<Action>) {
        match self.to_move() {
            ToMove::Chance => actions.extend(rolls()),
            ToMove::Seat(_) => actions.extend(DECISIONS),
            ToMove::Over => {}
        }
    }

    fn parse(&self, word: &str) -> Result<Action, Refusal> {
        let named = rolls().chain(DECISIONS).find(|action| action.to_string().eq_ignore_ascii_case(word));
        named.ok_or_else(|| Refusal::Unknown(text::excerpt(word)))
    }

    fn try_play(&mut self, action: Action) -> Result<(), Refusal> {
        match (self.to_move(), action) {
            (ToMove::Chance, Action::Roll(1..=6)) | (ToMove::Seat(_), Action::Again | Action::Hold) => {
                self.play(action);
                Ok(())
            }
            (ToMove::Chance, _) => Err(Refusal::MustRoll),
            (ToMove::Seat(_), _) => Err(Refusal::MustDecide),
            (ToMove::Over, _) => Err(Refusal::Over),
        }
    }

    fn play(&mut self, action: Action) {
        match action {
            Action::Roll(1) => self.end_turn(),
            Action::Roll(face) => (self.pot, self.rolling) = (self.pot + i32::from(face), false),
            Action::Again => self.rolling = true,
            Action::Hold => {
                self.scores[self.turn.index()] += self.pot;
                self.end_turn();
            }
        }
    }

    fn score(&self, seat: Seat) -> i32 {
        self.scores[seat.index()]
    }

    fn winners(&self) -> Option<Winners> {
        Seat::all(2).find(|&seat| self.score(seat) >= self.target).map(Winners::only)
    }

    fn scene(&self, _viewer: Option<Seat>) -> Self {
        self.clone()
    }

    fn imagine(scene: &Self, _rng: &mut Rng) -> Self {
        scene.clone()
    }
}
