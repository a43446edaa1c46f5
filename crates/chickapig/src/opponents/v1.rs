//! `hard-v1`: the `hard` of the first release, kept as a fixed yardstick. A test pins its games.
//!
//! Its evaluation has one small layer: each feature of the position adds its weights to every unit. Units
//! with a positive sum count, half of them for the seat that has moved and half against it.

use parlour_core::{Rng, Seat};
use parlour_learn::{Architecture, BuiltIn, Lanes, Network, built_in};
use parlour_search::{Budget, Turn};

use crate::analysis::features::{MIRRORED, Table, before_gate};
use crate::analysis::judge::{Case, Judge, Verdict, WIN};
use crate::analysis::lookahead::{ALL_ROUNDS, ranked};
use crate::analysis::race::work_left;
use crate::analysis::routes::{FAR, Routes};
use crate::board::CHICKAPIGS;
use crate::{Board, Referee, Scene, Square};

pub(crate) const NODES: u64 = 400_000;
/// Idle turns before it grows impatient.
const PATIENCE: i32 = 8;

/// How many chickapigs are left.
const LEFT: Table = Table::NONE.then(1, CHICKAPIGS);
/// The cost of the nearest chickapig, of the second nearest, and of each of the others.
const COST: Table = LEFT.then(3, FAR);
/// Each chickapig, by its rank from home and its file from the side.
const CHICKAPIG: Table = COST.then(Square::SIDE, Square::SIDE / 2);
/// Likewise, each of the two haybales nearest home.
const GUARD: Table = CHICKAPIG.then(Square::SIDE, Square::SIDE / 2);
/// Likewise, each of the other two.
const SCOUT: Table = GUARD.then(Square::SIDE, Square::SIDE / 2);
/// The seat's pieces on files f to i of the two ranks before its own gate.
const DEFENCE: Table = SCOUT.then(16, 16);
/// Likewise, before the gate that it must get through.
const SIEGE: Table = DEFENCE.then(16, 16);

/// How many features one role has. The seat that has just moved comes first, then the seat about to roll.
const PER_ROLE: usize = SIEGE.end;
const ARCHITECTURE: Architecture = Architecture {
    linear_units: 0,
    scales: [1000, 1],
    ..Architecture::new("chickapig-v1", 2 * PER_ROLE, 32)
};
static WEIGHTS: BuiltIn = built_in!(ARCHITECTURE, "chickapig-v1.safetensors");

pub(crate) fn best_turn(Scene(state): &Scene, budget: &mut Budget, _: &mut Rng) -> Turn<Referee> {
    ranked(&Impatient::new(state), state, ALL_ROUNDS, 1, &[], budget)[0].0.turn_from(state)
}

/// The weights, mixed with more and more of one seat's progress in the race while nobody scores.
pub(crate) struct Impatient {
    network: &'static Network,
    head: [Lanes; 2],
    impatience: Impatience,
}

impl Impatient {
    /// The judge for the turn in progress.
    pub(crate) fn new(start: &Referee) -> Self {
        let [routes, _] = Routes::of(start.board(), start.turn());
        // With no route in sight, waiting counts double.
        let waited = i32::from(start.idle_turns()) * if routes.is_shut_out() { 2 } else { 1 };
        let network = WEIGHTS.network();
        Self { network, head: network.head(0), impatience: Impatience::new(start, waited - PATIENCE) }
    }

    /// The value at the end of the mover's turn.
    fn learnt(&self, case: Case, routes: &[Routes; 2]) -> i32 {
        let mut sums = [Lanes::ZERO; 2];
        for (role, seat) in [case.mover, case.mover.other()].into_iter().enumerate() {
            side_features(case.state.board(), seat, &routes[role], |index| {
                sums = self.network.add_present(sums, [(role * PER_ROLE + index) as u16].into_iter());
            });
        }
        case.faded(Network::read_units(&sums.map(|sum| sum.max(Lanes::ZERO)), &self.head))
    }
}

impl Judge for Impatient {
    /// Moves in hand add to a claim by what a roll would gain, and by their promise.
    fn judge(&self, cases: &[Case], take: impl FnMut(Verdict)) {
        let verdict = |&case: &Case| {
            let routes = &Routes::of(case.state.board(), case.mover);
            let value = self.impatience.mix(self.learnt(case, routes), case, routes);
            let left = i32::from(case.state.moves_left());
            if left == 0 {
                return Verdict { value, claim: value };
            }
            let turned = self.learnt(Case { mover: case.mover.other(), ..case }, &[routes[1], routes[0]]);
            let roll_gain = self.impatience.mix(-turned, case, routes) - value;
            Verdict { value, claim: value + roll_gain * left / 4 + case.promise(&routes[0]) }
        };
        cases.iter().map(verdict).for_each(take);
    }
}

/// The most impatience: the race has all but replaced the learnt values.
const FRANTIC: i32 = 24;

/// Mixes learnt values with one seat's progress in the race. Where every position before a fortress looks
/// alike to an evaluation, the race shows the way in.
struct Impatience {
    seat: Seat,
    /// From 0 to [`FRANTIC`].
    degree: i32,
    work_at_start: i32,
}

impl Impatience {
    /// For the turn in progress.
    fn new(start: &Referee, degree: i32) -> Self {
        let (seat, board) = (start.turn(), start.board());
        let work_at_start = work_left(board, seat, &Routes::of(board, seat)[0], true);
        Self { seat, degree: degree.clamp(0, FRANTIC), work_at_start }
    }

    fn mix(&self, learnt: i32, case: Case, routes: &[Routes; 2]) -> i32 {
        if self.degree == 0 || case.state.turns_to_stall() == 0 {
            return learnt;
        }
        let (routes, sign) = if case.mover == self.seat { (&routes[0], 1) } else { (&routes[1], -1) };
        let progress = self.work_at_start - work_left(case.state.board(), self.seat, routes, true);
        // An eighth of the learnt value always stays, to choose among equal ways of racing.
        let impatient = learnt / 8 + sign * 2 * progress;
        (learnt + (impatient - learnt) * self.degree / FRANTIC).clamp(1 - WIN, WIN - 1)
    }
}

#[inline]
fn side_features(board: &Board, seat: Seat, routes: &Routes, mut visit: impl FnMut(usize)) {
    let left = routes.costs().len() - 1;
    visit(LEFT.at(0, left));
    for (place, &cost) in routes.costs().iter().enumerate() {
        visit(COST.at(place.min(2), usize::from(cost) - 1));
    }
    for &square in board.chickapigs(seat) {
        visit(by_square(CHICKAPIG, square.seen_by(seat)));
    }
    let [a, b, c, d] = std::array::from_fn(|i| board.haybales(seat)[i].seen_by(seat));
    let (low, high) = ([a.min(b), c.min(d)], [a.max(b), c.max(d)]);
    visit(by_square(GUARD, low[0].min(high[1])));
    visit(by_square(GUARD, low[1].min(high[0])));
    visit(by_square(SCOUT, low[0].max(high[1])));
    visit(by_square(SCOUT, low[1].max(high[0])));
    visit(gate(DEFENCE, board, seat, seat));
    visit(gate(SIEGE, board, seat, seat.other()));
}

/// The board is the same in a mirror, so both halves share their weights.
fn by_square(table: Table, square: Square) -> usize {
    table.at(square.rank(), square.file().min(Square::SIDE - 1 - square.file()))
}

/// The pattern of `seat`'s pieces round the gate in `keeper`'s fence, or its mirror image.
fn gate(table: Table, board: &Board, seat: Seat, keeper: Seat) -> usize {
    let [home, second] = [1, 2].map(|row| before_gate(board, seat, keeper, row));
    table.at(second, home).min(table.at(MIRRORED[second], MIRRORED[home]))
}
