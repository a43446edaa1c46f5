//! A stored game, step by step.

use std::time::{Duration, Instant};

use parlour_core::Record;

use super::help::Help;
use crate::app::{Context, Next, Screen};
use crate::canvas::{Canvas, Chrome, Message};
use crate::input::{Button, Input};
use crate::reel::Reel;
use crate::tableau::Tableau;
use crate::{Error, words};

const PACE: Duration = Duration::from_millis(900);
const KEYS: &[(&str, &str)] = &[
    ("a d, left right", "One action back or on"),
    ("w s, up down", "One turn back or on"),
    ("Home, End", "The start, the end"),
    ("Enter, Space", "Play the game through, or stop"),
    ("Esc", "Leave"),
];

pub(crate) struct Replay {
    reel: Reel,
    tableau: Tableau,
    /// When the next action is due, while the game plays itself.
    due: Option<Instant>,
}

impl Replay {
    pub(crate) fn new(record: &Record) -> Result<Self, Error> {
        let reel = Reel::new(record)?;
        Ok(Self { tableau: reel.tableau(), reel, due: None })
    }

    fn go_to(&mut self, place: usize, context: &Context) {
        let from = self.reel.place();
        self.reel.wind_to(place);
        if self.reel.place() == from + 1 {
            self.tableau.advance(self.reel.view(), context);
        } else {
            self.tableau.show(self.reel.view());
        }
    }
}

impl Screen for Replay {
    fn draw(&mut self, canvas: &mut Canvas) {
        let title = format!("{}: replay", words::title(self.reel.game()));
        let corner = format!("{} of {}", self.reel.place(), self.reel.last_place());
        let message = self.tableau.result().unwrap_or_else(|| Message::plain(self.reel.caption()));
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
        self.tableau.draw(canvas, area, false);
    }

    fn input(&mut self, input: Input, context: &mut Context) -> Next {
        let (place, last) = (self.reel.place(), self.reel.last_place());
        let target = match input {
            Input::Left | Input::Backspace | Input::Wheel(..0) => place.saturating_sub(1),
            Input::Right | Input::Wheel(_) => place + 1,
            Input::Up | Input::Down => self.reel.next_turn(input == Input::Down),
            Input::Enter => {
                self.due = self.due.xor(Some(context.now));
                if place == last {
                    self.go_to(0, context);
                }
                return Next::Stay;
            }
            Input::Char('z') => {
                return {
                    self.tableau.input(input);
                    Next::Stay
                };
            }
            Input::Char('?') => return Next::open(Help::new(self.reel.game(), &[KEYS])),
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
            self.go_to(self.reel.place() + 1, context);
            self.due = (self.reel.place() < self.reel.last_place()).then(|| context.now + PACE);
        }
        self.tableau.tick(context.now).or(self.due)
    }
}
