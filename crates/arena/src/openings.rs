//! The positions that a tournament's games start from.

use std::collections::HashSet;
use std::io::BufRead;

use parlour_catalog::{AnyGame, AnyTable};
use parlour_core::text::Lines;
use parlour_core::{Options, Position, Rng};
use parlour_four::analysis::solver_position;
use parlour_four::{Four, Reader, Row, RowError, Rows};
use parlour_solver::{Geometry, Limits, Solver};
use serde::{Deserialize, Serialize};

use crate::ArenaError;

const MAX_OPENINGS: usize = 100_000;
/// They are saved on one line with the other settings.
const MAX_BYTES: usize = 3 << 20;
/// With six tokens there are hundreds of drawn positions, all in the solver's book.
const BALANCED_TOKENS: usize = 6;

/// Positions to start games from, each as the actions that lead to it or as the JSON of a [`Position`].
#[derive(Clone, Debug, Default, PartialEq, Eq, Serialize, Deserialize)]
pub struct Openings(Vec<String>);

impl Openings {
    /// One position, written in any way that the game reads.
    pub fn one(game: &dyn AnyGame, options: &Options, position: &str) -> Result<Self, ArenaError> {
        Ok(Self(vec![checked(game, options, position).map_err(ArenaError::Settings)?]))
    }

    /// A position on each line. Blank lines and `#` comments are skipped, and so are the labels that `solve` skips.
    pub fn read(game: &dyn AnyGame, options: &Options, file: impl BufRead) -> Result<Self, ArenaError> {
        let mut rows = start(game, options)?
            .typed::<Four>()
            .map(|table| Rows::new(table.state().clone(), Reader::new()));
        let (mut openings, mut bytes) = (Vec::new(), 0);
        for (line, number) in Lines::new(file).zip(1..) {
            let refused = |why: String| ArenaError::settings(format!("line {number}: {why}"));
            let line = line.map_err(|error| refused(error.to_string()))?;
            let plain = line.split('#').next().map(str::trim).filter(|text| !text.is_empty());
            let position = match rows.as_mut().map(|rows| rows.next_line(&line)) {
                Some(Ok(Row::Position(position))) => Some(position),
                Some(Ok(Row::Doubtful(position, _))) if position.len() > 1 => Some(position),
                Some(Ok(Row::Title | Row::Nothing)) => None,
                // `4 4` and `4 4 5` are moves here, as UGI writes them.
                Some(Ok(Row::Doubtful(..)) | Err(RowError::Words(_))) | None => plain,
                Some(Err(why)) => return Err(refused(why.to_string())),
            };
            let Some(position) = position else { continue };
            let actions = checked(game, options, position).map_err(refused)?;
            bytes += actions.len() + 3;
            openings.push(actions);
            if openings.len() > MAX_OPENINGS || bytes > MAX_BYTES {
                return Err(refused(format!(
                    "there may be {MAX_OPENINGS} openings, of {} MiB in all",
                    MAX_BYTES >> 20
                )));
            }
        }
        if openings.is_empty() {
            Err(ArenaError::settings("there is no opening in it"))
        } else {
            Ok(Self(openings))
        }
    }

    /// Every position of six tokens that the solver proves a draw, but for mirror images.
    pub fn balanced(game: &dyn AnyGame, options: &Options) -> Result<Self, ArenaError> {
        let empty =
            start(game, options)?.typed::<Four>().and_then(|table| solver_position(&table.open_view()).ok());
        let empty = empty.filter(|empty| empty.geometry() == Geometry::STANDARD).ok_or_else(|| {
            ArenaError::settings("balanced openings are proven only for Four-in-a-Row on its usual board")
        })?;
        let mut lines = vec![(empty, Vec::new())];
        for _ in 0..BALANCED_TOKENS {
            let longer =
                lines.iter().flat_map(|(position, columns): &(parlour_solver::Position, Vec<usize>)| {
                    position.children().map(move |(column, child)| (child, [columns, &[column][..]].concat()))
                });
            let mut seen = HashSet::new();
            lines = longer.filter(|(_, columns)| seen.insert(piles(columns))).collect();
        }
        let mut solver = Solver::new().with_memory(1 << 20);
        lines.retain(|(position, _)| solver.solve_weak(position, &Limits::NONE) == Ok(0));
        let written = |columns: &[usize]| columns.iter().map(|column| (column + 1).to_string()).collect();
        Ok(Self(lines.iter().map(|(_, columns)| written(columns)).collect()))
    }

    pub(crate) fn is_empty(&self) -> bool {
        self.0.is_empty()
    }

    /// The order in which a run with this seed takes them, round after round.
    pub(crate) fn shuffled(&self, seed: u64) -> Vec<String> {
        let mut order = self.0.clone();
        Rng::stream(seed, u64::MAX).shuffle(&mut order);
        order
    }
}

fn start(game: &dyn AnyGame, options: &Options) -> Result<Box<dyn AnyTable>, ArenaError> {
    game.table(options, 0).map_err(ArenaError::settings)
}

/// A table at `opening`. What a position leaves open is dealt from `seed`.
pub(crate) fn table_at(
    game: &dyn AnyGame,
    options: &Options,
    opening: &str,
    seed: u64,
) -> Result<Box<dyn AnyTable>, String> {
    if is_json(game, opening) {
        let position = Position::read(opening.as_bytes()).map_err(|error| error.to_string())?;
        return game.set_up(options, &position, seed).map_err(|error| error.to_string());
    }
    let mut table = game.table(options, seed).map_err(|error| error.to_string())?;
    table.apply_all(opening).map_err(|error| error.to_string())?;
    Ok(table)
}

/// A game that takes pasted moves reads its own JSON, and finds the moves that lead there.
fn is_json(game: &dyn AnyGame, opening: &str) -> bool {
    opening.trim_start().starts_with('{') && !game.traits().takes_pasted_moves
}

/// `opening` as it is kept.
fn checked(game: &dyn AnyGame, options: &Options, opening: &str) -> Result<String, String> {
    let table = table_at(game, options, opening, 0)?;
    if table.winners().is_some() {
        return Err("the game is already over in this position".to_owned());
    }
    if table.options() != start(game, options).map_err(|error| error.to_string())?.options() {
        return Err(format!("this position is of a game with other options: {}", table.options()));
    }
    let words = if is_json(game, opening) {
        opening.lines().map(String::from).collect()
    } else {
        table.record().actions
    };
    Ok(words.join(" "))
}

/// Each column's tokens as bits under a leading 1, the same for a position and its mirror image.
fn piles(columns: &[usize]) -> [usize; 7] {
    let mut piles = [1; 7];
    for (turn, &column) in columns.iter().enumerate() {
        piles[column] = 2 * piles[column] + turn % 2;
    }
    piles.min(std::array::from_fn(|column| piles[6 - column]))
}
