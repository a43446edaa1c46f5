//! A Four-in-a-Row position in any written form, after a byte for the board and the reader's settings.
#![no_main]

use parlour_core::{Options, Table};
use parlour_four::{Four, Reader, Rows};
use parlour_fuzz::{assert_fit_to_show, assert_round_trip};

libfuzzer_sys::fuzz_target!(|input: &[u8]| {
    let [settings, bytes @ ..] = input else { return };
    let Ok(text) = str::from_utf8(bytes) else { return };
    let boards: [&[&str]; 4] =
        [&[], &["width=3", "height=3", "connect=3"], &["width=4", "height=4"], &["width=12", "height=3"]];
    let options = Options::parse(boards[usize::from(settings % 4)]).unwrap();
    let mut table = Table::<Four>::new(&options, 0).unwrap();
    let is_board = settings & 8 != 0;
    let mut rows = Rows::new(table.state().clone(), Reader::new());
    text.lines()
        .filter_map(|line| rows.next_line(line).err())
        .for_each(|refusal| assert_fit_to_show(&refusal));
    match Reader::new().zero_based(settings & 4 != 0).boards_only(is_board).read(table.state(), text) {
        Err(refusal) => assert_fit_to_show(&refusal),
        Ok(moves) => {
            if let Err(refusal) = moves.iter().try_for_each(|text| table.apply(text)) {
                assert_fit_to_show(&refusal);
                let has_moves = text.to_ascii_lowercase().contains("moves");
                assert!(!is_board || has_moves, "the order found for a board is illegal");
            }
            assert_round_trip(&table);
        }
    }
});
