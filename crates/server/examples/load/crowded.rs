//! How long each route takes when one key has very many games, among very many deserted tables with clocks.

use anyhow::Result;
use parlour_catalog::OpponentSpec;
use parlour_sitting::{Command, Holder, NewSeat, NewTable, Person, Sitting, TimeControl};
use parlour_store::{Change, Store, now};
use serde_json::json;
use tokio::time::Instant;

use crate::client::{create, request};
use crate::process::Process;

const KEY: &str = "33333333333333333333333333333333";
const FINISHED: usize = 100_000;
const DESERTED: usize = 10_000;
const TRIES: usize = 21;

fn played(new: NewTable, commands: &[Command]) -> Result<Sitting> {
    let person = Person::new(Holder::new(&parlour_api::digest(KEY)));
    let mut sitting = new.begin(&person, 1, now())?;
    for command in commands {
        let _ = sitting.apply(&person, command.clone(), now())?;
    }
    Ok(sitting)
}

/// Through the store, since the server lets a key make only one table a second.
fn fill(store: &mut Store) -> Result<()> {
    let here = NewSeat::Here { name: None };
    let lost_to = |level| {
        let seats = vec![here.clone(), NewSeat::Computer { opponent: OpponentSpec::parse(level) }];
        played(NewTable::new("four", seats), &[Command::act("4"), Command::Resign { seat: None }])
    };
    let mut clocked = NewTable::new("four", vec![here.clone(); 2]);
    clocked.clock = Some(TimeControl::for_each_turn(86_400_000));
    let (finished, deserted) =
        ([lost_to("easy")?, lost_to("adaptive:30")?], played(clocked, &["4"; 2].map(Command::act))?);
    let all = finished.iter().cycle().take(FINISHED).chain(std::iter::repeat_n(&deserted, DESERTED));
    for sittings in all.collect::<Vec<_>>().chunks(5_000) {
        let changes = sittings.iter().map(|&sitting| Change::New { sitting: sitting.clone(), linked: true });
        store.save_sittings(&changes.collect::<Vec<_>>())?;
    }
    Ok(())
}

pub(crate) async fn measure(server: &mut Process) -> Result<()> {
    server.kill_and_restart()?;
    fill(&mut Store::open(&server.database())?)?;
    server.kill_and_restart()?;
    let address = server.address();
    let table =
        json!({"game": "four", "seats": [{"kind": "here"}, {"kind": "computer", "opponent": "adaptive"}]})
            .to_string();
    let state = format!("GET /api/tables/{}", create(address, KEY, "POST /api/tables", &table).await?);
    let position =
        json!({"game": "four", "options": {"width": 4, "height": 4}, "moves": "11223"}).to_string();
    println!(
        "with {FINISHED} finished games and {DESERTED} deserted tables with clocks, all of one key, the median of {TRIES}:"
    );
    for (route, body) in [
        ("GET /api/tables", ""),
        ("GET /api/record", ""),
        ("GET /api/puzzles", ""),
        ("POST /api/tables", &table),
        (&state, ""),
        ("POST /api/analysis", &position),
        ("GET /js/main.js", ""),
    ] {
        let mut times = Vec::new();
        for _ in 0..TRIES {
            let start = Instant::now();
            request(address, KEY, route, body).await?;
            times.push(start.elapsed());
        }
        times.sort_unstable();
        println!("  {}: {:.1?}", if route == state { "GET /api/tables/ID" } else { route }, times[TRIES / 2]);
    }
    println!("{}", String::from_utf8_lossy(&request(address, KEY, "GET /health", "").await?));
    if let Some(megabytes) = server.peak_megabytes() {
        println!("peak memory of the server: {megabytes:.0} MB");
    }
    Ok(())
}
