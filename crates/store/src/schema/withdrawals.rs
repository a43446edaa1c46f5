//! Before version 3, the computer in a seat that somebody had given up could be listed as the winner.

use rusqlite::Transaction;

use crate::columns::to_json;
use crate::id::GameId;
use crate::rows;

pub(super) fn correct_winners(transaction: &Transaction) -> rusqlite::Result<()> {
    let mut ids = transaction
        .prepare(r#"SELECT id FROM games WHERE winners IS NOT NULL AND players LIKE '%"left"%'"#)?;
    for id in ids.query_map([], |row| row.get(0).map(GameId))?.collect::<Result<Vec<_>, _>>()? {
        if let Ok((record, saves)) = rows::read_record(transaction, id)?
            && let Ok((table, _)) = rows::replay(id, &record, saves)
            && let Some(winners) = table.winners()
        {
            transaction.execute("UPDATE games SET winners = ? WHERE id = ?", (to_json(&winners)?, id.0))?;
        }
    }
    Ok(())
}
