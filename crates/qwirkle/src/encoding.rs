//! Qwirkle as numbers. `docs/python.md` describes them.

use std::sync::OnceLock;

use arrayvec::ArrayVec;
use parlour_core::{Encoding, Label, Plane, Seat, Symmetry, Thinking, View};
use parlour_search::{Analyser, Budget, Question};

use crate::board::{MOST_FRONTIER, MOST_TILES};
use crate::options::LARGEST_RADIUS;
use crate::tiles::HAND;
use crate::{Action, Cell, Phase, Placement, PowerUp, Qwirkle, QwirkleAnalyser, Tile, Tiles};

/// The colours, or the shapes.
const SIX: usize = 6;
/// A tile's flag for each colour, and then for each shape.
const FACE: usize = 2 * SIX;
/// After the placements comes each set of hand slots to swap, as bits. The empty set is the pass.
const SLOT_SETS: usize = 1 << HAND;
/// A classic tile's row: where it is, whether this turn or the last one laid it, and its face.
const TILE_ROW: usize = 4 + FACE;
/// A classic frontier cell's row: where it is, and how many tiles it would join along each axis.
const FRONTIER_ROW: usize = 4;

/// The cells that a number can name.
#[expect(clippy::large_enum_variant, reason = "it is made for every step, and must not allocate")]
enum Cells {
    /// The square around the hexagon of this radius, row by row.
    Grid(i8),
    /// The empty cells beside a tile, row by row. No play can make more than there is room for.
    Frontier(ArrayVec<u16, MOST_FRONTIER>),
}

/// A coordinate as a byte. No tile is far enough out to make it 0, which is left to mean "none".
fn biased(coordinate: i8) -> u8 {
    coordinate as u8 ^ 0x80
}

fn row_by_row(cell: Cell) -> u16 {
    u16::from_be_bytes([biased(cell.r), biased(cell.q)])
}

fn side(radius: u8) -> usize {
    2 * usize::from(radius) + 1
}

fn capped(count: impl TryInto<u8>) -> u8 {
    count.try_into().unwrap_or(u8::MAX)
}

impl Cells {
    fn of(state: &Qwirkle) -> Self {
        if let Some(radius) = state.settings.radius {
            return Self::Grid(radius as i8);
        }
        let mut keys: ArrayVec<_, _> =
            state.board.frontier().iter().map(|gap| row_by_row(gap.cell)).collect();
        keys.sort_unstable();
        Self::Frontier(keys)
    }

    /// The place of a cell where a tile may go.
    #[inline]
    fn place(&self, cell: Cell) -> usize {
        match self {
            &Self::Grid(radius) => {
                (cell.r + radius) as usize * side(radius as u8) + (cell.q + radius) as usize
            }
            Self::Frontier(keys) => keys.partition_point(|&key| key < row_by_row(cell)),
        }
    }

    fn cell(&self, place: usize) -> Option<Cell> {
        match self {
            &Self::Grid(radius) => {
                let side = side(radius as u8);
                Some(Cell::new((place % side) as i8 - radius, (place / side) as i8 - radius))
            }
            Self::Frontier(keys) => {
                let [r, q] = keys.get(place)?.to_be_bytes().map(|byte| (byte ^ 0x80) as i8);
                Some(Cell::new(q, r))
            }
        }
    }
}

/// A sorted hand. Of two like tiles, the earlier slot is used first, so that each action has one number.
struct Slots {
    tiles: ArrayVec<Tile, HAND>,
    /// A bit for each slot that repeats the one before.
    repeats: u8,
}

impl Slots {
    fn of(hand: Tiles) -> Self {
        let mut tiles = ArrayVec::new();
        hand.iter().for_each(|tile| tiles.push(tile));
        let repeats = (1..tiles.len()).map(|slot| u8::from(tiles[slot] == tiles[slot - 1]) << slot).sum();
        Self { tiles, repeats }
    }

    /// For each kind of tile in the hand, the first slot that holds it.
    fn firsts(&self) -> [u8; Tile::KINDS] {
        let mut firsts = [0; Tile::KINDS];
        self.tiles.iter().enumerate().rev().for_each(|(slot, tile)| firsts[tile.index()] = slot as u8);
        firsts
    }

    fn can_choose(&self, set: u8) -> bool {
        set & (u8::MAX << self.tiles.len() | self.repeats & !(set << 1)) == 0
    }
}

fn show_face(tile: Tile, face: &mut [u8]) {
    face[tile.colour().index()] = 1;
    face[SIX + tile.shape().index()] = 1;
}

/// A flag for each cell of the square around a hexagon: whether it is on the board.
fn on_board(radius: u8) -> &'static [u8] {
    static PLANES: [OnceLock<Vec<u8>>; LARGEST_RADIUS as usize + 1] = [const { OnceLock::new() }; _];
    PLANES[usize::from(radius)].get_or_init(|| {
        let mut flags = vec![0; side(radius).pow(2)];
        Cell::hexagon(radius).for_each(|cell| flags[Cells::Grid(radius as i8).place(cell)] = 1);
        flags
    })
}

/// The part of an observation that is still to be written.
struct Unwritten<'a>(&'a mut [u8]);

impl<'a> Unwritten<'a> {
    fn next(&mut self, size: usize) -> &'a mut [u8] {
        self.0.split_off_mut(..size).expect("an observation has room for its planes")
    }

    #[inline]
    fn write(&mut self, numbers: &[u8]) {
        self.next(numbers.len()).copy_from_slice(numbers);
    }
}

impl Qwirkle {
    /// How many cells a number can name, and how many numbers place a tile: each slot, and on hexagons each again as wild.
    fn cell_and_placement_counts(&self) -> (usize, usize) {
        match self.settings.radius {
            Some(radius) => (side(radius).pow(2), 2 * HAND * side(radius).pow(2)),
            None => (MOST_FRONTIER, HAND * MOST_FRONTIER),
        }
    }

    /// The tiles of this turn, and those of the last.
    fn recent_tiles(&self) -> [&[Placement]; 2] {
        [&self.laid.tiles, self.last.as_ref().map_or(&[], |last| &last.laid.tiles)]
    }

    fn observe_hexagon(&self, radius: u8, rest: &mut Unwritten) {
        let (cells, area) = (Cells::of(self), side(radius).pow(2));
        let faces = rest.next(FACE * area);
        for &Placement { cell, tile } in self.board.tiles() {
            faces[tile.colour().index() * area + cells.place(cell)] = 1;
            faces[(SIX + tile.shape().index()) * area + cells.place(cell)] = 1;
        }
        rest.write(on_board(radius));
        let power_ups = rest.next(PowerUp::ALL.len() * area);
        for live in self.power_ups.iter() {
            power_ups[live.kind as usize * area + cells.place(live.cell)] = 1;
        }
        for tiles in self.recent_tiles() {
            let plane = rest.next(area);
            for laid in tiles {
                plane[cells.place(laid.cell)] = 1;
            }
        }
    }

    fn observe_squares(&self, rest: &mut Unwritten) {
        let tiles = self.board.tiles();
        let [this_turn, last_turn] = self.recent_tiles().map(<[_]>::len);
        let rows = rest.next(MOST_TILES * TILE_ROW).chunks_exact_mut(TILE_ROW);
        for ((row, laid), newer) in rows.zip(tiles).zip((0..tiles.len()).rev()) {
            let turns = [newer < this_turn, (this_turn..this_turn + last_turn).contains(&newer)];
            row[..4].copy_from_slice(&[
                biased(laid.cell.q),
                biased(laid.cell.r),
                turns[0].into(),
                turns[1].into(),
            ]);
            show_face(laid.tile, &mut row[4..]);
        }
        let (cells, rows) = (Cells::of(self), rest.next(MOST_FRONTIER * FRONTIER_ROW));
        for gap in self.board.frontier() {
            let row = [biased(gap.cell.q), biased(gap.cell.r), gap.runs[0].len(), gap.runs[1].len()];
            rows[cells.place(gap.cell) * FRONTIER_ROW..][..FRONTIER_ROW].copy_from_slice(&row);
        }
    }
}

impl Encoding for Qwirkle {
    fn action_count(&self) -> usize {
        self.cell_and_placement_counts().1 + SLOT_SETS + 1
    }

    fn planes(&self) -> Vec<Plane> {
        let (seats, copies) = (self.settings.seats, if self.settings.radius.is_some() { 2 } else { 3 });
        let mut planes = match self.settings.radius.map(side) {
            Some(side) => vec![
                Plane::new("colours", &[SIX, side, side]),
                Plane::new("shapes", &[SIX, side, side]),
                Plane::new("on_board", &[side, side]),
                Plane::new("power_ups", &[PowerUp::ALL.len(), side, side]),
                Plane::new("this_turn", &[side, side]),
                Plane::new("last_turn", &[side, side]),
            ],
            None => vec![
                Plane::new("tiles", &[MOST_TILES, TILE_ROW]).up_to(u8::MAX),
                Plane::new("frontier", &[MOST_FRONTIER, FRONTIER_ROW]).up_to(u8::MAX),
            ],
        };
        planes.extend([
            Plane::new("hand", &[HAND, FACE]),
            Plane::new("unseen", &[SIX, SIX]).up_to(copies),
            Plane::new("known", &[seats, SIX, SIX]).up_to(copies),
            Plane::new("seats", &[seats, 4]).up_to(u8::MAX),
            Plane::new("fired", &[PowerUp::ALL.len()]),
            Plane::new("counters", &[4]).up_to(u8::MAX),
        ]);
        planes
    }

    /// Those of the hexagon. On the classic grid, a cell's number depends on the position.
    fn symmetries(&self) -> Vec<Symmetry> {
        let Some(radius) = self.settings.radius else { return Vec::new() };
        let (cells, (area, placements)) = (Cells::of(self), self.cell_and_placement_counts());
        let planes = self.planes();
        let size = planes.iter().map(Plane::size).sum();
        let drawn = planes.iter().map(Plane::size).take_while(|size| size % area == 0).sum();
        let symmetry = |index: usize| {
            let mut sources: Vec<_> = (0..area).collect();
            for cell in Cell::hexagon(radius) {
                let mirrored = if index < 6 { cell } else { Cell::new(cell.r, cell.q) };
                let turned = (0..index % 6).fold(mirrored, |cell, _| Cell::new(-cell.r, cell.q + cell.r));
                sources[cells.place(turned)] = cells.place(cell);
            }
            let source = |place: usize, end| {
                if place < end { place - place % area + sources[place % area] } else { place }
            };
            Symmetry {
                observation: (0..size).map(|place| source(place, drawn)).collect(),
                actions: (0..self.action_count()).map(|place| source(place, placements)).collect(),
            }
        };
        (1..12).map(symmetry).collect()
    }

    fn action(&self, number: usize) -> Option<Action> {
        if self.phase != Phase::Play {
            return None;
        }
        let (slots, (cells, placements)) = (Slots::of(self.hand()), self.cell_and_placement_counts());
        match number.checked_sub(placements) {
            None => {
                let (slot, is_wild) = (number / cells % HAND, number / cells >= HAND);
                let tile = slots.can_choose(1 << slot).then(|| slots.tiles[slot])?;
                let cell = Cells::of(self).cell(number % cells)?;
                Some(if is_wild { Action::Wild(tile, cell) } else { Action::Place(tile, cell) })
            }
            Some(0) => Some(Action::Pass),
            Some(SLOT_SETS) => Some(Action::Done),
            Some(set) => (set < SLOT_SETS && slots.can_choose(set as u8)).then(|| {
                let chosen = (0..HAND).filter(|slot| set >> slot & 1 == 1);
                Action::Swap(chosen.map(|slot| slots.tiles[slot]).collect())
            }),
        }
    }

    fn allows(&self, action: Action) -> bool {
        self.check(action).is_ok()
    }

    fn mark_legal(&self, mask: &mut [bool]) {
        if self.phase != Phase::Play {
            return;
        }
        let (slots, cells) = (Slots::of(self.hand()), Cells::of(self));
        let (cell_count, placements) = self.cell_and_placement_counts();
        let firsts = slots.firsts();
        let placing = |tile: Tile, cell| usize::from(firsts[tile.index()]) * cell_count + cells.place(cell);
        let mut actions = Vec::new();
        if self.laid.tiles.is_empty() {
            // Listing the swaps as actions would take most of a step's time.
            let can_swap = self.swaps().next().is_some();
            let room = if can_swap { self.bag.len() as u8 } else { 0 };
            for (set, flag) in (0u8..).zip(&mut mask[placements..][..SLOT_SETS]) {
                *flag = slots.can_choose(set) & (set.count_ones() as u8 <= room);
            }
            self.first_placements().for_each(|(tile, cell)| mask[placing(tile, cell)] = true);
            self.list_wild_placements(&mut actions);
            mask[placements] = !can_swap && actions.is_empty() && self.first_placements().next().is_none();
        } else {
            self.list_actions(&mut actions);
        }
        for action in actions {
            mask[match action {
                Action::Place(tile, cell) => placing(tile, cell),
                Action::Wild(tile, cell) => HAND * cell_count + placing(tile, cell),
                _ => placements + SLOT_SETS,
            }] = true;
        }
    }

    fn observe(&self, seat: Seat, observation: &mut [u8]) {
        let (rest, count) = (&mut Unwritten(observation), self.settings.seats);
        match self.settings.radius {
            Some(radius) => self.observe_hexagon(radius, rest),
            None => self.observe_squares(rest),
        }
        let hand = self.hands[seat.index()];
        for (face, tile) in rest.next(HAND * FACE).chunks_exact_mut(FACE).zip(hand.iter()) {
            show_face(tile, face);
        }
        rest.write((self.unplaced - hand).counts().as_flattened());
        let from_own = (0..count).map(|later| (seat.index() + later) % count);
        for index in from_own.clone() {
            rest.write(self.known[index].counts().as_flattened());
        }
        for index in from_own {
            let (score, has_turn) = (self.scores[index].max(0), index == self.seat.index());
            rest.write(&[
                has_turn.into(),
                capped(self.hands[index].len()),
                capped(score / 16),
                capped(score % 16),
            ]);
        }
        for (flag, &kind) in rest.next(PowerUp::ALL.len()).iter_mut().zip(PowerUp::ALL) {
            *flag = self.laid.fired.has(kind).into();
        }
        let points = if self.phase == Phase::Play { self.running_points() } else { 0 };
        let last_points = self.last.as_ref().map_or(0, |last| last.points);
        rest.0.copy_from_slice(&[
            capped(self.bag.len()),
            capped(self.idle),
            capped(points),
            capped(last_points),
        ]);
    }

    fn label(view: &View<Self>, nodes: u64, thinking: &mut Thinking) -> Option<Label<Action>> {
        view.legal.first()?;
        let budget = &mut Budget::new(thinking, nodes);
        let found =
            QwirkleAnalyser::default().analyse(&view.scene, &Question::top(2), budget, &mut thinking.rng);
        let best = found.first()?;
        Some(Label::new(best.estimate.lead(view.seat?), best.turn.first().copied()))
    }
}
