//! What the `self_play` example needs: learning, and games at any budget.

use parlour_core::{Game, Options, Rng, Seat, Table, Thinking, ToMove};
use parlour_search::Budget;

use super::beam::Beam;
use super::hard::best_turn_by;
use super::judge::{mean_share, share};
pub use super::learning::Learner;
use super::levels::OPPONENTS;
use super::network::LEARNT;
pub use super::network::Network;
use super::v1;
use crate::referee::Moves;
use crate::{Action, Chickapig, Referee};

/// The beam that judges the luck of a roll.
const LUCK_WIDTH: usize = 6;

impl Network {
    /// The network of `hard` and `expert`.
    pub fn learnt() -> Self {
        LEARNT.clone()
    }

    /// The bytes that [`Network::read`] reads.
    pub fn to_bytes(&self) -> Vec<u8> {
        self.rows().as_flattened().iter().flat_map(|weight| weight.to_le_bytes()).collect()
    }
}

/// One side of a duel.
#[derive(Clone)]
pub enum Duellist {
    /// The search of `hard` and `expert`, with this network and so many nodes a turn.
    Learnt(Box<Network>, u64),
    /// `hard-v1`, with so many nodes a turn.
    V1(u64),
    /// The opponent at this place in the list, as it is.
    Listed(usize),
}

impl Duellist {
    /// The moves of its turn, if it is a search with a budget of its own.
    fn planned(&self, state: &Referee) -> Option<Moves> {
        match self {
            Self::Learnt(network, nodes) => Some(best_turn_by(network, state, &mut budget(*nodes))),
            Self::V1(nodes) => Some(v1::best_turn(state, &mut budget(*nodes))),
            Self::Listed(_) => None,
        }
    }
}

/// How a duel went, for seat 1.
#[derive(Clone, Copy, Debug)]
pub struct Outcome {
    /// Its share of the game's point.
    pub share: f64,
    /// How much of that the dice gave it: the sum of each roll's share less the mean of all six. Its
    /// expectation is zero, so the share less the luck estimates the same strength from far fewer games.
    pub luck: f64,
    /// The turns of both seats.
    pub turns: usize,
}

/// Plays one game.
///
/// # Panics
/// If a side plays an illegal move.
pub fn duel(seats: [&Duellist; 2], seed: u64) -> Outcome {
    let mut table = Table::<Chickapig>::new(&Options::default(), seed).expect("the defaults are valid");
    let (mut luck, mut turns) = (0.0, 0);
    while table.to_move() == ToMove::Chance {
        let by_roll = Beam::new(&*LEARNT).best_by_roll(table.state(), LUCK_WIDTH, &mut budget(u64::MAX));
        table.settle();
        let (seat, roll) = (table.state().turn(), usize::from(table.state().moves_left()));
        luck +=
            (share(by_roll[roll - 1]) - mean_share(by_roll)) * if seat == Seat::FIRST { 1.0 } else { -1.0 };
        turns += 1;
        let mut moves = seats[seat.index()].planned(table.state()).unwrap_or_default().into_iter();
        let mut bot = if let Duellist::Listed(place) = seats[seat.index()] {
            Some((OPPONENTS[*place].build)())
        } else {
            None
        };
        while table.to_move() == ToMove::Seat(seat) {
            let action = match &mut bot {
                Some(bot) => bot.choose(&table.view(Some(seat)), &mut table.thinking(seat)),
                None => moves.next().map_or(Action::Pass, Action::Move),
            };
            table.apply(&action.to_string()).expect("opponents play legally");
        }
    }
    Outcome {
        share: table.state().winners().map_or(0.5, |winners| winners.share(Seat::FIRST, 2)),
        luck,
        turns,
    }
}

fn budget(nodes: u64) -> Budget {
    Budget::new(&Thinking::new(Rng::new(0)), nodes)
}
