//! The report for a terminal.

use std::fmt::{self, Display, Formatter};

use parlour_core::text::counted;
use unicode_width::UnicodeWidthStr;

use super::figures::{percent, plus_minus};
use super::results::Report;

impl Display for Report {
    fn fmt(&self, f: &mut Formatter<'_>) -> fmt::Result {
        write!(f, "{} ({}), seed {}: {}", self.game, self.options, self.seed, counted(self.games, "game"))?;
        match self.shard {
            Some(shard) => writeln!(f, " in shard {shard}\n")?,
            None if !self.complete => writeln!(f, " of {}\n", self.schedule.games())?,
            None => writeln!(f, "\n")?,
        }
        if self.games == 0 {
            return Ok(());
        }
        write_table(f, &self.standings_table())?;
        writeln!(f)?;
        self.write_pairings(f)?;
        self.notes().iter().try_for_each(|note| writeln!(f, "\n{note}"))?;
        self.write_forfeits(f)?;
        if !self.adaptive.is_empty() {
            writeln!(f)?;
        }
        for learnt in &self.adaptive {
            let against = learnt.against.join(" and ");
            writeln!(f, "{} came to strength {} against {against}", learnt.player, learnt.strength)?;
        }
        self.sprt.map_or(Ok(()), |sprt| writeln!(f, "{}", sprt.describe(&self.players[0].name)))
    }
}

impl Report {
    fn standings_table(&self) -> Vec<Vec<String>> {
        let mut head = vec!["#", "Player", "Elo", "±95%", "Score"];
        head.extend(self.has_luck().then_some("Without luck"));
        head.extend(["Won", "Drawn", "Lost", "Forfeits", "ms/turn", "max"]);
        let row = |(player, rank): (usize, usize)| {
            let (standing, timing) = (&self.players[player], &self.timing[player]);
            let mut row =
                vec![rank.to_string(), standing.name.clone(), format!("{:+}", standing.elo.round() as i64)];
            row.extend([format!("{:.0}", standing.elo_error), percent(standing.score)]);
            if let Some(fair) = standing.without_luck {
                row[4] = format!("{} {}", row[4], plus_minus(standing.score_error));
                row.push(format!("{} {}", percent(fair.score), plus_minus(fair.score_error)));
            }
            row.extend(
                [standing.wins, standing.draws, standing.losses, standing.forfeits].map(|n| n.to_string()),
            );
            row.extend([timing.mean_ms, timing.max_ms].map(|ms| timing.shown(ms)));
            row
        };
        std::iter::once(head.into_iter().map(String::from).collect())
            .chain(self.ranking().into_iter().zip(1..).map(row))
            .collect()
    }

    fn write_pairings(&self, f: &mut Formatter<'_>) -> fmt::Result {
        writeln!(f, "Score in percent of each row against each column:")?;
        write_table(f, &self.crosstable())?;
        if let ([pairing], [first, second]) = (self.pairings.as_slice(), self.players.as_slice()) {
            let (score, [low, high]) = (percent(pairing.score), pairing.score_interval.map(percent));
            let (elo, elo_error) =
                ((first.elo - second.elo).round() as i64, first.elo_error + second.elo_error);
            write!(f, "\n{} scores {score} ({low} to {high}) against {}", first.name, second.name)?;
            writeln!(f, ", a difference of {elo:+} ± {elo_error:.0} Elo")?;
            if let Some(fair) = pairing.without_luck {
                let [low, high] = fair.score_interval.map(percent);
                writeln!(f, "With luck taken out, it scores {} ({low} to {high})", percent(fair.score))?;
            }
        }
        Ok(())
    }

    fn crosstable(&self) -> Vec<Vec<String>> {
        let scores = self.scores();
        let ranking = self.ranking();
        let head =
            ["#", "Player"].map(String::from).into_iter().chain((1..=ranking.len()).map(|n| n.to_string()));
        let row = |(&player, rank): (&usize, usize)| {
            let cell = |&other: &usize| {
                scores.get(&(player, other)).map_or("-".to_owned(), |s| format!("{:.0}", 100.0 * s))
            };
            [rank.to_string(), self.players[player].name.clone()]
                .into_iter()
                .chain(ranking.iter().map(cell))
                .collect()
        };
        std::iter::once(head.collect()).chain(ranking.iter().zip(1..).map(row)).collect()
    }

    fn write_forfeits(&self, f: &mut Formatter<'_>) -> fmt::Result {
        for standing in &self.players {
            if let Some(first) = self.forfeits.iter().find(|forfeit| forfeit.player == standing.name) {
                writeln!(f, "\n{} forfeited {}.", standing.name, counted(standing.forfeits, "game"))?;
                writeln!(f, "  In game {} {}", first.game, first.reason)?;
            }
            if let Some(first) = self.faults.iter().find(|fault| fault.player == standing.name) {
                let games = counted(standing.faults, "game");
                writeln!(f, "\n{} showed a fault at the end of {games}. The results stand.", standing.name)?;
                writeln!(f, "  In game {} {}", first.game, first.reason)?;
            }
        }
        Ok(())
    }
}

/// Writes aligned columns: the second, which holds names, to the left, and the others to the right.
fn write_table(f: &mut Formatter<'_>, rows: &[Vec<String>]) -> fmt::Result {
    let widest = |column: usize| rows.iter().map(|row| row[column].width()).max().unwrap_or_default();
    let widths: Vec<_> = (0..rows[0].len()).map(widest).collect();
    for row in rows {
        let cells = row.iter().zip(&widths).enumerate().map(|(column, (cell, width))| {
            let padding = " ".repeat(width - cell.width());
            if column == 1 { format!("{cell}{padding}") } else { format!("{padding}{cell}") }
        });
        writeln!(f, "{}", cells.collect::<Vec<_>>().join("  "))?;
    }
    Ok(())
}
