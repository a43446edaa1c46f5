//! The suite that every game passes, and recorded games.

use parlour_core::conformance::{Subject, check_vectors};
use parlour_core::{Game, conformance_tests};
use parlour_qwirkle::{Action, Cell, Phase, PowerUp, Qwirkle, Rules, Scene, Tile, Tiles};

struct Rulebook;

/// The board and a rim beyond it, or every cell within two steps of a tile.
fn cells_worth_trying(scene: &Scene) -> Vec<Cell> {
    if let Some(radius) = scene.radius {
        return Cell::hexagon(radius + 1).collect();
    }
    let centres = scene.board.iter().map(|laid| laid.cell).chain([Cell::CENTRE]);
    let around = |cell: Cell| (0..25).map(move |i| Cell::new(cell.q + i % 5 - 2, cell.r + i / 5 - 2));
    centres.flat_map(around).collect::<std::collections::BTreeSet<_>>().into_iter().collect()
}

impl Subject for Rulebook {
    type Game = Qwirkle;
    const OPTION_SETS: &'static [&'static [&'static str]] = &[
        &[],
        &["radius=3", "powerups=4"],
        &["players=3", "radius=8", "powerups=0"],
        &["players=4", "radius=4", "powerups=4", "scoring=tiles"],
        &["jam=ends", "radius=3", "powerups=1"],
        &["rules=classic"],
        &["rules=classic", "players=4"],
    ];
    const GAMES: u32 = 3;

    fn conceivable(state: &Qwirkle) -> Vec<String> {
        let scene = state.open_scene();
        let seat = state.turn_owner().map_or(0, parlour_core::Seat::index);
        let mut tiles = scene.hands.as_ref().unwrap()[seat].clone();
        tiles.extend(Tile::all().find(|tile| !tiles.contains(tile)));

        let mut actions = vec![Action::Done, Action::Pass];
        actions.extend(Tile::all().map(Action::Draw));
        for cell in cells_worth_trying(&scene) {
            actions.extend(PowerUp::ALL.iter().map(|&kind| Action::PowerUpCell(kind, cell)));
            actions
                .extend(tiles.iter().flat_map(|&tile| [Action::Place(tile, cell), Action::Wild(tile, cell)]));
        }
        tiles.push(tiles[0]);
        let chosen =
            |bits: usize| (0..tiles.len()).filter(|i| bits >> i & 1 == 1).map(|i| tiles[i]).collect();
        actions.extend((0..1 << tiles.len()).map(|bits| Action::Swap(chosen(bits))));
        actions.iter().map(ToString::to_string).collect()
    }

    fn check_invariants(state: &Qwirkle) {
        let scene = state.open_scene();
        let hands = scene.hands.as_ref().unwrap();
        let mut everywhere: Vec<_> = scene.board.iter().map(|laid| laid.tile).collect();
        everywhere.extend(hands.iter().flatten().chain(scene.bag.as_ref().unwrap()));
        if scene.phase == Phase::Draw {
            everywhere.extend(scene.last_turn.as_ref().unwrap().swapped_tiles.as_ref().unwrap());
        }
        everywhere.sort();
        let copies = if scene.rules == Rules::Classic { 3 } else { 2 };
        assert!(everywhere.into_iter().eq(Tile::all().flat_map(|tile| std::iter::repeat_n(tile, copies))));

        for (hand, known) in hands.iter().zip(&scene.known_tiles) {
            let gather = |tiles: &[Tile]| tiles.iter().copied().collect::<Tiles>();
            assert!(hand.len() <= 6 && (gather(known) - gather(hand)).is_empty());
        }
        let mut cells: Vec<_> = scene.board.iter().map(|laid| laid.cell).collect();
        cells.extend(scene.power_ups.iter().map(|live| live.cell));
        cells.sort();
        assert!(cells.windows(2).all(|pair| pair[0] != pair[1]), "a cell holds two things");
    }
}

conformance_tests!(Rulebook);
parlour_core::encoding_tests!(Rulebook);
parlour_core::position_tests!(Rulebook);

#[test]
fn recorded_games_replay() {
    check_vectors::<Qwirkle>(include_str!("data/vectors.jsonl"));
}
