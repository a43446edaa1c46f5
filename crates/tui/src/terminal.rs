//! The ways in.

use std::io::{self, IsTerminal, stdin, stdout};
use std::sync::mpsc;
use std::time::Instant;

use parlour_catalog::AnyTable;
use parlour_catalog::Puzzle;
use parlour_core::{Record, Seat};
use parlour_sitting::Student;
use parlour_store::{GameId, Store};

use crate::app::{App, Context, Screen};
use crate::job::Waker;
use crate::library::Library;
use crate::look::Look;
use crate::plain::{self, Console};
use crate::playback::Playback;
use crate::screens::analysis::AnalysisBoard;
use crate::screens::colours::TASTE_KEY;
use crate::screens::menu::Menu;
use crate::screens::play::Play;
use crate::screens::puzzle::PuzzleScreen;
use crate::screens::replay::Replay;
use crate::screens::review::ReviewScreen;
use crate::session::Session;
use crate::{Error, Setup, tty};

/// The user's terminal. Games are kept in the [default store](Store::open_default).
///
/// Once a screen has been opened, keys are read by a thread that lasts as long as the program.
#[derive(Clone, Debug)]
pub struct Terminal {
    plain: bool,
    ascii: bool,
    threads: usize,
    seed: Option<u64>,
}

impl Default for Terminal {
    fn default() -> Self {
        Self::new()
    }
}

impl Terminal {
    /// Full screens, if standard input and output are a terminal that can show them.
    pub fn new() -> Self {
        let is_dumb = std::env::var_os("TERM").is_some_and(|term| term == "dumb");
        Self {
            plain: is_dumb || !stdin().is_terminal() || !stdout().is_terminal(),
            ascii: false,
            threads: 1,
            seed: None,
        }
    }

    /// Lines in place of screens, if `plain`.
    #[must_use]
    pub fn with_plain(self, plain: bool) -> Self {
        Self { plain: self.plain || plain, ..self }
    }

    /// Nothing but ASCII on the screens, if `ascii`.
    #[must_use]
    pub fn with_ascii(self, ascii: bool) -> Self {
        Self { ascii, ..self }
    }

    /// The threads for a simulation.
    #[must_use]
    pub fn with_threads(self, threads: usize) -> Self {
        Self { threads: threads.max(1), ..self }
    }

    /// The seed for whatever is started from the menu.
    #[must_use]
    pub fn with_seed(self, seed: Option<u64>) -> Self {
        Self { seed, ..self }
    }

    /// Whether it works by lines.
    pub fn is_plain(&self) -> bool {
        self.plain
    }

    /// Opens the menu.
    pub fn menu(&self) -> Result<(), Error> {
        if self.plain {
            return plain::menu(&mut self.library(), &mut Console::new());
        }
        self.show(self.library(), |context| Ok(Menu::new(context)))
    }

    /// Plays a new game.
    pub fn play(&self, setup: Setup) -> Result<(), Error> {
        self.sit_down(|library| Session::begin(setup, library))
    }

    /// Plays on in a stored game. An outside program is started only if a [`Setup`] named it for this game.
    pub fn resume(&self, id: GameId) -> Result<(), Error> {
        self.sit_down(|library| Session::resume(id, library))
    }

    /// Plays on from a record, as a new stored game. No program that it names is started.
    pub fn resume_record(&self, record: &Record) -> Result<(), Error> {
        self.sit_down(|library| Session::adopt(record, false, library.now()))
    }

    /// Steps through a game. While it has secrets, this shows only those of `viewer`.
    pub fn replay(&self, record: &Record, viewer: Option<Seat>) -> Result<(), Error> {
        let playback = Playback::new(record, viewer)?;
        if self.plain {
            return Ok(plain::replay(playback, &mut Console::new())?);
        }
        self.show(self.library(), |_| Ok(Replay::new(playback)))
    }

    /// Opens the coach's review of a game, as `viewer` may see it. This needs a screen; see [`Terminal::is_plain`].
    pub fn review(
        &self,
        record: &Record,
        viewer: Option<Seat>,
        student: Option<Student>,
    ) -> Result<(), Error> {
        self.screen_only()?.show(self.library(), |context| {
            ReviewScreen::new(record.clone(), viewer, student, Play::open, context)
        })
    }

    /// Opens the analysis board at the position of `table`. This needs a screen; see [`Terminal::is_plain`].
    pub fn analyse(&self, table: &dyn AnyTable) -> Result<(), Error> {
        self.screen_only()?.show(self.library(), |context| AnalysisBoard::at(table, context))
    }

    /// Opens a puzzle. This needs a screen; see [`Terminal::is_plain`].
    pub fn puzzle(&self, puzzle: Puzzle) -> Result<(), Error> {
        self.screen_only()?.show(self.library(), |_| Ok(PuzzleScreen::new(puzzle)))
    }

    fn library(&self) -> Library {
        Library::new(Store::open_default, self.seed)
    }

    fn screen_only(&self) -> io::Result<&Self> {
        if self.plain { Err(io::Error::other("this needs a full screen")) } else { Ok(self) }
    }

    fn sit_down(&self, open: impl FnOnce(&mut Library) -> Result<Session, Error>) -> Result<(), Error> {
        let mut library = self.library();
        let session = open(&mut library)?;
        if self.plain {
            if !session.sitting().terms().engines().programs.is_empty() {
                tty::watch_signals();
            }
            return plain::play(session, &mut library, &mut Console::new());
        }
        self.show(library, |_| Ok(Play::new(session)))
    }

    pub(crate) fn show<S: Screen + 'static>(
        &self,
        mut library: Library,
        open: impl FnOnce(&mut Context) -> Result<S, Error>,
    ) -> Result<(), Error> {
        let (sender, events) = mpsc::channel();
        let look = Look::from_environment(library.recall(TASTE_KEY).unwrap_or_default(), self.ascii);
        let mut context =
            Context { library, look, now: Instant::now(), waker: Waker(sender), threads: self.threads };
        let first = Box::new(open(&mut context)?);
        Ok(tty::run(App::new(first, context), events)?)
    }
}
