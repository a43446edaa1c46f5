//! `parlour simulate`

use std::io::{Write, stdout};
use std::time::Instant;

use anyhow::{Result, ensure};
use indicatif::{HumanCount, ProgressBar, ProgressStyle};
use parlour_core::Stop;
use parlour_simulation::{MAX_GAMES, Opening, Share, Simulation, Statistics};

use crate::failure::tell;
use crate::flags::{GameArg, Shared};

const MOST_BARS: usize = 18;
const BAR_WIDTH: u64 = 48;
const MOST_OPENINGS: usize = 16;

/// Play many uniformly random games: has the first player an advantage, and how long is a game?
#[derive(clap::Args)]
pub(crate) struct Args {
    #[command(flatten)]
    game: GameArg,
    /// How many games to play
    #[arg(long, value_name = "N", default_value_t = 1000, value_parser = clap::value_parser!(u64).range(1..=MAX_GAMES))]
    games: u64,
    /// Start from the position after these actions
    #[arg(long, value_name = "ACTIONS")]
    from: Option<String>,
    /// Print results as CSV
    #[arg(long, conflicts_with = "json")]
    csv: bool,
}

pub(crate) fn run(args: &Args, shared: &Shared) -> Result<()> {
    let mut start = shared.table(args.game.game)?;
    start.apply_all(args.from.as_deref().unwrap_or_default())?;
    ensure!(start.winners().is_none(), "the game is already over after the actions of --from");
    let (seed, began) = (shared.seed_or_fresh(), Instant::now());
    let style = ProgressStyle::with_template("{wide_bar} {human_pos}/{human_len}, {eta} left\n{msg}")?;
    let bar = ProgressBar::new(args.games).with_style(style);
    let simulation = Simulation::new(args.games, seed).with_threads(shared.threads_or_all());
    let statistics = simulation.run(&*start, &Stop::default(), |so_far| {
        bar.set_message(running_line(so_far));
        bar.set_position(so_far.games);
    });
    bar.finish_and_clear();

    let mut out = stdout().lock();
    if shared.json {
        let mut json = serde_json::to_value(&statistics)?;
        json["seed"] = seed.into();
        writeln!(out, "{json}")?;
    } else if args.csv {
        write_csv(&mut out, &statistics)?;
    } else {
        writeln!(
            out,
            "{} random games of {}, seed {seed}\n",
            HumanCount(args.games),
            args.game.game.title()
        )?;
        write_results(&mut out, &statistics)?;
        write_lengths(&mut out, &statistics)?;
        write_openings(&mut out, &statistics)?;
        tell(format_args!(
            "\n{} games a second",
            HumanCount((args.games as f64 / began.elapsed().as_secs_f64()) as u64)
        ));
    }
    Ok(())
}

fn running_line(so_far: &Statistics) -> String {
    let wins =
        so_far.win_shares.iter().zip(1..).map(|(won, seat)| format!("seat {seat} {:.2}%", 100.0 * won.share));
    let draws = 100.0 * so_far.draw_share.share;
    format!("{}, draws {draws:.2}%, {:.2} actions", wins.collect::<Vec<_>>().join(", "), so_far.mean_actions)
}

fn write_results(out: &mut impl Write, statistics: &Statistics) -> Result<()> {
    let mut row = |label: &str, games: u64, Share { share, low, high, .. }: Share| {
        let [share, low, high] = [share, low, high].map(|share| 100.0 * share);
        let games = HumanCount(games).to_string();
        writeln!(out, "{label:<12}{games:>15}  {share:7.3}%   95% interval {low:.3}% to {high:.3}%")
    };
    for ((&wins, &share), seat) in statistics.wins.iter().zip(&statistics.win_shares).zip(1..) {
        row(&format!("Seat {seat} wins"), wins, share)?;
    }
    row("Draws", statistics.draws, statistics.draw_share)?;
    if statistics.wins_in_order != statistics.wins {
        let shares =
            statistics.wins_in_order.iter().map(|&wins| format!("{:.3}%", percent(wins, statistics.games)));
        writeln!(out, "Wins in order of play: {}", shares.collect::<Vec<_>>().join(", "))?;
    }
    Ok(writeln!(out, "{}", statistics.verdict())?)
}

fn write_lengths(out: &mut impl Write, statistics: &Statistics) -> Result<()> {
    let Statistics { mean_actions, sd_actions, shortest, longest, .. } = statistics;
    writeln!(
        out,
        "\nActions in a game: mean {mean_actions:.3} (SD {sd_actions:.2}), shortest {shortest}, longest {longest}"
    )?;
    let bars = statistics.histogram(MOST_BARS);
    let tallest = bars.iter().map(|bar| bar.games).max().unwrap_or(1);
    for bar in bars {
        let label =
            if bar.from == bar.to { bar.from.to_string() } else { format!("{}-{}", bar.from, bar.to) };
        let drawn = "#".repeat((bar.games * BAR_WIDTH).div_ceil(tallest) as usize);
        writeln!(out, "{label:>11} {:6.2}% {drawn}", percent(bar.games, statistics.games))?;
    }
    Ok(())
}

fn write_openings(out: &mut impl Write, statistics: &Statistics) -> Result<()> {
    let mut shown: Vec<&Opening> = statistics.openings.iter().collect();
    let hidden = shown.len().saturating_sub(MOST_OPENINGS);
    if hidden > 0 {
        shown.sort_by_key(|opening| std::cmp::Reverse(opening.games));
        shown.truncate(MOST_OPENINGS);
    }
    let width = shown.iter().map(|opening| opening.action.len()).fold("Opening".len(), usize::max);
    write!(out, "\n{:<width$} {:>15}", "Opening", "Games")?;
    (1..=statistics.wins.len()).try_for_each(|seat| write!(out, "  Seat {seat}"))?;
    writeln!(out, "   Draws")?;
    for Opening { action, games, wins, draws, .. } in shown {
        write!(out, "{action:<width$} {:>15}", HumanCount(*games).to_string())?;
        wins.iter().chain([draws]).try_for_each(|&count| write!(out, " {:6.1}%", percent(count, *games)))?;
        writeln!(out)?;
    }
    if hidden > 0 {
        writeln!(out, "and {hidden} rarer openings, which --json and --csv list")?;
    }
    Ok(())
}

fn percent(count: u64, games: u64) -> f64 {
    100.0 * count as f64 / games as f64
}

/// One table: a row for all games, one for each opening, and one for each length.
fn write_csv(out: &mut impl Write, statistics: &Statistics) -> Result<()> {
    let seats = statistics.wins.len();
    let mut csv = csv::Writer::from_writer(Vec::new());
    let mut row = |group: &str, value: &str, cells: Vec<String>| {
        let padded = cells.into_iter().chain(std::iter::repeat(String::new())).take(seats + 2);
        csv.write_record([group.to_owned(), value.to_owned()].into_iter().chain(padded))
    };
    let counts = |games: u64, wins: &[u64], draws: u64| {
        [&[games], wins, &[draws]].concat().iter().map(u64::to_string).collect()
    };
    let win_headers = (1..=seats).map(|seat| format!("wins_{seat}"));
    row(
        "group",
        "value",
        ["games".to_owned()].into_iter().chain(win_headers).chain(["draws".to_owned()]).collect(),
    )?;
    row("all", "", counts(statistics.games, &statistics.wins, statistics.draws))?;
    for opening in &statistics.openings {
        row("opening", &opening.action, counts(opening.games, &opening.wins, opening.draws))?;
    }
    for (length, games) in &statistics.lengths {
        row("length", &length.to_string(), vec![games.to_string()])?;
    }
    Ok(out.write_all(&csv.into_inner()?)?)
}
