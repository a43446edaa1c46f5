//! The stored games.

use jiff::Timestamp;
use jiff::tz::TimeZone;
use parlour_store::{GameId, Summary};

use super::play::Play;
use super::replay::Replay;
use super::review::ReviewScreen;
use crate::app::{Context, Next, Screen};
use crate::canvas::{Canvas, Chrome, Message, fitted, page};
use crate::form::{Choice, Form, Row};
use crate::input::{Button, Input};
use crate::session::Session;
use crate::{Error, words};

/// `parlour games` lists the older ones.
const MOST_LISTED: usize = 1000;

pub(crate) struct Games {
    listed: Vec<Summary>,
    rows: Vec<Row>,
    form: Form,
    problem: Option<Message>,
}

pub(super) fn resumed(id: GameId, context: &mut Context) -> Result<Next, Error> {
    Ok(Next::open(Play::new(Session::resume(id, &mut context.library)?)))
}

fn row(game: &Summary, zone: &TimeZone) -> Row {
    let (players, standing) = words::standing(game);
    let when = Timestamp::from_millisecond(game.updated_ms)
        .map(|time| zone.to_datetime(time).strftime("%b %e %R").to_string());
    let (id, title) = (game.id.to_string(), fitted(words::title(&game.game), 13));
    let label =
        format!("{id:>3}  {}  {title}  {}  {standing}", when.unwrap_or_default(), fitted(&players, 21));
    Row::new(label, format!("{players}. {}", game.options))
}

impl Games {
    pub(crate) fn new(context: &mut Context) -> Self {
        let mut games = Self { listed: Vec::new(), rows: Vec::new(), form: Form::default(), problem: None };
        games.resume(context);
        games
    }

    fn open(game: &Summary, input: Input, context: &mut Context) -> Result<Next, Error> {
        match input {
            Input::Enter if game.winners.is_none() => resumed(game.id, context),
            Input::Enter | Input::Char('p') => {
                Ok(Next::open(Replay::new(&context.library.store()?.record(game.id)?)?))
            }
            Input::Char('v') if game.winners.is_some() => {
                Ok(Next::open(ReviewScreen::new(context.library.store()?.record(game.id)?, context)?))
            }
            _ => Ok(Next::Stay),
        }
    }
}

impl Screen for Games {
    fn draw(&mut self, canvas: &mut Canvas) {
        let about =
            if self.rows.is_empty() { "No games yet.".to_owned() } else { self.form.about(&self.rows) };
        let message = self.problem.clone().unwrap_or_else(|| Message::plain(about));
        let keys: &[_] = match self.listed.get(self.form.chosen).map(|game| game.winners) {
            None => &[Button::BACK],
            Some(None) => {
                &[Button::CHOOSE, Button::new("Enter", "Continue"), Button::new("p", "Replay"), Button::BACK]
            }
            Some(_) => {
                &[Button::CHOOSE, Button::new("Enter", "Replay"), Button::new("v", "Review"), Button::BACK]
            }
        };
        let area = canvas.chrome(&Chrome { title: "Past games", message, keys, ..Chrome::default() });
        self.form.draw(canvas, page(area, 100), &self.rows);
    }

    fn input(&mut self, input: Input, context: &mut Context) -> Next {
        let input = if let Some(Choice::Open(_)) = self.form.input(input, self.rows.len()) {
            Input::Enter
        } else {
            input
        };
        match self.listed.get(self.form.chosen) {
            _ if input == Input::Esc => Next::Back,
            Some(game) if !input.is_passive() => {
                Next::or_tell(Self::open(game, input, context), &mut self.problem)
            }
            _ => Next::Stay,
        }
    }

    fn resume(&mut self, context: &mut Context) {
        let chosen = self.listed.get(self.form.chosen).map(|game| game.id);
        let listed = context.library.store().and_then(|store| store.games(MOST_LISTED));
        self.problem = listed.as_ref().err().map(Message::refusal);
        self.listed = listed.unwrap_or_default();
        let zone = TimeZone::system();
        self.rows = self.listed.iter().map(|game| row(game, &zone)).collect();
        self.form.chosen = self.listed.iter().position(|game| Some(game.id) == chosen).unwrap_or(0);
    }
}
