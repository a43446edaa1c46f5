//! Measures whether reviews add up, over games between computers. See `docs/coach.md`.

use std::collections::BTreeMap;
use std::error::Error;
use std::fs;
use std::path::PathBuf;

use clap::Parser;
use parlour_coach::{Review, Turn};
use parlour_core::{Options, Participant, Record, Stop};

#[derive(Parser)]
struct Args {
    game: String,
    /// The level in each seat
    #[arg(required = true)]
    levels: Vec<String>,
    #[arg(long, default_value_t = 20)]
    games: u64,
    /// A game option, as KEY=VALUE
    #[arg(short, long)]
    option: Vec<String>,
    /// Keep the games and their reviews in this folder, and do not play again those that are there
    #[arg(long)]
    save: Option<PathBuf>,
}

impl Args {
    fn play(&self, seed: u64) -> Result<Record, Box<dyn Error>> {
        let game = parlour_catalog::game(&self.game)?;
        let mut table = game.table(&Options::parse(self.option.iter().map(String::as_str))?, seed)?;
        let mut bots = self.levels.iter().map(|level| game.opponent(level)).collect::<Result<Vec<_>, _>>()?;
        if bots.len() != table.seats() {
            return Err(format!("name a level for each of the {} seats", table.seats()).into());
        }
        table.settle();
        while let Some(seat) = table.to_move().seat() {
            let action = bots[seat.index()].choose(&*table.view(Some(seat)), &mut table.thinking(seat))?;
            table.play(seat, &action)?;
        }
        let mut record = table.record();
        record.players = self.levels.iter().map(|level| Participant::computer(level, level)).collect();
        Ok(record)
    }

    fn review(&self, seed: u64) -> Result<Review, Box<dyn Error>> {
        let file = self.save.as_ref().map(|folder| folder.join(format!("{seed}.json")));
        let record = match file.as_ref().filter(|file| file.exists()) {
            Some(file) => Record::read(&fs::read(file)?[..])?,
            None => self.play(seed)?,
        };
        let review = parlour_coach::review(&record, None, &Stop::default(), &mut |_, _| {})?;
        if let Some(file) = file {
            fs::write(&file, record.to_json())?;
            fs::write(file.with_extension("review.json"), serde_json::to_string(&review)?)?;
        }
        Ok(review)
    }
}

/// How far the mover's change on the graph is from its luck less its loss.
fn discrepancy(turn: &Turn) -> f64 {
    let change = turn.chances[turn.seat.index()] - turn.before[turn.seat.index()];
    (change - (turn.luck.unwrap_or(0.0) - turn.loss)).abs()
}

/// The mean, and twice its standard error.
fn mean_and_margin(values: &[f64]) -> (f64, f64) {
    let count = values.len() as f64;
    let mean = values.iter().sum::<f64>() / count;
    (mean, 2.0 * values.iter().map(|value| (value - mean).powi(2)).sum::<f64>().sqrt() / count)
}

fn main() -> Result<(), Box<dyn Error>> {
    let args = Args::parse();
    args.save.iter().try_for_each(fs::create_dir_all)?;
    let reviews = (0..args.games).map(|seed| args.review(seed)).collect::<Result<Vec<_>, _>>()?;
    let turns: Vec<_> = reviews.iter().flat_map(|review| &review.turns).collect();
    let within = |points| {
        100.0 * turns.iter().filter(|turn| discrepancy(turn) <= points).count() as f64 / turns.len() as f64
    };
    let worst = turns.iter().map(|turn| discrepancy(turn)).fold(0.0, f64::max);
    println!(
        "{} turns: {:.1}% within 5, {:.1}% within 15, worst {worst:.0}",
        turns.len(),
        within(5.0),
        within(15.0)
    );
    let turning_points = reviews.iter().filter(|review| review.turning_point.is_some()).count();
    println!("{turning_points} of {} games have a turning point", reviews.len());
    let mut by_level = BTreeMap::<_, Vec<&Turn>>::new();
    for turn in turns {
        by_level.entry(&args.levels[turn.seat.index()]).or_default().push(turn);
    }
    for (level, turns) in by_level {
        let (luck, margin) =
            mean_and_margin(&turns.iter().map(|turn| turn.luck.unwrap_or(0.0)).collect::<Vec<_>>());
        let (loss, _) = mean_and_margin(&turns.iter().map(|turn| turn.loss).collect::<Vec<_>>());
        let faults = turns.iter().filter(|turn| turn.mark.is_some_and(parlour_coach::Mark::is_fault)).count();
        println!(
            "{level}: luck {luck:+.2} ± {margin:.2} and loss {loss:.2} a turn; {faults} faults in {}",
            turns.len()
        );
    }
    Ok(())
}
