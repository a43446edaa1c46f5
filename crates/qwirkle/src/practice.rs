//! What a network learns from: games against itself with no search, by temporal differences.

use std::sync::Arc;

use parlour_core::Rng;
use parlour_learn::{Architecture, Lesson, Network, Trainable};
use parlour_search::{Budget, Draws};

use crate::analysis::evaluation::Breadth;
use crate::analysis::network::{ARCHITECTURE, SCALE, present};
use crate::options::{MOST_SEATS, Settings};
use crate::{Phase, Qwirkle, QwirkleAnalyser};

/// How much of each later surprise a position is held to account for.
const LAMBDA: f32 = 0.5;
/// Each turn is the best of so many, within so many points of the first.
const TURNS: usize = 6;
const MARGIN: f32 = 4.0;
/// One turn in this many is any legal one, since a search asks about them all.
const EXPLORE: usize = 20;
/// One game in this many has other numbers of seats and power-ups, on another board.
const ODD_GAMES: usize = 6;

impl Trainable for QwirkleAnalyser {
    const ARCHITECTURE: Architecture = ARCHITECTURE;
    const RATE: f32 = 0.0005;

    fn with_network(network: Arc<Network>) -> Self {
        Self { network: Some(network) }
    }

    fn network(&self, state: &Qwirkle) -> &Network {
        self.network_for(state)
    }

    /// A turn's target is the outlook at its seat's next turn, plus a part of what later turns showed that to miss.
    fn lessons(&self, start: &Qwirkle, _is_novice: bool, rng: &mut Rng) -> Vec<Lesson> {
        let mut state = if rng.below(ODD_GAMES) == 0 {
            Qwirkle::start(varied(start.settings, rng))
        } else {
            start.clone()
        };
        let (mut draws, budget, mut line) = (Draws::new(rng), &mut Budget::unlimited(), Vec::new());
        draws.settle(&mut state, &mut Vec::new());
        while state.phase != Phase::Over {
            let mut outlook = self.outlook(&state);
            let best = outlook
                .likely(Breadth::thorough(TURNS), MARGIN, budget)
                .max_by(|a, b| a.lead.total_cmp(&b.lead));
            let best = best.expect("the seat is to play");
            let mut played = best;
            if rng.below(EXPLORE) == 0 {
                played = outlook.prospect(&rng.pick(&state.all_turns()), budget);
            }
            let mut after = state.clone();
            after.play_turn(&played.candidate.turn);
            let parts = (after.phase != Phase::Over).then(|| outlook.parts(&played.candidate, &after));
            line.push((state.seat, best.lead, played.lead, after.lead(state.seat), parts));
            drop(outlook);
            state = after;
            draws.settle(&mut state, &mut Vec::new());
        }
        let mut targets = [0.0; MOST_SEATS];
        state.all_seats().for_each(|seat| targets[seat.index()] = state.lead(seat));
        let lessons = line.into_iter().rev().filter_map(|(seat, best, played, lead, parts)| {
            let target = targets[seat.index()];
            // What a seat gives away by exploring is no gain that its rivals could count on.
            targets = targets.map(|target| target - (best - played) / (state.settings.seats - 1) as f32);
            targets[seat.index()] = best + LAMBDA * (target - played);
            parts.map(|(position, features)| {
                Lesson::new(present(&features), (target - lead - position) / SCALE)
            })
        });
        lessons.collect()
    }
}

fn varied(usual: Settings, rng: &mut Rng) -> Settings {
    let settings = Settings { seats: 2 + rng.below(MOST_SEATS - 1), ..usual };
    if usual.is_classic() {
        settings
    } else {
        Settings { radius: Some(3 + rng.below(6) as u8), power_ups: rng.below(5), ..settings }
    }
}
