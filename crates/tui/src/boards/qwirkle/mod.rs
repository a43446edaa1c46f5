//! Qwirkle: choose a tile, choose a cell, and end the turn.

mod grid;
mod picture;
mod report;

use parlour_catalog::AnyView;
use parlour_core::View;
use parlour_qwirkle::{Action, Cell, Qwirkle, Tile};
use ratatui::text::Line;

use super::{Drawing, Reply, Stage, typed};
use crate::canvas::{Canvas, Message, Point, as_text};
use crate::input::{Button, Gesture, Input, Spot, next_after};
use crate::words::counted;

pub(super) struct Mat {
    cursor: Cell,
    /// The chosen tile's place in the hand.
    chosen: usize,
    /// While a swap is being put together: the places of its tiles.
    swapping: Option<Vec<usize>>,
    /// Whether cells are outlined, if the user has said; else they are when the whole board fits so.
    zoomed: Option<bool>,
    was_zoomed: bool,
    /// What is in the middle of the window, when the board is larger than that.
    scroll: Point,
    dragging: bool,
}

impl Default for Mat {
    fn default() -> Self {
        let (cursor, scroll) = (Cell::CENTRE, (0, 0));
        Self { cursor, chosen: 0, swapping: None, zoomed: None, was_zoomed: false, scroll, dragging: false }
    }
}

/// Where `tile` may go without a WILD, row by row.
fn cells_for(tile: Tile, view: &View<Qwirkle>) -> Vec<Cell> {
    let cell = |action: &Action| match *action {
        Action::Place(placed, cell) if placed == tile => Some(cell),
        _ => None,
    };
    let mut cells: Vec<_> = view.legal.iter().filter_map(cell).collect();
    cells.sort_by_key(|cell| (cell.r, cell.q));
    cells
}

fn placement(action: &str) -> Option<(Tile, Cell)> {
    match action.parse() {
        Ok(Action::Place(tile, cell) | Action::Wild(tile, cell)) => Some((tile, cell)),
        _ => None,
    }
}

impl Mat {
    fn tile(&self, view: &View<Qwirkle>) -> Option<Tile> {
        view.scene.hand.get(self.chosen).copied()
    }

    fn open_cells(&self, view: &View<Qwirkle>) -> Vec<Cell> {
        self.tile(view).map_or_else(Vec::new, |tile| cells_for(tile, view))
    }

    fn choose(&mut self, place: usize, view: &View<Qwirkle>) {
        match &mut self.swapping {
            _ if place >= view.scene.hand.len() => {}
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
    fn place(&self, view: &View<Qwirkle>) -> Reply {
        let Some(tile) = self.tile(view) else { return Reply::Ignored };
        let (place, wild) = (Action::Place(tile, self.cursor), Action::Wild(tile, self.cursor));
        Reply::Play(
            if !view.legal.contains(&place) && view.legal.contains(&wild) { wild } else { place }.to_string(),
        )
    }

    fn swap_input(&mut self, input: Input, places: &[usize], view: &View<Qwirkle>) -> Reply {
        match input {
            Input::Enter | Input::Char('q') if places.is_empty() => {
                Reply::Say(Message::refusal("mark the tiles to swap first, with their numbers"))
            }
            Input::Enter | Input::Char('q') => Reply::Play(
                Action::Swap(places.iter().map(|&place| view.scene.hand[place]).collect()).to_string(),
            ),
            Input::Esc | Input::Char('x') => {
                self.swapping = None;
                Reply::Handled
            }
            _ => Reply::Ignored,
        }
    }

    fn begin_swap(&mut self, view: &View<Qwirkle>) -> Reply {
        if view.legal.iter().any(|action| matches!(action, Action::Swap(_))) {
            self.swapping = Some(Vec::new());
            return Reply::Handled;
        }
        // The referee says why not.
        Reply::Play(Action::Swap(self.tile(view).into_iter().collect()).to_string())
    }

    fn point(&mut self, gesture: Gesture, cell: Cell, view: &View<Qwirkle>) -> Reply {
        self.cursor = cell;
        let dropped = gesture == Gesture::Release && self.dragging;
        self.dragging &= gesture == Gesture::Drag;
        if dropped || gesture == Gesture::Press { self.place(view) } else { Reply::Handled }
    }
}

impl Drawing for Mat {
    fn size(&self, view: &dyn AnyView, room: Point) -> Point {
        picture::size(&typed::<Qwirkle>(view).scene, self.zoomed, room)
    }

    fn draw(&mut self, canvas: &mut Canvas, stage: &Stage) {
        picture::draw(self, canvas, stage);
    }

    fn text(&mut self, stage: &Stage) -> String {
        let view = typed::<Qwirkle>(stage.view);
        let board =
            as_text(picture::whole_size(&view.scene), |canvas| picture::draw_whole_board(canvas, view));
        [board].into_iter().chain(report::in_words(view)).collect::<Vec<_>>().join("\n")
    }

    fn input(&mut self, input: Input, view: &dyn AnyView) -> Reply {
        let view = typed::<Qwirkle>(view);
        match (input, self.swapping.clone()) {
            (Input::Char('z'), _) => self.zoomed = Some(!self.was_zoomed),
            (Input::Char(digit @ '1'..='6'), _) => self.choose(digit as usize - '1' as usize, view),
            (Input::Mouse(Gesture::Press, Spot::Item(place)), _) => {
                self.choose(place, view);
                self.dragging = true;
            }
            (_, Some(places)) => return self.swap_input(input, &places, view),
            (Input::Tab | Input::BackTab, _) => {
                self.cursor = next_after(self.cursor, self.open_cells(view), input);
            }
            (Input::Enter | Input::Char('q'), _) => return self.place(view),
            (Input::Char('e'), _) => return Reply::Play(Action::Done.to_string()),
            (Input::Char('x'), _) => return self.begin_swap(view),
            (Input::Mouse(gesture, Spot::Cell(q, r)), _) => {
                return self.point(gesture, Cell::new(q as i8, r as i8), view);
            }
            _ => match input.step() {
                Some(step) => self.cursor = grid::step(&view.scene, self.cursor, step),
                None => return Reply::Ignored,
            },
        }
        Reply::Handled
    }

    fn prompt(&self, view: &dyn AnyView) -> String {
        let view = typed::<Qwirkle>(view);
        let (turn, can_end) = (&view.scene.turn, view.legal.contains(&Action::Done));
        let can_place = view.legal.iter().any(|action| matches!(action, Action::Place(..)));
        let points = counted(turn.points, "point");
        let tile = self.tile(view).map_or_else(String::new, |tile| format!("{tile:#}"));
        match turn.opening_size {
            _ if self.swapping.is_some() => "mark the tiles to swap with 1-6, then press Enter.".to_owned(),
            _ if turn.wild_available && turn.placed.is_empty() => {
                "WILD! Put any tile on any empty cell.".to_owned()
            }
            _ if turn.wild_available => {
                format!("WILD! Put any tile on any empty cell, or press e for {points}.")
            }
            _ if !can_place && can_end => format!("nothing more fits. Press e to end the turn for {points}."),
            _ if !can_place => "none of your tiles fits. Press x to swap some.".to_owned(),
            _ if self.open_cells(view).is_empty() => {
                format!("the {tile} fits nowhere. Choose a tile with a +.")
            }
            _ if can_end => format!("add the {tile} on a [++] cell, or press e for {points}."),
            Some(size) => format!("open with your set of {size}. Put the {tile} on a [++] cell."),
            None => format!("put the {tile} on a [++] cell, or choose another tile."),
        }
    }

    fn buttons(&self, _view: &dyn AnyView) -> &'static [Button] {
        const SWAPPING: &[Button] =
            &[Button::new("1-6", "Mark a tile"), Button::new("Enter", "Swap"), Button::new("x", "Cancel")];
        const PLACING: &[Button] = &[
            Button::new("1-6", "Tile"),
            Button::new("Tab", "Next cell"),
            Button::new("Enter", "Place"),
            Button::new("e", "End turn"),
            Button::new("x", "Swap"),
            Button::new("z", "Zoom"),
        ];
        if self.swapping.is_some() { SWAPPING } else { PLACING }
    }

    fn keys(&self) -> &'static [(&'static str, &'static str)] {
        &[
            ("1 to 6", "Choose a tile; the cells where it fits are marked [++]"),
            ("Tab", "Go to the next marked cell"),
            ("w a s d, arrows", "Move the cursor { }; a large board scrolls with it"),
            ("Enter, q", "Place the tile; u takes it back"),
            ("e", "End the turn"),
            ("x", "Swap: mark tiles with 1 to 6, then press Enter"),
            ("z", "Zoom in or out"),
            ("Mouse", "Click a tile and then a cell, or drag it there"),
            ("R Y G C M B", "Red, yellow, green, cyan, magenta, blue"),
            ("▲ ◆ ■ ● ★ @", "Triangle, diamond, square, circle, star, spiral"),
            ("x2  WI  UN", "The power-ups DOUBLE, WILD and UNDO"),
            ("(R▲)  >R▲<", "A tile of the latest turn; a tile that is only suggested"),
        ]
    }

    fn blurb(&self) -> &'static str {
        "Lay tiles in lines of one colour or one shape. For two to four players."
    }

    fn status(&self, stage: &Stage, width: usize) -> Vec<Line<'static>> {
        report::status(stage, width)
    }

    fn account(&self, stage: &Stage) -> Option<String> {
        report::last_turn(stage)
    }

    fn follow(&mut self, view: &dyn AnyView) {
        let view = typed::<Qwirkle>(view);
        self.swapping = None;
        self.cursor = view.scene.board.last().map_or(Cell::CENTRE, |placed| placed.cell);
        let fitting = view.scene.hand.iter().position(|&tile| !cells_for(tile, view).is_empty());
        self.choose(fitting.unwrap_or(0), view);
    }

    fn point_at(&mut self, action: &str, view: &dyn AnyView) {
        let hand = &typed::<Qwirkle>(view).scene.hand;
        self.swapping = None;
        if let Some((tile, cell)) = placement(action) {
            self.chosen = hand.iter().position(|&held| held == tile).unwrap_or(self.chosen);
            self.cursor = cell;
        } else if let Ok(Action::Swap(tiles)) = action.parse() {
            let mut places = Vec::new();
            for tile in tiles.iter() {
                let place = (0..hand.len()).find(|place| hand[*place] == tile && !places.contains(place));
                places.extend(place);
            }
            self.swapping = Some(places);
        }
    }

    fn is_provisional(&self, view: &dyn AnyView) -> bool {
        let view = typed::<Qwirkle>(view);
        !view.legal.is_empty() && !view.scene.turn.placed.is_empty()
    }
}
