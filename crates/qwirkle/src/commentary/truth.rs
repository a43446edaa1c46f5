//! Every fact, checked by brute force through the referee.

use std::collections::{BTreeSet, HashSet};

use parlour_coach::english::Finish;
use parlour_coach::truth::{claims, replayed, top_up, verify};
use parlour_core::{Game, Options, Rng, Seat, Table, ToMove};
use parlour_search::{after, legal};

use super::facts::{Fact, Score};
use super::reasons::Reading;
use super::survey::{quick_turn, turn_start};
use crate::{Action, Cell, PowerUp, Qwirkle, QwirkleAnalyser, Rules, Tile, Tiles};

type Claim = parlour_coach::truth::Claim<Qwirkle>;

fn mover(state: &Qwirkle) -> Seat {
    state.turn_owner().unwrap()
}

/// The state after each way to finish the turn, before the draws.
fn endings(state: &Qwirkle) -> Vec<Qwirkle> {
    let endings_after = |action| match (action, after(state, &[action])) {
        (Action::Place(..), next) => endings(&next),
        (_, next) => vec![next],
    };
    legal(state).into_iter().flat_map(endings_after).collect()
}

fn top_score(state: &Qwirkle) -> i32 {
    let seat = mover(state);
    endings(state).iter().map(|end| end.score(seat) - state.score(seat)).max().unwrap()
}

/// The final lead of `seat` with best play, if no tile is drawn on the way.
fn final_lead(state: &Qwirkle, seat: Seat) -> Option<i32> {
    let ToMove::Seat(mover) = state.to_move() else {
        return state.winners().map(|_| state.score(seat) - state.score(seat.other()));
    };
    let leads = endings(state).iter().map(|end| final_lead(end, seat)).collect::<Option<Vec<_>>>()?;
    if mover == seat { leads.into_iter().max() } else { leads.into_iter().min() }
}

fn drawn(state: &Qwirkle) -> Qwirkle {
    let mut state = state.clone();
    while state.to_move() == ToMove::Chance {
        state.play(legal(&state)[0]);
    }
    state
}

/// A new turn on the board of `state`, with just this `hand`.
fn holding(state: &Qwirkle, hand: Vec<Tile>) -> Qwirkle {
    let (mut scene, mut hands) = (state.scene(None), vec![Vec::new(); state.seats()]);
    hands[mover(state).index()] = hand;
    scene.hand_sizes = hands.iter().map(Vec::len).collect();
    scene.known_tiles.iter_mut().for_each(Vec::clear);
    scene.last_turn.iter_mut().for_each(|turn| (turn.drawn, turn.swapped) = (0, 0));
    scene.turn.placed.clear();
    scene.hands = Some(hands);
    Qwirkle::imagine(&scene, &mut Rng::new(0))
}

fn makes_a_qwirkle(state: &Qwirkle, tile: Tile) -> bool {
    let state = holding(state, vec![tile]);
    let makes = |&action: &Action| {
        after(&state, &[action]).scene(None).turn.lines.iter().any(|line| line.is_qwirkle())
    };
    legal(&state).iter().filter(|action| matches!(action, Action::Place(..))).any(makes)
}

/// The tiles of all seats but this one, and those in the bag.
fn out_of_sight(state: &Qwirkle, seat: Seat) -> [Tiles; 2] {
    let scene = state.open_scene();
    let mut hands = scene.hands.unwrap();
    hands.remove(seat.index());
    [hands.into_iter().flatten().collect(), scene.bag.unwrap().into_iter().collect()]
}

/// Measures the lines on the board again, and adds the parts up.
fn adds_up(claim: &Claim, score: &Score) -> bool {
    let (scene, end, seat) = (claim.start.scene(None), claim.end(), mover(&claim.start));
    let placed: Vec<_> = end.scene(None).last_turn.unwrap().placed.iter().map(|laid| laid.cell).collect();
    let board: HashSet<_> = scene.board.iter().map(|laid| laid.cell).chain(placed.iter().copied()).collect();
    let axes = &[(1, 0), (0, 1), (1, -1)][..if scene.rules == Rules::Classic { 2 } else { 3 }];
    let line = |cell: Cell, (q, r): (i8, i8)| -> BTreeSet<Cell> {
        let way = |sign: i8| (0..).map(move |n| Cell::new(cell.q + sign * n * q, cell.r + sign * n * r));
        [1, -1].into_iter().flat_map(|sign| way(sign).take_while(|cell| board.contains(cell))).collect()
    };
    let lines: BTreeSet<_> =
        placed.iter().flat_map(|&cell| axes.iter().map(move |&axis| line(cell, axis))).collect();
    let mut lengths: Vec<_> = lines.iter().map(BTreeSet::len).filter(|&length| length > 1).collect();
    let singles = placed.iter().filter(|&&cell| axes.iter().all(|&axis| line(cell, axis).len() == 1)).count();
    let mut told = [&score.lines[..], &vec![6; score.qwirkles]].concat();
    lengths.sort_unstable();
    told.sort_unstable();
    let parts = score.lines.iter().sum::<usize>() + 12 * score.qwirkles + score.lone_tiles;
    let plain = parts + if score.per_tile { score.tiles } else { 0 };
    (score.per_tile || (told, score.lone_tiles) == (lengths, singles))
        && (score.tiles, score.begun) == (placed.len(), claim.start != claim.turn_start)
        && score.points == end.score(seat) - claim.start.score(seat)
        && score.points == plain as i32 * (1 + i32::from(score.doubled)) + score.going_out.unwrap_or(0)
}

fn is_true(claim: &Claim, fact: &Fact) -> bool {
    let (start, end, seat) = (&claim.start, claim.end(), mover(&claim.start));
    let (next, [with_rivals, in_bag]) = (drawn(&end), out_of_sight(&end, seat));
    let scored = |end: &Qwirkle| end.score(seat) - start.score(seat);
    let taken = |end: &Qwirkle| {
        Seat::all(start.seats()).map(|each| (start.score(each) - end.score(each)).max(0)).sum::<i32>()
    };
    let top_from = |from_here: bool| top_score(if from_here { start } else { &claim.turn_start });
    let better = || replayed(start, &claim.better);
    match fact {
        Fact::Scores(score) => adds_up(claim, score),
        Fact::Swaps(tiles) => claim.actions == [Action::Swap(tiles.iter().copied().collect())],
        Fact::Passes => legal(start) == [Action::Pass],
        Fact::Wild { tile, after_swaps } => {
            matches!(claim.actions.last(), Some(Action::Wild(wild, _)) if wild == tile)
                && (!after_swaps
                    || legal(&claim.turn_start).iter().any(|action| matches!(action, Action::Wild(..))))
        }
        Fact::Undoes(points) => *points == taken(&end),
        Fact::Ends(finish) => next.winners().map(|winners| Finish::of(winners, seat)) == Some(*finish),
        Fact::NothingFits => legal(start).iter().all(|action| matches!(action, Action::Swap(_))),
        Fact::ScoresMost { from_here } => scored(&end) == top_from(*from_here),
        Fact::Forgoes { top, from_here } => *top == top_from(*from_here) && *top > scored(&end),
        Fact::WaitsToOpen(top) => *top == top_from(false) && end.scene(None).board.is_empty(),
        Fact::Lifting { tiles, top } => {
            *tiles == start.scene(None).turn.placed.len() && *top == top_from(false) && *top > top_from(true)
        }
        Fact::LeavesQwirkle { tile, unseen } => {
            let count = with_rivals.count(*tile) + in_bag.count(*tile);
            makes_a_qwirkle(&next, *tile)
                && unseen.map_or(with_rivals.count(*tile) > 0, |unseen| unseen == count)
        }
        Fact::ReservesQwirkle(tile) => {
            makes_a_qwirkle(&next, *tile)
                && end.scene(Some(seat)).hand.contains(tile)
                && (with_rivals + in_bag).count(*tile) == 0
        }
        Fact::SpoilsQwirkle(tile) => makes_a_qwirkle(start, *tile) && !makes_a_qwirkle(&next, *tile),
        Fact::Exposes { kind, cell, reply, scored: stake } => {
            let hand: Tiles = reply.placed().iter().map(|laid| laid.tile).collect();
            let answered =
                replayed(&holding(&next, hand.iter().collect()), &reply.actions().collect::<Vec<_>>());
            let turn = answered.scene(None).last_turn.unwrap();
            hand.iter().all(|tile| hand.count(tile) <= (with_rivals + in_bag).count(tile))
                && hand.len() <= next.scene(None).hand_sizes[mover(&next).index()]
                && next.scene(None).power_ups.iter().any(|live| (live.kind, live.cell) == (*kind, *cell))
                && turn.placed.iter().any(|laid| laid.cell == *cell)
                && (turn.points, *stake) == (reply.points, scored(&end))
                && (*kind != PowerUp::Undo || answered.score(seat) == start.score(seat))
        }
        Fact::TakenBack(points) => claim.sequel.as_ref().is_some_and(|(state, future)| {
            let length = 1 + future.iter().take_while(|action| matches!(action, Action::Place(..))).count();
            state.score(seat) - replayed(state, &future[..length]).score(seat) == *points
        }),
        Fact::Misses(possible) => *possible == scored(&better()) && *possible > scored(&end),
        Fact::MissesUndo(points) => *points == taken(&better()) && taken(&end) == 0,
        Fact::FallsShort { points, exact: true }
            if (with_rivals.len() + start.scene(Some(seat)).hand.len()) <= 4 =>
        {
            let leads = final_lead(&better(), seat).zip(final_lead(&end, seat));
            leads.is_none_or(|(best, played)| best - played == *points)
        }
        // The rest are estimates, which must at least point the way that their words say.
        Fact::FallsShort { points, .. } => *points > 0,
        Fact::HelpsRival { played, best } => played > best,
        Fact::LeavesLess { played, best } => played < best,
    }
}

/// Whatever the next player's real hand can reach with one tile has had its warning, and so has a bad beginning.
fn leaves_nothing_out(claim: &Claim) -> bool {
    let (next, seat) = (drawn(&claim.end()), mover(&claim.start));
    let is_at_stake =
        |kind| kind == PowerUp::Double || kind == PowerUp::Undo && next.score(seat) > claim.start.score(seat);
    let is_reached =
        |cell| legal(&next).iter().any(|action| matches!(action, Action::Place(_, on) if *on == cell));
    let warns =
        |wanted| claim.facts.iter().any(|fact| matches!(fact, Fact::Exposes { kind, .. } if *kind == wanted));
    let should_lift =
        claim.start != claim.turn_start && top_score(&claim.turn_start) > top_score(&claim.start);
    next.scene(None)
        .power_ups
        .iter()
        .all(|live| !(is_at_stake(live.kind) && is_reached(live.cell)) || warns(live.kind))
        && should_lift == claim.facts.iter().any(|fact| matches!(fact, Fact::Lifting { .. }))
}

fn any_placement(state: &Qwirkle, rng: &mut Rng) -> Action {
    let mut actions = legal(state);
    let any = rng.pick(&actions);
    actions.retain(|action| !matches!(action, Action::Swap(_)));
    if actions.is_empty() || rng.below(8) == 0 { any } else { rng.pick(&actions) }
}

/// A turn that shuts the one open end of a line of five, which few games bring up.
fn spoiler() -> Claim {
    let script = "draw:red-triangle draw:red-diamond draw:red-square draw:red-circle draw:red-star draw:cyan-star \
        draw:blue-triangle draw:green-star draw:green-star draw:green-circle draw:green-circle draw:cyan-circle \
        red-triangle@0,0 red-diamond@1,0 red-square@2,0 red-circle@3,0 red-star@4,0 done \
        draw:yellow-star draw:yellow-star draw:yellow-circle draw:yellow-circle draw:yellow-square";
    let mut table =
        Table::<Qwirkle>::new(&Options::default().with("radius", 4).with("powerups", 0), 0).unwrap();
    table.apply_all(script).unwrap();
    let start = table.state();
    let actions = ["blue-triangle@-1,1", "done"].map(|text| start.parse(text).unwrap());
    Claim::new(start, &actions, Reading::new(start, &actions).merit(None, true))
}

#[test]
fn every_fact_of_qwirkle_is_true() {
    let games = [
        "",
        "",
        "radius=4 powerups=3",
        "radius=4 players=3 jam=wild",
        "radius=3 powerups=4 scoring=tiles",
        "rules=classic",
    ];
    let mut claims: Vec<_> = games
        .into_iter()
        .zip(0..)
        .flat_map(|(options, seed)| claims::<QwirkleAnalyser>(options, seed, 10_000, any_placement))
        .chain(Some(spoiler()))
        .collect();
    let expected = "Scores Swaps Passes Wild Undoes Ends NothingFits ScoresMost Forgoes WaitsToOpen Lifting LeavesQwirkle ReservesQwirkle \
         SpoilsQwirkle Exposes TakenBack Misses MissesUndo FallsShort HelpsRival LeavesLess";
    top_up(&mut claims, expected, |seed| {
        self::claims::<QwirkleAnalyser>("rules=classic", seed, 10_000, any_placement)
    });
    verify(&claims, is_true, expected);
    for claim in &claims {
        assert!(leaves_nothing_out(claim), "{:?} of {:?}", claim.facts, claim.actions);
    }
}

#[test]
fn a_turn_can_be_lifted_again_and_its_points_add_up() {
    let (mut power_ups_restored, mut bonuses) = (0, 0);
    for (options, seed) in [("radius=3 powerups=4", 0), ("radius=4 powerups=4", 1), ("rules=classic", 2)] {
        let mut table = Table::<Qwirkle>::new(&Options::parse(options.split(' ')).unwrap(), seed).unwrap();
        table.settle();
        while let Some(seat) = table.to_move().seat() {
            let start = table.state().clone();
            for action in quick_turn(&start).unwrap().actions() {
                let view = table.view(Some(seat));
                let lifted = turn_start(&view.scene, &view.history);
                assert_eq!(legal(&lifted).len(), legal(&start).len());
                assert_eq!(lifted.scene(None).power_ups, start.scene(None).power_ups);
                power_ups_restored += view.scene.turn.fired.len();
                table.play(seat, &action.to_string()).unwrap();
            }
            let turn = table.view(None).scene.last_turn.unwrap();
            let doubled = turn.fired.iter().any(|fired| fired.kind == PowerUp::Double);
            let lines = turn.lines.iter().map(|line| line.points()).sum::<i32>() << i32::from(doubled);
            assert_eq!(lines + turn.bonus.unwrap_or(0), turn.points);
            bonuses += turn.bonus.iter().count();
        }
    }
    assert!(power_ups_restored > 0 && bonuses == 1);
}
