//! The built program, used as scripts and people use it. One test binary, so that it links once.

mod inspect;
mod simulate;
mod support;
