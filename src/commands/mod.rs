//! One file for each command. None holds game logic.

pub(crate) mod arena;
pub(crate) mod backup;
pub(crate) mod bench;
pub(crate) mod book;
pub(crate) mod check_bot;
pub(crate) mod completions;
pub(crate) mod delete;
pub(crate) mod engine;
pub(crate) mod export;
pub(crate) mod games;
pub(crate) mod hint;
pub(crate) mod inspect;
pub(crate) mod manual;
pub(crate) mod menu;
pub(crate) mod perft;
pub(crate) mod play;
pub(crate) mod puzzle;
pub(crate) mod record;
pub(crate) mod replay;
pub(crate) mod resume;
pub(crate) mod review;
pub(crate) mod rules;
pub(crate) mod score;
pub(crate) mod serve;
pub(crate) mod simulate;
pub(crate) mod solve;
