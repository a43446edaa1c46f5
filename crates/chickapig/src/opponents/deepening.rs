//! Expectimax beyond the reply: ever fewer endings get a look that is a turn deeper.

use parlour_search::Budget;

use super::beam::{Beam, Ending};
use super::judge::{Judge, mean_share, share};
use super::lookahead::TRUST;
use crate::referee::FACES;

/// The beam for the last turn of a look.
const LAST_WIDTH: usize = 6;
/// With two, three and four turns to look at: the beam for the first, and how many endings each roll keeps.
const BREADTH: [(usize, usize); 3] = [(24, 4), (32, 6), (48, 6)];
/// In order: how many turns deep to look, and at how many of the endings that did best one turn shallower.
const STEPS: [(usize, usize); 12] =
    [(2, 2), (2, 4), (2, 8), (2, 16), (3, 2), (2, 32), (3, 4), (3, 6), (3, 8), (2, 64), (4, 2), (4, 4)];

/// The best of `endings`, which come best first by a look at the reply alone.
pub(super) fn deepest_best<'a>(judge: &impl Judge, endings: &'a [Ending], budget: &mut Budget) -> &'a Ending {
    // For each depth, the endings that have been looked at so deeply, best first.
    let mut standings: [Vec<(&Ending, f64)>; 5] = Default::default();
    standings[1] = endings.iter().map(|ending| (ending, 0.0)).collect();
    for (depth, count) in STEPS.into_iter().filter(|_| endings.len() > 1) {
        let is_new = |ending: &&Ending| standings[depth].iter().all(|(known, _)| known.key != ending.key);
        let entrants: Vec<_> =
            standings[depth - 1].iter().take(count).map(|entry| entry.0).filter(is_new).collect();
        let look =
            |ending: &&Ending, budget: &mut Budget| worth(ending, depth, &mut Beam::new(judge), budget);
        let Some(shares) = budget.share_out(&entrants, look) else { break };
        standings[depth].extend(entrants.into_iter().zip(shares));
        standings[depth].sort_by(|a, b| b.1.total_cmp(&a.1));
    }
    standings.iter().rev().find_map(|standing| standing.first()).map_or(&endings[0], |entry| entry.0)
}

/// The mover's share, by a look at the `depth` turns after `ending`. It means nothing once the budget is spent.
fn worth(ending: &Ending, depth: usize, beam: &mut Beam<impl Judge>, budget: &mut Budget) -> f64 {
    if let Some(share) = ending.final_share() {
        return share;
    }
    let rival = match depth {
        _ if budget.is_exhausted() => 0.0,
        1 => mean_share(beam.best_by_roll(&ending.state, LAST_WIDTH, budget)),
        _ => {
            let (width, count) = BREADTH[depth - 2];
            let by_roll = beam.endings_by_roll(&ending.state, width, count, budget);
            by_roll.iter().map(|replies| best_worth(replies, depth - 1, beam, budget)).sum::<f64>()
                / f64::from(FACES)
        }
    };
    (1.0 - rival) * (1.0 - TRUST) + share(ending.value) * TRUST
}

/// The best [`worth`] among `endings`. A third of them go on from each depth to the next.
fn best_worth(endings: &[Ending], depth: usize, beam: &mut Beam<impl Judge>, budget: &mut Budget) -> f64 {
    let mut standing: Vec<_> = endings.iter().map(|ending| (ending, 0.0)).collect();
    for depth in 1..=depth {
        for (ending, share) in &mut standing {
            *share = worth(ending, depth, beam, budget);
        }
        standing.sort_by(|a, b| b.1.total_cmp(&a.1));
        standing.truncate(standing.len().div_ceil(3));
    }
    standing.first().map_or(0.0, |entry| entry.1)
}
