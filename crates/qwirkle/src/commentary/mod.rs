//! Qwirkle's own words for the coach: typed facts, and puzzles. They rest on the player's own view, never on
//! the other hands.

mod facts;
mod puzzles;
mod reasons;
mod risks;
mod survey;
mod themes;
#[cfg(test)]
mod truth;

use parlour_coach::{Commentary, Fault, Mark, Moment, Puzzles};
use parlour_core::Game;
use parlour_search::{Candidate, after};

use self::facts::Fact;
use self::reasons::Reading;
use crate::{Action, Qwirkle, Scoring};

/// Turns are the same if they differ by less than so many points, and by less than this chance.
const NOISE: (f64, f64) = (0.75, 0.03);
/// The points given away at which an inaccuracy, a mistake and a blunder begin, where lines score.
const POINT_STEPS: [f64; 3] = [3.0, 6.0, 10.0];

impl Commentary for Qwirkle {
    type Fact = Fact;

    const LUCK: &'static str = "the tiles";
    const PUZZLES: Option<&'static dyn Puzzles<Self>> = Some(&puzzles::FindTheBestTurn);

    fn merit(moment: &Moment<Self>, candidate: &Candidate<Self>, is_best: bool) -> Vec<Fact> {
        let begun = moment.history.filter(|_| !moment.scene.turn.placed.is_empty());
        let lifted = begun.map(|history| survey::turn_start(&moment.scene, history));
        reading(moment, candidate).merit(lifted.as_ref(), is_best)
    }

    fn fault(moment: &Moment<Self>, played: &Candidate<Self>, best: &Candidate<Self>) -> Option<Fault<Self>> {
        let gap = f64::from(best.estimate.lead(moment.seat) - played.estimate.lead(moment.seat)).max(0.0);
        let has_won = after(&moment.state, &played.turn)
            .winners()
            .is_some_and(|winners| winners.sole() == Some(moment.seat));
        if has_won || gap < NOISE.0 && moment.loss(played, best) < NOISE.1 {
            return None;
        }
        let [of_played, of_best] =
            [played, best].map(|candidate| risks::sequel(&moment.scene, &candidate.turn));
        let means = [[of_played.reply, of_best.reply], [of_played.follow_up, of_best.follow_up]];
        let (mut facts, theme) =
            reading(moment, played).fault(&Reading::new(&moment.state, &best.turn), gap, means);
        facts.extend(
            (gap >= 0.5).then_some(Fact::FallsShort {
                points: gap.round() as i32,
                exact: best.exact && played.exact,
            }),
        );
        // A turn of tiles alone scores about a third as much.
        let scale = if moment.scene.scoring == Scoring::Tiles { 3.0 } else { 1.0 };
        Some(Fault {
            points: Some((gap, Mark::for_shortfall(scale * gap.round(), POINT_STEPS))),
            ..Fault::new(facts, theme)
        })
    }

    fn luck(_outcomes: &[Action]) -> String {
        "the tiles drawn after it".to_owned()
    }
}

fn reading<'a>(moment: &'a Moment<Qwirkle>, candidate: &Candidate<Qwirkle>) -> Reading<'a> {
    let reply = moment.sequel.and_then(|(state, actions)| state.turn_of(actions));
    Reading::new(&moment.state, &candidate.turn).answered_by(reply)
}
