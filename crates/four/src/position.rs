//! A game set up from a written position.

use parlour_core::{Game, Position, PositionError, ToMove, require};

use crate::{Column, Four, Reader};

const FIELDS: &[&str] = &["board", "width", "height", "connect", "winning_line"];

/// The moves of one game that leads from the `empty` board to `position`.
pub(crate) fn moves_to(empty: &Four, position: &Position) -> Result<Vec<Column>, PositionError> {
    position.check_fields(FIELDS)?;
    let written = |row: &Vec<u8>| row.iter().map(u8::to_string).collect();
    let rows: Vec<String> = match position.required::<Vec<Vec<u8>>>("board") {
        Ok(rows) => rows.iter().map(written).collect(),
        Err(unreadable) => position.required("board").map_err(|_| unreadable)?,
    };
    let (picture, mut game) = (rows.join("\n"), empty.clone());
    let mut columns = Vec::new();
    for text in Reader::new().boards_only(true).read(empty, &picture).map_err(PositionError::new)? {
        let column = game.parse(&text).map_err(PositionError::new)?;
        game.try_play(column).map_err(PositionError::new)?;
        columns.push(column);
    }
    match (game.to_move(), position.to_move()?) {
        (ToMove::Over, _) | (_, ToMove::Over) => return Err(PositionError::over()),
        (ToMove::Seat(mover), _) => require!(
            position.field("to_move")?.unwrap_or(mover) == mover,
            "by the counts of tokens it is seat {mover} that moves"
        ),
        (ToMove::Chance, _) => {}
    }
    Ok(columns)
}
