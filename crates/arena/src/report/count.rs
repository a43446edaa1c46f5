//! Adding up summaries, always in the schedule's order, so that the same games give the same figures.

use std::cmp::Ordering;
use std::collections::BTreeMap;

use parlour_core::Seat;
use parlour_core::text::printable;

use super::figures::{Incident, Learnt, Pairing, Remarked, Standing, Timing, WithoutLuck};
use crate::Tournament;
use crate::learners::Learners;
use crate::schedule::Fixture;
use crate::statistics::{Block, Score, rate};
use crate::summary::{Finish, GameSummary, SeenGames, Summaries, TurnTimes};

pub(super) struct Count<'a> {
    tournament: &'a Tournament,
    /// With only the counts filled in.
    standings: Vec<Standing>,
    scores: Vec<Scores>,
    has_luck: bool,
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
            scores: vec![Scores::default(); players],
            has_luck: summaries.values().any(|summary| !summary.luck.is_empty()),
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
                shares[players.partition_point(|&other| other < player)]
                    .push([summary.share(seat), summary.share_without_luck(seat)]);
            }
        }
        for second in 0..players.len() {
            self.scores[players[second]].add(&shares[second], new_games);
            for first in 0..second {
                self.duels.entry([players[first], players[second]]).or_default().add(
                    &shares[first],
                    &shares[second],
                    new_games,
                );
            }
        }
        self.blocks.push(Block::new(
            table,
            shares.iter().map(|shares| shares.iter().map(|[plain, _]| plain).sum()).collect(),
        ));
    }

    fn add_seat(&mut self, player: usize, seat: Seat, summary: &GameSummary) {
        self.times[player] = self.times[player].and(summary.times[seat.index()]);
        let incident =
            |reason| Incident { game: summary.game, player: self.name(player), reason: printable(reason) };
        let (forfeit, fault) = (summary.forfeit_of(seat).map(incident), summary.fault_of(seat).map(incident));
        let standing = &mut self.standings[player];
        standing.forfeits += usize::from(forfeit.is_some());
        standing.faults += usize::from(fault.is_some());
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
                score: rounded(self.scores[player].plain.mean()),
                score_error: rounded(self.scores[player].plain.error()),
                without_luck: self.has_luck.then(|| self.scores[player].without_luck()),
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
            distinct_games: duel.scores.plain.distinct_games(),
            score: rounded(duel.scores.plain.mean()),
            score_error: rounded(duel.scores.plain.error()),
            score_interval: interval(&duel.scores.plain),
            // At a larger table, who finished ahead of whom is no share that luck could be taken from.
            without_luck: (self.has_luck && self.tournament.schedule.seats() == 2)
                .then(|| duel.scores.without_luck()),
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

/// A game's share of the point: as it ended, and with luck taken out.
type Shares = [f64; 2];

#[derive(Clone, Default)]
struct Scores {
    plain: Score,
    without_luck: Score,
}

impl Scores {
    fn add(&mut self, block: &[Shares], new_games: usize) {
        self.plain.add(block.iter().map(|shares| shares[0]), new_games);
        self.without_luck.add(block.iter().map(|shares| shares[1]), new_games);
    }

    fn without_luck(&self) -> WithoutLuck {
        let score = &self.without_luck;
        WithoutLuck {
            score: rounded(score.mean()),
            score_error: rounded(score.error()),
            score_interval: interval(score),
        }
    }
}

/// Two players' games together. The one with the larger share of a game's point beat the other.
#[derive(Default)]
struct Duel {
    wins: usize,
    draws: usize,
    losses: usize,
    /// The first player's.
    scores: Scores,
}

impl Duel {
    fn add(&mut self, first: &[Shares], second: &[Shares], new_games: usize) {
        let result = |(&[first, without_luck], &[second, _]): (&Shares, &Shares)| {
            let (count, points) = match first.total_cmp(&second) {
                Ordering::Greater => (&mut self.wins, 1.0),
                Ordering::Equal => (&mut self.draws, 0.5),
                Ordering::Less => (&mut self.losses, 0.0),
            };
            *count += 1;
            [points, without_luck]
        };
        let block: Vec<_> = first.iter().zip(second).map(result).collect();
        self.scores.add(&block, new_games);
    }
}

fn interval(score: &Score) -> [f64; 2] {
    [-1.0, 1.0].map(|side| rounded((score.mean() + side * score.error()).clamp(0.0, 1.0)))
}

/// To six places, which hides the last bits in which platforms' logarithms differ, and with no minus zero.
fn rounded(number: f64) -> f64 {
    (number * 1e6).round() / 1e6 + 0.0
}
