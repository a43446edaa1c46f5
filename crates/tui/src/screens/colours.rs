//! The colours, and the rest of what is remembered about the look.

use parlour_core::Options;
use ratatui::text::Span;

use super::showcase;
use crate::app::{Context, Next, Screen};
use crate::board_view::BoardView;
use crate::canvas::{Canvas, Chrome, Message};
use crate::form::{Choice, Form, Row, cycled};
use crate::input::{Button, Input};
use crate::look::{Paint, Taste};

pub(crate) const TASTE_KEY: &str = "taste";
/// The one game that shows all three colours.
const COLOURFUL_GAME: &str = "four";

pub(crate) struct Colours {
    form: Form,
    sample: Option<BoardView>,
}

impl Colours {
    pub(crate) fn new() -> Self {
        Self { form: Form::default(), sample: showcase::sample(COLOURFUL_GAME, &Options::default()) }
    }
}

fn rows(taste: Taste) -> Vec<Row> {
    let swatch =
        |paint: Paint| Span::styled(format!(" {:<7}", format!("{paint:?}").to_lowercase()), paint.chip());
    vec![
        Row::new("Seat 1", "The first player's colour in Chickapig and Four-in-a-Row.")
            .showing(swatch(taste.players[0])),
        Row::new("Seat 2", "The second player's colour in Chickapig and Four-in-a-Row.")
            .showing(swatch(taste.players[1])),
        Row::new("Board", "The colour of the Four-in-a-Row board.").showing(swatch(taste.board)),
        Row::new("Motion", "Whether tokens fall and pieces slide, or just arrive.")
            .switch(taste.animate)
            .apart(true),
        Row::new("ASCII", "For a font that lacks blocks and shapes.").switch(taste.ascii),
        Row::new("Boxed", "Whether classic Qwirkle has the boxed game's colours and shapes.")
            .switch(taste.boxed),
    ]
}

fn change(taste: &mut Taste, row: usize, change: i32) {
    let taken = [taste.players[0], taste.players[1], taste.board];
    let paint = match row {
        0 | 1 => &mut taste.players[row],
        2 => &mut taste.board,
        3 => return taste.animate ^= true,
        4 => return taste.ascii ^= true,
        _ => return taste.boxed ^= true,
    };
    // No two things share a colour.
    let free: Vec<_> =
        Paint::ALL.into_iter().filter(|other| other == paint || !taken.contains(other)).collect();
    *paint = cycled(&free, paint, change);
}

impl Screen for Colours {
    fn draw(&mut self, canvas: &mut Canvas) {
        let rows = rows(canvas.look.taste);
        let (message, keys) =
            (Message::plain(self.form.about(&rows)), &[Button::CHOOSE, Button::CHANGE, Button::BACK]);
        let area = canvas.chrome(&Chrome { title: "Colours", message, keys, ..Chrome::default() });
        let area = showcase::draw(canvas, area, self.sample.as_mut());
        self.form.draw(canvas, area, &rows);
    }

    fn input(&mut self, input: Input, context: &mut Context) -> Next {
        let taste = &mut context.look.taste;
        match self.form.input(input, rows(*taste).len()) {
            Some(Choice::Open(row)) => change(taste, row, 1),
            Some(Choice::Change(row, by)) => change(taste, row, by),
            None if matches!(input, Input::Esc | Input::Char('c')) => return Next::Back,
            None => return Next::Stay,
        }
        context.library.remember(TASTE_KEY, taste);
        Next::Stay
    }
}
