//! Keys and the mouse, as screens see them.

use crossterm::event::{KeyCode, KeyEvent};

/// One thing that the user did.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub(crate) enum Input {
    Char(char),
    Up,
    Down,
    Left,
    Right,
    Enter,
    Esc,
    Backspace,
    Tab,
    BackTab,
    Home,
    End,
    PageUp,
    PageDown,
    /// The wheel turned; down is positive.
    Wheel(i32),
    /// The mouse acted on something that was drawn.
    Mouse(Gesture, Spot),
}

#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub(crate) enum Gesture {
    Hover,
    Press,
    Drag,
    Release,
}

/// Something under the mouse, in the terms of whoever drew it.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub(crate) enum Spot {
    /// A place on a board.
    Cell(i32, i32),
    /// An entry of a list.
    Item(usize),
    /// The arrow that changes an entry's value by this much.
    Arrow(usize, i32),
}

impl Input {
    pub(crate) fn from_key(key: KeyEvent) -> Option<Self> {
        Some(match key.code {
            KeyCode::Char(character) => Self::Char(character),
            KeyCode::Up => Self::Up,
            KeyCode::Down => Self::Down,
            KeyCode::Left => Self::Left,
            KeyCode::Right => Self::Right,
            KeyCode::Enter => Self::Enter,
            KeyCode::Esc => Self::Esc,
            KeyCode::Backspace | KeyCode::Delete => Self::Backspace,
            KeyCode::Tab => Self::Tab,
            KeyCode::BackTab => Self::BackTab,
            KeyCode::Home => Self::Home,
            KeyCode::End => Self::End,
            KeyCode::PageUp => Self::PageUp,
            KeyCode::PageDown => Self::PageDown,
            _ => return None,
        })
    }

    /// The input as a command: w, a, s and d are arrows, space is Enter, and Caps Lock does not matter.
    pub(crate) fn as_command(self) -> Self {
        let Self::Char(character) = self else { return self };
        match character.to_ascii_lowercase() {
            'w' => Self::Up,
            'a' => Self::Left,
            's' => Self::Down,
            'd' => Self::Right,
            ' ' => Self::Enter,
            other => Self::Char(other),
        }
    }

    /// An arrow as a step across and down.
    pub(crate) fn step(self) -> Option<(i32, i32)> {
        match self {
            Self::Up => Some((0, -1)),
            Self::Down => Some((0, 1)),
            Self::Left => Some((-1, 0)),
            Self::Right => Some((1, 0)),
            _ => None,
        }
    }

    /// Where this input takes `place` in a column that ends at `last`, if it scrolls at all.
    pub(crate) fn scroll(self, place: usize, last: usize) -> Option<usize> {
        const PAGE: isize = 15;
        let change = match self {
            Self::Up => -1,
            Self::Down => 1,
            Self::Wheel(turn) => turn as isize,
            Self::PageUp => -PAGE,
            Self::PageDown => PAGE,
            Self::Home => isize::MIN,
            Self::End => isize::MAX,
            _ => return None,
        };
        Some(place.saturating_add_signed(change).min(last))
    }

    /// Whether the mouse merely passed over something.
    pub(crate) fn is_passive(self) -> bool {
        matches!(self, Self::Mouse(Gesture::Hover | Gesture::Release, _) | Self::Wheel(_))
    }
}

/// A key as the bar at the foot of a screen offers it. A click on it presses the key.
#[derive(Clone, Copy, Debug)]
pub(crate) struct Button {
    pub(crate) key: &'static str,
    pub(crate) label: &'static str,
}

impl Button {
    pub(crate) const HELP: Self = Self::new("?", "Help");
    pub(crate) const BACK: Self = Self::new("Esc", "Back");
    pub(crate) const LEAVE: Self = Self::new("Esc", "Leave");
    pub(crate) const CHOOSE: Self = Self::new("↑ ↓", "Choose");
    pub(crate) const CHANGE: Self = Self::new("← →", "Change");

    pub(crate) const fn new(key: &'static str, label: &'static str) -> Self {
        Self { key, label }
    }

    /// Those of `offers` that apply now.
    pub(crate) fn offered<const N: usize>(offers: [(bool, Self); N]) -> Vec<Self> {
        offers.into_iter().filter_map(|(applies, button)| applies.then_some(button)).collect()
    }

    /// What a click does; nothing if the button stands for several keys.
    pub(crate) fn input(self) -> Option<Input> {
        match self.key {
            "Enter" => Some(Input::Enter),
            "Esc" => Some(Input::Esc),
            "Tab" => Some(Input::Tab),
            "Home" => Some(Input::Home),
            "End" => Some(Input::End),
            "←" => Some(Input::Left),
            "→" => Some(Input::Right),
            key => key.parse().ok().map(Input::Char),
        }
    }
}

/// Where Tab, or Shift-Tab, leads from `current` round the ring of `stops`.
pub(crate) fn next_after<T: Copy + PartialEq>(current: T, mut stops: Vec<T>, key: Input) -> T {
    if key == Input::BackTab {
        stops.reverse();
    }
    let after = stops.iter().position(|&stop| stop == current).map_or(0, |place| place + 1);
    stops.get(after).or(stops.first()).copied().unwrap_or(current)
}
