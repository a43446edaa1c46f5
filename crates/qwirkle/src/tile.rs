//! The 36 kinds of tile.

use std::fmt;

use serde::{Serialize, Serializer};

macro_rules! attribute {
    ($(#[$doc:meta])* $kind:ident: $($variant:ident $name:literal),*) => {
        $(#[$doc])*
        #[derive(Clone, Copy, Debug, PartialEq, Eq, PartialOrd, Ord, Hash)]
        #[non_exhaustive]
        pub enum $kind {
            $(#[doc = concat!("Written `", $name, "`.")] $variant),*
        }

        impl $kind {
            /// All six, in the order that hands are sorted in.
            pub const ALL: [Self; 6] = [$(Self::$variant),*];

            /// Its place in [`Self::ALL`].
            pub const fn index(self) -> usize {
                self as usize
            }

            /// Its name in notation.
            pub const fn name(self) -> &'static str {
                [$($name),*][self.index()]
            }
        }

        impl fmt::Display for $kind {
            fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
                f.pad(self.name())
            }
        }
    };
}

attribute! {
    /// A tile's colour.
    Colour: Red "red", Yellow "yellow", Green "green", Cyan "cyan", Magenta "magenta", Blue "blue"
}

attribute! {
    /// A tile's shape.
    Shape: Triangle "triangle", Diamond "diamond", Square "square", Circle "circle", Star "star", Spiral "spiral"
}

/// A kind of tile. It displays, in JSON too, as `red-star`; `{:#}` gives `red star`.
#[derive(Clone, Copy, PartialEq, Eq, PartialOrd, Ord, Hash)]
#[cfg_attr(feature = "ts", derive(ts_rs::TS), ts(type = "string", rename = "QwirkleTile"))]
pub struct Tile(u8);

impl Tile {
    pub(crate) const KINDS: usize = 36;

    /// The tile of this colour and shape.
    pub const fn new(colour: Colour, shape: Shape) -> Self {
        Self::from_index(colour.index() * 6 + shape.index())
    }

    /// Every kind, sorted by colour and then by shape.
    pub fn all() -> impl Iterator<Item = Self> + Clone {
        (0..Self::KINDS).map(Self::from_index)
    }

    /// Its colour.
    pub const fn colour(self) -> Colour {
        Colour::ALL[self.index() / 6]
    }

    /// Its shape.
    pub const fn shape(self) -> Shape {
        Shape::ALL[self.index() % 6]
    }

    pub(crate) const fn from_index(index: usize) -> Self {
        Self(index as u8)
    }

    pub(crate) const fn index(self) -> usize {
        self.0 as usize
    }
}

impl fmt::Display for Tile {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        let words = [self.colour().name(), if f.alternate() { " " } else { "-" }, self.shape().name()];
        words.into_iter().try_for_each(|word| f.write_str(word))
    }
}

impl fmt::Debug for Tile {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        write!(f, "{self}")
    }
}

impl Serialize for Tile {
    fn serialize<S: Serializer>(&self, serializer: S) -> Result<S::Ok, S::Error> {
        serializer.collect_str(self)
    }
}
