//! The one list of games.

use parlour_core::{Record, ScriptError};

use crate::{AnyGame, AnyTable, Listable, Listing, UnknownName};

/// Hears of each game with its type, for code that must be generic to be fast.
pub trait GameVisitor {
    /// `A::Game` is the game that is `listed`.
    fn visit<A: Listable>(&mut self, listed: &'static dyn AnyGame);
}

/// Lists each game by its analyser, in the crate that has its `OPPONENTS`. One that the page draws has
/// TypeScript types too.
macro_rules! list {
    (drawn: [$($drawn:ident::$a:ident),*], in_words: [$($in_words:ident::$b:ident),*]) => {
        list!($($drawn::$a,)* $($in_words::$b,)*);

        /// The TypeScript types of every drawn game's view: `FourView` and so on, `CommonView` for the fields that
        /// they share, and `Views`, which has each under its game's name.
        #[cfg(feature = "ts")]
        pub fn view_declarations() -> crate::Declarations {
            crate::Declarations::of_views(&[$(&|all| all.add_view($drawn::OPPONENTS)),*])
        }
    };
    ($($game:ident::$analyser:ident,)*) => {
        static GAMES: &[&dyn AnyGame] = &[$(&Listing::<$game::$analyser>::new($game::OPPONENTS)),*];

        /// Shows `visitor` every game, in menu order.
        pub fn visit_games(visitor: &mut impl GameVisitor) {
            let mut listed = GAMES.iter().copied();
            $(listed.next().into_iter().for_each(|game| visitor.visit::<$game::$analyser>(game));)*
        }
    };
}

list!(
    drawn: [parlour_chickapig::ChickapigAnalyser, parlour_qwirkle::QwirkleAnalyser, parlour_four::FourAnalyser],
    in_words: []
);

/// Every game, in menu order.
pub fn games() -> &'static [&'static dyn AnyGame] {
    GAMES
}

/// The game with this name or title, in any letter case.
pub fn game(name: &str) -> Result<&'static dyn AnyGame, UnknownName> {
    let is_named =
        |game: &&dyn AnyGame| [game.name(), game.title()].iter().any(|n| n.eq_ignore_ascii_case(name.trim()));
    GAMES
        .iter()
        .copied()
        .find(is_named)
        .ok_or_else(|| UnknownName::new("game", name, GAMES.iter().map(|g| g.name())))
}

/// Replays a record of any game.
pub fn replay(record: &Record) -> Result<Box<dyn AnyTable>, ScriptError> {
    game(&record.game).map_err(|unknown| ScriptError::Mismatch(unknown.to_string()))?.replay(record)
}
