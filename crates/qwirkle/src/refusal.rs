//! Why an action is refused.

use thiserror::Error;

use crate::{Cell, PowerUp, Tile};

/// Why a text or an action is refused. What a seat is told never depends on another hand or on what is in the bag.
#[derive(Clone, Debug, PartialEq, Eq, Error)]
#[non_exhaustive]
pub enum Refusal {
    /// The text is no action at all.
    #[error("'{0}' is not an action; write one like red-star@0,1 or done or swap:red-star+blue-circle")]
    NotAnAction(String),
    /// The text is not a colour and a shape.
    #[error("'{0}' is not a tile; write a colour and a shape, like red-star")]
    NotATile(String),
    /// There is no such colour or shape.
    #[error("there is no {what} '{word}'; {hint}")]
    #[non_exhaustive]
    UnknownWord {
        /// "colour" or "shape".
        what: &'static str,
        /// The word as given.
        word: String,
        /// The nearest word, or all of them.
        hint: String,
    },
    /// The text is not two numbers.
    #[error("'{0}' is not a cell; write two numbers, like 0,-1")]
    NotACell(String),
    /// A coordinate is beyond any game.
    #[error("{0} is further from the centre than tiles can ever reach")]
    OutOfReach(String),
    /// The game has ended.
    #[error("the game is over")]
    Over,
    /// A seat tried to choose for chance.
    #[error("it is a player's turn: nothing is drawn or set up now")]
    NotChance,
    /// Chance must choose a power-up's cell first.
    #[error("the next action must choose a cell for {0}, like {name}-cell@2,0", name = .0.name())]
    PowerUpDue(PowerUp),
    /// Chance must draw a tile first.
    #[error("the next action must draw a tile, like draw:red-star")]
    DrawDue,
    /// A power-up's cell is the centre or next to it.
    #[error("a power-up must be at least two steps from the centre")]
    NearCentre,
    /// The cell has a power-up already.
    #[error("there is already a power-up on {0}")]
    PowerUpThere(Cell),
    /// Chance drew a tile that is elsewhere.
    #[error("there is no {0:#} in the bag")]
    NotInBag(Tile),
    /// The seat does not hold the tile.
    #[error("you have no {0:#}")]
    NotInHand(Tile),
    /// At a real table, every copy of the tile is known to be elsewhere.
    #[error("every {0:#} is already on the table or in another rack")]
    NoneLeft(Tile),
    /// A swap names a tile more often than the seat holds it.
    #[error("you do not have that many {0:#}s")]
    TooFewCopies(Tile),
    /// The cell is beyond the edge.
    #[error("{0} is off the board")]
    OffBoard(Cell),
    /// The cell has a tile.
    #[error("there is already a tile on {0}")]
    Occupied(Cell),
    /// The first tile is not on the centre.
    #[error("the first tile goes on the centre, 0,0")]
    NotCentre,
    /// The cell touches no tile.
    #[error("a tile must go next to another tile")]
    NotAdjacent,
    /// The turn's tiles would not be in one line.
    #[error("all the tiles of your turn must be in one line, with no gaps")]
    NotInLine,
    /// The line would be longer than six.
    #[error("a line holds six tiles at most")]
    LineTooLong,
    /// The line would hold this tile twice.
    #[error("there is already a {0:#} in this line")]
    Repeated(Tile),
    /// The first tile shares nothing with the second, which is in its line.
    #[error("a {0:#} does not match the {1:#} in this line: it needs the same colour or the same shape")]
    Mismatch(Tile, Tile),
    /// Two tiles that are on the board cannot share a matching line.
    #[error("nothing fits here: the {0:#} and the {1:#} cannot be in one line")]
    Blocked(Tile, Tile),
    /// No WILD has fired in this turn.
    #[error("you can place a tile anywhere only after landing on a WILD cell in the same turn")]
    NoWild,
    /// `done` came before any tile.
    #[error("place a tile before you end your turn")]
    NothingPlaced,
    /// A swap or a pass came after a tile.
    #[error("you have placed a tile, so end your turn with done")]
    AlreadyPlaced,
    /// A swap names no tile.
    #[error("say which tiles to swap, like swap:red-star+blue-circle")]
    EmptySwap,
    /// A swap names more tiles than a hand holds.
    #[error("you can swap six tiles at most")]
    SwapOverHand,
    /// There is nothing to swap with.
    #[error("the bag is empty, so you cannot swap")]
    BagEmpty,
    /// The bag holds only this many.
    #[error("the bag is nearly empty: you can swap {0} at most")]
    BagTooSmall(usize),
    /// A pass, when a tile can be placed.
    #[error("you cannot pass: your {0:#} fits on {1}")]
    CanPlace(Tile, Cell),
    /// A pass, when tiles can be swapped.
    #[error("you cannot pass while there are tiles in the bag; swap instead")]
    CanSwap,
    /// The classic game's first turn is not a largest set, which has this many tiles.
    #[error("the first turn must be your largest set: all {0} tiles of one colour or one shape")]
    OpeningSet(usize),
}
