//! What Pig needs to be thought about: its value's features, its levels, and its numbers for Python.

use parlour_coach::Commentary;
use parlour_core::{Bot, Encoding, Game, Opponent, Plane, Seat, Thinking, View};
use parlour_learn::{BuiltIn, Features, Learnt, built_in, level};
use parlour_search::Look;

use crate::rules::{Action, DECISIONS, Pig};

/// Pig's value and analysis, for its line in the catalog.
pub type PigAnalyser = Learnt<Pig>;

/// The computer's levels.
pub const OPPONENTS: &[Opponent<Pig>] = &[
    Opponent::new("medium", "holds at 20", || Box::new(HoldAtTwenty)),
    Opponent::new("hard", "plays by what it has learnt", || Box::new(level::<PigAnalyser>(0, Look::PlayOut))),
];

/// A number of points is spread over the two nearest of these many marks, which are ten apart.
const MARKS: usize = 21;

impl Features for Pig {
    const FEATURES: usize = 4 * 4 * MARKS;

    fn weights() -> &'static BuiltIn {
        static WEIGHTS: BuiltIn = built_in!(Pig::ARCHITECTURE, "pig.safetensors");
        &WEIGHTS
    }

    /// What each player still needs, the pot, and what the mover would need after holding.
    /// Each has its own marks by whose turn it is, and by whether the die comes next.
    fn features(&self, seat: Seat) -> impl IntoIterator<Item = (usize, f32)> {
        let needs = |seat| self.target - self.score(seat);
        let (mover, role) = (self.turn, 2 * usize::from(self.rolling) + usize::from(seat == self.turn));
        let numbers = [needs(mover), needs(mover.other()), self.pot, needs(mover) - self.pot];
        numbers.into_iter().zip(4 * role..).flat_map(|(number, row)| {
            let tens = number.clamp(0, 199) as f32 / 10.0;
            let mark = row * MARKS + tens as usize;
            [(mark, 1.0 - tens.fract()), (mark + 1, tens.fract())]
        })
    }
}

/// With no facts of its own, the coach speaks of Pig's chances.
impl Commentary for Pig {
    type Fact = String;
    const LUCK: &'static str = "the die";
}

impl Encoding for Pig {
    fn action_count(&self) -> usize {
        DECISIONS.len()
    }

    fn planes(&self) -> Vec<Plane> {
        ["own_score", "other_score", "pot"].map(|name| Plane::new(name, &[1]).up_to(u8::MAX)).into()
    }

    fn action(&self, number: usize) -> Option<Action> {
        DECISIONS.get(number).copied()
    }

    fn allows(&self, action: Action) -> bool {
        self.clone().try_play(action).is_ok()
    }

    fn mark_legal(&self, mask: &mut [bool]) {
        mask.fill(self.to_move().seat().is_some());
    }

    fn observe(&self, seat: Seat, observation: &mut [u8]) {
        let numbers = [self.score(seat), self.score(seat.other()), self.pot];
        observation.copy_from_slice(&numbers.map(|number| number.min(255) as u8));
    }
}

/// With 20 in the pot, one more roll loses as much on average as it gains.
struct HoldAtTwenty;

impl Bot<Pig> for HoldAtTwenty {
    fn choose(&mut self, view: &View<Pig>, _thinking: &mut Thinking) -> Action {
        let pig = &view.scene;
        if pig.pot >= 20 || pig.score(pig.turn) + pig.pot >= pig.target {
            Action::Hold
        } else {
            Action::Again
        }
    }
}
