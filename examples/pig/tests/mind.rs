//! With its features and its line in the catalog, Pig gets all that the other games have.

use std::ops::ControlFlow;

use parlour_catalog::{AnyBot, AnyGame, AnyTable, Listing};
use parlour_coach::{Mark, Request, Reviewer};
use parlour_core::{Options, Seat, Stop};
use parlour_learn::Course;
use parlour_pig::{OPPONENTS, PigAnalyser};

/// What its line in the catalog makes.
static PIG: &dyn AnyGame = &Listing::<PigAnalyser>::new(OPPONENTS);

fn table(seed: u64, actions: &str) -> Box<dyn AnyTable> {
    let mut table = PIG.table(&Options::default(), seed).unwrap();
    table.apply_all(actions).unwrap();
    table
}

fn played(bots: &mut [&mut dyn AnyBot; 2], seed: u64) -> Box<dyn AnyTable> {
    let mut table = table(seed, "");
    table.settle();
    while let Some(seat) = table.to_move().seat() {
        let action = bots[seat.index()].choose(&*table.view(Some(seat)), &mut table.thinking(seat)).unwrap();
        table.play(seat, &action).unwrap();
    }
    table
}

/// Of 2,000 games against holding at 20, half of them as the first player. An equal would win 1,000 ± 44.
fn wins_against_medium(bot: &mut dyn AnyBot) -> usize {
    let medium = &mut *PIG.opponent("medium").unwrap();
    let mut wins = |seed, seat| {
        let mut bots: [&mut dyn AnyBot; 2] = if seat == Seat::FIRST { [bot, medium] } else { [medium, bot] };
        played(&mut bots, seed).winners().unwrap().contains(seat)
    };
    (0..1000)
        .flat_map(|seed| Seat::all(2).map(move |seat| (seed, seat)))
        .filter(|&(seed, seat)| wins(seed, seat))
        .count()
}

#[test]
fn a_level_that_is_trained_from_nothing_beats_the_hand_written_one() {
    let course = Course { games: 12_000, seed: 1, threads: 2, from: Some(&[]) };
    let weights =
        PIG.analyser().train(&*table(0, ""), course, &mut |_, _| ControlFlow::Continue(())).unwrap();
    let mut trained = PIG.opponent("hard").unwrap();
    trained.set_weights(&weights).unwrap();
    let wins = wins_against_medium(&mut *trained);
    assert!(wins > 1044, "{wins}");
}

#[test]
fn training_is_the_same_on_any_number_of_threads() {
    let weights = |threads| {
        let course = Course { games: 120, seed: 1, threads, from: None };
        PIG.analyser().train(&*table(0, ""), course, &mut |_, _| ControlFlow::Continue(())).unwrap()
    };
    assert_eq!(weights(1), weights(3));
}

#[test]
fn it_has_hints_and_an_analysis() {
    let view = |rolls: usize| table(0, &vec!["roll:6"; rolls].join(" again ")).view(Some(Seat::FIRST));
    let hint = |rolls| PIG.analyser().hint(&*view(rolls), &Stop::default()).unwrap();
    assert_eq!((hint(1).actions, hint(8).actions), (vec!["again".to_owned()], vec!["hold".to_owned()]));
    assert!(hint(8).reason.starts_with("Scores 48. It leaves about "));
    assert!(hint(17).exact && hint(17).reason == "Scores 102. That wins the game.");

    let analysis = PIG.analyser().analyse(&*view(8), &Request::default(), &Stop::default()).unwrap();
    let [hold, again] = &analysis.candidates[..] else { panic!("{analysis:?}") };
    assert!(hold.chance - hold.error > again.chance + again.error && (hold.points, again.points) == (48, 0));
}

#[test]
fn it_has_reviews_with_luck() {
    let greedy = format!("{} again roll:1 roll:1", ["roll:6"; 15].join(" again "));
    let review = PIG
        .analyser()
        .review(&table(0, &greedy).record(), Reviewer::default(), &Stop::default(), &mut |_, _| {})
        .unwrap();
    let [first, second] = &review.turns[..] else { panic!("{review:?}") };
    assert!(
        first.mark.is_some_and(Mark::is_fault)
            && first.choices == 15
            && first.words.contains("Luck: the die lowered"),
        "{first:?}"
    );
    assert!(second.mark.is_none() && second.luck.unwrap() < 0.0, "{second:?}");
}

#[test]
fn the_luck_of_its_games_explains_most_of_their_results() {
    let (mut results, mut rests) = (0.0, 0.0);
    for seed in 0..20 {
        let table =
            played(&mut [&mut *PIG.opponent("medium").unwrap(), &mut *PIG.opponent("medium").unwrap()], seed);
        let result = table.winners().unwrap().share(Seat::FIRST, 2) - 0.5;
        (results, rests) =
            (results + result * result, rests + (result - PIG.analyser().luck(&*table).unwrap()[0]).powi(2));
    }
    assert!(rests < results / 4.0, "{rests} of {results}");
}
