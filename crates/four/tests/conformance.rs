//! The suite that every game passes.

use parlour_core::conformance::Subject;
use parlour_core::{Game, Seat, conformance_tests};
use parlour_four::{Four, Scene, Slot};

struct FourInARow;

impl Subject for FourInARow {
    type Game = Four;
    const OPTION_SETS: &'static [&'static [&'static str]] = &[
        &[],
        &["width=3", "height=3", "connect=3"],
        &["width=8", "height=7"],
        &["width=3", "height=16", "connect=5"],
        &["width=16", "height=7", "connect=6"],
        &["width=16", "height=16", "connect=8"],
    ];

    fn conceivable(_state: &Four) -> Vec<String> {
        (0..=17).map(|number| number.to_string()).chain(('a'..='z').map(String::from)).collect()
    }

    /// Tokens rest on each other, seats alternate, and a line found slot by slot is what ends the game.
    fn check_invariants(state: &Four) {
        let scene = state.scene(None);
        let grid = grid_of(&scene);
        assert!(grid.iter().all(|column| column.is_sorted_by_key(Option::is_none)), "a token floats");
        for seat in Seat::all(2) {
            let tokens = grid.iter().flatten().filter(|&&token| token == Some(seat)).count();
            assert_eq!(tokens, (scene.moves() + 1 - seat.index()) / 2);
            assert_eq!(has_line(&grid, seat, scene.connect()), state.score(seat) == 1);
        }
        let is_won = state.score(Seat::FIRST) + state.score(Seat::SECOND) == 1;
        assert_eq!(scene.winning_line().len() >= scene.connect(), is_won);
        assert_eq!(state.winners().is_some(), is_won || scene.moves() == scene.width() * scene.height());
    }
}

fn grid_of(scene: &Scene) -> Vec<Vec<Option<Seat>>> {
    scene
        .columns()
        .map(|column| (0..scene.height()).map(|row| scene.token(Slot { column, row })).collect())
        .collect()
}

fn has_line(grid: &[Vec<Option<Seat>>], seat: Seat, connect: usize) -> bool {
    let owns = |x: isize, y: isize| {
        grid.get(x as usize).and_then(|column| column.get(y as usize)) == Some(&Some(seat))
    };
    let mut starts = (0..grid.len() as isize).flat_map(|x| (0..grid[0].len() as isize).map(move |y| (x, y)));
    starts.any(|(x, y)| {
        [(0, 1), (1, 0), (1, 1), (1, -1)]
            .iter()
            .any(|(dx, dy)| (0..connect as isize).all(|i| owns(x + i * dx, y + i * dy)))
    })
}

conformance_tests!(FourInARow);
parlour_core::encoding_tests!(FourInARow);
parlour_core::position_tests!(FourInARow);
