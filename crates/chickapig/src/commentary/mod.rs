//! Chickapig's own words for the coach: typed facts, and puzzles.

mod facts;
mod puzzles;
mod reasons;
#[cfg(test)]
mod truth;

use parlour_coach::{Commentary, Fault, Mark, Moment, Puzzles};
use parlour_core::Game;
use parlour_learn::logit;
use parlour_search::{Budget, Candidate, after};

use self::facts::Fact;
use crate::analysis::beam::{Beam, Ending};
use crate::{Action, Chickapig, ChickapigAnalyser};

/// Turns are the same if they differ by less than this chance, and by less than these log-odds.
const NOISE: (f64, f64) = (0.015, 0.1);
/// A point left unscored counts against a turn only if the other is better by these log-odds.
const CLEARLY_BETTER: f64 = 0.4;
/// A turn that loses this much is searched for what it lets the opponent do.
const DANGEROUS: f64 = 0.045;
/// A beam of this width finds nearly every point that a roll can score.
const REPLY_WIDTH: usize = 24;

impl Commentary for Chickapig {
    type Fact = Fact;

    const LUCK: &'static str = "the die";
    const PUZZLES: Option<&'static dyn Puzzles<Self>> = Some(&puzzles::ScoreWithThisRoll);

    fn merit(moment: &Moment<Self>, candidate: &Candidate<Self>, _is_best: bool) -> Vec<Fact> {
        let events = moment.history.into_iter().flat_map(|history| history.events().rev());
        let made = events.take(moment.scene.this_turn().len());
        reasons::merit(&moment.state, &candidate.turn, made.filter(|event| event.scores.is_some()).count())
    }

    fn fault(moment: &Moment<Self>, played: &Candidate<Self>, best: &Candidate<Self>) -> Option<Fault<Self>> {
        let (seat, loss) = (moment.seat, moment.loss(played, best));
        let [end, best_end] = [played, best].map(|candidate| after(&moment.state, &candidate.turn));
        let wins = |end: &Self| end.winners().is_some_and(|winners| winners.contains(seat));
        let gap = logit(best.estimate.chance(seat)) - logit(played.estimate.chance(seat));
        if wins(&end) || !wins(&best_end) && loss < NOISE.0 && gap < NOISE.1 {
            return None;
        }
        let danger = (loss >= DANGEROUS).then(|| danger(&end, &best_end)).flatten();
        let (facts, theme) = reasons::fault(&moment.state, &played.turn, &best.turn, danger);
        let unscored = f64::from(best_end.score(seat) - end.score(seat));
        let counts = unscored > 0.0 && gap >= CLEARLY_BETTER;
        let points = counts.then(|| (unscored, Mark::for_shortfall(unscored, [1.0, 2.0, 3.0])));
        Some(Fault { points, is_oversight: wins(&best_end), ..Fault::new(facts, theme) })
    }

    fn luck(outcomes: &[Action]) -> String {
        if let [Action::Roll(pips)] = outcomes { format!("rolling a {pips}") } else { Self::LUCK.to_owned() }
    }
}

/// The next seat's best turn for each roll, with the points that it scores.
fn replies(state: &Chickapig) -> Vec<(Vec<Action>, i32)> {
    let (Some(roller), judge) = (state.turn_owner(), ChickapigAnalyser::default().0) else {
        return Vec::new();
    };
    let reply = |best: Vec<Ending>| {
        let (end, moves) = (&best[0].state, best[0].state.latest_moves(roller));
        (moves.iter().copied().map(Action::Move).collect(), end.score(roller) - state.score(roller))
    };
    Beam::new(&judge).endings_by_roll(state, REPLY_WIDTH, 1, &mut Budget::unlimited()).map(reply).into()
}

/// The lowest roll that wins after the turn `played` and not after the `best`, or else that scores more.
fn danger(played: &Chickapig, best: &Chickapig) -> Option<Fact> {
    let left = played.board().chickapigs(played.turn_owner()?).len() as i32;
    let pairs = replies(played).into_iter().zip(replies(best));
    let worse: Vec<_> = pairs.filter(|(played, best)| played.1 > best.1).map(|(played, _)| played).collect();
    let win = worse
        .iter()
        .find(|&&(_, points)| points == left)
        .map(|(reply, _)| Fact::AllowsWin { reply: reply.clone() });
    win.or_else(|| worse.into_iter().next().map(|(reply, points)| Fact::AllowsPoints { reply, points }))
}
