//! What a move does on the board. Each fact is read off the position.

use parlour_coach::Theme;
use parlour_core::{Game, Seat};
use parlour_search::{after, legal};

use super::facts::{DOUBLE_THREATS, Fact, LOOK_ABOVE, Way};
use crate::{Column, Four, Scene, Slot};

/// The steps along each kind of line, across and up.
const LINES: [(Way, isize, isize); 4] =
    [(Way::Row, 1, 0), (Way::Diagonal, 1, 1), (Way::Diagonal, 1, -1), (Way::Stack, 0, 1)];

fn mover(scene: &Scene) -> Seat {
    scene.0.board().mover()
}

/// The columns in which `seat` would win if it moved now.
fn winning_columns(scene: &Scene, seat: Seat) -> Vec<Column> {
    let within_reach =
        scene.threats(seat).into_iter().filter(|&slot| scene.landing(slot.column) == Some(slot));
    within_reach.map(|slot| slot.column).collect()
}

/// A column in which the opponent threatens to win.
pub(super) fn must_block(state: &Four) -> Option<Column> {
    let scene = state.scene(None);
    winning_columns(&scene, mover(&scene).other()).first().copied()
}

/// The kind of each line through the slot where `column` lands, with the tokens in its other slots.
fn lines_through(scene: &Scene, column: Column) -> Vec<(Way, Vec<Option<Seat>>)> {
    let Some(slot) = scene.landing(column) else { return Vec::new() };
    let token = |across: isize, up: isize| {
        let column = scene.columns().nth(column.index().checked_add_signed(across)?)?;
        let row = slot.row.checked_add_signed(up).filter(|&row| row < scene.height())?;
        Some(scene.token(Slot { column, row }))
    };
    let length = scene.connect() as isize;
    let line = |(kind, across, up): (Way, isize, isize), first: isize| {
        let others = (first..first + length).filter(|&step| step != 0);
        Some((kind, others.map(|step| token(across * step, up * step)).collect::<Option<_>>()?))
    };
    LINES.into_iter().flat_map(|way| (1 - length..=0).filter_map(move |first| line(way, first))).collect()
}

/// The kind of line that `seat` would complete in `column`.
fn line_completed(scene: &Scene, column: Column, seat: Seat) -> Option<Way> {
    let lines = lines_through(scene, column);
    lines.iter().find(|(_, tokens)| tokens.iter().all(|&token| token == Some(seat))).map(|&(kind, _)| kind)
}

/// The columns that `column` threatens, if it makes more threats than can be met and does not lose first.
fn double_threat(state: &Four, column: Column) -> Option<Vec<Column>> {
    let (seat, next) = (mover(&state.scene(None)), after(state, &[column]));
    let scene = next.scene(None);
    if next.winners().is_some() || !winning_columns(&scene, seat.other()).is_empty() {
        return None;
    }
    let threats = winning_columns(&scene, seat);
    let is_stacked =
        |&block: &Column| winning_columns(&after(&next, &[block]).scene(None), seat).contains(&block);
    (threats.len() > 1 || threats.iter().any(is_stacked)).then_some(threats)
}

/// The opponent's reply to `column` that makes a double threat.
fn double_threat_allowed(state: &Four, column: Column) -> Option<Column> {
    let next = after(state, &[column]);
    legal(&next).into_iter().find(|&reply| double_threat(&next, reply).is_some())
}

/// Whether `column` opens the slot above it to a winning token of the opponent's.
fn is_poisoned(state: &Four, column: Column) -> bool {
    let next = after(state, &[column]);
    let scene = next.scene(None);
    next.winners().is_none() && winning_columns(&scene, mover(&scene)).contains(&column)
}

/// The most telling thing that `column` does.
pub(super) fn merit(state: &Four, column: Column) -> Vec<Fact> {
    let scene = state.scene(None);
    let seat = mover(&scene);
    if let Some(way) = line_completed(&scene, column, seat) {
        return vec![Fact::Completes { way, length: scene.connect() }];
    }
    let double = double_threat(state, column).map(|threats| match threats[..] {
        [only] => Fact::StackedThreat(only),
        _ => Fact::DoubleThreat(threats),
    });
    if let Some(way) = line_completed(&scene, column, seat.other()) {
        return [Fact::Blocks { way, column }].into_iter().chain(double).collect();
    }
    let plain = double.or_else(|| prevention(state, column)).or_else(|| new_threat(state, column));
    vec![plain.unwrap_or_else(|| groundwork(&scene, column))]
}

/// The double threat that most other columns would allow.
fn prevention(state: &Four, column: Column) -> Option<Fact> {
    let scene = after(state, &[column]).scene(None);
    let is_forcing = !winning_columns(&scene, mover(&scene).other()).is_empty();
    let is_safe =
        winning_columns(&scene, mover(&scene)).is_empty() && double_threat_allowed(state, column).is_none();
    if is_forcing || !is_safe {
        return None;
    }
    let columns = legal(state);
    let dangers: Vec<_> = columns.iter().filter_map(|&other| double_threat_allowed(state, other)).collect();
    let times = |danger: &Column| dangers.iter().filter(|&other| other == danger).count();
    let danger = dangers.iter().copied().max_by_key(times).filter(|_| 3 * dangers.len() > columns.len())?;
    Some(Fact::Prevents(danger))
}

fn new_threat(state: &Four, column: Column) -> Option<Fact> {
    let (before, now) = (state.scene(None), after(state, &[column]).scene(None));
    let seat = mover(&before);
    if let Some(&threat) = winning_columns(&now, seat).first() {
        return Some(Fact::Threatens(threat));
    }
    let slot = now.threats(seat).into_iter().find(|slot| !before.threats(seat).contains(slot))?;
    Some(Fact::Trap { column: slot.column, row: slot.row })
}

fn groundwork(scene: &Scene, column: Column) -> Fact {
    let (lines, seat) = (lines_through(scene, column), mover(scene));
    let open_to = |seat: Seat| lines.iter().filter(move |(_, tokens)| !tokens.contains(&Some(seat.other())));
    let spoiled = open_to(seat.other()).filter(|(_, tokens)| tokens.contains(&Some(seat.other()))).count();
    let centre = 2 * column.index() + 1 == scene.width();
    Fact::Groundwork { centre, length: scene.connect(), open: open_to(seat).count(), spoiled }
}

/// The columns to keep out of, when `chosen` is not one and no threat is more urgent.
pub(super) fn warning(state: &Four, chosen: Column) -> Option<Fact> {
    let poisoned: Vec<_> = legal(state).into_iter().filter(|&column| is_poisoned(state, column)).collect();
    let is_calm = must_block(state).is_none() && after(state, &[chosen]).winners().is_none();
    (is_calm && !poisoned.is_empty() && !poisoned.contains(&chosen)).then_some(Fact::KeepOut(poisoned))
}

/// What is plainly wrong with `column`, if anything is, and what that teaches.
pub(super) fn fault(state: &Four, column: Column) -> Option<(Fact, Theme)> {
    let scene = state.scene(None);
    let seat = mover(&scene);
    let overlooked = |seat| {
        let other = winning_columns(&scene, seat).into_iter().find(|&other| other != column)?;
        Some((line_completed(&scene, other, seat)?, other))
    };
    if let Some((way, column)) = overlooked(seat) {
        Some((Fact::MissesWin { way, column }, Theme::TAKE_THE_WIN))
    } else if let Some((way, column)) = overlooked(seat.other()) {
        Some((Fact::LeavesUnblocked { way, column }, Theme::STOP_THE_WIN))
    } else if is_poisoned(state, column) {
        Some((Fact::OpensAbove, LOOK_ABOVE))
    } else {
        Some((Fact::AllowsDoubleThreat(double_threat_allowed(state, column)?), DOUBLE_THREATS))
    }
}
