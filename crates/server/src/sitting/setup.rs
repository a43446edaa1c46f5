//! A new sitting, from a request or from a record file.

use parlour_catalog::{AnyGame, AnyTable};
use parlour_core::{Options, Participant, Record, Rng, Seat, text};
use serde::Deserialize;

use super::clock::TimeControl;
use super::commands::checked_pace;
use super::{Settings, Sitting, Terms};
use crate::identity::Holder;
use crate::limits;
use crate::problem::{Code, Problem, invalid};

/// The option, in games that have it, that says how many seats there are.
pub(crate) const PLAYERS_OPTION: &str = "players";

#[derive(Deserialize)]
pub(crate) struct NewTable {
    game: String,
    #[serde(default)]
    options: Options,
    seats: Vec<NewSeat>,
    takebacks: Option<bool>,
    hints: Option<bool>,
    clock: Option<TimeControl>,
    pace_ms: Option<u64>,
    from: Option<String>,
    seed: Option<u64>,
}

#[derive(Deserialize)]
#[serde(tag = "kind", rename_all = "lowercase")]
enum NewSeat {
    Here { name: Option<String> },
    Invited,
    Computer { opponent: String },
}

impl NewTable {
    pub(crate) fn seat(self, host: &Holder, usual_seed: Option<u64>) -> Result<Sitting, Problem> {
        let game = parlour_catalog::game(&self.game).map_err(invalid)?;
        let invites = self.seats.iter().any(|seat| matches!(seat, NewSeat::Invited));
        Code::Invalid.unless(
            !invites || self.seed.is_none(),
            "a table with invited people cannot have a known seed",
        )?;
        let seed = self.seed.or(usual_seed).filter(|_| !invites).unwrap_or_else(Rng::fresh_seed);
        let mut table = self.starting_table(game, seed)?;
        let (seats, named) = (table.seats(), self.seats.len());
        Code::Invalid.unless(seats == named, format_args!("this game needs {seats} seats, not {named}"))?;
        let is_fair = !invites || !table.open_history().has_secrets();
        Code::Invalid.unless(is_fair, "a table with invited people cannot start with known tiles")?;
        table.settle();

        let players = self.seats.iter().zip(Seat::all(seats)).map(|(new, seat)| new.participant(game, seat));
        let players = players.collect::<Result<_, _>>()?;
        let holders =
            self.seats.iter().map(|seat| matches!(seat, NewSeat::Here { .. }).then(|| host.clone()));
        let terms = Terms::new(host.clone(), holders.collect(), self.settings(invites)?);
        Ok(Sitting { table: table.into(), players, terms })
    }

    fn starting_table(&self, game: &dyn AnyGame, seed: u64) -> Result<Box<dyn AnyTable>, Problem> {
        let mut options = self.options.clone();
        if game.options().iter().any(|spec| spec.key == PLAYERS_OPTION) {
            options = options.with(PLAYERS_OPTION, self.seats.len());
        }
        let mut table = game.table(&options, seed).map_err(invalid)?;
        let script = self.from.as_deref().unwrap_or_default();
        check_length(table.split(script).len())?;
        table.apply_all(script).map_err(invalid)?;
        Code::Invalid.unless(table.winners().is_none(), "the game is already over in that position")?;
        Ok(table)
    }

    fn settings(&self, invites: bool) -> Result<Settings, Problem> {
        let usual = Settings::default();
        self.clock.map(TimeControl::check).transpose()?;
        Ok(Settings {
            takebacks: self.takebacks.unwrap_or(usual.takebacks),
            hints: self.hints.unwrap_or(!invites),
            clock: self.clock,
            pace_ms: checked_pace(self.pace_ms.unwrap_or(usual.pace_ms))?,
        })
    }
}

impl NewSeat {
    fn participant(&self, game: &dyn AnyGame, seat: Seat) -> Result<Participant, Problem> {
        match self {
            Self::Here { name } => person(name.as_deref(), seat),
            Self::Invited => Ok(unnamed(seat)),
            Self::Computer { opponent } => {
                game.opponent(opponent).map_err(invalid)?;
                let opponent = opponent.trim().to_ascii_lowercase();
                let mut name = opponent.clone();
                name.get_mut(..1).map(str::make_ascii_uppercase);
                Ok(Participant::computer(text::name(&name).map_err(invalid)?, opponent))
            }
        }
    }
}

impl Sitting {
    pub(crate) fn of_record(record: Record, host: &Holder) -> Result<Self, Problem> {
        check_length(record.actions.len())?;
        let mut sitting =
            Self::adopt(parlour_catalog::replay(&record).map_err(invalid)?, record.players, host);
        sitting.forget_programs();
        Ok(sitting)
    }

    /// Were it stored, a program's command line could be run by whoever resumes the game in the terminal.
    pub(super) fn forget_programs(&mut self) {
        for (player, holder) in self.players.iter_mut().zip(&self.terms.holders) {
            player.opponent.take_if(|_| holder.is_some());
        }
    }

    /// A game from elsewhere. `host` gets every seat but those of built-in opponents.
    pub(super) fn adopt(mut table: Box<dyn AnyTable>, mut players: Vec<Participant>, host: &Holder) -> Self {
        table.settle();
        if players.is_empty() {
            players = Seat::all(table.seats()).map(unnamed).collect();
        }
        let terms = Terms::adopting(table.game_name(), &players, host);
        Self { table: table.into(), players, terms }
    }
}

impl Terms {
    pub(super) fn adopting(game: &str, players: &[Participant], host: &Holder) -> Self {
        let is_built_in = |name| parlour_catalog::game(game).is_ok_and(|game| game.opponent(name).is_ok());
        let holders = players
            .iter()
            .map(|player| (!player.opponent.as_deref().is_some_and(is_built_in)).then(|| host.clone()));
        Self::new(host.clone(), holders.collect(), Settings::default())
    }
}

pub(super) fn person(name: Option<&str>, seat: Seat) -> Result<Participant, Problem> {
    match name.filter(|name| !name.trim().is_empty()) {
        Some(name) => text::name(name).map(Participant::person).map_err(invalid),
        None => Ok(unnamed(seat)),
    }
}

fn unnamed(seat: Seat) -> Participant {
    Participant::person(format!("Player {seat}"))
}

pub(crate) fn check_length(actions: usize) -> Result<(), Problem> {
    let most = limits::STARTING_ACTIONS;
    Code::TooLarge.unless(actions <= most, format_args!("a table may start with up to {most} actions"))
}
