//! Runs the built program with a data folder of its own.

use std::io::Write;
use std::path::Path;
use std::process::{Command, Stdio};

use tempfile::TempDir;

/// `.ci/check-platforms` names a script that starts it in an emulator.
pub(crate) const PARLOUR: &str = match option_env!("PARLOUR_UNDER_TEST") {
    Some(script) => script,
    None => env!("CARGO_BIN_EXE_parlour"),
};

/// An empty folder that is both the working folder and `PARLOUR_HOME`.
pub(crate) struct Home(TempDir);

pub(crate) struct Finished {
    pub(crate) code: Option<i32>,
    pub(crate) out: String,
    pub(crate) err: String,
}

impl Home {
    pub(crate) fn new() -> Self {
        Self(TempDir::new().unwrap())
    }

    pub(crate) fn path(&self) -> &Path {
        self.0.path()
    }

    pub(crate) fn command(&self, args: &[&str]) -> Command {
        let mut command = Command::new(PARLOUR);
        command.args(args).current_dir(self.path()).env("PARLOUR_HOME", self.path());
        command.stdin(Stdio::piped()).stdout(Stdio::piped()).stderr(Stdio::piped());
        command
    }

    pub(crate) fn run(&self, args: &[&str], input: impl AsRef<[u8]>) -> Finished {
        let mut child = self.command(args).spawn().unwrap();
        let (mut stdin, input) = (child.stdin.take().unwrap(), input.as_ref().to_vec());
        // The program may well stop reading early.
        let feeder = std::thread::spawn(move || drop(stdin.write_all(&input)));
        let output = child.wait_with_output().unwrap();
        feeder.join().unwrap();
        let text = |bytes| String::from_utf8(bytes).unwrap();
        Finished { code: output.status.code(), out: text(output.stdout), err: text(output.stderr) }
    }
}

/// Runs one command in a new home.
pub(crate) fn parlour(args: &[&str], input: impl AsRef<[u8]>) -> Finished {
    Home::new().run(args, input)
}

impl Finished {
    /// The standard output of a run that succeeded.
    #[track_caller]
    pub(crate) fn ok(self) -> String {
        assert_eq!(self.code, Some(0), "{}{}", self.out, self.err);
        self.out
    }

    /// The standard output of a run that succeeded, as JSON.
    #[track_caller]
    pub(crate) fn json(self) -> serde_json::Value {
        serde_json::from_str(&self.ok()).unwrap()
    }

    /// Checks that the run failed with `code` and said `cause`.
    #[track_caller]
    pub(crate) fn refused(&self, code: i32, cause: &str) {
        assert_eq!(self.code, Some(code), "{}{}", self.out, self.err);
        assert!(self.err.contains(cause), "expected {cause:?} in {:?}", self.err);
    }
}
