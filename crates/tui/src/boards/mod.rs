//! One drawing for each game. A new game needs one file here and one line in [`drawing`].

mod chickapig;
mod four;
mod qwirkle;
mod words_only;

use std::time::Duration;

use parlour_catalog::AnyView;
use parlour_core::{Game, Seat, View};
use ratatui::text::{Line, Span};

use crate::canvas::{Canvas, Message, Point};
use crate::input::{Button, Input};
use crate::look::Look;

pub(crate) fn drawing(game: &str) -> Box<dyn Drawing> {
    match game {
        parlour_chickapig::Chickapig::NAME => Box::<chickapig::Field>::default(),
        parlour_four::Four::NAME => Box::<four::Rack>::default(),
        parlour_qwirkle::Qwirkle::NAME => Box::<qwirkle::Mat>::default(),
        _ => Box::<words_only::ActionList>::default(),
    }
}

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

    fn buttons(&self, view: &dyn AnyView) -> &'static [Button];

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

    /// Whether the mover's last action is not final yet, and so may be taken back under any house rules.
    fn is_provisional(&self, _view: &dyn AnyView) -> bool {
        false
    }

    /// What the last key has left open, when playing by lines.
    fn question(&self, _view: &dyn AnyView) -> Option<String> {
        None
    }

    /// Whether a line of `w`, `a`, `s`, `d` and `q` is taken as keys when playing by lines.
    fn takes_keys_by_line(&self) -> bool {
        false
    }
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

fn typed<G: Game>(view: &dyn AnyView) -> &View<G> {
    view.typed().expect("a drawing is chosen by its game's name")
}

/// The first of `scales`, largest first, whose size fits in `room`; or else the last.
fn largest_that_fits<T: Copy>(scales: &[T], room: Point, size: impl Fn(T) -> Point) -> T {
    let fits = |scale: &&T| size(**scale).0 <= room.0 && size(**scale).1 <= room.1;
    *scales.iter().find(fits).unwrap_or(&scales[scales.len() - 1])
}
