//! The solver against a plain minimax that shares no code with it.

use std::collections::HashMap;

use parlour_solver::{Geometry, Kernel, Limits, Position, Solver};
use rand_chacha::ChaCha8Rng;
use rand_chacha::rand_core::{Rng, SeedableRng};

/// Columns of tokens from the bottom up; `true` is the first player's.
struct Grid {
    geometry: Geometry,
    columns: Vec<Vec<bool>>,
    scores: HashMap<Vec<Vec<bool>>, i32>,
}

impl Grid {
    fn new(geometry: Geometry) -> Self {
        Self { geometry, columns: vec![Vec::new(); geometry.width()], scores: HashMap::new() }
    }

    fn ply(&self) -> usize {
        self.columns.iter().map(Vec::len).sum()
    }

    fn open_columns(&self) -> Vec<usize> {
        (0..self.columns.len())
            .filter(|&column| self.columns[column].len() < self.geometry.height())
            .collect()
    }

    fn would_win(&self, column: usize) -> bool {
        let (player, row) = (self.ply().is_multiple_of(2), self.columns[column].len());
        let owns = |x: isize, y: isize| {
            self.columns.get(x as usize).and_then(|c| c.get(y as usize)) == Some(&player)
        };
        let run = |dx: isize, dy: isize| {
            (1..16).take_while(|&n| owns(column as isize + n * dx, row as isize + n * dy)).count()
        };
        [(1, 0), (0, 1), (1, 1), (1, -1)]
            .iter()
            .any(|&(dx, dy)| run(dx, dy) + 1 + run(-dx, -dy) >= self.geometry.connect())
    }

    fn play(&mut self, column: usize) {
        let player = self.ply().is_multiple_of(2);
        self.columns[column].push(player);
    }

    fn score_of(&mut self, column: usize) -> i32 {
        if self.would_win(column) {
            return (self.geometry.cells() + 1 - self.ply()) as i32 / 2;
        }
        -self.after(column, Self::score)
    }

    fn score(&mut self) -> i32 {
        if let Some(&score) = self.scores.get(&self.columns) {
            return score;
        }
        let mut columns = self.open_columns();
        if let Some(&winner) = columns.iter().find(|&&column| self.would_win(column)) {
            columns = vec![winner];
        }
        let score = columns.into_iter().map(|column| self.score_of(column)).max().unwrap_or(0);
        self.scores.insert(self.columns.clone(), score);
        score
    }

    /// Whether the player to move can force a win with at most `moves` tokens.
    fn wins_within(&mut self, moves: usize) -> bool {
        let columns = self.open_columns();
        columns.iter().any(|&column| self.would_win(column))
            || moves > 1
                && columns.into_iter().any(|column| self.after(column, |grid| grid.loses_within(moves - 1)))
    }

    fn loses_within(&mut self, moves: usize) -> bool {
        let columns = self.open_columns();
        !columns.is_empty()
            && !columns.iter().any(|&column| self.would_win(column))
            && columns.into_iter().all(|column| self.after(column, |grid| grid.wins_within(moves)))
    }

    fn after<T>(&mut self, column: usize, ask: impl FnOnce(&mut Self) -> T) -> T {
        self.play(column);
        let answer = ask(self);
        self.columns[column].pop();
        answer
    }
}

/// Random moves that leave no win in one, until `empty` cells are left or there are no such moves.
fn quiet_game(geometry: Geometry, empty: usize, rng: &mut ChaCha8Rng) -> Option<(Grid, Position)> {
    let (mut grid, mut position) = (Grid::new(geometry), Position::new(geometry));
    while grid.ply() + empty < geometry.cells() {
        let mut columns = grid.open_columns();
        columns.retain(|&column| !grid.after(column, |grid| grid.wins_within(1)));
        let column = *columns.get(rng.next_u32() as usize % columns.len().max(1))?;
        grid.play(column);
        position = position.play(column).unwrap();
    }
    Some((grid, position))
}

fn check(width: usize, height: usize, connect: usize, empty: usize, games: usize) {
    let geometry = Geometry::new(width, height, connect).unwrap();
    let mut rng = ChaCha8Rng::seed_from_u64((width * 400 + height * 20 + connect) as u64);
    let mut solvers: Vec<_> =
        Kernel::available().map(|kernel| Solver::new().with_kernel(kernel).with_memory(9 << 20)).collect();
    solvers.push(Solver::new().with_memory(0));
    let starts = (0..100_000).filter_map(|game| quiet_game(geometry, empty - game % 2, &mut rng));
    let mut checked = 0;
    for (mut grid, position) in starts.take(games) {
        let mut expected = vec![None; width];
        for column in grid.open_columns() {
            expected[column] = Some(grid.score_of(column));
        }
        let best = grid.score();
        for solver in &mut solvers {
            assert_eq!(solver.solve_weak(&position, &Limits::NONE), Ok(best.signum()), "{position:?}");
            assert_eq!(solver.solve(&position, &Limits::NONE), Ok(best), "{position:?}");
            assert_eq!(solver.solve_columns(&position, &Limits::NONE).unwrap(), expected, "{position:?}");
        }
        checked += 1;
    }
    assert_eq!(checked, games, "too few quiet games on {geometry}");
}

#[test]
fn small_boards() {
    for (width, height) in [(4, 3), (3, 4), (4, 4), (5, 4), (4, 5), (5, 5), (6, 4), (3, 7), (7, 3)] {
        check(width, height, 4, 11, 20);
    }
}

#[test]
fn standard_endgames() {
    check(7, 6, 4, 13, 150);
}

#[test]
fn boards_at_the_edge_of_64_and_128_bits() {
    for (width, height) in [(8, 7), (9, 6), (4, 15), (16, 3), (10, 6), (8, 8), (16, 4), (4, 16), (5, 16)] {
        check(width, height, 4, 10, 8);
    }
    check(16, 7, 6, 10, 8);
    check(8, 15, 8, 10, 8);
}

/// Most of a search is spent on such questions, in positions too open to solve by brute force.
#[test]
fn wins_in_three_moves_at_any_stage() {
    let mut rng = ChaCha8Rng::seed_from_u64(3);
    for (width, height) in [(7, 6), (9, 5), (10, 6), (9, 7), (4, 16), (11, 7), (5, 4)] {
        let (geometry, mut solver, mut wins) =
            (Geometry::new(width, height, 4).unwrap(), Solver::new().with_book(false), 0);
        let games =
            (0..150).filter_map(|game| quiet_game(geometry, 5 + game % (geometry.cells() - 8), &mut rng));
        for (mut grid, position) in games {
            let score = (geometry.cells() - position.ply() - 3) as i32 / 2;
            let is_win = solver.solve_between(&position, score - 1, score, &Limits::NONE) == Ok(score);
            assert_eq!(is_win, grid.wins_within(3), "{position:?}");
            wins += usize::from(is_win);
        }
        assert!(wins > 0, "no wins on {geometry}");
    }
}

#[test]
fn other_line_lengths() {
    for (width, height, connect) in
        [(3, 3, 3), (4, 3, 3), (4, 4, 3), (5, 4, 5), (6, 6, 5), (7, 6, 6), (3, 16, 8), (9, 4, 7)]
    {
        check(width, height, connect, 9, 20);
    }
}
