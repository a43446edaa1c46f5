//! Which games a tournament has. Any one of them can be worked out from its number alone.
//!
//! A *block* is one table's games on one seed, with the seats turned once round. A *round* is a block at every
//! table, so a run that is cut short has treated all tables alike. A *stage* is all the rounds of the tables that
//! one intake of players brought, so late entrants change neither the number nor the seed of an earlier game.

use std::ops::Range;

use parlour_core::Rng;

use crate::{ArenaError, Settings};

const MAX_TABLES: usize = 100_000;
const MAX_GAMES: usize = 5_000_000;

#[derive(Clone, Debug)]
pub(crate) struct Schedule {
    /// The players at each table, in rising order.
    tables: Vec<Vec<usize>>,
    /// The tables of each stage.
    stages: Vec<Range<usize>>,
    seats: usize,
    games_per_table: usize,
    seed: u64,
}

/// One game to be played.
pub(crate) struct Fixture {
    pub(crate) index: usize,
    pub(crate) round: usize,
    pub(crate) seed: u64,
    /// The player in each seat.
    pub(crate) players: Vec<usize>,
}

impl Schedule {
    pub(crate) fn new(settings: &Settings, seats: usize) -> Result<Self, ArenaError> {
        let players = settings.players.len();
        if players < seats {
            return Err(ArenaError::settings(format!(
                "this game seats {seats}, so name at least {seats} opponents; one may be named more than once"
            )));
        }
        let mut tables: Vec<_> = combinations(players, seats)
            .take_while(|table| !settings.gauntlet || table[0] == 0)
            .take(MAX_TABLES + 1)
            .collect();
        if tables.len() > MAX_TABLES {
            return Err(ArenaError::settings(format!("these players make more than {MAX_TABLES} tables")));
        }
        if !(1..=MAX_GAMES).contains(&settings.games.saturating_mul(tables.len())) {
            return Err(ArenaError::settings(format!(
                "a tournament must have 1 to {MAX_GAMES} games in all"
            )));
        }
        let sizes: Vec<_> = settings.intakes.iter().copied().chain([players]).collect();
        if sizes[0] < seats || !sizes.is_sorted_by(|before, after| before < after) {
            return Err(ArenaError::settings("the late entrants do not fit the list of players"));
        }
        let stage_of = |table: &Vec<usize>| sizes.partition_point(|&size| size <= table[seats - 1]);
        tables.sort_by_key(stage_of);
        let start_of = |stage| tables.partition_point(|table| stage_of(table) < stage);
        let stages = (0..sizes.len()).map(|stage| start_of(stage)..start_of(stage + 1)).collect();
        Ok(Self { tables, stages, seats, games_per_table: settings.games, seed: settings.seed })
    }

    pub(crate) fn seats(&self) -> usize {
        self.seats
    }

    pub(crate) fn tables(&self) -> &[Vec<usize>] {
        &self.tables
    }

    pub(crate) fn games(&self) -> usize {
        self.games_per_table * self.tables.len()
    }

    fn rounds(&self) -> usize {
        self.games_per_table.div_ceil(self.seats)
    }

    pub(crate) fn blocks(&self) -> usize {
        self.rounds() * self.tables.len()
    }

    /// The tables of the stage that `table` belongs to.
    fn stage_at(&self, table: usize) -> Range<usize> {
        self.stages[self.stages.partition_point(|stage| stage.end <= table)].clone()
    }

    /// A block's stage, its round, and its place in that round.
    fn locate(&self, block: usize) -> (Range<usize>, usize, usize) {
        let stage = self.stage_at(block / self.rounds());
        let (within, tables) = (block - stage.start * self.rounds(), stage.len());
        (stage, within / tables, within % tables)
    }

    pub(crate) fn table_of(&self, block: usize) -> usize {
        let (stage, _, place) = self.locate(block);
        stage.start + place
    }

    pub(crate) fn blocks_at(&self, table: usize) -> impl Iterator<Item = usize> + use<> {
        let (stage, rounds) = (self.stage_at(table), self.rounds());
        (stage.start * rounds + table - stage.start..stage.end * rounds).step_by(stage.len())
    }

    /// The blocks of the last round are short if the seats do not divide the number of games.
    pub(crate) fn games_of(&self, block: usize) -> Range<usize> {
        let (stage, round, place) = self.locate(block);
        let played_before = round * self.seats;
        let length = (self.games_per_table - played_before).min(self.seats);
        let start = stage.start * self.games_per_table + played_before * stage.len() + place * length;
        start..start + length
    }

    /// The games in which `player` has a seat.
    pub(crate) fn games_with(&self, player: usize) -> impl Iterator<Item = usize> {
        let tables = (0..self.tables.len()).filter(move |&table| self.tables[table].contains(&player));
        tables.flat_map(|table| self.blocks_at(table)).flat_map(|block| self.games_of(block))
    }

    pub(crate) fn fixtures(&self, block: usize) -> impl Iterator<Item = Fixture> + use<> {
        let mut rng = Rng::stream(self.seed, block as u64);
        // Below 2⁵³, so that JavaScript reads it exactly.
        let seed = rng.next_u64() >> 11;
        let (_, round, _) = self.locate(block);
        let mut order = self.tables[self.table_of(block)].clone();
        // Turning alone would always put the same player next, and the same player first in a short block.
        rng.shuffle(&mut order);
        self.games_of(block).enumerate().map(move |(turns, index)| {
            let mut players = order.clone();
            players.rotate_left(turns);
            Fixture { index, round, seed, players }
        })
    }
}

/// The ways to choose `size` of `count`, in dictionary order.
fn combinations(count: usize, size: usize) -> impl Iterator<Item = Vec<usize>> {
    std::iter::successors(Some((0..size).collect::<Vec<_>>()), move |last| {
        let place = (0..size).rfind(|&place| last[place] < count - size + place)?;
        Some(last[..place].iter().copied().chain(last[place] + 1..).take(size).collect())
    })
}

#[cfg(test)]
mod tests {
    use std::collections::HashSet;

    use parlour_core::Options;

    use super::*;

    fn schedule(players: usize, seats: usize, games: usize, gauntlet: bool) -> Result<Schedule, ArenaError> {
        let four = parlour_catalog::game("four").unwrap();
        let settings = Settings::new(four, &Options::default(), &vec!["easy"; players])?;
        Schedule::new(&Settings { games, gauntlet, ..settings }, seats)
    }

    #[test]
    fn every_game_comes_once_and_seats_are_shared_out_evenly() {
        for (seats, tables) in [(2, 10), (3, 10), (4, 5)] {
            for games in 1..10 {
                let schedule = schedule(5, seats, games, false).unwrap();
                let all = (0..schedule.blocks()).flat_map(|block| schedule.fixtures(block));
                assert!(all.map(|fixture| fixture.index).eq(0..tables * games));
                for (table, players) in schedule.tables().iter().enumerate() {
                    let fixtures: Vec<_> =
                        schedule.blocks_at(table).flat_map(|b| schedule.fixtures(b)).collect();
                    assert_eq!(fixtures.len(), games);
                    for seat in 0..seats {
                        let sat =
                            fixtures.iter().filter(|fixture| fixture.players[seat] == players[0]).count();
                        assert!((games / seats..=games.div_ceil(seats)).contains(&sat));
                    }
                }
            }
        }
    }

    #[test]
    fn late_entrants_add_their_games_after_the_others_and_change_none() {
        let four = parlour_catalog::game("four").unwrap();
        for (seats, games, gauntlet) in [(2, 4, false), (2, 3, true), (3, 7, false), (4, 1, false)] {
            let (mut saved, mut earlier): (Option<Settings>, _) = (None, Vec::new());
            for players in [4, 5, 7] {
                let fresh = Settings::new(four, &Options::default(), &vec!["easy"; players]).unwrap();
                let fresh = Settings { games, gauntlet, ..fresh };
                let settings = saved.map_or(fresh.clone(), |saved| fresh.continuing(&saved, true));
                let late = Schedule::new(&settings, seats).unwrap();
                let all = (0..late.blocks()).flat_map(|block| late.fixtures(block));
                let all: Vec<_> = all.map(|fixture| (fixture.index, fixture.seed, fixture.players)).collect();
                let at_once = schedule(players, seats, games, gauntlet).unwrap();
                assert!(all.starts_with(&earlier) && all.iter().map(|game| game.0).eq(0..at_once.games()));
                for player in 0..players {
                    assert!(late.games_with(player).all(|index| all[index].2.contains(&player)));
                    assert_eq!(late.games_with(player).count(), at_once.games_with(player).count());
                }
                (saved, earlier) = (Some(settings), all);
            }
        }
    }

    #[test]
    fn the_games_of_a_block_and_no_others_share_a_seed() {
        let schedule = schedule(4, 3, 30, false).unwrap();
        let seeds =
            (0..schedule.blocks()).flat_map(|block| schedule.fixtures(block).map(move |f| (block, f.seed)));
        let seeds: HashSet<_> = seeds.collect();
        assert_eq!(seeds.len(), 40);
        assert_eq!(seeds.iter().map(|(_, seed)| seed).collect::<HashSet<_>>().len(), 40);
    }

    #[test]
    fn a_gauntlet_seats_the_first_player_at_every_table() {
        assert_eq!(schedule(4, 3, 1, true).unwrap().tables(), [[0, 1, 2], [0, 1, 3], [0, 2, 3]]);
    }

    #[test]
    fn a_tournament_past_the_limits_is_refused_at_once() {
        assert!(schedule(256, 4, 1, false).unwrap_err().to_string().contains("100000 tables"));
        assert!(schedule(3, 2, usize::MAX, false).unwrap_err().to_string().contains("5000000 games"));
        assert!(schedule(257, 2, 1, false).unwrap_err().to_string().contains("256 players"));
    }
}
