//! Who wins once somebody has given up their seat.

use parlour_core::{Record, Seat, Winners};
use parlour_sitting::{Command, Holder, NewSeat, NewTable, Person};

#[test]
fn the_best_of_those_who_stayed_wins_however_well_the_computer_plays_on() {
    let host = Person::new(Holder::new("host"));
    let mut new = NewTable::new("qwirkle", vec![NewSeat::Here { name: None }; 3]);
    new.options = new.options.with("radius", 3);
    let mut sitting = new.begin(&host, 1, 0).unwrap();
    let _ = sitting.apply(&host, Command::Leave { seat: Some(Seat::SECOND) }, 0).unwrap();
    let game = parlour_catalog::game("qwirkle").unwrap();
    while let Some(seat) = sitting.mover() {
        let (table, level) = (sitting.table(), if seat == Seat::SECOND { "medium" } else { "easy" });
        let action = game
            .opponent(level)
            .unwrap()
            .choose(&*table.view(Some(seat)), &mut table.thinking(seat))
            .unwrap();
        if seat == Seat::SECOND {
            sitting.play_for_computer(Ok(action), 0);
        } else {
            let _ = sitting.apply(&host, Command::act(action), 0).unwrap();
        }
    }
    let scores = sitting.table().scores();
    assert!(scores[1] > scores[0].max(scores[2]) && scores[0] != scores[2], "{scores:?}");
    let best = Winners::only(Seat::from_number(if scores[0] > scores[2] { 1 } else { 3 }).unwrap());
    let exported = Record::read(sitting.export().unwrap().to_json().as_bytes()).unwrap();
    assert_eq!(
        [sitting.table().winners(), parlour_catalog::replay(&exported).unwrap().winners()],
        [Some(best); 2]
    );
}
