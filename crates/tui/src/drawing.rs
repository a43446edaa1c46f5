//! What a game's drawing must do, and what it is given.

use std::time::Duration;

use parlour_catalog::AnyView;
use parlour_core::{Game, Seat, View};
use ratatui::text::{Line, Span};

use crate::canvas::{Canvas, Message, Point};
use crate::input::{Button, Input};
use crate::look::Look;

/// A game's board and the keys that work it. It sees only views, and leaves every ruling to the game.
pub(crate) trait Drawing {
    /// How much of `room` the board takes.
    fn size(&self, view: &dyn AnyView, room: Point) -> Point;

    /// Draws the board in the middle of the canvas.
    fn draw(&mut self, canvas: &mut Canvas, stage: &Stage);

    /// The position as ASCII lines.
    fn text(&mut self, stage: &Stage) -> String;

    fn input(&mut self, input: Input, view: &dyn AnyView) -> Reply;

    /// What the person to move should do next.
    fn prompt(&self, view: &dyn AnyView) -> String;

    fn buttons(&self, view: &dyn AnyView) -> Vec<Button>;

    /// Every key and what it does, for the help.
    fn keys(&self) -> &'static [(&'static str, &'static str)];

    /// The game in one line, for the menu.
    fn blurb(&self) -> &'static str {
        ""
    }

    /// What stands beside a seat's name.
    fn badge(&self, seat: Seat, _look: Look) -> Span<'static> {
        Span::raw(format!(" {seat} "))
    }

    /// What the side panel says under the scores.
    fn status(&self, _stage: &Stage, _width: usize) -> Vec<Line<'static>> {
        Vec::new()
    }

    /// What the turn that has just ended did, if its notation does not say.
    fn account(&self, _stage: &Stage) -> Option<String> {
        None
    }

    /// The position has changed.
    fn follow(&mut self, _view: &dyn AnyView) {}

    /// Brings the cursor to where `action` is played.
    fn point_at(&mut self, _action: &str, _view: &dyn AnyView) {}

    /// How long `action` takes to watch.
    fn duration(&self, _action: &str, _view: &dyn AnyView) -> Duration {
        Duration::ZERO
    }

    /// What the last key has left open, when playing by lines.
    fn question(&self, _view: &dyn AnyView) -> Option<String> {
        None
    }

    /// The keys that only change how the board is shown, and so work in a replay too. By lines, each has a word.
    fn switches(&self) -> &'static [Switch] {
        &[]
    }

    /// `text`, with the pieces called what they look like.
    fn reword(&self, text: &str, _view: &dyn AnyView, _look: Look) -> String {
        text.to_owned()
    }

    /// A typed line, with notation for whatever is typed as [`Drawing::text`] prints it.
    fn spell_out(&self, line: &str) -> String {
        line.to_owned()
    }

    /// What is asked for when an [entry](crate::entry) is typed.
    fn entry_question(&self, view: &dyn AnyView) -> String {
        format!("type what happened, like {}:", view.legal().first().map_or("", String::as_str))
    }

    /// The actions that a typed entry stands for.
    fn complete(&self, entry: &str, _view: &dyn AnyView) -> String {
        entry.to_owned()
    }

    /// The legal actions, as paragraphs.
    fn moves(&self, view: &dyn AnyView) -> Vec<String> {
        vec![view.legal().join(" ")]
    }

    /// Whether a line of `w`, `a`, `s`, `d` and `q` is taken as keys when playing by lines.
    fn takes_keys_by_line(&self) -> bool {
        false
    }
}

/// A key that changes how a board is shown.
pub(crate) struct Switch {
    pub(crate) key: char,
    /// What is typed for it by lines, and what that does; `None` if it matters only on a screen.
    pub(crate) word: Option<(&'static str, &'static str)>,
}

/// What there is to draw.
#[derive(Clone, Copy)]
pub(crate) struct Stage<'a> {
    pub(crate) view: &'a dyn AnyView,
    pub(crate) names: &'a [String],
    /// Whether the person at the keys may act now.
    pub(crate) live: bool,
    /// An action on its way in `view`, and how far it has got, from 0 to 1.
    pub(crate) motion: Option<(&'a str, f32)>,
    pub(crate) marks: &'a [Mark],
}

impl<'a> Stage<'a> {
    pub(crate) fn still(view: &'a dyn AnyView, names: &'a [String]) -> Self {
        Self { view, names, live: false, motion: None, marks: &[] }
    }
}

/// An action that is shown on the board without being played.
#[derive(Clone, Debug)]
pub(crate) struct Mark {
    pub(crate) action: String,
    pub(crate) label: String,
    pub(crate) recommended: bool,
}

impl Mark {
    /// Actions to be played in this order.
    pub(crate) fn steps(actions: &[String]) -> Vec<Self> {
        let label = |number: usize| if actions.len() == 1 { "★".to_owned() } else { number.to_string() };
        let step = |(action, number): (&String, _)| Self {
            action: action.clone(),
            label: label(number),
            recommended: true,
        };
        actions.iter().zip(1..).map(step).collect()
    }
}

/// What a drawing made of an input.
pub(crate) enum Reply {
    Ignored,
    Handled,
    Say(Message),
    Play(String),
}

pub(crate) fn typed<G: Game>(view: &dyn AnyView) -> &View<G> {
    view.typed().expect("a drawing is chosen by its game's name")
}

/// The first of `scales`, largest first, whose size fits in `room`; or else the last.
pub(crate) fn largest_that_fits<T: Copy>(scales: &[T], room: Point, size: impl Fn(T) -> Point) -> T {
    let fits = |scale: &&T| size(**scale).0 <= room.0 && size(**scale).1 <= room.1;
    *scales.iter().find(fits).unwrap_or(&scales[scales.len() - 1])
}
