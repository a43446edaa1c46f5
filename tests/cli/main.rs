//! The built program, used as scripts and people use it. One test binary, so that it links once.

mod arena;
mod arena_saved;
mod bot_processes;
mod bots;
mod engine;
mod inspect;
mod plain;
mod programs;
mod serve;
#[cfg(unix)]
mod pty;
#[cfg(unix)]
mod screens;
mod simulate;
mod support;
