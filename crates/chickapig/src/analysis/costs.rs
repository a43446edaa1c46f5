//! What it costs each chickapig to score if the other player stands still, however many turns that takes.
//!
//! Each square holds a byte for each of many boards, so that one vector instruction serves them all.

#![expect(clippy::inline_always, reason = "a kernel is built for the instructions of its caller")]

use std::ops::Range;

use arrayvec::ArrayVec;
use parlour_core::Seat;

use super::bytes::{Bytes, Kernel, LANES};
use crate::board::CHICKAPIGS;
use crate::{Board, Square};

/// The moves within which [`Costs::reach`] counts squares.
pub(crate) const REACHES: [u8; 4] = [1, 2, 4, 6];
/// A haybale's step costs a little more than a slide, so that a cost also tells how many of its moves are steps.
const SLIDE: u8 = 8;
const STEP: u8 = SLIDE + 1;
const NEVER: u8 = u8::MAX;
/// How many times a route may go along a file and then along a rank, before its last slide along the goal's rank.
const BENDS: usize = 3;

/// The rows or columns within the fence. An inclusive range would keep the loops from being unrolled.
const FIELD: Range<usize> = 1..Square::SIDE + 1;

/// The slides of a route, and the steps that haybales take to stop them or to get out of their way.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub(crate) struct Cost(u8);

impl Cost {
    /// All its moves: 31 for that many or more, and where there is no route.
    pub(crate) fn moves(self) -> u8 {
        self.0 / SLIDE
    }

    /// How many of them are steps, if fewer than eight are.
    pub(crate) fn steps(self) -> u8 {
        self.0 % SLIDE
    }
}

/// What it takes to stop a slide where nothing stands.
#[derive(Clone, Copy)]
pub(crate) struct Stoppers {
    /// Whether it is the steps of the nearest haybale: along a file, a rank and a file, over empty squares.
    pub(crate) walk: bool,
    /// The most steps that it takes, however far the haybales are.
    pub(crate) most: u8,
}

impl Stoppers {
    pub(crate) const WALKING: Self = Self { walk: true, most: 12 };
}

/// One seat's routes on one board.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub(crate) struct Costs {
    /// Of each chickapig, least first. Those that have scored come last, with no route.
    pub(crate) each: [Cost; CHICKAPIGS],
    /// How many squares are within each of the [`REACHES`].
    pub(crate) reach: [u8; REACHES.len()],
    /// The steps from the nearest haybale to a square before the goal.
    pub(crate) approach: u8,
}

impl Costs {
    /// Those of each seat on its board, for up to [`LANES`] of them.
    ///
    /// It is an estimate: the seat's chickapigs stop slides but never obstruct them, and a haybale that has
    /// helped is back in its place for the next slide.
    pub(crate) fn of(boards: &[(&Board, Seat)], stoppers: Stoppers) -> ArrayVec<Self, LANES> {
        Search { boards, stoppers }.run()
    }
}

/// A value for each cell of the 16 × 16 grid, on each board. Every seat plays upwards.
type Plane<B> = [B; 256];

/// A search backwards from the goals, over all squares at once.
struct Search<'a> {
    boards: &'a [(&'a Board, Seat)],
    stoppers: Stoppers,
}

impl Kernel for Search<'_> {
    type Output = ArrayVec<Costs, LANES>;

    #[inline(always)]
    fn with<B: Bytes>(self) -> Self::Output {
        let Self { boards, stoppers } = self;
        assert!(boards.len() <= LANES);
        // For each cell: what it costs to pass through it, to be stopped by it, and to score from it.
        let (mut tolls, mut stops, mut costs) = ([B::all(0); 256], [B::all(NEVER); 256], [B::all(0); 256]);
        // Until the search begins, the last marks where something stands.
        let taken = &mut costs;
        for (lane, &(board, seat)) in boards.iter().enumerate() {
            let cell = |square: &Square| usize::from(square.seen_by(seat).cell());
            for cell in board.pieces(seat.other()).iter().map(cell) {
                (tolls[cell].lanes()[lane], taken[cell].lanes()[lane]) = (NEVER, NEVER);
            }
            for cell in board.haybales(seat).iter().map(cell) {
                (tolls[cell].lanes()[lane], taken[cell].lanes()[lane]) = (STEP, NEVER);
                stops[cell].lanes()[lane] = 0;
            }
            // A last chickapig cannot be its own stopper.
            if let several @ [_, _, ..] = board.chickapigs(seat) {
                for cell in several.iter().map(cell) {
                    taken[cell].lanes()[lane] = NEVER;
                }
            }
        }
        if stoppers.walk {
            walk::<B, 16, 1>(&mut stops, taken);
            walk::<B, 1, 16>(&mut stops, taken);
            walk::<B, 16, 1>(&mut stops, taken);
        }
        let goals = Square::goals(Seat::FIRST).map(|goal| usize::from(goal.cell()));
        let approach = stops[goals[0] - 16].least(stops[goals[1] - 16]);
        let most = B::all(stoppers.most.saturating_mul(STEP));
        for (stop, taken) in stops.iter_mut().zip(taken) {
            (*stop, *taken) = (stop.least(most).minus(*taken).plus(B::all(SLIDE)), B::all(NEVER));
        }
        for place in FIELD {
            for fence in [place, 240 + place, 16 * place, 16 * place + 15] {
                stops[fence] = B::all(SLIDE);
            }
        }
        for goal in goals {
            costs[goal] = tolls[goal];
        }
        slide::<B, 1, 16>(&mut costs, &tolls, &stops, Square::SIDE..FIELD.end);
        for _ in 0..BENDS {
            slide::<B, 16, 1>(&mut costs, &tolls, &stops, FIELD);
            slide::<B, 1, 16>(&mut costs, &tolls, &stops, FIELD);
        }
        read(boards, &mut costs, approach)
    }
}

/// Lets the haybales walk both ways along each file or each rank. Cells are `ALONG` apart, and lines `ACROSS`.
#[inline(always)]
fn walk<B: Bytes, const ALONG: usize, const ACROSS: usize>(steps: &mut Plane<B>, taken: &Plane<B>) {
    for line in FIELD {
        let mut runs = [B::all(NEVER); 2];
        for place in FIELD {
            for way in 0..2 {
                let cell = line * ACROSS + [place, 15 - place][way] * ALONG;
                runs[way] = steps[cell].least(runs[way].plus(B::all(STEP)).most(taken[cell]));
                steps[cell] = runs[way];
            }
        }
    }
}

/// Likewise, adds a slide along one of `lines` to the start of every route.
#[inline(always)]
fn slide<B: Bytes, const ALONG: usize, const ACROSS: usize>(
    costs: &mut Plane<B>,
    tolls: &Plane<B>,
    stops: &Plane<B>,
    lines: Range<usize>,
) {
    for line in lines {
        // Each way, the least cost of a slide that goes on into the next cell.
        let mut runs = [B::all(NEVER); 2];
        for place in FIELD {
            for way in 0..2 {
                let cell = line * ACROSS + [place, 15 - place][way] * ALONG;
                let beyond = [cell - ALONG, cell + ALONG][way];
                let (through, known) = (runs[way].plus(tolls[cell]), costs[cell]);
                costs[cell] = known.least(through);
                runs[way] = through.least(known.plus(stops[beyond]));
            }
        }
    }
}

#[inline(always)]
fn read<B: Bytes>(
    boards: &[(&Board, Seat)],
    costs: &mut Plane<B>,
    mut approach: B,
) -> ArrayVec<Costs, LANES> {
    let mut reach = [B::all(0); REACHES.len()];
    for row in FIELD {
        for &cost in &costs[16 * row..][FIELD] {
            for i in 0..REACHES.len() {
                reach[i] = reach[i].plus(B::all(REACHES[i] * STEP + 1).minus(cost).least(B::all(1)));
            }
        }
    }
    let mut each = [B::all(NEVER); CHICKAPIGS];
    for (lane, &(board, seat)) in boards.iter().enumerate() {
        for (cost, square) in each.iter_mut().zip(board.chickapigs(seat)) {
            cost.lanes()[lane] = costs[usize::from(square.seen_by(seat).cell())].lanes()[lane];
        }
    }
    for unsorted in (1..CHICKAPIGS).rev() {
        for i in 0..unsorted {
            (each[i], each[i + 1]) = (each[i].least(each[i + 1]), each[i].most(each[i + 1]));
        }
    }
    let of_lane = |lane: usize| Costs {
        each: std::array::from_fn(|place| Cost(each[place].lanes()[lane])),
        reach: std::array::from_fn(|row| reach[row].lanes()[lane]),
        approach: approach.lanes()[lane] / STEP,
    };
    (0..boards.len()).map(of_lane).collect()
}

#[cfg(test)]
mod tests {
    use parlour_core::{Game, Options, Rng};

    use super::*;
    use crate::Referee;

    #[test]
    fn costs_depend_on_neither_the_instructions_nor_the_other_lanes() {
        let (mut state, mut rng) = (Referee::new(&Options::default()).unwrap(), Rng::new(1));
        let mut next = || {
            (0..9).for_each(|_| state.play(state.random_action(&mut rng, &mut Vec::new())));
            state.board().clone()
        };
        let boards: [_; LANES] = std::array::from_fn(|_| next());
        let boards: Vec<_> = boards.iter().zip([Seat::FIRST, Seat::SECOND].into_iter().cycle()).collect();
        let alone = |board| Search { boards: &[board], stoppers: Stoppers::WALKING }.with::<wide::u8x32>()[0];
        let each: Vec<_> = boards.iter().copied().map(alone).collect();
        assert_eq!(Costs::of(&boards, Stoppers::WALKING).as_slice(), each);
    }
}
