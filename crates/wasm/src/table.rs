//! The other end of a table's socket, which drives the sitting's loop with the page's events.

use parlour_api::{Client, Incoming, Order, Outgoing, Problem, Unreadable, to_json};
use parlour_sitting::{Decision, Millis, News, OpenTable};
use serde::{Deserialize, Serialize};

use crate::storage::{Stored, now, visitor};
use crate::{computer, page};

/// What the table waits for, beside the page's messages.
#[derive(Serialize)]
struct Wait {
    /// For its computer. The same question goes on being thought about; another, or none, stops that.
    question: Option<String>,
    alarm_ms: Option<Millis>,
}

#[derive(Deserialize)]
#[serde(rename_all = "lowercase")]
enum Event {
    Message(String),
    Decision(Decision),
    Alarm,
    /// Another tab, or a route, has stored this table.
    Changed,
}

struct Room {
    stored: Stored,
    client: Client,
}

fn send(message: &Outgoing) {
    page::tell(&to_json(message));
}

pub(crate) async fn attend(id: String) -> Result<(), Problem> {
    let mut room = Room { stored: Stored::load(&id).await?, client: Client::new(visitor(), &id, true) };
    room.stored.table.handle_presence(vec![visitor().person]);
    loop {
        let table = &mut room.stored.table;
        let wait = Wait { question: computer::question(table), alarm_ms: table.poll_timeout(now()) };
        match page::ask("next", [wait]).await? {
            Event::Message(text) => room.read(&id, &text).await?,
            Event::Decision(decision) => table.handle_decision(decision),
            Event::Alarm => {}
            Event::Changed => room.stored.catch_up().await?,
        }
        if let Err(problem) = room.drive().await {
            send(&Outgoing::Trouble(problem));
        }
    }
}

impl Room {
    async fn read(&mut self, id: &str, text: &str) -> Result<(), Problem> {
        match Incoming::parse(text) {
            Ok(Incoming::Hello { curtain, .. }) => {
                self.client = Client::new(visitor(), id, curtain == Some(true));
                send(&self.client.state(&self.stored.table, &News::default(), now()));
                send(&Outgoing::Presence { connected: self.stored.table.connected().to_vec(), watchers: 0 });
            }
            Ok(Incoming::Ping { .. }) => send(&Outgoing::Pong),
            Ok(Incoming::Order(order)) => {
                let result = self.obey(&order).await.map(|()| self.stored.table.seq());
                send(&Outgoing::answer(order.id, result));
            }
            Err(Unreadable { id: Some(id), problem }) => send(&Outgoing::Refused { id, problem }),
            Err(Unreadable { id: None, problem }) => return Err(problem),
        }
        Ok(())
    }

    async fn obey(&mut self, order: &Order) -> Result<(), Problem> {
        let table = &mut self.stored.table;
        match self.client.command(order)? {
            Some((command, envelope)) => table.handle_command(&self.client.visitor.person, command, envelope),
            None => send(&self.client.state(table, &table.no_news(), now())),
        }
        self.drive().await
    }

    async fn drive(&mut self) -> Result<(), Problem> {
        let show = |table: &OpenTable, news: &News| send(&self.client.state(table, news, now()));
        self.stored.drive(show).await.map(drop)
    }
}
