//! The keys and the rules.

use ratatui::text::{Line, Span};

use crate::app::{Context, Next, Screen};
use crate::canvas::{Canvas, Chrome, fitted, page, prose};
use crate::input::{Button, Input};
use crate::look::{ACCENT, BOLD, PLAIN};
use crate::words;

const WIDTH: u16 = 78;
const KEY_WIDTH: usize = 17;

pub(crate) struct Help {
    game: &'static str,
    keys: Vec<(&'static str, &'static str)>,
    shows_rules: bool,
    scrolled: usize,
    last: usize,
}

impl Help {
    pub(crate) fn new(game: &'static str, keys: &[&[(&'static str, &'static str)]]) -> Self {
        Self { game, keys: keys.concat(), shows_rules: false, scrolled: 0, last: 0 }
    }

    pub(crate) fn at_rules(self) -> Self {
        Self { shows_rules: true, ..self }
    }

    fn key_lines(&self, width: usize) -> Vec<Line<'static>> {
        let mut lines = vec![Line::styled("Keys", ACCENT), Line::default()];
        for (key, meaning) in &self.keys {
            for (row, mut line) in prose(meaning, width - KEY_WIDTH, PLAIN).into_iter().enumerate() {
                line.spans.insert(0, Span::styled(fitted(if row == 0 { key } else { "" }, KEY_WIDTH), BOLD));
                lines.push(line);
            }
        }
        lines.push(Line::default());
        lines
    }
}

/// The little Markdown that rules use: headings, lists, tables and pictures.
fn rendered(markdown: &str, width: usize) -> Vec<Line<'static>> {
    let mut blocks: Vec<(String, bool)> = Vec::new();
    let mut is_fenced = false;
    for line in markdown.lines() {
        let is_verbatim = is_fenced || line.starts_with('|');
        let continues = !is_verbatim && !line.is_empty() && !line.starts_with(['#', '-']);
        match blocks.last_mut() {
            _ if line.starts_with("```") => is_fenced = !is_fenced,
            Some((block, false)) if continues && !block.is_empty() => {
                *block = format!("{block} {}", line.trim());
            }
            _ => blocks.push((line.to_owned(), is_verbatim)),
        }
    }
    let lines = blocks.into_iter().flat_map(|(block, is_verbatim)| {
        let text = block.replace("**", "").replace('`', "");
        match text.strip_prefix("- ") {
            _ if is_verbatim => vec![Line::raw(block.replace('`', "'"))],
            Some(item) => {
                let options = textwrap::Options::new(width).initial_indent("- ").subsequent_indent("  ");
                textwrap::wrap(item, options).into_iter().map(|line| Line::raw(line.into_owned())).collect()
            }
            None if text.starts_with('#') => prose(text.trim_start_matches(['#', ' ']), width, ACCENT),
            None => prose(&text, width, PLAIN),
        }
    });
    lines.collect()
}

impl Screen for Help {
    fn draw(&mut self, canvas: &mut Canvas) {
        let jump = Button::new("Tab", if self.shows_rules { "Keys" } else { "Rules" });
        let (title, keys) = (
            format!("{}: keys and rules", words::title(self.game)),
            [Button::new("↑ ↓", "Scroll"), jump, Button::BACK],
        );
        let mut area =
            page(canvas.chrome(&Chrome { title: &title, keys: &keys, ..Chrome::default() }), WIDTH);
        area.height += 1;
        let mut lines = if self.shows_rules { Vec::new() } else { self.key_lines(area.width.into()) };
        lines.extend(rendered(
            parlour_catalog::game(self.game).map_or("", |game| game.rules()),
            area.width.into(),
        ));
        self.last = lines.len().saturating_sub(area.height.into());
        self.scrolled = self.scrolled.min(self.last);
        canvas.put_lines(area, &lines[self.scrolled..]);
        if self.scrolled < self.last {
            canvas.put((i32::from(area.right()) - 6, canvas.size().1 - 1), "more ↓", ACCENT);
        }
    }

    fn input(&mut self, input: Input, _context: &mut Context) -> Next {
        match input {
            Input::Esc | Input::Char('?') => return Next::Back,
            Input::Tab => (self.shows_rules, self.scrolled) = (!self.shows_rules, 0),
            Input::Enter => self.scrolled = Input::PageDown.scroll(self.scrolled, self.last).unwrap_or(0),
            _ => self.scrolled = input.scroll(self.scrolled, self.last).unwrap_or(self.scrolled),
        }
        Next::Stay
    }
}
