//! A table of any game.

use std::any::Any;

use parlour_core::{
    Concession, Game, History, Options, Participant, PlayError, Position, RealTable, Record, Rng,
    ScriptError, Seat, Table, Tally, Thinking, ToMove, Traits, Winners,
};

use crate::AnyView;
use crate::sealed::Sealed;

/// Declares [`AnyTable`], with each listed method handed on to the [`Table`] method of the same name.
macro_rules! any_table {
    (
        shared { $(fn $get:ident($($get_arg:ident: $get_type:ty),*) -> $get_result:ty;)* }
        exclusive { $(fn $set:ident($($set_arg:ident: $set_type:ty),*) $(-> $set_result:ty)?;)* }
    ) => {
        /// A [`Table`] of any game. A `Box<dyn AnyTable>` can be cloned.
        pub trait AnyTable: Sealed + Any + Send + Sync {
            $(
                #[doc = concat!("See [`Table::", stringify!($get), "`].")]
                fn $get(&self, $($get_arg: $get_type),*) -> $get_result;
            )*
            $(
                #[doc = concat!("See [`Table::", stringify!($set), "`].")]
                fn $set(&mut self, $($set_arg: $set_type),*) $(-> $set_result)?;
            )*
            /// The game's name in the catalog.
            fn game_name(&self) -> &'static str;
            /// See [`Game::TRAITS`].
            fn traits(&self) -> Traits;
            /// See [`Table::view`].
            fn view(&self, seat: Option<Seat>) -> Box<dyn AnyView>;
            /// See [`Table::open_view`].
            fn open_view(&self) -> Box<dyn AnyView>;
            /// See [`Game::score`].
            fn scores(&self) -> Vec<i32>;
            /// See [`Game::split`].
            fn split<'a>(&self, text: &'a str) -> Vec<&'a str>;
            /// See [`parlour_core::perft`].
            fn perft(&self, depth: usize) -> u64;
            /// See [`Game::simulate`].
            fn simulate(&self, games: u64, rng: &mut Rng) -> Tally;
            /// See [`Game::SIMULATION_BATCH`].
            fn simulation_batch(&self) -> u64;
            /// A copy, which is what `clone` makes of a `Box<dyn AnyTable>`.
            fn boxed_clone(&self) -> Box<dyn AnyTable>;
        }

        impl<G: Game> AnyTable for Table<G> {
            $(fn $get(&self, $($get_arg: $get_type),*) -> $get_result {
                Table::$get(self, $($get_arg),*)
            })*
            $(fn $set(&mut self, $($set_arg: $set_type),*) $(-> $set_result)? {
                Table::$set(self, $($set_arg),*)
            })*
            fn game_name(&self) -> &'static str {
                G::NAME
            }
            fn traits(&self) -> Traits {
                G::TRAITS
            }
            fn view(&self, seat: Option<Seat>) -> Box<dyn AnyView> {
                Box::new(Table::view(self, seat))
            }
            fn open_view(&self) -> Box<dyn AnyView> {
                Box::new(Table::open_view(self))
            }
            fn scores(&self) -> Vec<i32> {
                Seat::all(self.seats()).map(|seat| self.state().score(seat)).collect()
            }
            fn split<'a>(&self, text: &'a str) -> Vec<&'a str> {
                self.state().split(text)
            }
            fn perft(&self, depth: usize) -> u64 {
                parlour_core::perft(self.state(), depth)
            }
            fn simulate(&self, games: u64, rng: &mut Rng) -> Tally {
                self.state().simulate(games, rng)
            }
            fn simulation_batch(&self) -> u64 {
                G::SIMULATION_BATCH
            }
            fn boxed_clone(&self) -> Box<dyn AnyTable> {
                Box::new(self.clone())
            }
        }
    };
}

any_table! {
    shared {
        fn options() -> &Options;
        fn position() -> Option<&Position>;
        fn real_table() -> Option<RealTable>;
        fn seats() -> usize;
        fn to_move() -> ToMove;
        fn winners() -> Option<Winners>;
        fn concession() -> Option<&Concession>;
        fn keeps_secrets() -> bool;
        fn last_decision(seat: Seat) -> Option<usize>;
        fn open_history() -> History;
        fn thinking(seat: Seat) -> Thinking;
        fn record() -> Record;
        fn seed() -> u64;
        fn revision() -> u64;
        fn unchanged_since(revision: u64) -> usize;
    }
    exclusive {
        fn play(seat: Seat, text: &str) -> Result<(), PlayError>;
        fn settle();
        fn make_real(real: RealTable) -> Result<(), PlayError>;
        fn apply(text: &str) -> Result<(), PlayError>;
        fn apply_all(script: &str) -> Result<(), ScriptError>;
        fn concede(concession: Concession) -> Result<(), PlayError>;
        fn note_withdrawals(players: &[Participant]);
        fn rewind(length: usize);
        fn reseed(seed: u64);
    }
}

impl<G: Game> Sealed for Table<G> {}

impl dyn AnyTable {
    /// The table itself, if it is one of game `G`.
    pub fn typed<G: Game>(&self) -> Option<&Table<G>> {
        (self as &dyn Any).downcast_ref()
    }
}

impl Clone for Box<dyn AnyTable> {
    fn clone(&self) -> Self {
        self.boxed_clone()
    }
}
