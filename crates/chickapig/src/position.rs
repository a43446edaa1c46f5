//! A game set up from a written position.

use parlour_core::text::{counted, excerpt};
use parlour_core::{Position, PositionError, Seat, ToMove, require};
use serde::Deserialize;

use crate::board::{CHICKAPIGS, HAYBALES};
use crate::options::Rules;
use crate::referee::{FACES, Moves, TurnState};
use crate::{Action, Board, Kind, Move, Piece, Referee, Square, sealing};

const FIELDS: &[&str] = &[
    "board",
    "pieces",
    "turn",
    "roll",
    "moves_left",
    "this_turn",
    "last_turn",
    "idle_turns",
    "stall",
    "stall_winner",
    "blockade",
];

/// One seat's part of a view's `pieces`.
#[derive(Deserialize)]
struct Listed {
    chickapigs: Vec<String>,
    haybales: Vec<String>,
}

pub(crate) fn set_up(rules: Rules, position: &Position) -> Result<Referee, PositionError> {
    position.check_fields(FIELDS)?;
    let board = read_board(position)?;
    for seat in Seat::all(2).filter(|_| !rules.blockade_allowed) {
        if let Some(square) = sealing::without_path(&board, seat, *board.set(seat.other())) {
            return Err(PositionError::new(format_args!(
                "the chickapig on {square} is shut off from its goal, which only blockade=allowed permits"
            )));
        }
    }
    let out: Vec<_> = Seat::all(2).map(|seat| CHICKAPIGS - board.chickapigs(seat).len()).collect();
    require!(
        position.field::<Vec<usize>>("scores")?.is_none_or(|scores| scores == out),
        "the scores must be {} and {}, one for each chickapig that has left the board",
        out[0],
        out[1]
    );
    let turn = read_turn(position, &board)?;
    if turn.idle_turns >= rules.stall {
        return Err(PositionError::over());
    }
    Ok(Referee::resume(board, rules, turn))
}

fn read_board(position: &Position) -> Result<Board, PositionError> {
    let rows: Vec<String> = position.required("board")?;
    require!(rows.len() == Square::SIDE, "the board has {}, not 14", counted(rows.len(), "row"));
    let mut symbols = Vec::new();
    for (row, rank) in rows.iter().rev().zip(1..) {
        let row: Vec<_> = row.to_uppercase().chars().filter(|symbol| !symbol.is_whitespace()).collect();
        require!(row.len() == Square::SIDE, "rank {rank} has {}, not 14", counted(row.len(), "square"));
        if let Some(stray) = row.iter().find(|&&symbol| !"OX@#.*".contains(symbol)) {
            let stray = excerpt(&stray.to_string());
            return Err(PositionError::new(format_args!("'{stray}' on rank {rank} is none of O X @ # .")));
        }
        symbols.extend(row);
    }
    // A view lists the pieces in the order that its moves are listed in.
    let listed: Vec<Listed> = position.field("pieces")?.unwrap_or_default();
    let order: Vec<_> = listed.iter().flat_map(|side| side.haybales.iter().chain(&side.chickapigs)).collect();
    let squares_of = |piece: Piece| {
        let found = Square::all().zip(&symbols).filter(|&(_, &symbol)| symbol == piece.symbol());
        let mut squares: Vec<_> = found.map(|(square, _)| square).collect();
        squares.sort_by_cached_key(|square| order.iter().position(|name| name.parse() == Ok(*square)));
        squares
    };
    let side = |seat| {
        let pieces = [Kind::Haybale, Kind::Chickapig].map(|kind| Piece::new(seat, kind));
        let [haybales, chickapigs] = pieces.map(squares_of);
        let [bale, pig] = pieces.map(Piece::symbol);
        let (bales, pigs) = (haybales.len(), chickapigs.len());
        require!(pigs <= CHICKAPIGS, "seat {seat} has {pigs} chickapigs ({pig}), and a player has at most 6");
        require!(pigs > 0, "seat {seat} has no chickapig ({pig}) left, so the game is already over");
        require!(bales == HAYBALES, "seat {seat} has {} ({bale}), not 4", counted(bales, "haybale"));
        for square in &chickapigs {
            require!(
                !square.is_goal_of(seat),
                "the chickapig on {square} is in its goal, and would have left"
            );
        }
        Ok([haybales, chickapigs].concat())
    };
    Ok(Board::with([&side(Seat::FIRST)?, &side(Seat::SECOND)?]))
}

fn read_turn(position: &Position, board: &Board) -> Result<TurnState, PositionError> {
    let (this_turn, last_turn) = (read_moves(position, "this_turn")?, read_moves(position, "last_turn")?);
    let (made, roll) = (this_turn.len() as u8, position.field::<u8>("roll")?);
    let moves_left = position.field("moves_left")?.unwrap_or(roll.unwrap_or(0).saturating_sub(made));
    let roll = roll.unwrap_or(moves_left.saturating_add(made));
    require!(roll.max(moves_left) <= FACES, "the die shows 1 to 6, so a turn has at most 6 moves");
    require!(
        made + moves_left <= roll,
        "a roll of {roll} does not give {}",
        counted(made + moves_left, "move")
    );
    require!(moves_left > 0 || roll == 0, "a turn with no move left is over; give the next one");
    let seat = match position.to_move()? {
        ToMove::Over => return Err(PositionError::over()),
        ToMove::Seat(seat) if position.field::<Seat>("to_move")?.is_some() => seat,
        other => position.field("turn")?.or(other.seat()).unwrap_or(Seat::FIRST),
    };
    require!(seat.number() <= 2, "there is no seat {seat} in a game for 2");
    Ok(TurnState {
        seat,
        roll,
        moves_left,
        has_scored: has_scored(board, seat, &this_turn),
        idle_turns: position.field("idle_turns")?.unwrap_or(0),
        this_turn,
        last_turn,
    })
}

fn read_moves(position: &Position, key: &str) -> Result<Moves, PositionError> {
    let mut moves = Moves::new();
    for text in position.field::<Vec<String>>(key)?.unwrap_or_default() {
        let Ok(Action::Move(step)) = text.parse() else {
            return Err(PositionError::new(format_args!("in \"{key}\": '{}' is not a move", excerpt(&text))));
        };
        require!(moves.try_push(step).is_ok(), "\"{key}\" has more than the 6 moves of a turn");
    }
    Ok(moves)
}

/// Takes the moves back, the last first. One that left no piece where it ended took it out.
fn has_scored(board: &Board, seat: Seat, moves: &[Move]) -> bool {
    let mut squares = board.pieces(seat).to_vec();
    for step in moves.iter().rev() {
        match squares.iter_mut().find(|square| **square == step.to) {
            Some(square) => *square = step.from,
            None => return step.to.is_goal_of(seat),
        }
    }
    false
}
