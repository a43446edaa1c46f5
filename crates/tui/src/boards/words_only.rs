//! The drawing of a game that has none: its legal actions, to choose from.

use parlour_catalog::AnyView;

use crate::canvas::{Canvas, Point};
use crate::drawing::{Drawing, Reply, Stage};
use crate::form::{Choice, Form, Row};
use crate::input::{Button, Input};

#[derive(Default)]
pub(super) struct ActionList(Form);

impl Drawing for ActionList {
    fn size(&self, _view: &dyn AnyView, room: Point) -> Point {
        room
    }

    fn draw(&mut self, canvas: &mut Canvas, stage: &Stage) {
        let rows: Vec<_> = stage.view.legal().into_iter().map(|action| Row::new(action, "")).collect();
        self.0.draw(canvas, canvas.area(), &rows);
    }

    fn text(&mut self, stage: &Stage) -> String {
        stage.view.to_json().to_string()
    }

    fn input(&mut self, input: Input, view: &dyn AnyView) -> Reply {
        let mut legal = view.legal();
        match self.0.input(input, legal.len()) {
            Some(Choice::Open(index)) => Reply::Play(legal.swap_remove(index)),
            _ => Reply::Ignored,
        }
    }

    fn prompt(&self, _view: &dyn AnyView) -> String {
        "choose an action.".to_owned()
    }

    fn buttons(&self, _view: &dyn AnyView) -> Vec<Button> {
        vec![Button::new("w s", "Choose"), Button::new("Enter", "Play")]
    }

    fn keys(&self) -> &'static [(&'static str, &'static str)] {
        &[("w s, arrows", "Choose an action"), ("Enter", "Play it")]
    }
}
