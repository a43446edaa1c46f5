//! The learnt evaluation: how likely the mover is to win, for each number of moves that it may have left.
//!
//! Each feature adds its weights to one layer of units, once for the board and once for its mirror image.
//! Heads read the units with a positive sum: seven for the game, and seven for each side of a siege.
//! Knowing what the moves in hand are worth lets a narrow beam find long combinations.

use std::sync::Arc;

use arrayvec::ArrayVec;
use parlour_core::Seat;
use parlour_learn::{Architecture, BuiltIn, Lanes, Loss, Network, built_in};
use wide::u16x32;

use super::bytes::LANES;
use super::costs::{Costs, Stoppers};
use super::features::{FEATURES, Features, List};
use super::judge::{Case, Judge, Verdict};
use crate::referee::FACES;

/// The heads of one part: one for each number of moves left, none included.
const HEADS: usize = FACES as usize + 1;
pub(crate) const ARCHITECTURE: Architecture = Architecture {
    name: "chickapig-2",
    inputs: FEATURES,
    units: 96,
    linear_units: 0,
    heads: 3 * HEADS,
    scales: [512, 2000],
    loss: Loss::Logistic,
};
pub(crate) static WEIGHTS: BuiltIn = built_in!(ARCHITECTURE, "chickapig.safetensors");

type Units = [Lanes; ARCHITECTURE.units / 16];

/// What the mover is after. Each part has its own heads.
#[derive(Clone, Copy)]
pub(crate) enum Part {
    /// To win, against one who wants to as well.
    Player,
    /// To score soon, against one who only defends.
    Besieger,
    /// To put that off.
    Defender,
}

impl Part {
    #[inline]
    pub(crate) fn of(mover: Seat, besieger: Option<Seat>) -> Self {
        besieger.map_or(Self::Player, |seat| if seat == mover { Self::Besieger } else { Self::Defender })
    }

    /// Its head for so many moves left.
    pub(crate) fn head(self, moves_left: usize) -> usize {
        self as usize * HEADS + moves_left
    }
}

/// One part's heads, for each number of moves left.
struct Heads {
    exactly: [Units; HEADS],
    /// The mean of the heads for one move up to that many.
    any_roll: [Units; HEADS],
}

impl Heads {
    fn of(network: &Network, part: Part) -> Self {
        let exactly: [Units; HEADS] = std::array::from_fn(|left| network.head(part.head(left)));
        let mean = |left: usize, group: usize| {
            let sum = |lane| {
                exactly[1..=left].iter().map(|head| i32::from(head[group].as_array()[lane])).sum::<i32>()
            };
            Lanes::from_array(std::array::from_fn(|lane: usize| (sum(lane) / left.max(1) as i32) as i16))
        };
        Self { any_roll: std::array::from_fn(|left| std::array::from_fn(|group| mean(left, group))), exactly }
    }
}

#[derive(Clone)]
pub(crate) struct Learnt {
    pub(crate) network: Arc<Network>,
    heads: Arc<[Heads; 3]>,
    besieger: Option<Seat>,
}

impl Learnt {
    pub(crate) fn new(network: Arc<Network>) -> Self {
        let heads = [Part::Player, Part::Besieger, Part::Defender].map(|part| Heads::of(&network, part));
        Self { heads: Arc::new(heads), network, besieger: None }
    }

    /// One that values a siege by `besieger`, and not the game.
    pub(crate) fn besieging(&self, besieger: Seat) -> Self {
        Self { besieger: Some(besieger), ..self.clone() }
    }

    #[inline]
    fn verdict_of(&self, units: &Units, case: Case) -> Verdict {
        let heads = &self.heads[Part::of(case.mover, self.besieger) as usize];
        let read = |head| {
            Network::read_units(units, head) / (ARCHITECTURE.scales[0] * ARCHITECTURE.scales[1] / 1000)
        };
        let value = case.faded(read(&heads.exactly[0]));
        let claim = match usize::from(case.state.moves_left()) {
            0 => value,
            left if case.any_roll => read(&heads.any_roll[left]),
            left => read(&heads.exactly[left]),
        };
        Verdict { value, claim }
    }
}

/// The units' sums for each list of a position's features.
struct Sums {
    features: Features,
    plain: Units,
    sided: [Units; 2],
}

impl Sums {
    fn new(network: &Network, features: Features) -> Self {
        let sum = |list: &[u16]| network.add_present(Units::default(), list.iter().copied());
        let sided = features.sided.each_ref().map(|list| sum(&list[..Features::SIDED]));
        Self { plain: sum(&features.plain), sided, features }
    }

    /// Positions in a beam share most of their features, so only those that differ are exchanged.
    #[inline]
    fn change_to(&mut self, network: &Network, new: Features) {
        let exchange = |sums: &mut Units, old: &List, new: &List, mut places: u32| {
            let mut changed = *sums;
            while places != 0 {
                let place = places.trailing_zeros() as usize;
                let gone = network.add_present(Units::default(), [old[place]].into_iter());
                changed = network.add_present(changed, [new[place]].into_iter());
                changed = std::array::from_fn(|group| changed[group] - gone[group]);
                places &= places - 1;
            }
            *sums = changed;
        };
        let differences =
            |old: &List, new: &List| !u16x32::from_array(*old).simd_eq(u16x32::from_array(*new)).to_bitmask();
        let old = &self.features;
        exchange(&mut self.plain, &old.plain, &new.plain, differences(&old.plain, &new.plain));
        let places = differences(&old.sided[0], &new.sided[0]);
        exchange(&mut self.sided[0], &old.sided[0], &new.sided[0], places);
        exchange(&mut self.sided[1], &old.sided[1], &new.sided[1], places);
        self.features = new;
    }

    #[inline]
    fn units(&self) -> Units {
        let unit = |side: usize, group: usize| (self.plain[group] + self.sided[side][group]).max(Lanes::ZERO);
        std::array::from_fn(|group| unit(0, group).saturating_add(unit(1, group)))
    }
}

impl Judge for Learnt {
    fn judge(&self, cases: &[Case], mut take: impl FnMut(Verdict)) {
        let mut sums: Option<Sums> = None;
        for cases in cases.chunks(LANES / 2) {
            let mut boards = ArrayVec::<_, LANES>::new();
            for case in cases {
                boards.push((case.state.board(), case.mover));
                boards.push((case.state.board(), case.mover.other()));
            }
            for (&case, costs) in cases.iter().zip(Costs::of(&boards, Stoppers::WALKING).as_chunks().0) {
                let features = Features::of(case.state.board(), case.mover, costs);
                let sums = match &mut sums {
                    Some(sums) => {
                        sums.change_to(&self.network, features);
                        sums
                    }
                    None => sums.insert(Sums::new(&self.network, features)),
                };
                take(self.verdict_of(&sums.units(), case));
            }
        }
    }
}
