//! The server under load, as a child process.

use std::io::{BufRead, BufReader};
use std::net::SocketAddr;
use std::path::{Path, PathBuf};
use std::process::{Child, Command, Stdio};

use anyhow::{Context, Result};
use serde_json::Value;
use tempfile::TempDir;

pub(crate) struct Process {
    child: Running,
    address: SocketAddr,
    program: PathBuf,
    folder: TempDir,
}

struct Running(Child);

impl Drop for Running {
    fn drop(&mut self) {
        let _ = self.0.kill().and_then(|()| self.0.wait());
    }
}

impl Process {
    pub(crate) fn start(program: &Path) -> Result<Self> {
        // The system's folder for temporary files may be in memory, where a commit costs nothing.
        let folder = TempDir::with_prefix_in("load-", program.parent().context("name the program's file")?)?;
        let (child, address) = spawn(program, folder.path())?;
        Ok(Self { child, address, program: program.to_owned(), folder })
    }

    pub(crate) fn database(&self) -> PathBuf {
        self.folder.path().join("parlour.db")
    }

    pub(crate) fn address(&self) -> SocketAddr {
        self.address
    }

    /// On Unix this is `kill -9`.
    pub(crate) fn kill_and_restart(&mut self) -> Result<()> {
        self.child.0.kill().and_then(|()| self.child.0.wait())?;
        (self.child, self.address) = spawn(&self.program, self.folder.path())?;
        Ok(())
    }

    /// The most resident memory so far, where Linux tells it.
    pub(crate) fn peak_megabytes(&self) -> Option<f64> {
        let status = std::fs::read_to_string(format!("/proc/{}/status", self.child.0.id())).ok()?;
        let line = status.lines().find_map(|line| line.strip_prefix("VmHWM:"))?;
        Some(line.split_whitespace().next()?.parse::<f64>().ok()? * 1024.0 / 1e6)
    }
}

fn spawn(program: &Path, home: &Path) -> Result<(Running, SocketAddr)> {
    let mut command = Command::new(program);
    command.args(["serve", "--port", "0", "--json"]).env("PARLOUR_HOME", home).env("PARLOUR_LOG", "warn");
    let child = command.stdout(Stdio::piped()).spawn();
    let mut child = Running(child.with_context(|| format!("cannot start {}", program.display()))?);
    let mut line = String::new();
    BufReader::new(child.0.stdout.take().context("no output")?).read_line(&mut line)?;
    let addresses: Value = serde_json::from_str(&line).context("the server did not start")?;
    let url = addresses["url"].as_str().context("the server gave no address")?;
    Ok((child, crate::loopback(url.trim_start_matches("http://"))?))
}
