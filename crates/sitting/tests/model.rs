//! Random people send random commands at random times, and the table keeps its promises after every step.

use parlour_catalog::OpponentSpec;
use parlour_core::{Options, Rng, Seat};
use parlour_sitting::{
    Command, Curtain, Holder, Millis, NewSeat, NewTable, Person, Sitting, Status, TimeControl,
};
use serde_json::{Value, json};

const PEOPLE: [&str; 4] = ["host", "guest", "third", "watcher"];
const INITIAL_MS: Millis = 60_000;
const INCREMENT_MS: Millis = 10_000;

fn person(index: usize) -> Person {
    Person::new(Holder::new(PEOPLE[index]))
}

fn random_table(rng: &mut Rng) -> Sitting {
    let (game, seats) =
        [("four", 2), ("chickapig", 2), ("qwirkle", 2), ("qwirkle", 3), ("qwirkle", 4)][rng.below(5)];
    let seat = |_| match rng.below(5) {
        0 => NewSeat::Computer { opponent: OpponentSpec::parse("random") },
        1 | 2 => NewSeat::Invited,
        _ => NewSeat::Here { name: None },
    };
    let mut new = NewTable::new(game, (0..seats).map(seat).collect());
    if game == "four" {
        new.options = Options::default().with("width", 4).with("height", 4).with("connect", 3);
    }
    new.takebacks = Some(rng.below(4) > 0);
    new.clock = (rng.below(3) > 0).then_some(TimeControl::for_the_game(INITIAL_MS, INCREMENT_MS));
    new.begin(&person(0), rng.next_u64(), 0).unwrap()
}

fn random_command(sitting: &Sitting, rng: &mut Rng) -> Command {
    let seat = Seat::all(sitting.players().len()).nth(rng.below(sitting.players().len())).unwrap();
    let accept = rng.below(4) > 0;
    match rng.below(200) {
        0 => Command::Resign { seat: None },
        1 => Command::Leave { seat: None },
        2 => Command::CallOff,
        3 => Command::Free { seat },
        4 => Command::Unlist,
        5 | 6 => Command::HandOver { seat },
        7 => Command::Hint,
        8 => Command::OfferRematch,
        9 => Command::AnswerRematch { accept },
        10..25 => Command::Sit { name: None, seat: None },
        25..45 => Command::TakeBack,
        45..75 => Command::AnswerTakeback { accept, ply: None },
        _ => {
            let legal = sitting.table().open_view().legal();
            Command::act(legal.get(rng.below(legal.len() + 1)).map_or("nonsense", String::as_str))
        }
    }
}

fn states(sitting: &Sitting, now: Millis) -> Vec<Value> {
    (0..PEOPLE.len()).map(|index| json!(sitting.state(&person(index), Curtain::Down, now))).collect()
}

fn reloaded(sitting: &Sitting) -> Sitting {
    let record = parlour_core::Record::read(sitting.record().to_json().as_bytes()).unwrap();
    let terms = serde_json::from_str(&json!(sitting.terms()).to_string()).unwrap();
    Sitting::restore(parlour_catalog::replay(&record).unwrap(), record.players, terms).unwrap()
}

/// Whatever a person is shown, now or looking back, is a spectator's view or that of a seat of their own.
fn assert_no_foreign_hand(sitting: &Sitting, now: Millis, rng: &mut Rng) {
    if sitting.status() == Status::Over || !sitting.table().keeps_secrets() {
        return;
    }
    assert!(sitting.export().is_err());
    let (asker, seats) = (person(rng.below(PEOPLE.len())), sitting.players().len());
    let (own, named) = (sitting.seats_of(&asker), Seat::all(seats).nth(rng.below(seats)).unwrap());
    let ply = rng.below(sitting.table().open_history().len() + 1);
    let mut earlier = sitting.table().boxed_clone();
    earlier.rewind(ply);
    let present = sitting.state(&asker, Curtain::LiftedBy(named), now).view;
    let past = sitting.view_at(&asker, ply, "", Some(named)).unwrap();
    for (view, table) in [(present, &**sitting.table()), (past, &*earlier)] {
        assert!(view.seat().is_none_or(|seat| own.contains(&seat)));
        assert_eq!(view.to_json().get(), table.view(view.seat()).to_json().get());
    }
    if own.len() > 1 {
        assert_eq!(sitting.state(&asker, Curtain::Down, now).view.seat(), None);
        assert_eq!(sitting.view_at(&asker, ply, "", None).unwrap().seat(), None);
    }
}

/// No clock holds more than its start and an increment for each finished turn that still stands, bar the first.
fn assert_no_time_gained(sitting: &Sitting, now: Millis) {
    let Some(clocks) = sitting.clocks(now) else { return };
    let history = sitting.table().open_history();
    let mut deciders: Vec<_> =
        history.events().filter(|event| !event.chance).map(|event| event.owner).collect();
    deciders.push(sitting.table().to_move().seat());
    deciders.dedup();
    deciders.pop();
    for (seat, left_ms) in Seat::all(clocks.left_ms.len()).zip(clocks.left_ms) {
        let turns = deciders.iter().filter(|&&decider| decider == Some(seat)).count() as Millis;
        let conceded = Millis::from(sitting.status() == Status::Over);
        let most = INITIAL_MS + INCREMENT_MS * (turns + conceded).saturating_sub(1);
        assert!(
            left_ms.is_none_or(|left_ms| left_ms <= most),
            "seat {seat}: {left_ms:?} after {turns} turns"
        );
    }
}

#[test]
fn the_table_keeps_its_promises_whatever_people_do() {
    let (mut takebacks, mut results, mut flags) = (0, 0, 0);
    for seed in 0..60 {
        let mut rng = Rng::new(seed);
        let (mut sitting, mut now) = (random_table(&mut rng), 0);
        for step in 0..150 {
            now += if rng.below(100) == 0 { 400_000 } else { rng.below(3_000) as Millis };
            flags += usize::from(sitting.expire(now));
            let before = sitting.clone();
            if sitting.computer_to_move().is_some() && rng.below(2) == 0 {
                sitting.play_for_computer(Ok(sitting.random_action().unwrap()), now);
            } else {
                let command = random_command(&sitting, &mut rng);
                let sitters = if matches!(command, Command::Sit { .. }) { 3 } else { PEOPLE.len() };
                if sitting.apply(&person(rng.below(sitters)), command, now).is_err() {
                    assert_eq!((sitting.terms(), sitting.record()), (before.terms(), before.record()));
                }
            }
            takebacks += usize::from(sitting.record().actions.len() < before.record().actions.len());
            if before.status() == Status::Over && before.is_between_screens() {
                assert_eq!(
                    (sitting.status(), sitting.record()),
                    (Status::Over, before.record()),
                    "seed {seed}"
                );
                results += 1;
            }
            assert_no_foreign_hand(&sitting, now, &mut rng);
            assert_no_time_gained(&sitting, now);
            if step % 10 == 0 {
                assert_eq!(states(&reloaded(&sitting), now), states(&sitting, now), "seed {seed}");
            }
        }
    }
    assert!(takebacks > 50 && results > 50 && flags > 5, "{takebacks} {results} {flags}");
}
