//! Two people, each with a copy of one game.

use parlour_core::Seat;
use parlour_sitting::{
    Command, Curtain, Effect, Holder, NewSeat, NewTable, Person, Placement, Sitting, TimeControl,
};

const YEAR: u64 = 365 * 86_400_000;

fn person(name: &str) -> Person {
    Person::new(Holder::new(name))
}

fn by_link(game: &str) -> NewTable {
    NewTable::new(game, vec![NewSeat::Here { name: None }, NewSeat::Link { name: None }])
}

fn sent(sitting: &Sitting, to: &str, seat: Option<Seat>) -> Sitting {
    Sitting::of_link(sitting.export().unwrap(), &Holder::new(to), seat, 0).unwrap()
}

fn play_turn(sitting: &mut Sitting, person: &Person) {
    while sitting.glance(person).your_turn {
        let _ = sitting.apply(person, Command::act(sitting.random_action().unwrap()), 0).unwrap();
    }
}

#[test]
fn each_plays_only_their_own_seat_and_each_link_continues_their_game() {
    let (ann, ben) = (person("ann"), person("ben"));
    let mut hers = by_link("chickapig").begin(&ann, 1, 0).unwrap();
    play_turn(&mut hers, &ann);
    assert!(hers.apply(&ann, Command::act(hers.random_action().unwrap()), 0).is_err());
    let state = hers.state(&ann, Curtain::Down, YEAR);
    assert_eq!((state.you.takeback, state.patience_ms, state.by_link), (None, None, vec![Seat::SECOND]));

    let mut his = sent(&hers, "ben", Some(Seat::SECOND));
    assert_eq!(his.record().actions, hers.record().actions, "he has the roll that she saw");
    play_turn(&mut his, &ben);
    let Placement::InPlaceOf(0, hers) = sent(&his, "ann", Some(Seat::FIRST)).placement(&ann, &[&hers]) else {
        panic!()
    };
    assert_eq!((hers.glance(&ann).yours, hers.glance(&ann).your_turn), (vec![Seat::FIRST], true));

    let (record, terms) = hers.to_portable(&ann, 0).unwrap();
    let mut moved = Sitting::from_portable(record, &terms, &Holder::new("ann"), 0).unwrap();
    assert_eq!(moved.seats_of(&ann), [Seat::FIRST]);
    assert_eq!(moved.apply(&ann, Command::Unlist, 0).unwrap(), Effect::None);
    assert_eq!(moved.terms().listers(), []);
}

#[test]
fn a_finished_game_from_a_link_is_other_peoples() {
    let (ann, reader) = (person("ann"), person("reader"));
    let mut sitting = by_link("four").begin(&ann, 1, 0).unwrap();
    let _ = sitting.apply(&ann, Command::Resign { seat: None }, 0).unwrap();
    let you = sent(&sitting, "reader", None).state(&reader, Curtain::Down, 0).you;
    assert!(you.seats.is_empty() && !you.rematch);
    assert_eq!(sitting.apply(&ann, Command::OfferRematch, 0).unwrap(), Effect::Rematch);
}

#[test]
fn what_a_link_cannot_carry_is_refused() {
    let (mut clocked, mut nobody_here) = (by_link("four"), by_link("four"));
    clocked.clock = Some(TimeControl::for_each_turn(60_000));
    nobody_here.seats[0] = NewSeat::Link { name: None };
    for (new, cause) in
        [(by_link("qwirkle"), "every hand"), (clocked, "a clock"), (nobody_here, "one friend")]
    {
        assert!(
            new.begin(&person("ann"), 1, 0).is_err_and(|refusal| refusal.to_string().contains(cause)),
            "{cause}"
        );
    }
}
