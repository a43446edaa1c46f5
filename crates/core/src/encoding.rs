//! A game as numbers, for programs that learn.

use crate::{Game, Seat, Thinking, View};

/// A named piece of an observation.
#[derive(Clone, Debug, PartialEq, Eq)]
#[non_exhaustive]
pub struct Plane {
    /// What it holds, as an identifier.
    pub name: &'static str,
    /// Its dimensions. The last one varies fastest.
    pub shape: Vec<usize>,
    /// The greatest number that it can hold.
    pub most: u8,
}

impl Plane {
    /// Describes a plane of flags.
    pub fn new(name: &'static str, shape: &[usize]) -> Self {
        Self { name, shape: shape.to_vec(), most: 1 }
    }

    /// A plane of numbers up to `most`.
    #[must_use]
    pub fn up_to(self, most: u8) -> Self {
        Self { most, ..self }
    }

    /// How many numbers it holds.
    pub fn size(&self) -> usize {
        self.shape.iter().product()
    }
}

/// A turning or mirroring of the board that leaves the game as it is.
///
/// Each list says, for a place in the image, which place of the original it shows.
#[derive(Clone, Debug, PartialEq, Eq)]
pub struct Symmetry {
    /// For each number of an observation.
    pub observation: Vec<usize>,
    /// For each action's number.
    pub actions: Vec<usize>,
}

/// What a search made of a position, for the seat that acts.
#[derive(Clone, Copy, Debug, PartialEq)]
#[non_exhaustive]
pub struct Label<A> {
    /// Its worth, in the game's own units.
    pub value: f32,
    /// An action that achieves it, if the budget reached that far.
    pub best: Option<A>,
}

impl<A> Label<A> {
    /// A value, and the action that achieves it.
    pub fn new(value: f32, best: Option<A>) -> Self {
        Self { value, best }
    }
}

/// A game's actions and positions as numbers. The sizes depend on the options alone.
///
/// Trained models depend on every number, so a released encoding never changes.
pub trait Encoding: Game {
    /// The size of the action space. Each legal action of a seat has one number below this; chance has none.
    fn action_count(&self) -> usize;

    /// The pieces of an observation, in order.
    fn planes(&self) -> Vec<Plane>;

    /// The symmetries that move every position's numbers alike, beside the one that moves none.
    fn symmetries(&self) -> Vec<Symmetry> {
        Vec::new()
    }

    /// The action that `number` stands for in this position, if any. It may still be illegal.
    fn action(&self, number: usize) -> Option<Self::Action>;

    /// Whether [`Game::try_play`] would take `action`.
    fn allows(&self, action: Self::Action) -> bool;

    /// Marks the numbers of the legal actions in `mask`, which holds [`Encoding::action_count`] falses.
    fn mark_legal(&self, mask: &mut [bool]);

    /// Writes what `seat` sees, from its own side, over the zeros of `observation`.
    fn observe(&self, seat: Seat, observation: &mut [u8]);

    /// Searches about `nodes` nodes. `None` unless the view's seat acts and the search gives a value.
    fn label(_view: &View<Self>, _nodes: u64, _thinking: &mut Thinking) -> Option<Label<Self::Action>> {
        None
    }

    /// The number of a seat's legal action.
    fn number(&self, action: Self::Action) -> Option<usize> {
        let mut mask = vec![false; self.action_count()];
        self.mark_legal(&mut mask);
        (0..mask.len()).find(|&number| mask[number] && self.action(number) == Some(action))
    }
}
