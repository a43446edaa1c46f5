//! What the turns of a review add up to.

use parlour_core::{Record, Seat, Winners};

use super::report::{Mark, Review, SeatReview, Turn, points};
use crate::tutor::Outlook;
use crate::words::{counted, listed};

pub(super) fn conclude(
    record: &Record,
    winners: Option<Winners>,
    opening: &Outlook,
    turns: Vec<Turn>,
    source_of_luck: Option<&str>,
) -> Review {
    let name = |seat: Seat| {
        record.players.get(seat.index()).map_or_else(|| format!("Seat {seat}"), |player| player.name.clone())
    };
    let seats: Vec<_> =
        Seat::all(opening.shares.len()).map(|seat| tally(seat, name(seat), &turns, source_of_luck)).collect();
    let turning_point = turning_point(&turns, winners);
    let result = match winners {
        None => "The game is not finished.".to_owned(),
        Some(Winners::DRAW) => "The game was drawn.".to_owned(),
        Some(winners) => {
            let early = record
                .concession
                .as_ref()
                .map(|end| format!(" when {} {}", name(end.seat), end.cause.verb()));
            format!("{} won{}.", listed(winners.seats().map(name)), early.unwrap_or_default())
        }
    };
    let story = match turning_point.map(|index| &turns[index]) {
        Some(Turn { number, seat, .. }) => {
            format!("The turning point was turn {number}, played by {}.", name(*seat))
        }
        None if turns.is_empty() => "There is no turn to review.".to_owned(),
        None => "No single fault decided it.".to_owned(),
    };
    let exact = opening.exact && turns.iter().all(|turn| turn.exact);
    Review {
        game: record.game.clone(),
        exact,
        basis: basis(exact, &turns),
        summary: format!("{result} {story}"),
        start: opening.shares.iter().copied().map(points).collect(),
        turns,
        turning_point,
        seats,
    }
}

/// A proven fault that was never made good outweighs any before it. Among estimates, the costliest counts,
/// unless the game was as good as lost before it.
fn turning_point(turns: &[Turn], winners: Option<Winners>) -> Option<usize> {
    let has_won = |seat| winners.is_some_and(|winners| winners.contains(seat));
    let was_open =
        |turn: &Turn| turn.chances[turn.seat.index()] + turn.loss >= 50.0 / turn.chances.len() as f64;
    let faults = || turns.iter().filter(|turn| turn.loss >= 5.0 && !has_won(turn.seat) && was_open(turn));
    let last_proven = faults().rfind(|turn| turn.exact);
    let turn = last_proven.or_else(|| faults().max_by(|a, b| a.loss.total_cmp(&b.loss)))?;
    Some(turn.number - 1)
}

fn basis(exact: bool, turns: &[Turn]) -> String {
    let solved = turns.iter().rev().take_while(|turn| turn.exact).count();
    if exact {
        "Exact: every position was solved, so the chances are those of perfect play: 100, 50 or 0.".to_owned()
    } else if solved == 0 || solved == turns.len() {
        "An estimate: the chances are those of two computer players, calibrated on self-play.".to_owned()
    } else {
        format!("Exact from turn {} on. Before that, the chances are an estimate.", turns.len() - solved + 1)
    }
}

fn tally(seat: Seat, name: String, turns: &[Turn], source_of_luck: Option<&str>) -> SeatReview {
    let own = || turns.iter().filter(|turn| turn.seat == seat && turn.mark.is_some());
    let count = |mark| own().filter(|turn| turn.mark == Some(mark)).count();
    let mut review = SeatReview {
        name,
        best: count(Mark::Best),
        good: count(Mark::Good),
        inaccuracies: count(Mark::Inaccuracy),
        mistakes: count(Mark::Mistake),
        blunders: count(Mark::Blunder),
        lost: points(own().map(|turn| turn.loss / 100.0).sum()),
        luck: own().filter_map(|turn| turn.luck).reduce(|a, b| a + b).map(|luck| points(luck / 100.0)),
        words: "No turn was judged.".to_owned(),
    };
    if own().next().is_some() {
        review.words = in_words(&review, own().count(), source_of_luck);
    }
    review
}

fn in_words(seat: &SeatReview, turns: usize, source_of_luck: Option<&str>) -> String {
    let kinds = [(seat.blunders, "blunder"), (seat.mistakes, "mistake"), (seat.inaccuracies, "inaccuracy")];
    let faults = kinds.into_iter().filter(|&(count, _)| count > 0).map(|(count, noun)| counted(count, noun));
    let faults =
        Some(listed(faults)).filter(|faults| !faults.is_empty()).unwrap_or_else(|| "no faults".to_owned());
    let marks = format!("Best in {} of {}, with {faults}.", seat.best, counted(turns, "turn"));
    let Some((source, luck)) = source_of_luck.zip(seat.luck) else { return marks };
    let lost = counted(seat.lost.round() as u32, "point");
    let verb = if luck < 0.0 { "cost" } else { "added" };
    format!("{marks} Skill: choices cost {lost} of winning chance. Luck: {source} {verb} {:.0}.", luck.abs())
}
