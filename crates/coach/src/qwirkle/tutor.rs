//! Hints, judgements and the luck of the bag.

use std::sync::LazyLock;

use parlour_core::{Game, Rng, Seat, Stop, View};
use parlour_qwirkle::analysis::{self, Turn};
use parlour_qwirkle::{Action, Qwirkle, Rules, Scene, Tiles};

use super::reasons::{fault, merit, top_score};
use crate::advice::{Hint, Line, notation};
use crate::chances::{Evidence, Model};
use crate::tutor::{Judgement, Outlook, Played, Tutor, budget};

static MODEL: LazyLock<Model> = LazyLock::new(|| Model::read(include_str!("weights.txt")));

/// The nodes that a review shares among its turns.
const REVIEW_NODES: u64 = 60_000_000;
const MOST_FOR_A_TURN: u64 = 600_000;
const HINT_NODES: u64 = 4_000_000;
/// How many other draws a real one is compared with.
const OTHER_DRAWS: usize = 24;
/// Turns whose values are closer than this many points are the same.
const NOISE: f64 = 0.5;

/// What the public facts say about who will win, if `bonus` were added to one seat's score.
fn signs(state: &Qwirkle, (favoured, bonus): (Seat, f64)) -> Evidence {
    let scene = state.scene(None);
    // Each tile to come adds about the same variance to the final lead, and each power-up that of several.
    let to_come = scene.bag_size + scene.hand_sizes.iter().sum::<usize>() + 3 * scene.power_ups.len();
    let spread = (to_come as f64 + 1.0).sqrt();
    let features = |seat| {
        let score = (f64::from(state.score(seat)) + if seat == favoured { bonus } else { 0.0 }) / spread;
        let tempo = f64::from(state.turn_owner() == Some(seat)) / spread;
        [score, tempo, if scene.rules == Rules::Classic { score } else { 0.0 }]
    };
    Evidence::Signs(Seat::all(state.seats()).map(features).collect())
}

pub(super) fn evidence(state: &Qwirkle) -> Evidence {
    Evidence::of_result(state).unwrap_or_else(|| signs(state, (Seat::FIRST, 0.0)))
}

/// The winning chance that `seat` would gain in `state` from `points` more.
fn worth_of_points(state: &Qwirkle, seat: Seat, points: f64) -> f64 {
    let share = |bonus| MODEL.shares(&signs(state, (seat, bonus)))[seat.index()];
    share(points) - share(0.0)
}

pub(crate) struct QwirkleTutor {
    nodes: u64,
    stop: Stop,
}

impl QwirkleTutor {
    fn best(&self, scene: &Scene, nodes: u64) -> Option<Turn> {
        analysis::best_turn(scene, &mut budget(nodes, &self.stop), &mut Rng::new(0)).map(|(turn, _)| turn)
    }

    /// A better turn than the one played, and by how many points of final lead.
    fn improvement(&self, turn: &Played<Qwirkle>) -> Option<(Turn, f64)> {
        let scene = turn.start.scene(Some(turn.seat));
        let played = analysis::turn_of(&turn.start, &turn.decisions)?;
        let best = self.best(&scene, self.nodes).filter(|&best| best != played)?;
        // New deals, since those that chose the best turn flatter it.
        let values = analysis::turn_values(
            &scene,
            &[best, played],
            &mut budget(self.nodes, &self.stop),
            &mut Rng::new(1),
        )?;
        Some((best, f64::from(values[0] - values[1]))).filter(|&(_, gap)| gap >= NOISE)
    }
}

impl Tutor for QwirkleTutor {
    type Game = Qwirkle;

    const LUCK: Option<&'static str> = Some("the tiles drawn");
    const SECRETS: bool = true;

    fn new(turns: usize, stop: &Stop) -> Self {
        Self { nodes: (REVIEW_NODES / 2 / turns.max(1) as u64).min(MOST_FOR_A_TURN), stop: stop.clone() }
    }

    fn hint(&mut self, view: &View<Qwirkle>) -> Hint {
        let actions: Vec<_> =
            self.best(&view.scene, HINT_NODES).expect("the viewer is to play").actions().collect();
        let reason = merit(&view.imagine(&mut Rng::new(0)), &actions);
        Hint { actions: notation(&actions), reason, exact: false }
    }

    fn outlook(&mut self, state: &Qwirkle, _history: &[Action]) -> Outlook {
        Outlook { shares: MODEL.shares(&evidence(state)), exact: false }
    }

    fn judge(&mut self, turn: &Played<Qwirkle>) -> Judgement {
        let has_won = turn.after.winners().is_some_and(|winners| winners.sole() == Some(turn.seat));
        let (loss, words, better) = match self.improvement(turn).filter(|_| !has_won) {
            None => (0.0, merit(&turn.start, &turn.decisions), None),
            Some((best, gap)) => {
                let best: Vec<_> = best.actions().collect();
                let words = fault(&turn.start, &turn.decisions, &best, gap);
                let line = Line::new(&best, merit(&turn.start, &best));
                (worth_of_points(&turn.after, turn.seat, gap), words, Some(line))
            }
        };
        Judgement { loss, oversight: false, exact: false, words, better }
    }

    /// The most that this hand can score, less the mean of the most with other tiles in place of its new ones.
    fn luck(&mut self, turn: &Played<Qwirkle>) -> Option<f64> {
        let mut scene = turn.start.scene(Some(turn.seat));
        let hand: Tiles = scene.hand.iter().copied().collect();
        let known: Tiles = scene.known_tiles.iter().flatten().copied().collect();
        let returned: Tiles = scene.known_tiles[turn.seat.index()].iter().copied().collect();
        let drawn = turn
            .dealt
            .iter()
            .filter_map(|&action| if let Action::Draw(tile) = action { Some(tile) } else { None });
        let kept = (hand - returned - drawn.collect()) + returned;
        // The hand that opens a classic game is not a fair draw: it is the best at the table.
        if kept == hand || scene.turn.opening_size.is_some() {
            return Some(0.0);
        }
        let mut pool: Vec<_> =
            (analysis::unseen_tiles(&scene) - (known - returned) + (hand - kept)).iter().collect();
        let mut rng = Rng::new(0);
        let with_other_draw = |_| {
            rng.shuffle(&mut pool);
            scene.hand = kept.iter().chain(pool.iter().copied()).take(hand.len()).collect();
            top_score(&Qwirkle::imagine(&scene, &mut rng))
        };
        let usual = f64::from((0..OTHER_DRAWS).map(with_other_draw).sum::<i32>()) / OTHER_DRAWS as f64;
        Some(worth_of_points(&turn.start, turn.seat, f64::from(top_score(&turn.start)) - usual))
    }
}
