//! A form with a sample board beside it: the layout of the menu and the screens under it.

use parlour_core::{Options, Rng};
use ratatui::layout::Rect;

use crate::board_view::BoardView;
use crate::canvas::Canvas;
use crate::words;

const FORM_WIDTH: u16 = 27;
/// The board needs no more than this to look its best.
const LARGEST: (u16, u16) = (100, 32);
const SAMPLE_ACTIONS: usize = 16;

/// The first few actions of a game with these options, if they make one.
pub(super) fn sample(game: &str, options: &Options) -> Option<BoardView> {
    let mut table = parlour_catalog::game(game).ok()?.table(options, 2).ok()?;
    let mut rng = Rng::new(4);
    table.settle();
    for _ in 0..SAMPLE_ACTIONS {
        let Some(seat) = table.to_move().seat() else { break };
        let mut legal = table.view(Some(seat)).legal();
        legal.retain(|action| !action.starts_with("swap"));
        let action = legal.get(rng.below(legal.len().max(1))).cloned().unwrap_or_default();
        if table.play(seat, &action).is_err() {
            break;
        }
    }
    Some(BoardView::new(game, words::names(&[], table.seats()), table.view(table.to_move().seat())))
}

/// The place for the form, and the place beside it.
pub(super) fn split(area: Rect) -> (Rect, Rect) {
    let (width, height) = (area.width.min(LARGEST.0), area.height.min(LARGEST.1));
    let (left, top) = (area.x + (area.width - width) / 2, area.y + (area.height - height) / 2);
    let form = Rect::new(left + 1, top + 1, FORM_WIDTH - 1 + width.saturating_sub(80) / 4, height - 1);
    (form, Rect::new(form.right() + 1, top, left + width - form.right() - 1, height))
}

/// Draws the sample on the right of `area`, and gives the place for the form.
pub(super) fn draw(canvas: &mut Canvas, area: Rect, sample: Option<&mut BoardView>) -> Rect {
    let (form, beside) = split(area);
    if let Some(sample) = sample {
        sample.draw_board(canvas, beside, false);
    }
    form
}
