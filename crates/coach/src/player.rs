//! One player's results and puzzles.
//!
//! Results are worked out from the stored games, so a takeback, a resume or a crash cannot count one twice.

use std::collections::{BTreeMap, HashMap};

use parlour_catalog::Adaptive;
use parlour_core::{Seat, Winners};
use parlour_store::{GameId, Store, StoreError, Summary};
use serde::Serialize;

use crate::coach::{self, COACHES};
use crate::{CoachError, Grade, Puzzle};

const MAX_KEY: usize = 128;
/// Followed by a game's id, this setting holds the key of the player who claimed it.
const OWNER: &str = "coach/owner/";
const NOBODY: &str = "nobody";
const SOLVED: &str = "solved";
const TRIED: &str = "tried";
/// The level of a game against computers that differ.
const MIXED: &str = "mixed";

/// A person whose results and puzzles are remembered.
#[derive(Clone, Debug, PartialEq, Eq)]
pub struct Player {
    /// Empty for the owner of the store.
    key: String,
}

/// A player's finished games of one kind against one level.
#[derive(Clone, Debug, PartialEq, Eq, Serialize)]
#[non_exhaustive]
pub struct Standing {
    /// The game's name in the catalog.
    pub game: String,
    /// The computer's level, or `mixed` for several.
    pub level: String,
    /// Games won alone.
    pub wins: usize,
    /// Games drawn, and wins shared.
    pub draws: usize,
    /// Games lost.
    pub losses: usize,
    /// For `adaptive`, the strength of its next game, from 0 to 100.
    pub strength: Option<u8>,
}

/// A player's puzzles of one game and grade.
#[derive(Clone, Debug, PartialEq, Eq, Serialize)]
#[non_exhaustive]
pub struct Progress {
    /// The game's name in the catalog.
    pub game: &'static str,
    /// The grade.
    pub grade: Grade,
    /// How many puzzles there are.
    pub total: usize,
    /// The numbers of those solved.
    pub solved: Vec<usize>,
    /// The numbers of those tried and not yet solved.
    pub tried: Vec<usize>,
    /// The first that is new, or else the first unsolved, or else 1.
    pub next: usize,
}

/// A finished game of one person against computers.
struct Contest {
    game: String,
    level: String,
    seat: Seat,
    seats: usize,
    winners: Winners,
}

impl Contest {
    fn of(summary: Summary) -> Option<Self> {
        let seats = summary.players.len();
        let seat = Seat::all(seats).find(|seat| summary.players[seat.index()].opponent.is_none())?;
        let level = |name: &String| {
            Adaptive::parse(name).map_or_else(|| name.to_lowercase(), |_| Adaptive::NAME.to_owned())
        };
        let mut levels: Vec<_> =
            summary.players.iter().filter_map(|player| player.opponent.as_ref().map(level)).collect();
        if levels.len() + 1 != seats {
            return None;
        }
        levels.dedup();
        let level = if levels.len() == 1 { levels.pop()? } else { MIXED.to_owned() };
        Some(Self { game: summary.game, level, seat, seats, winners: summary.winners? })
    }
}

fn adaptive_after(contests: &[Contest], game: &str) -> Adaptive {
    let against_it =
        contests.iter().filter(|contest| contest.game == game && contest.level == Adaptive::NAME);
    against_it.fold(Adaptive::default(), |level, &Contest { seat, seats, winners, .. }| {
        level.after((1.0 - winners.share(seat, seats)) / (seats - 1) as f64, seats)
    })
}

impl Player {
    /// The owner of the store, who has every game that nobody has claimed.
    pub fn local() -> Self {
        Self { key: String::new() }
    }

    /// One of several players who share a store, such as a browser.
    pub fn keyed(key: &str) -> Result<Self, CoachError> {
        let is_allowed = |byte: u8| byte.is_ascii_alphanumeric() || matches!(byte, b'-' | b'_');
        let is_valid = (1..=MAX_KEY).contains(&key.len()) && key.bytes().all(is_allowed);
        is_valid.then(|| Self { key: key.to_owned() }).ok_or(CoachError::BadKey)
    }

    /// Makes a stored game count for this player and no other.
    pub fn claim(&self, store: &mut Store, id: GameId) -> Result<(), CoachError> {
        Ok(store.set_setting(&format!("{OWNER}{id}"), &self.key)?)
    }

    /// Makes a stored game count for nobody, as one that began from a position should.
    pub fn disown(store: &mut Store, id: GameId) -> Result<(), StoreError> {
        store.set_setting(&format!("{OWNER}{id}"), NOBODY)
    }

    /// The opponent to seat when this player asks for `name`: `adaptive` gets its strength, as `adaptive:42`.
    pub fn opponent(&self, store: &mut Store, game: &str, name: &str) -> Result<String, CoachError> {
        if Adaptive::named(name).is_none() {
            return Ok(name.to_owned());
        }
        Ok(adaptive_after(&self.contests(store)?, parlour_catalog::game(game)?.name()).to_string())
    }

    /// The results against each level that has been played, in menu order.
    pub fn record(&self, store: &mut Store) -> Result<Vec<Standing>, CoachError> {
        let contests = self.contests(store)?;
        let mut standings = BTreeMap::new();
        for Contest { game, level, seat, winners, .. } in &contests {
            let standing =
                standings.entry((menu_place(game, level), game, level)).or_insert_with(|| Standing {
                    game: game.clone(),
                    level: level.clone(),
                    wins: 0,
                    draws: 0,
                    losses: 0,
                    strength: (level == Adaptive::NAME).then(|| adaptive_after(&contests, game).strength()),
                });
            match winners.sole() {
                Some(winner) if winner == *seat => standing.wins += 1,
                _ if *winners == Winners::DRAW || winners.contains(*seat) => standing.draws += 1,
                _ => standing.losses += 1,
            }
        }
        Ok(standings.into_values().collect())
    }

    /// The oldest first.
    fn contests(&self, store: &mut Store) -> Result<Vec<Contest>, CoachError> {
        let owners: HashMap<_, _> = store.settings_under(OWNER)?.into_iter().collect();
        let is_mine =
            |game: &Summary| owners.get(&game.id.to_string()).map_or("", String::as_str) == self.key;
        Ok(store.games(usize::MAX)?.into_iter().rev().filter(is_mine).filter_map(Contest::of).collect())
    }

    fn puzzle_prefix(&self) -> String {
        format!("coach/puzzle/{}/", self.key)
    }

    /// Remembers a try at `puzzle`. Once solved, it stays solved.
    pub fn note(&self, store: &mut Store, puzzle: &Puzzle, solved: bool) -> Result<(), CoachError> {
        let key = self.puzzle_prefix() + &puzzle.id;
        if solved || store.setting(&key)?.is_none() {
            store.set_setting(&key, if solved { SOLVED } else { TRIED })?;
        }
        Ok(())
    }

    /// How far the player has come in each game and grade.
    pub fn progress(&self, store: &mut Store) -> Result<Vec<Progress>, CoachError> {
        let notes: HashMap<_, _> = store.settings_under(&self.puzzle_prefix())?.into_iter().collect();
        let progress = |game, grade| {
            let total = Puzzle::count(game, grade);
            let numbers_with = |note: Option<&str>| -> Vec<usize> {
                let note_on = |number| notes.get(&format!("{game}-{grade}-{number}")).map(String::as_str);
                (1..=total).filter(|&number| note_on(number) == note).collect()
            };
            let (solved, tried) = (numbers_with(Some(SOLVED)), numbers_with(Some(TRIED)));
            let next = numbers_with(None).first().or(tried.first()).copied().unwrap_or(1);
            Progress { game, grade, total, solved, tried, next }
        };
        Ok(COACHES
            .iter()
            .flat_map(|coach| Grade::ALL.iter().map(|&grade| progress(coach.game(), grade)))
            .collect())
    }

    /// The next puzzle to try. With no `grade`, five solved open the grade above.
    pub fn next_puzzle(
        &self,
        store: &mut Store,
        game: &str,
        grade: Option<Grade>,
    ) -> Result<Puzzle, CoachError> {
        const TO_MOVE_UP: usize = 5;
        let game = coach::of(game)?.game();
        let mut grades = self.progress(store)?;
        grades.retain(|progress| progress.game == game && grade.is_none_or(|grade| grade == progress.grade));
        let unfinished = grades.iter().filter(|progress| progress.solved.len() < progress.total);
        let due = unfinished.min_by_key(|progress| progress.solved.len() / TO_MOVE_UP).or(grades.last());
        due.map_or(Err(CoachError::Unsupported), |due| Puzzle::get(game, due.grade, due.next))
    }
}

/// Where a game and its level stand in the catalog; what it does not list comes last.
fn menu_place(game: &str, level: &str) -> (usize, usize) {
    let listed = parlour_catalog::games().iter().enumerate().find(|(_, listed)| listed.name() == game);
    let Some((place, game)) = listed else { return (usize::MAX, 0) };
    (place, game.opponents().iter().position(|opponent| opponent.name == level).unwrap_or(usize::MAX))
}
