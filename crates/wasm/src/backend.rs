//! A worker as the backend of the routes that it shares with the server.

use jiff::civil::Date;
use parlour_api::{Backend, Problem, Thought, Visitor, Work};
use parlour_core::Stop;
use parlour_sitting::{Command, Envelope, Sitting};

use crate::storage::{BrowserStore, Stored};

pub(crate) struct Site {
    today: Date,
}

impl Site {
    pub(crate) fn on(today: Date) -> Self {
        Self { today }
    }
}

impl Backend for Site {
    type GameStore = BrowserStore;

    fn store(&self) -> &BrowserStore {
        &BrowserStore
    }

    fn today(&self) -> Date {
        self.today
    }

    fn seed(&self) -> Option<u64> {
        None
    }

    async fn look(&self, id: &str, _: &Visitor) -> Result<(Sitting, u32), Problem> {
        let table = Stored::load(id).await?.table;
        Ok((table.sitting().clone(), table.seq()))
    }

    async fn command(
        &self,
        id: &str,
        visitor: &Visitor,
        command: Command,
    ) -> Result<(Sitting, Option<String>), Problem> {
        let mut stored = Stored::load(id).await?;
        stored.table.handle_command(&visitor.person, command, Envelope::default());
        stored.drive(|_, _| {}).await.map(|made| (stored.table.sitting().clone(), made))
    }

    /// This worker has nothing else to do, and is ended if its answer is no longer wanted.
    fn think<T: Send + 'static>(
        &self,
        _: Work,
        job: impl FnOnce(&Stop) -> Result<T, Problem> + Send + 'static,
    ) -> Thought<T> {
        Box::pin(std::future::ready(job(&Stop::default())))
    }
}
