//! What each feature of a turn is worth, in points. The `tune` example fits and prints these tables.

use std::ops::Index;

use crate::Scoring;
use crate::options::Settings;

macro_rules! features {
    ($($(#[$doc:meta])* $name:ident: $hex:literal, $classic:literal, $tiles:literal;)*) => {
        #[derive(Clone, Copy, Debug)]
        pub(super) enum Feature {
            $($(#[$doc])* $name),*
        }

        pub(super) const FEATURES: &[Feature] = &[$(Feature::$name),*];
        const HEX: Weights = Weights([$($hex),*]);
        const CLASSIC: Weights = Weights([$($classic),*]);
        const TILES: Weights = Weights([$($tiles),*]);
    };
}

// The columns are for hex, for classic, and for either with `scoring=tiles`.
features! {
    /// Each tile placed or swapped beyond the usual two, while the bag lasts.
    Spent: 1.76, 0.0, 0.0;
    /// The same, once the bag is empty.
    SpentLate: -1.91, 0.0, 0.0;
    /// Each second or third copy kept.
    Duplicate: -0.94, -1.0, -0.2;
    /// Each kind kept that fits nowhere now.
    Stuck: -0.02, 0.0, 0.0;
    /// Each kind kept of which no copy is unseen.
    LastCopy: 0.32, 0.0, 0.0;
    /// Each set of two kept, with one colour or one shape.
    SetOfTwo: 0.41, 0.5, 0.1;
    /// Each set of three.
    SetOfThree: 1.12, 1.5, 0.3;
    /// Each set of four.
    SetOfFour: 2.47, 3.0, 0.5;
    /// Each set of five or six.
    SetOfFive: 3.87, 5.0, 0.7;
    /// A line of five, times the chance that a rival holds its sixth tile.
    FiveExposed: -4.99, -6.0, 0.0;
    /// A line of five whose sixth tile is kept, times the chance that no rival holds one.
    FiveReserved: 1.25, 4.0, 0.0;
    /// A line of four, times the chance that rivals hold both of its missing tiles.
    FourExposed: -3.03, -4.0, 0.0;
    /// A line of four, for each of its missing tiles that is kept.
    FourReserved: -0.17, 1.0, 0.0;
    /// A line of three, for each of its missing tiles that is kept.
    ThreeReserved: 0.13, 0.3, 0.0;
    /// Each point of the length of a line that can still grow.
    OpenLength: -0.19, -0.1, 0.0;
    /// A DOUBLE cell brought next to a tile.
    DoubleExposed: -4.57, 0.0, -0.5;
    /// A WILD cell brought next to a tile.
    WildExposed: -7.12, 0.0, -0.5;
    /// An UNDO cell brought next to a tile, for each point that it would take back.
    UndoExposed: -0.43, 0.0, -0.3;
    /// A power-up brought to two steps from a tile.
    PowerUpNear: -2.92, 0.0, -0.1;
    /// Each point that an UNDO takes from a rival.
    Undone: 1.04, 0.0, 0.8;
    /// Swapping at all.
    Swap: -7.46, 0.0, 0.0;
}

#[derive(Clone, Copy, Debug)]
pub(super) struct Weights(pub(super) [f32; FEATURES.len()]);

impl Weights {
    pub(super) fn tuned_for(settings: Settings) -> &'static Self {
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
