//! What each feature of a turn is worth, in points. They were fitted by self-play, and are
//! fixed: `hard-v1` plays by them, and the networks were learnt on top of them.

use std::ops::Index;

use crate::Scoring;
use crate::options::Settings;

macro_rules! features {
    ($($(#[$doc:meta])* $name:ident: $hex:literal, $classic:literal, $tiles:literal;)*) => {
        #[derive(Clone, Copy, Debug)]
        pub(crate) enum Feature {
            $($(#[$doc])* $name),*
        }

        const FEATURES: usize = [$(Feature::$name),*].len();
        const HEX: Weights = Weights([$($hex),*]);
        const CLASSIC: Weights = Weights([$($classic),*]);
        const TILES: Weights = Weights([$($tiles),*]);
    };
}

// The columns are for hex, for classic, and for either with `scoring=tiles`.
features! {
    /// Each tile placed or swapped beyond the usual two, while the bag lasts.
    Spent: 1.76, 2.21, 0.33;
    /// The same, once the bag is empty.
    SpentLate: -1.91, 3.84, 0.02;
    /// Each second or third copy kept.
    Duplicate: -0.94, -1.37, -0.34;
    /// Each kind kept that fits nowhere now.
    Stuck: -0.02, 0.1, 0.06;
    /// Each kind kept of which no copy is unseen.
    LastCopy: 0.32, 0.32, 0.01;
    /// Each set of two kept, with one colour or one shape.
    SetOfTwo: 0.41, 0.62, 0.27;
    /// Each set of three.
    SetOfThree: 1.12, 1.42, 0.62;
    /// Each set of four.
    SetOfFour: 2.47, 3.76, 0.41;
    /// Each set of five or six.
    SetOfFive: 3.87, 6.69, 1.2;
    /// A line of five, times the chance that a rival holds its sixth tile.
    FiveExposed: -4.99, -5.9, 0.5;
    /// A line of five whose sixth tile is kept, times the chance that no rival holds one.
    FiveReserved: 1.25, 7.27, 0.93;
    /// A line of four, times the chance that rivals hold both of its missing tiles.
    FourExposed: -3.03, -5.56, -0.61;
    /// A line of four, for each of its missing tiles that is kept.
    FourReserved: -0.17, 1.59, -0.09;
    /// A line of three, for each of its missing tiles that is kept.
    ThreeReserved: 0.13, 0.64, 0.02;
    /// Each point of the length of a line that can still grow.
    OpenLength: -0.19, -0.05, -0.06;
    /// A DOUBLE cell brought next to a tile.
    DoubleExposed: -4.57, 0.0, -1.01;
    /// A WILD cell brought next to a tile.
    WildExposed: -7.12, 0.0, -1.24;
    /// An UNDO cell brought next to a tile, for each point that it would take back.
    UndoExposed: -0.43, 0.0, -0.37;
    /// A power-up brought to two steps from a tile.
    PowerUpNear: -2.92, 0.0, -0.72;
    /// Each point that an UNDO takes from a rival.
    Undone: 1.04, 0.0, 0.87;
    /// Swapping at all.
    Swap: -7.46, -10.32, -1.3;
}

#[derive(Clone, Copy, Debug)]
pub(crate) struct Weights([f32; FEATURES]);

impl Weights {
    pub(crate) fn tuned_for(settings: Settings) -> &'static Self {
        match settings.scoring {
            Scoring::Tiles => &TILES,
            Scoring::Lines if settings.is_classic() => &CLASSIC,
            Scoring::Lines => &HEX,
        }
    }
}

impl Index<Feature> for Weights {
    type Output = f32;

    fn index(&self, feature: Feature) -> &f32 {
        &self.0[feature as usize]
    }
}
