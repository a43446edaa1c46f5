//! The stored games, as the terminal lists them.

use std::ops::ControlFlow;

use parlour_core::{Seat, Winners};
use parlour_sitting::{Glance, Person, Status};
use parlour_store::{Listed, Store, StoreError, Summary};
use serde::Serialize;

use crate::words;

/// A stored game, and how it stands for whoever is at the terminal.
#[derive(Serialize)]
pub struct ListedGame {
    /// The game.
    #[serde(flatten)]
    pub summary: Summary,
    /// How far it has come.
    pub status: Status,
    /// Whether it waits for a move by somebody here.
    pub your_turn: bool,
    /// Whether somebody had help in it.
    pub helped: bool,
    /// Whose turn it is, or the result.
    #[serde(skip)]
    pub standing: String,
}

impl ListedGame {
    fn new(listed: Listed, owner: &Person) -> Self {
        let (glance, summary) = (listed.glance(owner), listed.summary);
        let names = words::names(&summary.players, summary.scores.len());
        let name = |seat: Seat| names.get(seat.index()).map_or("", String::as_str);
        let is_person = |seat: &&Seat| summary.players[seat.index()].opponent.is_none();
        let your_turn =
            glance.as_ref().is_some_and(|it| it.your_turn && it.awaited.iter().all(|seat| is_person(&seat)));
        let standing = match (summary.winners, &glance) {
            (Some(Winners::DRAW), _) => "drawn".to_owned(),
            (Some(winners), _) => {
                format!("{} won", winners.seats().map(name).collect::<Vec<_>>().join(" and "))
            }
            (None, None) => "unfinished".to_owned(),
            (None, Some(Glance { status: Status::Waiting, .. })) => "invitation open".to_owned(),
            (None, Some(Glance { yours, awaited, .. })) => match awaited.first() {
                None => "called off".to_owned(),
                Some(_) if your_turn && yours.iter().filter(is_person).count() == 1 => "your turn".to_owned(),
                Some(&seat) => format!("{}'s turn", name(seat)),
            },
        };
        let unread = if summary.winners.is_some() { Status::Over } else { Status::Playing };
        let is_uncounted = glance.as_ref().is_some_and(|glance| glance.uncounted);
        let (status, helped) = glance.map_or((unread, false), |glance| (glance.status, glance.helped));
        let standing = standing
            + match (is_uncounted && status == Status::Over, helped) {
                (true, _) => ", not in your record",
                (false, true) => ", helped",
                (false, false) => "",
            };
        Self { summary, status, your_turn, helped, standing }
    }

    /// Who plays, the score, and how it stands.
    pub fn description(&self) -> String {
        format!("{}, {}, {}", self.players(), words::score(&self.summary.scores), self.standing)
    }

    pub(crate) fn players(&self) -> String {
        words::names(&self.summary.players, self.summary.scores.len()).join(" v ")
    }
}

/// Which games to list, and in what order. Within each group the latest come first.
#[derive(Clone, Copy, PartialEq, Eq)]
pub enum Order {
    /// All, as one group.
    Latest,
    /// Those in which it is your turn, and then all others.
    YourTurnFirst,
    /// The same, without those that are over.
    Running,
}

/// Shows `visit` up to `limit` games, one at a time.
pub fn each<E: From<StoreError>>(
    store: &mut Store,
    order: Order,
    mut limit: usize,
    mut visit: impl FnMut(ListedGame) -> Result<(), E>,
) -> Result<(), E> {
    let owner = store.owner()?;
    let groups: &[_] = if order == Order::Latest { &[None] } else { &[Some(true), Some(false)] };
    for &your_turn in groups {
        let stopped = store.each_game(order == Order::Running || your_turn == Some(true), |listed| {
            let entry = ListedGame::new(listed, &owner);
            if limit == 0 {
                return ControlFlow::Break(Ok(()));
            }
            if your_turn.is_some_and(|wanted| wanted != entry.your_turn) {
                return ControlFlow::Continue(());
            }
            limit -= 1;
            visit(entry).map_or_else(|error| ControlFlow::Break(Err(error)), ControlFlow::Continue)
        })?;
        stopped.break_value().transpose()?;
    }
    Ok(())
}

/// The games that a menu offers to carry on with.
pub(crate) fn to_continue(store: &mut Store) -> Result<Vec<ListedGame>, StoreError> {
    first(store, Order::Running, 3)
}

pub(crate) fn first(store: &mut Store, order: Order, limit: usize) -> Result<Vec<ListedGame>, StoreError> {
    let mut entries = Vec::new();
    each(store, order, limit, |entry| {
        entries.push(entry);
        Ok(())
    })
    .map(|()| entries)
}
