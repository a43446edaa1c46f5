//! Finds puzzles in self-play, and prints them as lines to add to the game's `puzzles.txt`. See `docs/coach.md`.

use std::collections::{BTreeMap, HashSet};
use std::error::Error;

use clap::Parser;
use parlour_catalog::{AnyGame, AnyTable};
use parlour_coach::Grade;
use parlour_core::Options;

/// Between `easy` and `medium`: its slips leave the kind of chances that people's games have.
const PLAYER: &str = "adaptive:42";

#[derive(Parser)]
struct Args {
    #[arg(value_parser = parlour_catalog::game)]
    game: &'static dyn AnyGame,
    /// How many of each grade
    #[arg(long)]
    count: usize,
    /// The seed of the first game; a second run needs games of its own
    #[arg(long, default_value_t = 0)]
    seed: u64,
}

/// The table at each turn's first decision, up to so many actions.
fn turn_starts(
    game: &dyn AnyGame,
    options: &Options,
    seed: u64,
    plies: usize,
) -> Result<Vec<Box<dyn AnyTable>>, Box<dyn Error>> {
    let (mut bot, mut table) = (game.opponent(PLAYER)?, game.table(options, seed)?);
    let (mut last_seat, mut starts) = (None, Vec::new());
    table.settle();
    while let Some(seat) = table.to_move().seat().filter(|_| table.open_history().len() <= plies) {
        starts.extend((last_seat.replace(seat) != Some(seat)).then(|| table.clone()));
        let action = bot.choose(&*table.view(Some(seat)), &mut table.thinking(seat))?;
        table.play(seat, &action)?;
    }
    Ok(starts)
}

/// Takes at most one puzzle of a grade from a game, and no solution twice at the same ply.
fn main() -> Result<(), Box<dyn Error>> {
    let Args { game, count, seed } = Args::parse();
    let puzzles = game.puzzles().ok_or("this game has no puzzles")?;
    let mut found: BTreeMap<_, _> = Grade::ALL.iter().map(|&grade| (grade, HashSet::new())).collect();
    for seed in seed.. {
        let mut wanted: Vec<_> =
            Grade::ALL.iter().copied().rev().filter(|grade| found[grade].len() < count).collect();
        if wanted.is_empty() {
            break;
        }
        for table in turn_starts(game, &puzzles.options(), seed, *puzzles.plies().end())? {
            let before = table.record().actions;
            if puzzles.plies().contains(&before.len())
                && let Some((grade, solution)) =
                    wanted.iter().find_map(|&grade| Some((grade, puzzles.find(&*table, grade)?)))
                && found.entry(grade).or_default().insert((before.len(), solution.clone()))
            {
                println!("{grade}|{}|{}", before.join(" "), solution.join(" "));
                // What is left of a longer win is no new puzzle.
                wanted.retain(|&other| other > grade);
            }
        }
    }
    Ok(())
}
