//! A column of things to choose or change.

use ratatui::layout::Rect;
use ratatui::text::Span;
use unicode_width::UnicodeWidthStr;

use crate::canvas::{Canvas, fitted, prose};
use crate::input::{Gesture, Input, Spot};
use crate::look::{BOLD, MUTED, PLAIN};

pub(crate) struct Row {
    label: String,
    value: Option<Span<'static>>,
    /// What the screen says while this row is chosen.
    pub(crate) about: String,
    starts_group: bool,
}

impl Row {
    pub(crate) fn new(label: impl Into<String>, about: impl Into<String>) -> Self {
        Self { label: label.into(), value: None, about: about.into(), starts_group: false }
    }

    /// With a value that the left and right keys change.
    pub(crate) fn showing(self, value: impl Into<Span<'static>>) -> Self {
        Self { value: Some(value.into()), ..self }
    }

    pub(crate) fn switch(self, is_on: bool) -> Self {
        self.showing(if is_on { "on" } else { "off" })
    }

    /// A label that is too long goes on below.
    fn lines(&self, width: u16) -> Vec<String> {
        let width = usize::from(width).saturating_sub(2);
        if self.label.width() <= width {
            return vec![self.label.clone()];
        }
        let lines = prose(&self.label, width.saturating_sub(2), PLAIN).into_iter().zip(0..);
        lines.map(|(line, number)| format!("{}{line}", if number == 0 { "" } else { "  " })).collect()
    }

    /// With a blank line above it.
    pub(crate) fn apart(self, starts_group: bool) -> Self {
        Self { starts_group, ..self }
    }
}

pub(crate) enum Choice {
    Open(usize),
    Change(usize, i32),
}

#[derive(Default)]
pub(crate) struct Form {
    pub(crate) chosen: usize,
    scrolled: usize,
}

impl Form {
    pub(crate) fn input(&mut self, input: Input, rows: usize) -> Option<Choice> {
        let last = rows.checked_sub(1)?;
        self.chosen = match input {
            Input::Mouse(Gesture::Hover | Gesture::Press, Spot::Item(row) | Spot::Arrow(row, _)) => {
                row.min(last)
            }
            Input::Up | Input::BackTab => (self.chosen + last) % rows,
            Input::Down | Input::Tab => (self.chosen + 1) % rows,
            _ => input.scroll(self.chosen, last).unwrap_or(self.chosen.min(last)),
        };
        match input {
            Input::Enter | Input::Mouse(Gesture::Press, Spot::Item(_)) => Some(Choice::Open(self.chosen)),
            Input::Mouse(Gesture::Press, Spot::Arrow(_, change)) => Some(Choice::Change(self.chosen, change)),
            Input::Left => Some(Choice::Change(self.chosen, -1)),
            Input::Right => Some(Choice::Change(self.chosen, 1)),
            _ => None,
        }
    }

    /// What to say about the chosen row.
    pub(crate) fn about(&self, rows: &[Row]) -> String {
        rows.get(self.chosen).map(|row| row.about.clone()).unwrap_or_default()
    }

    pub(crate) fn draw(&mut self, canvas: &mut Canvas, area: Rect, rows: &[Row]) {
        self.chosen = self.chosen.min(rows.len().saturating_sub(1));
        let height = |row: &Row| row.lines(area.width).len();
        let end: usize =
            rows.iter().take(self.chosen + 1).map(|row| height(row) + usize::from(row.starts_group)).sum();
        let start = end - rows.get(self.chosen).map_or(0, height);
        self.scrolled = self.scrolled.max(end.saturating_sub(area.height.into())).min(start);
        let labels =
            rows.iter().filter(|row| row.value.is_some()).map(|row| row.label.width()).max().unwrap_or(0);
        let mut y = i32::from(area.y) - self.scrolled as i32;
        canvas.within(area, |canvas| {
            for (index, row) in rows.iter().enumerate() {
                y += i32::from(row.starts_group);
                if (area.top().into()..area.bottom().into()).contains(&y) {
                    self.draw_row(canvas, y, (index, row), labels);
                }
                y += height(row) as i32;
            }
        });
    }

    fn draw_row(&self, canvas: &mut Canvas, y: i32, (index, row): (usize, &Row), label_width: usize) {
        let (left, width) = (i32::from(canvas.area().x), canvas.size().0);
        let is_chosen = index == self.chosen;
        let style = if is_chosen { canvas.look.bar().patch(BOLD) } else { PLAIN };
        for (line, below) in row.lines(canvas.area().width).iter().zip(0..) {
            let pointer = if is_chosen && below == 0 { '▸' } else { ' ' };
            let line = fitted(line, (width as usize).saturating_sub(2));
            canvas.put((left, y + below), &format!("{pointer} {line}"), style);
            canvas.offer((left, y + below), (width, 1), Spot::Item(index));
        }
        let Some(value) = &row.value else { return };
        let (from, to) = (left + 3 + label_width as i32, left + width - 2);
        let text = fitted(&value.content, (to - from - 2).max(1) as usize);
        canvas.put(
            (from + 2, y),
            if value.style == PLAIN { &text } else { &value.content },
            style.patch(value.style),
        );
        for (x, arrow, change) in [(from, "◂", -1), (to, "▸", 1)] {
            canvas.put((x, y), arrow, if is_chosen { style } else { MUTED });
            canvas.offer((x - 1, y), (3, 1), Spot::Arrow(index, change));
        }
    }
}

/// The entry `change` places from `current`, round the ring.
pub(crate) fn cycled<T: Clone + PartialEq>(ring: &[T], current: &T, change: i32) -> T {
    let place = ring.iter().position(|entry| entry == current).unwrap_or(0);
    ring[(place as i32 + change).rem_euclid(ring.len() as i32) as usize].clone()
}
