//! The parts of a position as they are written.

use parlour_core::{PositionError, Seat, require};
use serde::Deserialize;
use serde::de::IgnoredAny;

use crate::board::MOST_TILES;
use crate::options::Settings;
use crate::power_up::Powers;
use crate::{Cell, Placement, PowerUp, Tile, notation};

#[derive(Deserialize)]
#[serde(untagged, expecting = r#"write "red-star@0,1" or {"tile": "red-star", "cell": [0, 1]}"#)]
pub(super) enum Laid {
    Text(String),
    Parts { tile: String, cell: [i64; 2] },
}

#[derive(Deserialize)]
pub(super) struct Marked {
    pub(super) kind: PowerUp,
    pub(super) cell: [i8; 2],
}

#[derive(Deserialize)]
pub(super) struct Fired {
    kind: PowerUp,
}

#[derive(Default, Deserialize)]
#[serde(default)]
pub(super) struct Turn {
    pub(super) placed: Vec<Laid>,
    pub(super) fired: Vec<Fired>,
}

#[derive(Deserialize)]
pub(super) struct Line {
    pub(super) cells: Vec<[i8; 2]>,
    pub(super) qwirkle: bool,
}

#[derive(Default, Deserialize)]
#[serde(default, deny_unknown_fields)]
pub(super) struct LastTurn {
    pub(super) seat: Option<Seat>,
    pub(super) placed: Vec<Laid>,
    pub(super) used_wild: bool,
    pub(super) lines: Vec<Line>,
    pub(super) fired: Vec<Fired>,
    pub(super) points: u16,
    #[serde(rename = "bonus")]
    _bonus: IgnoredAny,
    pub(super) swapped: u8,
    pub(super) drawn: Option<u8>,
    pub(super) swapped_tiles: Option<Vec<String>>,
    pub(super) drawn_tiles: Option<Vec<String>>,
    pub(super) undone: Option<Undone>,
}

#[derive(Deserialize)]
pub(super) struct Undone {
    pub(super) seat: Seat,
    pub(super) placed: Vec<Laid>,
    pub(super) points: u16,
}

pub(super) fn cell([q, r]: [i8; 2]) -> Cell {
    Cell::new(q, r)
}

pub(super) fn powers(fired: &[Fired]) -> Powers {
    fired.iter().fold(Powers::NONE, |powers, fired| powers.with(Some(fired.kind)))
}

pub(super) fn tiles(names: &[String], settings: Settings) -> Result<Vec<Tile>, PositionError> {
    let read = |name: &String| notation::read_tile(&notation::in_own_words(name, settings.rules));
    names.iter().map(read).collect::<Result<_, _>>().map_err(PositionError::new)
}

pub(super) fn placements(written: &[Laid], settings: Settings) -> Result<Vec<Placement>, PositionError> {
    require!(written.len() <= MOST_TILES, "{} tiles are more than the game has", written.len());
    let read = |laid: &Laid| {
        let text = match laid {
            Laid::Text(text) => text,
            Laid::Parts { tile, cell: [q, r] } => &format!("{tile}@{q},{r}"),
        };
        notation::read_placement(&notation::in_own_words(text, settings.rules))
    };
    written.iter().map(read).collect::<Result<_, _>>().map_err(PositionError::new)
}
