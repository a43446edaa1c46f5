//! Playing a tournament on many threads.

use std::fs;
use std::path::{Path, PathBuf};
use std::sync::{Mutex, MutexGuard, PoisonError};
use std::thread;

use parlour_core::{Record, Stop};

use crate::learners::Learners;
use crate::outcome::{Outcome, Outcomes};
use crate::saved::Journal;
use crate::schedule::Fixture;
use crate::trial::Trial;
use crate::venue::Venue;
use crate::{ArenaError, Report, Shard, Tournament};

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
        let open = |folder: &Path| Journal::open(folder, tournament, self.shard);
        let (journal, outcomes) = self.save.as_deref().map(open).transpose()?.unzip();
        let outcomes = outcomes.unwrap_or_default();
        if outcomes.is_empty() && self.shard.is_none() {
            self.clear_logs(tournament);
        }
        let jobs = self.jobs(tournament);
        let games = |job: &Job| if let Job::Table(_) = job { tournament.settings.games } else { 1 };
        let (total, trial) =
            (jobs.iter().map(games).sum(), Trial::of(tournament).filter(|_| self.shard.is_none()));
        let mut books = Books { outcomes, journal, trial, total, watch, failure: None };
        books.review();
        let threads = self.threads.clamp(1, jobs.len().max(1));
        let crew = Crew {
            venue: Venue::new(self.logs.as_deref(), &self.stop),
            tournament,
            jobs: Mutex::new(jobs.into_iter()),
            books: Mutex::new(books),
        };
        thread::scope(|scope| {
            for _ in 1..threads {
                // With fewer threads than were asked for, the games are still all played.
                let _ = thread::Builder::new().spawn_scoped(scope, || crew.work());
            }
            crew.work();
        });
        drop(crew.venue);
        let books = crew.books.into_inner().unwrap_or_else(PoisonError::into_inner);
        match books.failure {
            Some(failure) if !self.stop.is_raised() => Err(failure),
            _ => Ok(Report::new(tournament, books.outcomes, self.shard)),
        }
    }

    /// The log of each program that has written to its standard error.
    #[doc(hidden)]
    pub fn written_logs(&self, tournament: &Tournament) -> Vec<PathBuf> {
        let players = 0..tournament.settings.players.len();
        let logs = players.filter_map(|player| Some(tournament.log_of(player, self.logs.as_ref()?)));
        logs.filter(|log| log.exists()).collect()
    }

    fn clear_logs(&self, tournament: &Tournament) {
        for log in self.written_logs(tournament) {
            let _ = fs::remove_file(log);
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

/// What the threads write to.
struct Books<W> {
    outcomes: Outcomes,
    journal: Option<Journal>,
    trial: Option<Trial>,
    total: usize,
    watch: W,
    failure: Option<ArenaError>,
}

impl<W: FnMut(Progress)> Books<W> {
    fn enter(&mut self, outcome: Outcome, record: &Record) -> Result<(), ArenaError> {
        self.journal.as_mut().map_or(Ok(()), |journal| journal.add(&outcome, record))?;
        self.outcomes.insert(outcome.index(), outcome);
        self.review();
        Ok(())
    }

    fn review(&mut self) {
        let llr = self.trial.as_mut().map(|trial| trial.advance(&self.outcomes).llr);
        (self.watch)(Progress { played: self.outcomes.len(), total: self.total, llr });
    }

    fn are_closed(&self) -> bool {
        self.failure.is_some() || self.trial.as_ref().is_some_and(Trial::is_decided)
    }
}

/// What the threads share.
struct Crew<'a, W> {
    venue: Venue<'a>,
    tournament: &'a Tournament,
    jobs: Mutex<std::vec::IntoIter<Job>>,
    books: Mutex<Books<W>>,
}

impl<W: FnMut(Progress)> Crew<'_, W> {
    fn books(&self) -> MutexGuard<'_, Books<W>> {
        self.books.lock().unwrap_or_else(PoisonError::into_inner)
    }

    fn may_go_on(&self) -> bool {
        !self.venue.stop.is_raised() && !self.books().are_closed()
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
                self.books().failure.get_or_insert(failure);
            }
        }
    }

    fn play(
        &self,
        fixtures: impl IntoIterator<Item = Fixture>,
        mut learners: Learners,
    ) -> Result<(), ArenaError> {
        for fixture in fixtures.into_iter().take_while(|_| self.may_go_on()) {
            if let Some(saved) = self.books().outcomes.get(&fixture.index) {
                learners.learn(&fixture, saved);
                continue;
            }
            if let Some((outcome, record)) = self.tournament.play(&fixture, &learners, &self.venue)? {
                learners.learn(&fixture, &outcome);
                self.books().enter(outcome, &record)?;
            }
        }
        Ok(())
    }
}
