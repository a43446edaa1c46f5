//! Playing a tournament on many threads.

use std::fs;
use std::path::{Path, PathBuf};
use std::sync::{Mutex, MutexGuard, PoisonError};
use std::thread;
use std::time::{Duration, Instant};

use parlour_core::{Record, Stop};

use crate::context::RunContext;
use crate::learners::Learners;
use crate::running_sprt::RunningSprt;
use crate::saved::Journal;
use crate::schedule::Fixture;
use crate::summary::{GameSummary, Summaries};
use crate::{ArenaError, Page, Report, Shard, Tournament};

/// The least time between two writings of the page.
const PAGE_INTERVAL: Duration = Duration::from_secs(2);

/// How a [`Tournament`] is played. None of it changes a game.
#[derive(Clone, Debug, Default)]
#[non_exhaustive]
pub struct Run {
    /// How many games are played at once; 0 counts as 1.
    pub threads: usize,
    /// The folder for results and records. Games that it already holds are not played again.
    pub save: Option<PathBuf>,
    /// The folder for the standard error of programs, one file for each.
    pub logs: Option<PathBuf>,
    /// The part of the games to play.
    pub shard: Option<Shard>,
    /// The names of players whose saved games are forgotten and played again. Their commands may have changed.
    pub replay: Vec<String>,
    /// An HTML file that shows the run as it goes. For its final state, write [`Report::to_html`] there.
    pub page: Option<PathBuf>,
    /// Saves the time that measuring each game's luck takes. The report then has only the plain score.
    pub skips_luck: bool,
    /// Ends the run early. The games in progress are dropped, and the report covers the others.
    pub stop: Stop,
}

/// How far a run has come.
#[derive(Clone, Copy, Debug)]
#[non_exhaustive]
pub struct Progress {
    /// The games finished, those of an earlier run included.
    pub played: usize,
    /// The games that this run, or this shard, has in all.
    pub total: usize,
    /// The SPRT's log-likelihood ratio so far.
    pub llr: Option<f64>,
}

/// What one thread plays in order.
#[derive(Clone, Copy)]
enum Job {
    /// A game, by its block and its place there.
    Game(usize, usize),
    /// All the games of a table, since somebody there learns from each.
    Table(usize),
}

impl Run {
    /// Plays the games that are still to be played, and tells `watch` at the start and after each.
    pub fn play(
        &self,
        tournament: &Tournament,
        watch: impl FnMut(Progress) + Send,
    ) -> Result<Report, ArenaError> {
        tournament.find_programs()?;
        let replayed = self.replay.iter().map(|name| tournament.settings.place_of(name));
        let replayed = replayed.collect::<Result<Vec<_>, _>>()?;
        if self.shard.is_some() && !replayed.is_empty() {
            return Err(ArenaError::settings("a player's games cannot be played again in shards"));
        }
        let open = |folder: &Path| Journal::open(folder, tournament, self.shard, &replayed);
        let (journal, summaries) = self.save.as_deref().map(open).transpose()?.unzip();
        let summaries = summaries.unwrap_or_default();
        if summaries.is_empty() && self.shard.is_none() {
            self.clear_logs(tournament, 0..tournament.settings.players.len());
        }
        self.clear_logs(tournament, replayed);
        let jobs = self.jobs(tournament);
        let games = |job: &Job| if let Job::Table(_) = job { tournament.settings.games } else { 1 };
        let (total, sprt) =
            (jobs.iter().map(games).sum(), RunningSprt::of(tournament).filter(|_| self.shard.is_none()));
        let page = LivePage { run: self, tournament, due: Instant::now() };
        let mut scoreboard = Scoreboard { summaries, journal, sprt, total, watch, page, failure: None };
        scoreboard.review();
        let threads = self.threads.clamp(1, jobs.len().max(1));
        let mut context = RunContext::new(self.logs.as_deref(), &self.stop);
        context.measures_luck = !self.skips_luck;
        let workers = Workers {
            context,
            tournament,
            jobs: Mutex::new(jobs.into_iter()),
            scoreboard: Mutex::new(scoreboard),
        };
        thread::scope(|scope| {
            for _ in 1..threads {
                // With fewer threads than were asked for, the games are still all played.
                let _ = thread::Builder::new().spawn_scoped(scope, || workers.work());
            }
            workers.work();
        });
        drop(workers.context);
        let scoreboard = workers.scoreboard.into_inner().unwrap_or_else(PoisonError::into_inner);
        match scoreboard.failure {
            Some(failure) if !self.stop.is_raised() => Err(failure),
            _ => Ok(Report::new(tournament, scoreboard.summaries, self.shard)),
        }
    }

    /// The log of each program that has written to its standard error.
    pub fn written_logs(&self, tournament: &Tournament) -> Vec<PathBuf> {
        let players = 0..tournament.settings.players.len();
        let logs = players.filter_map(|player| Some(tournament.log_of(player, self.logs.as_ref()?)));
        logs.filter(|log| log.exists()).collect()
    }

    fn clear_logs(&self, tournament: &Tournament, players: impl IntoIterator<Item = usize>) {
        let Some(logs) = &self.logs else { return };
        for player in players {
            let _ = fs::remove_file(tournament.log_of(player, logs));
        }
    }

    fn jobs(&self, tournament: &Tournament) -> Vec<Job> {
        let schedule = &tournament.schedule;
        let is_mine = |place: &usize| self.shard.is_none_or(|shard| shard.takes(*place));
        let tables = 0..schedule.tables().len();
        let learns: Vec<_> = tables.clone().map(|table| !tournament.learners(table).is_empty()).collect();
        let blocks =
            (0..schedule.blocks()).filter(|&block| !learns[schedule.table_of(block)]).filter(is_mine);
        let games = |block| (0..schedule.games_of(block).len()).map(move |place| Job::Game(block, place));
        tables
            .filter(|&table| learns[table])
            .filter(is_mine)
            .map(Job::Table)
            .chain(blocks.flat_map(games))
            .collect()
    }
}

/// Keeps [`Run::page`] current, in a small share of the run's time.
struct LivePage<'a> {
    run: &'a Run,
    tournament: &'a Tournament,
    due: Instant,
}

impl LivePage<'_> {
    fn show(&mut self, summaries: &Summaries) {
        let start = Instant::now();
        let Some(file) = self.run.page.as_ref().filter(|_| start >= self.due) else { return };
        let report = Report::new(self.tournament, summaries.clone(), self.run.shard);
        let page = Page { logs: self.run.logs.as_deref(), games: None, is_live: true };
        // A page that cannot be written is no reason to stop the games.
        let _ = fs::write(file, report.to_html(page));
        self.due = Instant::now() + PAGE_INTERVAL.max(20 * start.elapsed());
    }
}

/// What the threads write to.
struct Scoreboard<'a, W> {
    summaries: Summaries,
    journal: Option<Journal>,
    sprt: Option<RunningSprt>,
    total: usize,
    watch: W,
    page: LivePage<'a>,
    failure: Option<ArenaError>,
}

impl<W: FnMut(Progress)> Scoreboard<'_, W> {
    fn enter(&mut self, summary: GameSummary, record: &Record) -> Result<(), ArenaError> {
        self.journal.as_mut().map_or(Ok(()), |journal| journal.add(&summary, record))?;
        self.summaries.insert(summary.index(), summary);
        self.review();
        Ok(())
    }

    fn review(&mut self) {
        let llr = self.sprt.as_mut().map(|sprt| sprt.advance(&self.summaries).llr);
        (self.watch)(Progress { played: self.summaries.len(), total: self.total, llr });
        self.page.show(&self.summaries);
    }

    fn is_closed(&self) -> bool {
        self.failure.is_some() || self.sprt.as_ref().is_some_and(RunningSprt::is_over)
    }
}

/// What the threads share.
struct Workers<'a, W> {
    context: RunContext<'a>,
    tournament: &'a Tournament,
    jobs: Mutex<std::vec::IntoIter<Job>>,
    scoreboard: Mutex<Scoreboard<'a, W>>,
}

impl<'a, W: FnMut(Progress)> Workers<'a, W> {
    fn scoreboard(&self) -> MutexGuard<'_, Scoreboard<'a, W>> {
        self.scoreboard.lock().unwrap_or_else(PoisonError::into_inner)
    }

    fn may_go_on(&self) -> bool {
        !self.context.stop.is_raised() && !self.scoreboard().is_closed()
    }

    fn next_job(&self) -> Option<Job> {
        self.jobs.lock().ok()?.next().filter(|_| self.may_go_on())
    }

    fn work(&self) {
        let schedule = &self.tournament.schedule;
        while let Some(job) = self.next_job() {
            let played = match job {
                Job::Game(block, place) => {
                    self.play(schedule.fixtures(block).nth(place), Learners::default())
                }
                Job::Table(table) => {
                    let fixtures = schedule.blocks_at(table).flat_map(|block| schedule.fixtures(block));
                    self.play(fixtures, self.tournament.learners(table))
                }
            };
            if let Err(failure) = played {
                self.scoreboard().failure.get_or_insert(failure);
            }
        }
    }

    fn play(
        &self,
        fixtures: impl IntoIterator<Item = Fixture>,
        mut learners: Learners,
    ) -> Result<(), ArenaError> {
        for fixture in fixtures.into_iter().take_while(|_| self.may_go_on()) {
            if let Some(saved) = self.scoreboard().summaries.get(&fixture.index) {
                learners.learn(&fixture, saved);
                continue;
            }
            if let Some((summary, record)) = self.tournament.play(&fixture, &learners, &self.context)? {
                learners.learn(&fixture, &summary);
                self.scoreboard().enter(summary, &record)?;
            }
        }
        Ok(())
    }
}
