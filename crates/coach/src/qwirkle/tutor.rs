//! Hints, judgements and the luck of the bag.

use parlour_core::{Game, Rng, Seat, Stop, View};
use parlour_qwirkle::analysis::{self, Turn};
use parlour_qwirkle::{Action, Qwirkle, Scene, Scoring};

use super::forecast::{Deals, Forecast, less, shares_if_about};
use super::reasons::Reading;
use crate::advice::Advice;
use crate::chances::{real_part, reconciled};
use crate::facts::qwirkle::Fact;
use crate::mark::Mark;
use crate::tutor::{Judgement, NOTABLE_LUCK, Outlook, Played, Shortfall, Sight, Tutor, after, budget};

/// The nodes that a review shares among its turns to find the best ones, and the games that it plays on.
const REVIEW_NODES: u64 = 12_000_000;
const REVIEW_GAMES: usize = 12_000;
const MOST_FOR_A_TURN: u64 = 400_000;
const MOST_GAMES: usize = 320;
const HINT_NODES: u64 = 4_000_000;
/// An endgame gets this many times a turn's nodes, of which most need few.
const ENDGAME_EFFORT: u64 = 3;
/// Turns whose values are closer than this many points are the same.
const NOISE: f64 = 0.75;
/// The points given away at which an inaccuracy, a mistake and a blunder begin, where lines score.
const POINT_STEPS: [f64; 3] = [3.0, 6.0, 10.0];
/// A turn that is better by this share of the game is of another class.
const FAR_BETTER: f64 = 0.2;

pub(crate) struct QwirkleTutor {
    nodes: u64,
    games: usize,
    sight: Sight,
    stop: Stop,
    /// The chances by playing on from the position after the turn that is judged next.
    ahead: Option<Vec<f64>>,
}

/// The turn played and the best one found, by what their player could see.
struct Comparison {
    best: Vec<Action>,
    /// The played turn's, and then the best one's.
    forecasts: [Forecast; 2],
    /// Whether a search saw to the end of the game.
    exact: bool,
}

impl Comparison {
    fn gap(&self) -> f64 {
        self.forecasts[1].lead - self.forecasts[0].lead
    }

    fn loss(&self, seat: Seat) -> f64 {
        self.forecasts[1].shares[seat.index()] - self.forecasts[0].shares[seat.index()]
    }
}

/// Whether two players are left with an empty bag, so that counting tiles tells each the other's hand.
fn is_endgame(state: &Qwirkle) -> bool {
    state.seats() == 2 && state.to_move().seat().is_some() && state.scene(None).bag_size == 0
}

/// The chances in an endgame that best play finishes with this `lead` for the seat to play. Nobody plays it perfectly.
fn endgame_shares(state: &Qwirkle, lead: f64) -> Vec<f64> {
    let seat = state.turn_owner().unwrap_or(Seat::FIRST);
    let scores = Seat::all(2).map(|each| if each == seat { lead } else { 0.0 });
    shares_if_about(scores, analysis::tiles_left(state))
}

impl QwirkleTutor {
    /// The best turn, its value, and whether the search left nothing out.
    fn search(&self, scene: &Scene, nodes: u64) -> (Turn, f64, bool) {
        let mut budget = budget(nodes, &self.stop);
        let (turn, lead) =
            analysis::best_turn(scene, &mut budget, &mut Rng::new(0)).expect("the viewer is to play");
        (turn, lead.into(), !budget.is_exhausted())
    }

    /// The chances in `state` by playing on, with this `first` turn if it is not empty.
    fn played_on(&self, state: &Qwirkle, first: &[Action], extra_turns: usize) -> Vec<f64> {
        let deals = Deals::new(state, self.sight, self.games);
        deals.forecast(first, deals.horizon() + extra_turns).shares
    }

    /// `None` if the search finds the turn that was played. An endgame is searched, and the rest played on.
    fn compare(&self, turn: &Played<Qwirkle>) -> Option<Comparison> {
        let (start, scene) = (&turn.start, turn.start.scene(Some(turn.seat)));
        let played = analysis::turn_of(start, &turn.decisions)?;
        if !is_endgame(start) {
            let best: Vec<_> =
                Some(self.search(&scene, self.nodes).0).filter(|&best| best != played)?.actions().collect();
            let deals = Deals::new(start, Sight::Of(Some(turn.seat)), self.games);
            let forecasts = [&turn.decisions, &best].map(|actions| deals.forecast(actions, deals.horizon()));
            return Some(Comparison { best, forecasts, exact: false });
        }
        let nodes = ENDGAME_EFFORT * self.nodes;
        let (best, _, is_best) = self.search(&scene, nodes);
        let mut budget = budget(nodes / 2, &self.stop);
        let leads = analysis::turn_values(&scene, &[played, best], &mut budget, &mut Rng::new(0))?;
        let exact = is_best && !budget.is_exhausted();
        let forecast = |lead: f32| Forecast {
            shares: endgame_shares(start, lead.into()),
            lead: lead.into(),
            ..Forecast::default()
        };
        Some(Comparison {
            best: best.actions().collect(),
            forecasts: [leads[0], leads[1]].map(forecast),
            exact,
        })
    }

    /// Each seat's share once the mover's new tiles are known, less the mean of that before they were drawn.
    fn luck_of_the_draw(&self, turn: &Played<Qwirkle>, ahead: Option<Vec<f64>>) -> Vec<f64> {
        let bag = after(&turn.start, &turn.decisions).scene(None).bag_size;
        let drawn = turn.end - turn.history.len() - turn.decisions.len();
        if drawn == 0 || turn.after.winners().is_some() || drawn == bag && self.sight == Sight::Everything {
            return vec![0.0; turn.start.seats()];
        }
        let known = ahead.unwrap_or_else(|| self.played_on(&turn.after, &[], 0));
        less(&known, &self.played_on(&turn.start, &turn.decisions, 1))
    }

    /// The chances after the turn played and before its draws, by all that is in sight, and how much of them is
    /// the luck of the hidden tiles: what the turn gains on a yardstick, less what its player could expect it to.
    ///
    /// The yardstick is the quick turn, which the turn before was weighed by, unless the best is far better.
    fn weigh(&mut self, turn: &Played<Qwirkle>, found: Option<&Comparison>, is_best: bool) -> [Vec<f64>; 2] {
        let (seat, no_luck) = (turn.seat.index(), vec![0.0; turn.start.seats()]);
        if let Some(found) = found.filter(|_| is_endgame(&turn.start)) {
            return [found.forecasts[0].shares.clone(), no_luck];
        }
        let quick = self.played_on(&turn.start, &[], 0);
        self.ahead = Some(quick.clone());
        let quick_turn = analysis::quick_turn(&turn.start).map(|(turn, _)| turn);
        let is_quick = quick_turn == analysis::turn_of(&turn.start, &turn.decisions);
        let played = if is_quick { quick.clone() } else { self.played_on(&turn.start, &turn.decisions, 0) };
        if is_quick && is_best {
            return [played, no_luck];
        }
        let deals = Deals::new(&turn.start, Sight::Of(Some(turn.seat)), self.games);
        let expected = |actions| deals.forecast(actions, deals.horizon()).shares;
        let of_played =
            found.map_or_else(|| expected(&turn.decisions), |found| found.forecasts[0].shares.clone());
        let of_quick = if is_quick { of_played.clone() } else { expected(&[]) };
        let (yardstick, of_yardstick) = match found.filter(|_| !is_best) {
            Some(Comparison { best, forecasts: [_, of_best], .. })
                if of_best.shares[seat] > of_quick[seat] + FAR_BETTER =>
            {
                (self.played_on(&turn.start, best, 0), of_best.shares.clone())
            }
            None if of_played[seat] > of_quick[seat] + FAR_BETTER => return [played, no_luck],
            _ => (quick, of_quick),
        };
        let luck = less(&less(&played, &yardstick), &less(&of_played, &of_yardstick));
        [played, luck]
    }

    fn shortfall(
        turn: &Played<Qwirkle>,
        played: &Reading,
        comparison: &Comparison,
    ) -> (Vec<Fact>, Shortfall<Action, Fact>) {
        let (best, gap) = (Reading::new(&turn.start, &comparison.best), comparison.gap());
        let means = |of: fn(&Forecast) -> f64| comparison.forecasts.each_ref().map(of);
        let (mut facts, theme) =
            played.fault(&best, gap, [means(|one| one.reply), means(|one| one.follow_up)]);
        facts.push(Fact::FallsShort { points: gap.round() as i32, exact: comparison.exact });
        // A turn of tiles alone scores about a third as much.
        let scale = if turn.start.scene(None).scoring == Scoring::Tiles { 3.0 } else { 1.0 };
        let shortfall = Shortfall {
            better: Advice { actions: comparison.best.clone(), facts: best.merit(None) },
            kept: comparison.forecasts[1].shares[turn.seat.index()],
            loss: comparison.loss(turn.seat).max(0.0),
            points: Some((gap, Mark::for_shortfall(scale * gap.round(), POINT_STEPS))),
            oversight: false,
            theme,
        };
        (facts, shortfall)
    }
}

impl Tutor for QwirkleTutor {
    type Game = Qwirkle;
    type Fact = Fact;

    const LUCK: Option<&'static str> = Some("the tiles");

    fn new(turns: usize, sight: Sight, stop: &Stop) -> Self {
        let nodes =
            if turns == 1 { HINT_NODES } else { (REVIEW_NODES / turns.max(1) as u64).min(MOST_FOR_A_TURN) };
        Self {
            nodes,
            games: (REVIEW_GAMES / turns.max(1)).clamp(1, MOST_GAMES),
            sight,
            stop: stop.clone(),
            ahead: None,
        }
    }

    fn hint(&mut self, view: &View<Qwirkle>) -> (Advice<Action, Fact>, bool) {
        let actions: Vec<_> = self.search(&view.scene, self.nodes).0.actions().collect();
        let lifted =
            (!view.scene.turn.placed.is_empty()).then(|| analysis::turn_start(view, &mut Rng::new(0)));
        let facts = Reading::new(&view.imagine(&mut Rng::new(0)), &actions).merit(lifted.as_ref());
        (Advice { actions, facts }, false)
    }

    fn outlook(&mut self, state: &Qwirkle, _history: &[Action]) -> Outlook {
        self.ahead = None;
        if is_endgame(state) && self.sight != Sight::Of(None) {
            let (_, lead, _) = self.search(&state.open_scene(), ENDGAME_EFFORT * self.nodes);
            return Outlook { shares: endgame_shares(state, lead), exact: false };
        }
        let shares = self.played_on(state, &[], 0);
        Outlook { shares: self.ahead.insert(shares).clone(), exact: false }
    }

    fn judge(&mut self, turn: &Played<Qwirkle>, after: &Outlook) -> Judgement<Action, Fact> {
        let (seat, found, ahead) = (turn.seat.index(), self.compare(turn), self.ahead.take());
        let has_won = turn.after.winners().is_some_and(|winners| winners.sole() == Some(turn.seat));
        let better =
            found.as_ref().filter(|found| !has_won && found.gap() >= NOISE && found.loss(turn.seat) > -0.005);
        let ([played, hidden], draws) =
            (self.weigh(turn, found.as_ref(), better.is_none()), self.luck_of_the_draw(turn, ahead));
        let mut best = less(&played, &hidden);
        if let Some(Comparison { forecasts: [played, better], .. }) = better {
            best = less(&best, &less(&played.shares, &better.shares));
        }
        let missed = less(&less(&after.shares, &draws), &played);
        let before = Outlook { shares: reconciled(&best, &missed), exact: false };
        let loss = better.map_or(0.0, |better| better.loss(turn.seat));
        let real = real_part(hidden[seat] + draws[seat], after.shares[seat] - before.shares[seat] + loss);
        let (hidden_luck, draw_luck) = (real * hidden[seat], real * draws[seat]);
        let fortune = [(hidden_luck, Fact::HiddenLuck(hidden_luck)), (draw_luck, Fact::DrawLuck(draw_luck))];
        let reading = Reading::new(&turn.start, &turn.decisions)
            .answered_by(analysis::turn_of(&turn.after, turn.future));
        let (facts, shortfall) = match better.map(|found| Self::shortfall(turn, &reading, found)) {
            Some((facts, shortfall)) => (facts, Some(shortfall)),
            None => (reading.merit(None), None),
        };
        Judgement {
            before,
            exact: false,
            luck: Some(hidden_luck + draw_luck),
            facts,
            fortune: fortune
                .into_iter()
                .filter(|(luck, _)| luck.abs() >= NOTABLE_LUCK)
                .map(|(_, fact)| fact)
                .collect(),
            shortfall,
        }
    }
}
