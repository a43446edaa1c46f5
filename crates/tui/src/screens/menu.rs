//! The first screen.

use std::time::Instant;

use parlour_catalog::AnyGame;
use parlour_core::Options;
use parlour_store::GameId;

use super::analysis::AnalysisBoard;
use super::colours::Colours;
use super::games::Games;
use super::help::Help;
use super::new_game::NewGame;
use super::play::Play;
use super::puzzles::Puzzles;
use super::record::PlayerRecord;
use super::showcase;
use super::simulate::Simulate;
use crate::app::{Context, Next, Screen};
use crate::board_view::BoardView;
use crate::canvas::{Canvas, Chrome, Message};
use crate::form::{Choice, Form, Row};
use crate::input::{Button, Input};
use crate::session::Session;
use crate::{Error, boards, listing};

#[derive(Clone, Copy, PartialEq, Eq)]
enum Item {
    Continue(GameId, &'static str),
    Game(&'static str),
    Puzzles,
    Analysis,
    Simulate,
    PastGames,
    Record,
    Colours,
    Quit,
}

/// What follows the games, in groups.
const OTHER_ITEMS: &[&[(Item, &str, &str)]] = &[
    &[
        (Item::Puzzles, "Puzzles", "Find the winning move: a daily puzzle, and three grades for each game."),
        (Item::Analysis, "Analysis board", "The best turns of any position, in every game."),
        (Item::Simulate, "Simulate", "Play many random games: has the first player an advantage?"),
    ],
    &[
        (Item::PastGames, "Past games", "Carry on with a game, or replay, review or delete it."),
        (Item::Record, "Your record", "Your wins, draws and losses against each level."),
    ],
    &[
        (Item::Colours, "Colours", "The players' and the board's colours, motion, and ASCII only."),
        (Item::Quit, "Quit", "Every game is saved as it is played."),
    ],
];

impl Item {
    fn game(self) -> Option<&'static dyn AnyGame> {
        let mut games = parlour_catalog::games().iter().copied();
        match self {
            Self::Continue(_, game) | Self::Game(game) => parlour_catalog::game(game).ok(),
            Self::Analysis => games.find(|game| game.traits().solvable),
            Self::Simulate => games.find(|game| game.traits().simulates_quickly),
            _ => None,
        }
    }

    fn open(self, context: &mut Context) -> Result<Next, Error> {
        Ok(match (self, self.game()) {
            (Self::Continue(id, _), _) => Play::open(Session::resume(id, &mut context.library)?),
            (Self::Game(_), Some(game)) => Next::open(NewGame::new(game, context)),
            (Self::Analysis, Some(game)) => {
                Next::open(AnalysisBoard::of_game(game, &Options::default(), context)?)
            }
            (Self::Simulate, Some(game)) => Next::open(Simulate::new(game, context)),
            (Self::Puzzles, _) => Next::open(Puzzles::new(context)),
            (Self::PastGames, _) => Next::open(Games::new(context)),
            (Self::Record, _) => Next::open(PlayerRecord::new(context)),
            (Self::Colours, _) => Next::open(Colours::new()),
            (Self::Quit, _) => Next::Back,
            (_, None) => Next::Stay,
        })
    }
}

fn entries(context: &mut Context) -> (Vec<Item>, Vec<Row>) {
    let running = context.library.read(listing::to_continue).unwrap_or_default();
    let latest = running.iter().filter_map(|entry| {
        let (id, game) = (entry.summary.id, parlour_catalog::game(&entry.summary.game).ok()?);
        let turn = entry.standing.split(", ").next().unwrap_or_default();
        let row =
            Row::new(format!("Continue {id}: {turn}"), format!("{}: {}.", game.title(), entry.description()));
        Some((Item::Continue(id, game.name()), row))
    });
    let games = parlour_catalog::games().iter().zip(0..).map(|(game, place)| {
        let row = Row::new(game.title(), boards::drawing(game.name()).blurb());
        (Item::Game(game.name()), row.apart(place == 0 && !running.is_empty()))
    });
    let others = OTHER_ITEMS.iter().flat_map(|group| group.iter().zip(0..));
    let others =
        others.map(|(&(item, label, about), place)| (item, Row::new(label, about).apart(place == 0)));
    latest.chain(games).chain(others).unzip()
}

#[derive(Default)]
pub(crate) struct Menu {
    items: Vec<Item>,
    rows: Vec<Row>,
    form: Form,
    /// The game that is pictured.
    sample: Option<(&'static dyn AnyGame, BoardView)>,
    message: Option<Message>,
    /// The version of the store that is shown.
    seen: Option<i64>,
}

impl Menu {
    pub(crate) fn new(context: &mut Context) -> Self {
        let mut menu = Self::default();
        menu.resume(context);
        menu
    }

    fn refresh_sample(&mut self) {
        let pictured = self.sample.as_ref().map(|(game, _)| game.name());
        if let Some(game) = self.items[self.form.chosen].game().filter(|game| Some(game.name()) != pictured) {
            self.sample = showcase::sample(game.name(), &Options::default()).map(|sample| (game, sample));
        }
    }
}

impl Screen for Menu {
    fn draw(&mut self, canvas: &mut Canvas) {
        let message = self.message.clone().unwrap_or_else(|| Message::plain(self.form.about(&self.rows)));
        let keys = &[
            Button::CHOOSE,
            Button::new("Enter", "Open"),
            Button::new("?", "Rules"),
            Button::new("Esc", "Quit"),
        ];
        let area = canvas.chrome(&Chrome { message, keys, ..Chrome::default() });
        let area = showcase::draw(canvas, area, self.sample.as_mut().map(|(_, sample)| sample));
        self.form.draw(canvas, area, &self.rows);
    }

    fn input(&mut self, input: Input, context: &mut Context) -> Next {
        if !input.is_passive() {
            self.message = None;
        }
        let choice = self.form.input(input, self.items.len());
        self.refresh_sample();
        match (choice, input, &self.sample) {
            (Some(Choice::Open(row)), ..) => Next::or_tell(self.items[row].open(context), &mut self.message),
            (_, Input::Char('?'), Some((game, sample))) => {
                Next::open(Help::new(game.name(), &[sample.drawing().keys()]).at_rules())
            }
            (_, Input::Esc, _) => Next::Back,
            _ => Next::Stay,
        }
    }

    fn tick(&mut self, context: &mut Context) -> Option<Instant> {
        if context.library.has_changed(&mut self.seen) {
            self.resume(context);
        }
        None
    }

    fn watches(&self) -> bool {
        true
    }

    fn resume(&mut self, context: &mut Context) {
        let chosen = self.items.get(self.form.chosen).copied();
        (self.items, self.rows) = entries(context);
        self.form.chosen = self.items.iter().position(|&item| Some(item) == chosen).unwrap_or(0);
        self.message = context.library.notice();
        self.refresh_sample();
    }
}
