//! Every fact, checked by brute force through the referee.

use parlour_coach::english::Finish;
use parlour_coach::truth::{claims, replayed, top_up, verify};
use parlour_core::{Game, Seat, ToMove};
use parlour_search::{after, legal};

use super::facts::{Fact, Route, Stopper};
use crate::{Action, Chickapig, ChickapigAnalyser, Direction, Kind, Move, Square};

type Claim = parlour_coach::truth::Claim<Chickapig>;

/// The same board with `seat` to move after a roll of 6, if the other seat can use up its moves there and back.
fn handed_to(state: &Chickapig, seat: Seat) -> Option<Chickapig> {
    match state.to_move() {
        ToMove::Chance if state.turn_owner() == Some(seat) => Some(after(state, &[Action::Roll(6)])),
        ToMove::Chance => handed_to(&after(state, &[Action::Roll(2)]), seat),
        ToMove::Seat(_) if state.scene(None).moves_left() >= 2 => {
            let there = legal(state).into_iter().map(|action| after(state, &[action]));
            let mut back =
                there.flat_map(|next| legal(&next).into_iter().map(move |action| after(&next, &[action])));
            handed_to(&back.find(|next| next.board() == state.board())?, seat)
        }
        _ => None,
    }
}

/// The fewest slides in which the referee lets the chickapig on `pig` score, in what is left of the turn.
fn slides(state: &Chickapig, pig: Square) -> Option<usize> {
    let seat = state.to_move().seat()?;
    let by_way = |direction| {
        let step = state.scene(None).aim(pig, direction).ok()?;
        let next = after(state, &[Action::Move(step)]);
        if next.score(seat) > state.score(seat) { Some(1) } else { Some(1 + slides(&next, step.to)?) }
    };
    Direction::ALL.into_iter().filter_map(by_way).min()
}

/// Whether `holds` of the length of each of `seat`'s routes, where the turn can be handed to it.
fn routes_are(state: &Chickapig, seat: Seat, holds: impl Fn(&[(Square, Option<usize>)]) -> bool) -> bool {
    handed_to(state, seat).is_none_or(|state| {
        holds(
            &state.board().chickapigs(seat).iter().map(|&pig| (pig, slides(&state, pig))).collect::<Vec<_>>(),
        )
    })
}

fn is_shortest(state: &Chickapig, seat: Seat, route: Route) -> bool {
    routes_are(state, seat, |routes| {
        routes.contains(&(route.pig, Some(route.slides)))
            && routes.iter().all(|(_, other)| other.is_none_or(|other| other >= route.slides))
    })
}

fn is_beyond(state: &Chickapig, seat: Seat, slides: usize) -> bool {
    routes_are(state, seat, |routes| routes.iter().all(|(_, other)| other.is_none_or(|other| other > slides)))
}

/// Each move of the piece that stands on `square`, with the state before it.
fn moves_of(claim: &Claim, mut square: Square) -> Vec<(Chickapig, Move)> {
    let (mut state, mut moves) = (claim.start.clone(), Vec::new());
    for &action in &claim.actions {
        let next = after(&state, &[action]);
        if let Action::Move(step) = action
            && step.from == square
        {
            moves.push((state, step));
            square = step.to;
            if next.board().piece_at(square).is_none() {
                break;
            }
        }
        state = next;
    }
    moves
}

fn stops(claim: &Claim, pig: Square, Stopper { kind, from, square }: Stopper) -> bool {
    let is_stopped = |(state, step): &(Chickapig, Move)| {
        step.from.direction_to(step.to).and_then(|way| step.to.step(way)) == Some(square)
            && state.board().piece_at(square).is_some_and(|piece| piece.kind == kind)
    };
    moves_of(claim, pig).iter().any(is_stopped)
        && from.is_none_or(|from| moves_of(claim, from).iter().any(|(_, step)| step.to == square))
}

fn is_true(claim: &Claim, fact: &Fact) -> bool {
    let (start, end, seat) = (&claim.start, claim.end(), claim.start.scene(None).turn());
    let scored = |from: &Chickapig, to: &Chickapig| (to.score(seat) - from.score(seat)) as usize;
    let wins = |state: &Chickapig, seat| state.winners().is_some_and(|winners| winners.contains(seat));
    let kind_on = |square| start.board().piece_at(square).map(|piece| piece.kind);
    let (better, rival) = (replayed(start, &claim.better), seat.other());
    match fact {
        Fact::Passes => legal(start) == [Action::Pass],
        Fact::HasScored(count) => *count == scored(&claim.turn_start, start),
        Fact::Scores { pig, slides, stopper } => {
            let moves = moves_of(claim, *pig);
            kind_on(*pig) == Some(Kind::Chickapig)
                && moves.len() == *slides
                && moves[slides - 1].1.to.is_goal_of(seat)
                && stopper.is_none_or(|stopper| stops(claim, *pig, stopper))
                && (scored(start, &end) > 1)
                    == claim.facts.iter().any(|fact| matches!(fact, Fact::MoreScore(_)))
        }
        Fact::MoreScore(count) => 1 + count == scored(start, &end),
        Fact::ScoresNothing { rest } => scored(if *rest { start } else { &claim.turn_start }, &end) == 0,
        Fact::Ends(finish) => end.winners().map(|winners| Finish::of(winners, seat)) == Some(*finish),
        Fact::Hinders { before, now } => {
            is_shortest(start, rival, *before)
                && routes_are(&end, rival, |routes| routes.contains(&(before.pig, *now)))
                && now.is_none_or(|now| now > before.slides)
        }
        Fact::Prepares(route) => is_shortest(&end, seat, *route),
        Fact::NoRoute => is_beyond(&end, seat, 6),
        Fact::Approaches { kind, from, to } => {
            let gap = |at: &Square| {
                Square::goals(seat)
                    .map(|goal| goal.file().abs_diff(at.file()) + goal.rank().abs_diff(at.rank()))
            };
            kind_on(*from) == Some(*kind)
                && moves_of(claim, *from).last().is_some_and(|(_, step)| step.to == *to)
                && gap(to).iter().min() < gap(from).iter().min()
        }
        Fact::MissesWin => wins(&better, seat) && !wins(&end, seat),
        Fact::AllowsWin { reply } => (reply.len() as u8..=6)
            .all(|roll| wins(&replayed(&after(&end, &[Action::Roll(roll)]), reply), rival)),
        Fact::AllowsPoints { reply, points } => {
            replayed(&after(&end, &[Action::Roll(reply.len() as u8)]), reply).score(rival)
                == end.score(rival) + points
        }
        Fact::FewerReady { ready, possible } => {
            [(&end, ready), (&better, possible)].into_iter().all(|(state, count)| {
                routes_are(state, seat, |routes| {
                    routes.iter().filter(|route| route.1.is_some_and(|slides| slides <= 3)).count() == *count
                })
            })
        }
        Fact::ScoresFewer { made, possible } => {
            (*made, *possible) == (scored(start, &end), scored(start, &better))
        }
        Fact::LeavesRoute(route) => {
            is_shortest(&end, rival, *route) && is_beyond(&better, rival, route.slides)
        }
        Fact::CouldPrepare(slides) => {
            is_beyond(&end, seat, *slides)
                && routes_are(&better, seat, |routes| routes.iter().any(|route| route.1 == Some(*slides)))
        }
    }
}

#[test]
fn every_fact_of_chickapig_is_true() {
    let any = |state: &Chickapig, rng: &mut _| state.random_action(rng, &mut Vec::new());
    let games = [
        "stall=30",
        "stall=30",
        "stall=30",
        "stall=30 blockade=allowed",
        "stall=30 blockade=allowed",
        "stall=3",
    ];
    let mut claims: Vec<_> = games
        .into_iter()
        .zip(0..)
        .flat_map(|(options, seed)| claims::<ChickapigAnalyser>(options, seed, 4000, any))
        .collect();
    let expected = "HasScored Scores MoreScore ScoresNothing Ends Hinders Prepares Approaches MissesWin AllowsWin ScoresFewer \
         LeavesRoute CouldPrepare AllowsPoints FewerReady";
    top_up(&mut claims, expected, |seed| self::claims::<ChickapigAnalyser>("stall=30", seed, 4000, any));
    verify(&claims, is_true, expected);
}
