//! Actions, and how they are written.

use std::fmt;
use std::num::IntErrorKind;
use std::str::FromStr;

use parlour_core::text::{self, excerpt, suggest};

use crate::tiles::HAND;
use crate::{Cell, Colour, Placement, PowerUp, Refusal, Rules, Shape, Tile, Tiles};

/// One step of a game. It displays as its notation, and parses from it in any letter case.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Hash)]
#[non_exhaustive]
pub enum Action {
    /// `red-star@0,-1`: place a tile.
    Place(Tile, Cell),
    /// `wild:red-star@4,-2`: use a WILD, which ends the turn.
    Wild(Tile, Cell),
    /// `done`: end a turn of placements.
    Done,
    /// `swap:red-star+blue-square`: trade tiles with the bag.
    Swap(Tiles),
    /// `pass`.
    Pass,
    /// `undo-cell@2,0`: chance chooses a power-up's cell.
    PowerUpCell(PowerUp, Cell),
    /// `draw:red-star`: chance takes a tile from the bag.
    Draw(Tile),
}

impl Action {
    /// How the other seats see it, if that is less than all of it.
    pub(crate) fn masked(self) -> Option<String> {
        match self {
            Self::Draw(_) => Some("draw:?".to_owned()),
            Self::Swap(tiles) => Some(format!("swap:{}", vec!["?"; tiles.len()].join("+"))),
            _ => None,
        }
    }
}

impl fmt::Display for Action {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        match *self {
            Self::Place(tile, cell) => write!(f, "{tile}@{cell}"),
            Self::Wild(tile, cell) => write!(f, "wild:{tile}@{cell}"),
            Self::Done => f.write_str("done"),
            Self::Swap(tiles) => {
                f.write_str("swap:")?;
                let mut joined = tiles.iter().enumerate();
                joined.try_for_each(
                    |(place, tile)| if place == 0 { write!(f, "{tile}") } else { write!(f, "+{tile}") },
                )
            }
            Self::Pass => f.write_str("pass"),
            Self::PowerUpCell(kind, cell) => write!(f, "{}-cell@{cell}", kind.name()),
            Self::Draw(tile) => write!(f, "draw:{tile}"),
        }
    }
}

impl FromStr for Action {
    type Err = Refusal;

    fn from_str(text: &str) -> Result<Self, Refusal> {
        let unreadable = || Refusal::NotAnAction(excerpt(text));
        let lower = text.trim().to_lowercase();
        let (verb, rest) = lower.split_once(':').unwrap_or(("", &lower));
        match (verb.trim(), rest.split_once('@')) {
            ("", None) if rest == "done" => Ok(Self::Done),
            ("", None) if rest == "pass" => Ok(Self::Pass),
            ("", None) if rest == "swap" => Err(Refusal::EmptySwap),
            ("swap", None) => read_swap(rest).map(Self::Swap),
            ("draw", None) => read_tile(rest).map(Self::Draw),
            ("wild", Some((tile, cell))) => Ok(Self::Wild(read_tile(tile)?, read_cell(cell)?)),
            ("", Some((what, cell))) => match what.trim().strip_suffix("-cell") {
                Some(name) => {
                    let kind = PowerUp::ALL.iter().copied().find(|kind| kind.name() == name);
                    Ok(Self::PowerUpCell(kind.ok_or_else(unreadable)?, read_cell(cell)?))
                }
                None => Ok(Self::Place(read_tile(what)?, read_cell(cell)?)),
            },
            _ => Err(unreadable()),
        }
    }
}

/// Splits a list of actions, keeping each `@q,r` whole and with its tile.
pub(crate) fn split(list: &str) -> Vec<&str> {
    let awaits_r = |action: &str| action.rsplit_once('@').is_some_and(|(_, cell)| !cell.contains(','));
    text::actions(list, |action, next| next == '@' || next == ',' && awaits_r(action))
}

/// `text` in lower case. In the classic game, the boxed game's colours and shapes become ours.
pub(crate) fn in_own_words(text: &str, rules: Rules) -> String {
    let names = Rules::BOXED_NAMES.iter().filter(|_| rules == Rules::Classic);
    names.fold(text.to_lowercase(), |text, (boxed, own)| text.replace(boxed, own))
}

pub(crate) fn read_placement(text: &str) -> Result<Placement, Refusal> {
    let (tile, cell) = text.split_once('@').ok_or_else(|| Refusal::NotACell(excerpt(text)))?;
    Ok(Placement { tile: read_tile(tile)?, cell: read_cell(cell)? })
}

pub(crate) fn read_tile(text: &str) -> Result<Tile, Refusal> {
    let (colour, shape) =
        text.trim().split_once(['-', ' ']).ok_or_else(|| Refusal::NotATile(excerpt(text)))?;
    Ok(Tile::new(
        read_word("colour", colour.trim(), Colour::ALL, Colour::name)?,
        read_word("shape", shape.trim(), Shape::ALL, Shape::name)?,
    ))
}

fn read_word<T: Copy>(
    what: &'static str,
    word: &str,
    all: [T; 6],
    name: fn(T) -> &'static str,
) -> Result<T, Refusal> {
    let unknown = || Refusal::UnknownWord { what, word: excerpt(word), hint: suggest(word, all.map(name)) };
    all.into_iter().find(|&value| name(value) == word).ok_or_else(unknown)
}

fn read_cell(text: &str) -> Result<Cell, Refusal> {
    let coordinate = |number: &str| {
        number.trim().parse::<i8>().map_err(|error| match error.kind() {
            IntErrorKind::PosOverflow | IntErrorKind::NegOverflow => Refusal::OutOfReach(excerpt(text)),
            _ => Refusal::NotACell(excerpt(text)),
        })
    };
    let (q, r) = text.split_once(',').ok_or_else(|| Refusal::NotACell(excerpt(text)))?;
    Ok(Cell::new(coordinate(q)?, coordinate(r)?))
}

fn read_swap(text: &str) -> Result<Tiles, Refusal> {
    if text.trim().is_empty() {
        return Err(Refusal::EmptySwap);
    }
    text.split('+').try_fold(Tiles::NONE, |mut tiles, word| {
        let tile = read_tile(word)?;
        if tiles.len() == HAND {
            return Err(Refusal::SwapOverHand);
        }
        if tiles.count(tile) == 3 {
            return Err(Refusal::TooFewCopies(tile));
        }
        tiles.insert(tile);
        Ok(tiles)
    })
}

#[cfg(test)]
mod tests {
    #[test]
    fn a_cell_stays_whole_in_a_list() {
        assert_eq!(super::split("a-b@0, -1,c-d @ 1 ,2 done"), ["a-b@0, -1", "c-d @ 1 ,2", "done"]);
    }
}
