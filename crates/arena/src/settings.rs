//! Everything that decides which games a tournament has and how they are played.

use std::collections::HashSet;

use parlour_catalog::AnyGame;
use parlour_core::text::{self, MAX_NAME, excerpt, printable};
use parlour_core::{Options, ToMove};
use serde::{Deserialize, Serialize};
use serde_json::Value;

use crate::opponent::{is_kaggles, is_program};
use crate::{ArenaError, Openings, Sprt};

pub(crate) const MAX_PLAYERS: usize = 256;
const DEFAULT_GAMES: usize = 100;
/// Three random moves give hundreds of openings, and are too few to set a trap that cannot be met.
const DEFAULT_OPENING: usize = 3;

/// What a tournament is. Equal settings give equal games, however they are spread over threads and machines.
#[derive(Clone, Debug, PartialEq, Serialize, Deserialize)]
#[non_exhaustive]
pub struct Settings {
    pub(crate) game: String,
    pub(crate) options: Options,
    pub(crate) players: Vec<Player>,
    /// How many players there were before each group of late entrants.
    #[serde(default, skip_serializing_if = "Vec::is_empty")]
    pub(crate) intakes: Vec<usize>,
    /// Games for each pairing or table.
    pub games: usize,
    /// What chance, openings and the built-in opponents' choices are drawn from.
    pub seed: u64,
    /// Whether only the first player meets the others.
    pub gauntlet: bool,
    /// The positions that the blocks start from in turn; with none, the usual start.
    #[serde(default, skip_serializing_if = "Openings::is_empty")]
    pub openings: Openings,
    /// Random actions at the start of each game, after any of the `openings`.
    pub opening: usize,
    /// Milliseconds for a turn. Without it, levels search to their node budgets.
    pub movetime: Option<u32>,
    /// Milliseconds for an outside program's turn, in place of `movetime`.
    pub bot_time: Option<u32>,
    /// A test that ends a match of two players as soon as it has an answer.
    pub sprt: Option<Sprt>,
}

#[derive(Clone, Debug, PartialEq, Eq, Serialize, Deserialize)]
pub(crate) struct Player {
    pub(crate) name: String,
    pub(crate) opponent: String,
}

impl Settings {
    /// A round robin of 100 games a pairing, on seed 0, between `players` written as `[NAME=]OPPONENT`.
    pub fn new(
        game: &dyn AnyGame,
        options: &Options,
        players: &[impl AsRef<str>],
    ) -> Result<Self, ArenaError> {
        let start = game.table(options, 0).map_err(ArenaError::settings)?;
        let varies_by_itself = start.to_move() == ToMove::Chance;
        let players = name_players(players)?;
        // Kaggle's games start from the empty board, and its agents count on that.
        let has_agent = players.iter().any(|player| is_kaggles(&player.opponent));
        Ok(Self {
            game: game.name().to_owned(),
            options: start.options().clone(),
            players,
            intakes: Vec::new(),
            games: DEFAULT_GAMES,
            seed: 0,
            gauntlet: false,
            openings: Openings::default(),
            opening: if varies_by_itself || has_agent { 0 } else { DEFAULT_OPENING },
            movetime: None,
            bot_time: None,
            sprt: None,
        })
    }

    /// These settings as those of the `saved` run going on, whose players they may name in any order.
    ///
    /// With `admit`, the players that it lacks enter late: their games come after all the others, which stay as
    /// they were. Whether the rest agrees is found when the run is played.
    #[must_use]
    pub fn continuing(mut self, saved: &Self, admit: bool) -> Self {
        let place = |player: &Player| saved.players.iter().position(|known| known.name == player.name);
        let known = self.players.iter().filter_map(place).count();
        let is_about_the_first = self.gauntlet || self.sprt.is_some();
        let has_its_champion = !is_about_the_first || self.players.first().and_then(place) == Some(0);
        if known == saved.players.len() && has_its_champion {
            self.players.sort_by_key(|player| place(player).unwrap_or(known));
            self.intakes.clone_from(&saved.intakes);
            self.intakes.extend(Some(known).filter(|_| admit && known < self.players.len()));
        }
        self
    }

    /// These settings as they were when `saved` was, if since then only players have entered late, and the
    /// `replayed` ones have changed their commands.
    pub(crate) fn before_changes(&self, saved: &Self, replayed: &[usize]) -> Self {
        let mut earlier = self.clone();
        if self.intakes.split_last() == Some((&saved.players.len(), &saved.intakes)) {
            earlier.intakes.pop();
            earlier.players.truncate(saved.players.len());
        }
        for &place in replayed {
            if let (Some(now), Some(then)) = (earlier.players.get_mut(place), saved.players.get(place)) {
                now.opponent.clone_from(&then.opponent);
            }
        }
        earlier
    }

    /// The place of the player with this name, in any letter case if that is clear.
    pub(crate) fn place_of(&self, name: &str) -> Result<usize, ArenaError> {
        let (name, names) = (name.trim(), self.players.iter().map(|player| player.name.as_str()));
        let mut alike =
            names.clone().enumerate().filter(|(_, known)| known.to_lowercase() == name.to_lowercase());
        let only_alike = alike.next().filter(|_| alike.next().is_none()).map(|(place, _)| place);
        names.clone().position(|known| known == name).or(only_alike).ok_or_else(|| {
            ArenaError::settings(format!(
                "no player is named '{}'; {}",
                excerpt(name),
                text::suggest(name, names)
            ))
        })
    }

    /// With the defaults of any options that the game has gained since these settings were saved.
    pub(crate) fn completed(self) -> Self {
        let game = parlour_catalog::game(&self.game).ok();
        let saved = self.options.with_version_1_defaults(&self.game);
        let options = game.and_then(|game| saved.complete(game.options()).ok());
        Self { options: options.unwrap_or(saved), ..self }
    }

    /// The `chosen` options as this run read them, which may have been before a default changed.
    pub fn meaning_of(&self, chosen: Options) -> Options {
        let former = chosen.clone().with_version_1_defaults(&self.game);
        if former.iter().all(|(key, value)| self.options.get(key) == Some(value)) { former } else { chosen }
    }

    /// The first setting in which `self`, as saved, differs from `wanted`.
    pub(crate) fn difference_from(&self, wanted: &Self) -> Option<String> {
        let show =
            |value: &Value| if value.is_null() { "unset".to_owned() } else { excerpt(&value.to_string()) };
        let mut players = self.players.iter().zip(&wanted.players).zip(1..);
        if let Some(((saved, wanted), number)) = players.find(|((saved, wanted), _)| saved != wanted) {
            let show = |player: &Player| excerpt(&format!("{}={}", player.name, player.opponent));
            return Some(format!("its player {number} is {}, not {}", show(saved), show(wanted)));
        }
        let [saved, wanted] = [self, wanted].map(|settings| {
            let mut fields = serde_json::to_value(settings).expect("settings are plain data");
            fields["players"] = settings.players.len().into();
            fields
        });
        let differs = |key: &&String| saved[key] != wanted[key];
        let key = saved.as_object()?.keys().chain(wanted.as_object()?.keys()).find(differs)?;
        Some(format!(
            "its {} setting is {}, not {}",
            key.replace('_', "-"),
            show(&saved[key]),
            show(&wanted[key])
        ))
    }
}

pub(crate) fn too_many_players() -> ArenaError {
    ArenaError::settings(format!("a tournament may have at most {MAX_PLAYERS} players"))
}

fn name_players(texts: &[impl AsRef<str>]) -> Result<Vec<Player>, ArenaError> {
    if texts.len() > MAX_PLAYERS {
        return Err(too_many_players());
    }
    let entries = texts.iter().map(|text| split_name(text.as_ref())).collect::<Result<Vec<_>, _>>()?;
    let mut taken = HashSet::new();
    if let Some(name) =
        entries.iter().filter_map(|(name, _)| name.as_ref()).find(|&name| !taken.insert(name.clone()))
    {
        return Err(ArenaError::settings(format!("two players are named '{name}'")));
    }
    let player = |(name, opponent): (Option<String>, String)| Player {
        name: name.unwrap_or_else(|| free_name(&opponent, &mut taken)),
        opponent,
    };
    Ok(entries.into_iter().map(player).collect())
}

/// Splits `[NAME=]OPPONENT`. An equals sign inside a command names nobody.
fn split_name(text: &str) -> Result<(Option<String>, String), ArenaError> {
    let (name, opponent) = match text.split_once('=') {
        Some((name, opponent)) if !is_program(text) => (Some(name), opponent.trim()),
        _ => (None, text.trim()),
    };
    let bad_name = |error| ArenaError::settings(format!("{}: {error}", excerpt(text)));
    // A command or a file's name keeps its letter case.
    let level = if is_program(opponent) { 0 } else { opponent.find('@').unwrap_or(opponent.len()) };
    let opponent = opponent[..level].to_lowercase() + &opponent[level..];
    Ok((name.map(text::name).transpose().map_err(bad_name)?, opponent))
}

/// The opponent's own text, or the end of a long one, numbered if it is taken.
fn free_name(opponent: &str, taken: &mut HashSet<String>) -> String {
    const ROOM: usize = MAX_NAME - "...#256".len();
    let characters: Vec<_> = printable(opponent).chars().collect();
    let base = match characters.len().saturating_sub(ROOM) {
        0 => String::from_iter(characters),
        excess => format!("...{}", String::from_iter(&characters[excess..])),
    };
    let (mut name, mut number) = (base.clone(), 1);
    while !taken.insert(name.clone()) {
        number += 1;
        name = format!("{base}#{number}");
    }
    name
}

#[cfg(test)]
mod tests {
    use super::*;

    fn names(texts: &[&str]) -> Vec<String> {
        name_players(texts).unwrap().into_iter().map(|player| player.name).collect()
    }

    #[test]
    fn every_player_gets_a_name_of_its_own() {
        let texts = ["Easy", "easy", "bot:run --depth=3", " Zoë = bot:run a=b", "medium", "medium=hard"];
        assert_eq!(names(&texts), ["easy", "easy#2", "bot:run --depth=3", "Zoë", "medium#2", "medium"]);
        let long = format!("bot:{}/ada.py", "x".repeat(200));
        assert!(
            names(&[&long, &long]).iter().all(|name| text::name(name).is_ok() && name.contains("ada.py"))
        );
    }

    #[test]
    fn a_name_given_twice_is_refused() {
        assert_eq!(name_players(&["a=easy", "a=hard"]).unwrap_err().to_string(), "two players are named 'a'");
    }
}
