//! How long one person waits for a computer's move and a hint, alone and beside a key that asks for all it can.

use std::net::SocketAddr;
use std::time::Duration;

use anyhow::{Result, ensure};
use parlour_core::{Options, Rng};
use serde_json::json;
use tokio::task::JoinSet;
use tokio::time::{Instant, sleep};

use crate::client::{Socket, create, request};

const MODEST: &str = "11111111111111111111111111111111";
const GREEDY: &str = "22222222222222222222222222222222";
const TABLES: usize = 95;
const REVIEWS: usize = 2;
const HINTS: usize = 16;
const TRIES: u64 = 5;

async fn chickapig(address: SocketAddr, key: &str, computers: usize, seed: u64) -> Result<String> {
    let seats = [0, 1].map(|seat| {
        if seat < computers {
            json!({"kind": "computer", "opponent": "hard"})
        } else {
            json!({"kind": "here"})
        }
    });
    let table = json!({"game": "chickapig", "seats": seats, "pace_ms": 0, "seed": seed});
    create(address, key, "POST /api/tables", &table.to_string()).await
}

/// The longest waits for a first move of `hard`, and for a hint.
async fn waits(address: SocketAddr) -> Result<[Duration; 2]> {
    let mut longest = [Duration::ZERO; 2];
    for seed in 0..TRIES {
        let (moving, hinted) =
            (chickapig(address, MODEST, 1, seed).await?, chickapig(address, MODEST, 0, seed).await?);
        let start = Instant::now();
        Socket::open(address, &moving, MODEST).await?.reach(2).await?;
        longest[0] = longest[0].max(start.elapsed());
        let start = Instant::now();
        request(address, MODEST, &format!("POST /api/tables/{hinted}/hint"), "").await?;
        longest[1] = longest[1].max(start.elapsed());
    }
    Ok(longest)
}

/// A random game, which takes long to review.
fn long_record() -> Result<String> {
    let mut table = parlour_catalog::game("chickapig")?.table(&Options::default(), 1)?;
    let mut rng = Rng::new(1);
    table.settle();
    while let Some(seat) = table.to_move().seat().filter(|_| table.open_history().len() < 3_000) {
        let legal = table.view(Some(seat)).legal();
        table.play(seat, &legal[rng.below(legal.len())])?;
    }
    Ok(table.record().to_json())
}

pub(crate) async fn measure(address: SocketAddr) -> Result<()> {
    let alone = waits(address).await?;
    let mut greed = JoinSet::<Result<()>>::new();
    for seed in 0..TABLES as u64 {
        let mut socket = Socket::open(address, &chickapig(address, GREEDY, 2, seed).await?, GREEDY).await?;
        greed.spawn(async move { socket.reach(u32::MAX).await });
    }
    let review = format!(
        "GET /api/tables/{}/review",
        create(address, GREEDY, "POST /api/import", &long_record()?).await?
    );
    let hint = format!("POST /api/tables/{}/hint", chickapig(address, GREEDY, 0, 1).await?);
    for route in std::iter::repeat_n(review, REVIEWS).chain(std::iter::repeat_n(hint, HINTS)) {
        greed.spawn(async move {
            loop {
                request(address, GREEDY, &route, "").await?;
            }
        });
    }
    sleep(Duration::from_secs(1)).await;
    let beside = waits(address).await?;
    let ended = greed.try_join_next();
    ensure!(ended.is_none(), "the greedy key did not keep it up: {ended:?}");
    println!(
        "beside one key with {TABLES} tables of hard, {REVIEWS} long reviews and {HINTS} hints, the longest of {TRIES}:"
    );
    for ((what, alone), beside) in ["a move of hard", "a hint"].into_iter().zip(alone).zip(beside) {
        println!("  {what}: {beside:.0?}, and {alone:.0?} alone");
    }
    Ok(())
}
