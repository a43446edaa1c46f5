//! How many moves each chickapig needs to score, if the other player stands still.

use parlour_core::Seat;

use crate::board::CHICKAPIGS;
use crate::square_set::SquareSet;
use crate::{Board, Direction, Square};

/// The cost of a chickapig with no shorter route.
pub(super) const FAR: usize = 9;
/// The most steps that a haybale takes to become a stopper.
const HELP: usize = 2;

/// The cost in moves, 1 to [`FAR`], of each of a seat's chickapigs, least first.
#[derive(Clone, Copy, Debug)]
pub(super) struct Routes {
    costs: [u8; 8],
    count: usize,
}

impl Routes {
    /// Searches backwards from the goal, over all squares at once. A slide costs 1, and so does each step
    /// that a haybale takes to stop it or to get out of its way.
    ///
    /// It is an estimate: the seat's chickapigs stop slides but never obstruct them, and a haybale that has
    /// helped is back in its place for the next slide.
    pub(super) fn of(board: &Board, seat: Seat) -> Self {
        let field = Field::new(board, seat);
        let chickapigs = board.chickapigs(seat);
        // `within[help]` has the squares whose cost is at most the last round's less `help`.
        let mut within = [SquareSet::EMPTY; HELP + 1];
        within[0] = SquareSet::of(&Square::goals(seat)) & field.open;
        let mut cleared = [SquareSet::EMPTY; 4];
        // A byte for each chickapig. Each round adds 1 to those not yet reached, so they stay in order.
        let ones = u64::from_le_bytes([1; 8]);
        let mut costs = ones;
        for _ in 1..FAR {
            let reached = within[0]
                | field.slides(Direction::Up, &within, &mut cleared)
                | field.slides(Direction::Down, &within, &mut cleared)
                | field.slides(Direction::Left, &within, &mut cleared)
                | field.slides(Direction::Right, &within, &mut cleared);
            let found = chickapigs.iter().filter(|&&square| reached.contains(square)).count();
            if found == chickapigs.len() {
                break;
            }
            costs += ones << (8 * found);
            within = std::array::from_fn(|help| if help == 0 { reached } else { within[help - 1] });
        }
        Self { costs: costs.to_le_bytes(), count: chickapigs.len().min(CHICKAPIGS) }
    }

    pub(super) fn costs(&self) -> &[u8] {
        &self.costs[..self.count]
    }
}

/// The board, as one seat's chickapigs meet it.
struct Field {
    open: SquareSet,
    haybales: SquareSet,
    /// By direction and then by haybale steps: the squares on which a slide can be made to end.
    stops: [[SquareSet; HELP + 1]; 4],
}

impl Field {
    fn new(board: &Board, seat: Seat) -> Self {
        let empty = SquareSet::FIELD & !(*board.set(seat) | *board.set(seat.other()));
        let haybales = SquareSet::of(board.haybales(seat));
        let mut stoppers = [!empty; HELP + 1];
        let mut helpers = haybales;
        for stopper in &mut stoppers[1..] {
            helpers = helpers.neighbours() & empty;
            *stopper = helpers;
        }
        let before = |direction: Direction| std::array::from_fn(|i| stoppers[i].step(direction.opposite()));
        let stops = [
            before(Direction::Up),
            before(Direction::Down),
            before(Direction::Left),
            before(Direction::Right),
        ];
        Self { open: SquareSet::FIELD & !(haybales | *board.set(seat.other())), haybales, stops }
    }

    /// The squares that a slide in `direction` brings within this round's cost. `cleared` carries the
    /// haybales that cut the last round's slides short, which have now had a move to step aside.
    #[expect(clippy::inline_always, reason = "the direction must be a constant")]
    #[inline(always)]
    fn slides(
        &self,
        direction: Direction,
        within: &[SquareSet; HELP + 1],
        cleared: &mut [SquareSet; 4],
    ) -> SquareSet {
        let (stops, cleared) = (&self.stops[direction as usize], &mut cleared[direction as usize]);
        let ends = (0..=HELP).fold(*cleared, |ends, help| ends | within[help] & stops[help]);
        let starts = ends.rays(direction.opposite(), self.open);
        *cleared = (starts | ends).step(direction.opposite()) & self.haybales;
        starts
    }
}
