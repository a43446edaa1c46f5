//! Finding puzzles in self-play.

use std::collections::{BTreeMap, HashSet};
use std::io::{self, Write};

use parlour_core::{Options, Table};

use crate::advice::notation;
use crate::grade::Grade;
use crate::practice::Practice;
use crate::tutor::play_words;

/// Between `easy` and `medium`: its slips leave the kind of chances that people's games have.
const PLAYER: &str = "adaptive:42";

/// Takes at most one puzzle of a grade from a game, and no solution twice at the same ply.
pub(crate) fn run<G: Practice>(count: usize, first_seed: u64, bank: &mut dyn Write) -> io::Result<()> {
    let mut found = Grade::ALL.iter().map(|&grade| (grade, HashSet::new())).collect::<BTreeMap<_, _>>();
    for seed in first_seed.. {
        let mut wanted: Vec<_> =
            Grade::ALL.iter().copied().rev().filter(|grade| found[grade].len() < count).collect();
        if wanted.is_empty() {
            break;
        }
        for (state, history) in turn_starts::<G>(seed) {
            let puzzle = wanted.iter().find_map(|&grade| Some((grade, state.puzzle(&history, grade)?)));
            if let Some((grade, solution)) = puzzle
                && found.entry(grade).or_default().insert((history.len(), solution.clone()))
            {
                let line =
                    format!("{grade}|{}|{}\n", notation(&history).join(" "), notation(&solution).join(" "));
                bank.write_all(line.as_bytes())?;
                // What is left of a longer win is no new puzzle.
                wanted.retain(|&other| other > grade);
            }
        }
    }
    Ok(())
}

/// The state at each turn's first decision within the game's puzzle plies, with the actions before it.
fn turn_starts<G: Practice>(seed: u64) -> Vec<(G, Vec<G::Action>)> {
    let mut bot =
        parlour_catalog::game(G::NAME).and_then(|game| game.opponent(PLAYER)).expect("every game has it");
    let mut table = Table::<G>::new(&Options::default(), seed).expect("the default options are valid");
    let (start, mut last_seat, mut starts) = (table.state().clone(), None, Vec::new());
    table.settle();
    while let Some(seat) = table.to_move().seat()
        && table.open_history().len() <= *G::PUZZLE_PLIES.end()
    {
        let history = table.open_history();
        if last_seat.replace(seat) != Some(seat) && G::PUZZLE_PLIES.contains(&history.len()) {
            let actions = play_words(&mut start.clone(), history.events().map(|event| event.text));
            starts.push((table.state().clone(), actions));
        }
        let action = bot.choose(&table.view(Some(seat)), &mut table.thinking(seat)).expect("it is its turn");
        table.play(seat, &action).expect("built-in opponents keep the rules");
    }
    starts
}
