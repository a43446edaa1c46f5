//! Judging a turn without looking ahead: its points, the tiles that it keeps, and what it leaves open.

use arrayvec::ArrayVec;

use super::weights::{Feature, Weights};
use crate::tiles::Kinds;
use crate::turn::{Close, Stretch, Turn};
use crate::turns::Wilds;
use crate::{Cell, PowerUp, Qwirkle, Tile, Tiles};

/// What listing a position's turns costs beyond the turns themselves, in nodes.
pub(crate) const LISTING_NODES: u64 = 30;

/// A turn, and what it seems to be worth in points.
#[derive(Clone, Copy, Debug)]
pub(crate) struct Candidate {
    pub(crate) turn: Turn,
    pub(crate) worth: f32,
    /// The part of `worth` that is for the tiles kept.
    pub(crate) leave: f32,
}

/// How wide a choice to keep.
#[derive(Clone, Copy)]
pub(crate) struct Breadth {
    pub(crate) turns: usize,
    /// Whether to weigh swaps even when a tile can be placed, and turns that gain only later.
    pub(crate) thorough: bool,
    /// The listing may stop at a turn that is worth this much.
    pub(crate) enough: f32,
}

impl Breadth {
    /// For the turn that will really be played.
    pub(crate) fn thorough(turns: usize) -> Self {
        Self { turns, thorough: true, enough: f32::INFINITY }
    }
}

/// The best few turns, best first.
#[derive(Default)]
pub(crate) struct Shortlist {
    pub(crate) candidates: Vec<Candidate>,
    /// How many turns there were to choose from.
    pub(crate) seen: usize,
}

impl Shortlist {
    /// Keeps `candidate` if it is among the best. Turns with the same tiles fill half the list at most.
    fn offer(&mut self, candidate: Candidate, room: usize) {
        let list = &mut self.candidates;
        let alike = |other: &Candidate| other.turn.spent == candidate.turn.spent;
        let crowded = list.len() >= room.div_ceil(2)
            && list.iter().filter(|other| alike(other)).count() >= room.div_ceil(2);
        let rival =
            if crowded { list.iter().rposition(alike) } else { (list.len() == room).then(|| room - 1) };
        if let Some(rival) = rival {
            if list[rival].worth >= candidate.worth {
                return;
            }
            list.remove(rival);
        }
        list.insert(list.partition_point(|other| other.worth >= candidate.worth), candidate);
    }
}

/// The best few turns with no search, swaps included.
pub(crate) fn shortlist(state: &Qwirkle, turns: usize) -> Shortlist {
    let mut list = Shortlist::default();
    Judge::new(state, Weights::tuned_for(state.settings)).shortlist(Breadth::thorough(turns), &mut list);
    list
}

/// Judges the turns of the seat that plays, from what that seat knows.
pub(crate) struct Judge<'a> {
    state: &'a Qwirkle,
    weights: &'a Weights,
    unseen: Tiles,
    known_to_rivals: Kinds,
    /// The chance that one unseen tile is in the bag.
    in_bag: f32,
    fits_somewhere: Kinds,
    power_ups: ArrayVec<(Cell, PowerUp), 12>,
    /// Recent leaves, by the tiles spent: many turns spend the same ones.
    leaves: [(Tiles, f32); 16],
}

impl<'a> Judge<'a> {
    pub(crate) fn new(state: &'a Qwirkle, weights: &'a Weights) -> Self {
        let unseen = state.unplaced - state.hand();
        let rivals = state.all_seats().filter(|&seat| seat != state.seat);
        let mut power_ups = ArrayVec::new();
        if state.settings.power_ups > 0 {
            let remote = state.power_ups.iter().filter(|live| state.board.find(live.cell).is_none());
            remote.for_each(|live| power_ups.push((live.cell, live.kind)));
        }
        Self {
            state,
            weights,
            unseen,
            known_to_rivals: rivals.fold(Kinds::NONE, |all, seat| all | state.known[seat.index()].kinds()),
            in_bag: state.bag.len() as f32 / unseen.len().max(1) as f32,
            fits_somewhere: state.board.fits().iter().fold(Kinds::NONE, |all, &fits| all | fits),
            power_ups,
            leaves: [(Tiles::full_set(3), 0.0); 16],
        }
    }

    /// Fills `list` with the best turns. There is always one while the seat is to play.
    pub(crate) fn shortlist(&mut self, breadth: Breadth, list: &mut Shortlist) {
        list.candidates.clear();
        list.seen = 0;
        let (state, wilds) = (self.state, Wilds::Promising(breadth.turns));
        state.placing_turns(wilds, &mut |turn| {
            self.consider(turn, breadth, list);
            list.candidates[0].worth < breadth.enough
        });
        if breadth.thorough || list.seen == 0 {
            state.idle_turns(&mut |turn| self.consider(turn, breadth, list));
        }
    }

    #[inline]
    fn consider(&mut self, turn: &Turn, breadth: Breadth, list: &mut Shortlist) {
        list.seen += 1;
        let leave = self.leave(turn);
        let gain = self.gain(turn) + leave;
        // What a turn leaves open seldom adds to its worth, and is the dearest part to work out.
        let hope = gain + if breadth.thorough { self.weights[Feature::FiveReserved] } else { 0.0 };
        if list.candidates.get(breadth.turns - 1).is_none_or(|worst| hope > worst.worth) {
            list.offer(Candidate { turn: *turn, worth: gain + self.exposure(turn), leave }, breadth.turns);
        }
    }

    pub(crate) fn candidate(&mut self, turn: &Turn) -> Candidate {
        let leave = self.leave(turn);
        Candidate { turn: *turn, worth: self.gain(turn) + leave + self.exposure(turn), leave }
    }

    #[inline]
    pub(crate) fn gain(&self, turn: &Turn) -> f32 {
        if turn.fires(PowerUp::Undo) {
            turn.points as f32 + self.weights[Feature::Undone] * self.state.undoable_points() as f32
        } else {
            turn.points as f32
        }
    }

    #[inline]
    fn leave(&mut self, turn: &Turn) -> f32 {
        let spent = turn.spent;
        let slot = (spent.kinds().0.wrapping_mul(0x9E37_79B9_7F4A_7C15) >> 60) as usize;
        if self.leaves[slot].0 != spent {
            self.leaves[slot] = (spent, self.worth_of_spending(spent));
        }
        self.leaves[slot].1 + if turn.close == Close::Swap { self.weights[Feature::Swap] } else { 0.0 }
    }

    fn worth_of_spending(&self, spent: Tiles) -> f32 {
        let (w, kept) = (self.weights, self.state.hand() - spent);
        let each = w[if self.state.bag.is_empty() { Feature::SpentLate } else { Feature::Spent }];
        let five = w[Feature::SetOfFive];
        let sets =
            [0.0, 0.0, w[Feature::SetOfTwo], w[Feature::SetOfThree], w[Feature::SetOfFour], five, five];
        let (mut sizes, mut worth) = ([0u8; 12], each * (spent.len() as f32 - 2.0));
        for tile in kept.kinds().iter() {
            worth += (kept.count(tile) - 1) as f32 * w[Feature::Duplicate];
            worth += f32::from(!self.fits_somewhere.contains(tile)) * w[Feature::Stuck];
            worth += f32::from(!self.unseen.kinds().contains(tile)) * w[Feature::LastCopy];
            for family in [tile.colour().index(), 6 + tile.shape().index()] {
                let size = usize::from(sizes[family]);
                worth += sets[size + 1] - sets[size];
                sizes[family] += 1;
            }
        }
        worth
    }

    /// What the board after `turn` offers the rivals, as a loss, and the seat itself, as a gain.
    fn exposure(&self, turn: &Turn) -> f32 {
        let kept = (self.state.hand() - turn.spent).kinds();
        let mut worth = turn.line.map_or(0.0, |line| self.line_exposure(line, kept));
        for &placement in turn.matched() {
            let Some(index) = self.state.board.find(placement.cell) else { continue };
            for (axis, run) in self.state.board.frontier()[index].runs.into_iter().enumerate() {
                if run.len() > 0 && turn.line.is_none_or(|line| usize::from(line.axis) != axis) {
                    worth += self.line_exposure(Stretch::through(placement, axis, run), kept);
                }
            }
        }
        worth
            + self.power_ups.iter().map(|&(cell, kind)| self.power_up_exposure(turn, cell, kind)).sum::<f32>()
    }

    fn line_exposure(&self, line: Stretch, kept: Kinds) -> f32 {
        let (board, w) = (&self.state.board, self.weights);
        let room = (board.fits_at(line.before) | board.fits_at(line.after)) & (self.unseen.kinds() | kept);
        let wanted = line.wanted();
        if !wanted.meets(room) {
            return 0.0;
        }
        let completable = wanted & (self.unseen.kinds() | kept) == wanted;
        let threat = || wanted.iter().map(|tile| self.chance_held(tile)).product::<f32>();
        let reserved = || (wanted & kept).iter().count() as f32;
        w[Feature::OpenLength] * f32::from(line.length)
            + match line.length {
                5 => {
                    w[Feature::FiveExposed] * threat()
                        + w[Feature::FiveReserved] * reserved() * (1.0 - threat())
                }
                4 if completable => {
                    w[Feature::FourExposed] * threat() + w[Feature::FourReserved] * reserved()
                }
                3 if completable => w[Feature::ThreeReserved] * reserved(),
                _ => 0.0,
            }
    }

    /// The chance that a rival holds this kind of tile.
    fn chance_held(&self, tile: Tile) -> f32 {
        if self.known_to_rivals.contains(tile) {
            return 1.0;
        }
        1.0 - std::iter::repeat_n(self.in_bag, self.unseen.count(tile)).product::<f32>()
    }

    fn power_up_exposure(&self, turn: &Turn, cell: Cell, kind: PowerUp) -> f32 {
        let steps = turn.placed().iter().map(|laid| laid.cell.along(cell, -1).ring()).min();
        match (steps, kind) {
            (Some(1), PowerUp::Double) => self.weights[Feature::DoubleExposed],
            (Some(1), PowerUp::Wild) => self.weights[Feature::WildExposed],
            (Some(1), PowerUp::Undo) => self.weights[Feature::UndoExposed] * turn.points as f32,
            (Some(2), _) => self.weights[Feature::PowerUpNear],
            _ => 0.0,
        }
    }
}
