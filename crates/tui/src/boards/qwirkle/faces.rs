//! How a tile is shown: in our colours and shapes, or in the boxed game's.

use parlour_qwirkle::{Rules, Scene, Tile};
use ratatui::style::{Color, Style};

use crate::look::{BLACK, BOLD, Look, to_ascii};

/// By colour and by shape. The initial and the symbol tell a tile without its colour.
#[derive(Clone, Copy, PartialEq, Eq)]
pub(super) struct Faces {
    initials: [char; 6],
    colours: [u8; 6],
    symbols: [char; 6],
}

impl Faces {
    pub(super) const OURS: Self = Self {
        initials: ['R', 'Y', 'G', 'C', 'M', 'B'],
        colours: [203, 220, 77, 87, 213, 69],
        symbols: ['▲', '◆', '■', '●', '★', '@'],
    };
    const BOXED: Self = Self {
        initials: ['R', 'Y', 'G', 'O', 'P', 'B'],
        colours: [203, 226, 77, 208, 141, 75],
        symbols: ['×', '◆', '■', '●', '★', '♣'],
    };

    pub(super) fn of(scene: &Scene, look: Look) -> Self {
        if look.taste.boxed && scene.rules == Rules::Classic { Self::BOXED } else { Self::OURS }
    }

    pub(super) fn face(self, tile: Tile) -> String {
        String::from_iter([self.initials[tile.colour().index()], self.symbols[tile.shape().index()]])
    }

    pub(super) fn style(self, tile: Tile) -> Style {
        BOLD.fg(BLACK).bg(Color::Indexed(self.colours[tile.colour().index()]))
    }

    /// `text` with each colour and shape called what it looks like.
    pub(super) fn reword(self, text: &str) -> String {
        if self == Self::OURS {
            return text.to_owned();
        }
        let text =
            Rules::BOXED_NAMES.iter().fold(text.to_owned(), |text, (boxed, ours)| text.replace(ours, boxed));
        text.replace(" a orange", " an orange").replace("A orange", "An orange")
    }

    /// A line in lower case, with notation for each tile that is typed as it is printed: `g%@0,0`, `swap:g%+r*`.
    pub(super) fn spell_out(self, line: &str) -> String {
        let piece = |piece: &str| {
            let spelt = |tile: Tile| {
                let face = self.face(tile).to_lowercase();
                let ascii: String =
                    face.chars().map(|it| if it.is_ascii() { it } else { to_ascii(it) }).collect();
                let rest = piece.strip_prefix(&face).or_else(|| piece.strip_prefix(&ascii))?;
                // Alone, "go" is a word sooner than a green circle.
                let is_tile =
                    rest.starts_with(['@', '+']) || rest.trim().is_empty() && line.contains("swap:");
                is_tile.then(|| format!("{tile}{rest}"))
            };
            Tile::all().find_map(spelt).unwrap_or_else(|| piece.to_owned())
        };
        line.split_inclusive([' ', ':', '+']).map(piece).collect()
    }
}
