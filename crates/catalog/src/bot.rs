//! A bot of any game, and its clock.

use std::time::Duration;

use parlour_core::{Bot, Game, NoWeights, Thinking};
use thiserror::Error;
use web_time::Instant;

use crate::AnyView;

/// Why a bot could not give an action. It loses the game.
#[derive(Clone, Debug, PartialEq, Eq, Error)]
#[error("{0}")]
pub struct Forfeit(String);

impl Forfeit {
    /// A forfeit for `reason`, in plain words.
    pub fn new(reason: impl Into<String>) -> Self {
        Self(reason.into())
    }
}

/// A built-in opponent or an outside program, in one seat of one game.
pub trait AnyBot: Send {
    /// Gets ready, off the clock. It is called before every choice, and should be quick after the first.
    fn prepare(&mut self, _thinking: &Thinking) -> Result<(), Forfeit> {
        Ok(())
    }

    /// The notation of the action to play.
    fn choose(&mut self, view: &dyn AnyView, thinking: &mut Thinking) -> Result<String, Forfeit>;

    /// See [`Bot::remark`].
    fn remark(&mut self) -> Option<String> {
        None
    }

    /// See [`Bot::set_weights`].
    fn set_weights(&mut self, _file: &[u8]) -> Result<(), Box<dyn std::error::Error + Send + Sync>> {
        Err(NoWeights.into())
    }

    /// The game is over, and this is the bot's last view of it.
    fn finish(&mut self, _view: &dyn AnyView) {}
}

pub(crate) struct Typed<G: Game>(pub(crate) Box<dyn Bot<G>>);

impl<G: Game> AnyBot for Typed<G> {
    fn choose(&mut self, view: &dyn AnyView, thinking: &mut Thinking) -> Result<String, Forfeit> {
        match view.typed::<G>() {
            Some(view) if !view.legal.is_empty() => Ok(self.0.choose(view, thinking).to_string()),
            _ => Err(Forfeit::new(format!("it was asked to move, but not in its turn of {}", G::TITLE))),
        }
    }

    fn remark(&mut self) -> Option<String> {
        self.0.remark()
    }

    fn set_weights(&mut self, file: &[u8]) -> Result<(), Box<dyn std::error::Error + Send + Sync>> {
        self.0.set_weights(file)
    }
}

/// A bot with a clock that runs over all the actions of a turn.
pub struct Computer {
    bot: Box<dyn AnyBot>,
    movetime: Option<Duration>,
    turn_time: Duration,
    last_remark: Option<String>,
    told: Option<String>,
}

impl Computer {
    /// A bot that searches to its own node budget.
    pub fn new(bot: Box<dyn AnyBot>) -> Self {
        Self { bot, movetime: None, turn_time: Duration::ZERO, last_remark: None, told: None }
    }

    /// Caps the thinking for one whole turn, in place of the node budget.
    #[must_use]
    pub fn with_movetime(self, movetime: Option<Duration>) -> Self {
        Self { movetime, ..self }
    }

    /// The bot's next action. It needs nothing of the table, so it can run on another thread.
    pub fn decide(&mut self, view: &dyn AnyView, thinking: Thinking) -> Result<String, Forfeit> {
        let last_decision = view.history().last_decision();
        if last_decision.is_none_or(|event| event.owner != view.seat()) {
            self.turn_time = Duration::ZERO;
        }
        self.bot.prepare(&thinking)?;
        let start = Instant::now();
        let deadline = self.movetime.map(|movetime| start + movetime.saturating_sub(self.turn_time));
        let action = self.bot.choose(view, &mut thinking.until(deadline));
        self.turn_time += start.elapsed();
        self.last_remark = self.bot.remark();
        action
    }

    /// How long the bot has thought in its latest turn.
    pub fn turn_time(&self) -> Duration {
        self.turn_time
    }

    /// The bot's [remark](AnyBot::remark) on its last choice.
    pub fn last_remark(&self) -> Option<&str> {
        self.last_remark.as_deref()
    }

    /// The same, unless it has been given before: people need to hear it only once.
    pub fn remark(&mut self) -> Option<String> {
        let new = self.last_remark.clone().filter(|remark| self.told.as_ref() != Some(remark))?;
        Some(self.told.insert(new).clone())
    }

    /// See [`AnyBot::finish`].
    pub fn finish(&mut self, view: &dyn AnyView) {
        self.bot.finish(view);
    }
}
