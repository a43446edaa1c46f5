//! The built program, used as scripts and people use it. One test binary, so that it links once.

mod arena;
mod arena_class;
mod arena_promise;
mod arena_saved;
mod backups;
mod bot_faults;
mod bot_processes;
mod bots;
mod coach;
mod docs;
mod engine;
mod inspect;
mod limits;
mod plain;
mod positions;
mod programs;
mod promises;
#[cfg(unix)]
mod pty;
mod python_bots;
#[cfg(unix)]
mod screens;
mod serve;
mod simulate;
mod solve;
mod stored;
mod support;
#[cfg(unix)]
mod travelling;
