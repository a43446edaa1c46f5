//! How a command's failure reaches the user: 1 for bad data, 2 for bad usage, nothing for a closed pipe.

use std::fmt::Display;
use std::io::{self, Write};
use std::path::Path;

use parlour_core::text::printable;
use thiserror::Error;

#[derive(Debug, Error)]
#[error("{0}")]
struct Usage(String);

/// Bad data that the command has already reported, line by line.
#[derive(Debug, Error)]
#[error("some input was refused")]
pub(crate) struct AlreadyReported;

/// A mistake in the command line itself.
pub(crate) fn usage(message: impl Display) -> anyhow::Error {
    Usage(message.to_string()).into()
}

/// Writes a line to standard error, which may be closed. Control characters in it are spelled out.
pub(crate) fn tell(message: impl Display) {
    let lines: Vec<_> = message.to_string().split('\n').map(printable).collect();
    let _ = writeln!(io::stderr(), "{}", lines.join("\n"));
}

/// A path as it may be printed.
pub(crate) fn shown(path: &Path) -> String {
    printable(&path.display().to_string())
}

pub(crate) fn exit_code(result: anyhow::Result<()>) -> u8 {
    let Err(error) = result else { return 0 };
    let io_errors = error.chain().filter_map(|cause| cause.downcast_ref::<io::Error>());
    if io_errors.map(io::Error::kind).any(|kind| kind == io::ErrorKind::BrokenPipe) {
        return 0;
    }
    if !error.is::<AlreadyReported>() {
        tell(format_args!("error: {error:#}"));
    }
    if error.is::<Usage>() { 2 } else { 1 }
}
