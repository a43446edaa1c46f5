//! A bot against the [`Bot`] trait, rated in the arena with no process or protocol in between.
//!
//! `cargo run --release -p parlour-arena --example rust_bot`

use parlour_arena::{ArenaError, Report, Run, Settings, Tournament};
use parlour_catalog::Listing;
use parlour_core::{Bot, Game, Opponent, Options, Rng, Thinking, View};
use parlour_four::{Four, FourAnalyser, OPPONENTS};

const PLAYOUTS: usize = 100;

/// Plays the action that wins the most random games. Nothing in it is tied to one game.
struct Playouts;

impl<G: Game> Bot<G> for Playouts {
    fn choose(&mut self, view: &View<G>, thinking: &mut Thinking) -> G::Action {
        let rated = view.legal.iter().map(|&action| (points_after(view, action, &mut thinking.rng), action));
        rated.max_by(|a, b| a.0.total_cmp(&b.0)).map_or(view.legal[0], |(_, action)| action)
    }
}

fn points_after<G: Game>(view: &View<G>, action: G::Action, rng: &mut Rng) -> f64 {
    let me = view.seat.expect("a bot has a seat");
    let mut scratch = Vec::new();
    let playout = |_| {
        // A bot never has the true state, only one that fits what its seat can see.
        let mut state = view.imagine(rng);
        state.play(action);
        state.playout(rng, &mut scratch).share(me, view.scores.len())
    };
    (0..PLAYOUTS).map(playout).sum()
}

const LEVELS: &[Opponent<Four>] = &[
    Opponent::new("playouts", "plays what wins random games", || Box::new(Playouts)),
    Opponent::new(OPPONENTS[0].name, OPPONENTS[0].about, OPPONENTS[0].build),
];

/// Four-in-a-Row with the new bot among its levels.
static FOUR: Listing<FourAnalyser> = Listing::new(LEVELS);

fn rate(games: usize) -> Result<Report, ArenaError> {
    let mut settings = Settings::new(&FOUR, &Options::default(), &["playouts", "easy", "random"])?;
    settings.games = games;
    Run::default().play(&Tournament::new(&FOUR, settings)?, |_progress| {})
}

fn main() -> Result<(), ArenaError> {
    print!("{}", rate(200)?);
    Ok(())
}

#[test]
fn the_example_outrates_easy_and_random() {
    let report = rate(20).unwrap();
    assert!(report.players().is_sorted_by(|a, b| a.elo > b.elo), "{report}");
}
