//! Entering what nobody at the keys chooses: a real die's roll, one's own draws, or tiles from an unknown hand.

use parlour_catalog::AnyView;

use crate::drawing::{Drawing, Reply};
use crate::input::{Button, Input};

/// The most characters in a typed line: far more than a turn has.
const LONGEST: usize = 240;

/// Whether `view` waits for such an entry.
pub(crate) fn is_awaited(view: &dyn AnyView) -> bool {
    view.to_move().seat().is_none_or(|mover| view.seat() != Some(mover)) && !view.legal().is_empty()
}

/// The outcome that a digit stands for, such as `roll:4`.
fn numbered(view: &dyn AnyView, digit: char) -> Option<String> {
    view.legal().into_iter().find(|outcome| outcome.ends_with(&format!(":{digit}")))
}

/// What is being typed, if anything is.
#[derive(Default)]
pub(crate) struct Entry(Option<String>);

impl Entry {
    pub(crate) fn is_open(&self) -> bool {
        self.0.is_some()
    }

    /// `None` leaves the input to the board.
    pub(crate) fn input(&mut self, input: Input, drawing: &dyn Drawing, view: &dyn AnyView) -> Option<Reply> {
        let Some(line) = &mut self.0 else {
            return match input {
                _ if !is_awaited(view) => None,
                Input::Char(digit) if let Some(outcome) = numbered(view, digit) => Some(Reply::Play(outcome)),
                Input::Enter | Input::Char('q') => {
                    self.0 = Some(String::new());
                    Some(Reply::Handled)
                }
                _ => None,
            };
        };
        match input {
            Input::Char(character) if line.len() < LONGEST => line.push(character),
            Input::Backspace => drop(line.pop()),
            Input::Enter if !line.trim().is_empty() => {
                let line = drawing.complete(&drawing.spell_out(&self.0.take()?.to_lowercase()), view);
                return Some(Reply::Play(line));
            }
            Input::Enter | Input::Esc => self.0 = None,
            _ => {}
        }
        Some(Reply::Handled)
    }

    pub(crate) fn prompt(&self, drawing: &dyn Drawing, view: &dyn AnyView) -> Option<String> {
        Some(match &self.0 {
            Some(line) => format!("{} {line}_", drawing.entry_question(view)),
            None if !is_awaited(view) => return None,
            None if numbered(view, '1').is_some() => "press the number that the die shows.".to_owned(),
            None if view.to_move().seat().is_none() => "press Enter to type what you drew.".to_owned(),
            None => "choose a cell, and press Enter to type its tile.".to_owned(),
        })
    }

    pub(crate) fn buttons(&self, view: &dyn AnyView) -> Option<Vec<Button>> {
        Some(match &self.0 {
            Some(_) => vec![Button::new("Enter", "Enter it"), Button::new("Esc", "Cancel")],
            None if numbered(view, '1').is_some() => vec![Button::new("1-6", "The roll")],
            None => return None,
        })
    }
}
