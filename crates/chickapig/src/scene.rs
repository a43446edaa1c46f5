//! What screens draw and bots read.

use parlour_core::Seat;
use serde::{Serialize, Serializer};

use crate::board::kind_in;
use crate::{Board, Direction, Kind, Move, Referee, Refusal, Square};

/// A position, to read and to ask questions of. Nothing in Chickapig is hidden.
///
/// In JSON:
///
/// | Field | Holds |
/// |---|---|
/// | `board` | 14 strings of `O X @ # .`, rank 14 first |
/// | `pieces` | for each seat, its `chickapigs`, `haybales` and `goals`, as lists of squares |
/// | `turn` | the seat whose turn it is, also before its roll |
/// | `roll`, `moves_left` | this turn's roll (`null` before it) and what is left of it |
/// | `this_turn`, `last_turn` | the moves so far in this turn, and those of the turn before |
/// | `idle_turns`, `stall` | finished turns since the last point, and how many end the game |
/// | `stall_winner` | the seat that a stall would go to; absent while it would be a draw |
/// | `blockade` | `"forbidden"` or `"allowed"` |
#[derive(Clone, Debug, PartialEq, Eq)]
#[cfg_attr(feature = "ts", derive(ts_rs::TS), ts(as = "SceneJson<'static>", rename = "ChickapigScene"))]
pub struct Scene(pub(crate) Referee);

impl Scene {
    /// Where the pieces stand.
    pub fn board(&self) -> &Board {
        self.0.board()
    }

    /// Whose turn it is, also before the roll. After a win, the winner.
    pub fn turn(&self) -> Seat {
        self.0.turn()
    }

    /// This turn's roll, once it is made.
    pub fn roll(&self) -> Option<u8> {
        self.0.roll()
    }

    /// How many moves this turn still has.
    pub fn moves_left(&self) -> u8 {
        self.0.moves_left()
    }

    /// Finished turns since the last point.
    pub fn idle_turns(&self) -> u16 {
        self.0.idle_turns()
    }

    /// How many [idle turns](Self::idle_turns) end the game.
    pub fn stall(&self) -> u16 {
        self.0.rules().stall
    }

    /// Who would win a stall with the scores as they are; `None` if it would be a draw.
    pub fn stall_winner(&self) -> Option<Seat> {
        self.0.stall_winner()
    }

    /// The moves made so far in this turn.
    pub fn this_turn(&self) -> &[Move] {
        self.roll().map_or(&[], |_| self.0.latest_moves(self.turn()))
    }

    /// The moves of the turn before, which was the other seat's.
    pub fn last_turn(&self) -> &[Move] {
        self.0.latest_moves(self.turn().other())
    }

    /// What stands on `square`, if it can be moved now; or else why not.
    pub fn pick(&self, square: Square) -> Result<Kind, Refusal> {
        let kind = kind_in(self.0.own_slot(square)?);
        let can_move = Direction::ALL.into_iter().any(|direction| self.aim(square, direction).is_ok());
        if can_move { Ok(kind) } else { Err(Refusal::Stuck(kind, square)) }
    }

    /// The move of the piece on `from` in `direction`, with where it stops; or else why there is none.
    pub fn aim(&self, from: Square, direction: Direction) -> Result<Move, Refusal> {
        self.0.aim(from, direction)
    }

    /// The squares of the pieces that can be moved now.
    pub fn movable(&self) -> impl Iterator<Item = Square> {
        self.board().pieces(self.turn()).iter().copied().filter(|&square| self.pick(square).is_ok())
    }
}

#[derive(Serialize)]
#[cfg_attr(feature = "ts", derive(ts_rs::TS), ts(rename = "ChickapigPieces"))]
struct Pieces<'a> {
    chickapigs: &'a [Square],
    haybales: &'a [Square],
    goals: [Square; 2],
}

#[derive(Serialize)]
#[cfg_attr(feature = "ts", derive(ts_rs::TS))]
struct SceneJson<'a> {
    board: Vec<&'a str>,
    pieces: [Pieces<'a>; 2],
    turn: Seat,
    roll: Option<u8>,
    moves_left: u8,
    this_turn: &'a [Move],
    last_turn: &'a [Move],
    idle_turns: u16,
    stall: u16,
    #[serde(skip_serializing_if = "Option::is_none")]
    #[cfg_attr(feature = "ts", ts(optional))]
    stall_winner: Option<Seat>,
    #[cfg_attr(feature = "ts", ts(type = r#""allowed" | "forbidden""#))]
    blockade: &'static str,
}

impl Serialize for Scene {
    fn serialize<S: Serializer>(&self, serializer: S) -> Result<S::Ok, S::Error> {
        let board = self.board();
        let pieces = [Seat::FIRST, Seat::SECOND].map(|seat| Pieces {
            chickapigs: board.chickapigs(seat),
            haybales: board.haybales(seat),
            goals: Square::goals(seat),
        });
        SceneJson {
            board: board.to_string().lines().collect(),
            pieces,
            turn: self.turn(),
            roll: self.roll(),
            moves_left: self.moves_left(),
            this_turn: self.this_turn(),
            last_turn: self.last_turn(),
            idle_turns: self.idle_turns(),
            stall: self.stall(),
            stall_winner: self.stall_winner(),
            blockade: if self.0.rules().blockade_allowed { "allowed" } else { "forbidden" },
        }
        .serialize(serializer)
    }
}
