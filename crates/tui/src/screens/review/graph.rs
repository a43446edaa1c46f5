//! One seat's winning chances over a game, with its faults marked underneath.

use parlour_coach::{Mark, Review, Turn};
use parlour_core::Seat;
use ratatui::layout::Rect;
use ratatui::style::{Color, Style};

use crate::canvas::Canvas;
use crate::chart::draw_columns;
use crate::input::Spot;
use crate::look::{ACCENT, BAD, BOLD, GOOD, MUTED, PLAIN, WARNING};

const AXIS_WIDTH: u16 = 5;
const WIDEST_TURN: usize = 6;
const COLUMN: Style = PLAIN.fg(Color::Indexed(30));
const CHOSEN: Style = PLAIN.fg(Color::Indexed(123));

pub(super) fn style_of(mark: Option<Mark>) -> Style {
    match mark {
        Some(Mark::Best) => GOOD,
        Some(Mark::Blunder) => BAD,
        Some(mark) if mark.is_fault() => WARNING,
        _ => BOLD,
    }
}

/// The last row of `area` is for the marks, and for a pointer at the `chosen` turn.
pub(super) fn draw(canvas: &mut Canvas, area: Rect, review: &Review, seat: Seat, chosen: usize) {
    let (turns, room) = (review.turns.len(), usize::from(area.width.saturating_sub(AXIS_WIDTH)).max(1));
    let width = if turns <= room { turns * (room / turns).min(WIDEST_TURN) } else { room };
    let plot = Rect::new(area.x + AXIS_WIDTH, area.y, width as u16, area.height.saturating_sub(1).max(1));
    // With more turns than columns, a column stands for several.
    let turns_at = |x: usize| x * turns / width..((x + 1) * turns / width).max(x * turns / width + 1);
    let (left, top, bottom) = (i32::from(plot.x), i32::from(plot.y), i32::from(plot.bottom()));
    for y in top..bottom {
        let label = match y - top {
            0 => "100%",
            _ if y == bottom - 1 => "0%",
            row if 2 * row + 1 == bottom - top => "50%",
            _ => "",
        };
        let rule = if label == "50%" { "┄".repeat(width) } else { String::new() };
        canvas.put((area.x.into(), y), &format!("{label:>4}│{rule}"), MUTED);
    }
    draw_columns(canvas, plot, |x| {
        let shown = if turns_at(x).contains(&chosen) { chosen } else { turns_at(x).end - 1 };
        // A sliver stays, so that a lost game still has a graph.
        let chances = (review.turns[shown].chances[seat.index()] / 100.0).max(0.1 / f64::from(plot.height));
        (chances, if shown == chosen { CHOSEN } else { COLUMN })
    });
    for x in 0..width {
        canvas.offer((left + x as i32, top), (1, bottom - top + 1), Spot::Item(turns_at(x).start));
    }
    let middle_of =
        |index: usize| left + (index * width / turns + (width / turns).saturating_sub(1) / 2) as i32;
    let mut faults: Vec<(usize, &Turn)> =
        review.turns.iter().enumerate().filter(|(_, turn)| turn.seat == seat).collect();
    faults.sort_by_key(|(_, turn)| turn.mark);
    for (index, turn) in faults {
        canvas.put((middle_of(index), bottom), turn.mark.map_or("", Mark::symbol), style_of(turn.mark));
    }
    let mark = review.turns[chosen].mark;
    let after_pointer = canvas.put((middle_of(chosen), bottom), "▲", ACCENT);
    canvas.put((after_pointer, bottom), mark.map_or("", Mark::symbol), style_of(mark));
}
