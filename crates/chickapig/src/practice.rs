//! What the network learns from: games against itself and against defenders, by temporal differences.

use std::sync::Arc;

use parlour_core::{Game, Rng, Seat, ToMove};
use parlour_learn::{Architecture, Lesson, Network, Target, Trainable};
use parlour_search::{Budget, after};

use crate::analysis::beam::Beam;
use crate::analysis::features::Features;
use crate::analysis::judge::{Judge, mean_share, share};
use crate::analysis::network::ARCHITECTURE;
use crate::analysis::routes::Routes;
use crate::board::{CHICKAPIGS, HAYBALES, PIECES};
use crate::opponents::defenders::Style;
use crate::opponents::v1;
use crate::referee::FACES;
use crate::{Action, Board, ChickapigAnalyser, Referee};

/// The beam that plays.
const WIDTH: usize = 3;
/// How much of each later surprise a position is held to account for.
const LAMBDA: f64 = 0.6;
/// What is left of a lead after each turn. Without this, a siege that is sure to succeed would never begin.
const DISCOUNT: f64 = 0.99;
/// One turn in this many also teaches a position from its middle, where a beam has to choose.
const ASIDES: usize = 4;
/// One game in this many begins from a position that good players would not reach, but people do.
const ODD_STARTS: usize = 4;
/// One game in this many has a defender, for up to so many turns.
const SIEGES: usize = 4;
const LONGEST_DEFENCE: usize = 80;
const LONGEST_GAME: usize = 100;
const DEFENCE_WIDTHS: [usize; 4] = [2, 4, 8, 16];

impl Trainable for ChickapigAnalyser {
    const ARCHITECTURE: Architecture = ARCHITECTURE;
    const RATE: f32 = 0.002;
    const REVISIONS: usize = 10;

    fn with_network(network: Arc<Network>) -> Self {
        Self::new(network)
    }

    fn network(&self, _state: &Referee) -> &Network {
        &self.0.network
    }

    /// A novice would only stall, so `hard-v1`'s evaluation plays for it.
    fn lessons(&self, start: &Referee, is_novice: bool, rng: &mut Rng) -> Vec<Lesson> {
        if is_novice { play(&v1::Impatient::new(start), start, rng) } else { play(&self.0, start, rng) }
    }
}

fn lesson(state: &Referee, mover: Seat, targets: Vec<Target>) -> Lesson {
    let features = Features::of(state.board(), mover, &Routes::of(state.board(), mover));
    let side = |side: usize| {
        let inputs = features.plain.iter().chain(features.sided.iter().map(|pair| &pair[side]));
        inputs.map(|&input| (input, 1.0)).collect()
    };
    Lesson { sides: vec![side(0), side(1)], targets }
}

/// For the seat about to roll, from the value that a search found for each roll.
fn of_roller(state: &Referee, by_roll: [i32; FACES as usize]) -> Lesson {
    let target = |(value, head)| Target { head, value: share(value) as f32, weight: 0.12 };
    lesson(state, state.turn(), by_roll.into_iter().zip(1..).map(target).collect())
}

/// For the seat that has just moved, from the other's share.
fn of_waiter(state: &Referee, roller: f64) -> Lesson {
    let value = (0.5 + DISCOUNT * (0.5 - roller)) as f32;
    lesson(state, state.turn().other(), vec![Target { head: 0, value, weight: 0.5 }])
}

/// A position's target is its mean over all six rolls, plus what later positions showed that to miss, so the
/// luck of the die never enters it. A defender only chooses where the game goes: targets suppose the best play.
fn play(judge: &impl Judge, start: &Referee, rng: &mut Rng) -> Vec<Lesson> {
    let (mut beam, mut budget) = (Beam::new(judge), Budget::unlimited());
    let mut state = if rng.below(ODD_STARTS) == 0 { odd_start(start, rng) } else { start.clone() };
    let (defender, style) = (rng.pick(&[Seat::FIRST, Seat::SECOND]), Style::random(rng));
    let defence_width = rng.pick(&DEFENCE_WIDTHS);
    let defence_ends = if rng.below(SIEGES) == 0 { rng.below(LONGEST_DEFENCE) } else { 0 };
    // Each position, the roller's share, and the share that it expected of the turn that it then played.
    let (mut lessons, mut line) = (Vec::new(), Vec::new());
    while state.result().is_none() && line.len() < LONGEST_GAME && state.turns_to_stall() > 20 {
        let endings = beam.endings_by_roll(&state, WIDTH, 1, &mut budget).map(|mut best| best.swap_remove(0));
        let by_roll = endings.each_ref().map(|ending| ending.value);
        lessons.push(of_roller(&state, by_roll));
        let roll = 1 + rng.below(FACES.into());
        let ending = &endings[roll - 1];
        if rng.below(ASIDES) == 0
            && let Some(aside) = aside(&state, &endings[5].state, rng)
        {
            let by_roll = beam.best_by_roll(&aside, WIDTH, &mut budget);
            lessons.extend([of_roller(&aside, by_roll), of_waiter(&aside, mean_share(by_roll))]);
        }
        let defends = state.turn() == defender && line.len() < defence_ends;
        line.push((state.clone(), mean_share(by_roll), (!defends).then(|| share(ending.value))));
        if defends {
            state.apply(Action::Roll(roll as u8));
            state = after(&state, &style.turn(defence_width, &state, &mut budget));
        } else {
            state = ending.state.clone();
        }
    }
    let mut found = None;
    for (state, roller, expected) in line.iter().rev() {
        let surprise = found.zip(*expected).map_or(0.0, |(found, expected): (f64, f64)| found - expected);
        let lesson = of_waiter(state, (roller + LAMBDA * surprise).clamp(0.0, 1.0));
        found = Some(f64::from(lesson.targets[0].value));
        lessons.push(lesson);
    }
    lessons
}

/// A position on the way from `start` to `end`, or one random move off it, with the same seat about to roll.
fn aside(start: &Referee, end: &Referee, rng: &mut Rng) -> Option<Referee> {
    let (moves, mut state) = (end.latest_moves(start.turn()), start.clone());
    state.apply(Action::Roll(FACES));
    moves.iter().take(rng.below(5)).for_each(|&step| state.apply(step.into()));
    state.to_move().seat()?;
    if rng.below(2) == 0 {
        state.play(state.random_action(rng, &mut Vec::new()));
    }
    state.to_move().seat()?;
    let mut aside = Referee::start(state.board().clone(), state.rules());
    if aside.turn() != start.turn() {
        aside.apply(Action::Pass);
    }
    Some(aside)
}

/// The start, less some chickapigs, after a spell of random play.
fn odd_start(usual: &Referee, rng: &mut Rng) -> Referee {
    let [first, second] = [Seat::FIRST, Seat::SECOND].map(|seat| {
        let mut pieces = usual.board().pieces(seat).to_vec();
        rng.shuffle(&mut pieces[HAYBALES..]);
        pieces.truncate(PIECES - rng.below(CHICKAPIGS - 1));
        pieces
    });
    let mut state = Referee::start(Board::with([&first, &second]), usual.rules());
    let mut before_roll = state.clone();
    for _ in 0..rng.below(150) {
        state.play(state.random_action(rng, &mut Vec::new()));
        match state.to_move() {
            ToMove::Chance => before_roll = state.clone(),
            ToMove::Seat(_) => {}
            ToMove::Over => break,
        }
    }
    before_roll
}
