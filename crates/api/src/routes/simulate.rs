//! Uniformly random games, counted on top of an earlier answer.

use std::collections::BTreeMap;

use parlour_core::{Options, Rng, Stop};
use parlour_simulation::{Simulation, Statistics};
use serde::{Deserialize, Serialize};

use super::exchange::Answer;
use crate::backend::{Backend, Work};
use crate::limits;
use crate::problem::{Problem, invalid};

#[cfg(feature = "ts")]
pub(super) type Json = (RandomGames, Totals);

#[derive(Deserialize)]
#[cfg_attr(feature = "ts", derive(ts_rs::TS), ts(optional_fields = nullable))]
pub(crate) struct RandomGames {
    game: String,
    #[serde(default)]
    options: Options,
    games: u64,
    seed: Option<u64>,
    earlier: Option<Totals>,
}

#[derive(Default, Serialize, Deserialize)]
#[cfg_attr(feature = "ts", derive(ts_rs::TS))]
pub(crate) struct Totals {
    games: u64,
    wins: Vec<u64>,
    draws: u64,
    mean_actions: f64,
    lengths: Vec<(usize, u64)>,
}

pub(super) async fn simulate(backend: &impl Backend, request: RandomGames) -> Result<Answer, Problem> {
    let RandomGames { game, options, games, seed, earlier } = request;
    let most = limits::SIMULATED_GAMES;
    if !(1..=most).contains(&games) {
        return Err(invalid(format_args!("games must be from 1 to {most}")));
    }
    let table = parlour_catalog::game(&game).map_err(invalid)?.table(&options, 0).map_err(invalid)?;
    let earlier = earlier.unwrap_or_else(|| Totals { wins: vec![0; table.seats()], ..Totals::default() });
    if !earlier.adds_up(table.seats()) {
        return Err(invalid("the earlier statistics do not add up"));
    }
    let simulation = Simulation::new(games, seed.unwrap_or_else(Rng::fresh_seed));
    let play = move |stop: &Stop| Ok(Answer::of(&earlier.plus(simulation.run(&*table, stop, |_| {}))));
    backend.think(Work::Study("simulation"), play).await
}

impl Totals {
    fn adds_up(&self, seats: usize) -> bool {
        let results = self.wins.iter().copied().fold(self.draws, u64::saturating_add);
        let lengths = self.lengths.iter().map(|&(_, games)| games).fold(0, u64::saturating_add);
        let is_exact_in_javascript = self.games < 1 << f64::MANTISSA_DIGITS;
        is_exact_in_javascript && self.wins.len() == seats && [results, lengths] == [self.games; 2]
    }

    fn plus(self, more: Statistics) -> Self {
        let mut lengths = BTreeMap::<usize, u64>::new();
        for (length, games) in self.lengths.into_iter().chain(more.lengths) {
            *lengths.entry(length).or_default() += games;
        }
        let games = self.games + more.games;
        let actions: f64 = lengths.iter().map(|(&length, &games)| length as f64 * games as f64).sum();
        Self {
            games,
            wins: self.wins.iter().zip(more.wins).map(|(earlier, later)| earlier + later).collect(),
            draws: self.draws + more.draws,
            mean_actions: actions / games.max(1) as f64,
            lengths: lengths.into_iter().collect(),
        }
    }
}
