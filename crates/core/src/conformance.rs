//! The suite that every game passes, as seeded property tests.
//!
//! A game crate implements [`Subject`] in its tests and calls [`conformance_tests!`](crate::conformance_tests).
//! `PARLOUR_SOAK_GAMES=1000000 cargo test --release -- --ignored soak` plays that many games with the
//! invariants on.
#![expect(clippy::missing_panics_doc, reason = "every function here is a test, and panics to fail")]

use std::collections::HashSet;

use proptest::prelude::any;
use proptest::test_runner::{Config, RngSeed, TestRunner};
use serde::Deserialize;

use crate::{
    Encoding, Game, Opponent, Options, Participant, Plane, Position, RealTable, Record, Rng, Sandbox, Seat,
    Table, Thinking, ToMove, View, Winners,
};

/// What the suite must be told about a game.
pub trait Subject {
    /// The game under test.
    type Game: Game;
    /// Sets of `KEY=VALUE` options that between them use every rule.
    const OPTION_SETS: &'static [&'static [&'static str]];
    /// Random games for each option set and property.
    const GAMES: u32 = 4;

    /// The notation of every action that anyone might try in `state`, legal or not.
    fn conceivable(state: &Self::Game) -> Vec<String>;

    /// Panics unless what must always hold does, such as that no piece is made or lost.
    fn check_invariants(state: &Self::Game);
}

/// Declares the suite's tests for a [`Subject`].
#[macro_export]
macro_rules! conformance_tests {
    ($subject:ty) => {
        $crate::conformance_tests!($subject:
            generator_and_referee_agree notation_and_records_round_trip undo_restores_the_state
            games_end_with_invariants_held a_real_table_follows_any_game views_hide_secrets #[ignore = "takes minutes"] soak);
    };
    ($subject:ty: $($(#[$attribute:meta])* $property:ident)*) => {$(
        #[test]
        $(#[$attribute])*
        fn $property() {
            $crate::conformance::$property::<$subject>();
        }
    )*};
}

/// Declares the further test for a [`Subject`] whose game can be [set up](Game::set_up).
#[macro_export]
macro_rules! position_tests {
    ($subject:ty) => {
        $crate::conformance_tests!($subject: views_read_back_as_positions);
    };
}

/// Declares the further tests for a [`Subject`] whose game has an [`Encoding`].
#[macro_export]
macro_rules! encoding_tests {
    ($subject:ty) => {
        $crate::conformance_tests!($subject:
            views_read_back numbers_and_actions_agree observations_depend_on_the_view_alone
            labels_repeat_and_are_legal);
    };
}

fn options_of(pairs: &[&str]) -> Options {
    Options::parse(pairs).expect("the subject's options parse")
}

fn legal<G: Game>(state: &G) -> Vec<G::Action> {
    let mut actions = Vec::new();
    state.legal(&mut actions);
    actions
}

/// Runs `property` on finished random games.
fn for_random_games<S: Subject>(property: impl Fn(&Table<S::Game>, &mut Rng)) {
    for (pairs, set) in S::OPTION_SETS.iter().zip(0..) {
        let config = Config {
            cases: S::GAMES,
            rng_seed: RngSeed::Fixed(set),
            failure_persistence: None,
            max_shrink_iters: 0,
            ..Config::default()
        };
        let result = TestRunner::new(config).run(&any::<u64>(), |seed| {
            let mut rng = Rng::new(seed);
            let mut table = Table::<S::Game>::new(&options_of(pairs), seed).expect("the options are valid");
            table.settle();
            while let ToMove::Seat(seat) = table.to_move() {
                assert!(table.open_history().len() < Record::MAX_ACTIONS, "the game does not end");
                let action = rng.pick(&legal(table.state()));
                table.play(seat, &action.to_string()).expect("a generated action is legal");
            }
            property(&table, &mut rng);
            Ok(())
        });
        result.unwrap_or_else(|failure| panic!("with options {pairs:?}: {failure}"));
    }
}

/// Runs `property` on about `samples` positions of each random game, and on its last.
fn for_positions<S: Subject>(samples: usize, property: impl Fn(&Table<S::Game>, &mut Rng)) {
    for_random_games::<S>(|finished, rng| {
        let actions = finished.record().actions;
        let mut table = finished.clone();
        table.rewind(0);
        for action in &actions {
            if rng.below(actions.len()) < samples {
                property(&table, rng);
            }
            table.apply(action).expect("a recorded action replays");
        }
        property(&table, rng);
    });
}

/// The referee takes exactly the generated actions, as the fast path does, and a refusal changes nothing.
pub fn generator_and_referee_agree<S: Subject>() {
    for_positions::<S>(12, |table, rng| {
        let state = table.state();
        let generated: HashSet<_> = legal(state).into_iter().collect();
        assert_eq!(generated.len(), legal(state).len(), "an action is generated twice");
        let mut accepted = HashSet::new();
        for action in S::conceivable(state).iter().filter_map(|text| state.parse(text).ok()) {
            let (mut checked, mut expected) = (state.clone(), state.clone());
            if checked.try_play(action).is_ok() {
                accepted.insert(action);
                expected.play(action);
            }
            assert_eq!(checked, expected, "after trying {action}");
        }
        assert_eq!(accepted, generated, "in {:?}", table.open_history());
        if !generated.is_empty() {
            assert!(generated.contains(&state.random_action(rng, &mut Vec::new())));
        }
    });
}

/// Actions read back from their notation in any case, and games from their records.
pub fn notation_and_records_round_trip<S: Subject>() {
    for_positions::<S>(8, |table, _| {
        for action in legal(table.state()) {
            for text in [action.to_string(), action.to_string().to_uppercase()] {
                assert_eq!(table.state().parse(&text).ok(), Some(action), "{text}");
            }
        }
        let mut record = table.record();
        record.players =
            Seat::all(table.seats()).map(|seat| Participant::person(format!("席 {seat}"))).collect();
        let read = Record::read(record.to_json().as_bytes()).expect("a written record reads");
        assert_eq!(read, record);
        assert_eq!(Table::<S::Game>::from_record(&read).expect("it replays").state(), table.state());
    });
}

/// A takeback restores the state, and the same decisions then meet the same chance.
pub fn undo_restores_the_state<S: Subject>() {
    for_random_games::<S>(|finished, rng| {
        let history = finished.open_history();
        let length = rng.below(history.len());
        let mut record = finished.record();
        record.actions.truncate(length);
        let mut table = finished.clone();
        table.rewind(length);
        assert_eq!(table.open_view(), Table::from_record(&record).expect("it replays").open_view());

        table.settle();
        for decision in history.since(length).filter(|event| !event.chance) {
            table
                .play(decision.owner.expect("a decision has an owner"), decision.text)
                .expect("it is legal again");
        }
        assert_eq!(table.record(), finished.record());
        assert_eq!(table.unchanged_since(finished.revision()), length);
    });
}

/// Every game ends, with winners, and the subject's invariants hold all the way.
pub fn games_end_with_invariants_held<S: Subject>() {
    play_checked_games::<S>(u64::from(S::GAMES) * 4 * S::OPTION_SETS.len() as u64);
}

/// [`games_end_with_invariants_held`], for `PARLOUR_SOAK_GAMES` games (10,000 by default).
pub fn soak<S: Subject>() {
    let games = std::env::var("PARLOUR_SOAK_GAMES").map_or(Ok(10_000), |games| games.parse());
    play_checked_games::<S>(games.expect("PARLOUR_SOAK_GAMES is a number"));
}

fn play_checked_games<S: Subject>(games: u64) {
    let mut scratch = Vec::new();
    for (seed, pairs) in (0..games).zip(S::OPTION_SETS.iter().cycle()) {
        let mut rng = Rng::new(seed);
        let mut state = S::Game::new(&options_of(pairs)).expect("the options are valid");
        for length in 0.. {
            S::check_invariants(&state);
            assert!(length < Record::MAX_ACTIONS, "game {seed} with {pairs:?} does not end");
            assert_eq!(state.to_move() == ToMove::Over, state.winners().is_some());
            if state.winners().is_some() {
                break;
            }
            let action = state.random_action(&mut rng, &mut scratch);
            let traits = S::Game::TRAITS;
            assert!(traits.has_chance || state.to_move() != ToMove::Chance, "its traits deny chance");
            assert!(traits.hides_things || state.secret(action).is_none(), "its traits deny secrets");
            state.try_play(action).unwrap_or_else(|refusal| panic!("game {seed}, {action}: {refusal}"));
        }
        assert_eq!(legal(&state), [], "play goes on after the end");
    }
}

/// A view and its history do not depend on what the viewer cannot see.
pub fn views_hide_secrets<S: Subject>() {
    for_positions::<S>(10, |table, rng| {
        for viewer in Seat::all(table.seats()).map(Some).chain([None]) {
            let view = table.view(viewer);
            let imagined = view.imagine(rng);
            S::check_invariants(&imagined);
            assert_eq!(imagined.scene(viewer), view.scene, "another deal of the secrets looks different");
            assert_eq!(imagined.to_move(), view.to_move);
            let acts = viewer.is_some() && viewer == view.to_move.seat();
            assert_eq!(view.legal, if acts { legal(&imagined) } else { Vec::new() });
            if let Some((real, other)) = other_secret(table, viewer, rng) {
                assert_eq!(real.view(viewer), other.view(viewer), "a secret outcome shows");
            }
            if view.to_move != ToMove::Over {
                let [one, other] = [(); 2].map(|()| after_any_action(table, rng));
                let (seen, other_seen) = (one.view(viewer), other.view(viewer));
                if seen.scene == other_seen.scene && one.state() != other.state() {
                    assert_eq!(seen.history, other_seen.history, "the history tells what the scene hides");
                }
            }
        }
    });
}

/// A view reads back from its JSON, and a sandbox gives the same views as a table.
pub fn views_read_back<S: Subject>() {
    for_positions::<S>(8, |table, rng| {
        let mut sandbox = Sandbox::<S::Game>::new(table.options()).expect("the options are valid");
        table.open_history().events().for_each(|event| sandbox.play(event.text).expect("it replays"));
        assert_eq!(sandbox.open_view(), table.open_view());
        for viewer in Seat::all(table.seats()).map(Some).chain([None]) {
            let view = table.view(viewer);
            assert_eq!(sandbox.view(viewer), view);
            let json = serde_json::to_string(&view).expect("a view is plain data");
            let read = View::read(table.options(), &json).unwrap_or_else(|error| panic!("{error}: {json}"));
            assert_eq!(read, view);
            let mut imagined = Sandbox::imagined(&view, rng);
            assert_eq!(imagined.view(viewer), view);
            assert_eq!(*imagined.history(), view.history, "an imagined game knows the real one's secrets");
        }
    });
}

/// Any view is a position, with the same view and, if nothing in it is hidden, the same future.
pub fn views_read_back_as_positions<S: Subject>() {
    for_positions::<S>(25, |table, rng| {
        for viewer in Seat::all(table.seats()).map(Some).chain([None]) {
            let position = Position::of(&table.view(viewer));
            let read = Table::<S::Game>::from_position(table.options(), &position, rng.next_u64());
            let Ok(read) = read.map_err(|error| assert!(table.winners().is_some(), "{error}: {position:?}"))
            else {
                return;
            };
            S::check_invariants(read.state());
            assert_eq!(Position::of(&read.view(viewer)), position);
            assert_eq!(read.view(viewer).legal.len(), table.view(viewer).legal.len());
        }
        let whole = Position::of(&table.open_view());
        let mut read = Table::<S::Game>::from_position(table.options(), &whole, 0).expect("it reads");
        let mut played = table.clone();
        for _ in 0..30 {
            assert_eq!(Position::of(&read.open_view()), Position::of(&played.open_view()));
            if played.winners().is_none() {
                let action = played.state().random_action(rng, &mut Vec::new()).to_string();
                read.apply(&action).and(played.apply(&action)).expect("it is legal in both");
            }
        }
        let record = Record::read(read.record().to_json().as_bytes()).expect("it reads");
        assert_eq!(Table::<S::Game>::from_record(&record).expect("it replays").open_view(), read.open_view());
    });
}

/// Somebody who enters what they saw of a game gets its scores, and a record that holds no more than that.
pub fn a_real_table_follows_any_game<S: Subject>() {
    for_random_games::<S>(|table, rng| {
        // A real table's players are listed from whoever begins.
        if table.open_history().events().find_map(|event| event.owner) != Some(Seat::FIRST) {
            return;
        }
        for own_seat in [None, Some(Seat::SECOND)] {
            let seen = table.view(own_seat);
            let mut real = Table::<S::Game>::new(table.options(), 0).expect("the options are valid");
            real.make_real(RealTable::new(own_seat)).expect("the seat is there");
            real.settle();
            while let ToMove::Seat(seat) = real.to_move() {
                let event = seen.history.since(real.open_history().len()).next().expect("both go on");
                let is_listed =
                    || real.view(None).legal.iter().any(|action| action.to_string() == event.text);
                assert!(event.secret || rng.below(8) > 0 || is_listed(), "{} is not listed", event.text);
                real.play(seat, event.text).unwrap_or_else(|error| panic!("{}: {error}", event.text));
            }
            assert_eq!((&real.view(own_seat), real.keeps_secrets()), (&seen, false));
            let record = Record::read(real.record().to_json().as_bytes()).expect("it reads");
            assert!(record.actions.iter().eq(seen.history.events().map(|event| event.text)));
            let (mut again, mut whole) =
                (Table::<S::Game>::from_record(&record).expect("it replays"), table.clone());
            let length = rng.below(record.actions.len());
            again.rewind(length);
            whole.rewind(length);
            assert_eq!(again.view(own_seat).scores, whole.view(own_seat).scores);
        }
    });
}

/// The mask's numbers and a seat's legal actions pair off, and no other number gives a legal action.
pub fn numbers_and_actions_agree<S: Subject<Game: Encoding>>() {
    for_positions::<S>(30, |table, rng| {
        let (state, start) = (table.state(), S::Game::new(table.options()).expect("the options are valid"));
        assert_eq!((state.action_count(), state.planes()), (start.action_count(), start.planes()));
        let mut mask = vec![false; state.action_count()];
        state.mark_legal(&mut mask);
        let mut expected: HashSet<_> = table.view(state.to_move().seat()).legal.into_iter().collect();
        for (number, marked) in mask.into_iter().chain([false]).enumerate() {
            let action = state.action(number).filter(|&action| state.allows(action));
            assert_eq!(action.is_some(), marked, "number {number} in {:?}", table.open_history());
            if let Some(action) = action {
                assert!(expected.remove(&action), "{action} is illegal, or has two numbers");
                assert!(rng.below(16) > 0 || state.number(action) == Some(number));
            }
        }
        assert!(expected.is_empty(), "{expected:?} have no number");
    });
}

/// Another deal of the secrets gives the same observation and the same mask, and a decision changes it.
pub fn observations_depend_on_the_view_alone<S: Subject<Game: Encoding>>() {
    let encoded = |state: &S::Game, seat| {
        let mut observation = vec![0; state.planes().iter().map(Plane::size).sum()];
        let mut mask = vec![false; state.action_count()];
        state.observe(seat, &mut observation);
        if state.to_move() == ToMove::Seat(seat) {
            state.mark_legal(&mut mask);
        }
        (observation, mask)
    };
    for_positions::<S>(20, |table, rng| {
        for seat in Seat::all(table.seats()) {
            let real = encoded(table.state(), seat);
            assert_eq!(encoded(&table.view(Some(seat)).imagine(rng), seat), real);
            if table.to_move() == ToMove::Seat(seat) {
                assert_ne!(encoded(after_any_action(table, rng).state(), seat).0, real.0);
            }
        }
    });
}

/// The same question gets the same label, whose action is legal. Only the seat that acts gets one.
pub fn labels_repeat_and_are_legal<S: Subject<Game: Encoding>>() {
    let labelled = std::cell::Cell::new(0);
    for_positions::<S>(3, |table, _| {
        for view in Seat::all(table.seats()).map(|seat| table.view(Some(seat))) {
            let label = || S::Game::label(&view, 2000, &mut Thinking::new(Rng::new(0)));
            let Some(first) = label() else { continue };
            assert_eq!(label(), Some(first));
            assert!(first.value.is_finite() && !view.legal.is_empty());
            assert!(first.best.is_none_or(|best| view.legal.contains(&best)));
            labelled.set(labelled.get() + 1);
        }
    });
    assert!(labelled.get() > 0, "no position got a label");
}

fn after_any_action<G: Game>(table: &Table<G>, rng: &mut Rng) -> Table<G> {
    let mut next = table.clone();
    next.apply(&rng.pick(&legal(table.state())).to_string()).expect("a generated action is legal");
    next
}

/// The game after two random outcomes of the pending chance event, if `viewer` is not to see it.
fn other_secret<G: Game>(
    table: &Table<G>,
    viewer: Option<Seat>,
    rng: &mut Rng,
) -> Option<(Table<G>, Table<G>)> {
    let outcomes = (table.to_move() == ToMove::Chance).then(|| legal(table.state()))?;
    let (insider, _) = table.state().secret(outcomes[0])?;
    let (one, other) = (after_any_action(table, rng), after_any_action(table, rng));
    // The rules may make a secret public, as when the best hand starts.
    (viewer != Some(insider) && one.to_move() == other.to_move() && one.to_move() == ToMove::Chance)
        .then_some((one, other))
}

/// Each opponent plays a whole game against itself, legally, with `think` time for each decision.
pub fn opponents_play_legally<G: Game>(
    opponents: &[Opponent<G>],
    pairs: &[&str],
    think: std::time::Duration,
) {
    for (opponent, seed) in opponents.iter().zip(0..) {
        let mut table = Table::<G>::new(&options_of(pairs), seed).expect("the options are valid");
        let mut bots: Vec<_> = Seat::all(table.seats()).map(|_| (opponent.build)()).collect();
        table.settle();
        while let ToMove::Seat(seat) = table.to_move() {
            let mut thinking = table.thinking(seat).until(Some(web_time::Instant::now() + think));
            let action = bots[seat.index()].choose(&table.view(Some(seat)), &mut thinking);
            let played = table.play(seat, &action.to_string());
            played.unwrap_or_else(|refusal| panic!("{} played {action}: {refusal}", opponent.name));
        }
    }
}

/// Checks that `opponent` makes each decision of seat 1 in a seeded `record`.
pub fn plays_as_recorded<G: Game>(opponent: &Opponent<G>, record: &crate::Record) {
    let seed = record.seed.expect("the record has its seed");
    let mut table = Table::<G>::new(&record.options, seed).expect("the options are valid");
    let (mut bot, seat) = ((opponent.build)(), Seat::FIRST);
    for (action, number) in record.actions.iter().zip(1..) {
        if table.to_move() == ToMove::Seat(seat) {
            let chosen = bot.choose(&table.view(Some(seat)), &mut table.thinking(seat));
            assert_eq!(chosen.to_string(), *action, "action {number}");
        }
        table.apply(action).expect("the record is legal");
    }
}

#[derive(Deserialize)]
struct Vector {
    options: Options,
    actions: String,
    legal_counts: Vec<usize>,
    scores: Vec<i32>,
    winners: Option<Winners>,
}

/// Replays recorded games, one JSON object a line, checking the count of legal actions at every step.
/// Their options are as in version 1 of the record file.
pub fn check_vectors<G: Game>(lines: &str) {
    assert!(!lines.trim().is_empty(), "there are no vectors");
    for (line, number) in lines.lines().zip(1..) {
        let vector: Vector = serde_json::from_str(line).expect("a vector parses");
        let options = vector.options.with_version_1_defaults(G::NAME);
        let mut table = Table::<G>::new(&options, 0).expect("the options are valid");
        let mut counts = vec![legal(table.state()).len()];
        for action in vector.actions.split_whitespace() {
            table.apply(action).unwrap_or_else(|refusal| panic!("vector {number}, {action}: {refusal}"));
            counts.push(legal(table.state()).len());
        }
        let view = table.open_view();
        assert_eq!(counts, vector.legal_counts, "vector {number}");
        assert_eq!((view.scores, view.winners), (vector.scores, vector.winners), "vector {number}");
        assert_eq!(table.record().actions.join(" "), vector.actions, "vector {number}");
    }
}
