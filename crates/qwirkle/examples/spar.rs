//! Learns the networks of `hard` and `expert` by self-play, and measures opponents at any budget.

use std::error::Error;
use std::fs;
use std::path::PathBuf;

use clap::Parser;
use parlour_core::{Game, Options, Rng};
use parlour_qwirkle::tuning::{Duellist, Learner, Network, duel};
use parlour_qwirkle::{OPPONENTS, Qwirkle};
use parlour_search::Sample;

/// One game in this many is learnt with other numbers of seats and power-ups, on another board.
const ODD_GAMES: usize = 6;

/// Learns the networks of Qwirkle's `hard` and `expert`, and measures opponents at any budget.
#[derive(Parser)]
enum Command {
    /// Learn by self-play, and write the network to OUT
    Learn {
        out: PathBuf,
        /// The game's options, as KEY=VALUE. Without `rules`, it learns both
        #[arg(short, long)]
        option: Vec<String>,
        /// The network to start from, in place of noise
        #[arg(long, value_parser = network)]
        from: Option<Network>,
        /// Games to play
        #[arg(long, default_value_t = 50_000)]
        games: u32,
        /// The first and the last learning rate
        #[arg(long, num_args = 2, default_values_t = [0.0005, 0.00005])]
        rates: Vec<f32>,
        /// Seed of the deals
        #[arg(long, default_value_t = 1)]
        seed: u64,
    },
    /// Print the score of ONE against each of OTHERS
    ///
    /// Each is an opponent's name, or `hard:NODES`, `hard-v1:NODES` or `FILE:NODES` for so many nodes a turn.
    Duel {
        #[arg(value_parser = duellist)]
        one: (String, Duellist),
        #[arg(value_parser = duellist, required = true)]
        others: Vec<(String, Duellist)>,
        /// The game's options, as KEY=VALUE
        #[arg(short, long)]
        option: Vec<String>,
        /// Pairs of games, with the same seed and the seats turned
        #[arg(long, default_value_t = 100, value_parser = clap::value_parser!(u32).range(2..))]
        pairs: u32,
        /// Seed of the first pair
        #[arg(long, default_value_t = 1_000_000)]
        seed: u32,
    },
}

fn main() -> Result<(), Box<dyn Error>> {
    match Command::parse() {
        Command::Learn { out, option, from, games, rates, seed } => {
            let (options, mut learner, mut rng) =
                (Options::parse(option)?, Learner::new(from, seed), Rng::stream(seed, 1));
            for game in 1..=games {
                let rate = rates[0] * (rates[1] / rates[0]).powf(game as f32 / games as f32);
                learner.practise(&Qwirkle::new(&varied(&options, &mut rng))?, rate);
                if game % 5000 == 0 || game == games {
                    fs::write(&out, learner.network().to_bytes())?;
                }
            }
        }
        Command::Duel { one: (name, one), others, option, pairs, seed } => {
            let options = Options::parse(option)?;
            if Qwirkle::new(&options)?.seats() > 2 {
                return Err("a duel has two seats".into());
            }
            for (other_name, other) in &others {
                let summary = summary([&one, other], &options, seed.into(), pairs.into());
                println!("{name} against {other_name}: {summary}");
            }
        }
    }
    Ok(())
}

fn varied(options: &Options, rng: &mut Rng) -> Options {
    let rules = options.get("rules").unwrap_or_else(|| rng.pick(&["hex", "classic"]));
    let options = options.clone().with("rules", rules).with("jam", rng.pick(&["wild", "wild", "ends"]));
    if rng.below(ODD_GAMES) > 0 {
        return options;
    }
    options.with("players", 2 + rng.below(3)).with("radius", 3 + rng.below(6)).with("powerups", rng.below(5))
}

fn network(path: &str) -> Result<Network, String> {
    let bytes = fs::read(path).map_err(|error| format!("{path}: {error}"))?;
    Network::read(&bytes).ok_or_else(|| format!("{path} does not hold a network"))
}

fn duellist(text: &str) -> Result<(String, Duellist), String> {
    let duellist = if let Some((name, nodes)) = text.rsplit_once(':') {
        let nodes = nodes.parse().map_err(|_| format!("'{nodes}' is not a number of nodes"))?;
        match name {
            "hard" => Duellist::Learnt(None, nodes),
            "hard-v1" => Duellist::V1(nodes),
            path => Duellist::Learnt(Some(network(path)?), nodes),
        }
    } else {
        let place = OPPONENTS.iter().position(|opponent| opponent.name == text);
        Duellist::Listed(place.ok_or_else(|| format!("there is no opponent called '{text}'"))?)
    };
    Ok((text.to_owned(), duellist))
}

fn summary([one, other]: [&Duellist; 2], options: &Options, seed: u64, pairs: u64) -> String {
    let (mut results, mut early, mut scores, mut leads) = ([0; 3], 0, Sample::default(), Sample::default());
    for seed in seed..seed + pairs {
        let (first, second) = (duel([one, other], options, seed), duel([other, one], options, seed));
        let halves =
            [first.lead, -second.lead].map(|lead| usize::from(lead >= 0.0) + usize::from(lead > 0.0));
        results[halves[0]] += 1;
        results[halves[1]] += 1;
        early += u32::from(first.ended_early) + u32::from(second.ended_early);
        scores.add(25.0 * (halves[0] + halves[1]) as f64);
        leads.add(f64::from(first.lead - second.lead) / 2.0);
    }
    let [losses, draws, wins] = results;
    format!(
        "{wins} won, {draws} drawn, {losses} lost: {scores} in 100, a lead of {leads}; {early} ended early"
    )
}
