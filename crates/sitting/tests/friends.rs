//! Between screens: challenges, calls, courtesies, and what carries over to a rematch.

use parlour_core::Seat;
use parlour_sitting::{
    Command, Curtain, Holder, Millis, NewSeat, NewTable, Person, Reaction, Reason, Refusal, Request, Sitting,
    State, TimeControl,
};

const SIT: Command = Command::Sit { name: None, seat: None };
const MINUTE: Millis = 60_000;

fn person(name: &str) -> Person {
    Person::new(Holder::new(name))
}

fn state(sitting: &Sitting, who: &str) -> State {
    sitting.state(&person(who), Curtain::Down, 0)
}

#[track_caller]
fn send(sitting: &mut Sitting, commands: impl IntoIterator<Item = (&'static str, Command)>) {
    for (who, command) in commands {
        let _ = sitting.apply(&person(who), command, 0).unwrap();
    }
}

fn challenge() -> Sitting {
    let mut new = NewTable::new("four", vec![NewSeat::Here { name: Some("Ann".into()) }, NewSeat::Invited]);
    new.clock = Some(TimeControl::for_the_game(10 * MINUTE, 0));
    let mut sitting = new.begin(&person("ann"), 1, 0).unwrap();
    sitting.challenge(Seat::SECOND, Holder::new("ben"), "Ben");
    sitting
}

fn won_by_ann() -> Sitting {
    let mut sitting = challenge();
    send(&mut sitting, [("ben", SIT), ("ben", Command::Resign { seat: None })]);
    sitting
}

fn calls(sitting: &Sitting) -> Vec<String> {
    sitting.calls().iter().map(|call| format!("{} {:?}", call.holder.as_str(), call.reason)).collect()
}

#[test]
fn a_challenge_is_for_one_person_who_may_decline_it() {
    let mut sitting = challenge();
    assert!(sitting.glance(&person("ben")).asked && sitting.terms().listers().len() == 2);
    assert!(matches!(sitting.apply(&person("cy"), SIT, 0), Err(Refusal::SeatTaken)));
    for no in [Command::Decline, Command::Unlist] {
        let mut declined = sitting.clone();
        send(&mut declined, [("ben", no)]);
        assert_eq!(state(&declined, "ann").declined.unwrap().request, Request::Challenge);
        assert_eq!(
            (declined.terms().listers(), calls(&declined)),
            (vec![Holder::new("ann")], vec!["ann CalledOff".into()])
        );
    }
    send(&mut sitting, [("ann", Command::Unlist)]);
    assert_eq!(sitting.terms().listers(), []);
}

#[test]
fn whoever_is_awaited_is_called_and_a_result_waits_until_it_is_seen() {
    let mut sitting = challenge();
    assert_eq!(calls(&sitting), ["ben Challenge"]);
    for (who, command, expected) in [
        ("ben", SIT, &["ann Turn"][..]),
        ("ann", Command::act("4"), &["ben Turn"]),
        ("ben", Command::act("4"), &["ann Turn", "ann Clock"]),
        ("ann", Command::TakeBack, &["ann Turn", "ann Clock", "ben Takeback"]),
        ("ann", Command::Resign { seat: None }, &["ben End"]),
        ("ben", Command::SeeResult, &[]),
        ("ben", Command::OfferRematch, &["ann Rematch"]),
    ] {
        send(&mut sitting, [(who, command)]);
        assert_eq!(calls(&sitting), expected);
        let is_unseen = sitting.calls().iter().any(|call| call.reason == Reason::End);
        assert_eq!(sitting.glance(&person("ben")).unseen, is_unseen);
    }
}

#[test]
fn given_time_outlasts_a_takeback_and_a_reaction_stands_until_its_hearer_moves() {
    let mut sitting = challenge();
    let give = |seat| Command::GiveTime { seat };
    send(&mut sitting, [("ben", SIT), ("ann", Command::act("4")), ("ben", give(Seat::FIRST))]);
    assert!(matches!(sitting.apply(&person("ben"), give(Seat::SECOND), 0), Err(Refusal::NoClock)));
    send(
        &mut sitting,
        [("ben", Command::React { reaction: Reaction::GoodMove }), ("ben", Command::act("4"))],
    );
    send(
        &mut sitting,
        [("ann", Command::TakeBack), ("ben", Command::AnswerTakeback { accept: true, ply: None })],
    );
    assert_eq!(sitting.clocks(0).unwrap().left_ms, [Some(11 * MINUTE), Some(10 * MINUTE)]);
    assert_eq!(state(&sitting, "ann").reactions, [(Seat::SECOND, Reaction::GoodMove)]);
    send(&mut sitting, [("ann", Command::act("1"))]);
    assert_eq!(state(&sitting, "ann").reactions, []);
}

#[test]
fn nobody_is_offered_a_rematch_of_a_game_that_they_have_deleted() {
    let mut sitting = won_by_ann();
    send(&mut sitting, [("ann", Command::OfferRematch), ("ben", Command::Unlist)]);
    let shown = state(&sitting, "ann");
    assert!(shown.rematch_offer.is_none() && shown.declined.is_some() && !shown.you.rematch);
    assert!(matches!(sitting.apply(&person("ann"), Command::OfferRematch, 0), Err(Refusal::Deleted(_))));
}

#[test]
fn score_and_colour_stay_with_their_player_through_a_call_off_and_pass_to_nobody_else() {
    let mut rematch = won_by_ann().sequel(true, 2, 0).unwrap();
    let mut freed = rematch.clone();
    send(&mut rematch, [("ben", Command::CallOff)]);
    assert!(state(&rematch, "ann").you.rematch);
    let next = state(&rematch.sequel(true, 3, 0).unwrap(), "ann");
    assert_eq!((next.you.seats, next.series.unwrap().wins), (vec![Seat::SECOND], vec![0, 1]));
    assert_eq!(next.colours, [Seat::SECOND, Seat::FIRST]);

    let namesake = Command::Sit { name: Some("ANN".into()), seat: None };
    send(&mut freed, [("ann", Command::Free { seat: Seat::FIRST }), ("cy", namesake)]);
    assert_eq!((state(&freed, "cy").series, &*freed.players()[0].name), (None, "ANN 2"));
}
