//! Known counts, and mistakes that other implementations have shipped.

use std::collections::HashSet;

use parlour_core::{Game, Options, Seat, Table, Winners, perft};
use parlour_four::Four;

fn table(options: &[&str], actions: &str) -> Result<Table<Four>, String> {
    let mut table = Table::new(&Options::parse(options).unwrap(), 0).map_err(|error| error.to_string())?;
    table.apply_all(actions).map_err(|error| error.to_string())?;
    Ok(table)
}

fn state(options: &[&str], actions: &str) -> Four {
    table(options, actions).unwrap().state().clone()
}

#[test]
fn perft_matches_the_known_counts() {
    let counts = (1..=8).map(|depth| perft(&state(&[], ""), depth));
    assert_eq!(counts.collect::<Vec<_>>(), [7, 49, 343, 2401, 16_807, 117_649, 823_536, 5_673_234]);
}

#[test]
fn distinct_positions_match_oeis_a212693() {
    let mut positions = HashSet::from([state(&[], "")]);
    for expected in [7, 49, 238, 1120, 4263, 16_422, 54_859, 184_275] {
        let children = positions.iter().flat_map(|position| {
            position.scene(None).columns().filter_map(|column| {
                let mut child = position.clone();
                child.try_play(column).ok().map(|()| child)
            })
        });
        positions = children.collect();
        assert_eq!(positions.len(), expected);
    }
}

#[test]
fn a_line_made_with_the_last_token_wins() {
    let full = state(&[], "211131416572345677654327654322345677654321");
    assert_eq!((full.scene(None).moves(), full.winners()), (42, Some(Winners::only(Seat::SECOND))));
}

#[test]
fn both_diagonals_count_at_the_last_column_of_a_wide_board() {
    for moves in ["6 7 7 8 8 9 8 9 9 1 9", "9 8 8 7 7 6 7 6 6 1 6"] {
        let won = state(&["width=9", "height=4"], moves);
        assert_eq!(won.winners(), Some(Winners::only(Seat::FIRST)), "{moves}");
        assert_eq!(won.scene(None).winning_line().len(), 4);
    }
}

#[test]
fn a_line_longer_than_needed_wins_and_is_marked_whole() {
    assert_eq!(state(&[], "112244553").scene(None).winning_line().len(), 5);
}

#[test]
fn play_stops_after_a_win() {
    assert_eq!(table(&[], "44556677").err().unwrap(), "action 8, 7: the game is over");
}

#[test]
fn every_way_to_write_a_game_reads_alike() {
    for text in ["4 4 5 3", "4,4,5,3", "ddec", "DdEc", " 4, 4;5 3, "] {
        assert_eq!(state(&[], text), state(&[], "4453"), "{text}");
    }
    assert_eq!(state(&["width=12"], "12,1 10"), state(&["width=12"], "laj"));
}

#[test]
fn refusals_name_the_cause() {
    let refusal = |options, actions| table(options, actions).err().unwrap();
    assert_eq!(refusal(&[], "48"), "action 2, 8: there is no column '8'; choose one from 1 to 7");
    assert!(refusal(&["width=12"], "4453").contains("put commas between the moves"));
    assert!(refusal(&["width=4", "height=4", "connect=5"], "").contains("does not fit a 4x4 board"));
}
