//! `parlour serve`

use std::io::{IsTerminal, Write, stderr, stdout};
use std::net::{IpAddr, Ipv4Addr};
use std::path::PathBuf;

use anstream::{AutoStream, ColorChoice};
use anyhow::{Context, Result};
use parlour_server::{Authority, Config, PublicUrl, Server};
use serde_json::json;
use tracing_appender::non_blocking::{NonBlockingBuilder, WorkerGuard};
use tracing_subscriber::filter::LevelFilter;

use crate::failure::{tell, usage};
use crate::flags::Shared;
use crate::interrupt;

/// Play in the browser, alone or with friends who join by a link
///
/// The log goes to standard error, as JSON with --json. Its level is taken from the variable
/// `PARLOUR_LOG`: off, error, warn, info or debug.
#[derive(clap::Args)]
pub(crate) struct Args {
    /// Let in the other devices of the home network
    #[arg(long)]
    lan: bool,
    /// Listen on this address [default: 127.0.0.1, or all with --lan]
    #[arg(long, value_name = "ADDR", value_parser = address)]
    bind: Option<IpAddr>,
    /// Listen on this port; 0 picks a free one [default: 4747, if it is free]
    #[arg(long, value_name = "N")]
    port: Option<u16>,
    /// Keep the games in this file [default: with the terminal's games]
    #[arg(long, value_name = "FILE")]
    db: Option<PathBuf>,
    /// The public address, when a proxy stands in front
    #[arg(long, value_name = "URL")]
    url: Option<PublicUrl>,
    /// Show the tournament that `parlour arena --save FOLDER` plays, at /arena
    #[arg(long, value_name = "FOLDER")]
    arena: Option<PathBuf>,
    /// Send notifications only to this push service, in place of the browsers' own
    #[arg(long, value_name = "HOST[:PORT]")]
    push_service: Option<Authority>,
    /// Do not open the browser
    #[arg(long)]
    no_open: bool,
}

fn address(text: &str) -> Result<IpAddr, &'static str> {
    match text.trim().trim_matches(['[', ']']) {
        name if name.eq_ignore_ascii_case("localhost") => Ok(Ipv4Addr::LOCALHOST.into()),
        address => {
            address.parse().map_err(|_| "write an IP address such as 192.168.1.5; the port goes in --port")
        }
    }
}

pub(crate) fn run(args: &Args, shared: &Shared) -> Result<()> {
    let mut config = Config::default();
    config.address =
        args.bind.unwrap_or(if args.lan { Ipv4Addr::UNSPECIFIED.into() } else { config.address });
    config.port = args.port;
    config.database.clone_from(&args.db);
    config.public_url.clone_from(&args.url);
    config.arena.clone_from(&args.arena);
    config.push_service.clone_from(&args.push_service);
    config.threads = shared.threads_or_all();
    config.seed = shared.seed;

    let _log = start_log(shared.json)?;
    let server = Server::bind(&config)?;
    let stopper = server.stopper();
    interrupt::on_signal(move || stopper.stop()).context("cannot catch Ctrl-C")?;
    if shared.json {
        let addresses =
            json!({"url": server.url(), "owner_url": server.owner_url(), "shared_url": server.shared_url()});
        writeln!(stdout(), "{addresses}")?;
    } else {
        // It switches a Windows console to escapes or else translates them, and leaves them out of a file.
        let colour = if stdout().is_terminal() { ColorChoice::Always } else { ColorChoice::Never };
        AutoStream::new(stdout(), colour).write_all(welcome(&server, &config).as_bytes())?;
        if !args.no_open && stdout().is_terminal() && open::that_detached(server.owner_url()).is_err() {
            tell("No browser could be started; open the address yourself.");
        }
    }
    server.run();
    Ok(())
}

fn welcome(server: &Server, config: &Config) -> String {
    let others = match server.shared_url().zip(server.shared_qr_code()) {
        Some((url, code)) => {
            // White on black, whatever the terminal's own colours.
            let lines: Vec<_> = code.lines().map(|line| format!("\x1b[97;40m{line}\x1b[0m")).collect();
            format!("Friends open {url} or scan this:\n\n{}", lines.join("\n"))
        }
        None if !config.address.is_loopback() => {
            "This computer seems to be on no network, so friends cannot join yet.".to_owned()
        }
        None => "Only this computer can join; add --lan to let in the home network.".to_owned(),
    };
    let address = server.shared_url().unwrap_or_else(|| server.url());
    let tournament =
        config.arena.as_ref().map_or(String::new(), |_| format!("The tournament is at {address}/arena\n"));
    format!(
        "Parlour is at {}\n{tournament}\nYour own address, which also shows the terminal's games:\n  {}\n\n{others}\n\nCtrl-C stops it; every game is kept.\n",
        server.url(),
        server.owner_url()
    )
}

/// The log has a thread of its own, and drops lines sooner than let a stuck terminal stall the tables.
fn start_log(as_json: bool) -> Result<WorkerGuard> {
    let level = match std::env::var("PARLOUR_LOG") {
        Ok(level) => {
            level.trim().parse().map_err(|_| usage("PARLOUR_LOG must be off, error, warn, info or debug"))?
        }
        // On a terminal, a line for each game would soon push the QR code out of sight.
        Err(_) if stderr().is_terminal() => LevelFilter::WARN,
        Err(_) => LevelFilter::INFO,
    };
    let (writer, guard) = NonBlockingBuilder::default().buffered_lines_limit(4096).finish(stderr());
    let log = tracing_subscriber::fmt().with_max_level(level).with_target(false).with_writer(writer);
    if as_json {
        log.json().flatten_event(true).init();
    } else {
        log.init();
    }
    Ok(guard)
}
