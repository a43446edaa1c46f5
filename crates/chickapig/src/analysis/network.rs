//! The learnt evaluation: how likely the mover is to win, for each number of moves that it may have left.
//!
//! Each feature adds its weights to one layer of units, once for the board and once for its mirror image.
//! Seven heads read the units with a positive sum. Knowing what the moves in hand are worth lets a narrow
//! beam find long combinations.

use std::sync::Arc;

use parlour_learn::{Architecture, BuiltIn, Lanes, Loss, Network, built_in};

use super::features::{FEATURES, Features};
use super::judge::{Case, Judge, Verdict};
use crate::referee::FACES;

/// One for each number of moves left, none included.
const HEADS: usize = FACES as usize + 1;
pub(crate) const ARCHITECTURE: Architecture = Architecture {
    name: "chickapig-1",
    inputs: FEATURES,
    units: 64,
    linear_units: 0,
    heads: HEADS,
    scales: [512, 2000],
    loss: Loss::Logistic,
};
pub(crate) static WEIGHTS: BuiltIn = built_in!(ARCHITECTURE, "chickapig.safetensors");

type Units = [Lanes; ARCHITECTURE.units / 16];

pub(crate) struct Learnt {
    pub(crate) network: Arc<Network>,
    heads: [Units; HEADS],
    /// For each number of moves left, the mean of the heads for one move up to that many.
    any_roll: [Units; HEADS],
}

impl Learnt {
    pub(crate) fn new(network: Arc<Network>) -> Self {
        let heads: [Units; HEADS] = std::array::from_fn(|head| network.head(head));
        let mean = |left: usize, group: usize| {
            let sum = |lane| {
                heads[1..=left].iter().map(|head| i32::from(head[group].as_array()[lane])).sum::<i32>()
            };
            Lanes::from_array(std::array::from_fn(|lane: usize| (sum(lane) / left.max(1) as i32) as i16))
        };
        Self {
            any_roll: std::array::from_fn(|left| std::array::from_fn(|group| mean(left, group))),
            heads,
            network,
        }
    }

    #[inline]
    fn units(&self, features: &Features) -> Units {
        let network = &*self.network;
        let plain = network.add_present(Units::default(), features.plain.iter().copied());
        let mut units = network.add_present(plain, features.sided.iter().map(|pair| pair[0]));
        let mirrored = network.add_present(plain, features.sided.iter().map(|pair| pair[1]));
        for (unit, mirrored) in units.iter_mut().zip(mirrored) {
            *unit = unit.max(Lanes::ZERO).saturating_add(mirrored.max(Lanes::ZERO));
        }
        units
    }
}

impl Judge for Learnt {
    #[inline]
    fn verdict(&self, case: Case) -> Verdict {
        let units = self.units(&Features::of(case.state.board(), case.mover, case.routes));
        let read = |head| {
            Network::read_units(&units, head) / (ARCHITECTURE.scales[0] * ARCHITECTURE.scales[1] / 1000)
        };
        let value = case.faded(read(&self.heads[0]));
        let claim = match usize::from(case.state.moves_left()) {
            0 => value,
            left if case.any_roll => read(&self.any_roll[left]),
            left => read(&self.heads[left]),
        };
        Verdict { value, claim }
    }
}
