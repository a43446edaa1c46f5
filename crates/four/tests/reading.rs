//! Positions as people write them.

use parlour_core::{Game, Options, Rng, Seat, Table};
use parlour_four::{Four, Reader, Slot};

const GRID: &str = ".......\n.......\n.......\n.......\n...O...\n..OXX..";

fn read(options: &[&str], text: &str) -> Result<Four, String> {
    let mut table = Table::<Four>::new(&Options::parse(options).unwrap(), 0).unwrap();
    table.apply_all(text).map_err(|error| error.to_string())?;
    Ok(table.state().clone())
}

fn draw(game: &Four) -> String {
    let scene = game.scene(None);
    let symbol = |column, row| ['.', 'X', 'O'][scene.token(Slot { column, row }).map_or(0, Seat::number)];
    let rows = (0..scene.height()).rev().map(|row| scene.columns().map(|at| symbol(at, row)).collect());
    rows.collect::<Vec<String>>().join("\n")
}

#[test]
fn every_way_to_write_moves_reads_alike() {
    for text in [
        "d1,d2,e1,c1",
        "D1 D2 E1 C1",
        "d1d2e1c1",
        "dd53",
        "[4, 4, 5, 3]",
        "(4 4 5 3)",
        "['d', 'd', \"e1\", '3']",
        "\"4453\"",
        "1. d d 2. e c",
        "1.d1 d2\r\n2.e1 2...c1 *",
        "1. 4 4 2. 5 3 1/2-1/2",
        "https://connect4.example/en/?pos=4453",
        "connect4.example/a/b?x=1&pos=4%2C4+53#top",
        "startpos moves 4 4 5 3",
        "7/7/7/7/3o3/3x3 x 2 moves 5 3",
    ] {
        assert_eq!(read(&[], text), read(&[], "4453"), "{text}");
    }
    for text in ["start", "[]", "https://connect4.example/?pos=", "7/7/7/7/7/7 r 1", &"0".repeat(42)] {
        assert_eq!(read(&[], text), read(&[], ""), "{text}");
    }
    assert_eq!(read(&["width=12"], "12/12/12/12/12/o10x"), read(&["width=12"], "l1 a1"));
}

#[test]
fn every_way_to_draw_a_board_reads_alike() {
    let digits = GRID.replace('.', "0").replace('X', "1").replace('O', "2");
    let listed = |between: &str| {
        let rows = digits.lines().map(|row| row.chars().map(String::from).collect::<Vec<_>>().join(between));
        format!("[[{}]]", rows.collect::<Vec<_>>().join("],\n ["))
    };
    let spaced: String = GRID.chars().flat_map(|symbol| [symbol, ' ']).collect();
    for text in [
        GRID.to_owned(),
        GRID.to_lowercase().replace('\n', "\r\n"),
        GRID.replace('\n', " "),
        GRID.replace('\n', "/"),
        GRID.replace('\n', ""),
        GRID.replace('.', "-").replace('X', "R").replace('O', "Y"),
        GRID.replace('.', "⚪").replace('X', "🔴").replace('O', "🟡"),
        format!("{spaced}\n 1 2 3 4 5 6 7\n"),
        format!("abcdefg\n|{}|\n+-------+", GRID.replace('\n', "|\n|")),
        digits.clone(),
        digits.replace('\n', "/"),
        listed(", "),
        listed(". "),
        listed(",").replace('2', "-1"),
        listed(",").replace("],\n [", ","),
        "7/7/7/7/3o3/2oxx2".to_owned(),
        "7/7/7/7/3Y3/2YRR2 r 3".to_owned(),
    ] {
        assert_eq!(read(&[], &text), read(&[], "4453"), "{text}");
    }
}

#[test]
fn moves_that_look_like_rows_are_still_moves() {
    assert_eq!(read(&[], "121\n221\n112"), read(&[], "121221112"));
    assert_eq!(read(&["width=16"], "ooo 12 ooo").unwrap().scene(None).moves(), 7);
}

#[test]
fn refusals_name_the_cause() {
    for (text, cause) in [
        ("d1,d3", "action 2, d3: a token cannot rest at d3 now; it would land at d2"),
        ("[12, 3]", "there is no column '12'"),
        ("https://connect4.example/", "no pos="),
        ("7/7/7/7/3x3/7", "the token at d2 is floating"),
        ("7/7/7/7/7/2xx3", "X has 2 tokens and O has 0"),
        ("7/7/7/7/7/3o3", "X has 0 tokens and O has 1"),
        ("7/7/7/7/ooo4/xxxx3", "a line at a1 b1 c1 d1"),
        ("7/7/7/7/3x3/3o3", "no order of moves"),
        ("7/7/7/7/7/3x3 x", "not the turn of 'x'"),
        ("7/7/7/7/7/3x3 o d", "'d' is no part of a FEN"),
        ("7/7/7/7/7/3q3", "'Q' is not a token"),
        ("7/7/7/7/7/2xr3", "both 'X' and 'R'"),
        ("7/7/7/7/7", "has 5 rows, and this game has 6"),
        (&GRID.replacen("...O...", "...O..", 1), "row 5 from the top has 6 slots"),
        (&GRID.replace('O', "0"), "both '.' and '0'"),
        (&format!("[{}]", ["[0,0,0,0,0,0]"; 7].join(",")), "has 7 rows"),
    ] {
        let refusal = read(&[], text).unwrap_err();
        assert!(refusal.contains(cause), "{text}: {refusal}");
    }
    assert!(Reader::new().read(&read(&[], "4").unwrap(), GRID).is_err());
}

#[test]
fn columns_may_count_from_zero() {
    let from_zero = |options, text| Reader::new().zero_based(true).read(&read(options, "").unwrap(), text);
    assert_eq!(from_zero(&[], "3306").unwrap(), ["4", "4", "1", "7"]);
    assert_eq!(from_zero(&[], "d1 3").unwrap(), ["d1", "4"]);
    assert_eq!(from_zero(&["width=12"], "0,11").unwrap(), ["1", "12"]);
    assert_eq!(from_zero(&["width=10"], "0910").unwrap(), ["1", "10", "2", "1"]);
    assert!(from_zero(&[], "37").unwrap_err().to_string().contains("from 0 to 6"));
    assert!(from_zero(&["width=12"], "03").is_err());
}

#[test]
fn the_board_of_any_running_game_reads_back() {
    let mut rng = Rng::new(1);
    let boards: [&[&str]; 4] = [
        &[],
        &["width=3", "height=16"],
        &["width=9", "height=7", "connect=6"],
        &["width=16", "height=16", "connect=8"],
    ];
    for options in boards {
        for _ in 0..40 {
            let mut game = read(options, "").unwrap();
            while game.winners().is_none() {
                assert_eq!(read(options, &draw(&game)).as_ref(), Ok(&game), "{}", draw(&game));
                for _ in 0..3 {
                    if game.winners().is_none() {
                        game.play(game.random_action(&mut rng, &mut Vec::new()));
                    }
                }
            }
        }
    }
}
