//! The stored games.

use jiff::Timestamp;
use jiff::tz::TimeZone;
use parlour_sitting::Status;
use parlour_store::GameId;

use super::play::Play;
use super::replay::Replay;
use super::review::ReviewScreen;
use crate::app::{Context, Next, Screen};
use crate::canvas::{Canvas, Chrome, Message, fitted, page};
use crate::form::{Choice, Form, Row};
use crate::input::{Button, Input};
use crate::listing::{self, ListedGame, Order};
use crate::look::WARNING;
use crate::playback::Playback;
use crate::session::Session;
use crate::stored_game::StoredGame;
use crate::{Error, words};

/// `parlour games` lists the older ones.
const MOST_LISTED: usize = 1000;

#[derive(Default)]
pub(crate) struct Games {
    listed: Vec<ListedGame>,
    rows: Vec<Row>,
    form: Form,
    /// The game that the user has been asked whether to delete.
    doomed: Option<GameId>,
    problem: Option<Message>,
}

fn row(entry: &ListedGame, zone: &TimeZone) -> Row {
    let game = &entry.summary;
    let when = Timestamp::from_millisecond(game.updated_ms)
        .map(|time| zone.to_datetime(time).strftime("%b %e %R").to_string());
    let (id, title, players) = (game.id.to_string(), fitted(words::title(&game.game), 13), entry.players());
    let label = format!("{id:>3}  {}  {title}  {players:19}  {}", when.unwrap_or_default(), entry.standing);
    Row::new(label, format!("{}. {}", entry.description(), game.options))
}

impl Games {
    pub(crate) fn new(context: &mut Context) -> Self {
        let mut games = Self::default();
        games.resume(context);
        games
    }

    fn obey(&mut self, input: Input, context: &mut Context) -> Result<Next, Error> {
        if let Some(id) = self.doomed.take() {
            if input == Input::Char('y') {
                context.library.store()?.delete(id)?;
                self.resume(context);
            }
            return Ok(Next::Stay);
        }
        let is_opened = matches!(self.form.input(input, self.rows.len()), Some(Choice::Open(_)));
        let chosen =
            self.listed.get(self.form.chosen).map(|entry| (entry.summary.id, entry.status == Status::Over));
        Ok(match (input, chosen) {
            (Input::Esc, _) => Next::Back,
            (_, Some((id, false))) if is_opened => Play::open(Session::resume(id, &mut context.library)?),
            (_, Some((id, _))) if is_opened || input == Input::Char('p') => {
                let game = StoredGame::load(id, context.library.store()?)?;
                Next::open(Replay::new(Playback::new(&game.sitting.record(), game.viewer())?))
            }
            (Input::Char('v'), Some((id, true))) => {
                let game = StoredGame::load(id, context.library.store()?)?;
                Next::open(ReviewScreen::new(
                    game.sitting.record(),
                    game.viewer(),
                    game.student(),
                    Play::open,
                    context,
                )?)
            }
            (Input::Char('n'), Some((id, true))) => Play::open(Session::resume(id, &mut context.library)?),
            (Input::Char('x'), Some((id, _))) => {
                self.doomed = Some(id);
                Next::Stay
            }
            _ => Next::Stay,
        })
    }
}

impl Screen for Games {
    fn draw(&mut self, canvas: &mut Canvas) {
        let about =
            if self.rows.is_empty() { "No games yet.".to_owned() } else { self.form.about(&self.rows) };
        let question = self
            .doomed
            .map(|id| Message::new(format!("Delete game {id} for good? Press y for yes, or Esc."), WARNING));
        let message = question.or(self.problem.clone()).unwrap_or_else(|| Message::plain(about));
        let is_over = self.listed.get(self.form.chosen).map(|entry| entry.status == Status::Over);
        let keys = &Button::offered([
            (is_over.is_some(), Button::CHOOSE),
            (is_over == Some(false), Button::new("Enter", "Continue")),
            (is_over == Some(false), Button::new("p", "Replay")),
            (is_over == Some(true), Button::new("Enter", "Replay")),
            (is_over == Some(true), Button::new("v", "Review")),
            (is_over == Some(true), Button::new("n", "Open")),
            (is_over.is_some(), Button::new("x", "Delete")),
            (true, Button::BACK),
        ]);
        let area = canvas.chrome(&Chrome { title: "Past games", message, keys, ..Chrome::default() });
        self.form.draw(canvas, page(area, 100), &self.rows);
    }

    fn input(&mut self, input: Input, context: &mut Context) -> Next {
        if input.is_passive() {
            self.form.input(input, self.rows.len());
            return Next::Stay;
        }
        Next::or_tell(self.obey(input, context), &mut self.problem)
    }

    fn resume(&mut self, context: &mut Context) {
        let chosen = self.listed.get(self.form.chosen).map(|entry| entry.summary.id);
        let listed = context
            .library
            .store()
            .and_then(|store| listing::first(store, Order::YourTurnFirst, MOST_LISTED));
        self.problem = listed.as_ref().err().map(Message::refusal);
        self.listed = listed.unwrap_or_default();
        let zone = TimeZone::system();
        self.rows = self.listed.iter().map(|entry| row(entry, &zone)).collect();
        let place = self.listed.iter().position(|entry| Some(entry.summary.id) == chosen);
        self.form.chosen = place.unwrap_or(self.form.chosen);
    }
}
