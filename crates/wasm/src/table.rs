//! The other end of a table's socket. Like the server's, it stores each change before the page sees it.

use parlour_api::{Code, Decision, Incoming, News, Order, Outgoing, Problem, Unreadable, Visitor, to_json};
use parlour_sitting::{Curtain, Millis, Sitting};
use serde::{Deserialize, Serialize};

use crate::shelf::{Shelf, Stored, now, visitor};
use crate::{computer, page};

/// What the table waits for, beside the page's messages.
#[derive(Serialize)]
struct Wait {
    /// For its computer. The same question goes on being thought about; another, or none, stops that.
    question: Option<String>,
    /// The least time before the computer's answer.
    pace_ms: Millis,
    /// The time until a flag falls.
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
    visitor: Visitor,
    curtain: Curtain,
}

fn send(message: &Outgoing) {
    page::tell(&to_json(message));
}

pub(crate) async fn attend(id: String) -> Result<(), Problem> {
    let mut room = Room { stored: Stored::load(&id).await?, visitor: visitor(), curtain: Curtain::Down };
    loop {
        let sitting = &room.stored.table.sitting;
        let wait = Wait {
            question: computer::question(sitting),
            pace_ms: sitting.terms().settings().pace_ms,
            alarm_ms: sitting.deadline().map(|deadline| deadline.saturating_sub(now())),
        };
        let event = page::ask("next", [wait]).await?;
        match room.handle(event).await {
            Err(problem) if problem.code == Code::Stale => room.catch_up().await?,
            handled => handled?,
        }
    }
}

impl Room {
    async fn handle(&mut self, event: Event) -> Result<(), Problem> {
        match event {
            Event::Message(text) => match Incoming::parse(&text) {
                Ok(Incoming::Hello { curtain, .. }) => self.greet(curtain == Some(true)),
                Ok(Incoming::Ping { .. }) => send(&Outgoing::Pong),
                Ok(Incoming::Order(order)) => {
                    let result = self.obey(&order).await.map(|()| self.stored.table.seq);
                    send(&Outgoing::answer(order.id, result));
                }
                Err(Unreadable { id: Some(id), problem }) => send(&Outgoing::Refused { id, problem }),
                Err(Unreadable { id: None, problem }) => return Err(problem),
            },
            Event::Decision(Decision { action, remark }) => {
                let mut sitting = self.stored.table.sitting.clone();
                sitting.play_for_computer(action, now());
                self.commit(sitting, remark.as_deref()).await?;
            }
            Event::Alarm => self.let_flag_fall().await?,
            Event::Changed => self.catch_up().await?,
        }
        Ok(())
    }

    fn greet(&mut self, has_curtain: bool) {
        self.curtain = if has_curtain { Curtain::Down } else { Curtain::LeftToClient };
        self.show(News::default());
        send(&Outgoing::Presence {
            connected: self.stored.table.sitting.seats_of(&self.visitor.person),
            watchers: 0,
        });
    }

    async fn obey(&mut self, order: &Order) -> Result<(), Problem> {
        self.catch_up().await?;
        let curtain = self.curtain;
        match self.stored.table.obey(&Shelf, &self.visitor, order, &mut self.curtain).await? {
            Some(sitting) => self.commit(sitting, None).await?,
            None if self.curtain != curtain => self.show(self.stored.table.no_news()),
            None => {}
        }
        Ok(())
    }

    async fn commit(&mut self, sitting: Sitting, remark: Option<&str>) -> Result<(), Problem> {
        let events_from = self.stored.commit(sitting).await?;
        self.show(News { events_from, remark });
        Ok(())
    }

    async fn let_flag_fall(&mut self) -> Result<(), Problem> {
        if let Some(events_from) = self.stored.let_flag_fall().await? {
            self.show(News { events_from, remark: None });
        }
        Ok(())
    }

    async fn catch_up(&mut self) -> Result<(), Problem> {
        let mut stored = Stored::load(&self.stored.table.id).await?;
        if stored.table.seq != self.stored.table.seq {
            let news = stored.table.succeed(&self.stored.table);
            self.stored = stored;
            self.show(news);
        }
        Ok(())
    }

    fn show(&mut self, news: News) {
        send(&self.stored.table.state(&self.visitor, &mut self.curtain, news, now()));
    }
}
