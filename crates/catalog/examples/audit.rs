//! Measures how honest reviews are, over games between computers. See `docs/coach.md`.

use std::error::Error;

use clap::Parser;
use parlour_catalog::{AnyGame, AnyTable};
use parlour_coach::{Mark, Reviewer, Turn};
use parlour_core::{Options, Rng, Seat, Stop};

/// The most points by which a tenth may be off, if it has at least so many forecasts.
const TOLERANCE: f64 = 5.0;
const ENOUGH: usize = 400;

#[derive(Parser)]
struct Args {
    #[arg(value_parser = parlour_catalog::game)]
    game: &'static dyn AnyGame,
    /// The level in every seat
    level: String,
    #[arg(long, default_value_t = 20)]
    games: u64,
    /// The seed of the first game
    #[arg(long, default_value_t = 0)]
    seed: u64,
    /// A game option, as KEY=VALUE
    #[arg(short, long)]
    option: Vec<String>,
    /// Begin each game with so many random actions
    #[arg(long, default_value_t = 0)]
    opening: usize,
    /// In place of reviews, check the graph's chances against the results, before one turn in this many
    #[arg(long, value_name = "TURNS", value_parser = clap::value_parser!(u16).range(1..))]
    calibration: Option<u16>,
}

impl Args {
    fn play(&self, seed: u64) -> Result<Box<dyn AnyTable>, Box<dyn Error>> {
        let mut table = self.game.table(&Options::parse(&self.option)?, seed)?;
        let (mut level, mut random) = (self.game.opponent(&self.level)?, self.game.opponent("random")?);
        table.settle();
        while let Some(seat) = table.to_move().seat() {
            let bot = if table.open_history().len() < self.opening { &mut random } else { &mut level };
            let action = bot.choose(&*table.view(Some(seat)), &mut table.thinking(seat))?;
            table.play(seat, &action)?;
        }
        Ok(table)
    }

    fn reviews(&self) -> Result<(), Box<dyn Error>> {
        let mut turns: Vec<Turn> = Vec::new();
        for seed in self.seed..self.seed + self.games {
            let record = self.play(seed)?.record();
            turns.extend(
                parlour_catalog::review(&record, Reviewer::default(), &Stop::default(), &mut |_, _| {})?
                    .turns,
            );
        }
        let mut sizes: Vec<_> = turns.iter().map(|turn| turn.surprise.abs()).collect();
        sizes.sort_by(f64::total_cmp);
        let within =
            |points| 100.0 * sizes.partition_point(|&size| size <= points) as f64 / sizes.len() as f64;
        let (count, median) = (sizes.len(), sizes[sizes.len() / 2]);
        println!(
            "{count} turns. Surprise: median {median:.1}, {:.1}% within 5, {:.1}% within 15",
            within(5.0),
            within(15.0)
        );
        let mean = |figure: fn(&Turn) -> f64| {
            let mean = turns.iter().map(figure).sum::<f64>() / count as f64;
            let squares: f64 = turns.iter().map(|turn| (figure(turn) - mean).powi(2)).sum();
            format!("{mean:+.2} ± {:.2}", 2.0 * squares.sqrt() / count as f64)
        };
        let faults = turns.iter().filter(|turn| turn.mark.is_some_and(Mark::is_fault)).count();
        let (surprise, luck) = (mean(|turn| turn.surprise), mean(|turn| turn.luck.unwrap_or(0.0)));
        println!(
            "A turn's mean surprise {surprise}, luck {luck}, loss {}; {faults} faults",
            mean(|turn| turn.loss)
        );
        Ok(())
    }

    fn calibration(&self, every: usize) -> Result<(), Box<dyn Error>> {
        // For each tenth: the forecasts in it, and the sums of what they promised and of what was won.
        let mut tenths = [(0, 0.0, 0.0); 10];
        for seed in self.seed..self.seed + self.games {
            let (mut table, mut rng) = (self.play(seed)?, Rng::new(seed));
            let (history, winners) = (table.open_history(), table.winners().ok_or("a game did not end")?);
            let owners: Vec<_> =
                [None].into_iter().chain(history.events().map(|event| event.owner)).collect();
            let starts: Vec<_> = (0..history.len()).filter(|&ply| owners[ply] != owners[ply + 1]).collect();
            for (turns, &ply) in starts.iter().enumerate().rev().filter(|_| rng.below(every) == 0) {
                table.rewind(ply);
                for (promised, seat) in
                    self.game.analyser().standing(&*table, turns)?.into_iter().zip(Seat::all(table.seats()))
                {
                    let tenth = &mut tenths[(promised as usize / 10).min(9)];
                    *tenth = (
                        tenth.0 + 1,
                        tenth.1 + promised,
                        tenth.2 + 100.0 * winners.share(seat, table.seats()),
                    );
                }
            }
        }
        println!("forecasts  promised     won");
        let means = tenths.map(|(count, promised, won)| (count, promised / count as f64, won / count as f64));
        for (count, promised, won) in means {
            println!("{count:>9}  {promised:>7.1}%  {won:>5.1}%");
        }
        let misses = means.iter().filter(|tenth| tenth.0 >= ENOUGH).map(|tenth| (tenth.1 - tenth.2).abs());
        let worst = misses.reduce(f64::max).ok_or("no tenth has enough forecasts")?;
        println!("Of the tenths with {ENOUGH} forecasts or more, the worst is {worst:.1} points off.");
        if worst <= TOLERANCE { Ok(()) } else { Err("the chances are not calibrated".into()) }
    }
}

fn main() -> Result<(), Box<dyn Error>> {
    let args = Args::parse();
    args.calibration.map_or_else(|| args.reviews(), |every| args.calibration(every.into()))
}
