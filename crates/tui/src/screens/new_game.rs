//! Who plays, and with which options.

use parlour_catalog::AnyGame;
use parlour_core::text::MAX_NAME;
use parlour_core::{OptionSpec, OptionValues, Options, RuleSet};
use parlour_sitting::{PLAYERS_OPTION, TimeControl, USUAL_OPPONENT};
use serde::{Deserialize, Serialize};

use super::help::Help;
use super::play::Play;
use super::showcase;
use crate::app::{Context, Next, Screen};
use crate::board_view::BoardView;
use crate::canvas::{Canvas, Chrome, Message};
use crate::form::{Choice, Form, Row, cycled};
use crate::input::{Button, Input};
use crate::session::Session;
use crate::setup::{PERSON, person};
use crate::words::{capitalised, sentence};
use crate::{Error, Setup, boards};

/// What was chosen last time.
#[derive(Default, Serialize, Deserialize)]
#[serde(default)]
struct Choices {
    seats: Vec<String>,
    options: Options,
    rules: HouseRules,
}

#[derive(Serialize, Deserialize)]
#[serde(default)]
struct HouseRules {
    retract: bool,
    hints: bool,
    clock: Option<TimeControl>,
}

impl Default for HouseRules {
    fn default() -> Self {
        Self { retract: true, hints: true, clock: None }
    }
}

fn clocks() -> [(&'static str, Option<TimeControl>); 7] {
    let game = |minutes: u64, seconds: u64| Some(TimeControl::for_the_game(minutes * 60_000, seconds * 1000));
    let turn = |minutes: u64| Some(TimeControl::for_each_turn(minutes * 60_000));
    [
        ("off", None),
        ("3m+2s", game(3, 2)),
        ("10m+5s", game(10, 5)),
        ("30m", game(30, 0)),
        ("1m/turn", turn(1)),
        ("1d/turn", turn(24 * 60)),
        ("3d/turn", turn(3 * 24 * 60)),
    ]
}

#[derive(Clone, Copy)]
enum Field {
    Start,
    RuleSet,
    Seat(usize),
    Option(&'static OptionSpec),
    Retract,
    Hints,
    Clock,
}

pub(crate) struct NewGame {
    game: &'static dyn AnyGame,
    choices: Choices,
    form: Form,
    sample: Option<BoardView>,
    /// The seat whose name is being typed.
    naming: Option<usize>,
    problem: Option<Message>,
}

/// A row for an option, in any game.
pub(super) fn option_row(spec: &OptionSpec, options: &Options) -> Row {
    let value = options.text(spec).unwrap_or_default();
    Row::new(capitalised(spec.key), format!("{}: {}.", spec.about, spec.values)).showing(value)
}

/// `options` with one of them moved on by `change`.
pub(super) fn changed_option(options: &Options, spec: &OptionSpec, change: i32) -> Options {
    let value = options.value(spec).unwrap_or_default() as i32;
    match spec.values {
        OptionValues::Number { min, max, .. } => {
            // Long ranges go in tens, once they are past the small numbers.
            let stride = if max - min > 50 && value + change > 10 { 10 } else { 1 };
            options.clone().with(spec.key, (value + change * stride).clamp(min as i32, max as i32))
        }
        OptionValues::Choice { choices, .. } => {
            options.clone().with(spec.key, cycled(choices, &choices[value as usize], change))
        }
        _ => options.clone(),
    }
}

impl NewGame {
    pub(crate) fn new(game: &'static dyn AnyGame, context: &mut Context) -> Self {
        let mut choices: Choices = context.library.recall(&choices_key(game)).unwrap_or_default();
        let complete = |options: &Options| options.complete(game.options());
        choices.options =
            complete(&choices.options).or_else(|_| complete(&Options::default())).unwrap_or_default();
        choices.seats.retain(|seat| person(seat).is_some() || game.opponent(seat).is_ok());
        let mut screen =
            Self { game, choices, form: Form::default(), sample: None, naming: None, problem: None };
        screen.refresh();
        screen
    }

    fn refresh(&mut self) {
        let Choices { seats, options, .. } = &mut self.choices;
        match self.game.table(options, 0) {
            Ok(table) if seats.is_empty() => {
                *seats = [PERSON]
                    .into_iter()
                    .chain([USUAL_OPPONENT].repeat(table.seats() - 1))
                    .map(Into::into)
                    .collect();
            }
            Ok(table) => seats.resize(table.seats(), USUAL_OPPONENT.to_owned()),
            Err(conflict) => self.problem = Some(Message::refusal(conflict)),
        }
        self.sample = showcase::sample(self.game.name(), options);
    }

    fn fields(&self) -> Vec<Field> {
        let options = |of_seats| {
            self.game
                .options()
                .iter()
                .filter(move |spec| (spec.key == PLAYERS_OPTION) == of_seats)
                .map(Field::Option)
        };
        let seats = (0..self.choices.seats.len()).map(Field::Seat);
        [Field::Start]
            .into_iter()
            .chain(self.game.rule_sets().first().map(|_| Field::RuleSet))
            .chain(options(true))
            .chain(seats)
            .chain(options(false))
            .chain([Field::Retract, Field::Hints, Field::Clock])
            .collect()
    }

    fn row(&self, field: Field) -> Row {
        let rules = &self.choices.rules;
        match field {
            Field::Start => Row::new("Start", "Press Enter to play, or change anything below first."),
            Field::RuleSet => match self.rule_set() {
                Some(set) => Row::new("Game", sentence(set.about)).showing(set.name),
                None => Row::new("Game", "Your own mix of the options below.").showing("your own"),
            },
            Field::Seat(index) => self.seat_row(index),
            Field::Option(spec) => option_row(spec, &self.choices.options),
            Field::Retract => Row::new("Retract", "Whether moves may be taken back in this game.")
                .switch(rules.retract)
                .apart(true),
            Field::Hints => {
                Row::new("Hints", "Whether the coach gives hints in this game.").switch(rules.hints)
            }
            Field::Clock => Row::new(
                "Clock",
                "Each person's time: for the game, plus what a turn adds, or for each turn.",
            )
            .showing(
                clocks().into_iter().find(|(_, clock)| *clock == rules.clock).map_or("", |(name, _)| name),
            ),
        }
    }

    fn rule_set(&self) -> Option<&'static RuleSet> {
        let options = &self.choices.options;
        self.game.rule_sets().iter().find(|set| set.applied_to(options) == *options)
    }

    fn seat_row(&self, index: usize) -> Row {
        let (seat, label) = (&self.choices.seats[index], format!("Seat {}", index + 1));
        match person(seat) {
            Some(_) if self.naming == Some(index) => {
                let typed = seat.split_once(':').map_or("", |(_, typed)| typed);
                let tail: Vec<_> = typed.chars().rev().take(9).collect();
                Row::new(label, format!("Type a name and press Enter: {typed}_"))
                    .showing(tail.into_iter().rev().chain(['_']).collect::<String>())
            }
            Some(name) => Row::new(label, "A person at this keyboard. Enter gives them a name.")
                .showing(if name.is_empty() { "person" } else { name }.to_owned()),
            None => {
                let about = self
                    .game
                    .opponents()
                    .into_iter()
                    .find(|level| level.name == seat)
                    .map(|level| level.about);
                Row::new(label, sentence(format!("the computer: {}", about.unwrap_or(seat))))
                    .showing(seat.clone())
            }
        }
    }

    fn change(&mut self, field: Field, change: i32) {
        let (rule_set, choices) = (self.rule_set(), &mut self.choices);
        match field {
            Field::Start => return,
            Field::RuleSet => {
                let sets = self.game.rule_sets();
                let next = rule_set.map_or(sets[0], |set| cycled(sets, set, change));
                choices.options = next.applied_to(&choices.options);
            }
            Field::Seat(index) => {
                let ring: Vec<_> = [PERSON]
                    .into_iter()
                    .chain(self.game.opponents().iter().map(|level| level.name))
                    .map(String::from)
                    .collect();
                choices.seats[index] = cycled(&ring, &choices.seats[index], change);
            }
            Field::Option(spec) => choices.options = changed_option(&choices.options, spec, change),
            Field::Retract => choices.rules.retract ^= true,
            Field::Hints => choices.rules.hints ^= true,
            Field::Clock => {
                choices.rules.clock = cycled(&clocks().map(|(_, clock)| clock), &choices.rules.clock, change);
            }
        }
        self.refresh();
    }

    fn type_name(&mut self, index: usize, input: Input) {
        let seat = &mut self.choices.seats[index];
        let length = seat.chars().count() - PERSON.len() - 1;
        match input {
            Input::Char(character) if length < MAX_NAME => seat.push(character),
            Input::Backspace if length > 0 => drop(seat.pop()),
            Input::Enter | Input::Esc | Input::Up | Input::Down | Input::Tab => self.naming = None,
            _ => {}
        }
    }

    fn start(&self, context: &mut Context) -> Result<Session, Error> {
        let Choices { seats, options, rules } = &self.choices;
        let setup = Setup::new(self.game, options, seats, context.library.seed_or_fresh())?;
        context.library.remember(&choices_key(self.game), &self.choices);
        Session::begin(
            setup.with_retract(rules.retract).with_hints(rules.hints).with_clock(rules.clock),
            &mut context.library,
        )
    }
}

fn choices_key(game: &dyn AnyGame) -> String {
    format!("new.{}", game.name())
}

impl Screen for NewGame {
    fn draw(&mut self, canvas: &mut Canvas) {
        let fields = self.fields();
        let is_first_option =
            |index: usize| matches!(fields[index - 1..=index], [Field::Seat(_), Field::Option(_)]);
        let row = |(index, &field): (usize, &Field)| match self.row(field) {
            row if index == 1 || index > 1 && is_first_option(index) => row.apart(true),
            row => row,
        };
        let rows: Vec<_> = fields.iter().enumerate().map(row).collect();
        let message = self.problem.clone().unwrap_or_else(|| Message::plain(self.form.about(&rows)));
        let enter = match fields.get(self.form.chosen) {
            _ if self.naming.is_some() => "Done",
            Some(&Field::Seat(index)) if person(&self.choices.seats[index]).is_some() => "Name",
            _ => "Start",
        };
        let keys = &[
            Button::CHOOSE,
            Button::CHANGE,
            Button::new("Enter", enter),
            Button::new("?", "Rules"),
            Button::BACK,
        ];
        let area = canvas.chrome(&Chrome { title: self.game.title(), message, keys, ..Chrome::default() });
        let area = showcase::draw(canvas, area, self.sample.as_mut());
        self.form.draw(canvas, area, &rows);
    }

    fn input(&mut self, input: Input, context: &mut Context) -> Next {
        if let Some(index) = self.naming {
            self.type_name(index, input);
            return Next::Stay;
        }
        self.problem = None;
        let fields = self.fields();
        match (self.form.input(input, fields.len()), fields[self.form.chosen]) {
            (Some(Choice::Change(_, by)), field) => self.change(field, by),
            (Some(Choice::Open(_)), Field::Seat(index))
                if let Some(name) = person(&self.choices.seats[index]) =>
            {
                self.choices.seats[index] = format!("{PERSON}:{name}");
                self.naming = Some(index);
            }
            (Some(Choice::Open(_)), field) if input != Input::Enter && !matches!(field, Field::Start) => {
                self.change(field, 1);
            }
            (Some(Choice::Open(_)), _) => match self.start(context) {
                Ok(session) => return Next::Replace(Box::new(Play::new(session))),
                Err(error) => self.problem = Some(Message::refusal(error)),
            },
            (None, _) if input == Input::Esc => return Next::Back,
            (None, _) if input == Input::Char('?') => {
                return Next::open(
                    Help::new(self.game.name(), &[boards::drawing(self.game.name()).keys()]).at_rules(),
                );
            }
            (None, _) => {}
        }
        Next::Stay
    }

    fn is_typing(&self) -> bool {
        self.naming.is_some()
    }
}
