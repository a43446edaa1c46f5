//! What the turns of a review add up to.

use parlour_core::{Record, Seat, Winners};
use parlour_search::Sight;

use super::lessons;
use super::remarks::{Basis, Ending, Resignation, Story, Tally};
use super::report::{Review, SeatReview, Turn};
use crate::english::paragraph;
use crate::mark::Mark;
use crate::percent::in_percent;
use crate::theme::Theme;

/// The least that the graph falls at a turning point.
const LEAST_FALL: f64 = 10.0;

/// All that going through a game has found.
pub(super) struct Notes<'a> {
    pub(super) record: &'a Record,
    pub(super) viewer: Option<Seat>,
    pub(super) winners: Option<Winners>,
    /// What the graph sees, in a game that hides things.
    pub(super) sight: Option<Sight>,
    pub(super) source_of_luck: &'static str,
    pub(super) resignation: Option<Resignation>,
    pub(super) start: Vec<f64>,
    pub(super) start_is_exact: bool,
    pub(super) turns: Vec<Turn>,
    /// For each turn that fell short, what it teaches.
    pub(super) themes: Vec<Option<Theme>>,
    pub(super) judged_from: usize,
}

impl Notes<'_> {
    pub(super) fn conclude(self) -> Review {
        let turning_point = self.turning_point();
        let exact = self.start_is_exact && self.turns.iter().all(|turn| turn.exact);
        let stopped = (self.judged_from > 0).then(|| Story::StoppedAt(self.judged_from + 1));
        let story = match turning_point.map(|index| &self.turns[index]) {
            Some(turn) => Some(Story::TurningPoint { number: turn.number, name: self.clear_name(turn.seat) }),
            None if stopped.is_some() => None,
            None if self.turns.is_empty() => Some(Story::NoTurns),
            None => Some(Story::NoTurningPoint { finished: self.winners.is_some() }),
        };
        let resignation = self.resignation.as_ref().map(|end| end.of(&self.clear_name(end.seat)));
        let stories = stopped.iter().chain(&story).map(Story::to_string);
        let summary = paragraph([self.ending().to_string()].into_iter().chain(resignation).chain(stories));
        Review {
            game: self.record.game.clone(),
            exact,
            basis: self.basis(exact).to_string(),
            summary,
            judged_from: self.judged_from,
            turning_point,
            seats: self.seats().map(|seat| self.tally(seat)).collect(),
            lessons: lessons::choose(&self.turns, &self.themes, &self.learners(), turning_point),
            start: self.start,
            turns: self.turns,
        }
    }

    fn seats(&self) -> impl Iterator<Item = Seat> + use<> {
        Seat::all(self.start.len())
    }

    fn name(&self, seat: Seat) -> String {
        self.record
            .players
            .get(seat.index())
            .map_or_else(|| format!("Seat {seat}"), |player| player.name.clone())
    }

    /// For a sentence: with the seat, if another has the same name.
    fn clear_name(&self, seat: Seat) -> String {
        let name = self.name(seat);
        let is_shared = self.seats().any(|other| other != seat && self.name(other) == name);
        if is_shared { format!("{name} (seat {seat})") } else { name }
    }

    /// The viewer, or else the people, or else everybody.
    fn learners(&self) -> Vec<Seat> {
        let is_person = |seat: &Seat| {
            self.record.players.get(seat.index()).is_some_and(|player| player.opponent.is_none())
        };
        let people: Vec<_> = self.seats().filter(is_person).collect();
        match self.viewer {
            Some(viewer) => vec![viewer],
            None if people.is_empty() => self.seats().collect(),
            None => people,
        }
    }

    fn ending(&self) -> Ending {
        match self.winners {
            None => Ending::Unfinished,
            Some(Winners::DRAW) => Ending::Drawn,
            Some(winners) => Ending::Won {
                winners: winners.seats().map(|seat| self.clear_name(seat)).collect(),
                early: self
                    .record
                    .concession
                    .as_ref()
                    .map(|end| (self.clear_name(end.seat), end.cause.verb())),
            },
        }
    }

    /// A proven fault that was never made good outweighs any before it. Among estimates, the costliest counts.
    fn turning_point(&self) -> Option<usize> {
        let decisive = || (0..self.turns.len()).filter(|&index| self.is_decisive(index));
        let costliest = || decisive().max_by(|&a, &b| self.turns[a].loss.total_cmp(&self.turns[b].loss));
        decisive().rfind(|&index| self.turns[index].exact).or_else(costliest)
    }

    /// Whether a blunder, more than luck, took a seat out of an open game, and it never won half of that back.
    fn is_decisive(&self, index: usize) -> bool {
        let turn = &self.turns[index];
        let (seat, fair_share) = (turn.seat.index(), 100.0 / turn.chances.len() as f64);
        let (before, after) = (turn.before[seat], turn.chances[seat]);
        let recovers =
            self.turns[index..].iter().any(|later| later.chances[seat] >= f64::midpoint(before, after));
        turn.loss >= Mark::CHANCE_STEPS[2]
            && before - after >= LEAST_FALL
            && 2.0 * turn.loss >= before - after
            && (fair_share / 2.0..).contains(&before)
            && after <= fair_share
            && !recovers
            && !self.winners.is_some_and(|winners| winners.contains(turn.seat))
    }

    fn basis(&self, exact: bool) -> Basis {
        let solved = self.turns.iter().rev().take_while(|turn| turn.exact).count();
        match self.sight {
            _ if exact => Basis::Exact,
            Some(Sight::Everything) => Basis::OpenHands,
            Some(Sight::Of(_)) => Basis::HiddenHands,
            _ if solved == 0 || solved == self.turns.len() => Basis::Estimate,
            _ => Basis::ExactFrom(self.turns.len() - solved + 1),
        }
    }

    fn tally(&self, seat: Seat) -> SeatReview {
        let own = || self.turns.iter().filter(|turn| turn.seat == seat && turn.mark.is_some());
        let count = |mark| own().filter(|turn| turn.mark == Some(mark)).count();
        let lost = in_percent(own().map(|turn| turn.loss / 100.0).sum());
        let lucky = self.turns.iter().filter(|turn| turn.seat == seat).filter_map(|turn| turn.luck);
        let luck = lucky.reduce(|a, b| a + b).map(|luck| in_percent(luck / 100.0));
        let choices: usize = own().map(|turn| turn.choices).sum();
        let error_rate = (choices > 0).then(|| (100.0 * lost / choices as f64).round() / 100.0);
        let tally = Tally {
            turns: own().count(),
            best: count(Mark::Best),
            faults: [Mark::Blunder, Mark::Mistake, Mark::Inaccuracy].map(count),
            skill_and_luck: luck.map(|luck| (lost, self.source_of_luck, luck)),
        };
        let [blunders, mistakes, inaccuracies] = tally.faults;
        let (name, good, words) = (self.name(seat), count(Mark::Good), tally.to_string());
        SeatReview {
            name,
            best: tally.best,
            good,
            inaccuracies,
            mistakes,
            blunders,
            lost,
            choices,
            error_rate,
            luck,
            words,
        }
    }
}
