//! The real terminal: taking it over, waiting on it, and giving it back however the program ends.

use std::io::{self, BufWriter, Write, stdout};
use std::sync::atomic::{AtomicBool, Ordering};
use std::sync::mpsc::{Receiver, Sender};
use std::sync::{Mutex, Once, PoisonError};
use std::time::{Duration, Instant};
use std::{panic, thread};

use crossterm::event::{self, DisableMouseCapture, EnableMouseCapture};
use crossterm::terminal::{self, EnterAlternateScreen, LeaveAlternateScreen};
use crossterm::{cursor, execute, style};
use ratatui::backend::CrosstermBackend;

use crate::app::App;
use crate::job::Event;

static TAKEN: AtomicBool = AtomicBool::new(false);
/// Where keys and signals go. Their threads cannot be ended, so they serve one screen after another.
static LISTENER: Mutex<Option<Sender<Event>>> = Mutex::new(None);

/// Gives the terminal back when dropped.
struct Takeover;

impl Takeover {
    fn begin() -> io::Result<Self> {
        let takeover = Self;
        take()?;
        Ok(takeover)
    }
}

impl Drop for Takeover {
    fn drop(&mut self) {
        give_back();
    }
}

fn take() -> io::Result<()> {
    TAKEN.store(true, Ordering::SeqCst);
    terminal::enable_raw_mode()?;
    execute!(stdout(), EnterAlternateScreen, EnableMouseCapture, cursor::Hide)?;
    execute!(stdout(), terminal::Clear(terminal::ClearType::All))
}

fn give_back() {
    if TAKEN.swap(false, Ordering::SeqCst) {
        // The terminal may be gone, and then there is nothing to restore.
        let _ =
            execute!(stdout(), DisableMouseCapture, style::ResetColor, LeaveAlternateScreen, cursor::Show);
        let _ = terminal::disable_raw_mode();
    }
}

fn send(event: Event) -> bool {
    let listener = LISTENER.lock().unwrap_or_else(PoisonError::into_inner);
    listener.as_ref().is_some_and(|listener| listener.send(event).is_ok())
}

/// Makes a signal that ends the program end its outside programs too.
pub(crate) fn watch_signals() {
    static WATCHER: Once = Once::new();
    WATCHER.call_once(signals::watch);
}

fn listen(sender: Sender<Event>) {
    static THREADS: Once = Once::new();
    *LISTENER.lock().unwrap_or_else(PoisonError::into_inner) = Some(sender);
    THREADS.call_once(|| {
        let print_panic = panic::take_hook();
        panic::set_hook(Box::new(move |panic| {
            give_back();
            print_panic(panic);
        }));
        watch_signals();
        // The first poll begins to listen for resizes, and one just after the first frame must not be missed.
        drop(event::poll(Duration::ZERO));
        thread::spawn(|| {
            while let Ok(event) = event::read() {
                send(Event::Terminal(event));
            }
            send(Event::Stop(None));
        });
    });
}

/// Shows `app` until it closes.
pub(crate) fn run(mut app: App, events: Receiver<Event>) -> io::Result<()> {
    listen(app.context.waker.0.clone());
    let signal = Takeover::begin().and_then(|_takeover| show(&mut app, &events));
    // From here on a signal has its usual effect.
    drop(events);
    let parting = app.close().map(parlour_core::text::printable);
    let warning = app.context.library.warning().map(|warning| format!("warning: {warning}"));
    for line in warning.into_iter().chain(parting) {
        let _ = writeln!(io::stderr(), "{line}");
    }
    drop(app);
    if let Some(signal) = signal? {
        signals::obey(signal);
    }
    Ok(())
}

/// Gives the signal that ended it, if one did.
fn show(app: &mut App, events: &Receiver<Event>) -> io::Result<Option<i32>> {
    let open = || ratatui::Terminal::new(CrosstermBackend::new(BufWriter::with_capacity(1 << 16, stdout())));
    let mut screen = open()?;
    // The first frame does not wait for the disk.
    screen.draw(|frame| app.draw(frame.buffer_mut()))?;
    while app.is_open() && TAKEN.load(Ordering::SeqCst) {
        app.context.now = Instant::now();
        let due = app.tick().into_iter().chain(app.next_look()).min();
        screen.draw(|frame| app.draw(frame.buffer_mut()))?;
        let first = match due {
            Some(due) => events.recv_timeout(due.saturating_duration_since(Instant::now())).ok(),
            None => events.recv().ok(),
        };
        for event in first.into_iter().chain(events.try_iter()) {
            app.context.now = Instant::now();
            match event {
                Event::Stop(signal) => return Ok(signal),
                Event::Terminal(event) if is_suspend(&event) => {
                    give_back();
                    signals::suspend();
                    take()?;
                    screen.swap_buffers();
                }
                Event::Terminal(event) => app.handle(&event),
                Event::Wake => {}
            }
        }
    }
    if app.is_open() { Err(io::Error::other("a background task failed")) } else { Ok(None) }
}

fn is_suspend(event: &event::Event) -> bool {
    let key = event.as_key_press_event().filter(|key| key.modifiers == event::KeyModifiers::CONTROL);
    cfg!(unix) && key.is_some_and(|key| key.code == event::KeyCode::Char('z'))
}

#[cfg(unix)]
mod signals {
    use rustix::process::{Signal, kill_current_process_group};
    use signal_hook::consts::{SIGHUP, SIGINT, SIGQUIT, SIGTERM};
    use signal_hook::iterator::Signals;
    use signal_hook::low_level;

    use super::{Event, send};

    pub(super) fn watch() {
        let Ok(mut signals) = Signals::new([SIGHUP, SIGINT, SIGQUIT, SIGTERM]) else { return };
        std::thread::spawn(move || {
            for signal in signals.forever() {
                if !send(Event::Stop(Some(signal))) {
                    obey(signal);
                }
            }
        });
    }

    /// Ends as `signal` would have ended the program, so that the shell can tell.
    pub(super) fn obey(signal: i32) {
        parlour_arena::kill_programs();
        let _ = low_level::emulate_default_handler(signal);
    }

    /// Stops the whole job, as the terminal would: the shell waits for a script that started this program too.
    pub(super) fn suspend() {
        let _ = kill_current_process_group(Signal::TSTP);
    }
}

/// Elsewhere Ctrl-C arrives as a key, and nothing else can be caught.
#[cfg(not(unix))]
mod signals {
    pub(super) fn watch() {}
    pub(super) fn obey(_signal: i32) {}
    pub(super) fn suspend() {}
}

#[cfg(all(test, unix))]
mod tests {
    use std::io::Read;

    use portable_pty::{CommandBuilder, PtySize, native_pty_system};

    use crate::app::{Context, Next, Screen};
    use crate::canvas::Canvas;
    use crate::input::Input;
    use crate::library::Library;

    const CHILD: &str = "PARLOUR_TEST_PANIC";

    struct Faulty;

    impl Screen for Faulty {
        fn draw(&mut self, _canvas: &mut Canvas) {
            panic!("a fault in a screen");
        }

        fn input(&mut self, _input: Input, _context: &mut Context) -> Next {
            Next::Stay
        }
    }

    /// It runs itself again in a pseudo-terminal, and there it panics.
    #[test]
    fn the_terminal_is_given_back_before_a_panic_is_printed() {
        if std::env::var_os(CHILD).is_some() {
            let library = Library::new(parlour_store::Store::in_memory, None);
            return crate::Terminal::new().show(library, |_| Ok(Faulty)).unwrap();
        }
        let mut command = CommandBuilder::new(std::env::current_exe().unwrap());
        command.args(["before_a_panic_is_printed", "--nocapture"]);
        command.env(CHILD, "1");
        let pair = native_pty_system().openpty(PtySize::default()).unwrap();
        let mut child = pair.slave.spawn_command(command).unwrap();
        drop(pair.slave);
        let mut output = String::new();
        pair.master.try_clone_reader().unwrap().read_to_string(&mut output).unwrap();
        assert!(!child.wait().unwrap().success());
        let (before, _) = output.split_once("a fault in a screen").unwrap();
        assert!(before.contains("\x1b[?1049l\x1b[?25h"), "{output:?}");
        assert!(format!("{:?}", pair.master.get_termios().unwrap().local_flags).contains("ICANON"));
    }
}
