//! The report as CSV.

use std::io::{self, Write};

use parlour_core::Seat;
use parlour_core::text::printable;

use super::results::Report;

impl Report {
    /// Writes a row for each player, from the highest rating down.
    pub fn write_standings_csv(&self, out: impl Write) -> io::Result<()> {
        let mut csv = csv::Writer::from_writer(out);
        let head = "rank,name,elo,elo_error,score,games,wins,draws,losses,forfeits,mean_ms,max_ms";
        let luck = ["score_without_luck", "score_without_luck_error"].into_iter().filter(|_| self.has_luck());
        csv.write_record(head.split(',').chain(luck))?;
        for (player, rank) in self.ranking().into_iter().zip(1usize..) {
            let (standing, timing) = (&self.players[player], &self.timing[player]);
            let rating =
                (format!("{:.1}", standing.elo), format!("{:.1}", standing.elo_error), standing.score);
            let counts =
                [standing.games(), standing.wins, standing.draws, standing.losses, standing.forfeits];
            let fair = Vec::from_iter(standing.without_luck.map(|fair| [fair.score, fair.score_error]));
            csv.serialize((
                rank,
                inert(&standing.name),
                rating,
                counts,
                timing.mean_ms,
                timing.max_ms,
                fair,
            ))?;
        }
        csv.flush()
    }

    /// Writes a row for each seat of each game.
    pub fn write_games_csv(&self, out: impl Write) -> io::Result<()> {
        let mut csv = csv::Writer::from_writer(out);
        csv.write_record(["game", "block", "seat", "name", "share", "points", "forfeit"])?;
        let blocks = 0..self.schedule.blocks();
        for (block, fixture) in
            blocks.flat_map(|block| self.schedule.fixtures(block).map(move |game| (block, game)))
        {
            let Some(summary) = self.summaries.get(&fixture.index) else { continue };
            for (seat, &player) in Seat::all(fixture.players.len()).zip(&fixture.players) {
                let (name, reason) = (inert(&self.players[player].name), summary.forfeit_of(seat).map(inert));
                csv.serialize((
                    summary.game,
                    block + 1,
                    seat,
                    name,
                    summary.share(seat),
                    summary.scores[seat.index()],
                    reason,
                ))?;
            }
        }
        csv.flush()
    }
}

/// `text` with an apostrophe before whatever a spreadsheet could take for a formula. Where cells are split at
/// semicolons, as in much of Europe, a formula may also start after one.
fn inert(text: &str) -> String {
    let starts_formula = |part: &str| part.trim_start_matches([' ', '"']).starts_with(['=', '+', '-', '@']);
    let defuse = |part: &str| if starts_formula(part) { format!("'{part}") } else { part.to_owned() };
    printable(text).split(';').map(defuse).collect::<Vec<_>>().join(";")
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn formulas_are_defused_and_other_text_is_left_alone() {
        assert_eq!(
            ["=1+1", " @x", "a;-2", "\t=1", "Zoë-2"].map(inert),
            ["'=1+1", "' @x", "a;'-2", "\\t=1", "Zoë-2"]
        );
    }
}
