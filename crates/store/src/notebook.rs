//! What each person keeps of their reviewed games.

use std::cmp::Reverse;

use parlour_sitting::{Holder, NotebookPage};
use rusqlite::params;

use crate::columns::{from_json, player_key, to_json};
use crate::error::StoreError;
use crate::open::Store;

impl Store {
    /// The pages of `holder`, with those of their other devices, the latest game first.
    pub fn notebook(&mut self, holder: &Holder) -> Result<Vec<NotebookPage>, StoreError> {
        let players = self.same_player(player_key(holder))?;
        let mut pages: Vec<NotebookPage> = self.read(|snapshot| {
            let mut query = snapshot.prepare_cached(
                "SELECT page, max(updated) FROM notebook WHERE player IN (SELECT value FROM json_each(?)) GROUP BY id",
            )?;
            let pages = query.query_map([to_json(&players)?], |row| Ok(from_json(row, "page").ok()))?;
            pages.filter_map(Result::transpose).collect()
        })?;
        pages.sort_by_key(|page| Reverse(page.played_ms));
        pages.truncate(NotebookPage::MOST);
        Ok(pages)
    }

    /// Keeps each of `pages`, unless a later one has its id. Only those of the latest games stay.
    pub fn write_notebook(&mut self, holder: &Holder, pages: &[NotebookPage]) -> Result<(), StoreError> {
        let player = player_key(holder);
        self.write(|transaction| {
            let mut insert = transaction.prepare_cached(
                "INSERT INTO notebook VALUES (?1, ?2, ?3, ?4, ?5)
                 ON CONFLICT DO UPDATE SET played = ?3, updated = ?4, page = ?5 WHERE updated <= ?4",
            )?;
            for page in pages {
                let [played_ms, updated_ms] = [page.played_ms, page.updated_ms].map(u64::cast_signed);
                insert.execute(params![player, page.id, played_ms, updated_ms, to_json(page)?])?;
            }
            let oldest = "DELETE FROM notebook WHERE rowid IN
                          (SELECT rowid FROM notebook WHERE player = ? ORDER BY played DESC LIMIT -1 OFFSET ?)";
            transaction.execute(oldest, params![player, NotebookPage::MOST as u32]).map(drop)
        })
    }
}
