//! The stack of screens, and what they share. It needs no terminal, so tests drive it directly.

use std::time::Instant;

use crossterm::event::{self as terminal, KeyCode, KeyEventKind, KeyModifiers, MouseButton, MouseEventKind};
use ratatui::buffer::Buffer;
use ratatui::layout::Position;

use crate::canvas::{Canvas, Message, Targets, prose};
use crate::input::{Gesture, Input};
use crate::job::Waker;
use crate::library::{Library, WATCH};
use crate::look::{Look, PLAIN};

/// Screens are laid out for 80 by 24, and still work in this.
const SMALLEST: (u16, u16) = (76, 22);

pub(crate) struct Context {
    pub(crate) library: Library,
    pub(crate) look: Look,
    pub(crate) now: Instant,
    pub(crate) waker: Waker,
    pub(crate) threads: usize,
}

/// Where an input leads.
pub(crate) enum Next {
    Stay,
    Open(Box<dyn Screen>),
    Replace(Box<dyn Screen>),
    Back,
}

impl Next {
    pub(crate) fn open(screen: impl Screen + 'static) -> Self {
        Self::Open(Box::new(screen))
    }

    /// Stays, with the reason in `problem`, if the way on has failed.
    pub(crate) fn or_tell(next: Result<Self, crate::Error>, problem: &mut Option<Message>) -> Self {
        *problem = next.as_ref().err().map(Message::refusal);
        next.unwrap_or(Self::Stay)
    }
}

pub(crate) trait Screen {
    fn draw(&mut self, canvas: &mut Canvas);

    fn input(&mut self, input: Input, context: &mut Context) -> Next;

    /// Does what is due, and says when to be called again. `None` is only after an input or a job's report.
    fn tick(&mut self, _context: &mut Context) -> Option<Instant> {
        None
    }

    /// The screen above this one has closed.
    fn resume(&mut self, _context: &mut Context) {}

    /// Whether letters are text now, and not commands.
    fn is_typing(&self) -> bool {
        false
    }

    /// Whether it follows the time or other programs, and so needs a tick every now and then.
    fn watches(&self) -> bool {
        false
    }

    /// Whether its ticks go on under another screen, as those of a game with a running clock must.
    fn runs_on(&self) -> bool {
        false
    }

    /// The screen is being closed. Gives what to leave in the terminal if the program ends now.
    fn close(&mut self, _context: &mut Context) -> Option<String> {
        None
    }
}

pub(crate) struct App {
    screens: Vec<Box<dyn Screen>>,
    targets: Targets,
    too_small: bool,
    parting: Option<String>,
    pub(crate) context: Context,
}

impl App {
    pub(crate) fn new(first: Box<dyn Screen>, context: Context) -> Self {
        Self { screens: vec![first], targets: Targets::default(), too_small: false, parting: None, context }
    }

    pub(crate) fn is_open(&self) -> bool {
        !self.screens.is_empty()
    }

    /// Closes every screen, and gives what the last game has to say.
    pub(crate) fn close(&mut self) -> Option<&str> {
        let parting = self
            .screens
            .drain(..)
            .filter_map(|mut screen| screen.close(&mut self.context))
            .fold(None, |_, last| Some(last));
        self.parting = parting.or(self.parting.take());
        self.parting.as_deref()
    }

    pub(crate) fn tick(&mut self) -> Option<Instant> {
        let (top, covered) = self.screens.split_last_mut()?;
        let awake = covered.iter_mut().filter(|screen| screen.runs_on()).chain([top]);
        awake.filter_map(|screen| screen.tick(&mut self.context)).min()
    }

    /// When to tick again though nothing is due.
    pub(crate) fn next_look(&self) -> Option<Instant> {
        let watches = self.screens.last()?.watches() || self.screens.iter().any(|screen| screen.runs_on());
        watches.then(|| self.context.now + WATCH)
    }

    pub(crate) fn draw(&mut self, buffer: &mut Buffer) {
        let area = buffer.area;
        let mut canvas = Canvas::new(buffer, self.context.look, self.context.now);
        self.too_small = area.width < SMALLEST.0 || area.height < SMALLEST.1;
        if self.too_small {
            let text = format!(
                "This window is too small: {}x{}. Make it 80x24, or press Ctrl-C and use --plain.",
                area.width, area.height
            );
            canvas.put_lines(area, &prose(&text, area.width.into(), PLAIN));
        } else if let Some(screen) = self.screens.last_mut() {
            screen.draw(&mut canvas);
        }
        self.targets = canvas.finish();
    }

    pub(crate) fn handle(&mut self, event: &terminal::Event) {
        let input = match event {
            terminal::Event::Key(key) if key.kind == KeyEventKind::Release => None,
            // AltGr arrives as Control with Alt.
            terminal::Event::Key(key) if key.modifiers == KeyModifiers::CONTROL => match key.code {
                KeyCode::Char('c' | 'd') => {
                    self.close();
                    None
                }
                KeyCode::Char('h') => Some(Input::Backspace),
                KeyCode::Char('j') => Some(Input::Enter),
                _ => None,
            },
            terminal::Event::Key(key) => Input::from_key(*key),
            terminal::Event::Mouse(mouse) => self.pointed(mouse.kind, Position::new(mouse.column, mouse.row)),
            _ => None,
        };
        if let Some(input) = input.filter(|&input| !self.too_small || input == Input::Esc) {
            self.input(input);
        }
    }

    fn pointed(&self, kind: MouseEventKind, at: Position) -> Option<Input> {
        let gesture = match kind {
            MouseEventKind::Moved => Gesture::Hover,
            MouseEventKind::Down(MouseButton::Left) => Gesture::Press,
            MouseEventKind::Drag(MouseButton::Left) => Gesture::Drag,
            MouseEventKind::Up(MouseButton::Left) => Gesture::Release,
            MouseEventKind::ScrollUp => return Some(Input::Wheel(-1)),
            MouseEventKind::ScrollDown => return Some(Input::Wheel(1)),
            _ => return None,
        };
        self.targets.input(gesture, at)
    }

    fn input(&mut self, input: Input) {
        let Some(screen) = self.screens.last_mut() else { return };
        let input = if screen.is_typing() { input } else { input.as_command() };
        match screen.input(input, &mut self.context) {
            Next::Stay => return,
            Next::Open(next) => self.screens.push(next),
            Next::Replace(next) => *screen = next,
            Next::Back => {
                self.parting = self
                    .screens
                    .pop()
                    .and_then(|mut screen| screen.close(&mut self.context))
                    .or(self.parting.take());
                if let Some(screen) = self.screens.last_mut() {
                    screen.resume(&mut self.context);
                }
            }
        }
        self.targets = Targets::default();
    }
}
