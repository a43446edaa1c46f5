//! Qwirkle: choose a tile, choose a cell, and end the turn.

mod faces;
mod grid;
mod picture;
mod report;
mod selection;

use parlour_catalog::AnyView;
use parlour_qwirkle::{Action, Cell, Phase, Qwirkle};
use ratatui::text::Line;

use crate::canvas::{Canvas, Point, as_text};
use crate::drawing::{Drawing, Reply, Stage, Switch, typed};
use crate::input::{Button, Gesture, Input, Spot, next_after};
use crate::look::Look;
use crate::words::counted;
use faces::Faces;
pub(super) use selection::QwirkleBoard;
use selection::{cells_for, is_own_turn, placement, rack};

impl Drawing for QwirkleBoard {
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
            (Input::Char('i'), _) => self.lists_unseen ^= true,
            (Input::Char(digit @ '1'..='6'), _) if is_own_turn(view) => {
                self.choose(digit as usize - '1' as usize, view);
            }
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
            (Input::Char('x'), _) if is_own_turn(view) => return self.begin_swap(view),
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

    fn buttons(&self, view: &dyn AnyView) -> Vec<Button> {
        let keys: &[_] = if !is_own_turn(typed(view)) {
            &[
                ("Tab", "Next cell"),
                ("Enter", "Type a tile"),
                ("e", "End turn"),
                ("i", "Unseen"),
                ("z", "Zoom"),
            ]
        } else if self.swapping.is_some() {
            &[("1-6", "Mark a tile"), ("Enter", "Swap"), ("x", "Cancel")]
        } else {
            &[
                ("1-6", "Tile"),
                ("Tab", "Next cell"),
                ("Enter", "Place"),
                ("e", "End turn"),
                ("x", "Swap"),
                ("i", "Unseen"),
                ("z", "Zoom"),
            ]
        };
        keys.iter().map(|&(key, label)| Button::new(key, label)).collect()
    }

    fn switches(&self) -> &'static [Switch] {
        &[
            Switch { key: 'z', word: None },
            Switch { key: 'i', word: Some(("unseen", "count the tiles that you have not seen, or stop")) },
        ]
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
            ("i", "Count the unseen tiles: those in the bag and in other hands"),
            ("-1,2", "A cell: the number above its slant or column, then the one right of its row"),
            ("Mouse", "Click a tile and then a cell, or drag it there"),
            ("R Y G C M B", "Red, yellow, green, cyan, magenta, blue"),
            ("▲ ◆ ■ ● ★ @", "Triangle, diamond, square, circle, star, spiral"),
            ("O P × ♣", "Orange, purple, cross, clover: classic as it is boxed, chosen under Colours"),
            ("x2  WI  UN", "The power-ups DOUBLE, WILD and UNDO"),
            ("(R▲)  >R▲<", "A tile of the latest turn; a tile that is only suggested"),
        ]
    }

    fn blurb(&self) -> &'static str {
        "Lay tiles in lines of one colour or one shape. For two to four players."
    }

    fn status(&self, stage: &Stage, width: usize) -> Vec<Line<'static>> {
        let unseen = self.lists_unseen.then(|| report::unseen(typed::<Qwirkle>(stage.view), self.faces));
        report::status(stage, width).into_iter().chain(unseen.into_iter().flatten()).collect()
    }

    fn account(&self, stage: &Stage) -> Option<String> {
        report::last_turn(stage)
    }

    fn reword(&self, text: &str, view: &dyn AnyView, look: Look) -> String {
        Faces::of(&typed::<Qwirkle>(view).scene, look).reword(text)
    }

    fn spell_out(&self, line: &str) -> String {
        self.faces.spell_out(line)
    }

    fn entry_question(&self, view: &dyn AnyView) -> String {
        match typed::<Qwirkle>(view).scene.phase {
            Phase::SetUp => format!("a power-up's cell, like {}:", view.legal()[0]),
            Phase::Deal => "the tiles on your rack, like red star or R*:".to_owned(),
            Phase::Draw => "the tiles that you drew, like red star or R*:".to_owned(),
            _ => format!("the tile on {}, like red star or R*; or swap:2, or pass:", self.cursor),
        }
    }

    fn complete(&self, entry: &str, view: &dyn AnyView) -> String {
        let is_notation = entry.contains(':') || entry.contains('@') && entry.contains(',');
        if is_notation || entry.parse::<Action>().is_ok() {
            return entry.to_owned();
        }
        let is_laid = typed::<Qwirkle>(view).scene.phase == Phase::Play;
        let (mut words, mut actions) = (parlour_core::text::words(entry), Vec::new());
        while let Some(word) = words.next() {
            let spelt = self.spell_out(&format!("{word}+"));
            let tile = match spelt.trim_end_matches('+') {
                tile if tile.contains('-') => tile.to_owned(),
                colour => format!("{colour}-{}", words.next().unwrap_or_default()),
            };
            actions.push(if is_laid { format!("{tile}@{}", self.cursor) } else { format!("draw:{tile}") });
        }
        actions.join(" ")
    }

    fn moves(&self, view: &dyn AnyView) -> Vec<String> {
        report::moves(typed::<Qwirkle>(view))
    }

    fn follow(&mut self, view: &dyn AnyView) {
        let view = typed::<Qwirkle>(view);
        self.swapping = None;
        self.cursor = view.scene.board.last().map_or(Cell::CENTRE, |placed| placed.cell);
        if !is_own_turn(view) {
            let nearest =
                self.open_cells(view).into_iter().min_by_key(|&cell| grid::distance(cell, self.cursor));
            return self.cursor = nearest.unwrap_or(self.cursor);
        }
        let rack = rack(view);
        let fitting = rack.iter().position(|tile| tile.is_some_and(|tile| !cells_for(tile, view).is_empty()));
        self.choose(fitting.or_else(|| rack.iter().position(Option::is_some)).unwrap_or(0), view);
    }

    fn point_at(&mut self, action: &str, view: &dyn AnyView) {
        let hand = rack(typed::<Qwirkle>(view));
        self.swapping = None;
        if let Some((tile, cell)) = placement(action) {
            self.chosen = hand.iter().position(|&held| held == Some(tile)).unwrap_or(self.chosen);
            self.cursor = cell;
        } else if let Ok(Action::Swap(tiles)) = action.parse() {
            let mut places = Vec::new();
            for tile in tiles.iter() {
                let place =
                    (0..hand.len()).find(|place| hand[*place] == Some(tile) && !places.contains(place));
                places.extend(place);
            }
            self.swapping = Some(places);
        }
    }
}
