//! What the network is told about the position after a turn, before its draws.
//!
//! It holds only what the mover knows: the board, the tiles kept, and counts of the unseen ones.

use arrayvec::ArrayVec;
use parlour_core::Seat;

use crate::board::Gap;
use crate::cell::AXES;
use crate::tiles::{HAND, Kinds};
use crate::{Cell, PowerUp, Qwirkle, Tiles};

/// The least points of each grade of play.
const GRADES: [i32; 11] = [1, 3, 4, 5, 6, 7, 9, 12, 14, 18, 24];
/// The grades at which it matters whether a chance is new, or may be drawn.
const KEY_GRADES: [usize; 3] = [3, 5, 7];
/// The least tiles in the bag at each stage of the game. Near the end, every tile counts.
const STAGES: [usize; 16] = [0, 1, 2, 3, 4, 5, 6, 7, 8, 10, 13, 17, 23, 32, 45, 70];
/// What a WILD, or an UNDO of a turn yet to be played, is taken to be worth when chances are graded.
const USUAL_POINTS: i32 = 7;

macro_rules! groups {
    ($($(#[$doc:meta])* $name:ident: $size:expr;)*) => {
        /// A run of features.
        #[derive(Clone, Copy)]
        enum Group {
            $($(#[$doc])* $name),*
        }

        const SIZES: &[usize] = &[$($size),*];
    };
}

groups! {
    /// Always 1; the tiles in the bag; the empty cells; the turn's points; whether the grid is square.
    General: 5;
    /// The stage of the game.
    Stage: STAGES.len();
    /// How many seats there are beyond two.
    Seats: 2;
    /// Swaps and passes in a row.
    Idle: 4;
    /// How many tiles the mover kept.
    Kept: HAND + 1;
    /// Once the bag is empty: the size of the mover's hand, and of the next seat's.
    LastHands: 2 * (HAND + 1);
    /// Duplicates kept; kinds with no unseen copy; kinds that fit nowhere; the unseen tiles that match them.
    Hand: 4;
    /// By the size of a set kept, from two: how many; how many can become six; the unseen tiles that they lack.
    Sets: 3 * 4;
    /// By grade: whether the tiles kept have such a turn.
    OwnBest: GRADES.len();
    /// That turn's points; its tiles; the points at risk of a rival taking its cell; the next best's points.
    OwnTurn: 4;
    /// By grade: how many kinds kept have such a turn.
    OwnKinds: GRADES.len();
    /// By grade: the chance that the next seat holds a tile that scores so much alone.
    Threat: GRADES.len();
    /// By key grade: the same for chances that the turn opened; the chance to draw such a tile; the cells.
    KeyChances: 3 * KEY_GRADES.len();
    /// The cells that can be played on; those with one line only; the fits in all; the unseen tiles that fit.
    Room: 4;
    /// By a line's length, from two, and its missing tiles that are kept: how many can become six.
    Lines: 4 * 5;
    /// By length: lines that cannot; the next seat's chance to finish one; to add to one that the mover could
    /// finish; the mover's chance to draw the one tile that it lacks; the next seat's chance to add to one.
    LineChances: 4 * 5;
    /// By a power-up's kind and the tiles needed to reach it: how many; the next seat's chance to set out; the
    /// unseen tiles that can; whether a tile kept can; the chance times the turn's points.
    Reach: 3 * 3 * 5;
    /// By kind: power-ups further off, and those on a cell that nothing fits.
    Remote: 3 * 2;
}

const STARTS: [usize; SIZES.len() + 1] = {
    let (mut starts, mut group) = ([0; SIZES.len() + 1], 0);
    while group < SIZES.len() {
        starts[group + 1] = starts[group] + SIZES[group];
        group += 1;
    }
    starts
};
pub(crate) const FEATURES: usize = STARTS[SIZES.len()];

/// The amount of each feature. Most are 0, and few are far above 1.
pub(crate) type Features = [f32; FEATURES];

fn grade(points: i32) -> usize {
    const OF_POINTS: [u8; 32] = {
        let (mut table, mut points) = ([0; 32], 1);
        while points < table.len() {
            let last = table[points - 1] as usize;
            table[points] =
                (last + (last + 1 < GRADES.len() && GRADES[last + 1] == points as i32) as usize) as u8;
            points += 1;
        }
        table
    };
    OF_POINTS[points.clamp(0, 31) as usize].into()
}

/// For each grade, the kinds that score at least so much with one tile.
#[derive(Clone, Copy, Default)]
pub(crate) struct Chances([Kinds; GRADES.len()]);

impl Chances {
    /// Those on the board, where an UNDO would take back `undoable` points.
    pub(crate) fn of(state: &Qwirkle, undoable: i32) -> Self {
        let mut chances = Self::default();
        for (gap, &fits) in state.board.frontier().iter().zip(state.board.fits()) {
            chances.add(grade(points_on(state, gap, undoable)), fits);
        }
        chances.summed()
    }

    fn add(&mut self, grade: usize, kinds: Kinds) {
        self.0[grade] = self.0[grade] | kinds;
    }

    fn summed(mut self) -> Self {
        for grade in (1..GRADES.len()).rev() {
            self.add(grade - 1, self.0[grade]);
        }
        self
    }
}

#[inline]
fn points_on(state: &Qwirkle, gap: &Gap, undoable: i32) -> i32 {
    let points = gap.runs.iter().map(|run| run.points_if_matched()).sum();
    match state.power_ups.at(gap.cell) {
        None => points,
        Some(PowerUp::Double) => 2 * points,
        Some(PowerUp::Undo) => points + undoable,
        Some(PowerUp::Wild) => points + USUAL_POINTS,
    }
}

/// The features of `state`, in which `mover` has just played. `before` is what the board offered it.
pub(crate) fn features(state: &Qwirkle, mover: Seat, before: &Chances) -> Features {
    let mut survey = Survey::new(state, mover);
    survey.stage();
    survey.hand();
    survey.own_turns();
    survey.frontier(before);
    if state.settings.power_ups > 0 {
        state.power_ups.iter().for_each(|live| survey.power_up(live.cell, live.kind));
    }
    survey.found
}

struct Survey<'a> {
    state: &'a Qwirkle,
    kept: Tiles,
    /// How many tiles the mover is about to draw.
    draws: usize,
    /// What the next seat is known to hold, and how many more tiles it holds.
    known: Tiles,
    unknown: usize,
    /// The tiles that those, and the mover's draws, are among; and 1 over their number.
    unseen: Tiles,
    unseen_count: usize,
    each: f32,
    /// The chance that the next seat holds a kind, by its unseen copies.
    holds_copy: [f32; 4],
    found: Features,
}

impl<'a> Survey<'a> {
    fn new(state: &'a Qwirkle, mover: Seat) -> Self {
        let (kept, next) = (state.hands[mover.index()], mover.next(state.settings.seats).index());
        let swapped = state.last.as_ref().map_or(Tiles::NONE, |last| last.swapped);
        let known = state.known[next];
        let unseen = state.unplaced - kept - swapped - known;
        let mut survey = Self {
            state,
            kept,
            draws: (HAND - kept.len()).min(state.bag.len()),
            known,
            unknown: state.hands[next].len() - known.len(),
            unseen,
            unseen_count: unseen.len(),
            each: 1.0 / unseen.len().max(1) as f32,
            holds_copy: [0.0; 4],
            found: [0.0; FEATURES],
        };
        survey.holds_copy = std::array::from_fn(|copies| survey.chance_of_any(copies, survey.unknown));
        survey
    }

    #[inline]
    fn add(&mut self, group: Group, index: usize, amount: f32) {
        debug_assert!(index < SIZES[group as usize]);
        self.found[STARTS[group as usize] + index] += amount;
    }

    #[inline]
    fn add_row<const N: usize>(&mut self, group: Group, row: usize, amounts: [f32; N]) {
        for (column, amount) in amounts.into_iter().enumerate() {
            self.add(group, row * N + column, amount);
        }
    }

    /// The chance that `picks` of the unseen tiles include one of `wanted`.
    #[inline]
    fn chance_of_any(&self, wanted: usize, picks: usize) -> f32 {
        let (all, others) = (self.unseen_count as f32, self.unseen_count.saturating_sub(wanted) as f32);
        let (mut misses, mut ways) = (1.0, 1.0);
        for pick in 0..picks.min(self.unseen_count) as u8 {
            (misses, ways) = (misses * (others - f32::from(pick)), ways * (all - f32::from(pick)));
        }
        1.0 - misses / ways
    }

    /// The chance that the next seat holds one of `kinds`.
    #[inline]
    fn threat(&self, kinds: Kinds) -> f32 {
        if kinds.meets(self.known.kinds()) {
            1.0
        } else if kinds.meets(self.unseen.kinds()) {
            self.chance_of_any(self.unseen.among(kinds), self.unknown)
        } else {
            0.0
        }
    }

    /// The kinds that are kept, or may be elsewhere than on the board.
    fn live(&self) -> Kinds {
        self.state.unplaced.kinds()
    }

    fn stage(&mut self) {
        let state = self.state;
        let bag = state.bag.len() - self.draws;
        let cells =
            state.settings.radius.map_or(0, |radius| 3 * usize::from(radius) * usize::from(radius + 1));
        let empty = cells.saturating_sub(state.board.tiles().len()) as f32;
        let (points, classic) = (state.undoable_points() as f32, f32::from(state.settings.is_classic()));
        self.add_row(Group::General, 0, [1.0, bag as f32 / 60.0, empty / 100.0, points / 12.0, classic]);
        self.add(Group::Stage, STAGES.partition_point(|&least| least <= bag) - 1, 1.0);
        if let Some(more) = state.settings.seats.checked_sub(3) {
            self.add(Group::Seats, more, 1.0);
        }
        if state.idle > 0 {
            self.add(Group::Idle, state.idle.min(4) - 1, 1.0);
        }
        self.add(Group::Kept, self.kept.len(), 1.0);
        if bag == 0 {
            self.add(Group::LastHands, self.kept.len() + self.draws, 1.0);
            self.add(Group::LastHands, HAND + 1 + self.unknown + self.known.len(), 1.0);
        }
    }

    fn hand(&mut self) {
        let (kinds, mut matching) = (self.kept.kinds(), 0);
        for family in Kinds::FAMILIES.into_iter().filter(|family| family.meets(kinds)) {
            let (size, lacking) = ((family & kinds).iter().count(), self.unseen.among(family & !kinds));
            matching += lacking;
            if size > 1 {
                let whole = f32::from(family & self.live() == family);
                self.add_row(Group::Sets, size.min(5) - 2, [1.0, whole, 6.0 * lacking as f32 * self.each]);
            }
        }
        self.add(Group::Hand, 0, (self.kept.len() - kinds.len()) as f32);
        self.add(Group::Hand, 1, (kinds & !(self.unseen + self.known).kinds()).len() as f32 / 2.0);
        self.add(Group::Hand, 3, matching as f32 * self.each);
    }

    /// What the tiles kept could do on this board.
    fn own_turns(&mut self) {
        let (mut best, mut chances) = ((0, Kinds::NONE, Cell::CENTRE), Chances::default());
        self.state.turns_with(self.kept, |turn| {
            let bonus = i32::from(turn.fires(PowerUp::Undo)) + i32::from(turn.fires(PowerUp::Wild));
            let points = turn.points + USUAL_POINTS * bonus;
            chances.add(grade(points), turn.spent.kinds());
            if points > best.0 {
                best = (points, turn.spent.kinds(), turn.tiles[0].cell);
            }
        });
        let ((points, spent, cell), Chances(kinds)) = (best, chances.summed());
        self.add(Group::Hand, 2, (self.kept.kinds() & !kinds[0]).len() as f32 / 2.0);
        for (grade, kinds) in kinds.into_iter().enumerate().take_while(|(_, kinds)| !kinds.is_empty()) {
            self.add(Group::OwnBest, grade, 0.5);
            self.add(Group::OwnKinds, grade, kinds.iter().count() as f32 / 6.0);
        }
        let next_best = kinds.iter().rposition(|kinds| kinds.meets(!spent)).map_or(0, |grade| GRADES[grade]);
        let (points, risk) = (points as f32 / 10.0, self.threat(self.state.board.fits_at(cell)));
        self.add_row(
            Group::OwnTurn,
            0,
            [points, spent.len() as f32 / 3.0, points * risk, next_best as f32 / 10.0],
        );
    }

    /// What the board offers a single tile, and the lines that can still grow.
    fn frontier(&mut self, before: &Chances) {
        let (state, live) = (self.state, self.live());
        let (mut chances, mut cells, mut roomy) = (Chances::default(), [0_u8; GRADES.len()], 0_u8);
        let (mut lines, mut fits_in_all) = (ArrayVec::<(Kinds, u8, Kinds), 64>::new(), 0);
        for (gap, &fits) in state.board.frontier().iter().zip(state.board.fits()) {
            let fits = fits & live;
            if fits.is_empty() {
                continue;
            }
            let grade = grade(points_on(state, gap, state.undoable_points()));
            chances.add(grade, fits);
            cells[grade] += 1;
            fits_in_all += fits.len();
            roomy += u8::from(gap.runs.iter().filter(|run| run.len() > 0).count() == 1);
            for run in gap.runs.iter().filter(|run| run.len() > 1) {
                // Both ends of a line, and lines that lack the same tiles, are one chance.
                let wanted = run.marks.fits(run.len());
                match lines.iter_mut().find(|(lacking, ..)| *lacking == wanted) {
                    Some((.., ends)) => *ends = *ends | fits,
                    None => drop(lines.try_push((wanted, run.len(), fits))),
                }
            }
        }
        let Chances(kinds) = chances.summed();
        for (grade, &kinds) in kinds.iter().enumerate() {
            self.add(Group::Threat, grade, self.threat(kinds));
        }
        let cells_from = |grade: usize| f32::from(cells[grade..].iter().sum::<u8>());
        for (row, grade) in KEY_GRADES.into_iter().enumerate() {
            let opened = self.threat(kinds[grade] & !before.0[grade]);
            let drawn = self.chance_of_any(self.unseen.among(kinds[grade] & !self.kept.kinds()), self.draws);
            self.add_row(Group::KeyChances, row, [opened, drawn, cells_from(grade) / 6.0]);
        }
        let fitting = self.unseen.among(kinds[0]) as f32 * self.each;
        self.add_row(
            Group::Room,
            0,
            [cells_from(0) / 20.0, f32::from(roomy) / 12.0, fits_in_all as f32 / 100.0, fitting],
        );
        for (wanted, length, fits) in lines {
            self.line(wanted, usize::from(length) - 2, fits);
        }
    }

    /// A line that lacks `wanted`, of which `fits` can go on one of its ends now.
    fn line(&mut self, wanted: Kinds, row: usize, fits: Kinds) {
        if wanted & self.live() != wanted {
            return self.add(Group::LineChances, 5 * row, 0.3);
        }
        let lacking = wanted & !self.kept.kinds();
        let (missing, adds) = (lacking.iter().count(), self.threat(fits));
        self.add(Group::Lines, 5 * row + (4 - row - missing), if row < 2 { 0.4 } else { 1.0 });
        let holds =
            |tile| if self.known.count(tile) > 0 { 1.0 } else { self.holds_copy[self.unseen.count(tile)] };
        let finishes = wanted.iter().map(holds).product::<f32>();
        let spoils = if missing == 0 { adds } else { 0.0 };
        let drawn = if missing == 1 {
            self.chance_of_any(self.unseen.among(lacking), self.draws.max(2))
        } else {
            0.0
        };
        self.add_row(Group::LineChances, row, [0.0, 3.0 * finishes, 2.0 * spoils, 4.0 * drawn, adds / 2.0]);
    }

    fn power_up(&mut self, cell: Cell, kind: PowerUp) {
        let board = &self.state.board;
        // The kinds that can begin a line towards it from `distance` away, if a cell there touches a tile.
        let starts = |distance: i8| {
            let cells =
                AXES.iter().flat_map(|&step| [cell.along(step, distance), cell.along(step, -distance)]);
            let fits = cells.filter_map(|cell| board.find(cell)).map(|index| board.fits()[index]);
            Some(fits.fold(Kinds::NONE, |all, fits| all | fits) & self.live())
                .filter(|kinds| !kinds.is_empty())
        };
        let own = board.find(cell).map(|index| board.fits()[index] & self.live());
        let nearest = match own {
            Some(fits) => (!fits.is_empty()).then_some((0, fits)),
            None => (1..=2).find_map(|distance| Some((distance as usize, starts(distance)?))),
        };
        let Some((distance, kinds)) = nearest else {
            return self.add(Group::Remote, 2 * kind as usize + usize::from(own.is_some()), 0.5);
        };
        let (threat, share) = (self.threat(kinds), self.unseen.among(kinds) as f32 * self.each);
        let (held, points) = (f32::from(kinds.meets(self.kept.kinds())), self.state.undoable_points() as f32);
        self.add_row(
            Group::Reach,
            3 * kind as usize + distance,
            [0.5, threat, 2.0 * share, held, threat * points / 8.0],
        );
    }
}
