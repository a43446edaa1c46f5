//! From a scene back to a whole state, with the secrets dealt at random.

use parlour_core::{Rng, Seat};

use crate::board::Board;
use crate::laid::{Finished, Laid, Reverted};
use crate::options::MOST_SEATS;
use crate::power_up::Powers;
use crate::{Fired, LastTurn, Phase, Qwirkle, Scene, Tile, Tiles};

/// Deals to try for one that explains who opens a classic game. Only a set of five or six needs many.
const OPENING_DEALS: usize = 200_000;

/// What a viewer knows, in a form that is quick to deal from again and again.
pub(crate) struct Knowledge {
    /// The state with only those secrets that the viewer knows.
    certain: Qwirkle,
    /// The tiles that could be in more than one place.
    pool: Tiles,
    /// How many tiles each hand lacks.
    missing: [usize; MOST_SEATS],
    /// How many tiles the last turn drew, and swapped, if the viewer did not see which.
    unseen_exchange: Option<(usize, usize)>,
}

fn gathered(tiles: &[Tile]) -> Tiles {
    tiles.iter().copied().collect()
}

fn powers(fired: &[Fired]) -> Powers {
    fired.iter().fold(Powers::default(), |powers, fired| powers.with(Some(fired.kind)))
}

fn finished(turn: &LastTurn) -> Finished {
    let seen = |tiles: &Option<Vec<Tile>>| gathered(tiles.as_deref().unwrap_or_default());
    Finished {
        seat: turn.seat,
        laid: Laid {
            tiles: turn.placed.iter().copied().collect(),
            lines: turn.lines.iter().copied().collect(),
            fired: powers(&turn.fired),
        },
        used_wild: turn.used_wild,
        points: turn.points,
        swapped: seen(&turn.swapped_tiles),
        drawn: seen(&turn.drawn_tiles),
        reverted: turn.undone.as_ref().map(|undone| Reverted {
            seat: undone.seat,
            tiles: undone.placed.iter().copied().collect(),
            points: undone.points,
        }),
    }
}

/// The state with all that is public, and nothing in the hands or the bag.
fn public_state(scene: &Scene) -> Qwirkle {
    let context = &scene.context;
    let older = &scene.board[..scene.board.len() - scene.turn.placed.len()];
    let mut state = Qwirkle {
        board: Board::new(context.settings.radius, older),
        bag: Tiles::NONE,
        unplaced: context.settings.all_tiles() - older.iter().map(|laid| laid.tile).collect(),
        scores: context.scores,
        phase: scene.phase,
        seat: context.seat,
        due: context.due,
        idle: scene.idle,
        wilds: scene.wilds.unwrap_or(0),
        last: scene.last_turn.as_ref().map(finished),
        ..Qwirkle::start(context.settings)
    };
    for &placement in &scene.turn.placed {
        state.lay(placement);
    }
    state.laid.fired = powers(&scene.turn.fired);
    for live in &scene.power_ups {
        state.power_ups.insert(live.cell, live.kind);
    }
    state
}

impl Knowledge {
    pub(crate) fn new(scene: &Scene) -> Self {
        let mut certain = public_state(scene);
        let mut missing = [0; MOST_SEATS];
        for seat in certain.all_seats() {
            let index = seat.index();
            certain.known[index] = gathered(&scene.known_tiles[index]);
            certain.hands[index] = match &scene.hands {
                Some(hands) => gathered(&hands[index]),
                None if scene.viewer() == Some(seat) => gathered(&scene.hand),
                None => certain.known[index],
            };
            missing[index] = scene.hand_sizes[index] - certain.hands[index].len();
        }
        // Nobody has drawn since the last turn, so what it swapped is in the bag, or on its way there.
        let swapped = certain.last.as_ref().map_or(Tiles::NONE, |last| last.swapped);
        if scene.phase != Phase::Draw {
            certain.bag = swapped;
        }
        let pool = certain.hands.iter().fold(certain.unplaced - swapped, |pool, &hand| pool - hand);
        let unseen = scene.last_turn.as_ref().filter(|last| last.drawn_tiles.is_none());
        Self { certain, pool, missing, unseen_exchange: unseen.map(|last| (last.drawn, last.swapped)) }
    }

    /// Whether counting tiles leaves nothing hidden, and nothing is left to draw.
    pub(crate) fn is_complete(&self) -> bool {
        let bag = self.certain.bag.len() + self.pool.len() - self.missing.iter().sum::<usize>();
        bag == 0 && self.missing.iter().filter(|&&count| count > 0).count() <= 1
    }

    /// Whether this seat holds a tile that the viewer has not seen.
    pub(crate) fn is_unsure_of(&self, seat: Seat) -> bool {
        self.missing[seat.index()] > 0
    }

    /// One of the states that the viewer could be in.
    pub(crate) fn imagine(&self, rng: &mut Rng) -> Qwirkle {
        let mut state = self.certain.clone();
        for _ in 0..OPENING_DEALS {
            self.deal(&mut state, rng);
            if explains_the_opening(&state) {
                break;
            }
        }
        state
    }

    fn deal(&self, state: &mut Qwirkle, rng: &mut Rng) {
        let mut pool = self.pool;
        for index in state.all_seats().map(Seat::index) {
            state.hands[index] = self.certain.hands[index] + pool.deal(self.missing[index], rng);
        }
        if let (Some(last), Some((drawn, swapped))) = (&mut state.last, self.unseen_exchange) {
            let index = last.seat.index();
            last.drawn = (state.hands[index] - state.known[index]).deal(drawn, rng);
            last.swapped = pool.deal(swapped, rng);
            if state.phase != Phase::Draw {
                pool = pool + last.swapped;
            }
        }
        state.bag = self.certain.bag + pool;
    }
}

/// During a classic game's first turn, the seat that plays must hold the largest set, and be playing it.
fn explains_the_opening(state: &Qwirkle) -> bool {
    state.phase != Phase::Play
        || !state.is_opening()
        || state.starter() == state.seat
            && (!state.may_stop() || state.laid.tiles.len() == state.opening_size())
}
