use insta::assert_snapshot;
use parlour_catalog::Puzzle;
use parlour_coach::{Grade, Reviewer};
use parlour_core::{Options, Seat, Stop};
use parlour_sitting::{Holder, Practice};

use super::{Driver, setup};
use crate::Setup;
use crate::app::App;
use crate::screens::play::Play;
use crate::screens::puzzle::PuzzleScreen;
use crate::screens::review::ReviewScreen;

/// On this small board every review is exact, and so always the same.
const SMALL: &str = "four human:Ada human:Bo width=5 height=4";

#[test]
fn a_hint_is_shown_on_the_board_with_its_reason() {
    let mut game = Driver::play(SMALL, "12121");
    let screen = game.keys("h").until("Hint: 1");
    assert!(screen.contains("[★]") && screen.contains("Block"), "{screen}");
    assert_eq!(game.keys("\n").stored().actions[5], "1");
    assert!(!game.settled().contains("Hint: "));
}

#[test]
fn a_hinted_turn_is_followed_action_by_action() {
    // On hexagons it is better to lay five now and the sixth next turn. A classic game opens with the whole set.
    let mut game = Driver::play("qwirkle human easy rules=classic", &super::qwirkle::hands());
    game.keys("h").until("Hint: red-");
    game.keys(&"\n".repeat(6)).sees("Hint: done").keys("e").sees("Player 1 scored 12.");
}

#[test]
fn hints_can_be_switched_off() {
    Driver::seated(setup(SMALL).with_hints(false)).keys("h").sees("Hints are off");
}

#[test]
fn a_review_leads_to_the_turning_point_the_better_line_and_a_second_try() {
    let mut game = Driver::play(SMALL, "332244");
    assert_snapshot!(game.keys("5v").until("(the turning point)"));
    game.keys("\n").sees("Bo: blunder ??").keys("b").sees("Better: ").sees("[★]").keys("d").sees(": 1 of");
    game.keys("t").sees("3 moves played").sees("Bo: choose");
    let record = game.stored();
    assert_eq!((record.actions.len(), record.players[0].opponent.is_some()), (3, true));
    game.keys("\x1be").sees("Analysis board").sees("Moves: 3 3 2");
}

#[test]
fn a_lesson_shows_its_position_which_is_tried_again_as_a_helped_game() {
    let mut game = Driver::play(SMALL, "332244");
    game.keys("5v").until("Lessons: ");
    let review =
        parlour_catalog::review(&game.stored(), Reviewer::default(), &Stop::default(), &mut |_, _| {})
            .unwrap();
    game.keys("l").sees("Lesson 1 of").sees(&review.lessons[0].title).keys("t").sees("game 2, helped");
    assert_eq!(game.stored().actions.len(), review.lessons[0].from);
}

#[test]
fn the_review_of_a_running_game_between_people_shows_no_hand() {
    let record = Driver::play("qwirkle human human", "").keys("t\ne").stored();
    let mut review =
        Driver::open(|context| ReviewScreen::new(record, None, None, Play::open, context).unwrap());
    review.until("Turn 1");
    review.keys("\n").sees("hands are hidden").keys("b").sees("hands are hidden");
}

#[test]
fn the_analysis_board_scores_columns_and_keeps_variations() {
    let options = Options::default().with("width", 5).with("height", 4);
    let mut board = Driver::open(|context| {
        crate::screens::analysis::AnalysisBoard::of_game(
            parlour_catalog::game("four").unwrap(),
            &options,
            context,
        )
        .unwrap()
    });
    board.keys("3322").until("[W2]");
    board.keys("u").sees("Then: 2").keys("4").sees("Variations: 2, 4").keys("1v").sees("Moves: 3 3 2 2");
    board.keys("vf").sees("Moves: 3 3 2 4 1");
}

#[test]
fn a_puzzle_is_failed_solved_and_remembered() {
    let puzzle = Puzzle::get("four", Grade::Easy, 1).unwrap();
    let solution = puzzle.solution().actions;
    let wrong = puzzle.table().open_view().legal().into_iter().find(|column| *column != solution[0]).unwrap();
    let mut menu = Driver::menu();
    menu.click("Puzzles").click("Four-in-a-Row  easy").keys(&wrong).sees("That is not it").keys("u");
    for column in solution.iter().step_by(2) {
        menu.keys(column);
    }
    menu.sees("Solved!")
        .keys("n")
        .sees("easy 2 of")
        .keys("\x1b")
        .sees("no. 2, new")
        .keys("a")
        .sees("no. 1, solved");
}

#[test]
fn a_solution_is_played_out_and_does_not_count_as_solved() {
    for game in parlour_catalog::games().iter().filter(|game| game.puzzles().is_some()) {
        let puzzle = Puzzle::get(game.name(), Grade::Easy, 1).unwrap();
        let mut screen = Driver::open(|_| PuzzleScreen::new(puzzle));
        let start = screen.keys("v").screen();
        while let Some(due) = screen.app.tick() {
            screen.app.context.now = due;
        }
        assert!(screen.sees("A solution.").screen() != start);
        let progress =
            screen.app.context.library.store().unwrap().puzzle_log(&Holder::owner()).unwrap().progress();
        assert_eq!(progress.iter().map(|set| (set.tried.len(), set.solved.len())).max(), Some((1, 0)));
    }
}

#[test]
fn the_adaptive_level_follows_the_results_which_the_record_shows() {
    let mut game = Driver::play("four human adaptive", "");
    game.keys("4").until("2 moves played");
    let before = game.keys("gy").stored().players[1].opponent.clone().unwrap();
    game.keys("n").until("1 move played");
    let after = game.stored().players[0].opponent.clone().unwrap();
    let strength = |name: &str| parlour_catalog::Adaptive::parse(name).unwrap().strength();
    assert_eq!(strength(&before) - strength(&after), 20);
    game.keys("r").until("Play again");

    let mut context = game.app.context;
    let menu = Box::new(crate::screens::menu::Menu::new(&mut context));
    game.app = crate::app::App::new(menu, context);
    game.click("Your record")
        .sees("adaptive     0      0     1       1")
        .sees(&format!("strength {}", strength(&after)));
}

#[test]
fn the_analysis_board_ranks_the_turns_of_a_dice_game_and_ones_own() {
    let mut menu = Driver::menu();
    menu.click("Analysis board").keys("g").sees("the number that the die shows").keys("2").until("% ");
    menu.keys("p").until("That turn is ");
    menu.keys("uuu").sees("Then: roll:2").keys("1").sees("Variations: roll:2, roll:1");
}

#[test]
fn a_mistake_is_tried_again_and_comes_back_as_a_puzzle() {
    let mut game = Driver::play("four human easy width=5 height=4", "");
    game.keys("1").until("2 moves played");
    game.keys("gyv").until("Lessons: ");
    game.keys("\nx").sees("Find a better turn").sees("mistake 1 of");

    let pages = game.app.context.library.store().unwrap().notebook(&Holder::owner()).unwrap();
    let due = Practice::of(pages, u64::MAX).due;
    let mistake = due[0].mistake.clone();
    game.app = App::new(Box::new(crate::screens::lesson::Lesson::new(due, 0).unwrap()), game.app.context);
    game.keys(&mistake.played[0]).until("Not yet. That still");
    game.keys("r").keys(&mistake.better[0]).until("Best!");
    let library = &mut game.app.context.library;
    let practice = Practice::of(library.store().unwrap().notebook(&Holder::owner()).unwrap(), library.now());
    assert_eq!(practice.waiting, 1);
}

#[test]
fn a_real_table_takes_typed_tiles_and_draws() {
    let (game, classic) =
        (parlour_catalog::game("qwirkle").unwrap(), Options::default().with("rules", "classic"));
    let names = ["Ann".to_owned(), "Ben".to_owned()];
    let mut table = Driver::seated(Setup::keeping_score(game, &classic, &names, Some(Seat::SECOND)).unwrap());
    table.sees("Ben: press Enter").keys("\nRo Y* red square green-star blue diamond blue circle\n");
    table.sees("Ann: choose a cell").keys("\nred star\n\nblue circle\n").sees("does not match");
    table.keys("\nB*\ne").sees("Ann scored 2");
    assert_eq!(table.stored().actions[6..8], ["draw:red-circle", "draw:yellow-star"]);
}

#[test]
fn a_puzzle_is_not_called_solved_once_its_solution_has_been_seen() {
    let puzzle = Puzzle::get("four", Grade::Easy, 1).unwrap();
    let solution = puzzle.solution().actions;
    let mut screen = Driver::open(|_| PuzzleScreen::new(puzzle));
    screen.keys("vr");
    for column in solution.iter().step_by(2) {
        screen.keys(column);
    }
    assert!(!screen.sees("That is the line.").settled().contains("Solved"));
}
