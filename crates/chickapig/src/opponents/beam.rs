//! A beam search over the moves of one turn.

use std::cmp::Reverse;

use parlour_core::Seat;
use parlour_search::Budget;

use super::routes::Routes;
use crate::board::kind_in;
use crate::referee::{FACES, Moves, SlotMove};
use crate::{Action, Referee, Square};

/// The value of a won game.
pub(super) const WIN: i32 = 30_000;
/// What a point that the rest of the turn could score adds to a position's claim to stay in the beam.
const PROMISE: i32 = 800;
/// And what each move to spare after that point adds.
const SPARE_MOVE: i32 = 75;

/// Says how good it would be to end a turn in a position.
pub(super) trait Judge {
    /// The value for `mover`, whose `routes` come first, in a game that nobody has won.
    fn value(&self, state: &Referee, mover: Seat, routes: &[Routes; 2]) -> i32;

    /// The value if `mover` were about to roll instead, from a judge that knows the difference.
    fn value_of_rolling(&self, _state: &Referee, _mover: Seat, _routes: &[Routes; 2]) -> Option<i32> {
        None
    }
}

/// A way to end a turn.
#[derive(Clone, Debug)]
pub(super) struct Ending {
    pub(super) state: Referee,
    pub(super) value: i32,
    /// The same for endings with the same board, within one turn.
    pub(super) key: u64,
}

impl Ending {
    /// The moves that led here from `start`.
    pub(super) fn moves_from(&self, start: &Referee) -> Moves {
        let made = start.latest_moves(start.turn()).len();
        self.state.latest_moves(start.turn())[made..].iter().copied().collect()
    }
}

/// A move from a position in the beam.
#[derive(Clone, Copy)]
struct Child {
    claim: i32,
    value: i32,
    key: u64,
    parent: u32,
    found: SlotMove,
}

/// The search, with buffers that it keeps from one run to the next.
pub(super) struct Beam<'a, J> {
    judge: &'a J,
    parents: Vec<Ending>,
    spare: Vec<Ending>,
    children: Vec<Child>,
    /// An open-addressed set of the children's keys: most positions can be reached in several orders.
    seen: Vec<u64>,
    /// The best line that ended with moves to spare, in a win or a pass.
    early: Option<Ending>,
}

impl<'a, J: Judge> Beam<'a, J> {
    pub(super) fn new(judge: &'a J) -> Self {
        Self {
            judge,
            parents: Vec::new(),
            spare: Vec::new(),
            children: Vec::new(),
            seen: Vec::new(),
            early: None,
        }
    }

    /// Up to `count` ways to finish the turn, best first; at least one. Once the budget is spent the beam
    /// narrows to one line, which takes next to no time.
    pub(super) fn endings(
        &mut self,
        start: &Referee,
        width: usize,
        count: usize,
        budget: &mut Budget,
    ) -> &[Ending] {
        self.begin(start.clone());
        for left in (0..start.moves_left()).rev() {
            self.expand(budget);
            self.keep(if budget.is_exhausted() {
                1
            } else if left == 0 {
                count
            } else {
                width
            });
        }
        self.parents.extend(self.early.take());
        self.parents.sort_by_key(|ending| Reverse(ending.value));
        &self.parents
    }

    /// The best value for each roll from 1 to 6, for the seat about to roll. One search serves all six, as a
    /// shorter turn is the start of a longer one.
    pub(super) fn best_by_roll(
        &mut self,
        start: &Referee,
        width: usize,
        budget: &mut Budget,
    ) -> [i32; FACES as usize] {
        let mut rolled = start.clone();
        rolled.apply(Action::Roll(FACES));
        self.begin(rolled);
        std::array::from_fn(|made| {
            if made > 0 {
                self.keep(if budget.is_exhausted() { 1 } else { width });
            }
            self.expand(budget);
            let values = self.children.iter().map(|child| child.value);
            values.chain(self.early.as_ref().map(|ending| ending.value)).max().unwrap_or(-WIN)
        })
    }

    fn begin(&mut self, state: Referee) {
        self.parents.clear();
        self.parents.push(Ending { state, value: 0, key: 1 << 63 });
        self.early = None;
    }

    /// Judges every move from every position in the beam, unless a win has been found.
    fn expand(&mut self, budget: &mut Budget) {
        let Self { judge, parents, children, seen, early, .. } = self;
        children.clear();
        seen.clear();
        seen.resize((parents.len() * 64).next_power_of_two(), 0);
        for (Ending { state, key, .. }, parent) in parents.iter().zip(0..) {
            let (mover, before, mut stuck) = (state.turn(), children.len(), true);
            state.for_each_move(|found| {
                stuck = false;
                let key = key ^ key_change(state, found);
                if !insert(seen, key) {
                    return;
                }
                let mut next = state.clone();
                next.make(found);
                if next.board().chickapigs(mover).is_empty() {
                    *early = Some(Ending { state: next, value: WIN, key });
                    return;
                }
                let routes = Routes::of(next.board(), mover);
                let value = judge.value(&next, mover, &routes);
                children.push(Child {
                    claim: claim(*judge, &next, &routes, value),
                    value,
                    key,
                    parent,
                    found,
                });
            });
            if stuck {
                let passed = pass(*judge, state, *key);
                *early = early.take().filter(|ending| ending.value >= passed.value).or(Some(passed));
            }
            if early.as_ref().is_some_and(|ending| ending.value == WIN) {
                return children.clear();
            }
            if !budget.spend((children.len() - before) as u64) {
                return;
            }
        }
    }

    /// Makes the `width` children with the best claims the new beam, best first.
    fn keep(&mut self, width: usize) {
        let order = |child: &Child| (Reverse(child.claim), child.key);
        if self.children.len() > width {
            self.children.select_nth_unstable_by_key(width, order);
            self.children.truncate(width);
        }
        self.children.sort_unstable_by_key(order);
        self.spare.clear();
        self.spare.extend(self.children.iter().map(|child| {
            let mut state = self.parents[child.parent as usize].state.clone();
            state.make(child.found);
            Ending { state, value: child.value, key: child.key }
        }));
        std::mem::swap(&mut self.parents, &mut self.spare);
    }
}

fn pass(judge: &impl Judge, state: &Referee, key: u64) -> Ending {
    let (mover, mut state) = (state.turn(), state.clone());
    state.apply(Action::Pass);
    let value = judge.value(&state, mover, &Routes::of(state.board(), mover));
    Ending { state, value, key }
}

/// How much a position deserves its place in the beam. Its `value` supposes that the turn ends here, so
/// moves in hand add to it: by what a roll would gain, and by the points that look within their reach.
fn claim(judge: &impl Judge, state: &Referee, routes: &[Routes; 2], value: i32) -> i32 {
    let (mover, mut left) = (state.turn(), i32::from(state.moves_left()));
    if left == 0 {
        return value;
    }
    let roll_gain = judge.value_of_rolling(state, mover, routes).map_or(0, |rolling| rolling - value);
    // Points made count like points promised, or the beam would put off scoring.
    let mut claim = value + roll_gain * left / 4 + PROMISE * i32::from(state.player(mover).score());
    for &cost in routes[0].costs().iter().take(3) {
        left -= i32::from(cost);
        claim += if left < 0 { 0 } else { PROMISE + SPARE_MOVE * left };
    }
    claim
}

/// Zobrist hashing, with a mixing function in place of a table.
fn key_change(state: &Referee, found: SlotMove) -> u64 {
    let key = |square: Square| {
        let piece = u64::from(square.cell()) << 1 | kind_in(found.slot.into()) as u64;
        let mixed = piece.wrapping_mul(0x9e37_79b9_7f4a_7c15);
        let mixed = (mixed ^ mixed >> 29).wrapping_mul(0xbf58_476d_1ce4_e5b9);
        (mixed ^ mixed >> 32) >> 1
    };
    key(found.step.from) ^ if state.scores(found) { 0 } else { key(found.step.to) }
}

/// Adds `key`, whose top bit is set, to a table with room to spare, and says whether it is new.
fn insert(table: &mut [u64], key: u64) -> bool {
    let mask = table.len() - 1;
    let mut place = key as usize & mask;
    while table[place] != 0 && table[place] != key {
        place = (place + 1) & mask;
    }
    std::mem::replace(&mut table[place], key) == 0
}
