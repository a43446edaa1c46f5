//! Which tile and which cell are chosen, and what playing them means.

use parlour_core::View;
use parlour_qwirkle::{Action, Cell, Qwirkle, Tile};

use super::faces::Faces;
use super::grid;
use crate::canvas::{Message, Point};
use crate::drawing::Reply;
use crate::input::{Gesture, Input};

pub(crate) struct QwirkleBoard {
    pub(super) cursor: Cell,
    /// The chosen tile's place in the hand.
    pub(super) chosen: usize,
    /// While a swap is being put together: the places of its tiles.
    pub(super) swapping: Option<Vec<usize>>,
    /// Whether cells are outlined, if the user has said; else they are when the whole board fits so.
    pub(super) zoomed: Option<bool>,
    pub(super) was_zoomed: bool,
    /// What is in the middle of the window, when the board is larger than that.
    pub(super) scroll: Point,
    pub(super) dragging: bool,
    pub(super) lists_unseen: bool,
    /// As the board was last drawn.
    pub(super) faces: Faces,
}

impl Default for QwirkleBoard {
    fn default() -> Self {
        let (cursor, scroll) = (Cell::CENTRE, (0, 0));
        Self {
            cursor,
            chosen: 0,
            swapping: None,
            zoomed: None,
            was_zoomed: false,
            scroll,
            dragging: false,
            lists_unseen: false,
            faces: Faces::OURS,
        }
    }
}

pub(super) fn is_own_turn(view: &View<Qwirkle>) -> bool {
    view.seat.is_some() && view.seat == view.to_move.seat()
}

/// The hand as it was when the turn began, with a gap for each tile laid since, so that no tile changes its number.
pub(super) fn rack(view: &View<Qwirkle>) -> Vec<Option<Tile>> {
    let laid = view.scene.turn.placed.iter().filter(|_| is_own_turn(view)).map(|placed| (placed.tile, false));
    let mut tiles: Vec<_> = view.scene.hand.iter().map(|&tile| (tile, true)).chain(laid).collect();
    tiles.sort();
    tiles.into_iter().map(|(tile, is_held)| is_held.then_some(tile)).collect()
}

/// Where `tile` may go without a WILD, row by row.
pub(super) fn cells_for(tile: Tile, view: &View<Qwirkle>) -> Vec<Cell> {
    let cell = |action: &Action| match *action {
        Action::Place(placed, cell) if placed == tile => Some(cell),
        _ => None,
    };
    let mut cells: Vec<_> = view.legal.iter().filter_map(cell).collect();
    cells.sort_by_key(|cell| (cell.r, cell.q));
    cells
}

pub(super) fn placement(action: &str) -> Option<(Tile, Cell)> {
    match action.parse() {
        Ok(Action::Place(tile, cell) | Action::Wild(tile, cell)) => Some((tile, cell)),
        _ => None,
    }
}

impl QwirkleBoard {
    pub(super) fn tile(&self, view: &View<Qwirkle>) -> Option<Tile> {
        *rack(view).get(self.chosen)?
    }

    pub(super) fn open_cells(&self, view: &View<Qwirkle>) -> Vec<Cell> {
        if is_own_turn(view) {
            return self.tile(view).map_or_else(Vec::new, |tile| cells_for(tile, view));
        }
        // An unknown hand at a real table may hold any tile.
        let mut cells: Vec<_> = Tile::all().flat_map(|tile| cells_for(tile, view)).collect();
        cells.sort_by_key(|cell| (cell.r, cell.q));
        cells.dedup();
        cells
    }

    pub(super) fn choose(&mut self, place: usize, view: &View<Qwirkle>) {
        match &mut self.swapping {
            _ if rack(view).get(place).is_none_or(Option::is_none) => {}
            Some(places) if places.contains(&place) => places.retain(|&other| other != place),
            Some(places) => places.push(place),
            None => {
                self.chosen = place;
                let nearest =
                    self.open_cells(view).into_iter().min_by_key(|&cell| grid::distance(cell, self.cursor));
                self.cursor = nearest.unwrap_or(self.cursor);
            }
        }
    }

    /// The action for the chosen tile at the cursor. If it is illegal, the referee will say why.
    pub(super) fn place(&self, view: &View<Qwirkle>) -> Reply {
        let Some(tile) = self.tile(view).filter(|_| is_own_turn(view)) else { return Reply::Ignored };
        let (place, wild) = (Action::Place(tile, self.cursor), Action::Wild(tile, self.cursor));
        Reply::Play(
            if !view.legal.contains(&place) && view.legal.contains(&wild) { wild } else { place }.to_string(),
        )
    }

    pub(super) fn swap_input(&mut self, input: Input, places: &[usize], view: &View<Qwirkle>) -> Reply {
        match input {
            Input::Enter | Input::Char('q') if places.is_empty() => {
                Reply::Say(Message::refusal("mark the tiles to swap first, with their numbers"))
            }
            Input::Enter | Input::Char('q') => Reply::Play(
                Action::Swap(places.iter().filter_map(|&place| rack(view)[place]).collect()).to_string(),
            ),
            Input::Esc | Input::Char('x') => {
                self.swapping = None;
                Reply::Handled
            }
            _ => Reply::Ignored,
        }
    }

    pub(super) fn begin_swap(&mut self, view: &View<Qwirkle>) -> Reply {
        if view.legal.iter().any(|action| matches!(action, Action::Swap(_))) {
            self.swapping = Some(Vec::new());
            return Reply::Handled;
        }
        // The referee says why not.
        Reply::Play(Action::Swap(self.tile(view).into_iter().collect()).to_string())
    }

    pub(super) fn point(&mut self, gesture: Gesture, cell: Cell, view: &View<Qwirkle>) -> Reply {
        self.cursor = cell;
        let dropped = gesture == Gesture::Release && self.dragging;
        self.dragging &= gesture == Gesture::Drag;
        if dropped || gesture == Gesture::Press { self.place(view) } else { Reply::Handled }
    }
}
