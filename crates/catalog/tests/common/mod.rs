//! Games for the tests.
#![allow(dead_code, reason = "each test program uses its own part")]

use parlour_catalog::{AnyTable, review};
use parlour_coach::{Review, Reviewer};
use parlour_core::{Options, Record, Seat, Stop};

pub(crate) fn options(pairs: &str) -> Options {
    Options::parse(pairs.split_whitespace()).unwrap()
}

pub(crate) fn table(game: &str, pairs: &str, seed: u64) -> Box<dyn AnyTable> {
    parlour_catalog::game(game).unwrap().table(&options(pairs), seed).unwrap()
}

/// A game between computers of one level, up to `turns` changes of seat.
pub(crate) fn played(game: &str, pairs: &str, level: &str, seed: u64, turns: usize) -> Box<dyn AnyTable> {
    let (mut table, mut bot) =
        (table(game, pairs, seed), parlour_catalog::game(game).unwrap().opponent(level).unwrap());
    table.settle();
    for _ in 0..turns {
        let Some(seat) = table.to_move().seat() else { break };
        while table.to_move().seat() == Some(seat) {
            let action = bot.choose(&*table.view(Some(seat)), &mut table.thinking(seat)).unwrap();
            table.play(seat, &action).unwrap();
        }
    }
    table
}

pub(crate) fn reviewed(record: &Record, seat: Option<Seat>) -> Review {
    review(record, Reviewer { seat, sees_all: false, threads: 2 }, &Stop::default(), &mut |_, _| {}).unwrap()
}
