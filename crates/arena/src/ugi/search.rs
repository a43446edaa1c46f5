//! One `go`: the `hard` level's search, with a line of `info` for each depth.

use std::time::{Duration, Instant};

use parlour_core::{Rng, Seat, Stop, Thinking};
use parlour_four::Scene;
use parlour_four::analysis::best_column;
use parlour_search::{AlphaBeta, Budget, Value};

use super::command::Limits;
use super::notation::Notation;

const TABLE_ENTRIES: usize = 1 << 18;
/// An estimate is in thousandths of a logit, and a centipoint is a hundredth of one.
const POINTS_PER_CENTIPOINT: i32 = 10;

pub(super) struct Search {
    pub(super) scene: Scene,
    pub(super) mover: Seat,
    pub(super) limits: Limits,
    pub(super) notation: Notation,
    pub(super) stop: Stop,
}

impl Search {
    pub(super) fn run(&self, say: impl Fn(&str)) {
        let start = Instant::now();
        let deadline = self.limits.time(self.mover).map(|time| start + time);
        let thinking = Thinking::new(Rng::new(0)).until(deadline).stopped_by(&self.stop);
        let mut budget = Budget::new(&thinking, self.limits.nodes.unwrap_or(u64::MAX));
        let mut table = AlphaBeta::with_table(TABLE_ENTRIES);
        let effort = |budget: &Budget| {
            let (nodes, time) = (budget.spent(), start.elapsed());
            format!(
                "nodes {nodes} time {} nps {}",
                time.as_millis(),
                u128::from(nodes) * 1_000_000 / time.as_micros().max(1)
            )
        };
        let empty_slots = self.scene.width() * self.scene.height() - self.scene.moves();
        let mut best = String::new();
        for depth in 1..=self.limits.depth.unwrap_or(u64::MAX).clamp(1, empty_slots as u64) as u32 {
            let Some((column, value)) = best_column(&self.scene, &mut table, depth, &mut budget) else {
                break;
            };
            // Depth 1 always completes; a later one that was cut short may know less than the one before.
            if depth > 1 && budget.is_exhausted() {
                break;
            }
            best = self.notation.write(column);
            say(&format!("info depth {depth} score {} {} pv {best}", score(value), effort(&budget)));
            if value.moves_to_end().is_some() {
                break;
            }
        }
        say(&format!("info {}", effort(&budget)));
        while self.limits.are_none(self.mover) && !self.stop.is_raised() {
            std::thread::sleep(Duration::from_millis(1));
        }
        say(&format!("bestmove {best}"));
    }
}

fn score(value: Value) -> String {
    match value.moves_to_end() {
        Some(plies) => format!("mate {}", plies as i32 * value.points().signum()),
        None => format!("cp {}", value.points() / POINTS_PER_CENTIPOINT),
    }
}
