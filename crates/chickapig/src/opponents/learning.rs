//! Temporal-difference learning of the network, by self-play and against defenders.

use parlour_core::{Game, Options, Rng, Seat, Thinking, ToMove};
use parlour_search::Budget;

use super::beam::Beam;
use super::defenders::Style;
use super::features::{FEATURES, Features};
use super::judge::{Judge, mean_share, share};
use super::network::{FEATURE_SCALE, HEAD_SCALE, HEADS, Network, UNITS};
use super::routes::Routes;
use super::v1;
use crate::board::{CHICKAPIGS, HAYBALES, PIECES};
use crate::referee::FACES;
use crate::{Action, Board, Referee};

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
/// How many recent lessons are kept, how many there must be to begin, and how many are revised for each new one.
const MEMORY: usize = 400_000;
const FIRST_LESSONS: usize = 5000;
const REVISIONS: usize = 10;
/// A feature's weights are stored as multiples of this, which halves the site's download.
const GRAIN: f32 = 8.0;

type Row = [f32; UNITS];

/// A position's features, and the shares that some of the heads should have given it.
struct Lesson {
    features: Features,
    targets: [Option<f32>; HEADS],
}

impl Lesson {
    fn new(state: &Referee, mover: Seat, target: impl Fn(usize) -> Option<f64>) -> Self {
        let features = Features::of(state.board(), mover, &Routes::of(state.board(), mover));
        Self { features, targets: std::array::from_fn(|left| target(left).map(|share| share as f32)) }
    }

    /// For the seat about to roll, from the value that a search found for each roll.
    fn of_roller(state: &Referee, by_roll: [i32; FACES as usize]) -> Self {
        Self::new(state, state.turn(), |left| Some(share(by_roll[left.checked_sub(1)?])))
    }

    /// For the seat that has just moved, from the other's share.
    fn of_waiter(state: &Referee, roller: f64) -> Self {
        Self::new(state, state.turn().other(), |left| (left == 0).then_some(0.5 + DISCOUNT * (0.5 - roller)))
    }

    fn rows(&self) -> impl Iterator<Item = usize> {
        self.features
            .plain
            .iter()
            .chain(self.features.sided.as_flattened())
            .map(|&feature| usize::from(feature))
    }
}

/// Plays games, and fits the network to what its searches find.
pub struct Learner {
    rows: Vec<Row>,
    /// How many lessons have had each feature, and how many there have been.
    uses: Vec<f32>,
    lessons: usize,
    memory: Vec<Lesson>,
    /// The squared errors on new lessons about the end of a turn, and their number.
    errors: (f64, u32),
    rng: Rng,
}

fn scale(row: usize) -> f32 {
    (if row < FEATURES { FEATURE_SCALE } else { HEAD_SCALE }) as f32
}

impl Learner {
    /// Starts from `network`, or else from noise.
    pub fn new(network: Option<&Network>, seed: u64) -> Self {
        let mut rng = Rng::new(seed);
        let mut row = |index: usize| match network {
            Some(network) => network.rows()[index].map(|weight| f32::from(weight) / scale(index)),
            None if index < FEATURES => std::array::from_fn(|_| (rng.fraction() as f32 - 0.5) * 0.05),
            None => std::array::from_fn(|unit| if unit % 2 == 0 { 0.12 } else { -0.12 }),
        };
        let rows = (0..FEATURES + HEADS).map(&mut row).collect();
        Self { rows, uses: vec![0.0; FEATURES], lessons: 0, memory: Vec::new(), errors: (0.0, 0), rng }
    }

    /// The network so far.
    pub fn network(&self) -> Network {
        let stored = |(index, row): (usize, &Row)| {
            let grain = if index < FEATURES { GRAIN } else { 1.0 };
            row.map(|weight| ((weight * scale(index) / grain).round() * grain) as i16)
        };
        Network::new(self.rows.iter().enumerate().map(stored).collect())
    }

    /// The root mean square of the errors on new positions, since the last call.
    pub fn take_error(&mut self) -> f64 {
        let (sum, count) = std::mem::take(&mut self.errors);
        (sum / f64::from(count.max(1))).sqrt()
    }

    /// Plays a game with beams of `width` and learns from it at this `rate`. The beams use `network`, or else
    /// the evaluation of `hard-v1`, which gives a new network its start. Returns the number of turns.
    pub fn practise(&mut self, network: Option<&Network>, width: usize, rate: f32) -> usize {
        let (lessons, turns) = match network {
            Some(network) => play(network, width, &mut self.rng),
            None => play(&v1::Impatient::new(&start()), width, &mut self.rng),
        };
        for lesson in lessons {
            self.remember(lesson);
            for _ in 0..if self.memory.len() < FIRST_LESSONS { 0 } else { REVISIONS } {
                self.revise(rate);
            }
        }
        turns
    }

    fn remember(&mut self, lesson: Lesson) {
        if let Some(target) = lesson.targets[0] {
            let error = target - self.guess(&active(&self.sums(&lesson.features)), 0);
            self.errors = (self.errors.0 + f64::from(error * error), self.errors.1 + 1);
        }
        lesson.rows().for_each(|row| self.uses[row] += 1.0);
        match self.memory.get_mut(self.lessons % MEMORY) {
            Some(oldest) => *oldest = lesson,
            None => self.memory.push(lesson),
        }
        self.lessons += 1;
    }

    /// The units' sums, for the board and for its mirror image.
    fn sums(&self, features: &Features) -> [Row; 2] {
        let plain = self.with([0.0; UNITS], features.plain.iter().copied());
        let side = |side: usize| self.with(plain, features.sided.iter().map(|pair| pair[side]));
        [side(0), side(1)]
    }

    #[inline]
    fn with(&self, mut sums: Row, features: impl Iterator<Item = u16>) -> Row {
        for feature in features {
            for (sum, weight) in sums.iter_mut().zip(&self.rows[usize::from(feature)]) {
                *sum += weight;
            }
        }
        sums
    }

    fn guess(&self, units: &Row, head: usize) -> f32 {
        let mut lanes = [0.0; 16];
        for (units, weights) in
            units.as_chunks::<16>().0.iter().zip(self.rows[FEATURES + head].as_chunks::<16>().0)
        {
            lanes = std::array::from_fn(|lane| lanes[lane] + units[lane] * weights[lane]);
        }
        1.0 / (1.0 + (-lanes.iter().sum::<f32>()).exp())
    }

    /// One step of gradient descent on the log loss of a remembered lesson. Rare features take longer steps,
    /// and so do lopsided positions, in which a siege makes only a small difference to the share.
    fn revise(&mut self, rate: f32) {
        let lesson = &self.memory[self.rng.below(self.memory.len())];
        let sums = self.sums(&lesson.features);
        let (units, mut slopes) = (active(&sums), [0.0; UNITS]);
        for (head, target) in lesson.targets.iter().enumerate() {
            let Some(target) = target else { continue };
            let guess = self.guess(&units, head);
            let weight = if head == 0 { 0.5 } else { 0.12 } / (guess * (1.0 - guess) + 0.01).sqrt();
            let (step, head) = (rate * weight * (target - guess), &mut self.rows[FEATURES + head]);
            slopes = added(&slopes, head, step);
            *head = added(head, &units, 0.1 * step);
        }
        let sided =
            sums.map(|sums| std::array::from_fn(|unit| if sums[unit] > 0.0 { slopes[unit] } else { 0.0 }));
        let (plain, lessons) = (added(&sided[0], &sided[1], 1.0), self.lessons as f32);
        let mut nudge = |feature: u16, slopes: &Row| {
            let row = usize::from(feature);
            self.rows[row] = added(&self.rows[row], slopes, 1.0 / (self.uses[row] / lessons + 0.02).sqrt());
        };
        lesson.features.plain.iter().for_each(|&feature| nudge(feature, &plain));
        for &[one, other] in &lesson.features.sided {
            nudge(one, &sided[0]);
            nudge(other, &sided[1]);
        }
    }
}

#[inline]
fn added(row: &Row, other: &Row, times: f32) -> Row {
    std::array::from_fn(|unit| row[unit] + other[unit] * times)
}

fn active([one, other]: &[Row; 2]) -> Row {
    std::array::from_fn(|unit| one[unit].max(0.0) + other[unit].max(0.0))
}

/// A position's target is its mean over all six rolls, plus what later positions showed that to miss, so the
/// luck of the die never enters it. A defender only chooses where the game goes: targets suppose the best play.
fn play(judge: &impl Judge, width: usize, rng: &mut Rng) -> (Vec<Lesson>, usize) {
    let (mut beam, mut budget) = (Beam::new(judge), Budget::new(&Thinking::new(Rng::new(0)), u64::MAX));
    let mut state = if rng.below(ODD_STARTS) == 0 { odd_start(rng) } else { start() };
    let (defender, style) = (rng.pick(&[Seat::FIRST, Seat::SECOND]), Style::random(rng));
    let defence_width = rng.pick(&DEFENCE_WIDTHS);
    let defence_ends = if rng.below(SIEGES) == 0 { rng.below(LONGEST_DEFENCE) } else { 0 };
    // Each position, the roller's share, and the share that it expected of the turn that it then played.
    let (mut lessons, mut line) = (Vec::new(), Vec::new());
    while state.result().is_none() && line.len() < LONGEST_GAME && state.turns_to_stall() > 20 {
        let endings = beam.endings_by_roll(&state, width, 1, &mut budget).map(|mut best| best.swap_remove(0));
        let by_roll = endings.each_ref().map(|ending| ending.value);
        lessons.push(Lesson::of_roller(&state, by_roll));
        let roll = 1 + rng.below(FACES.into());
        let ending = &endings[roll - 1];
        if rng.below(ASIDES) == 0
            && let Some(aside) = aside(&state, &endings[5].state, rng)
        {
            let by_roll = beam.best_by_roll(&aside, width, &mut budget);
            lessons
                .extend([Lesson::of_roller(&aside, by_roll), Lesson::of_waiter(&aside, mean_share(by_roll))]);
        }
        let defends = state.turn() == defender && line.len() < defence_ends;
        line.push((state.clone(), mean_share(by_roll), (!defends).then(|| share(ending.value))));
        if defends {
            state.apply(Action::Roll(roll as u8));
            let moves = style.turn(defence_width, &state, &mut budget);
            moves.iter().for_each(|&step| state.apply(step.into()));
            if state.moves_left() > 0 {
                state.apply(Action::Pass);
            }
        } else {
            state = ending.state.clone();
        }
    }
    let mut found = None;
    for (state, roller, expected) in line.iter().rev() {
        let surprise = found.zip(*expected).map_or(0.0, |(found, expected): (f64, f64)| found - expected);
        let lesson = Lesson::of_waiter(state, (roller + LAMBDA * surprise).clamp(0.0, 1.0));
        found = lesson.targets[0].map(f64::from);
        lessons.push(lesson);
    }
    (lessons, line.len())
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
fn odd_start(rng: &mut Rng) -> Referee {
    let usual = start();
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

fn start() -> Referee {
    Referee::new(&Options::default()).expect("the default options are valid")
}
