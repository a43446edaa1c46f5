//! One game among people: who sits where, what was agreed, the clocks, and who may see what.
//!
//! A [`Sitting`] is a plain value, with no I/O, threads or clock of its own. It is handed who, which
//! [`Command`] and what time it is, and either changes or gives a [`Refusal`]. Each person gets the [`State`]
//! that they may see. An [`OpenTable`] is the loop around it, which the terminal, the server and the browser's
//! worker all drive.
//!
//! ```
//! use parlour_sitting::{Command, Holder, NewSeat, NewTable, Person, Refusal};
//!
//! let [host, guest] = ["host", "guest"].map(|name| Person::new(Holder::new(name)));
//! let seats = vec![NewSeat::Here { name: None }, NewSeat::Invited];
//! let mut sitting = NewTable::new("four", seats).begin(&host, 1, 0)?;
//! sitting.apply(&guest, Command::Sit { name: None, seat: None }, 0)?;
//! sitting.apply(&host, Command::act("4"), 1_000)?;
//! assert!(matches!(sitting.apply(&guest, Command::Hint, 2_000), Err(Refusal::HintsOff)));
//! assert!(sitting.glance(&guest).your_turn);
//! # Ok::<(), Refusal>(())
//! ```

mod by_link;
mod calls;
mod clock;
mod command;
mod courtesy;
mod disclosure;
mod glance;
mod notebook;
mod open_table;
mod person;
mod play;
mod portable;
mod refusal;
mod rematch;
mod seats;
mod setup;
mod sitting;
mod solo_result;
mod standings;
mod state;
mod student;
mod takeback;
mod terms;

pub use calls::{Call, Reason};
pub use clock::{Millis, TimeControl};
pub use command::{Command, Effect};
pub use disclosure::{Curtain, Screen};
pub use glance::{Glance, Status};
pub use notebook::{DueMistake, Errors, Mistake, NotebookPage, Practice, Trend};
pub use open_table::{ComputersTurn, Decision, Envelope, News, OpenTable, Step};
pub use person::{Holder, Person};
pub use portable::{GameCopy, ImportEffect, Placement, PortableTerms, record_id};
pub use refusal::{Refusal, RefusalKind};
pub use setup::{NewSeat, NewTable, PLAYERS_OPTION, USUAL_OPPONENT, check_length};
pub use sitting::Sitting;
pub use solo_result::{DatedResult, SoloResult};
pub use standings::{Standing, Standings};
pub use state::{Clocks, Occupant, State, You};
pub use student::Student;
pub use takeback::Takeback;
pub use terms::{Declined, Engines, Gift, Offer, Reaction, RematchOffer, Request, Series, Settings, Terms};
