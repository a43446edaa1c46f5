//! A player's record, the adaptive level that follows it, and puzzle progress.

use parlour_coach::{Grade, Player, Puzzle};
use parlour_core::{Options, Participant};
use parlour_store::{GameId, Store};

const WIN: &str = "1212121";
const LOSS: &str = "12121232";

fn play(store: &mut Store, opponent: Option<&str>, moves: &str) -> GameId {
    let mut table = parlour_catalog::game("four").unwrap().table(&Options::default(), 0).unwrap();
    table.apply_all(moves).unwrap();
    let other = opponent
        .map_or_else(|| Participant::person("Friend"), |name| Participant::computer("Computer", name));
    store.create(&*table, &[Participant::person("You"), other]).unwrap().id()
}

fn results(player: &Player, store: &mut Store) -> Vec<(String, usize, usize)> {
    player.record(store).unwrap().into_iter().map(|row| (row.level, row.wins, row.losses)).collect()
}

#[test]
fn only_finished_games_against_computers_count_and_only_for_their_player() {
    let mut store = Store::in_memory().unwrap();
    for (opponent, moves) in [(Some("hard"), LOSS), (Some("easy"), WIN), (Some("easy"), "44"), (None, WIN)] {
        play(&mut store, opponent, moves);
    }
    let (guest, id) = (Player::keyed("guest").unwrap(), play(&mut store, Some("easy"), LOSS));
    guest.claim(&mut store, id).unwrap();
    assert_eq!(results(&Player::local(), &mut store), [("easy".into(), 1, 0), ("hard".into(), 0, 1)]);
    assert_eq!(results(&guest, &mut store), [("easy".into(), 0, 1)]);
    assert!(
        Player::keyed("").is_err()
            && Player::keyed("a/b").is_err()
            && Player::keyed(&"a".repeat(129)).is_err()
    );
}

#[test]
fn adaptive_rises_after_a_win_and_falls_after_a_loss() {
    let (mut store, player) = (Store::in_memory().unwrap(), Player::local());
    let mut strength_after = |moves| {
        let opponent = player.opponent(&mut store, "four", "adaptive").unwrap();
        play(&mut store, Some(&opponent), moves);
        player.record(&mut store).unwrap()[0].strength.unwrap()
    };
    let strengths = [WIN, WIN, LOSS].map(&mut strength_after);
    assert!(strengths[0] < strengths[1] && strengths[2] < strengths[1], "{strengths:?}");
    assert_eq!(
        player.opponent(&mut store, "four", "adaptive").unwrap(),
        format!("adaptive:{}", strengths[2])
    );
    assert_eq!(player.opponent(&mut store, "qwirkle", "adaptive").unwrap(), "adaptive:30");
    assert_eq!(player.opponent(&mut store, "four", "adaptive:7").unwrap(), "adaptive:7");
}

#[test]
fn puzzles_are_remembered_and_the_grade_rises() {
    let (mut store, player) = (Store::in_memory().unwrap(), Player::local());
    let first = Puzzle::get("four", Grade::Easy, 1).unwrap();
    player.note(&mut store, &first, false).unwrap();
    for number in 2..=6 {
        let puzzle = player.next_puzzle(&mut store, "four", None).unwrap();
        assert_eq!((puzzle.grade, puzzle.number), (Grade::Easy, number));
        player.note(&mut store, &puzzle, true).unwrap();
        player.note(&mut store, &puzzle, false).unwrap();
    }
    assert_eq!(player.next_puzzle(&mut store, "four", None).unwrap().id, "four-medium-1");
    let easy = player.progress(&mut store).unwrap().into_iter().find(|row| row.game == "four").unwrap();
    assert_eq!((easy.solved, easy.tried), (vec![2, 3, 4, 5, 6], vec![1]));
    let guest = Player::keyed("guest").unwrap();
    assert_eq!(guest.next_puzzle(&mut store, "four", None).unwrap().id, first.id);
}
