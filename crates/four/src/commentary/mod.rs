//! Four-in-a-Row's own words for the coach: typed facts, and puzzles.

pub(crate) mod facts;
pub(crate) mod prospect;
mod puzzles;
mod reasons;
#[cfg(test)]
mod truth;

use parlour_coach::{Commentary, Fault, Moment, Puzzles, Theme};
use parlour_core::{Rng, Stop};
use parlour_search::{Analyser, Budget, Candidate, Question, after};

use self::facts::{Fact, TAKE_THE_MIDDLE};
use self::prospect::{Forecast, Prospect};
use crate::{Column, Four, FourAnalyser, Scene};

/// Estimates closer than this are the same.
const NOISE: f64 = 0.01;
/// A move that loses this much is shown a better line, and not only a better move.
const WORTH_A_LINE: f64 = 0.05;
/// The most moves that follow the better one: enough to show a win in six to its end, or else a few.
const PROVEN_MOVES: usize = 10;
const ESTIMATED_MOVES: usize = 4;
const NODES_PER_MOVE: u64 = 100_000;

impl Commentary for Four {
    type Fact = Fact;

    const PUZZLES: Option<&'static dyn Puzzles<Self>> = Some(&puzzles::WinInN);

    fn merit(moment: &Moment<Self>, candidate: &Candidate<Self>, is_best: bool) -> Vec<Fact> {
        let (state, column, forecast) =
            (&moment.state, candidate.turn[0], Forecast::of(candidate, moment.seat));
        let verdict = match forecast.prospect {
            Prospect::Wins(1) => None,
            Prospect::Loses(_) if is_best => Some(Fact::AllLose(forecast)),
            _ => Some(Fact::Holds(forecast)),
        };
        // Plans are no use to a player who loses next move.
        let matters =
            |fact: &Fact| forecast.prospect != Prospect::Loses(1) || matches!(fact, Fact::Blocks { .. });
        let is_advice = is_best && moment.history.is_some();
        let warning = is_advice.then(|| reasons::warning(state, column)).flatten();
        reasons::merit(state, column).into_iter().filter(matters).chain(verdict).chain(warning).collect()
    }

    fn fault(moment: &Moment<Self>, played: &Candidate<Self>, best: &Candidate<Self>) -> Option<Fault<Self>> {
        let (state, loss) = (&moment.state, moment.loss(played, best));
        let [held, possible] = [played, best].map(|candidate| Forecast::of(candidate, moment.seat));
        // A win whose length is not known may be the quickest.
        let may_be_quickest = !held.exact
            && matches!(held.prospect, Prospect::Wins(_))
            && possible.prospect != Prospect::Wins(1);
        if loss <= NOISE && (!played.exact || held.prospect == possible.prospect || may_be_quickest) {
            return None;
        }
        let (fault, theme) = reasons::fault(state, played.turn[0]).unzip();
        let change = Fact::FallsShort { played: held, column: best.turn[0], best: possible };
        let off_centre =
            |candidate: &Candidate<Self>| (2 * candidate.turn[0].index() + 1).abs_diff(moment.scene.width());
        let is_more_central = off_centre(best) <= 1 && off_centre(played) > 1;
        let theme = theme.unwrap_or(if is_more_central { TAKE_THE_MIDDLE } else { Theme::LOOK_AHEAD });
        let gives_up_early =
            held.prospect == Prospect::Loses(2) && matches!(possible.prospect, Prospect::Loses(5..));
        Some(Fault {
            is_oversight: possible.prospect == Prospect::Wins(1)
                || held.prospect == Prospect::Loses(1)
                || gives_up_early,
            continuation: if loss >= WORTH_A_LINE { continuation(state, best) } else { Vec::new() },
            ..Fault::new(fault.into_iter().chain([change]).collect(), theme)
        })
    }
}

/// Best play by both sides after `best`, as far as it comes cheaply.
fn continuation(state: &Four, best: &Candidate<Four>) -> Vec<Column> {
    let (analyser, mut state) = (FourAnalyser::default(), after(state, &best.turn));
    let next = || {
        let (scene, budget) = (Scene(state.clone()), &mut Budget::of_nodes(NODES_PER_MOVE, &Stop::default()));
        let found = analyser.analyse(&scene, &Question::top(1), budget, &mut Rng::new(0));
        let next = found.first().filter(|next| next.exact || !best.exact)?;
        state = after(&state, &next.turn);
        Some(next.turn[0])
    };
    std::iter::from_fn(next).take(if best.exact { PROVEN_MOVES } else { ESTIMATED_MOVES }).collect()
}
