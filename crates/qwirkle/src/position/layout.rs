//! Whether tiles and power-ups could have come to lie as they do.

use std::collections::BTreeMap;

use parlour_core::{PositionError, require};

use crate::board::MOST_TILES;
use crate::tiles::HAND;
use crate::{Cell, Placement, PowerUp, Qwirkle, Tile};

/// What may have broken the rules of placing.
#[derive(Clone, Copy)]
pub(super) struct Excuses {
    /// The most tiles that a WILD can have placed.
    pub(super) wilds: usize,
    /// Whether an UNDO can have taken tiles away.
    pub(super) undone: bool,
}

impl Qwirkle {
    /// How many power-ups of a kind have fired.
    pub(super) fn spent(&self, kind: PowerUp) -> usize {
        self.settings.power_ups - self.power_ups.iter().filter(|live| live.kind == kind).count()
    }

    pub(super) fn mark_power_up(&mut self, kind: PowerUp, cell: Cell) -> Result<(), PositionError> {
        require!(!self.settings.is_classic(), "the classic game has no power-ups");
        let most = self.settings.power_ups;
        require!(
            self.spent(kind) > 0,
            "there are more than {most} {kind} cells; the option powerups sets that"
        );
        self.check_power_up_cell(cell).map_err(PositionError::new)?;
        self.power_ups.insert(cell, kind);
        Ok(())
    }

    /// Checks tiles for this game's empty board, and gives the fewest that a WILD must have placed.
    pub(super) fn check_layout(&self, tiles: &[Placement], excuses: Excuses) -> Result<usize, PositionError> {
        // The square grid has no edge, but its numbers do: leave room for the rest of the tiles.
        let reach = i8::MAX as usize - 1 - (MOST_TILES - tiles.len());
        let mut board = BTreeMap::new();
        for &Placement { cell, tile } in tiles {
            require!(self.board.contains(cell), "the {tile:#} on {cell} is off the board");
            let distance = usize::from(cell.q.unsigned_abs().max(cell.r.unsigned_abs()));
            require!(distance <= reach, "the {tile:#} on {cell} is too far from the centre, 0,0");
            require!(board.insert(cell, tile).is_none(), "there are two tiles on {cell}");
            require!(
                self.settings.is_classic() || self.power_ups.at(cell).is_none(),
                "the {tile:#} on {cell} lies on a power-up, which would have fired"
            );
        }
        if excuses.wilds == 0 && !excuses.undone {
            check_joined(&board, self.board.axes())?;
            require!(
                self.settings.is_classic() || board.is_empty() || board.contains_key(&Cell::CENTRE),
                "the first tile goes on the centre, 0,0, which is empty"
            );
        }
        let faults: Vec<_> = lines(&board, self.board.axes()).filter_map(|line| fault_in(&line)).collect();
        // One tile lies in a line along each axis.
        let wilds = faults.len().div_ceil(self.board.axes().len());
        let aside = if self.settings.is_classic() { "" } else { ", and no WILD accounts for it" };
        require!(wilds <= excuses.wilds, "{}{aside}", faults[0]);
        Ok(wilds)
    }
}

fn check_joined(board: &BTreeMap<Cell, Tile>, axes: &[Cell]) -> Result<(), PositionError> {
    let mut apart = board.clone();
    let mut reached: Vec<_> = apart.keys().copied().min_by_key(|cell| cell.ring()).into_iter().collect();
    while let Some(cell) = reached.pop() {
        if apart.remove(&cell).is_some() {
            reached.extend(axes.iter().flat_map(|&step| [cell.along(step, 1), cell.along(step, -1)]));
        }
    }
    apart.first_key_value().map_or(Ok(()), |(cell, tile)| {
        Err(PositionError::new(format_args!("the {tile:#} on {cell} is not joined to the other tiles")))
    })
}

fn lines(board: &BTreeMap<Cell, Tile>, axes: &[Cell]) -> impl Iterator<Item = Vec<Placement>> {
    let at = |cell| Some(Placement { cell, tile: *board.get(&cell)? });
    axes.iter().flat_map(move |&step| {
        let firsts = board.keys().filter(move |cell| at(cell.along(step, -1)).is_none());
        firsts.map(move |&first| {
            std::iter::successors(at(first), |laid| at(laid.cell.along(step, 1))).collect()
        })
    })
}

fn fault_in(line: &[Placement]) -> Option<String> {
    let (from, to) = (line.first()?.cell, line.last()?.cell);
    if line.len() > HAND {
        return Some(format!("the line from {from} to {to} has {} tiles, and a line holds six", line.len()));
    }
    let mut pairs = (1..line.len()).flat_map(|end| line[..end].iter().map(move |a| (a.tile, line[end].tile)));
    let (a, b) = pairs.find(|(a, b)| (a.colour() == b.colour()) == (a.shape() == b.shape()))?;
    Some(if a == b {
        format!("the line from {from} to {to} has the {a:#} twice")
    } else {
        format!("the {a:#} and the {b:#} do not match, but are both in the line from {from} to {to}")
    })
}
