//! What the network learns from: games against itself, and sieges of defenders.

mod aim;
mod starts;

use std::sync::Arc;

use parlour_core::{Rng, Seat};
use parlour_learn::{Architecture, Lesson, Network, Trainable};
use parlour_search::Budget;

use self::aim::Aim;
use self::starts::{aside, dug_in, odd_start};
use crate::analysis::beam::{Beam, Ending};
use crate::analysis::judge::{Case, Judge, WIN, mean_share, share};
use crate::analysis::network::ARCHITECTURE;
use crate::opponents::defenders::{Sentry, Style};
use crate::opponents::v1;
use crate::referee::FACES;
use crate::{ChickapigAnalyser, Referee};

/// The beam that plays to win, and the one that besieges: a way in is a long combination.
const WIDTH: usize = 5;
const SIEGE_WIDTH: usize = 8;
const DEFENCE_WIDTHS: [usize; 4] = [2, 4, 8, 16];
const SENTRY_WIDTH: usize = 4;
/// How much of each later surprise a position is held to account for. With 1 it would be a rollout's result.
const LAMBDA: f64 = 0.85;
/// One turn in this many also teaches a position from its middle, where a beam has to choose.
const ASIDES: usize = 4;
/// One game in this many begins from a position that good players would not reach, but people do.
const ODD_STARTS: usize = 4;
/// One game in this many is a siege, and one of those in this many is defended by the network.
const SIEGES: usize = 4;
const SENTRIES: usize = 3;
/// One of the other games in this many has a defender for a while.
const DEFENDED: usize = 10;
/// A game is given up after so many turns, or, with no defender, after so many without a point.
const LONGEST_GAME: usize = 100;
const STANDOFF: u16 = 24;

impl Trainable for ChickapigAnalyser {
    const ARCHITECTURE: Architecture = ARCHITECTURE;
    const RATE: f32 = 0.001;
    const REVISIONS: usize = 6;

    fn with_network(network: Arc<Network>) -> Self {
        Self::new(network)
    }

    fn network(&self, _state: &Referee) -> &Network {
        &self.0.network
    }

    /// A novice would only stall, so `hard-v1`'s evaluation plays for it.
    fn lessons(&self, start: &Referee, is_novice: bool, rng: &mut Rng) -> Vec<Lesson> {
        let start = &if rng.below(ODD_STARTS) == 0 { odd_start(start, rng) } else { start.clone() };
        let (seat, style) = (rng.pick(&[Seat::FIRST, Seat::SECOND]), Style::random(rng));
        let defence = Defence { seat, judge: &style, width: rng.pick(&DEFENCE_WIDTHS), turns: LONGEST_GAME };
        if is_novice {
            return play(&v1::Impatient::new(start), Aim::Win, &Defence { turns: 0, ..defence }, start, rng);
        }
        if rng.below(SIEGES) != 0 {
            let turns = if rng.below(DEFENDED) == 0 { rng.below(LONGEST_GAME) } else { 0 };
            return play(&self.0, Aim::Win, &Defence { turns, ..defence }, start, rng);
        }
        let (judge, aim) = (self.0.besieging(seat.other()), Aim::Siege(seat.other()));
        let start = &dug_in(start, &self.0, seat, &style, rng);
        if rng.below(SENTRIES) != 0 {
            return play(&judge, aim, &defence, start, rng);
        }
        let sentry = &Sentry::new(&self.0, seat);
        play(
            &judge,
            aim,
            &Defence { seat, judge: sentry, width: SENTRY_WIDTH, turns: LONGEST_GAME },
            start,
            rng,
        )
    }
}

/// A seat that only defends, in so many of a game's first turns.
struct Defence<'a, J> {
    seat: Seat,
    judge: &'a J,
    width: usize,
    turns: usize,
}

/// A position's target is its mean over all six rolls, plus what later positions showed that to miss, so the
/// luck of the die never enters it. In a game to win, a defender only chooses where the game goes, and targets
/// suppose the best play. In a siege, they follow what the defender does.
fn play(
    judge: &impl Judge,
    aim: Aim,
    defence: &Defence<impl Judge>,
    start: &Referee,
    rng: &mut Rng,
) -> Vec<Lesson> {
    let (mut state, is_siege) = (start.clone(), matches!(aim, Aim::Siege(_)));
    let width = if is_siege { SIEGE_WIDTH } else { WIDTH };
    // Each position, the roller's share, and the share that it expected of the turn that it then played.
    let (mut lessons, mut line) = (Vec::new(), Vec::new());
    while state.result().is_none()
        && line.len() < LONGEST_GAME
        && state.turns_to_stall() > 20
        && (state.idle_turns() < STANDOFF || line.len() < defence.turns)
    {
        let defends = state.turn() == defence.seat && line.len() < defence.turns;
        let defended = defends.then(|| best_endings(defence.judge, defence.width, &state));
        let endings = match &defended {
            Some(defended) if is_siege => valued(judge, defended.clone(), defence.seat),
            _ => best_endings(judge, width, &state),
        };
        let by_roll = endings.each_ref().map(|ending| ending.value);
        lessons.push(aim.of_roller(&state, by_roll));
        if !(defends && is_siege)
            && rng.below(ASIDES) == 0
            && let Some(aside) = aside(&state, &endings[5].state, rng)
        {
            let by_roll = Beam::new(judge).best_by_roll(&aside, width, &mut Budget::unlimited());
            lessons.extend([aim.of_roller(&aside, by_roll), aim.of_waiter(&aside, mean_share(by_roll))]);
        }
        let roll = rng.below(FACES.into());
        line.push((state, mean_share(by_roll), (is_siege || !defends).then(|| share(by_roll[roll]))));
        state = defended.unwrap_or(endings)[roll].state.clone();
    }
    let mut found = None;
    for (state, roller, expected) in line.iter().rev() {
        let surprise = found.zip(*expected).map_or(0.0, |(found, expected): (f64, f64)| found - expected);
        let lesson = aim.of_waiter(state, (roller + LAMBDA * surprise).clamp(0.0, 1.0));
        found = Some(f64::from(lesson.targets[0].value));
        lessons.push(lesson);
    }
    lessons
}

/// For each roll.
fn best_endings(judge: &impl Judge, width: usize, state: &Referee) -> [Ending; FACES as usize] {
    Beam::new(judge)
        .endings_by_roll(state, width, 1, &mut Budget::unlimited())
        .map(|mut best| best.swap_remove(0))
}

/// The `mover`'s `endings`, with the values that `judge` gives them.
fn valued(judge: &impl Judge, endings: [Ending; FACES as usize], mover: Seat) -> [Ending; FACES as usize] {
    endings.map(|ending| match ending.value {
        WIN => ending,
        _ => Ending {
            value: judge.verdict(Case { state: &ending.state, mover, any_roll: false }).value,
            ..ending
        },
    })
}
