//! The screens, driven by keys and clicks against a store in memory and a clock that the test winds.

mod chickapig;
mod coach;
mod four;
mod menu;
mod qwirkle;
mod table;
mod terminal;

use std::cell::Cell;
use std::sync::mpsc::{self, Receiver};
use std::time::{Duration, Instant};

use crossterm::event::{
    Event as TerminalEvent, KeyCode, KeyModifiers, MouseButton, MouseEvent, MouseEventKind,
};
use parlour_core::{Options, Record};
use parlour_store::{Store, StoreError};
use ratatui::buffer::Buffer;
use ratatui::layout::Rect;

use crate::Setup;
use crate::app::{App, Context, Screen};
use crate::canvas::text_of;
use crate::job::{Event, Waker};
use crate::library::Library;
use crate::look::Look;
use crate::screens::menu::Menu;
use crate::screens::play::Play;
use crate::session::Session;

const SEED: u64 = 3;
const PATIENCE: Duration = Duration::from_mins(2);
const PRESS: MouseEventKind = MouseEventKind::Down(MouseButton::Left);
const DRAG: MouseEventKind = MouseEventKind::Drag(MouseButton::Left);
const RELEASE: MouseEventKind = MouseEventKind::Up(MouseButton::Left);

thread_local!(static CLOCK: Cell<u64> = Cell::new(parlour_store::now()));

/// `words` are a game, its seats and its options.
fn setup(words: &str) -> Setup {
    let (options, seats): (Vec<_>, Vec<_>) =
        words.split(' ').map(String::from).partition(|word| word.contains('='));
    let game = parlour_catalog::game(&seats[0]).unwrap();
    Setup::new(game, &Options::parse(options).unwrap(), &seats[1..], SEED).unwrap()
}

struct Driver {
    app: App,
    events: Receiver<Event>,
    size: (u16, u16),
}

impl Driver {
    fn with_store<S: Screen + 'static>(
        store: fn() -> Result<Store, StoreError>,
        open: impl FnOnce(&mut Context) -> S,
    ) -> Self {
        let (sender, events) = mpsc::channel();
        let (mut library, look, waker) = (Library::new(store, Some(SEED)), Look::default(), Waker(sender));
        library.clock = || CLOCK.get();
        let mut context = Context { library, look, now: Instant::now(), waker, threads: 1 };
        let mut driver =
            Self { app: App::new(Box::new(open(&mut context)), context), events, size: (80, 24) };
        driver.screen();
        driver
    }

    fn open<S: Screen + 'static>(open: impl FnOnce(&mut Context) -> S) -> Self {
        Self::with_store(Store::in_memory, open)
    }

    fn menu() -> Self {
        Self::open(Menu::new)
    }

    fn seated(setup: Setup) -> Self {
        Self::open(|context| Play::new(Session::begin(setup, &mut context.library).unwrap()))
    }

    fn play(words: &str, from: &str) -> Self {
        Self::seated(setup(words).starting_from(from).unwrap())
    }

    fn frame(&mut self) -> Buffer {
        self.app.tick();
        let mut buffer = Buffer::empty(Rect::new(0, 0, self.size.0, self.size.1));
        self.app.draw(&mut buffer);
        buffer
    }

    /// The screen at this instant.
    fn screen(&mut self) -> String {
        text_of(&self.frame())
    }

    fn wait(&mut self, time: Duration) -> &mut Self {
        self.app.context.now += time;
        CLOCK.set(CLOCK.get() + time.as_millis() as u64);
        self
    }

    /// Lets time pass, and jobs report, until the screen shows `text`.
    #[track_caller]
    fn until(&mut self, text: &str) -> String {
        loop {
            let due = self.app.tick();
            let screen = self.screen();
            match due {
                _ if screen.contains(text) => return screen,
                Some(due) => self.app.context.now = due,
                None => assert!(self.events.recv_timeout(PATIENCE).is_ok(), "no {text:?} in\n{screen}"),
            }
        }
    }

    /// Checks the screen once nothing moves.
    #[track_caller]
    fn sees(&mut self, text: &str) -> &mut Self {
        let screen = self.settled();
        assert!(screen.contains(text), "no {text:?} in\n{screen}");
        self
    }

    fn settled(&mut self) -> String {
        self.wait(Duration::from_secs(2)).screen()
    }

    fn press(&mut self, key: KeyCode) -> &mut Self {
        self.app.handle(&TerminalEvent::Key(key.into()));
        self.frame();
        self
    }

    fn keys(&mut self, keys: &str) -> &mut Self {
        for key in keys.chars() {
            self.press(match key {
                '\n' => KeyCode::Enter,
                '\t' => KeyCode::Tab,
                '\x1b' => KeyCode::Esc,
                _ => KeyCode::Char(key),
            });
        }
        self
    }

    /// The column and row where `text` first begins.
    #[track_caller]
    fn find(&mut self, text: &str) -> (u16, u16) {
        let screen = self.screen();
        let place = |(line, row): (&str, u16)| Some((line[..line.find(text)?].chars().count() as u16, row));
        let Some(place) = screen.lines().zip(0..).find_map(place) else { panic!("no {text:?} in\n{screen}") };
        place
    }

    fn mouse(&mut self, kind: MouseEventKind, (column, row): (u16, u16)) -> &mut Self {
        self.app.handle(&TerminalEvent::Mouse(MouseEvent {
            kind,
            column,
            row,
            modifiers: KeyModifiers::NONE,
        }));
        self.frame();
        self
    }

    #[track_caller]
    fn click(&mut self, text: &str) -> &mut Self {
        let place = self.find(text);
        self.mouse(PRESS, place).mouse(RELEASE, place)
    }

    /// The latest game in the store.
    fn stored(&mut self) -> Record {
        let store = self.app.context.library.store().unwrap();
        let id = store.games(1).unwrap()[0].id;
        store.record(id).unwrap()
    }
}
