//! Sittings in the store.

use std::cmp::Reverse;
use std::sync::Arc;
use std::time::{Duration, UNIX_EPOCH};

use parlour_catalog::Adaptive;
use parlour_coach::Player;
use parlour_core::{Options, Participant, Seat, Winners};
use parlour_store::{Bookmark, GameId, Resumed, Room, RoomChange, Store, StoreError, Summary};
use serde::Serialize;

use super::{Sitting, Status, Terms};
use crate::identity::{Holder, Visitor};
use crate::limits::LISTED_TABLES;
use crate::message::to_json;
use crate::problem::Problem;
use crate::storage::Storage;

/// A game begun in the terminal has no link. Owners open it by this prefix and its number.
pub(crate) const TERMINAL_PREFIX: &str = "local-";

impl Sitting {
    pub(crate) fn load(store: &mut Store, id: &str) -> Result<(Self, Bookmark), Problem> {
        let room = match id.strip_prefix(TERMINAL_PREFIX).and_then(|number| number.parse().ok()) {
            Some(number) => store.terminal_room(number)?,
            None => store.room(id)?,
        };
        // Only one spelling may open a game, or it would have two rooms.
        let room = room.filter(|room| table_id(room) == id).ok_or_else(Problem::no_such_table)?;
        let Resumed { table, players, bookmark, .. } = store.resume(room.summary.id)?;
        let mut sitting = Self::adopt(table, players, &Holder::owners());
        if let Some(terms) = stored_terms(&room)? {
            sitting.terms = terms;
        }
        Ok((sitting, bookmark))
    }

    /// Stores a new table, with `adaptive` fitted to the visitor and the result to count in their record.
    pub(crate) async fn store(
        mut self,
        id: &str,
        visitor: &Visitor,
        storage: &Storage,
    ) -> Result<GameId, Problem> {
        let (player, game) = (visitor.player()?, self.table.game_name());
        for opponent in self.players.iter_mut().filter_map(|player| player.opponent.as_mut()) {
            if Adaptive::named(opponent).is_some() {
                let player = player.clone();
                *opponent =
                    storage.search(move |store| Ok(player.opponent(store, game, Adaptive::NAME)?)).await?;
            }
        }
        let number = storage.save(self.creation(id)).await?.id();
        // Unclaimed, a game of one person against computers would count for the terminal's player.
        if self.people().count() == 1 {
            let counts =
                self.status() == Status::Playing && self.table.open_history().last_decision().is_none();
            let claim = move |store: &mut Store| {
                if counts { Ok(player.claim(store, number)?) } else { Ok(Player::disown(store, number)?) }
            };
            storage.write(claim).await?;
        }
        Ok(number)
    }

    fn creation(&self, id: &str) -> RoomChange {
        self.with_seating(RoomChange::create(id, Arc::clone(&self.table), to_json(&self.terms)))
    }

    pub(crate) fn change_from(&self, before: &Self, bookmark: Bookmark) -> RoomChange {
        let change = RoomChange::update(bookmark, Arc::clone(&self.table), to_json(&self.terms));
        if self.terms.holders == before.terms.holders { change } else { self.with_seating(change) }
    }

    fn with_seating(&self, change: RoomChange) -> RoomChange {
        change.seating(
            self.players.clone(),
            self.terms.members().map(|member| member.as_str().to_owned()).collect(),
        )
    }
}

fn table_id(room: &Room) -> String {
    room.code.clone().unwrap_or_else(|| format!("{TERMINAL_PREFIX}{}", room.summary.id))
}

fn stored_terms(room: &Room) -> Result<Option<Terms>, StoreError> {
    let damaged = |reason| StoreError::DamagedGame { id: room.summary.id, reason };
    let terms = room.state.as_deref().map(serde_json::from_str::<Terms>).transpose();
    match terms.map_err(|error| damaged(error.to_string()))? {
        Some(terms) if terms.holders.len() != room.summary.players.len() => {
            Err(damaged("its seats and its players differ in number".to_owned()))
        }
        terms => Ok(terms),
    }
}

/// A line in the list of past games.
#[derive(Serialize)]
pub(crate) struct Listed {
    pub(crate) id: String,
    pub(crate) game: String,
    pub(crate) options: Options,
    players: Vec<Participant>,
    pub(crate) yours: Vec<Seat>,
    scores: Vec<i32>,
    pub(crate) winners: Option<Winners>,
    started_ms: i64,
    updated_ms: i64,
}

impl Listed {
    pub(crate) fn all_of(visitor: &Visitor, store: &mut Store) -> Result<Vec<Self>, Problem> {
        let mut rooms = store.rooms_of(visitor.key()?.as_str(), LISTED_TABLES)?;
        if visitor.owner {
            rooms.extend(store.rooms_of(Holder::owners().as_str(), LISTED_TABLES)?);
            rooms.extend(store.terminal_rooms(LISTED_TABLES)?);
            rooms.sort_by_key(|room| Reverse((room.summary.updated_ms, room.summary.id)));
            rooms.truncate(LISTED_TABLES as usize);
        }
        Ok(rooms.into_iter().filter_map(|room| Self::new(room, visitor)).collect())
    }

    /// The time since the game last changed.
    pub(crate) fn age(&self) -> Duration {
        (UNIX_EPOCH + Duration::from_millis(self.updated_ms.max(0) as u64)).elapsed().unwrap_or_default()
    }

    /// `None` for a damaged game, and for one that was reset before its end.
    fn new(room: Room, visitor: &Visitor) -> Option<Self> {
        let (id, terms) = (table_id(&room), stored_terms(&room).ok()?);
        let Summary { game, options, players, scores, winners, started_ms, updated_ms, .. } = room.summary;
        let terms = terms.unwrap_or_else(|| Terms::adopting(&game, &players, &Holder::owners()));
        let yours = terms.seats_of(visitor);
        (winners.is_some() || terms.rematch.is_none()).then_some(Self {
            id,
            game,
            options,
            players,
            yours,
            scores,
            winners,
            started_ms,
            updated_ms,
        })
    }
}
