//! A beam search over the moves of one turn.

use std::cmp::Reverse;

use arrayvec::ArrayVec;
use parlour_search::{Budget, Turn};

use super::bytes::LANES;
use super::judge::{Case, Judge, Verdict, WIN};
use crate::board::kind_in;
use crate::referee::{FACES, SlotMove};
use crate::{Action, Referee, Square};

/// The key of the position in which a search begins. Every key has its top bit.
const FIRST_KEY: u64 = 1 << 63;

/// A way to end a turn.
#[derive(Clone, Debug)]
pub(crate) struct Ending {
    pub(crate) state: Referee,
    pub(crate) value: i32,
    /// The same for endings with the same board, within one turn.
    pub(crate) key: u64,
}

impl Ending {
    /// Where a legal `turn` leads from `start`.
    pub(crate) fn after(judge: &impl Judge, start: &Referee, turn: &[Action]) -> Self {
        let (mover, mut state, mut key) = (start.turn(), start.clone(), FIRST_KEY);
        for &action in turn {
            if let Action::Move(step) = action {
                let slot = state.own_slot(step.from).expect("the turn is legal") as u8;
                key ^= key_change(&state, SlotMove { slot, step });
            }
            state.apply(action);
        }
        if state.board().chickapigs(mover).is_empty() {
            return Self { state, value: WIN, key };
        }
        Self { value: judge.verdict(Case { state: &state, mover, any_roll: false }).value, state, key }
    }

    /// The moves that led here from `start`, and the pass if one was forced.
    pub(crate) fn turn_from(&self, start: &Referee) -> Turn<Referee> {
        let moves = &self.state.latest_moves(start.turn())[start.latest_moves(start.turn()).len()..];
        let passes = self.value != WIN && moves.len() < start.moves_left().into();
        moves.iter().copied().map(Action::Move).chain(passes.then_some(Action::Pass)).collect()
    }

    /// The mover's share, if the game is over.
    pub(crate) fn final_share(&self) -> Option<f64> {
        let winners = self.state.result()?;
        // A stall, unlike a win, has handed the turn on.
        Some(if self.value == WIN { 1.0 } else { winners.share(self.state.turn().other(), 2) })
    }
}

/// A move from a position in the beam.
#[derive(Clone, Copy)]
struct Child {
    verdict: Verdict,
    key: u64,
    parent: u32,
    found: SlotMove,
}

impl Child {
    fn reached(&self, parents: &[Ending]) -> Ending {
        let mut state = parents[self.parent as usize].state.clone();
        state.make(self.found);
        Ending { state, value: self.verdict.value, key: self.key }
    }
}

/// The search, with buffers that it keeps from one run to the next.
pub(crate) struct Beam<'a, J> {
    judge: &'a J,
    parents: Vec<Ending>,
    spare: Vec<Ending>,
    children: Vec<Child>,
    /// The positions of the last children, which are judged a batch at a time.
    unjudged: Vec<Referee>,
    /// An open-addressed set of the children's keys: most positions can be reached in several orders.
    seen: Vec<u64>,
    /// The lines that ended in a win or a pass.
    early: Vec<Ending>,
    /// Whether the search goes on once it has found a win.
    past_wins: bool,
}

impl<'a, J: Judge> Beam<'a, J> {
    pub(crate) fn new(judge: &'a J) -> Self {
        Self {
            judge,
            parents: Vec::new(),
            spare: Vec::new(),
            children: Vec::new(),
            unjudged: Vec::new(),
            seen: Vec::new(),
            early: Vec::new(),
            past_wins: false,
        }
    }

    pub(crate) fn past_wins(self, past_wins: bool) -> Self {
        Self { past_wins, ..self }
    }

    /// About `count` ways to finish the turn, best first; at least one. Once the budget is spent the beam
    /// narrows to one line, which takes next to no time.
    pub(crate) fn endings(
        &mut self,
        start: &Referee,
        width: usize,
        count: usize,
        budget: &mut Budget,
    ) -> &[Ending] {
        self.begin(start.clone());
        for left in (0..start.moves_left()).rev() {
            self.expand(false, budget);
            self.keep(if budget.is_exhausted() {
                1
            } else if left == 0 {
                count
            } else {
                width
            });
        }
        for ending in self.early.drain(..) {
            if self.parents.iter().all(|other| other.key != ending.key) {
                self.parents.push(ending);
            }
        }
        self.parents.sort_by_key(|ending| Reverse(ending.value));
        &self.parents
    }

    /// The best value for each roll from 1 to 6, for the seat about to roll. One search serves all six, as a
    /// shorter turn is the start of a longer one.
    pub(crate) fn best_by_roll(
        &mut self,
        start: &Referee,
        width: usize,
        budget: &mut Budget,
    ) -> [i32; FACES as usize] {
        self.each_roll(start, width, budget, |beam| {
            let values = beam.children.iter().map(|child| child.verdict.value);
            values.chain(beam.early.iter().map(|ending| ending.value)).max().unwrap_or(-WIN)
        })
    }

    /// Likewise, up to `count` of the best endings for each roll, best first; at least one.
    pub(crate) fn endings_by_roll(
        &mut self,
        start: &Referee,
        width: usize,
        count: usize,
        budget: &mut Budget,
    ) -> [Vec<Ending>; FACES as usize] {
        self.each_roll(start, width, budget, |beam| {
            let best = least(&mut beam.children, count, |child| (Reverse(child.verdict.value), child.key));
            let ended = |child: &Child| {
                let mut ending = child.reached(&beam.parents);
                if ending.state.moves_left() > 0 {
                    ending.state.apply(Action::Pass);
                }
                ending
            };
            let mut endings: Vec<_> = best.iter().map(ended).chain(beam.early.iter().cloned()).collect();
            endings.sort_by_key(|ending| Reverse(ending.value));
            endings
        })
    }

    /// Searches the longest turn, and lets `read` look at the beam after each move.
    fn each_roll<T>(
        &mut self,
        start: &Referee,
        width: usize,
        budget: &mut Budget,
        mut read: impl FnMut(&mut Self) -> T,
    ) -> [T; FACES as usize] {
        let mut rolled = start.clone();
        rolled.apply(Action::Roll(FACES));
        self.begin(rolled);
        std::array::from_fn(|made| {
            if made > 0 {
                self.keep(if budget.is_exhausted() { 1 } else { width });
            }
            self.expand(true, budget);
            read(self)
        })
    }

    fn begin(&mut self, state: Referee) {
        self.parents.clear();
        self.parents.push(Ending { state, value: 0, key: FIRST_KEY });
        self.early.clear();
    }

    /// Judges every move from every position in the beam, unless a win has been found.
    fn expand(&mut self, any_roll: bool, budget: &mut Budget) {
        let Self { judge, parents, children, unjudged, seen, early, past_wins, .. } = self;
        children.clear();
        unjudged.clear();
        seen.clear();
        seen.resize((parents.len() * 64).next_power_of_two(), 0);
        let Some(mover) = parents.first().map(|parent| parent.state.turn()) else { return };
        let judge_batch = |unjudged: &mut Vec<Referee>, children: &mut [Child]| {
            let cases: ArrayVec<_, LANES> =
                unjudged.iter().map(|state| Case { state, mover, any_roll }).collect();
            let mut place = children.len() - cases.len();
            judge.judge(&cases, |verdict| (children[place].verdict, place) = (verdict, place + 1));
            drop(cases);
            unjudged.clear();
        };
        for (Ending { state, key, .. }, parent) in parents.iter().zip(0..) {
            let (before, mut stuck) = (children.len(), true);
            state.for_each_move(|found| {
                stuck = false;
                let key = key ^ key_change(state, found);
                if !insert(seen, key) {
                    return;
                }
                let next = unjudged.push_mut(state.clone());
                next.make(found);
                if next.board().chickapigs(mover).is_empty() {
                    early.retain(|_| *past_wins);
                    return early.extend(unjudged.pop().map(|state| Ending { state, value: WIN, key }));
                }
                children.push(Child { verdict: Verdict::default(), key, parent, found });
                if unjudged.len() == LANES {
                    judge_batch(unjudged, children);
                }
            });
            if stuck {
                early.push(Ending { key: *key, ..Ending::after(*judge, state, &[Action::Pass]) });
            }
            if !*past_wins && early.last().is_some_and(|ending| ending.value == WIN) {
                return children.clear();
            }
            if !budget.spend((children.len() - before) as u64) {
                break;
            }
        }
        judge_batch(unjudged, children);
    }

    /// Makes the `width` children with the best claims the new beam, best first.
    fn keep(&mut self, width: usize) {
        let best = least(&mut self.children, width, |child| (Reverse(child.verdict.claim), child.key));
        self.spare.clear();
        self.spare.extend(best.iter().map(|child| child.reached(&self.parents)));
        std::mem::swap(&mut self.parents, &mut self.spare);
    }
}

/// The best turn that a beam of `width` finds.
pub(crate) fn best_turn(
    judge: &impl Judge,
    width: usize,
    state: &Referee,
    budget: &mut Budget,
) -> Turn<Referee> {
    Beam::new(judge).endings(state, width, 1, budget)[0].turn_from(state)
}

/// Sorts the `count` children with the least `order` to the front.
fn least<K: Ord>(children: &mut [Child], count: usize, order: impl Fn(&Child) -> K) -> &[Child] {
    let front =
        if children.len() > count { children.select_nth_unstable_by_key(count, &order).0 } else { children };
    front.sort_unstable_by_key(order);
    front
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
