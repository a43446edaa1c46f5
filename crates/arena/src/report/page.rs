//! The report as one HTML file. It loads nothing, and the templates escape all text.

use std::collections::BTreeMap;
use std::path::Path;

use maud::{DOCTYPE, Markup, PreEscaped, html};
use parlour_core::text::counted;

use super::entrants::{self, GameLinks, link_to};
use super::figures::{Standing, percent, plus_minus};
use super::results::Report;

/// What a browser may do with the page: show it, and run the one script whose SHA-256 this names.
pub const PAGE_POLICY: &str = "default-src 'none'; style-src 'unsafe-inline'; \
                               script-src 'sha256-/s8PeFP0xcA55MQ3GhR7e/7u3zviehvuXTQrzVX302o='";
/// A `refresh` header would lose the fragment, and with it the player whose games are open.
const RELOAD: &str = "setTimeout(() => location.reload(), 5000)";
/// The different reasons that are given for each player above the lists of games, which give them all.
const SHOWN_REASONS: usize = 3;

/// What a report's page has beside the results.
#[derive(Clone, Copy, Debug, Default)]
#[non_exhaustive]
pub struct Page<'a> {
    /// The folder of the programs' logs, whose ends are shown.
    pub logs: Option<&'a Path>,
    pub(crate) games: Option<GameLinks>,
    /// Whether more games may come, so that the page loads itself again every few seconds.
    pub is_live: bool,
}

impl Report {
    /// One self-contained HTML page, with the standings, the crosstable and each player's games.
    pub fn to_html(&self, page: Page) -> String {
        let title = parlour_catalog::game(&self.game).map_or(self.game.as_str(), |game| game.title());
        let ranking = self.ranking();
        let body = html! {
            (self.progress())
            @if self.games > 0 {
                (self.standings(&ranking))
                (self.cross(&ranking))
                (self.incidents(&ranking))
                (entrants::sections(self, page.logs, page.games))
            }
        };
        document(&format!("{title} tournament"), page.is_live, &body)
    }

    fn progress(&self) -> Markup {
        let total = self.schedule.games();
        html! {
            p.note { (self.options) ", seed " (self.seed) }
            @if self.complete {
                p { "Finished: " (counted(self.games, "game")) " among " (self.players.len()) " players." }
            } @else {
                p #played { (self.games) " of " (counted(total, "game")) " played." }
                progress value=(self.games) max=(total) aria-labelledby="played" {}
            }
            @for note in self.notes() { p { (note) } }
            @if let Some(sprt) = &self.sprt { p { (sprt.describe(&self.players[0].name)) } }
        }
    }

    fn standings(&self, ranking: &[usize]) -> Markup {
        let rated = || self.players.iter().filter(|player| player.games() > 0);
        let lowest = rated().map(|player| player.elo - player.elo_error).fold(-1.0, f64::min);
        let highest = rated().map(|player| player.elo + player.elo_error).fold(1.0, f64::max);
        let x = |elo: f64| format!("{:.1}%", 100.0 * (elo - lowest) / (highest - lowest));
        let bar = |player: &Standing| {
            let [low, high] = [player.elo - player.elo_error, player.elo + player.elo_error].map(x);
            html! {
                svg aria-hidden="true" {
                    line.average x1=(x(0.0)) x2=(x(0.0)) y1="-11" y2="27" {}
                    line x1=(low) x2=(high) y1="8" y2="8" {}
                    @for end in [&low, &high] { line x1=(end) x2=(end) y1="4" y2="12" {} }
                    circle cx=(x(player.elo)) cy="8" r="3.5" {}
                }
            }
        };
        html! {
            section #standings {
                h2 { "Standings" }
                p.note { "Each bar is a 95% interval. Choose a name to see that player's games." }
                .scrolls { table {
                    thead { tr {
                        th { "#" } th.words { "Player" } th { "Elo" } td {} th { "Score" }
                        @if self.has_luck() { th { "Without luck" } }
                        @for head in ["Won", "Drawn", "Lost", "Forfeits", "ms/turn"] { th.wide { (head) } }
                    } }
                    tbody { @for (rank, &place) in (1..).zip(ranking) {
                        @let (player, timing) = (&self.players[place], &self.timing[place]);
                        tr {
                            td { (rank) }
                            th.name scope="row" { (link_to(place, player)) }
                            @if player.games() == 0 {
                                td.note.words colspan="3" { "No games yet" }
                            } @else {
                                td {
                                    (format!("{:+} ", player.elo.round() as i64))
                                    span.error { (format!("±{:.0}", player.elo_error)) }
                                }
                                td.plot { (bar(player)) }
                                td {
                                    (percent(player.score))
                                    @if self.has_luck() { " " span.error { (plus_minus(player.score_error)) } }
                                }
                                @if let Some(fair) = player.without_luck {
                                    td { (percent(fair.score)) " " span.error { (plus_minus(fair.score_error)) } }
                                }
                                @for count in [player.wins, player.draws, player.losses] { td.wide { (count) } }
                                td.wide.forfeited[player.forfeits > 0] { (player.forfeits) }
                                td.wide { (timing.shown(timing.mean_ms)) }
                            }
                        }
                    } }
                } }
            }
        }
    }

    fn cross(&self, ranking: &[usize]) -> Markup {
        let scores = self.scores();
        let cell = |player: usize, other: usize| {
            let Some(&score) = scores.get(&(player, other)) else {
                return html! { td.self[player == other] {} };
            };
            let (side, depth) = (if score > 0.5 { "ahead" } else { "behind" }, 200.0 * (score - 0.5).abs());
            html! { td class=(side) style=(format!("--by:{depth:.0}%")) { (format!("{:.0}", 100.0 * score)) } }
        };
        html! {
            section {
                h2 { "Crosstable" }
                p.note { "The score in percent of each row against each column." }
                .scrolls tabindex="0" { table.crosstable {
                    thead { tr {
                        th { "#" } th.name { "Player" }
                        @for (rank, &place) in (1..).zip(ranking) {
                            th.column title=(self.players[place].name) { (rank) }
                        }
                    } }
                    tbody { @for (rank, &place) in (1..).zip(ranking) {
                        tr {
                            td { (rank) }
                            th.name scope="row" { (link_to(place, &self.players[place])) }
                            @for &other in ranking { (cell(place, other)) }
                        }
                    } }
                } }
            }
        }
    }

    fn incidents(&self, ranking: &[usize]) -> Markup {
        let kinds = [
            ("Forfeits", "These games count as lost.", &self.forfeits),
            ("Faults", "These showed only once the game was over, and the results stand.", &self.faults),
        ];
        html! { @for (heading, note, incidents) in kinds.into_iter().filter(|kind| !kind.2.is_empty()) {
            section {
                h2 { (heading) }
                p.note { (note) }
                ul { @for &place in ranking {
                    @let player = &self.players[place];
                    @let own = incidents.iter().filter(|incident| incident.player == player.name);
                    @let reasons = commonest_first(own.map(|incident| incident.reason.as_str()));
                    @for (reason, count) in reasons.iter().take(SHOWN_REASONS) {
                        li { (link_to(place, player)) ", " (counted(count, "game")) ": " (reason) }
                    }
                    @if reasons.len() > SHOWN_REASONS {
                        li { (link_to(place, player)) ": " (counted(reasons.len() - SHOWN_REASONS, "other reason")) }
                    }
                } }
            }
        } }
    }
}

fn commonest_first<'a>(reasons: impl Iterator<Item = &'a str>) -> Vec<(&'a str, usize)> {
    let mut counts = BTreeMap::new();
    for reason in reasons {
        *counts.entry(reason).or_default() += 1;
    }
    let mut counts = Vec::from_iter(counts);
    counts.sort_by_key(|&(_, count)| std::cmp::Reverse(count));
    counts
}

/// A page that has only `message` to show, until it has loaded itself again.
pub(crate) fn waiting_page(message: &str) -> String {
    document("Tournament", true, &html! { p { (message) } })
}

fn document(title: &str, is_live: bool, body: &Markup) -> String {
    let page = html! {
        (DOCTYPE)
        html lang="en" {
            head {
                meta charset="utf-8";
                meta http-equiv="Content-Security-Policy" content=(PAGE_POLICY);
                @if is_live { script { (PreEscaped(RELOAD)) } }
                meta name="viewport" content="width=device-width, initial-scale=1";
                title { (title) }
                style { (PreEscaped(include_str!("page.css"))) }
            }
            body { main { h1 { (title) } (body) } }
        }
    };
    page.into_string()
}
