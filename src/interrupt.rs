//! Ctrl-C and its kin, for the commands that must wind up first.

use std::io::{self, IsTerminal};
use std::time::Duration;
use std::{process, thread};

use parlour_core::Stop;
use signal_hook::consts::TERM_SIGNALS;

const EXIT_CODE: i32 = 130;
const POLL: Duration = Duration::from_millis(50);
/// The time that a command has to wind up and report.
const WIND_UP: Duration = Duration::from_secs(10);

/// A flag that a signal raises. Every outside program is then killed.
pub(crate) fn watch() -> io::Result<Stop> {
    on_signal(parlour_arena::kill_programs)
}

/// A flag that a signal raises. `wind_up` is then called on another thread.
pub(crate) fn on_signal(wind_up: impl FnOnce() + Send + 'static) -> io::Result<Stop> {
    let stop = Stop::default();
    for &signal in TERM_SIGNALS {
        signal_hook::flag::register(signal, stop.flag())?;
    }
    // Under `nohup`, which leaves no terminal, a hang-up must stay ignored.
    if io::stderr().is_terminal() {
        #[cfg(unix)]
        signal_hook::flag::register(signal_hook::consts::SIGHUP, stop.flag())?;
    }
    let watched = stop.clone();
    thread::Builder::new().spawn(move || {
        while !watched.is_raised() {
            thread::sleep(POLL);
        }
        wind_up();
        thread::sleep(WIND_UP);
        exit();
    })?;
    Ok(stop)
}

/// Ends a command that was interrupted.
pub(crate) fn exit() -> ! {
    process::exit(EXIT_CODE)
}
