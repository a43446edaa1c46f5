//! The trait that a game implements.

use std::borrow::Cow;
use std::collections::HashMap;
use std::error::Error;
use std::fmt::{Debug, Display};
use std::hash::Hash;

use serde::Serialize;

use crate::{
    OptionError, OptionSpec, Options, Outcomes, Position, PositionError, Rng, RuleSet, Seat, Tally, ToMove,
    Traits, Winners,
};

/// How a game comes to a [`Position`].
pub enum Start<G: Game> {
    /// It begins there.
    At(G),
    /// These actions lead there, in a game where some can always be found.
    After(Vec<G::Action>),
}

/// A game's referee: the whole state, secrets included, and the only thing that changes it.
///
/// Search copies states, so keep them small and free of heap data.
pub trait Game: Clone + Debug + PartialEq + Send + Sync + 'static {
    /// The name on the command line and in records.
    const NAME: &'static str;
    /// The name that people read.
    const TITLE: &'static str;
    /// The rules, as plain Markdown in ASCII.
    const RULES: &'static str;
    /// The options that [`Game::new`] reads.
    const OPTIONS: &'static [OptionSpec];
    /// Its named ways to play, if it has several. The first is the default.
    const RULE_SETS: &'static [RuleSet] = &[];
    /// What the game can do. One that does not say is treated with care, as having both chance and secrets.
    const TRAITS: Traits = Traits::NONE.with_chance().with_secrets();
    /// How many games a long simulation asks of [`Game::simulate`] at a time. Seeded results depend on it.
    const SIMULATION_BATCH: u64 = 64;

    /// A seat's move or a chance outcome. It displays as its notation.
    type Action: Copy + Debug + Display + Eq + Hash + Send + Sync + 'static;
    /// Why a text or an action is refused, in words that a child can act on.
    type Refusal: Error + Send + Sync + 'static;
    /// What one seat can see of the position. Its fields stand beside the common ones in a view's JSON.
    type Scene: Clone + Debug + PartialEq + Serialize + Send + Sync + 'static;

    /// The position before any action, chance included.
    fn new(options: &Options) -> Result<Self, OptionError>;

    /// A new game like this one at `position`, or else why none could reach it.
    /// What the position does not show is dealt at random.
    fn set_up(&self, _position: &Position, _rng: &mut Rng) -> Result<Start<Self>, PositionError> {
        Err(PositionError::new(format_args!("{} cannot begin from a position", Self::TITLE)))
    }

    /// How many seats play.
    fn seats(&self) -> usize;

    /// Who acts next.
    fn to_move(&self) -> ToMove;

    /// Whose turn the next action belongs to, a roll or a draw included. `None` during set-up.
    fn turn_owner(&self) -> Option<Seat> {
        self.to_move().seat()
    }

    /// Appends each legal action once. Seeded games depend on the order of chance outcomes.
    fn legal(&self, actions: &mut Vec<Self::Action>);

    /// How likely a legal chance outcome is, relative to the others.
    fn weight(&self, _outcome: Self::Action) -> u32 {
        1
    }

    /// Splits a list of actions, as people write it, into the text of each.
    fn split<'a>(&self, text: &'a str) -> Vec<&'a str> {
        crate::text::actions(text, |_, _| false)
    }

    /// The text of each action that leads from here to the position in `text`. A game whose positions are
    /// also written in other ways than as a list of actions, such as a picture of the board, reads those here.
    fn read_position<'a>(&self, text: &'a str) -> Result<Vec<Cow<'a, str>>, Self::Refusal> {
        Ok(self.split(text).into_iter().map(Cow::Borrowed).collect())
    }

    /// Reads one action in any letter case. It may still be illegal.
    fn parse(&self, text: &str) -> Result<Self::Action, Self::Refusal>;

    /// Applies a legal action, or says why not and changes nothing.
    fn try_play(&mut self, action: Self::Action) -> Result<(), Self::Refusal>;

    /// Applies an action that came from [`Game::legal`], unchecked. Any other may panic or spoil the state.
    fn play(&mut self, action: Self::Action);

    /// The points that `seat` has finished scoring.
    fn score(&self, seat: Seat) -> i32;

    /// Who won; `None` until the game is over.
    fn winners(&self) -> Option<Winners>;

    /// What `viewer` can see. `None` is a spectator.
    fn scene(&self, viewer: Option<Seat>) -> Self::Scene;

    /// The whole position, secrets included, for a caller that has the record anyway.
    fn open_scene(&self) -> Self::Scene {
        self.scene(None)
    }

    /// A state that would give `scene`, with whatever the scene hides dealt at random.
    fn imagine(scene: &Self::Scene, rng: &mut Rng) -> Self;

    /// For a legal action that only one seat may see: that seat, and the text that the others get.
    fn secret(&self, _action: Self::Action) -> Option<(Seat, String)> {
        None
    }

    /// Plays an action as `viewer` saw it, [masked](Game::secret) perhaps, and gives what was played.
    ///
    /// A game with secrets rearranges what the viewer cannot see to make the action possible, and gives the
    /// first turn to `opener` if a secret decides who has it.
    fn follow(
        &mut self,
        seen: &str,
        _viewer: Option<Seat>,
        _opener: Seat,
    ) -> Result<Self::Action, Self::Refusal> {
        let action = self.parse(seen)?;
        self.try_play(action).map(|()| action)
    }

    /// Appends each action that [`Game::follow`] could take next, for all that `viewer` knows, but for the
    /// secret ones of other seats.
    fn legal_as_seen(&self, _viewer: Option<Seat>, actions: &mut Vec<Self::Action>) {
        self.legal(actions);
    }

    /// A uniformly random action, or a chance outcome by weight, in a game that is not over.
    /// `scratch` saves an allocation; its contents do not matter.
    fn random_action(&self, rng: &mut Rng, scratch: &mut Vec<Self::Action>) -> Self::Action {
        scratch.clear();
        self.legal(scratch);
        match self.to_move() {
            ToMove::Chance => rng.pick_weighted(scratch, |outcome| self.weight(outcome)),
            _ => rng.pick(scratch),
        }
    }

    /// Who wins one uniformly random game from here. The state is left anywhere along the way.
    fn playout(&mut self, rng: &mut Rng, scratch: &mut Vec<Self::Action>) -> Winners {
        loop {
            if let Some(winners) = self.winners() {
                return winners;
            }
            self.play(self.random_action(rng, scratch));
        }
    }

    /// Plays `games` uniformly random games from this position.
    fn simulate(&self, games: u64, rng: &mut Rng) -> Tally {
        Tally::of_random_games(self, games, rng)
    }
}

impl Tally {
    /// Plays uniformly random games from `start`, one after another.
    pub fn of_random_games<G: Game>(start: &G, games: u64, rng: &mut Rng) -> Self {
        let mut tally = Self::new(start.seats());
        let mut openings = HashMap::new();
        let mut scratch = Vec::new();
        for _ in 0..games {
            let (mut state, mut opening, mut length) = (start.clone(), None, 0);
            let winners = loop {
                if let Some(winners) = state.winners() {
                    break winners;
                }
                let action = state.random_action(rng, &mut scratch);
                if let ToMove::Seat(seat) = state.to_move() {
                    opening.get_or_insert((seat, action));
                    length += 1;
                }
                state.play(action);
            };
            tally.outcomes.add(winners, 1);
            *tally.lengths.entry(length).or_default() += 1;
            let (seats, opener) = (start.seats(), opening.map_or(0, |(seat, _)| seat.index()));
            match winners.sole() {
                Some(winner) => tally.in_order.wins[(winner.index() + seats - opener) % seats] += 1,
                None => tally.in_order.draws += 1,
            }
            if let Some((_, opening)) = opening {
                openings.entry(opening).or_insert_with(|| Outcomes::new(start.seats())).add(winners, 1);
            }
        }
        tally.openings =
            openings.into_iter().map(|(action, results)| (action.to_string(), results)).collect();
        tally
    }
}

/// The number of action sequences of exactly `depth` from `state`.
pub fn perft<G: Game>(state: &G, depth: usize) -> u64 {
    count_sequences(state, &mut vec![Vec::new(); depth])
}

fn count_sequences<G: Game>(state: &G, lists: &mut [Vec<G::Action>]) -> u64 {
    let Some((actions, deeper)) = lists.split_first_mut() else { return 1 };
    actions.clear();
    state.legal(actions);
    if deeper.is_empty() {
        return actions.len() as u64;
    }
    let count_after = |&action: &G::Action| {
        let mut next = state.clone();
        next.play(action);
        count_sequences(&next, deeper)
    };
    actions.iter().map(count_after).sum()
}
