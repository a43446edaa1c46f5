//! The drawing of a game that has none: its scene in words, and its legal actions to choose from.

use parlour_catalog::AnyView;
use ratatui::text::Line;
use serde_json::{Map, Value};

use crate::canvas::{Canvas, Point, prose};
use crate::drawing::{Drawing, Reply, Stage};
use crate::form::{Choice, Form, Row};
use crate::input::{Button, Input};
use crate::look::PLAIN;
use crate::words::capitalised;

/// The fields that every view has.
const SHOWN_ELSEWHERE: [&str; 7] = ["seat", "to_move", "legal", "scores", "winners", "concession", "history"];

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
        let legal = stage.view.legal();
        if legal.is_empty() { String::new() } else { format!("Actions: {}", legal.join(" ")) }
    }

    fn status(&self, stage: &Stage, width: usize) -> Vec<Line<'static>> {
        let mut fields: Map<String, Value> =
            serde_json::from_str(stage.view.to_json().get()).unwrap_or_default();
        fields.retain(|name, _| !SHOWN_ELSEWHERE.contains(&name.as_str()));
        let line =
            |(name, value): (&String, &Value)| format!("{}: {value}", capitalised(&name.replace('_', " ")));
        fields.iter().flat_map(|field| prose(&line(field), width, PLAIN)).collect()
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
