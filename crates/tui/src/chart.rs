//! Bars and columns.

use ratatui::layout::Rect;
use ratatui::style::Style;

use crate::canvas::Canvas;

/// A character that is filled from the bottom to about `share` of its height.
pub(crate) fn rising_block(share: f32) -> &'static str {
    [" ", "▁", "▂", "▃", "▄", "▅", "▆", "▇", "█"][(share.clamp(0.0, 1.0) * 8.0).round() as usize]
}

/// Fills `area` with columns. `column` gives the height of each, from 0 to 1, and its style.
pub(crate) fn draw_columns(canvas: &mut Canvas, area: Rect, column: impl Fn(usize) -> (f64, Style)) {
    for (index, x) in (area.left()..area.right()).enumerate() {
        let (share, style) = column(index);
        for (row, y) in (area.top()..area.bottom()).rev().enumerate() {
            let block = rising_block((share * f64::from(area.height) - row as f64) as f32);
            if block != " " {
                canvas.put((x.into(), y.into()), block, style);
            }
        }
    }
}

/// A bar of `width` characters, of which `share` are filled.
pub(crate) fn bar(share: f64, width: usize) -> String {
    let filled = (share.clamp(0.0, 1.0) * width as f64).round() as usize;
    "█".repeat(filled) + &"·".repeat(width - filled)
}
