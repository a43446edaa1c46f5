//! Chickapig as numbers. `docs/python.md` describes them.

use parlour_core::{Encoding, Label, Plane, Seat, Symmetry, Thinking, View};
use parlour_search::{Analyser, Budget, Question};

use crate::{Action, ChickapigAnalyser, Direction, Move, Referee, Square};

const SQUARES: usize = Square::SIDE * Square::SIDE;
/// It follows a plane of squares for each direction.
const PASS: usize = Direction::ALL.len() * SQUARES;

const PLANES: [&str; 7] = [
    "own_chickapigs",
    "own_haybales",
    "other_chickapigs",
    "other_haybales",
    "own_turn",
    "moves_left",
    "turns_to_stall",
];

/// A square's place in a plane whose first row holds `seat`'s goals.
fn place(square: Square, seat: Seat) -> usize {
    let seen = square.seen_by(seat);
    (Square::SIDE - 1 - seen.rank()) * Square::SIDE + seen.file()
}

/// Between the board's directions and `seat`'s, for which up is towards its goals.
fn seen_by(direction: Direction, seat: Seat) -> Direction {
    let is_mirrored = seat != Seat::FIRST && matches!(direction, Direction::Up | Direction::Down);
    if is_mirrored { direction.opposite() } else { direction }
}

impl Encoding for Referee {
    fn action_count(&self) -> usize {
        PASS + 1
    }

    fn planes(&self) -> Vec<Plane> {
        let most = [
            1,
            1,
            1,
            1,
            1,
            6,
            u8::try_from(parlour_core::Game::scene(self, None).stall()).unwrap_or(u8::MAX),
        ];
        PLANES.iter().zip(most).map(|(name, most)| Plane::new(name, &[Square::SIDE; 2]).up_to(most)).collect()
    }

    fn symmetries(&self) -> Vec<Symmetry> {
        let mirrored = |place: usize| place + Square::SIDE - 1 - 2 * (place % Square::SIDE);
        let moves = [Direction::Up, Direction::Down, Direction::Right, Direction::Left].into_iter().flat_map(
            |direction| (0..SQUARES).map(move |place| direction as usize * SQUARES + mirrored(place)),
        );
        let observation = (0..PLANES.len() * SQUARES).map(mirrored).collect();
        vec![Symmetry { observation, actions: moves.chain([PASS]).collect() }]
    }

    fn action(&self, number: usize) -> Option<Action> {
        let seat = self.next().seat()?;
        if number >= PASS {
            return (number == PASS).then_some(Action::Pass);
        }
        let (direction, place) = (seen_by(Direction::ALL[number / SQUARES], seat), number % SQUARES);
        let from = Square::new(place % Square::SIDE, Square::SIDE - 1 - place / Square::SIDE)?.seen_by(seat);
        let unblocked = self.board().slot_at(seat, from).and_then(|slot| self.unblocked(slot, direction));
        // A single step stands for a move that cannot be made, so that the referee can say why not.
        let step = unblocked.map(|found| found.step).or_else(|| Some(Move::new(from, from.step(direction)?)));
        step.map(Action::Move)
    }

    fn allows(&self, action: Action) -> bool {
        self.check(action).is_ok()
    }

    fn mark_legal(&self, mask: &mut [bool]) {
        let Some(seat) = self.next().seat() else { return };
        let mut must_pass = true;
        self.for_each_move(|found| {
            if let Some(direction) = found.step.from.direction_to(found.step.to) {
                mask[seen_by(direction, seat) as usize * SQUARES + place(found.step.from, seat)] = true;
                must_pass = false;
            }
        });
        mask[PASS] = must_pass;
    }

    fn observe(&self, seat: Seat, observation: &mut [u8]) {
        let board = self.board();
        let mut planes = observation.chunks_exact_mut(SQUARES);
        let pieces = [seat, seat.other()].map(|owner| [board.chickapigs(owner), board.haybales(owner)]);
        for (squares, plane) in pieces.as_flattened().iter().zip(&mut planes) {
            for &square in *squares {
                plane[place(square, seat)] = 1;
            }
        }
        let turns_to_stall = u8::try_from(self.turns_to_stall()).unwrap_or(u8::MAX);
        for (plane, value) in planes.zip([(self.turn() == seat).into(), self.moves_left(), turns_to_stall]) {
            plane.fill(value);
        }
    }

    fn label(view: &View<Self>, nodes: u64, thinking: &mut Thinking) -> Option<Label<Action>> {
        view.legal.first()?;
        let budget = &mut Budget::new(thinking, nodes);
        let found =
            ChickapigAnalyser::default().analyse(&view.scene, &Question::top(2), budget, &mut thinking.rng);
        found.first().map(|best| {
            Label::new(best.estimate.chance(view.scene.turn()) as f32, best.turn.first().copied())
        })
    }
}
