//! A stored game, step by step.

use std::time::{Duration, Instant};

use super::help::Help;
use crate::app::{Context, Next, Screen};
use crate::board_view::BoardView;
use crate::canvas::{Canvas, Chrome, Message};
use crate::input::{Button, Input};
use crate::playback::Playback;
use crate::words;

const PACE: Duration = Duration::from_millis(900);
const KEYS: &[(&str, &str)] = &[
    ("a d, left right", "One action back or on"),
    ("w s, up down", "One turn back or on"),
    ("Home, End", "The start, the end"),
    ("Enter, Space", "Play the game through, or stop"),
    ("Esc", "Leave"),
];

pub(crate) struct Replay {
    playback: Playback,
    board: BoardView,
    /// When the next action is due, while the game plays itself.
    due: Option<Instant>,
}

impl Replay {
    pub(crate) fn new(playback: Playback) -> Self {
        Self { board: playback.board(), playback, due: None }
    }

    fn go_to(&mut self, place: usize, context: &Context) {
        let from = self.playback.place();
        self.playback.wind_to(place);
        if self.playback.place() == from + 1 {
            self.board.advance(self.playback.view(), context);
        } else {
            self.board.show(self.playback.view());
        }
    }
}

impl Screen for Replay {
    fn draw(&mut self, canvas: &mut Canvas) {
        let title = format!("{}: replay", words::title(self.playback.game()));
        let corner = format!("{} of {}", self.playback.place(), self.playback.last_place());
        let message = self.board.result().unwrap_or_else(|| Message::plain(self.playback.caption()));
        let play = Button::new("Enter", if self.due.is_some() { "Stop" } else { "Play" });
        let upper_keys = &[
            Button::new("←", "Back"),
            Button::new("→", "On"),
            Button::new("↑ ↓", "By turns"),
            Button::new("Home", "Start"),
            Button::new("End", "End"),
        ];
        let area = canvas.chrome(&Chrome {
            title: &title,
            corner: &corner,
            message,
            upper_keys,
            keys: &[play, Button::HELP, Button::LEAVE],
        });
        self.board.draw(canvas, area, false);
    }

    fn input(&mut self, input: Input, context: &mut Context) -> Next {
        let (place, last) = (self.playback.place(), self.playback.last_place());
        let target = match input {
            Input::Left | Input::Backspace | Input::Wheel(..0) => place.saturating_sub(1),
            Input::Right | Input::Wheel(_) => place + 1,
            Input::Up | Input::Down => self.playback.next_turn(input == Input::Down),
            Input::Enter => {
                self.due = self.due.xor(Some(context.now));
                if place == last {
                    self.go_to(0, context);
                }
                return Next::Stay;
            }
            _ if self.board.switch(input) => return Next::Stay,
            Input::Char('?') => return Next::open(Help::new(self.playback.game(), &[KEYS])),
            Input::Esc => return Next::Back,
            _ => match input.scroll(place, last) {
                Some(target) => target,
                None => return Next::Stay,
            },
        };
        self.due = None;
        self.go_to(target, context);
        Next::Stay
    }

    fn tick(&mut self, context: &mut Context) -> Option<Instant> {
        if self.due.is_some_and(|due| due <= context.now) {
            self.go_to(self.playback.place() + 1, context);
            self.due = (self.playback.place() < self.playback.last_place()).then(|| context.now + PACE);
        }
        self.board.tick(context.now).or(self.due)
    }
}
