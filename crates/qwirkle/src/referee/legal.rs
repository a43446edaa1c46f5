//! Listing the legal actions, and picking one at random, from the board's masks.

use arrayvec::ArrayVec;
use parlour_core::Rng;

use crate::tiles::{HAND, Kinds};
use crate::{Action, Cell, Phase, PowerUp, Qwirkle, Tile, Tiles};

/// Guesses at a random action before listing them all.
const GUESSES: usize = 24;

impl Qwirkle {
    pub(crate) fn list_actions(&self, actions: &mut Vec<Action>) {
        match self.phase {
            Phase::SetUp => {
                let free = self.board.empty_cells().filter(|&cell| self.check_power_up_cell(cell).is_ok());
                actions.extend(free.map(|cell| Action::PowerUpCell(self.power_up_due(), cell)));
            }
            Phase::Deal | Phase::Draw => actions.extend(self.bag.kinds().iter().map(Action::Draw)),
            Phase::Play if self.laid.tiles.is_empty() => self.list_first_actions(actions),
            Phase::Play => self.list_later_actions(actions),
            Phase::Over => {}
        }
    }

    pub(crate) fn power_up_due(&self) -> PowerUp {
        PowerUp::ALL[PowerUp::ALL.len() - self.due.div_ceil(self.settings.power_ups)]
    }

    /// Whether this is the classic game's first turn, which must be a largest set.
    pub(crate) fn is_opening(&self) -> bool {
        self.settings.is_classic() && self.last.is_none() && self.board.tiles().len() == self.laid.tiles.len()
    }

    /// The size of the set that the opening must play.
    pub(crate) fn opening_size(&self) -> usize {
        self.hand_before_turn(self.seat).kinds().largest_set()
    }

    /// The kinds that the seat may place next, if they fit.
    pub(crate) fn playable(&self) -> Kinds {
        if !self.is_opening() {
            return self.hand().kinds();
        }
        let (laid, size) = (self.laid.as_tiles().kinds(), self.opening_size());
        let sets = Kinds::FAMILIES.map(|family| family & (self.hand().kinds() | laid));
        let largest = sets.into_iter().filter(|&set| set.len() == size && set & laid == laid);
        largest.fold(Kinds::NONE, |all, set| all | set) & !laid
    }

    /// Whether a turn that has placed a tile may end.
    pub(crate) fn may_stop(&self) -> bool {
        !self.is_opening() || self.playable().is_empty()
    }

    /// Each different swap that a turn could begin with.
    pub(crate) fn swaps(&self) -> impl Iterator<Item = Tiles> + use<> {
        let (hand, room) = (self.hand(), if self.is_opening() { 0 } else { self.bag.len() });
        let count = if room == 0 { 0 } else { hand.selection_count() };
        (1..count).map(move |number| hand.selection(number)).filter(move |tiles| tiles.len() <= room)
    }

    /// Each tile and cell that a turn could begin with.
    pub(crate) fn first_placements(&self) -> impl Iterator<Item = (Tile, Cell)> {
        let playable = self.playable();
        let cells = self.board.fits().iter().zip(self.board.frontier());
        cells
            .filter(move |(fits, _)| fits.meets(playable))
            .flat_map(move |(&fits, gap)| (fits & playable).iter().map(|tile| (tile, gap.cell)))
    }

    fn list_first_actions(&self, actions: &mut Vec<Action>) {
        let before = actions.len();
        self.first_placements().for_each(|(tile, cell)| actions.push(Action::Place(tile, cell)));
        self.list_wild_placements(actions);
        actions.extend(self.swaps().map(Action::Swap));
        if actions.len() == before {
            actions.push(Action::Pass);
        }
    }

    fn list_later_actions(&self, actions: &mut Vec<Action>) {
        let playable = self.playable();
        for &cell in &self.line_ends {
            let fits = self.board.fits_at(cell);
            actions.extend((fits & playable).iter().map(|tile| Action::Place(tile, cell)));
        }
        self.list_wild_placements(actions);
        if self.may_stop() {
            actions.push(Action::Done);
        }
    }

    pub(crate) fn list_wild_placements(&self, actions: &mut Vec<Action>) {
        if self.laid.allows_wild() {
            let playable = self.playable();
            self.board
                .empty_cells()
                .for_each(|cell| actions.extend(playable.iter().map(|tile| Action::Wild(tile, cell))));
        }
    }

    /// Guessing until a guess is legal is as uniform as picking from the list, and mostly far quicker.
    pub(crate) fn pick_action(&self, rng: &mut Rng, scratch: &mut Vec<Action>) -> Action {
        let guessed = match self.phase {
            Phase::Deal | Phase::Draw => Some(Action::Draw(self.bag.pick(rng))),
            Phase::SetUp => self.guess_power_up_cell(rng),
            Phase::Play if self.laid.allows_wild() => None,
            Phase::Play if self.laid.tiles.is_empty() && !self.bag.is_empty() && !self.is_opening() => {
                self.guess_first_action(rng)
            }
            Phase::Play | Phase::Over => None,
        };
        guessed.unwrap_or_else(|| {
            scratch.clear();
            self.list_actions(scratch);
            rng.pick(scratch)
        })
    }

    fn guess_power_up_cell(&self, rng: &mut Rng) -> Option<Action> {
        let radius = self.settings.radius?;
        let mut coordinate = || rng.below(2 * usize::from(radius) + 1) as i8 - radius as i8;
        let mut guesses = (0..GUESSES).map(|_| Cell::new(coordinate(), coordinate()));
        let cell = guesses.find(|&cell| self.check_power_up_cell(cell).is_ok())?;
        Some(Action::PowerUpCell(self.power_up_due(), cell))
    }

    fn guess_first_action(&self, rng: &mut Rng) -> Option<Action> {
        let (hand, fits) = (self.hand(), self.board.fits());
        let kinds: ArrayVec<Tile, HAND> = hand.kinds().iter().collect();
        let swaps = hand.selection_count() - 1;
        (0..GUESSES).find_map(|_| {
            let guess = rng.below(swaps + HAND * fits.len());
            let Some(placement) = guess.checked_sub(swaps) else {
                let tiles = hand.selection(guess + 1);
                return (tiles.len() <= self.bag.len()).then_some(Action::Swap(tiles));
            };
            let (index, &tile) = (placement / HAND, kinds.get(placement % HAND)?);
            fits[index].contains(tile).then(|| Action::Place(tile, self.board.frontier()[index].cell))
        })
    }
}
