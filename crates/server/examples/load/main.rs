//! A bounded load on a Parlour server on loopback: many games between two people, each with one action a
//! second. It reports the time from an action to the opponent's socket, and can kill the server meanwhile to
//! show that no acknowledged action is lost. `docs/server.md` has the commands and the figures.

mod client;
mod crowded;
mod game;
mod greedy;
mod process;

use std::net::SocketAddr;
use std::path::PathBuf;
use std::sync::atomic::{AtomicUsize, Ordering};
use std::sync::{Arc, Mutex};
use std::time::Duration;

use anyhow::{Context, Result, ensure};
use clap::{Parser, value_parser};
use parlour_core::Rng;
use tokio::sync::watch;
use tokio::task::JoinSet;
use tokio::time::{Instant, sleep, timeout};

use process::Process;

const PATIENCE: Duration = Duration::from_mins(1);

#[derive(Parser)]
struct Args {
    /// The `parlour` program, which is started on a database of its own
    #[arg(required_unless_present = "address")]
    program: Option<PathBuf>,
    /// Use a server that is already running on loopback
    #[arg(long, value_parser = loopback, conflicts_with_all = ["program", "kills"])]
    address: Option<SocketAddr>,
    /// Simultaneous games
    #[arg(long, default_value_t = 2000, value_parser = value_parser!(u16).range(1..=4000))]
    games: u16,
    /// The games to play, in equal shares
    #[arg(long, value_delimiter = ',', default_value = "chickapig,qwirkle,four")]
    kinds: Vec<String>,
    /// How long to measure
    #[arg(long, default_value_t = 30, value_parser = value_parser!(u64).range(1..=600))]
    seconds: u64,
    /// Kill and restart the server this many times before measuring
    #[arg(long, default_value_t = 0, value_parser = value_parser!(u8).range(..=100))]
    kills: u8,
    /// Instead, time one person beside a greedy one, and each route on a crowded database
    #[arg(long, conflicts_with = "address")]
    fairness: bool,
}

fn loopback(text: &str) -> Result<SocketAddr> {
    let address: SocketAddr = text.parse()?;
    ensure!(address.ip().is_loopback(), "the load goes only to loopback");
    Ok(address)
}

/// What the games and the conductor share.
struct Stage {
    /// Where the server is; `None` when it is time to finish.
    address: watch::Sender<Option<SocketAddr>>,
    /// The games that have played since the server last started.
    playing: AtomicUsize,
    acknowledged: AtomicUsize,
    sent_again: AtomicUsize,
    latencies: Mutex<Vec<Duration>>,
}

#[tokio::main(flavor = "current_thread")]
async fn main() -> Result<()> {
    let args = Args::parse();
    rlimit::increase_nofile_limit(4 * u64::from(args.games) + 100)?;
    let mut server = args.program.as_deref().map(Process::start).transpose()?;
    let address = server.as_ref().map(Process::address).or(args.address).context("no server")?;
    if let Some(server) = server.as_mut().filter(|_| args.fairness) {
        greedy::measure(address).await?;
        return crowded::measure(server).await;
    }
    let stage = Arc::new(Stage {
        address: watch::Sender::new(Some(address)),
        playing: AtomicUsize::new(0),
        acknowledged: AtomicUsize::new(0),
        sent_again: AtomicUsize::new(0),
        latencies: Mutex::default(),
    });
    let kinds = args.kinds.iter().cycle();
    let mut games: JoinSet<_> = (0..args.games)
        .zip(kinds)
        .map(|(number, kind)| game::play(Arc::clone(&stage), kind.clone(), number.into()))
        .collect();
    tokio::select! {
        conducted = conduct(&args, &stage, server.as_mut()) => conducted?,
        Some(failed) = games.join_next() => drop(failed??),
    }
    stage.address.send_replace(None);
    let played = timeout(PATIENCE, games.join_all()).await.context("the games did not finish")?;

    let address = server.as_ref().map_or(address, Process::address);
    let tables: Vec<_> = played.into_iter().collect::<Result<Vec<_>>>()?.into_iter().flatten().collect();
    for table in &tables {
        table.audit(address).await?;
    }
    let [acknowledged, again] = [&stage.acknowledged, &stage.sent_again].map(|n| n.load(Ordering::Relaxed));
    println!(
        "{} kills: all {acknowledged} acknowledged actions at {} tables were kept",
        args.kills,
        tables.len()
    );
    println!("{again} unanswered actions were sent again, and each was applied once");
    Ok(())
}

async fn conduct(args: &Args, stage: &Stage, mut server: Option<&mut Process>) -> Result<()> {
    let mut rng = Rng::new(1);
    all_playing(args, stage).await?;
    for _ in 0..args.kills {
        let server = server.as_mut().context("only a server of our own is killed")?;
        sleep(Duration::from_secs_f64(rng.fraction() / 2.0)).await;
        server.kill_and_restart()?;
        stage.playing.store(0, Ordering::Relaxed);
        stage.address.send_replace(Some(server.address()));
        all_playing(args, stage).await?;
    }
    let take_latencies = || std::mem::take(&mut *stage.latencies.lock().expect("no game panics"));
    take_latencies();
    let start = Instant::now();
    sleep(Duration::from_secs(args.seconds)).await;
    report(take_latencies(), start.elapsed())?;
    if let Some(megabytes) = server.and_then(|server| server.peak_megabytes()) {
        println!("peak memory of the server: {megabytes:.0} MB");
    }
    Ok(())
}

async fn all_playing(args: &Args, stage: &Stage) -> Result<()> {
    let wait = async {
        while stage.playing.load(Ordering::Relaxed) < args.games.into() {
            sleep(Duration::from_millis(20)).await;
        }
    };
    timeout(PATIENCE, wait).await.context("not all the games got going")
}

fn report(mut latencies: Vec<Duration>, elapsed: Duration) -> Result<()> {
    ensure!(!latencies.is_empty(), "no action was answered");
    latencies.sort_unstable();
    let at = |share: f64| latencies[((latencies.len() - 1) as f64 * share).ceil() as usize];
    println!("{} actions, {:.0} a second", latencies.len(), latencies.len() as f64 / elapsed.as_secs_f64());
    println!(
        "to the opponent: p50 {:.1?}, p99 {:.1?}, p99.9 {:.1?}, most {:.1?}",
        at(0.5),
        at(0.99),
        at(0.999),
        at(1.0)
    );
    Ok(())
}
