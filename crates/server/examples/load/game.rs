//! Two people who play one game after another, and remember what they were promised.

use std::net::SocketAddr;
use std::sync::Arc;
use std::sync::atomic::Ordering;
use std::time::Duration;

use anyhow::{Context, Result, ensure};
use parlour_core::Rng;
use serde_json::{Value, json};
use tokio::time::{Instant, MissedTickBehavior, interval_at, sleep, timeout};

use crate::client::{self, Disconnected, Socket};
use crate::{PATIENCE, Stage};

/// The `seq` of a table at which both have sat down.
const SEATED: u32 = 2;
/// First arrivals are spread over this time, so that the games are not all in step, and keep within the server's
/// rate for one address.
const ARRIVALS: Duration = Duration::from_secs(6);

pub(crate) struct Table {
    id: String,
    keys: [String; 2],
    /// For each seat, its history as of its last acknowledged action, without the closing bracket.
    promised: [String; 2],
    unanswered: Option<(usize, Value)>,
}

struct Pair {
    stage: Arc<Stage>,
    kind: String,
    keys: [String; 2],
    rng: Rng,
    table: Option<Table>,
    finished: Vec<Table>,
}

/// Plays until the stage closes, and gives the tables for the audit.
pub(crate) async fn play(stage: Arc<Stage>, kind: String, number: u64) -> Result<Vec<Table>> {
    let mut addresses = stage.address.subscribe();
    let keys = [0, 1].map(|seat| format!("{:030x}{seat:02x}", Rng::fresh_seed()));
    let mut pair = Pair { stage, kind, keys, rng: Rng::new(number), table: None, finished: Vec::new() };
    sleep(ARRIVALS.mul_f64(pair.rng.fraction())).await;
    loop {
        let Some(address) = *addresses.borrow_and_update() else { break };
        match pair.play_at(address).await {
            Err(error) if error.is::<Disconnected>() => {
                timeout(PATIENCE, addresses.changed()).await.context(error)??;
            }
            result => result?,
        }
    }
    pair.finished.extend(pair.table);
    Ok(pair.finished)
}

impl Pair {
    async fn play_at(&mut self, address: SocketAddr) -> Result<()> {
        let second = Duration::from_secs(1);
        let mut sockets = self.sit_down(address).await?;
        let mut beat = interval_at(Instant::now() + second.mul_f64(self.rng.fraction()), second);
        beat.set_missed_tick_behavior(MissedTickBehavior::Skip);
        let mut is_counted = false;
        loop {
            while sockets.iter().all(|socket| socket.view.legal.is_empty()) {
                self.finished.extend(self.table.take());
                sockets = self.sit_down(address).await?;
            }
            beat.tick().await;
            if self.stage.address.borrow().is_none() {
                return Ok(());
            }
            let seat = usize::from(sockets[0].view.legal.is_empty());
            let action = self.choose(&sockets[seat].view.legal);
            let seq = sockets[seat].seq;
            let command = json!({"type": "act", "id": seq.to_string(), "seq": seq, "action": action});
            self.act(&mut sockets, seat, command).await?;
            if !std::mem::replace(&mut is_counted, true) {
                self.stage.playing.fetch_add(1, Ordering::Relaxed);
            }
        }
    }

    /// At random, but a swap only if need be: most of Qwirkle's actions are swaps, which keep the board empty.
    fn choose(&mut self, legal: &[String]) -> String {
        let others: Vec<_> = legal.iter().filter(|action| !action.starts_with("swap")).collect();
        if others.is_empty() { &legal[0] } else { self.rng.pick(&others) }.clone()
    }

    /// Returns to the table, or makes one.
    async fn sit_down(&mut self, address: SocketAddr) -> Result<[Socket; 2]> {
        let table = match &mut self.table {
            Some(table) => table,
            none => none.insert(Table::create(address, &self.kind, self.keys.clone()).await?),
        };
        let mut sockets = [table.open(address, 0).await?, table.open(address, 1).await?];
        if sockets[1].seq < SEATED {
            sockets[1].send(&json!({"type": "sit", "id": "sit"})).await?;
            sockets[1].acknowledgement().await?;
            sockets[0].reach(SEATED).await?;
        }
        if let Some((seat, command)) = table.unanswered.clone() {
            self.act(&mut sockets, seat, command).await?;
            self.stage.sent_again.fetch_add(1, Ordering::Relaxed);
        }
        Ok(sockets)
    }

    async fn act(&mut self, sockets: &mut [Socket; 2], seat: usize, command: Value) -> Result<()> {
        let table = self.table.as_mut().context("no table")?;
        let next = command["seq"].as_u64().context("no seq")? as u32 + 1;
        let [mover, opponent] = sockets.get_disjoint_mut([seat, 1 - seat])?;
        let start = Instant::now();
        mover.send(&table.unanswered.insert((seat, command)).1).await?;
        let (answered, shown) = tokio::join!(mover.acknowledgement(), async {
            opponent.reach(next).await.map(|()| start.elapsed())
        });
        answered?;
        ensure!(mover.seq == next, "an action at table {} was not applied exactly once", table.id);
        mover.view.history.get().trim_end_matches(']').clone_into(&mut table.promised[seat]);
        table.unanswered = None;
        self.stage.acknowledged.fetch_add(1, Ordering::Relaxed);
        self.stage.latencies.lock().expect("no game panics").push(shown?);
        Ok(())
    }
}

impl Table {
    async fn create(address: SocketAddr, kind: &str, keys: [String; 2]) -> Result<Self> {
        let request = json!({"game": kind, "seats": [{"kind": "here"}, {"kind": "invited"}]});
        let id = client::create(address, &keys[0], "POST /api/tables", &request.to_string()).await?;
        Ok(Self { id, keys, promised: Default::default(), unanswered: None })
    }

    async fn open(&self, address: SocketAddr, seat: usize) -> Result<Socket> {
        let socket = Socket::open(address, &self.id, &self.keys[seat]).await?;
        let is_kept = socket.view.history.get().starts_with(&self.promised[seat]);
        ensure!(is_kept, "an acknowledged action at table {} was lost", self.id);
        Ok(socket)
    }

    pub(crate) async fn audit(&self, address: SocketAddr) -> Result<()> {
        // This keeps within the server's rate for one address.
        let pause = sleep(Duration::from_millis(2));
        self.open(address, 0).await?;
        self.open(address, 1).await?;
        pause.await;
        Ok(())
    }
}
