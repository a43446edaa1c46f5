//! Random games in lockstep, bit-sliced: each slot of the board is a [`Lanes`] with one bit for each game.
#![expect(clippy::inline_always, reason = "only inlined code takes on the caller's vector instructions")]

use parlour_core::{Outcomes, Rng, Seat, Tally, Winners};

use super::lanes::{Coins, Lanes, one_turn_at_a_time};
use crate::board::Board;
use crate::options::{MAX_SIDE, Shape};

/// Indexed by a byte, `column * height + row`, which spares every bounds check.
type Slots = [Lanes; 256];
type Columns = [Lanes; MAX_SIDE];

pub(super) struct Batches {
    start: Board,
    /// The slots of every possible winning line, one line after another.
    lines: Vec<u8>,
    coins: Coins,
    taken: Box<Slots>,
    tokens: [Box<Slots>; 2],
    games_by_length: Vec<u64>,
    results_by_opening: Vec<Outcomes>,
}

impl Batches {
    pub(super) fn new(start: &Board, rng: &mut Rng) -> Self {
        let shape = start.shape();
        let empty = Box::new([Lanes::NONE; 256]);
        Self {
            start: *start,
            lines: all_lines(shape),
            coins: Coins::new(rng),
            tokens: [empty.clone(), empty.clone()],
            taken: empty,
            games_by_length: vec![0; shape.slots() as usize + 1],
            results_by_opening: vec![Outcomes::new(2); shape.width as usize],
        }
    }

    #[inline(always)]
    pub(super) fn play(&mut self, games: u64) {
        for played in (0..games).step_by(Lanes::COUNT as usize) {
            let running = Lanes::first(games - played);
            match self.start.shape() {
                Shape::STANDARD => self.play_batch(Shape::STANDARD, running),
                shape => self.play_batch(shape, running),
            }
        }
    }

    #[inline(always)]
    fn play_batch(&mut self, shape: Shape, mut running: Lanes) {
        self.set_up();
        let mut openings = [Lanes::NONE; MAX_SIDE];
        let mut won = [Lanes::NONE; 2];
        let to_play = (shape.slots() - self.start.count()) as usize;
        for (length, before) in (1..=to_play).zip(self.start.count()..) {
            let mover = before as usize % 2;
            let chosen = self.choose_columns(shape, running);
            if length == 1 {
                openings = chosen;
            }
            self.drop_tokens(shape, mover, &chosen);
            if before >= 2 * (shape.connect - 1) {
                let winning = running & self.with_a_line(shape, mover);
                self.games_by_length[length] += winning.count();
                won[mover] = won[mover] | winning;
                running = running ^ winning;
                if !running.any() {
                    break;
                }
            }
        }
        self.games_by_length[to_play] += running.count();
        for (results, opened) in self.results_by_opening.iter_mut().zip(openings) {
            results.add(Winners::only(Seat::FIRST), (opened & won[0]).count());
            results.add(Winners::only(Seat::SECOND), (opened & won[1]).count());
            results.add(Winners::DRAW, (opened & running).count());
        }
    }

    #[inline(always)]
    fn set_up(&mut self) {
        let slots = self.start.shape().slots() as usize;
        for set in [&mut self.taken].into_iter().chain(&mut self.tokens) {
            set[..slots].fill(Lanes::NONE);
        }
        if self.start.count() > 0 {
            for (index, slot) in self.start.slots().enumerate() {
                if let Some(seat) = self.start.owner(slot) {
                    (self.taken[index], self.tokens[seat.index()][index]) = (Lanes::ALL, Lanes::ALL);
                }
            }
        }
    }

    /// Coins spell a column's number in binary. A game whose column is full or off the board tosses again,
    /// which keeps the choice exactly uniform.
    #[inline(always)]
    fn choose_columns(&mut self, shape: Shape, mut undecided: Lanes) -> Columns {
        let (width, height) = (shape.width as usize, shape.height as usize);
        let mut chosen = [Lanes::NONE; MAX_SIDE];
        let mut spelled = [Lanes::NONE; MAX_SIDE];
        while undecided.any() {
            spelled[0] = undecided;
            for digit in 0..width.next_power_of_two().ilog2() {
                let (heads, known) = (self.coins.toss(), 1 << digit);
                for column in 0..known {
                    one_turn_at_a_time();
                    spelled[(column + known) % MAX_SIDE] = spelled[column % MAX_SIDE] & heads;
                    spelled[column % MAX_SIDE] = spelled[column % MAX_SIDE] & !heads;
                }
            }
            for column in 0..width {
                one_turn_at_a_time();
                let has_room = spelled[column] & !self.taken[(column * height + height - 1) % 256];
                chosen[column] = chosen[column] | has_room;
                undecided = undecided ^ has_room;
            }
        }
        chosen
    }

    #[inline(always)]
    fn drop_tokens(&mut self, shape: Shape, mover: usize, chosen: &Columns) {
        let height = shape.height as usize;
        let columns = self.taken.chunks_exact_mut(height).zip(self.tokens[mover].chunks_exact_mut(height));
        for ((taken, own), &chosen) in columns.zip(&chosen[..shape.width as usize]) {
            let mut still_rising = chosen;
            for (taken, own) in taken.iter_mut().zip(own) {
                one_turn_at_a_time();
                let lands = still_rising & !*taken;
                (*taken, *own, still_rising) = (*taken | lands, *own | lands, still_rising ^ lands);
            }
        }
    }

    #[inline(always)]
    fn with_a_line(&self, shape: Shape, mover: usize) -> Lanes {
        let own = &self.tokens[mover];
        let mut found = Lanes::NONE;
        for line in self.lines.chunks_exact(shape.connect as usize) {
            let mut whole = Lanes::ALL;
            for &slot in line {
                one_turn_at_a_time();
                whole = whole & own[usize::from(slot)];
            }
            found = found | whole;
        }
        found
    }

    pub(super) fn into_tally(self) -> Tally {
        let mut tally = Tally::new(2);
        tally.lengths =
            self.games_by_length.into_iter().enumerate().filter(|&(_, games)| games > 0).collect();
        for (column, results) in self.start.columns().zip(self.results_by_opening) {
            if results.games() > 0 {
                tally.outcomes.merge(&results);
                tally.openings.insert(column.to_string(), results);
            }
        }
        tally
    }
}

fn all_lines(shape: Shape) -> Vec<u8> {
    shape.lines().flatten().map(|(column, row)| (column * shape.height + row) as u8).collect()
}
