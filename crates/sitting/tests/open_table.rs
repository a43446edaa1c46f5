//! The loop, against a disk that fails and a machine that sleeps.

use parlour_catalog::OpponentSpec;
use parlour_sitting::{
    Command, Decision, Envelope, Holder, Millis, NewSeat, NewTable, OpenTable, Person, Refusal, Sitting,
    Status, Step, TimeControl,
};

const HERE: NewSeat = NewSeat::Here { name: None };
const HOUR: Millis = 3_600_000;

fn host() -> Person {
    Person::new(Holder::new("host"))
}

struct Driver {
    table: OpenTable,
    disk: (Sitting, u32),
    is_full: bool,
    now: Millis,
    tables_made: usize,
}

impl Driver {
    fn of(seats: [NewSeat; 2]) -> Self {
        let (mut new, now) = (NewTable::new("four", seats.into()), 10 * HOUR);
        new.clock = Some(TimeControl::for_the_game(10_000, 0));
        let sitting = new.begin(&host(), 1, now).unwrap();
        let mut table = OpenTable::new(sitting.clone(), 1, now);
        table.handle_presence(vec![host()]);
        Self { table, disk: (sitting, 1), is_full: false, now, tables_made: 0 }
    }

    /// `None` if there was no command to answer, or the disk failed.
    fn drive(&mut self) -> Option<Result<(), Refusal>> {
        loop {
            match self.table.poll(self.now)? {
                Step::Create(_) => {
                    self.tables_made += 1;
                    self.table.handle_created("next".to_owned());
                }
                Step::Save(_) if self.is_full => self.table.handle_failure(self.now),
                Step::Save(_) if self.disk.1 != self.table.seq() => {
                    self.table.handle_loaded(self.disk.0.clone(), self.disk.1, self.now);
                }
                Step::Save(sitting) => {
                    self.disk = (*sitting, self.disk.1 + 1);
                    self.table.handle_saved(self.disk.1, self.now);
                }
                Step::Show(_) => assert_eq!(self.table.sitting().record(), self.disk.0.record()),
                Step::Answer(answer) => return Some(answer.map(drop)),
            }
        }
    }

    fn send(&mut self, command: Command, seen: Option<u32>) -> Option<Result<(), Refusal>> {
        self.table.handle_command(&host(), command, Envelope { seen, receipt: None });
        self.drive()
    }

    fn play(&mut self, columns: &str) {
        for column in columns.chars() {
            self.send(Command::act(column), None).unwrap().unwrap();
        }
    }

    /// Lets time pass, and wakes the table whenever it asks.
    fn wait(&mut self, time: Millis) {
        let end = self.now + time;
        while self.now < end {
            self.now = end.min(self.now + self.table.poll_timeout(self.now).unwrap_or(time));
            self.drive();
        }
    }

    fn left_ms(&self) -> Millis {
        self.disk.0.deadline().unwrap() - self.now
    }
}

#[test]
fn sleep_a_wrong_date_and_a_full_disk_cost_no_time_and_stop_no_clock() {
    let mut driver = Driver::of([HERE, HERE]);
    driver.play("44");
    for (hour, left_ms) in [(11, 9_000), (2, 8_000), (11, 7_000)] {
        driver.now = hour * HOUR;
        driver.drive();
        driver.wait(1_000);
        assert_eq!(driver.left_ms(), left_ms);
    }
    driver.is_full = true;
    assert!(driver.send(Command::act("4"), None).is_none());
    driver.wait(60_000);
    driver.is_full = false;
    driver.wait(1_000);
    assert_eq!((driver.left_ms(), driver.disk.0.record().actions.len()), (7_000, 2));
    driver.wait(7_000);
    assert_eq!(driver.disk.0.status(), Status::Over);
}

#[test]
fn between_screens_one_players_sleep_stops_no_clock() {
    let mut driver = Driver::of([HERE, NewSeat::Invited]);
    let guest = Person::new(Holder::new("guest"));
    for (who, command) in [
        (&guest, Command::Sit { name: None, seat: None }),
        (&host(), Command::act("4")),
        (&guest, Command::act("4")),
    ] {
        driver.table.handle_command(who, command, Envelope::default());
        driver.drive().unwrap().unwrap();
    }
    driver.now += HOUR;
    driver.drive();
    assert_eq!(driver.disk.0.status(), Status::Over);
}

#[test]
fn a_command_holds_for_as_long_as_its_position_even_at_a_table_that_was_closed() {
    let mut driver = Driver::of([HERE, HERE]);
    driver.play("4");
    let seen = driver.table.seq();
    driver.send(Command::Hint, None).unwrap().unwrap();
    driver.table = OpenTable::new(driver.disk.0.clone(), driver.disk.1, driver.now);
    driver.disk.1 += 1;
    driver.send(Command::act("1"), Some(seen)).unwrap().unwrap();
    assert!(matches!(driver.send(Command::act("2"), Some(seen)), Some(Err(Refusal::MovedOn))));
    assert_eq!(driver.disk.0.record().actions, ["4", "1"]);
}

#[test]
fn a_rematch_is_made_once_though_its_table_has_to_be_stored_twice() {
    let mut driver = Driver::of([HERE, HERE]);
    driver.play("1212121");
    driver.disk.1 += 1;
    driver.send(Command::OfferRematch, None).unwrap().unwrap();
    assert_eq!((driver.tables_made, driver.disk.0.terms().rematch()), (1, Some("next")));
}

#[test]
fn a_decision_waits_for_its_pace_and_for_the_disk_and_goes_with_its_position() {
    let mut driver = Driver::of([HERE, NewSeat::Computer { opponent: OpponentSpec::parse("easy") }]);
    let decide = |driver: &mut Driver, column: &str| {
        assert!(driver.table.poll_computer().is_some());
        driver.table.handle_decision(Decision { action: Ok(column.to_owned()), remark: None });
    };
    driver.play("4");
    decide(&mut driver, "1");
    driver.wait(699);
    driver.send(Command::TakeBack, None).unwrap().unwrap();
    driver.play("5");
    decide(&mut driver, "2");
    driver.is_full = true;
    driver.wait(5_000);
    driver.is_full = false;
    driver.wait(1_000);
    assert_eq!(driver.disk.0.record().actions, ["5", "2"]);
}
