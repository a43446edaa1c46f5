//! Computer opponents.

use std::error::Error;
use std::sync::Arc;
use std::sync::atomic::{AtomicBool, Ordering};
use std::time::Duration;

use web_time::Instant;

use crate::{Game, Rng, View};

/// An opponent. It sees only its view, so it cannot cheat.
pub trait Bot<G: Game>: Send {
    /// Picks one of `view.legal`, which is never empty. A turn of several actions is several calls, and a
    /// takeback may come between any two.
    fn choose(&mut self, view: &View<G>, thinking: &mut Thinking) -> G::Action;

    /// Something to tell the players about the last choice, such as that it was not made in the usual way.
    fn remark(&mut self) -> Option<String> {
        None
    }

    /// Gives it `nodes` for each turn in place of its own budget, and says whether it has one.
    fn set_nodes(&mut self, _nodes: u64) -> bool {
        false
    }

    /// Gives it the weights in this file in place of its own, or says why it cannot take them.
    fn set_weights(&mut self, _file: &[u8]) -> Result<(), Box<dyn Error + Send + Sync>> {
        Err(NoWeights.into())
    }
}

/// Why a bot that has learnt nothing takes no weights.
#[derive(Clone, Copy, Debug, thiserror::Error)]
#[error("this opponent plays without weights")]
pub struct NoWeights;

/// A kind of opponent that a game offers by name.
#[non_exhaustive]
pub struct Opponent<G: Game> {
    /// The name on the command line and in records.
    pub name: &'static str,
    /// How it plays, in a few words.
    pub about: &'static str,
    /// Makes one for a new game.
    pub build: fn() -> Box<dyn Bot<G>>,
    /// Whether menus offer it.
    pub listed: bool,
}

impl<G: Game> Opponent<G> {
    /// Describes an opponent.
    pub const fn new(name: &'static str, about: &'static str, build: fn() -> Box<dyn Bot<G>>) -> Self {
        Self { name, about, build, listed: true }
    }

    /// Keeps it out of menus: a yardstick that plays only when it is asked for by name.
    #[must_use]
    pub const fn unlisted(self) -> Self {
        Self { listed: false, ..self }
    }
}

/// Plays any legal action.
#[derive(Clone, Copy, Debug, Default)]
pub struct RandomBot;

impl<G: Game> Bot<G> for RandomBot {
    fn choose(&mut self, view: &View<G>, thinking: &mut Thinking) -> G::Action {
        thinking.rng.pick(&view.legal)
    }
}

/// A flag that one thread raises to cut short another's work. Clones share it.
#[derive(Clone, Debug, Default)]
pub struct Stop(Arc<AtomicBool>);

impl Stop {
    /// Asks for the work to end as soon as it can.
    pub fn raise(&self) {
        self.0.store(true, Ordering::Relaxed);
    }

    /// Whether the flag has been raised.
    #[inline]
    pub fn is_raised(&self) -> bool {
        self.0.load(Ordering::Relaxed)
    }

    /// The flag itself, for code that knows nothing of this crate.
    pub fn flag(&self) -> Arc<AtomicBool> {
        Arc::clone(&self.0)
    }
}

/// What a bot gets for one decision, beside its view.
#[derive(Clone, Debug)]
#[non_exhaustive]
pub struct Thinking {
    /// The bot's own random numbers.
    pub rng: Rng,
    /// When the whole turn must be over. Without one, a bot searches to its node budget and so repeats exactly.
    pub deadline: Option<Instant>,
    /// Raised when any legal answer is wanted at once.
    pub stop: Stop,
}

impl Thinking {
    /// Thinking to the bot's own node budget.
    pub fn new(rng: Rng) -> Self {
        Self { rng, deadline: None, stop: Stop::default() }
    }

    /// Thinking until `deadline`, in place of the node budget.
    #[must_use]
    pub fn until(self, deadline: Option<Instant>) -> Self {
        Self { deadline, ..self }
    }

    /// Thinking that `stop` cuts short.
    #[must_use]
    pub fn stopped_by(self, stop: &Stop) -> Self {
        Self { stop: stop.clone(), ..self }
    }

    /// What is left of the turn's time, if it has a limit.
    pub fn time_left(&self) -> Option<Duration> {
        self.deadline.map(|deadline| deadline.saturating_duration_since(Instant::now()))
    }
}
