//! Each player's part of the page: its games, the worst first, and the end of its log.

use std::cmp::Reverse;
use std::collections::BTreeMap;
use std::fs::File;
use std::io::{Read, Seek, SeekFrom};
use std::path::Path;

use maud::{Markup, html};
use parlour_core::Seat;
use parlour_core::text::{counted, printable};

use super::figures::Standing;
use super::results::Report;
use crate::context::log_of;
use crate::summary::{Finish, GameSummary};

/// The rows of games in a page, shared out among the players. A phone still opens that.
const MAX_ROWS: usize = 20_000;
const SHOWN_LOG: u64 = 4 << 10;

/// The addresses that open a game, each to be followed by its number.
#[derive(Clone, Copy, Debug)]
pub struct GameLinks {
    /// For stepping through it.
    pub replay: &'static str,
    /// For the coach's review of it.
    pub review: &'static str,
}

/// One game, from one seat.
struct Row<'a> {
    summary: &'a GameSummary,
    seat: Seat,
    players: Vec<usize>,
}

pub(super) fn link_to(place: usize, player: &Standing) -> Markup {
    html! { a href={ "#player-" (place + 1) } { bdi { (player.name) } } }
}

pub(super) fn sections(report: &Report, logs: Option<&Path>, games: Option<GameLinks>) -> Markup {
    html! { @for (place, (player, rows)) in report.players.iter().zip(rows(report)).enumerate() {
        section.entrant id={ "player-" (place + 1) } {
            h2 { bdi { (player.name) } }
            p {
                "Won " (player.wins) ", drew " (player.draws) " and lost " (player.losses)
                @if player.forfeits > 0 { ", " (player.forfeits) " by forfeit" }
                ". " a href="#standings" { "Back to the standings" }
            }
            .scrolls { table {
                thead { tr {
                    th { "Game" } th.words { "Result" } th.words { "Against" } th.wide { "Seat" }
                    th.wide[games.is_some()] { "Points" }
                    @if games.is_some() { td {} }
                } }
                tbody { @for row in &rows { (row.draw(report, games)) } }
            } }
            @if player.games() > rows.len() {
                p.note { "And " (counted(player.games() - rows.len(), "more game")) ", with results no worse." }
            }
            @if let Some(log) = logs.and_then(|logs| end_of(&log_of(place, &player.name, logs))) {
                h3 { "The end of its log" }
                pre { (log) }
            }
        }
    } }
}

/// Each player's share of the rows.
fn rows(report: &Report) -> Vec<Vec<Row<'_>>> {
    let (schedule, most) = (&report.schedule, MAX_ROWS / report.players.len());
    let mut kept: Vec<_> = report.players.iter().map(|_| BTreeMap::new()).collect();
    let begun = |&block: &usize| report.summaries.range(schedule.games_of(block)).next().is_some();
    for fixture in (0..schedule.blocks()).filter(begun).flat_map(|block| schedule.fixtures(block)) {
        let Some(summary) = report.summaries.get(&fixture.index) else { continue };
        for (seat, &player) in Seat::all(schedule.seats()).zip(&fixture.players) {
            let order = (summary.finish_of(seat), Reverse(summary.fault_of(seat).is_some()), summary.game);
            kept[player].insert(order, Row { summary, seat, players: fixture.players.clone() });
            if kept[player].len() > most {
                kept[player].pop_last();
            }
        }
    }
    kept.into_iter().map(|rows| rows.into_values().collect()).collect()
}

impl Row<'_> {
    fn draw(&self, report: &Report, games: Option<GameLinks>) -> Markup {
        let (summary, own) = (self.summary, self.seat.index());
        let others: Vec<_> = (0..self.players.len()).filter(|&seat| seat != own).collect();
        let points: Vec<_> =
            [own].iter().chain(&others).map(|&seat| summary.scores[seat].to_string()).collect();
        let finish = summary.finish_of(self.seat);
        let is_gift = finish > Finish::Lost && summary.forfeit.is_some();
        html! {
            tr {
                td { (summary.game) }
                td class={ "words " (finish.verb()) } { (finish.verb()) @if is_gift { " by forfeit" } }
                td.name { @for (count, &seat) in others.iter().enumerate() {
                    @if count > 0 { ", " }
                    (link_to(self.players[seat], &report.players[self.players[seat]]))
                } }
                td.wide { (self.seat) }
                td.wide[games.is_some()] { (points.join("–")) }
                @if let Some(games) = games {
                    td {
                        a href={ (games.replay) (summary.game) } { "Replay" } " · "
                        a href={ (games.review) (summary.game) } { "Review" }
                    }
                }
            }
            @if let Some(reason) = summary.forfeit_of(self.seat).or(summary.fault_of(self.seat)) {
                tr.reason { td {} td colspan="5" { (printable(reason)) } }
            }
        }
    }
}

/// The last lines of a log, if it has any.
fn end_of(log: &Path) -> Option<String> {
    let mut file = File::open(log).ok()?;
    let start = file.metadata().ok()?.len().saturating_sub(SHOWN_LOG);
    file.seek(SeekFrom::Start(start)).ok()?;
    let mut bytes = Vec::new();
    file.take(SHOWN_LOG).read_to_end(&mut bytes).ok()?;
    let lines: Vec<_> = String::from_utf8_lossy(&bytes).lines().map(printable).collect();
    (!lines.is_empty()).then(|| format!("{}{}", if start > 0 { "…" } else { "" }, lines.join("\n")))
}
