//! The luck of one deal, which every turn that is tried in it meets alike.

use std::hash::{Hash, Hasher};

use parlour_core::{Game, Rng, Seat, ToMove};

/// Decides every roll and draw in a line of play.
///
/// For each seat's n-th chance event, every outcome has a fixed lottery ticket for each unit of its weight, and the
/// lowest ticket wins. That is exactly fair, and two lines get the same outcome whenever both allow it: what one
/// seat draws does not depend on how many another drew.
#[derive(Clone, Copy, Debug)]
pub struct Draws {
    seed: u64,
    /// By seat, and then for the set-up.
    events: [u16; Seat::MOST + 1],
}

impl Draws {
    /// Fresh luck.
    pub fn new(rng: &mut Rng) -> Self {
        Self { seed: rng.next_u64(), events: [0; Seat::MOST + 1] }
    }

    /// Lets chance act for as long as it is to move. `scratch` saves an allocation.
    pub fn settle<G: Game>(&mut self, state: &mut G, scratch: &mut Vec<G::Action>) {
        while state.to_move() == ToMove::Chance {
            let owner = state.turn_owner().map_or(Seat::MOST, Seat::index);
            self.events[owner] = self.events[owner].wrapping_add(1);
            let event = Ticket(self.seed).and(owner as u64).and(self.events[owner].into());
            let lowest = |outcome: &G::Action| {
                let mut ticket = event;
                outcome.hash(&mut ticket);
                (0..state.weight(*outcome)).map(|copy| ticket.and(copy.into()).0).min().unwrap_or(u64::MAX)
            };
            scratch.clear();
            state.legal(scratch);
            let Some(outcome) = scratch.iter().copied().min_by_key(lowest) else { return };
            state.play(outcome);
        }
    }
}

/// A hash that is the same on every platform, as seeded games must be.
#[derive(Clone, Copy)]
struct Ticket(u64);

impl Ticket {
    #[inline]
    fn and(self, number: u64) -> Self {
        let mixed = (self.0 ^ number).wrapping_mul(0x9e37_79b9_7f4a_7c15);
        let mixed = (mixed ^ mixed >> 32).wrapping_mul(0xbf58_476d_1ce4_e5b9);
        Self(mixed ^ mixed >> 29)
    }
}

impl Hasher for Ticket {
    #[inline]
    fn write(&mut self, bytes: &[u8]) {
        *self = bytes.iter().fold(*self, |ticket, &byte| ticket.and(byte.into()));
    }

    #[inline]
    fn write_usize(&mut self, number: usize) {
        *self = self.and(number as u64);
    }

    fn finish(&self) -> u64 {
        self.0
    }
}
