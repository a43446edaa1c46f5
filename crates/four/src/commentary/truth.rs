//! Every fact, checked by brute force through the referee.

use parlour_coach::truth::{claims, verify};
use parlour_core::{Game, Seat};
use parlour_search::{after, legal};

use super::facts::{Fact, Way};
use super::prospect::{Forecast, Prospect};
use crate::{Column, Four, FourAnalyser, Slot};

type Claim = parlour_coach::truth::Claim<Four>;

/// With more empty slots than this, brute force takes too long.
const SOLVABLE: usize = 10;

fn wins_with(state: &Four, column: Column) -> bool {
    legal(state).contains(&column)
        && after(state, &[column]).winners().is_some_and(|winners| winners.sole().is_some())
}

fn can_win(state: &Four) -> bool {
    legal(state).into_iter().any(|column| wins_with(state, column))
}

/// Whether the seat that does not move wins with `column` after any other move that does not end the game.
fn must_be_blocked(state: &Four, column: Column) -> bool {
    let others =
        legal(state).into_iter().filter(|&other| other != column).map(|other| after(state, &[other]));
    others.filter(|next| next.winners().is_none()).all(|next| wins_with(&next, column))
}

/// Whether `column` does not win at once, but does next move against every reply.
fn is_unanswerable(state: &Four, column: Column) -> bool {
    let next = after(state, &[column]);
    next.winners().is_none() && legal(&next).into_iter().all(|reply| can_win(&after(&next, &[reply])))
}

/// The mover's result with `column` and best play: 100 less the plies to a win, the negative of that for a loss.
fn result(state: &Four, column: Column) -> i32 {
    let next = after(state, &[column]);
    if let Some(winners) = next.winners() {
        return if winners.sole().is_some() { 99 } else { 0 };
    }
    let reply = if can_win(&next) {
        99
    } else {
        legal(&next).into_iter().map(|reply| result(&next, reply)).max().unwrap()
    };
    reply.signum() - reply
}

fn holds(state: &Four, column: Column, Forecast { prospect, exact }: Forecast) -> bool {
    let scene = state.scene(None);
    if scene.width() * scene.height() - scene.moves() > SOLVABLE || !exact {
        return true;
    }
    let result = result(state, column);
    let moves = (100 - result.abs() + 1) as usize / 2;
    prospect
        == [Prospect::Loses(moves), Prospect::Draws, Prospect::Wins(moves)][(result.signum() + 1) as usize]
}

/// For every line through the slot where `column` lands: its way, and the tokens of `seat` and of the other in it.
fn lines(state: &Four, column: Column, seat: Seat) -> Vec<(Way, usize, usize)> {
    let (scene, mut found) = (state.scene(None), Vec::new());
    let slot = |x: isize, y: isize| {
        let column = scene.columns().nth(usize::try_from(x).ok()?)?;
        Some(Slot { column, row: usize::try_from(y).ok().filter(|&row| row < scene.height())? })
    };
    for (x, y) in (0..scene.width() as isize).flat_map(|x| (0..scene.height() as isize).map(move |y| (x, y)))
    {
        for (way, dx, dy) in
            [(Way::Row, 1, 0), (Way::Stack, 0, 1), (Way::Diagonal, 1, 1), (Way::Diagonal, 1, -1)]
        {
            let line: Option<Vec<_>> =
                (0..scene.connect() as isize).map(|n| slot(x + n * dx, y + n * dy)).collect();
            if let Some(line) = line.filter(|line| line.contains(&scene.landing(column).unwrap())) {
                let count = |seat| line.iter().filter(|&&slot| scene.token(slot) == Some(seat)).count();
                found.push((way, count(seat), count(seat.other())));
            }
        }
    }
    found
}

fn is_true(claim: &Claim, fact: &Fact) -> bool {
    let (start, played, seat) = (&claim.start, claim.actions[0], claim.start.to_move().seat().unwrap());
    let (end, scene) = (after(start, &[played]), start.scene(None));
    let completes = |column, seat, way| lines(start, column, seat).contains(&(way, scene.connect() - 1, 0));
    let opens_above = |column| wins_with(&after(start, &[column]), column);
    match fact {
        Fact::Completes { way, length } => {
            wins_with(start, played) && completes(played, seat, *way) && *length == scene.connect()
        }
        Fact::Blocks { way, column } => {
            *column == played && must_be_blocked(start, played) && completes(played, seat.other(), *way)
        }
        Fact::DoubleThreat(columns) => {
            is_unanswerable(start, played) && columns.iter().all(|&column| must_be_blocked(&end, column))
        }
        Fact::StackedThreat(column) => {
            is_unanswerable(start, played)
                && must_be_blocked(&end, *column)
                && wins_with(&after(&end, &[*column]), *column)
        }
        Fact::Prevents(reply) => {
            let allows = |state: &Four| legal(state).contains(reply) && is_unanswerable(state, *reply);
            !allows(&end) && legal(start).into_iter().any(|other| allows(&after(start, &[other])))
        }
        Fact::Threatens(column) => must_be_blocked(&end, *column),
        Fact::Trap { column, row } => {
            let now = end.scene(None);
            now.threats(seat).contains(&Slot { column: *column, row: *row })
                && now.landing(*column).is_some_and(|slot| {
                    slot.row < *row
                        && (slot.row + 1 < *row || {
                            let filled = after(&end, &[*column]);
                            filled.winners().is_some() || wins_with(&filled, *column)
                        })
                })
        }
        Fact::Groundwork { centre, length, open, spoiled } => {
            let lines = lines(start, played, seat);
            *open == lines.iter().filter(|line| line.2 == 0).count()
                && *spoiled == lines.iter().filter(|line| line.1 == 0 && line.2 > 0).count()
                && (*centre, *length)
                    == (played.index() == scene.width() - 1 - played.index(), scene.connect())
        }
        Fact::KeepOut(columns) => columns.iter().all(|&column| column != played && opens_above(column)),
        Fact::MissesWin { way, column } => {
            wins_with(start, *column) && completes(*column, seat, *way) && !wins_with(start, played)
        }
        Fact::LeavesUnblocked { way, column } => {
            wins_with(&end, *column) && completes(*column, seat.other(), *way)
        }
        Fact::OpensAbove => opens_above(played),
        Fact::AllowsDoubleThreat(reply) => is_unanswerable(&end, *reply),
        Fact::Holds(forecast) => holds(start, played, *forecast),
        Fact::AllLose(forecast) => {
            let is_solvable = scene.width() * scene.height() - scene.moves() <= SOLVABLE;
            holds(start, played, *forecast)
                && (!is_solvable
                    || legal(start).into_iter().all(|other| result(start, other) <= result(start, played)))
        }
        Fact::FallsShort { played: forecast, column, best } => {
            *column == claim.better[0] && holds(start, played, *forecast) && holds(start, *column, *best)
        }
    }
}

#[test]
fn every_fact_of_four_is_true() {
    let any = |state: &Four, rng: &mut _| state.random_action(rng, &mut Vec::new());
    let boards = ["width=5 height=4", "width=4 height=4 connect=3", "width=5 height=5", "width=6 height=4"];
    let games = boards.into_iter().cycle().zip(0..40);
    let claims: Vec<_> =
        games.flat_map(|(options, seed)| claims::<FourAnalyser>(options, seed, 1_000_000, any)).collect();
    verify(
        &claims,
        is_true,
        "Completes Blocks DoubleThreat StackedThreat Prevents Threatens Trap Groundwork KeepOut MissesWin \
         LeavesUnblocked OpensAbove AllowsDoubleThreat Holds AllLose FallsShort",
    );
}
