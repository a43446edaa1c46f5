//! Expectimax beyond the reply: ever fewer endings get a look that is a turn deeper.

use std::collections::HashSet;

use parlour_search::Budget;

use super::beam::{Beam, Ending};
use super::judge::{Judge, WIN, mean_share, share};
use super::lookahead::TRUST;
use crate::referee::FACES;

/// The beam for the last turn of a look.
const LAST_WIDTH: usize = 6;
/// With two, three and four turns to look at: the beam for the first, and how many endings each roll keeps.
const BREADTH: [(usize, usize); 3] = [(24, 4), (32, 6), (48, 6)];
/// In order: how many turns deep to look, and at how many of the endings that did best one turn shallower.
const STEPS: [(usize, usize); 12] =
    [(2, 2), (2, 4), (2, 8), (2, 16), (3, 2), (2, 32), (3, 4), (3, 6), (3, 8), (2, 64), (4, 2), (4, 4)];
/// About how many times as much a look costs for going a turn deeper.
const DEARER: u64 = 12;

/// An ending, the mover's share after it, and how many turns after it were looked at.
pub(crate) struct Looked<'a> {
    pub(crate) ending: &'a Ending,
    pub(crate) share: f64,
    pub(crate) depth: usize,
}

/// Looks deeper at the best of `endings`, which come best first by a look at the reply alone, and at those that were
/// `asked` about. The best comes first. Each other is as far behind it as it was in the deepest look that both had.
pub(crate) fn deepened<'a>(
    judge: &impl Judge,
    endings: &'a [(Ending, f64)],
    asked: &[Ending],
    budget: &mut Budget,
) -> Vec<Looked<'a>> {
    // For each depth, the endings that have been looked at so deeply, best first.
    let mut standings: [Vec<(&Ending, f64)>; 5] = Default::default();
    standings[1] = endings.iter().map(|(ending, share)| (ending, *share)).collect();
    // For each depth, the nodes that a look has taken.
    let mut prices = [0; 5];
    let place = |standing: &[(&Ending, f64)], key| standing.iter().position(|(known, _)| known.key == key);
    for (depth, count) in STEPS.into_iter().filter(|_| endings.len() > 1 && endings[0].0.value != WIN) {
        let goes_on = |&(rank, ending): &(usize, &Ending)| {
            (rank < count || asked.iter().any(|other| other.key == ending.key))
                && place(&standings[depth], ending.key).is_none()
        };
        let entrants: Vec<_> = standings[depth - 1]
            .iter()
            .map(|entry| entry.0)
            .enumerate()
            .filter(goes_on)
            .map(|entry| entry.1)
            .collect();
        let price = if prices[depth] == 0 { DEARER * prices[depth - 1] } else { prices[depth] };
        let (looks, spent) = (entrants.len() as u64, budget.spent());
        // A step that is cut short counts for nothing, and a later one may be cheaper.
        if looks == 0 || looks * price > budget.left() {
            continue;
        }
        let look =
            |ending: &&Ending, budget: &mut Budget| worth(ending, depth, &mut Beam::new(judge), budget);
        let Some(shares) = budget.share_out(&entrants, look) else { break };
        prices[depth] = (budget.spent() - spent) / looks;
        standings[depth].extend(entrants.into_iter().zip(shares));
        standings[depth].sort_by(|a, b| b.1.total_cmp(&a.1));
    }
    let (mut looked, mut seen) = (Vec::<Looked>::new(), HashSet::new());
    for (depth, standing) in standings.iter().enumerate().rev() {
        let best =
            looked.first().and_then(|best| Some((best.share, standing[place(standing, best.ending.key)?].1)));
        let scaled = |share: f64| best.map_or(share, |(deepest, here)| deepest * (share / here).min(1.0));
        let new = standing.iter().filter(|(ending, _)| seen.insert(ending.key));
        looked.extend(new.map(|&(ending, share)| Looked { ending, share: scaled(share), depth }));
    }
    looked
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
