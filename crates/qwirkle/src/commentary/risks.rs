//! What a turn leaves for the others, as far as its own player can tell.

use parlour_core::{Game, Rng, Seat, ToMove};
use parlour_search::{Draws, after};

use super::facts::Fact;
use super::survey::{open_power_ups, quick_turn, unseen_tiles};
use crate::turn::Turn;
use crate::{Action, Placement, PowerUp, Qwirkle, Scene, Tile, Tiles};

/// How many hands are dealt to the next player, to see what it can reach with several tiles.
const HANDS: usize = 48;
/// A power-up that needs several tiles is within reach if the next player takes it with this many of them.
const OFTEN: usize = 6;

/// What follows a turn, on average.
#[derive(Default)]
pub(super) struct Sequel {
    /// What the next player scores or takes back.
    pub(super) reply: f64,
    /// What the seat itself scores in its next turn.
    pub(super) follow_up: f64,
}

/// Plays a round after `turn`, in deals that are the same for every turn of this `scene`.
pub(super) fn sequel(scene: &Scene, turn: &[Action]) -> Sequel {
    let (mut sequel, mut rng) = (Sequel::default(), Rng::new(0));
    for _ in 0..HANDS {
        let (mut state, mut draws) = (after(&Qwirkle::imagine(scene, &mut rng), turn), Draws::new(&mut rng));
        let (mover, seats) = (scene.context.seat, state.seats());
        for played in 1..=seats {
            draws.settle(&mut state, &mut Vec::new());
            let (Some(next), own) = (quick_turn(&state), state.score(mover)) else { break };
            state.play_turn(&next);
            if played == 1 {
                sequel.reply += f64::from(next.points + own - state.score(mover)) / HANDS as f64;
            } else if played == seats {
                sequel.follow_up += f64::from(next.points) / HANDS as f64;
            }
        }
    }
    sequel
}

/// The unseen tiles that a rival can hold, in the mover's `scene` just after its turn.
pub(super) fn with_rivals_or_in_bag(scene: &Scene) -> Tiles {
    let swapped = scene.last_turn.iter().flat_map(|turn| turn.swapped_tiles.iter().flatten());
    unseen_tiles(scene) - swapped.copied().collect()
}

/// Of the `openings` for a Qwirkle, the one that a rival is likeliest to take.
pub(super) fn open_qwirkle(scene: &Scene, mover: Seat, openings: &[Placement]) -> Option<Fact> {
    let unseen = with_rivals_or_in_bag(scene);
    let is_held = |tile: Tile| {
        let mut rivals = scene.known_tiles.iter().enumerate().filter(|&(seat, _)| seat != mover.index());
        unseen.count(tile) > scene.bag_size || rivals.any(|(_, known)| known.contains(&tile))
    };
    let tiles = openings.iter().map(|opening| opening.tile).filter(|&tile| unseen.count(tile) > 0);
    let tile = tiles.max_by_key(|&tile| (is_held(tile), unseen.count(tile)))?;
    Some(Fact::LeavesQwirkle { tile, unseen: (!is_held(tile)).then(|| unseen.count(tile)) })
}

/// A state that `scene` may be, once the mover has drawn.
pub(super) fn dealt(scene: &Scene, rng: &mut Rng) -> Qwirkle {
    let mut state = Qwirkle::imagine(scene, rng);
    while state.to_move() == ToMove::Chance {
        state.play(state.random_action(rng, &mut Vec::new()));
    }
    state
}

/// The next player's turn of this one tile, if it can be holding it.
fn with_one_tile(scene: &Scene, mover: Seat, Placement { tile, cell }: Placement) -> Option<Turn> {
    let (mut hands, next) = (scene.known_tiles.clone(), mover.next(scene.hand_sizes.len()).index());
    hands[mover.index()].clear();
    if !hands[next].contains(&tile) {
        let unplaced = with_rivals_or_in_bag(scene) - hands.iter().flatten().copied().collect();
        (unplaced.count(tile) > 0 && hands[next].len() < scene.hand_sizes[next])
            .then(|| hands[next].push(tile))?;
    }
    hands[mover.index()].clone_from(&scene.hand);
    let mut scene = scene.clone();
    scene.hands = Some(hands);
    dealt(&scene, &mut Rng::new(0)).turn_of(&[Action::Place(tile, cell), Action::Done])
}

/// The power-ups within the next player's reach in `end`, which the mover sees as `scene`. `taken` is the reply
/// that was really made, if it is known.
pub(super) fn open_to_next(end: &Qwirkle, scene: &Scene, taken: Option<Turn>) -> Vec<Fact> {
    let Some(last) = scene.last_turn.as_ref().filter(|_| !scene.power_ups.is_empty()) else {
        return Vec::new();
    };
    let mut rng = Rng::new(0);
    let likely: Vec<_> = (0..HANDS).filter_map(|_| quick_turn(&dealt(scene, &mut rng))).collect();
    let exposure = |kind: PowerUp| {
        let cell_of = |laid: &Placement| {
            scene
                .power_ups
                .iter()
                .find(|live| live.kind == kind && live.cell == laid.cell)
                .map(|live| live.cell)
        };
        let fires = |reply: &Turn| reply.placed().iter().find_map(cell_of);
        let mut replies: Vec<_> = likely.iter().copied().filter(|reply| fires(reply).is_some()).collect();
        // A direct way tells more than one by a WILD, and a middling score more than a lucky one.
        replies.sort_by_key(|reply| (reply.fires(PowerUp::Wild), reply.points));
        let direct = replies.iter().filter(|reply| !reply.fires(PowerUp::Wild)).count();
        let often =
            (replies.len() >= OFTEN).then(|| replies[if direct > 0 { direct } else { replies.len() } / 2]);
        let single = || {
            let placements = open_power_ups(end).into_iter().filter(|laid| cell_of(laid).is_some());
            placements.filter_map(|laid| with_one_tile(scene, last.seat, laid)).max_by_key(|turn| turn.points)
        };
        let reply = taken.filter(|reply| fires(reply).is_some()).or(often).or_else(single)?;
        Some(Fact::Exposes { kind, cell: fires(&reply)?, reply, scored: last.points })
    };
    let undo = (last.points > 0).then(|| exposure(PowerUp::Undo)).flatten();
    let facts: Vec<_> = undo.into_iter().chain(exposure(PowerUp::Double)).collect();
    if facts.is_empty() { exposure(PowerUp::Wild).into_iter().collect() } else { facts }
}
