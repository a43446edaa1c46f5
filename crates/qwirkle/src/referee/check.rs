//! Judging one action. This reads the tiles themselves and not the board's masks, so it can say what is wrong.

use arrayvec::ArrayVec;

use crate::tiles::HAND;
use crate::{Action, Cell, Phase, Placement, Qwirkle, Refusal, Tile, Tiles};

/// The tiles of one line. No board has a longer row.
type Row = ArrayVec<Placement, 17>;

fn require(condition: bool, refusal: Refusal) -> Result<(), Refusal> {
    if condition { Ok(()) } else { Err(refusal) }
}

impl Qwirkle {
    pub(crate) fn check(&self, action: Action) -> Result<(), Refusal> {
        match (self.phase, action) {
            (Phase::Over, _) => Err(Refusal::Over),
            (Phase::SetUp, Action::PowerUpCell(kind, cell)) if kind == self.power_up_due() => {
                self.check_power_up_cell(cell)
            }
            (Phase::SetUp, _) => Err(Refusal::PowerUpDue(self.power_up_due())),
            (Phase::Deal | Phase::Draw, Action::Draw(tile)) => {
                require(self.bag.count(tile) > 0, Refusal::NotInBag(tile))
            }
            (Phase::Deal | Phase::Draw, _) => Err(Refusal::DrawDue),
            (Phase::Play, Action::PowerUpCell(..) | Action::Draw(_)) => Err(Refusal::NotChance),
            (Phase::Play, Action::Place(tile, cell)) => self.check_place(tile, cell),
            (Phase::Play, Action::Wild(tile, cell)) => {
                require(self.laid.allows_wild(), Refusal::NoWild)?;
                self.check_tile_and_cell(tile, cell)
            }
            (Phase::Play, Action::Done) => {
                require(!self.laid.tiles.is_empty(), Refusal::NothingPlaced)?;
                self.check_opening(self.may_stop())
            }
            (Phase::Play, Action::Swap(tiles)) => self.check_swap(tiles),
            (Phase::Play, Action::Pass) => self.check_pass(),
        }
    }

    pub(crate) fn check_power_up_cell(&self, cell: Cell) -> Result<(), Refusal> {
        require(self.board.contains(cell), Refusal::OffBoard(cell))?;
        require(cell.ring() >= 2, Refusal::NearCentre)?;
        require(self.power_ups.at(cell).is_none(), Refusal::PowerUpThere(cell))
    }

    fn check_opening(&self, allowed: bool) -> Result<(), Refusal> {
        if allowed || !self.is_opening() { Ok(()) } else { Err(Refusal::OpeningSet(self.opening_size())) }
    }

    fn check_tile_and_cell(&self, tile: Tile, cell: Cell) -> Result<(), Refusal> {
        require(self.hand().count(tile) > 0, Refusal::NotInHand(tile))?;
        require(self.board.contains(cell), Refusal::OffBoard(cell))?;
        require(self.board.tile_at(cell).is_none(), Refusal::Occupied(cell))
    }

    fn check_place(&self, tile: Tile, cell: Cell) -> Result<(), Refusal> {
        self.check_tile_and_cell(tile, cell)?;
        let rows: ArrayVec<Row, 3> = self.board.axes().iter().map(|&step| self.row(cell, step)).collect();
        if self.board.tiles().is_empty() {
            require(cell == Cell::CENTRE, Refusal::NotCentre)?;
        } else {
            require(rows.iter().any(|row| !row.is_empty()), Refusal::NotAdjacent)?;
        }
        let holds_turn = |row: &Row| self.laid.tiles.iter().all(|laid| row.contains(laid));
        require(rows.iter().any(holds_turn), Refusal::NotInLine)?;
        rows.iter().try_for_each(|row| check_match(tile, row))?;
        self.check_opening(self.playable().contains(tile))
    }

    /// The tiles that one on `cell` would be in line with, along `step`.
    fn row(&self, cell: Cell, step: Cell) -> Row {
        let side = |sign: i8| {
            let cells = (1..).map(move |count| cell.along(step, sign * count));
            cells.map_while(|cell| Some(Placement { cell, tile: self.board.tile_at(cell)? }))
        };
        side(-1).chain(side(1)).collect()
    }

    fn check_swap(&self, tiles: Tiles) -> Result<(), Refusal> {
        self.check_opening(false)?;
        require(self.laid.tiles.is_empty(), Refusal::AlreadyPlaced)?;
        require(!self.bag.is_empty(), Refusal::BagEmpty)?;
        require(!tiles.is_empty(), Refusal::EmptySwap)?;
        if let Some(missing) = (tiles - self.hand()).iter().next() {
            require(self.hand().count(missing) > 0, Refusal::NotInHand(missing))?;
            return Err(Refusal::TooFewCopies(missing));
        }
        require(tiles.len() <= self.bag.len(), Refusal::BagTooSmall(self.bag.len()))
    }

    fn check_pass(&self) -> Result<(), Refusal> {
        self.check_opening(false)?;
        require(self.laid.tiles.is_empty(), Refusal::AlreadyPlaced)?;
        match self.first_placements().next() {
            Some((tile, cell)) => Err(Refusal::CanPlace(tile, cell)),
            None => require(self.swaps().next().is_none(), Refusal::CanSwap),
        }
    }
}

/// Tiles make a matching line exactly when every two of them share a colour or a shape, but not both.
fn check_match(tile: Tile, row: &[Placement]) -> Result<(), Refusal> {
    let clash = |a: Tile, b: Tile| (a.colour() == b.colour()) == (a.shape() == b.shape());
    require(row.len() < HAND, Refusal::LineTooLong)?;
    for (index, one) in row.iter().enumerate() {
        if let Some(other) = row[..index].iter().find(|other| clash(one.tile, other.tile)) {
            return Err(Refusal::Blocked(other.tile, one.tile));
        }
    }
    require(row.iter().all(|other| other.tile != tile), Refusal::Repeated(tile))?;
    row.iter()
        .find(|other| clash(tile, other.tile))
        .map_or(Ok(()), |other| Err(Refusal::Mismatch(tile, other.tile)))
}
