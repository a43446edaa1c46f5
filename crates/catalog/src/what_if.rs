//! A table on which to try things out, as the analysis board and a second try at a mistake do.

use std::time::Duration;

use parlour_coach::english::whole_percent;
use parlour_coach::{CoachError, Mark, Request};
use parlour_core::text::counted;
use parlour_core::{Options, Position, RealTable, ScriptError, Stop};
use serde::{Deserialize, Serialize};

use crate::study::{analyse, judge};
use crate::{AnyGame, AnyTable, AnyView};

/// A table at `position`, or else at the usual start. Whoever uses it chooses each roll and draw, and moves for
/// every seat. Hands that the position does not show stay unknown.
pub fn what_if(
    game: &dyn AnyGame,
    options: &Options,
    position: Option<&Position>,
) -> Result<Box<dyn AnyTable>, ScriptError> {
    let (mut table, own_seat) = match position {
        None if game.traits().hides_things => return Ok(game.table(options, 0)?),
        None => (game.table(options, 0)?, None),
        Some(position) => {
            let (table, dealt_anew) =
                (game.set_up(options, position, 0)?, game.set_up(options, position, 1)?);
            let is_shown = table.position() == dealt_anew.position();
            let mover = table.to_move().seat().filter(|_| is_shown);
            (table, position.viewer()?.or(mover))
        }
    };
    if game.traits().has_chance {
        table
            .make_real(RealTable::new(own_seat))
            .map_err(|error| ScriptError::Mismatch(error.to_string()))?;
    }
    Ok(table)
}

/// How long an analysis thinks. A board asks for each in turn, so that it has something to show at once.
#[derive(Clone, Copy, Debug, Default, PartialEq, Eq, Deserialize)]
#[cfg_attr(feature = "ts", derive(ts_rs::TS))]
#[serde(rename_all = "lowercase")]
pub enum Depth {
    /// For a moment.
    Glance,
    /// As much as a hint, unless the machine is slow.
    #[default]
    Usual,
    /// For some seconds.
    Deep,
}

impl Depth {
    /// All, the quickest first.
    pub const ALL: [Self; 3] = [Self::Glance, Self::Usual, Self::Deep];

    /// The request for the usual number of candidates.
    pub fn request(self) -> Request {
        let (nodes, ms) = match self {
            Self::Glance => (None, 80),
            Self::Usual => (None, 1500),
            Self::Deep => (Some(Request::MAX_NODES), 4000),
        };
        Request { nodes, time: Some(Duration::from_millis(ms)), ..Request::default() }
    }
}

/// The turn that has just been finished at a table, and what its player saw before it.
pub struct TriedTurn {
    view: Box<dyn AnyView>,
    actions: String,
}

/// How good a second try at a turn is.
#[derive(Clone, Debug, PartialEq, Eq, Serialize)]
#[cfg_attr(feature = "ts", derive(ts_rs::TS))]
#[non_exhaustive]
pub struct TryVerdict {
    /// Whether it is the best turn, or nearly.
    pub sound: bool,
    /// That, in a word or two.
    pub headline: &'static str,
    /// What a sound turn does, and what another still costs. It never tells the better turn.
    pub words: String,
}

impl TriedTurn {
    /// `None` if no turn has just ended, or if it was played from a hand that is not known.
    pub fn last_at(table: &dyn AnyTable) -> Option<Self> {
        let history = table.open_history();
        let events: Vec<_> = history.events().collect();
        let end = events.iter().rposition(|event| !(event.chance && event.secret))? + 1;
        let seat = events[end - 1].owner;
        let turn =
            events[..end].iter().rev().take_while(|event| !event.chance && event.owner == seat).count();
        let mut before = table.boxed_clone();
        before.rewind(end - turn);
        let view = before.view(seat);
        let is_finished = turn > 0 && table.view(seat).to_move().seat() != seat;
        let actions: Vec<_> = events[end - turn..end].iter().map(|event| event.text).collect();
        (is_finished && view.seat() == seat).then(|| Self { view, actions: actions.join(" ") })
    }

    /// Its place among the best turns, in a sentence.
    pub fn rank(&self, stop: &Stop) -> Result<String, CoachError> {
        const PLACES: [&str; Request::TOP] =
            ["the best", "second best", "third best", "fourth best", "fifth best"];
        let request = Request { turn: Some(self.actions.clone()), ..Depth::Usual.request() };
        let candidates = analyse(&*self.view, &request, stop)?.candidates;
        let own = candidates.iter().find(|turn| turn.yours).ok_or(CoachError::NotToMove)?;
        let ahead = candidates.iter().filter(|turn| turn.chance > own.chance).count();
        let place = PLACES.get(ahead).unwrap_or(&"not among the best five");
        let (chance, best) = (whole_percent(own.chance), whole_percent(candidates[0].chance));
        let against = if best > chance { format!(", against {best}%") } else { String::new() };
        Ok(format!("That turn is {place}: {chance}% to win{against}."))
    }

    /// Judges it as a review would.
    pub fn verdict(&self, stop: &Stop) -> Result<TryVerdict, CoachError> {
        let judgement = judge(&*self.view, &self.actions, stop)?;
        let points = judgement.given_away.map(f64::round).filter(|&points| points >= 1.0);
        let (headline, words) = match (judgement.mark, points) {
            (Mark::Best, _) => ("Best!", judgement.words),
            (Mark::Good, _) => ("Good enough", "Another turn is only a little better.".to_owned()),
            _ if judgement.loss >= 5.0 => {
                ("Not yet", format!("That still loses about {:.0}% of the chance to win.", judgement.loss))
            }
            (_, Some(points)) => {
                ("Not yet", format!("That still gives away about {}.", counted(points, "point")))
            }
            _ => ("Not yet", "That still overlooks something.".to_owned()),
        };
        Ok(TryVerdict { sound: !judgement.mark.is_fault(), headline, words })
    }
}
