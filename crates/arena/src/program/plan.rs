//! A reply of several actions, handed to the referee one at a time.

use std::collections::VecDeque;

use parlour_catalog::{AnyTable, AnyView};
use parlour_core::text::excerpt;

use super::clock::is_mid_turn;

pub(super) struct Plan {
    /// It knows how the game's actions are written.
    table: Box<dyn AnyTable>,
    rest: VecDeque<String>,
    /// The length of the history when the last action was taken from it.
    taken_at: usize,
}

impl Plan {
    pub(super) fn new(table: Box<dyn AnyTable>) -> Self {
        Self { table, rest: VecDeque::new(), taken_at: 0 }
    }

    /// The first action of `reply`, which is a JSON list, or actions with spaces or commas between them.
    pub(super) fn begin(&mut self, reply: String, view: &dyn AnyView) -> String {
        self.rest = serde_json::from_str(&reply).unwrap_or_else(|_| {
            let actions = self.table.split(&reply);
            // `44` or a sentence would fall apart into columns, and is better refused whole.
            let words = reply.split([' ', '\t', ',', ';']).filter(|word| !word.is_empty());
            let is_list = actions.len() <= words.count();
            actions.into_iter().filter(|_| is_list).map(String::from).collect()
        });
        self.taken_at = view.history().len();
        self.rest.pop_front().unwrap_or(reply)
    }

    /// The next action, if any is left. It is an error if the turn has ended before the plan.
    pub(super) fn go_on(&mut self, view: &dyn AnyView) -> Result<Option<String>, String> {
        let length = view.history().len();
        if length <= std::mem::replace(&mut self.taken_at, length) {
            // Something was taken back.
            self.rest.clear();
        }
        match self.rest.pop_front() {
            Some(spare) if !is_mid_turn(view) || view.winners().is_some() => Err(format!(
                "it answered with more actions than its turn had: '{}' was left over",
                excerpt(&spare)
            )),
            next => Ok(next),
        }
    }
}
