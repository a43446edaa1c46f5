//! What to run for a program, from the text after its colon.

use std::env;
use std::ffi::OsString;
use std::io::{self, ErrorKind};
use std::path::{Path, PathBuf};
use std::process::Command;

use super::submission::Submission;
use crate::error::OpponentError;

/// The variable that names the interpreter for Python files.
const PYTHON: &str = "PARLOUR_PYTHON";
/// On Windows, `python3` is often only a link to the shop.
const USUAL_PYTHONS: [&str; 2] = if cfg!(windows) { ["python", "py"] } else { ["python3", "python"] };
/// The variable that carries the host script, since not every launcher passes on an argument of many lines.
const HOST: &str = "PARLOUR_PYTHON_HOST";
/// Stands for a backslash while a Windows command is split. No file name there can hold it.
const BACKSLASH: &str = "\u{1}";

#[derive(Clone, Debug)]
pub(crate) enum Launch {
    /// A command's words, of which there is at least one.
    Command(Vec<String>),
    /// A Python file with a function `choose`.
    Python(PathBuf),
    Kaggle(Submission),
}

impl Launch {
    pub(crate) fn words(text: &str) -> Result<Vec<String>, OpponentError> {
        let words = split(text, cfg!(windows)).ok_or_else(|| OpponentError::OpenQuote(text.to_owned()))?;
        if words.is_empty() { Err(OpponentError::NoCommand) } else { Ok(words) }
    }

    pub(crate) fn python(text: &str) -> Result<Self, OpponentError> {
        file_named(text).map(Self::Python)
    }

    pub(crate) fn kaggle(text: &str) -> Result<Self, OpponentError> {
        file_named(text).map(Submission::at).map(Self::Kaggle)
    }

    /// The command to spawn, if all that it names is there.
    pub(crate) fn find(&self) -> Result<Command, OpponentError> {
        match self {
            Self::Command(words) => {
                let missing =
                    || self.refusal(io::Error::new(ErrorKind::NotFound, "there is no such executable"));
                let mut command = Command::new(executable(words[0].as_ref()).ok_or_else(missing)?);
                command.args(&words[1..]);
                Ok(command)
            }
            Self::Python(file) => hosted("py", file),
            Self::Kaggle(submission) => {
                let refused = |reason| OpponentError::Submission { path: submission.path.clone(), reason };
                hosted("kaggle", &submission.main_file().map_err(refused)?)
            }
        }
    }

    /// The error for a start that the system refused.
    pub(crate) fn refusal(&self, reason: io::Error) -> OpponentError {
        let program = match self {
            Self::Command(words) => words[0].clone(),
            Self::Python(_) | Self::Kaggle(_) => "python".to_owned(),
        };
        OpponentError::Start { program, reason }
    }
}

/// The whole text is the file's name, spaces and all, with or without quotes.
fn file_named(text: &str) -> Result<PathBuf, OpponentError> {
    let text = text.trim();
    let unquoted = ['"', '\''].iter().find_map(|&quote| text.strip_prefix(quote)?.strip_suffix(quote));
    match unquoted.unwrap_or(text) {
        "" => Err(OpponentError::NoFile),
        file => Ok(file.into()),
    }
}

/// The command that runs the host script on `file`. `kind` is that script's name for what the file holds.
fn hosted(kind: &str, file: &Path) -> Result<Command, OpponentError> {
    if !file.is_file() {
        return Err(OpponentError::MissingFile(file.display().to_string()));
    }
    // `-c` puts the current folder on the path, where an entrant's json.py would hide the real one.
    let boot = format!("import os,sys;sys.path=list(filter(None,sys.path));exec(os.environ.pop('{HOST}'))");
    let mut command = Command::new(python()?);
    command.args(["-c", &boot, kind]).arg(file).env(HOST, include_str!("host.py"));
    Ok(command)
}

/// `name` as it must be spawned. Windows itself adds only `.exe`, so it would miss a `.cmd` or `.bat`.
fn executable(name: &Path) -> Option<PathBuf> {
    if cfg!(windows) {
        which::which(name).or_else(|_| which::which(Path::new(".").join(name))).ok()
    } else {
        which::which(name).ok().map(|_| name.to_owned())
    }
}

fn python() -> Result<PathBuf, OpponentError> {
    let names = match env::var_os(PYTHON).filter(|name| !name.is_empty()) {
        Some(name) => vec![name],
        None => USUAL_PYTHONS.map(OsString::from).into(),
    };
    let found = names.iter().find_map(|name| executable(name.as_ref()));
    found.ok_or_else(|| OpponentError::NoPython(names[0].to_string_lossy().into_owned()))
}

/// Splits as a Unix shell would, except that on Windows a backslash separates folders and escapes nothing.
fn split(command: &str, is_windows: bool) -> Option<Vec<String>> {
    if !is_windows {
        return shlex::split(command);
    }
    let words = shlex::split(&command.replace('\\', BACKSLASH))?;
    Some(words.iter().map(|word| word.replace(BACKSLASH, "\\")).collect())
}

/// A command that is split into `words` again, on any system.
pub fn join_command(words: &[String]) -> String {
    let quoted = words.iter().map(|word| format!("'{}'", word.replace('\'', r#"'"'"'"#)));
    quoted.collect::<Vec<_>>().join(" ")
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn a_windows_path_keeps_its_backslashes_in_any_quotes() {
        let words = split(r#"C:\a\b.exe 'C:\my bots\x.py' "\\host\c d\" \"#, true).unwrap();
        assert_eq!(words, [r"C:\a\b.exe", r"C:\my bots\x.py", r"\\host\c d\", r"\"]);
    }

    #[test]
    fn joined_words_are_split_as_they_were() {
        let words = [r"C:\my bots\O'Neill.py", "", "\"$x\" #y"].map(String::from);
        for is_windows in [false, true] {
            assert_eq!(split(&join_command(&words), is_windows).unwrap(), words);
        }
    }
}
