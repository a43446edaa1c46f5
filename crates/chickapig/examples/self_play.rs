//! Learns the network of `hard` and `expert` by self-play, and measures opponents at any budget.

use std::error::Error;
use std::fs;
use std::path::PathBuf;

use clap::Parser;
use parlour_chickapig::OPPONENTS;
use parlour_chickapig::tuning::{Duellist, Learner, Network, duel};
use parlour_search::Sample;

/// Games between updates of the network that plays them, and between reports.
const BATCH: u32 = 10;
const REPORT: u32 = 2000;

/// Learns the network of Chickapig's `hard` and `expert`, and measures opponents at any budget.
#[derive(Parser)]
enum Command {
    /// Learn by self-play, and write the network to OUT
    Learn {
        out: PathBuf,
        /// The network to start from, in place of noise
        #[arg(long, value_parser = network)]
        from: Option<Box<Network>>,
        /// Games to play
        #[arg(long, default_value_t = 20_000)]
        games: u32,
        /// How many of them hard-v1's evaluation plays first, as a teacher
        #[arg(long, default_value_t = 0)]
        taught: u32,
        /// Positions kept at each move of a turn
        #[arg(long, default_value_t = 3, value_parser = clap::value_parser!(u16).range(1..))]
        width: u16,
        /// The first and the last learning rate
        #[arg(long, num_args = 2, default_values_t = [0.002, 0.0002])]
        rates: Vec<f32>,
        /// Seed of the dice
        #[arg(long, default_value_t = 1)]
        seed: u64,
    },
    /// Print the score of ONE against each of OTHERS
    ///
    /// Each is an opponent's name, or `hard:NODES`, `hard-v1:NODES` or `FILE:NODES` for so many positions a turn.
    Duel {
        #[arg(value_parser = duellist)]
        one: (String, Duellist),
        #[arg(value_parser = duellist, required = true)]
        others: Vec<(String, Duellist)>,
        /// Pairs of games, with the same dice and the seats turned
        #[arg(long, default_value_t = 100, value_parser = clap::value_parser!(u32).range(2..))]
        pairs: u32,
        /// Seed of the first pair's dice
        #[arg(long, default_value_t = 1_000_000)]
        seed: u32,
    },
}

fn main() -> Result<(), Box<dyn Error>> {
    match Command::parse() {
        Command::Learn { out, from, games, taught, width, rates, seed } => {
            let mut learner = Learner::new(from.as_deref(), seed);
            let (mut network, mut turns) = (learner.network(), 0);
            for game in 1..=games {
                let rate = rates[0] * (rates[1] / rates[0]).powf(game as f32 / games as f32);
                turns += learner.practise((game > taught).then_some(&network), width.into(), rate);
                if game % BATCH == 0 || game == games {
                    network = learner.network();
                }
                if game % REPORT == 0 || game == games {
                    println!("{game} games, {turns} turns, error {:.4}", learner.take_error());
                    fs::write(&out, network.to_bytes())?;
                }
            }
        }
        Command::Duel { one: (name, one), others, pairs, seed } => {
            for (other_name, other) in &others {
                println!("{name} against {other_name}: {}", summary(&one, other, seed.into(), pairs.into()));
            }
        }
    }
    Ok(())
}

fn network(path: &str) -> Result<Box<Network>, String> {
    let bytes = fs::read(path).map_err(|error| format!("{path}: {error}"))?;
    Network::read(&bytes).map(Box::new).ok_or_else(|| format!("{path} does not hold a network"))
}

fn duellist(text: &str) -> Result<(String, Duellist), String> {
    let duellist = if let Some((name, nodes)) = text.rsplit_once(':') {
        let nodes = nodes.parse().map_err(|_| format!("'{nodes}' is not a number of positions"))?;
        match name {
            "hard" => Duellist::Learnt(Box::new(Network::learnt()), nodes),
            "hard-v1" => Duellist::V1(nodes),
            path => Duellist::Learnt(network(path)?, nodes),
        }
    } else {
        let place = OPPONENTS.iter().position(|opponent| opponent.name == text);
        Duellist::Listed(place.ok_or_else(|| format!("there is no opponent called '{text}'"))?)
    };
    Ok((text.to_owned(), duellist))
}

fn summary(one: &Duellist, other: &Duellist, seed: u64, pairs: u64) -> String {
    let (mut results, mut turns, mut scores, mut skills) = ([0; 3], 0, Sample::default(), Sample::default());
    for seed in seed..seed + pairs {
        let (first, second) = (duel([one, other], seed), duel([other, one], seed));
        for share in [first.share, 1.0 - second.share] {
            results[(2.0 * share) as usize] += 1;
        }
        turns += first.turns + second.turns;
        let score = f64::midpoint(first.share, 1.0 - second.share);
        scores.add(100.0 * score);
        skills.add(100.0 * (score - (first.luck - second.luck) / 2.0));
    }
    let [losses, stalls, wins] = results;
    let turns = turns as u64 / (2 * pairs);
    format!(
        "{wins} won, {stalls} stalled, {losses} lost: {scores} in 100, or {skills} less luck; {turns} turns a game"
    )
}
