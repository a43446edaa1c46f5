//! Colours and characters: what the user picked, and what the terminal can show.

use std::env;

use parlour_core::Seat;
use ratatui::buffer::Buffer;
use ratatui::style::{Color, Modifier, Style};
use serde::{Deserialize, Serialize};

// Text keeps the terminal's own background, so these are tones that read on black and on white.
pub(crate) const PLAIN: Style = Style::new();
pub(crate) const BOLD: Style = PLAIN.add_modifier(Modifier::BOLD);
pub(crate) const MUTED: Style = PLAIN.fg(Color::Indexed(245));
pub(crate) const ACCENT: Style = BOLD.fg(Color::Indexed(37));
pub(crate) const GOOD: Style = BOLD.fg(Color::Indexed(35));
pub(crate) const WARNING: Style = BOLD.fg(Color::Indexed(172));
pub(crate) const BAD: Style = BOLD.fg(Color::Indexed(167));
pub(crate) const ADVICE: Style = BOLD.fg(BLACK).bg(Color::Indexed(123));
const BAR: Style = PLAIN.fg(WHITE).bg(Color::Indexed(23));
pub(crate) const BLACK: Color = Color::Indexed(16);
pub(crate) const WHITE: Color = Color::Indexed(231);

/// A colour that the user may pick.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Serialize, Deserialize)]
#[serde(rename_all = "lowercase")]
pub(crate) enum Paint {
    Red,
    Orange,
    Yellow,
    Green,
    Cyan,
    Blue,
    Purple,
    Pink,
    White,
    Grey,
}

impl Paint {
    pub(crate) const ALL: [Self; 10] = {
        use Paint::{Blue, Cyan, Green, Grey, Orange, Pink, Purple, Red, White, Yellow};
        [Red, Orange, Yellow, Green, Cyan, Blue, Purple, Pink, White, Grey]
    };

    pub(crate) fn colour(self) -> Color {
        Color::Indexed([160, 208, 220, 35, 44, 26, 128, 212, 255, 241][self as usize])
    }

    /// Readable text on this colour.
    pub(crate) fn chip(self) -> Style {
        let dark = matches!(self, Self::Red | Self::Blue | Self::Purple | Self::Grey);
        BOLD.bg(self.colour()).fg(if dark { WHITE } else { BLACK })
    }
}

/// What the user picked. It is remembered.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Serialize, Deserialize)]
#[serde(default)]
pub(crate) struct Taste {
    pub(crate) players: [Paint; 2],
    pub(crate) board: Paint,
    pub(crate) ascii: bool,
    pub(crate) animate: bool,
    /// Whether classic Qwirkle has the boxed game's colours and shapes.
    pub(crate) boxed: bool,
}

impl Default for Taste {
    fn default() -> Self {
        Self {
            players: [Paint::Red, Paint::Yellow],
            board: Paint::Blue,
            ascii: false,
            animate: true,
            boxed: false,
        }
    }
}

/// How to draw.
#[derive(Clone, Copy, Debug, Default)]
pub(crate) struct Look {
    pub(crate) taste: Taste,
    pub(crate) no_colour: bool,
    pub(crate) force_ascii: bool,
}

impl Look {
    /// For text that is read aloud or piped.
    pub(crate) fn bare() -> Self {
        Self { no_colour: true, force_ascii: true, ..Self::default() }
    }

    pub(crate) fn from_environment(taste: Taste, ascii: bool) -> Self {
        let variable = |name| env::var(name).ok().filter(|value| !value.is_empty());
        let locale = ["LC_ALL", "LC_CTYPE", "LANG"].into_iter().find_map(variable);
        let narrow_locale = locale.is_some_and(|locale| !locale.to_lowercase().contains("utf"));
        Self { taste, no_colour: variable("NO_COLOR").is_some(), force_ascii: ascii || narrow_locale }
    }

    pub(crate) fn is_ascii(self) -> bool {
        self.force_ascii || self.taste.ascii
    }

    /// Whether shapes can be painted with coloured blocks; if not, they are outlined.
    pub(crate) fn has_blocks(self) -> bool {
        !self.no_colour && !self.is_ascii()
    }

    pub(crate) fn player(self, seat: Seat) -> Paint {
        self.taste.players[seat.index() % 2]
    }

    /// The title bar and a list's chosen row.
    pub(crate) fn bar(self) -> Style {
        if self.no_colour { PLAIN.add_modifier(Modifier::REVERSED) } else { BAR }
    }

    /// Takes out of a finished frame whatever the terminal should not get, so that no screen can forget to.
    pub(crate) fn restrict(self, buffer: &mut Buffer) {
        for cell in &mut buffer.content {
            if self.no_colour {
                cell.set_fg(Color::Reset).set_bg(Color::Reset);
            }
            if self.is_ascii() && !cell.symbol().is_ascii() {
                cell.set_char(cell.symbol().chars().next().map_or('?', to_ascii));
            }
        }
    }
}

pub(crate) fn to_ascii(character: char) -> char {
    match character {
        '─' | '━' | '┄' => '-',
        '═' => '=',
        '│' | '┃' | '║' | '┊' => '|',
        '╭' | '╮' | '·' | '…' | '░' | '⬡' => '.',
        '╰' | '╯' => '\'',
        '┼' | '┌' | '┐' | '└' | '┘' | '╔' | '╗' | '╚' | '╝' => '+',
        '╱' => '/',
        '╲' => '\\',
        '←' | '◂' => '<',
        '→' | '▸' => '>',
        '↑' | '▲' => '^',
        '↓' | '▼' => 'v',
        '◆' => '%',
        '■' | '▀'..='▐' => '#',
        '●' => 'o',
        '★' => '*',
        '×' => 'x',
        '♣' => '&',
        _ => '?',
    }
}
