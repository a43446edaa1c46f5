//! What the `spar` example needs: learning, and games at any budget. Not a stable interface.

use parlour_core::{Game, Options, Seat, Table, ToMove};
use parlour_search::Budget;

pub use super::learning::Learner;
use super::levels::OPPONENTS;
pub use super::network::Network;
use super::search::{Aim, Search};
use super::v1;
use crate::Qwirkle;

impl Network {
    /// The bytes that [`Network::read`] reads. Each weight is rounded to 16 bits, which halves the site's download.
    pub fn to_bytes(&self) -> Vec<u8> {
        let rounded = |weight: &f32| (weight.to_bits() + 0x8000) & 0xFFFF_0000;
        self.0.as_flattened().iter().flat_map(|weight| rounded(weight).to_le_bytes()).collect()
    }
}

/// One side of a duel.
#[derive(Clone)]
pub enum Duellist {
    /// The search of `hard` and `expert`, with this network or else their own, and so many nodes a turn.
    Learnt(Option<Network>, u64),
    /// `hard-v1`, with so many nodes a turn.
    V1(u64),
    /// The opponent at this place in the list, as it is.
    Listed(usize),
}

impl Duellist {
    fn take_turn(&self, table: &mut Table<Qwirkle>, seat: Seat) {
        let (scene, mut thinking) = (table.state().scene(Some(seat)), table.thinking(seat));
        let turn = match self {
            Self::Learnt(network, nodes) => {
                let mut search = Search::new(&scene, &mut thinking.rng);
                search.network = network.as_ref().unwrap_or(search.network);
                let best =
                    search.best_turn(Aim::Choice, &mut Budget::new(&thinking, *nodes), &mut thinking.rng);
                best.map(|(turn, _)| turn)
            }
            Self::V1(nodes) => v1::plan(&scene, &mut Budget::new(&thinking, *nodes), &mut thinking.rng),
            Self::Listed(place) => {
                let mut bot = (OPPONENTS[*place].build)();
                while table.to_move() == ToMove::Seat(seat) {
                    let action = bot.choose(&table.view(Some(seat)), &mut table.thinking(seat));
                    table.apply(&action.to_string()).expect("opponents play legally");
                }
                return;
            }
        };
        table.apply_all(&turn.expect("the seat is to play").to_string()).expect("opponents play legally");
    }
}

/// How a duel went.
#[derive(Clone, Copy, Debug)]
pub struct Outcome {
    /// Seat 1's final lead.
    pub lead: f32,
    /// Whether it ended with half of the tiles unlaid, or more.
    pub ended_early: bool,
}

/// Plays one game, with the first duellist in seat 1 and the second in every other.
///
/// # Panics
/// If the options are not valid, or a side plays an illegal turn.
pub fn duel(sides: [&Duellist; 2], options: &Options, seed: u64) -> Outcome {
    let mut table = Table::<Qwirkle>::new(options, seed).expect("the options are valid");
    table.settle();
    while let ToMove::Seat(seat) = table.to_move() {
        sides[seat.index().min(1)].take_turn(&mut table, seat);
        table.settle();
    }
    let state = table.state();
    Outcome { lead: state.lead(Seat::FIRST), ended_early: state.unplaced.len() >= state.board.tiles().len() }
}
