//! What a game can do.

use serde::Serialize;

/// What a game can do. Ask this, never what the game is called.
///
/// ```
/// use parlour_core::Traits;
///
/// const DICE_GAME: Traits = Traits::NONE.with_chance();
/// assert!(DICE_GAME.has_chance && !DICE_GAME.hides_things);
/// ```
#[derive(Clone, Copy, Debug, PartialEq, Eq, Serialize)]
#[cfg_attr(feature = "ts", derive(ts_rs::TS))]
#[non_exhaustive]
#[expect(clippy::struct_excessive_bools, reason = "each is independent of the others")]
pub struct Traits {
    /// Dice are rolled, tiles are drawn, or the like.
    pub has_chance: bool,
    /// Some seat may not see everything.
    pub hides_things: bool,
    /// The exact solver reads its positions, so it has an analysis board.
    pub solvable: bool,
    /// Moves copied from other sites and programs can be read.
    pub takes_pasted_moves: bool,
    /// UGI engines play it.
    pub speaks_ugi: bool,
    /// Its random games are so quick that a screen offers to play millions.
    pub simulates_quickly: bool,
}

impl Traits {
    /// Nothing is left to chance, nothing is hidden, and no special tool applies.
    pub const NONE: Self = Self {
        has_chance: false,
        hides_things: false,
        solvable: false,
        takes_pasted_moves: false,
        speaks_ugi: false,
        simulates_quickly: false,
    };

    /// Sets [`Traits::has_chance`].
    #[must_use]
    pub const fn with_chance(self) -> Self {
        Self { has_chance: true, ..self }
    }

    /// Sets [`Traits::hides_things`].
    #[must_use]
    pub const fn with_secrets(self) -> Self {
        Self { hides_things: true, ..self }
    }

    /// Sets [`Traits::solvable`].
    #[must_use]
    pub const fn with_solver(self) -> Self {
        Self { solvable: true, ..self }
    }

    /// Sets [`Traits::takes_pasted_moves`].
    #[must_use]
    pub const fn with_pasted_moves(self) -> Self {
        Self { takes_pasted_moves: true, ..self }
    }

    /// Sets [`Traits::speaks_ugi`].
    #[must_use]
    pub const fn with_ugi(self) -> Self {
        Self { speaks_ugi: true, ..self }
    }

    /// Sets [`Traits::simulates_quickly`].
    #[must_use]
    pub const fn with_quick_simulation(self) -> Self {
        Self { simulates_quickly: true, ..self }
    }
}
