//! The manners of the table, each with the value that it should have.

use parlour_catalog::OpponentSpec;
use parlour_core::{Cause, Seat, Winners};
use parlour_sitting::{
    Command, Curtain, Effect, Holder, Millis, NewSeat, NewTable, Occupant, Person, Refusal, Request, Sitting,
    State, Status, TimeControl,
};

const SECOND: Millis = 1_000;
const DAY: Millis = 86_400 * SECOND;
const YES: Command = Command::AnswerTakeback { accept: true, ply: None };

fn seat(number: usize) -> Seat {
    Seat::all(number).last().unwrap()
}

fn person(number: usize) -> Person {
    Person::new(Holder::new(&number.to_string()))
}

/// A sitting and the time. Person 1 is the host, and each guest has the number of their seat.
struct Room {
    sitting: Sitting,
    now: Millis,
}

impl Room {
    fn of(new: NewTable) -> Self {
        Self { sitting: new.begin(&person(1), 7, 0).unwrap(), now: 0 }
    }

    fn between(game: &str, people: usize, clock: Option<TimeControl>) -> Self {
        let seats = std::iter::once(NewSeat::Here { name: None }).chain(vec![NewSeat::Invited; people - 1]);
        let mut new = NewTable::new(game, seats.collect());
        new.clock = clock;
        let mut room = Self::of(new);
        (2..=people).for_each(|guest| room.ok(guest, Command::Sit { name: None, seat: None }));
        room
    }

    fn send(&mut self, who: usize, command: Command) -> Result<Effect, Refusal> {
        self.sitting.apply(&person(who), command, self.now)
    }

    #[track_caller]
    fn ok(&mut self, who: usize, command: Command) {
        assert_eq!(self.send(who, command).unwrap(), Effect::None);
    }

    fn state(&self, who: usize) -> State {
        self.sitting.state(&person(who), Curtain::Down, self.now)
    }

    fn mover(&self) -> usize {
        self.sitting.mover().unwrap().number()
    }

    /// The seat to move thinks for so long, and plays a whole turn at random.
    fn turn(&mut self, thinking: Millis) {
        self.now += thinking;
        let mover = self.sitting.mover();
        while self.sitting.mover() == mover {
            let action = self.sitting.random_action().unwrap();
            match (1..=4).find(|&who| self.sitting.glance(&person(who)).your_turn) {
                Some(who) => self.ok(who, Command::act(action)),
                None => self.sitting.play_for_computer(Ok(action), self.now),
            }
        }
    }

    fn seconds_left(&self) -> Vec<Millis> {
        self.sitting.clocks(self.now).unwrap().left_ms.iter().flatten().map(|left| left / SECOND).collect()
    }
}

fn against_easy(game: &str) -> Room {
    let computer = NewSeat::Computer { opponent: OpponentSpec::parse("easy") };
    Room::of(NewTable::new(game, vec![NewSeat::Here { name: None }, computer]))
}

#[test]
fn a_takeback_restores_every_clock() {
    let mut room = Room::between("four", 2, Some(TimeControl::for_the_game(70 * SECOND, 10 * SECOND)));
    (0..2).for_each(|_| room.turn(0));
    for _ in 0..4 {
        room.turn(3 * SECOND);
        room.ok(1, Command::TakeBack);
        room.now += 20 * SECOND;
        assert_eq!(room.seconds_left(), [77, 50]);
        room.ok(2, YES);
        assert_eq!(room.seconds_left(), [70, 70]);
    }
}

#[test]
fn a_clock_for_each_turn_starts_afresh_and_falls_after_its_days() {
    let mut room = Room::between("four", 2, Some(TimeControl::for_each_turn(3 * DAY)));
    (0..4).for_each(|_| room.turn(2 * DAY));
    assert_eq!(room.sitting.deadline(), Some(11 * DAY));
    assert!(!room.sitting.expire(11 * DAY - 1) && room.sitting.expire(11 * DAY));
    assert_eq!(room.sitting.table().winners(), Some(Winners::only(seat(2))));
}

#[test]
fn a_takeback_says_what_goes_back_and_the_dice_are_rolled_anew() {
    let mut room = Room::between("chickapig", 2, None);
    let mut rolls = std::collections::BTreeSet::new();
    room.turn(0);
    for _ in 0..8 {
        rolls.insert(room.sitting.record().actions.pop().unwrap());
        room.ok(1, Command::TakeBack);
        let words = room.state(2).offer_words.unwrap();
        assert_eq!(
            words,
            "This undoes 1 move of Player 1, then the roll of Player 2. The dice are rolled anew."
        );
        room.ok(2, YES);
        room.turn(0);
    }
    assert!(rolls.len() > 1, "{rolls:?}");
}

#[test]
fn a_finished_turn_goes_back_whole() {
    for game in ["qwirkle", "chickapig"] {
        let mut room = against_easy(game);
        (0..2).for_each(|_| room.turn(0));
        let before = room.sitting.record().actions;
        let legal = room.state(1).view.legal();
        room.ok(1, Command::act(legal.iter().find(|action| action.contains('@')).unwrap_or(&legal[0])));
        assert_eq!(room.mover(), 1, "the turn of {game} has more actions");
        (0..2).for_each(|_| room.turn(0));
        room.ok(1, Command::TakeBack);
        assert_eq!(room.sitting.record().actions, before, "{game}");
    }
}

#[test]
fn the_asker_learns_of_a_refusal_and_why_a_takeback_is_not_possible() {
    let mut room = Room::between("four", 2, None);
    assert_eq!(room.state(1).you.takeback_words, "you have nothing to take back");
    room.turn(0);
    room.ok(1, Command::TakeBack);
    room.ok(2, Command::AnswerTakeback { accept: false, ply: None });
    let declined = room.state(1).declined.unwrap();
    assert_eq!((declined.request, declined.seat, declined.by), (Request::Takeback, seat(1), seat(2)));
}

#[test]
fn with_three_seats_the_game_goes_on_after_one_leaves_or_runs_out_of_time() {
    let mut room = Room::between("qwirkle", 3, Some(TimeControl::for_the_game(60 * SECOND, 0)));
    (0..3).for_each(|_| room.turn(0));
    let slow = room.mover();
    room.now += 60 * SECOND;
    assert!(room.sitting.expire(room.now));
    let leaver = slow % 3 + 1;
    room.ok(leaver, Command::Leave { seat: None });

    let state = room.state(leaver);
    assert_eq!(
        (state.status, state.you.left, state.view.seat()),
        (Status::Playing, vec![seat(leaver)], None)
    );
    assert!(matches!(state.seats[slow - 1], Occupant::Computer { left: Some(Cause::Time), .. }));
    assert!(matches!(room.send(leaver, Command::Sit { name: None, seat: None }), Err(Refusal::SeatTaken)));
}

#[test]
fn a_long_absent_players_seat_goes_to_a_computer_until_they_come_back() {
    let mut room = Room::between("four", 2, None);
    room.turn(0);
    let hand_over = Command::HandOver { seat: seat(2) };
    room.now += room.state(1).patience_ms.unwrap() - 1;
    assert!(matches!(room.send(1, hand_over.clone()), Err(Refusal::NotAbsent)));
    room.now += 1;
    room.ok(1, hand_over);
    assert!(room.sitting.computer_to_move().is_some());
    room.ok(2, Command::Sit { name: None, seat: None });
    assert!(room.sitting.glance(&person(2)).your_turn);
}

#[test]
fn a_lent_seat_keeps_its_secrets_its_consent_and_its_result() {
    let lent = |game| {
        let mut room = Room::between(game, 2, None);
        while room.mover() != 2 || room.sitting.table().last_decision(seat(1)).is_none() {
            room.turn(0);
        }
        assert_eq!(room.state(1).patience_ms, Some(DAY));
        room.now += DAY;
        room.ok(1, Command::HandOver { seat: seat(2) });
        room.turn(0);
        room
    };
    let tiles = lent("qwirkle").sitting;
    assert!(!tiles.is_private_to(&person(1)) && tiles.glance(&person(1)).with_others);

    let mut room = lent("four");
    assert!(matches!(room.send(1, Command::TakeBack), Err(Refusal::Lent)));
    assert!(matches!(room.send(1, Command::Study), Err(Refusal::NotYetStudied)));
    assert!(matches!(room.send(1, Command::Unlist), Err(Refusal::StillPlaying)));
    assert!(matches!(room.send(1, Command::Reset), Err(Refusal::NotPrivate)));
    room.ok(1, Command::Resign { seat: None });
    let glance = room.sitting.glance(&person(2));
    assert_eq!((glance.yours, glance.left), (vec![seat(2)], vec![]));
    assert_eq!(room.sitting.table().winners(), Some(Winners::only(seat(2))));
}

#[test]
fn a_game_can_be_called_off_or_a_seat_freed_until_everybody_has_moved() {
    let mut room = Room::between("four", 2, None);
    room.turn(0);
    assert!(matches!(room.send(2, Command::Free { seat: seat(1) }), Err(Refusal::NotHost)));
    room.ok(1, Command::Free { seat: seat(2) });
    assert_eq!((room.sitting.status(), room.sitting.record().actions.len()), (Status::Waiting, 0));
    room.ok(3, Command::Sit { name: None, seat: None });
    room.turn(0);

    let mut begun = Room { sitting: room.sitting.clone(), now: 0 };
    begun.turn(0);
    assert!(matches!(begun.send(1, Command::CallOff), Err(Refusal::Begun)));
    room.ok(1, Command::CallOff);
    assert_eq!((room.sitting.status(), room.sitting.table().winners()), (Status::Over, None));
}

#[test]
fn a_rematch_is_an_offer_and_carries_the_running_score() {
    let mut room = Room::between("four", 2, None);
    room.ok(2, Command::Resign { seat: None });
    for withdrawer_or_decliner in [1, 2] {
        room.ok(1, Command::OfferRematch);
        assert!(matches!(room.send(1, Command::AnswerRematch { accept: true }), Err(Refusal::OwnOffer)));
        room.ok(withdrawer_or_decliner, Command::AnswerRematch { accept: false });
        assert_eq!(room.state(1).declined.is_some(), withdrawer_or_decliner == 2);
    }
    room.ok(1, Command::OfferRematch);
    assert_eq!(room.send(2, Command::OfferRematch).unwrap(), Effect::Rematch);
    let next = room.sitting.sequel(true, 1, 0).unwrap().state(&person(1), Curtain::Down, 0);
    assert_eq!((next.you.seats, next.series.unwrap().wins), (vec![seat(2)], vec![0, 1]));
}

#[test]
fn the_curtain_falls_when_the_turn_passes_even_to_a_computer() {
    let here = NewSeat::Here { name: None };
    let computer = NewSeat::Computer { opponent: OpponentSpec::parse("easy") };
    let mut room = Room::of(NewTable::new("qwirkle", vec![here.clone(), computer, here]));
    while room.mover() != 1 {
        room.turn(0);
    }
    let lifted = Curtain::LiftedBy(seat(1));
    assert_eq!(room.sitting.screen(&person(1), lifted).viewer, Some(seat(1)));
    for awaits in [None, Some(seat(3))] {
        room.turn(0);
        let screen = room.sitting.screen(&person(1), lifted);
        assert_eq!((screen.viewer, screen.awaits, screen.curtain), (None, awaits, Curtain::Down));
    }
}

#[test]
fn whoever_leaves_a_shared_screen_is_not_shown_the_hand_that_stays() {
    let here = NewSeat::Here { name: None };
    let computer = NewSeat::Computer { opponent: OpponentSpec::parse("easy") };
    let mut room = Room::of(NewTable::new("qwirkle", vec![here.clone(), here, computer]));
    (0..3).for_each(|_| room.turn(0));
    room.ok(1, Command::Leave { seat: Some(seat(1)) });
    for _ in 0..3 {
        let viewer = |curtain| room.sitting.screen(&person(1), curtain).viewer;
        assert_eq!(viewer(Curtain::LiftedBy(seat(1))), None);
        assert_eq!(viewer(Curtain::LiftedBy(seat(2))), Some(seat(2)));
        room.turn(0);
    }
}

#[test]
fn a_hint_a_retracted_turn_and_random_play_are_help_and_leaving_is_a_loss() {
    let random = Command::Act { action: "1".to_owned(), random: true };
    for (command, is_help) in
        [(Command::Hint, true), (Command::TakeBack, true), (random, true), (Command::act("1"), false)]
    {
        let mut room = against_easy("four");
        (0..2).for_each(|_| room.turn(0));
        room.ok(1, command);
        assert!(room.sitting.solo_result().is_none());
        room.ok(1, Command::Leave { seat: None });
        let (holder, outcome) = room.sitting.solo_result().unwrap();
        assert_eq!((holder.as_str(), outcome.winners, outcome.helped), ("1", None, is_help));
    }
}

#[test]
fn a_table_leaves_a_list_only_when_nobody_is_left_waiting() {
    let mut room = Room::between("four", 2, None);
    assert!(matches!(room.send(1, Command::Unlist), Err(Refusal::StillPlaying)));
    room.ok(1, Command::Resign { seat: None });
    room.ok(1, Command::Unlist);
    assert_eq!(room.sitting.terms().listers(), [Holder::new("2")]);
    room.ok(2, Command::Unlist);
    assert_eq!(room.sitting.terms().listers(), []);
}
