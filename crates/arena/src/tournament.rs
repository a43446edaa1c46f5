//! Settings that have been checked, and the games that follow from them.

use std::path::{Path, PathBuf};
use std::sync::mpsc;
use std::time::Duration;

use parlour_catalog::{AnyGame, Computer};
use parlour_core::{Participant, Record, Rng, Seat, text};

use crate::context::{self, RunContext};
use crate::game::{self, Seated};
use crate::learners::Learners;
use crate::openings::table_at;
use crate::opponent::{Absent, Opponent};
use crate::program::{Conditions, Log};
use crate::schedule::{Fixture, Schedule};
use crate::settings::{MAX_PLAYERS, too_many_players};
use crate::summary::GameSummary;
use crate::{ArenaError, Settings};

const MAX_OPENING: usize = 1000;
const MAX_TURN_MS: u32 = 3_600_000;

/// A tournament that is ready to [`Run`](crate::Run).
#[derive(Debug)]
pub struct Tournament {
    pub(crate) game: &'static dyn AnyGame,
    pub(crate) settings: Settings,
    pub(crate) schedule: Schedule,
    opponents: Vec<Opponent>,
    /// The opening of each round, for as long as they last.
    openings: Vec<String>,
}

impl Tournament {
    /// Checks `settings`, which were made for `game`. No program is started yet.
    pub fn new(game: &'static dyn AnyGame, settings: Settings) -> Result<Self, ArenaError> {
        check_limits(&settings)?;
        if !settings.game.trim().eq_ignore_ascii_case(game.name()) {
            return Err(ArenaError::settings(format!("these settings are not for {}", game.title())));
        }
        let seats = game.table(&settings.options, 0).map_err(ArenaError::settings)?.seats();
        let opponents = settings.players.iter().map(|player| Opponent::parse(&player.opponent, game));
        let opponents = opponents.collect::<Result<_, _>>()?;
        let (schedule, openings) =
            (Schedule::new(&settings, seats)?, settings.openings.shuffled(settings.seed));
        let tournament = Self { game, settings, schedule, opponents, openings };
        if let Some(sprt) = tournament.settings.sprt {
            sprt.check().map_err(ArenaError::settings)?;
            if tournament.opponents.len() != 2 || !tournament.learners(0).is_empty() {
                return Err(ArenaError::settings(
                    "an SPRT compares exactly two opponents, each of fixed strength",
                ));
            }
        }
        Ok(tournament)
    }

    /// Finds a mistyped command before the first game, not hours into the run.
    pub(crate) fn find_programs(&self) -> Result<(), ArenaError> {
        Ok(self.opponents.iter().try_for_each(Opponent::find)?)
    }

    pub(crate) fn learners(&self, table: usize) -> Learners {
        Learners::at(&self.schedule.tables()[table], &self.settings.players)
    }

    pub(crate) fn log_of(&self, player: usize, logs: &Path) -> PathBuf {
        context::log_of(player, &self.settings.players[player].name, logs)
    }

    /// Plays one game; `None` if it was stopped.
    pub(crate) fn play(
        &self,
        fixture: &Fixture,
        learners: &Learners,
        context: &RunContext,
    ) -> Result<Option<(GameSummary, Record)>, ArenaError> {
        let Settings { options, opening, movetime, bot_time, players, .. } = &self.settings;
        let given = fixture.round.checked_rem(self.openings.len()).map_or("", |place| &self.openings[place]);
        let mut table = table_at(self.game, options, given, fixture.seed).map_err(ArenaError::Settings)?;
        let has_fixed_secrets = table.keeps_secrets();
        game::open(&mut *table, *opening, &mut Rng::new(fixture.seed));
        let joined_at =
            table.open_history().events().rposition(|event| !event.chance).map_or(0, |last| last + 1);
        let duration = |ms: u32| Duration::from_millis(ms.into());
        let (number, time) = (fixture.index + 1, bot_time.or(*movetime).map(duration));
        let deal = self.game.traits().has_chance.then_some(fixture.seed);
        let (mut seated, mut participants) = (Vec::new(), Vec::new());
        for (seat, &player) in Seat::all(table.seats()).zip(&fixture.players) {
            let learnt = learners.of(player).map(|level| level.to_string());
            let level = learnt.as_ref().map(|level| Opponent::parse(level, self.game)).transpose()?;
            let opponent = level.as_ref().unwrap_or(&self.opponents[player]);
            let heading = format!("game {number}, seat {seat}");
            let log = context.logs.map(|logs| Log { file: self.log_of(player, logs), heading });
            let (departures, departure) = mpsc::channel();
            let mut conditions =
                Conditions { time, log, departures: Some(departures), ..context.conditions(player, deal) };
            // The hands of an opening come round again, so no process that has seen them may stay.
            conditions.place.take_if(|_| has_fixed_secrets);
            let bot = opponent.seat(&*table, seat, conditions.clone(), context.is_checkup);
            let bot = bot.unwrap_or_else(|error| Box::new(Absent { error, conditions }));
            let computer = Computer::new(bot).with_movetime(movetime.map(duration));
            seated.push(Seated::new(computer, opponent.is_program(), departure));
            let player = &players[player];
            let mut participant =
                Participant::computer(&player.name, learnt.as_ref().unwrap_or(&player.opponent));
            participant.joined_at = joined_at;
            participants.push(participant);
        }
        let mut summary = game::play(number, &mut *table, seated, context.stop);
        if let Some(summary) = summary.as_mut().filter(|_| context.measures_luck && deal.is_some()) {
            let luck = self.game.analyser().luck(&*table).unwrap_or_default();
            summary.luck = luck.into_iter().map(|share| share as f32).collect();
        }
        if let Some(forfeit) = table.concession() {
            context.count_forfeit(fixture.players[forfeit.seat.index()]);
        }
        let mut record = table.record();
        record.players = participants;
        Ok(summary.map(|summary| (summary, record)))
    }
}

fn check_limits(settings: &Settings) -> Result<(), ArenaError> {
    if settings.players.len() > MAX_PLAYERS {
        return Err(too_many_players());
    }
    if settings.opening > MAX_OPENING {
        return Err(ArenaError::settings(format!("an opening may have at most {MAX_OPENING} actions")));
    }
    if [settings.movetime, settings.bot_time].iter().flatten().any(|ms| !(1..=MAX_TURN_MS).contains(ms)) {
        return Err(ArenaError::settings(format!("the time for a turn must be 1 to {MAX_TURN_MS} ms")));
    }
    settings
        .players
        .iter()
        .try_for_each(|player| text::name(&player.name).map(drop))
        .map_err(ArenaError::settings)
}
