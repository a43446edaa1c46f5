//! The first screen.

use parlour_catalog::AnyGame;
use parlour_core::{Game, Options};
use parlour_four::Four;
use parlour_store::Summary;

use super::colours::Colours;
use super::games::{Games, resumed};
use super::help::Help;
use super::new_game::NewGame;
use super::showcase;
use super::simulate::Simulate;
use crate::app::{Context, Next, Screen};
use crate::canvas::{Canvas, Chrome, Message};
use crate::form::{Choice, Form, Row};
use crate::input::{Button, Input};
use crate::look::WARNING;
use crate::tableau::Tableau;
use crate::{boards, words};

#[derive(Clone)]
enum Item {
    Continue(Box<Summary>),
    Game(&'static dyn AnyGame),
    PastGames,
    Simulate,
    Colours,
    Quit,
}

impl Item {
    fn row(&self) -> Row {
        match self {
            Self::Continue(game) => {
                let (players, standing) = words::standing(game);
                Row::new("Continue", format!("{}, {players}. {standing}.", words::title(&game.game)))
            }
            Self::Game(game) => Row::new(game.title(), boards::drawing(game.name()).blurb()),
            Self::PastGames => Row::new("Past games", "Carry on with a game, replay it or review it."),
            Self::Simulate => {
                Row::new("Simulate", "Play many random games: has the first player an advantage?")
            }
            Self::Colours => {
                Row::new("Colours", "The players' and the board's colours, motion, and ASCII only.")
            }
            Self::Quit => Row::new("Quit", "Every game is saved as it is played."),
        }
    }

    /// Items of one group stand together.
    fn group(&self) -> u8 {
        match self {
            Self::Continue(_) => 0,
            Self::Game(_) => 1,
            Self::PastGames | Self::Simulate => 3,
            Self::Colours | Self::Quit => 4,
        }
    }

    fn game(&self) -> Option<&'static dyn AnyGame> {
        match self {
            Self::Continue(game) => parlour_catalog::game(&game.game).ok(),
            Self::Game(game) => Some(*game),
            _ => None,
        }
    }
}

pub(crate) struct Menu {
    items: Vec<Item>,
    form: Form,
    /// The game that is pictured.
    sample: Option<(&'static dyn AnyGame, Tableau)>,
    message: Option<Message>,
}

impl Menu {
    pub(crate) fn new(context: &mut Context) -> Self {
        let mut menu = Self { items: Vec::new(), form: Form::default(), sample: None, message: None };
        menu.resume(context);
        menu
    }

    fn refresh_sample(&mut self) {
        let pictured = self.sample.as_ref().map(|(game, _)| game.name());
        if let Some(game) = self.items[self.form.chosen].game().filter(|game| Some(game.name()) != pictured) {
            self.sample = showcase::sample(game.name(), &Options::default()).map(|sample| (game, sample));
        }
    }

    fn open(&mut self, context: &mut Context) -> Next {
        match &self.items[self.form.chosen] {
            Item::Continue(game) => resumed(game.id, context).unwrap_or_else(|error| {
                self.message = Some(Message::refusal(error));
                Next::Stay
            }),
            Item::Game(game) => Next::open(NewGame::new(*game, context)),
            Item::PastGames => Next::open(Games::new(context)),
            Item::Simulate => parlour_catalog::game(Four::NAME)
                .map_or(Next::Stay, |game| Next::open(Simulate::new(game, context))),
            Item::Colours => Next::open(Colours::new()),
            Item::Quit => Next::Back,
        }
    }
}

impl Screen for Menu {
    fn draw(&mut self, canvas: &mut Canvas) {
        let is_apart = |index: usize| index > 0 && self.items[index].group() != self.items[index - 1].group();
        let rows: Vec<_> =
            self.items.iter().enumerate().map(|(index, item)| item.row().apart(is_apart(index))).collect();
        let message = self.message.clone().unwrap_or_else(|| Message::plain(self.form.about(&rows)));
        let keys = &[
            Button::CHOOSE,
            Button::new("Enter", "Open"),
            Button::new("?", "Rules"),
            Button::new("Esc", "Quit"),
        ];
        let area = canvas.chrome(&Chrome { message, keys, ..Chrome::default() });
        let area = showcase::draw(canvas, area, self.sample.as_mut().map(|(_, sample)| sample));
        self.form.draw(canvas, area, &rows);
    }

    fn input(&mut self, input: Input, context: &mut Context) -> Next {
        if !input.is_passive() {
            self.message = None;
        }
        let choice = self.form.input(input, self.items.len());
        self.refresh_sample();
        match (choice, input, &self.sample) {
            (Some(Choice::Open(_)), ..) => self.open(context),
            (_, Input::Char('?'), Some((game, sample))) => {
                Next::open(Help::new(game.name(), &[sample.drawing().keys()]).at_rules())
            }
            (_, Input::Esc, _) => Next::Back,
            _ => Next::Stay,
        }
    }

    fn resume(&mut self, context: &mut Context) {
        let running = context.library.read(|store| store.running_games(1)).unwrap_or_default();
        let latest = running.into_iter().map(|game| Item::Continue(Box::new(game)));
        let games = parlour_catalog::games().iter().map(|game| Item::Game(*game));
        let chosen = self.items.get(self.form.chosen).map(|item| item.row().about);
        self.items =
            latest.chain(games).chain([Item::PastGames, Item::Simulate, Item::Colours, Item::Quit]).collect();
        self.form.chosen = self.items.iter().position(|item| Some(item.row().about) == chosen).unwrap_or(0);
        self.message =
            context.library.warning().map(|warning| Message::new(words::sentence(warning), WARNING));
        self.refresh_sample();
    }
}
