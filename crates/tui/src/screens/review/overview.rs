//! A review at a glance.

use parlour_coach::{Review, SeatReview};
use ratatui::layout::Rect;
use ratatui::text::Line;
use unicode_width::UnicodeWidthStr;

use super::graph;
use super::walk::Walk;
use crate::board_view::put_section;
use crate::canvas::{Canvas, Chrome, fitted, page, prose};
use crate::input::Button;
use crate::look::{ACCENT, BOLD, MUTED, PLAIN};
use crate::words;

const WIDTH: u16 = 110;
const UNITS: &str = "Totals are in points of winning chance.";
const GRAPH_ROWS: (u16, u16) = (4, 14);

pub(super) fn draw(canvas: &mut Canvas, title: &str, walk: &Walk) {
    let keys = &Button::offered([
        (true, Button::new("Enter", "Show turn")),
        (true, Button::new("← →", "Turn")),
        (true, Button::new("t", "Try it again")),
        (!walk.review.lessons.is_empty(), Button::new("l", "Lessons")),
        (true, Button::HELP),
        (true, Button::LEAVE),
    ]);
    let chrome = Chrome { title, message: walk.message(), keys, ..Chrome::default() };
    let mut area = page(canvas.chrome(&chrome), WIDTH);
    area.height += 1;
    let (review, width) = (&walk.review, usize::from(area.width));
    let area = put_section(canvas, area, &prose(&review.summary, width, BOLD));
    let small_print = prose(&format!("{} {UNITS}", review.basis), width, MUTED);
    let titles: Vec<_> = review.lessons.iter().map(|lesson| words::sentence(&lesson.title)).collect();
    let lessons =
        (!titles.is_empty()).then(|| prose(&format!("Lessons: {}", titles.join(" ")), width, ACCENT));
    let below: Vec<_> = [Line::default()]
        .into_iter()
        .chain(table(review))
        .chain(lessons.into_iter().flatten())
        .chain(small_print)
        .collect();

    // An odd number of rows, and one for the marks, puts a row at 50%.
    let rows = area.height.saturating_sub(below.len() as u16 + 1).clamp(GRAPH_ROWS.0, GRAPH_ROWS.1) & !1;
    let caption = format!("{}'s winning chances, turn by turn", walk.board.name(walk.focus));
    canvas.put_lines(area, &prose(&caption, width, MUTED)[..1]);
    graph::draw(canvas, Rect { y: area.y + 1, height: rows, ..area }, review, walk.focus, walk.index);
    canvas.put_lines(
        Rect { y: area.y + rows + 1, height: area.height.saturating_sub(rows + 1), ..area },
        &below,
    );
}

fn table(review: &Review) -> Vec<Line<'static>> {
    let luck = if review.seats.iter().any(|seat| seat.luck.is_some()) { "  Luck" } else { "" };
    // The headings shorten to leave room for long names.
    let longest = review.seats.iter().map(|seat| seat.name.width()).max().unwrap_or(0);
    let (width, marks) = match longest {
        ..=12 => (12, ["  Inaccurate ?!", "  Mistake ?", "  Blunder ??"]),
        _ => (longest.min(32), ["    ?!", "     ?", "    ??"]),
    };
    let heading = format!("{:width$}  Best  Good{}  Lost{luck}", "", marks.concat());
    let row =
        |SeatReview { name, best, good, inaccuracies, mistakes, blunders, lost, luck, .. }: &SeatReview| {
            let (name, luck) =
                (fitted(name, width), luck.map_or_else(String::new, |luck| format!("{luck:+6.0}")));
            let faults = [inaccuracies, mistakes, blunders].into_iter().zip(marks);
            let faults: Vec<_> = faults.map(|(count, mark)| format!("{count:0$}", mark.len())).collect();
            Line::styled(format!("{name}{best:6}{good:6}{}{lost:6.0}{luck}", faults.concat()), PLAIN)
        };
    [Line::styled(heading, MUTED)].into_iter().chain(review.seats.iter().map(row)).collect()
}
