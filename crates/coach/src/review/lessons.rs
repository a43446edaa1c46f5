//! The few things that a player should take from a game.

use std::cmp::Ordering;

use parlour_core::Seat;

use super::report::{Lesson, Turn};
use crate::mark::Mark;
use crate::theme::Theme;

const MOST: usize = 3;

/// The worst fault of each kind among the `learners`, with the turning point before all others.
pub(super) fn choose(
    turns: &[Turn],
    themes: &[Option<Theme>],
    learners: &[Seat],
    turning_point: Option<usize>,
) -> Vec<Lesson> {
    let is_fault = |turn: &Turn| turn.mark.is_some_and(Mark::is_fault) && learners.contains(&turn.seat);
    let mut faults: Vec<_> = turns
        .iter()
        .zip(themes)
        .filter_map(|(turn, &theme)| Some((turn, theme.filter(|_| is_fault(turn))?)))
        .collect();
    let weight =
        |turn: &Turn| (turning_point == Some(turn.number - 1), turn.mark, turn.loss.round(), turn.given_away);
    faults.sort_by(|a, b| weight(b.0).partial_cmp(&weight(a.0)).unwrap_or(Ordering::Equal));
    let mut lessons: Vec<Lesson> = Vec::new();
    for &(turn, theme) in &faults {
        if lessons.len() < MOST && lessons.iter().all(|lesson| lesson.title != theme.title) {
            let alike = faults.iter().filter(|(other, kind)| *kind == theme && other.seat == turn.seat);
            let mut others: Vec<_> =
                alike.map(|(other, _)| other.number).filter(|&other| other != turn.number).collect();
            others.sort_unstable();
            let (title, words) = (theme.title.to_owned(), theme.words(turn.number, &others));
            lessons.push(Lesson { turn: turn.number - 1, seat: turn.seat, from: turn.from, title, words });
        }
    }
    lessons
}
