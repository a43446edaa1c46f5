//! The short routes that `medium` and `hard-v1` go by: the moves that each chickapig needs to score, up to eight.

use parlour_core::Seat;

use crate::square_set::{SetPair, SquareSet};
use crate::{Board, Direction, Square};

/// The cost of a chickapig with no shorter route.
pub(crate) const FAR: usize = 9;
/// The most steps that a haybale takes to become a stopper.
const HELP: usize = 2;

/// The cost in moves, 1 to [`FAR`], of each of a seat's chickapigs, least first.
#[derive(Clone, Copy, Debug)]
pub(crate) struct Routes {
    costs: [u8; 8],
    count: usize,
}

impl Routes {
    /// The routes of `first` and of the other seat.
    ///
    /// Searches backwards from the goals, over all squares at once. A slide costs 1, and so does each step
    /// that a haybale takes to stop it or to get out of its way.
    ///
    /// It is an estimate: the seat's chickapigs stop slides but never obstruct them, and a haybale that has
    /// helped is back in its place for the next slide.
    pub(crate) fn of(board: &Board, first: Seat) -> [Self; 2] {
        let seats = [first, first.other()];
        let field = Field::new(board, seats);
        // `within[help]` has the squares whose cost is at most the last round's less `help`.
        let mut within = [SetPair::default(); HELP + 1];
        within[0] = SetPair::pair(seats.map(|seat| SquareSet::of(&Square::goals(seat)))) & field.open;
        let mut cleared = [SetPair::default(); 4];
        let mut routes = seats.map(|seat| Self { costs: [1; 8], count: board.chickapigs(seat).len() });
        for _ in 1..FAR {
            let reached = within[0]
                | field.slides(Direction::Up, &within, &mut cleared)
                | field.slides(Direction::Down, &within, &mut cleared)
                | field.slides(Direction::Left, &within, &mut cleared)
                | field.slides(Direction::Right, &within, &mut cleared);
            let waiting = field.chickapigs & !reached;
            if (waiting.half(0) | waiting.half(1)).is_empty() {
                break;
            }
            let counts = waiting.small_counts();
            routes[0].delay(counts[0]);
            routes[1].delay(counts[1]);
            within = std::array::from_fn(|help| if help == 0 { reached } else { within[help - 1] });
        }
        routes
    }

    /// Adds a move to the last `waiting` costs, which keeps them in order.
    fn delay(&mut self, waiting: usize) {
        let ones = u64::from_le_bytes([1; 8]) << (8 * (self.count - waiting));
        self.costs = (u64::from_le_bytes(self.costs) + ones).to_le_bytes();
    }

    /// Whether even the nearest chickapig is [`FAR`].
    pub(crate) fn is_shut_out(&self) -> bool {
        usize::from(self.costs[0]) == FAR
    }

    pub(crate) fn costs(&self) -> &[u8] {
        &self.costs[..self.count]
    }
}

/// The board, as each seat's chickapigs meet it.
struct Field {
    open: SetPair,
    chickapigs: SetPair,
    /// Those that may move.
    haybales: SetPair,
    /// By direction and then by haybale steps: the squares on which a slide can be made to end.
    stops: [[SetPair; HELP + 1]; 4],
}

impl Field {
    fn new(board: &Board, seats: [Seat; 2]) -> Self {
        let own = SetPair::pair(seats.map(|seat| *board.set(seat)));
        let opposing = SetPair::pair(seats.map(|seat| *board.set(seat.other())));
        let haybales = SetPair::pair(seats.map(|seat| SquareSet::of(board.haybales(seat))));
        let open = SetPair::pair([SquareSet::FIELD; 2]) & !(haybales | opposing);
        // A last chickapig cannot be its own stopper.
        let standing =
            |seat| if board.chickapigs(seat).len() > 1 { *board.set(seat) } else { SquareSet::default() };
        let empty = open & !SetPair::pair(seats.map(standing));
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
        Self { open, chickapigs: own & open, haybales, stops }
    }

    /// The squares that a slide in `direction` brings within this round's cost. `cleared` carries the
    /// haybales that cut the last round's slides short, which have now had a move to step aside.
    #[expect(clippy::inline_always, reason = "the direction must be a constant")]
    #[inline(always)]
    fn slides(
        &self,
        direction: Direction,
        within: &[SetPair; HELP + 1],
        cleared: &mut [SetPair; 4],
    ) -> SetPair {
        let (stops, cleared) = (&self.stops[direction as usize], &mut cleared[direction as usize]);
        let ends = (0..=HELP).fold(*cleared, |ends, help| ends | within[help] & stops[help]);
        let starts = ends.rays(direction.opposite(), self.open);
        *cleared = (starts | ends).step(direction.opposite()) & self.haybales;
        starts
    }
}
