//! One frame being drawn, and what a click on each part of it means.

use std::time::Instant;

use parlour_core::text::printable;
use ratatui::buffer::Buffer;
use ratatui::layout::{Margin, Position, Rect};
use ratatui::style::{Modifier, Style};
use ratatui::text::{Line, Span};
use unicode_width::UnicodeWidthStr;

use crate::input::{Button, Gesture, Input, Spot};
use crate::look::{ACCENT, BAD, BOLD, GOOD, Look, MUTED, PLAIN};

/// A column and a row, which may lie off the screen.
pub(crate) type Point = (i32, i32);

#[derive(Clone, Copy, Debug)]
enum Target {
    Key(Input),
    Spot(Spot),
}

/// The parts of a frame that answer the mouse.
#[derive(Debug, Default)]
pub(crate) struct Targets(Vec<(Rect, Target)>);

impl Targets {
    pub(crate) fn input(&self, gesture: Gesture, at: Position) -> Option<Input> {
        match self.0.iter().rfind(|(area, _)| area.contains(at))?.1 {
            Target::Key(input) => (gesture == Gesture::Press).then_some(input),
            Target::Spot(spot) => Some(Input::Mouse(gesture, spot)),
        }
    }
}

/// A sentence or two under the board.
#[derive(Clone, Debug, Default)]
pub(crate) struct Message {
    pub(crate) text: String,
    pub(crate) style: Style,
}

impl Message {
    pub(crate) fn new(text: impl Into<String>, style: Style) -> Self {
        Self { text: text.into(), style }
    }

    pub(crate) fn plain(text: impl Into<String>) -> Self {
        Self::new(text, PLAIN)
    }

    pub(crate) fn good(text: impl Into<String>) -> Self {
        Self::new(text, GOOD)
    }

    pub(crate) fn refusal(reason: impl std::fmt::Display) -> Self {
        Self::new(crate::words::sentence(reason), BAD)
    }
}

/// What surrounds every screen: a title above, and below it a message and up to two rows of keys.
#[derive(Default)]
pub(crate) struct Chrome<'a> {
    pub(crate) title: &'a str,
    pub(crate) corner: &'a str,
    pub(crate) message: Message,
    pub(crate) upper_keys: &'a [Button],
    pub(crate) keys: &'a [Button],
}

pub(crate) struct Canvas<'a> {
    buffer: &'a mut Buffer,
    targets: Targets,
    clip: Rect,
    pub(crate) look: Look,
    pub(crate) now: Instant,
}

impl<'a> Canvas<'a> {
    pub(crate) fn new(buffer: &'a mut Buffer, look: Look, now: Instant) -> Self {
        Self { clip: buffer.area, buffer, targets: Targets::default(), look, now }
    }

    pub(crate) fn finish(self) -> Targets {
        self.look.restrict(self.buffer);
        self.targets
    }

    /// Where drawing shows; all else is cut off.
    pub(crate) fn area(&self) -> Rect {
        self.clip
    }

    pub(crate) fn within<T>(&mut self, area: Rect, draw: impl FnOnce(&mut Self) -> T) -> T {
        let outer = self.clip;
        self.clip = area.intersection(outer);
        let result = draw(self);
        self.clip = outer;
        result
    }

    /// The top left corner of something of this size in the middle of the area.
    pub(crate) fn centre(&self, (width, height): Point) -> Point {
        let Rect { x, y, .. } = self.clip;
        let room = self.size();
        (i32::from(x) + (room.0 - width) / 2, i32::from(y) + (room.1 - height) / 2)
    }

    pub(crate) fn size(&self) -> Point {
        (self.clip.width.into(), self.clip.height.into())
    }

    fn visible(&self, (x, y): Point, (width, height): Point) -> Rect {
        let cut = |value: i32| value.clamp(0, u16::MAX.into()) as u16;
        Rect::new(cut(x), cut(y), cut(x + width) - cut(x), cut(y + height) - cut(y)).intersection(self.clip)
    }

    /// Writes over what is there, whose colours stay unless `style` has its own. Gives the next column.
    pub(crate) fn put(&mut self, (mut x, y): Point, text: &str, style: Style) -> i32 {
        for grapheme in Span::raw(text).styled_graphemes(style) {
            let width = grapheme.symbol.width() as i32;
            let place = self.visible((x, y), (width, 1));
            if !place.is_empty() && i32::from(place.width) == width {
                self.buffer[place.as_position()].modifier = Modifier::empty();
                self.buffer.set_string(place.x, place.y, grapheme.symbol, style);
            }
            x += width;
        }
        x
    }

    pub(crate) fn put_line(&mut self, (x, y): Point, line: &Line) -> i32 {
        line.spans.iter().fold(x, |x, span| self.put((x, y), &span.content, line.style.patch(span.style)))
    }

    /// Writes lines from the top of `area`, as many as fit.
    pub(crate) fn put_lines(&mut self, area: Rect, lines: &[Line]) {
        self.within(area, |canvas| {
            for (line, y) in lines.iter().zip(area.top()..area.bottom()) {
                canvas.put_line((area.x.into(), y.into()), line);
            }
        });
    }

    /// Blanks a rectangle in `style`.
    pub(crate) fn fill(&mut self, at: Point, size: Point, style: Style) {
        for place in self.visible(at, size).positions() {
            self.buffer[place].reset();
            self.buffer[place].set_style(style);
        }
    }

    /// Lets the mouse find `spot` here.
    pub(crate) fn offer(&mut self, at: Point, size: Point, spot: Spot) {
        self.targets.0.push((self.visible(at, size), Target::Spot(spot)));
    }

    /// Draws the chrome, and gives the area that is left.
    pub(crate) fn chrome(&mut self, chrome: &Chrome) -> Rect {
        let (width, height) = self.size();
        let bar = self.look.bar();
        self.fill((0, 0), (width, 1), bar);
        let end = self.put((1, 0), "Parlour", bar.patch(BOLD));
        let end = self.put((end, 0), &format!("  {}", chrome.title), bar);
        self.put(((width - 1 - chrome.corner.width() as i32).max(end + 2), 0), chrome.corner, bar);

        // In a low window a long message borrows the upper row of keys, and a very long one covers the board.
        let foot = if height > 26 { 4 } else { 3 };
        let message = prose(&chrome.message.text, width as usize - 2, chrome.message.style);
        let rows = (message.len() as i32).min(4);
        if rows < foot - 1 {
            self.buttons(height - 2, chrome.upper_keys);
        }
        let top = height - foot.max(rows + 1);
        self.put_lines(self.visible((1, top), (width - 2, rows)), &message);
        self.buttons(height - 1, chrome.keys);
        self.visible((0, 1), (width, top - 1))
    }

    fn buttons(&mut self, y: i32, buttons: &[Button]) {
        let text: usize = buttons.iter().map(|button| button.key.width() + 1 + button.label.width()).sum();
        let gap = if text + 3 * buttons.len() <= usize::from(self.clip.width) { 3 } else { 2 };
        let mut x = 1;
        for button in buttons {
            let end = self.put((x, y), button.key, ACCENT);
            let end = self.put((end + 1, y), button.label, MUTED);
            if let Some(input) = button.input() {
                self.targets.0.push((self.visible((x, y), (end - x, 1)), Target::Key(input)));
            }
            x = end + gap;
        }
    }
}

/// `text` broken into lines of at most `width` columns.
pub(crate) fn prose(text: &str, width: usize, style: Style) -> Vec<Line<'static>> {
    let text = printable(text);
    let options = textwrap::Options::new(width.max(1)).word_splitter(textwrap::WordSplitter::NoHyphenation);
    textwrap::wrap(&text, options).into_iter().map(|line| Line::styled(line.into_owned(), style)).collect()
}

/// `text` padded or cut to exactly `width` columns.
pub(crate) fn fitted(text: &str, width: usize) -> String {
    let mut text = printable(text);
    if text.width() > width {
        while text.width() >= width.max(1) {
            text.pop();
        }
        text.push('…');
    }
    let padding = width.saturating_sub(text.width());
    text + &" ".repeat(padding)
}

/// A column for reading, in the middle of `area`.
pub(crate) fn page(area: Rect, width: u16) -> Rect {
    area.inner(Margin::new((area.width.saturating_sub(width) / 2).max(1), 1))
}

/// What `draw` puts on a blank area of this size, as ASCII text without its margins.
pub(crate) fn as_text((width, height): (u16, u16), draw: impl FnOnce(&mut Canvas)) -> String {
    let mut buffer = Buffer::empty(Rect::new(0, 0, width, height));
    let mut canvas = Canvas::new(&mut buffer, Look::bare(), Instant::now());
    draw(&mut canvas);
    canvas.finish();
    textwrap::dedent(&text_of(&buffer)).trim_matches('\n').to_owned()
}

pub(crate) fn text_of(buffer: &Buffer) -> String {
    let row = |cells: &[ratatui::buffer::Cell]| {
        cells.iter().map(ratatui::buffer::Cell::symbol).collect::<String>().trim_end().to_owned()
    };
    buffer.content.chunks(buffer.area.width.max(1).into()).map(row).collect::<Vec<_>>().join("\n")
}
