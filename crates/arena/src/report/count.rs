//! Adding up summaries, always in the schedule's order, so that the same games give the same figures.

use std::cmp::Ordering;
use std::collections::BTreeMap;

use parlour_core::Seat;
use parlour_core::text::printable;

use super::figures::{Incident, Learnt, Pairing, Remarked, Standing, Timing};
use crate::Tournament;
use crate::learners::Learners;
use crate::schedule::Fixture;
use crate::statistics::{Block, Z_95, rate};
use crate::summary::{Finish, GameSummary, SeenGames, Summaries, TurnTimes};

pub(super) struct Count<'a> {
    tournament: &'a Tournament,
    /// With each `score` still a total.
    standings: Vec<Standing>,
    times: Vec<TurnTimes>,
    blocks: Vec<Block>,
    duels: BTreeMap<[usize; 2], Duel>,
    learners: Vec<Learners>,
    pub(super) forfeits: Vec<Incident>,
    pub(super) faults: Vec<Incident>,
    pub(super) remarks: BTreeMap<(usize, String), Remarked>,
    seen: SeenGames,
    /// At each table, the games that were no repeats, and all its games.
    distinct: Vec<(usize, usize)>,
}

impl<'a> Count<'a> {
    pub(super) fn of(tournament: &'a Tournament, summaries: &Summaries) -> Self {
        let (schedule, players) = (&tournament.schedule, tournament.settings.players.len());
        let mut count = Self {
            tournament,
            standings: vec![Standing::default(); players],
            times: vec![TurnTimes::default(); players],
            blocks: Vec::new(),
            duels: BTreeMap::new(),
            learners: (0..schedule.tables().len()).map(|table| tournament.learners(table)).collect(),
            forfeits: Vec::new(),
            faults: Vec::new(),
            remarks: BTreeMap::new(),
            seen: SeenGames::default(),
            distinct: vec![(0, 0); schedule.tables().len()],
        };
        let begun = |&block: &usize| summaries.range(schedule.games_of(block)).next().is_some();
        for block in (0..schedule.blocks()).filter(begun) {
            let games = schedule
                .fixtures(block)
                .filter_map(|fixture| Some((summaries.get(&fixture.index)?, fixture)));
            count.add_block(schedule.table_of(block), &games.collect::<Vec<_>>());
        }
        for block in &mut count.blocks {
            let (distinct, games) = count.distinct[block.table];
            block.weight = distinct as f64 / games as f64;
        }
        count
    }

    pub(super) fn distinct_games(&self) -> usize {
        self.distinct.iter().map(|&(distinct, _)| distinct).sum()
    }

    fn add_block(&mut self, table: usize, games: &[(&GameSummary, Fixture)]) {
        let players = &self.tournament.schedule.tables()[table];
        let mut shares = vec![Vec::new(); players.len()];
        let new_games =
            games.iter().filter(|(summary, fixture)| self.seen.is_new(&fixture.players, summary)).count();
        self.distinct[table] = (self.distinct[table].0 + new_games, self.distinct[table].1 + games.len());
        for (summary, fixture) in games {
            self.learners[table].learn(fixture, summary);
            for (seat, &player) in Seat::all(players.len()).zip(&fixture.players) {
                self.add_seat(player, seat, summary);
                shares[players.partition_point(|&other| other < player)].push(summary.share(seat));
            }
        }
        for second in 0..players.len() {
            for first in 0..second {
                self.duels.entry([players[first], players[second]]).or_default().add(
                    &shares[first],
                    &shares[second],
                    new_games,
                );
            }
        }
        self.blocks.push(Block::new(table, shares.iter().map(|shares| shares.iter().sum()).collect()));
    }

    fn add_seat(&mut self, player: usize, seat: Seat, summary: &GameSummary) {
        self.times[player] = self.times[player].and(summary.times[seat.index()]);
        let incident =
            |reason| Incident { game: summary.game, player: self.name(player), reason: printable(reason) };
        let (forfeit, fault) = (summary.forfeit_of(seat).map(incident), summary.fault_of(seat).map(incident));
        let standing = &mut self.standings[player];
        standing.forfeits += usize::from(forfeit.is_some());
        standing.faults += usize::from(fault.is_some());
        standing.score += summary.share(seat);
        match summary.finish_of(seat) {
            Finish::Won => standing.wins += 1,
            Finish::Drew => standing.draws += 1,
            Finish::Lost | Finish::Forfeited => standing.losses += 1,
        }
        self.forfeits.extend(forfeit);
        self.faults.extend(fault);
        for remark in summary.remarks.iter().filter(|remark| remark.seat == seat) {
            let none =
                Remarked { player: self.name(player), moves: 0, games: 0, text: printable(&remark.text) };
            let remarked = self.remarks.entry((player, none.text.clone())).or_insert(none);
            remarked.moves += remark.moves as usize;
            remarked.games += 1;
        }
    }

    fn name(&self, player: usize) -> String {
        self.tournament.settings.players[player].name.clone()
    }

    pub(super) fn standings(&self) -> Vec<Standing> {
        let ratings = rate(self.standings.len(), self.tournament.schedule.tables(), &self.blocks);
        let standings = self.standings.iter().zip(ratings).enumerate();
        standings
            .map(|(player, (standing, rating))| Standing {
                name: self.name(player),
                elo: rounded(rating.elo),
                elo_error: rounded(rating.error),
                score: rounded(standing.score / standing.games().max(1) as f64),
                ..*standing
            })
            .collect()
    }

    pub(super) fn pairings(&self) -> Vec<Pairing> {
        let pairing = |(&places, duel): (&[usize; 2], &Duel)| Pairing {
            places,
            players: places.map(|player| self.name(player)),
            wins: duel.wins,
            draws: duel.draws,
            losses: duel.losses,
            distinct_games: duel.distinct_games,
            score: rounded(duel.score()),
            score_error: rounded(duel.score_error()),
            score_interval: [-1.0, 1.0]
                .map(|side| rounded((duel.score() + side * duel.score_error()).clamp(0.0, 1.0))),
        };
        self.duels.iter().map(pairing).collect()
    }

    pub(super) fn learnt(&self) -> Vec<Learnt> {
        let mut learnt = Vec::new();
        for (learners, table) in self.learners.iter().zip(self.tournament.schedule.tables()) {
            for (player, level) in learners.iter() {
                let against = table.iter().filter(|&&other| other != player).map(|&other| self.name(other));
                learnt.push(Learnt {
                    player: self.name(player),
                    against: against.collect(),
                    strength: level.strength().into(),
                });
            }
        }
        learnt
    }

    pub(super) fn timing(&self) -> Vec<Timing> {
        let timing = |(player, times): (usize, &TurnTimes)| Timing {
            name: self.name(player),
            turns: times.turns,
            mean_ms: rounded(times.total_us as f64 / 1e3 / times.turns.max(1) as f64),
            max_ms: times.longest_us as f64 / 1e3,
        };
        self.times.iter().enumerate().map(timing).collect()
    }
}

/// Two players' games together. The one with the larger share of a game's point beat the other.
#[derive(Default)]
struct Duel {
    wins: usize,
    draws: usize,
    losses: usize,
    distinct_games: usize,
    /// The first player's points in each block, and the block's games.
    blocks: Vec<(f64, f64)>,
}

impl Duel {
    fn add(&mut self, first: &[f64], second: &[f64], new_games: usize) {
        self.distinct_games += new_games;
        let before = self.points();
        for (first, second) in first.iter().zip(second) {
            match first.total_cmp(second) {
                Ordering::Greater => self.wins += 1,
                Ordering::Equal => self.draws += 1,
                Ordering::Less => self.losses += 1,
            }
        }
        self.blocks.push((self.points() - before, first.len() as f64));
    }

    fn points(&self) -> f64 {
        self.wins as f64 + self.draws as f64 / 2.0
    }

    fn games(&self) -> f64 {
        (self.wins + self.draws + self.losses) as f64
    }

    fn score(&self) -> f64 {
        self.points() / self.games()
    }

    /// From the scatter of whole blocks, with a won and a lost game added so that a sweep is not certain.
    /// Repeats weigh nothing.
    fn score_error(&self) -> f64 {
        let (score, distinct) = (self.score(), self.distinct_games as f64);
        let square = |&(points, games): &(f64, f64)| (points - games * score).powi(2);
        let seen = self.blocks.iter().map(square).sum::<f64>() * distinct / self.games();
        let scatter = seen + square(&(1.0, 1.0)) + square(&(0.0, 1.0));
        (Z_95 * scatter.sqrt() / distinct).min(1.0)
    }
}

/// To six places, which hides the last bits in which platforms' logarithms differ, and with no minus zero.
fn rounded(number: f64) -> f64 {
    (number * 1e6).round() / 1e6 + 0.0
}
