//! Where the tiles of a position are that are not on its board.

use parlour_core::text::counted;
use parlour_core::{Position, PositionError, Rng, Seat, require};

use super::written::{self, LastTurn};
use crate::options::Settings;
use crate::tiles::HAND;
use crate::{Phase, Placement, Qwirkle, Tile, Tiles};

/// What a position says of one hand.
struct Hand {
    tiles: Vec<Tile>,
    /// Those that an UNDO has shown to all.
    known: Vec<Tile>,
    /// Whether `tiles` are all of it.
    is_shown: bool,
}

fn gathered(tiles: &[Tile]) -> Tiles {
    tiles.iter().copied().collect()
}

fn by_seat<T: serde::de::DeserializeOwned>(
    position: &Position,
    key: &str,
    seats: usize,
) -> Result<Option<Vec<T>>, PositionError> {
    let list: Option<Vec<T>> = position.field(key)?;
    require!(list.as_ref().is_none_or(|list| list.len() == seats), "\"{key}\" must list all {seats} seats");
    Ok(list)
}

fn read_hands(position: &Position, settings: Settings) -> Result<Vec<Hand>, PositionError> {
    let all = by_seat::<Vec<String>>(position, "hands", settings.seats)?;
    let known = by_seat::<Vec<String>>(position, "known_tiles", settings.seats)?;
    let viewer = position.viewer()?;
    let own: Option<Vec<String>> = position.field("hand")?;
    require!(own.is_some() || all.is_some() || viewer.is_none(), "the position has no \"hand\"");
    require!(viewer.is_some() || own.iter().all(Vec::is_empty), "say whose \"hand\" it is, with \"seat\"");
    let read = |seat: Seat| {
        let known = written::tiles(known.as_ref().map_or(&[], |known| &known[seat.index()]), settings)?;
        let shown =
            own.as_ref().filter(|_| viewer == Some(seat)).or(all.as_ref().map(|all| &all[seat.index()]));
        let tiles = shown.map_or_else(|| Ok(known.clone()), |shown| written::tiles(shown, settings))?;
        require!(tiles.len() <= HAND, "seat {seat} holds {} tiles, and a hand has six", tiles.len());
        require!(
            (gathered(&known) - gathered(&tiles)).is_empty(),
            "seat {seat} lacks one of its known tiles"
        );
        Ok(Hand { tiles, known, is_shown: shown.is_some() })
    };
    Seat::all(settings.seats).map(read).collect()
}

fn check_copies(named: &[Tile], settings: Settings) -> Result<(), PositionError> {
    for tile in Tile::all() {
        let (found, copies) =
            (named.iter().filter(|&&it| it == tile).count(), settings.all_tiles().count(tile));
        require!(found <= copies, "there are {found} copies of the {tile:#}, and the game has only {copies}");
    }
    Ok(())
}

impl Qwirkle {
    /// Fills the hands and the bag, at random where the position does not say, and what `last` swapped and
    /// drew. `placed` tiles of the `board` are this turn's. Gives the seats whose hands were made up.
    pub(super) fn share_out(
        &mut self,
        position: &Position,
        (board, placed): (&[Placement], usize),
        last: &LastTurn,
        rng: &mut Rng,
    ) -> Result<Vec<Seat>, PositionError> {
        let settings = self.settings;
        let hands = read_hands(position, settings)?;
        let swapped = written::tiles(last.swapped_tiles.as_deref().unwrap_or_default(), settings)?;
        let held = hands.iter().flat_map(|hand| &hand.tiles).chain(&swapped).copied();
        let named: Vec<_> = board.iter().map(|laid| laid.tile).chain(held).collect();
        check_copies(&named, settings)?;

        let swap_size = swapped.len().max(last.swapped.into());
        require!(swap_size <= HAND, "the last turn swapped more tiles than a hand holds");
        // Swapped tiles go into the bag only after the draws.
        let aside = if self.phase == Phase::Draw { swap_size } else { 0 };
        let loose = (settings.all_tiles().len() - board.len()).saturating_sub(aside);
        let sizes = self.hand_sizes(position, &hands, loose, placed)?;

        let mut pool = settings.all_tiles() - gathered(&named);
        for (index, hand) in hands.iter().enumerate() {
            self.known[index] = gathered(&hand.known);
            self.hands[index] = gathered(&hand.tiles) + pool.deal(sizes[index] - hand.tiles.len(), rng);
            require!(self.hands[index].len() == sizes[index], "there are too few tiles left for these hands");
        }
        let swapped = gathered(&swapped) + pool.deal(swap_size - swapped.len(), rng);
        require!(swapped.len() == swap_size, "the last turn swapped more tiles than the bag held");
        self.bag = if aside > 0 { pool } else { pool + swapped };
        if let Some(finished) = &mut self.last {
            let (seat, put_down) = (finished.seat.index(), finished.laid.tiles.len());
            let mut unknown = self.hands[seat] - self.known[seat];
            let drawn = written::tiles(last.drawn_tiles.as_deref().unwrap_or_default(), settings)?;
            let fewest = (sizes[seat] + put_down.max(swap_size)).saturating_sub(HAND);
            let count = last.drawn.map_or(fewest, usize::from).max(drawn.len());
            finished.drawn = if drawn.is_empty() { unknown.deal(count, rng) } else { gathered(&drawn) };
            finished.swapped = swapped;
            require!(
                count >= fewest
                    && finished.drawn.len() == count
                    && (finished.drawn - self.hands[seat]).is_empty(),
                "what the last turn drew does not agree with seat {}'s hand",
                finished.seat
            );
        }
        Ok(self.all_seats().filter(|seat| !hands[seat.index()].is_shown).collect())
    }

    /// How many of the `loose` tiles each seat holds. By default the hands are as full as they can be.
    fn hand_sizes(
        &self,
        position: &Position,
        hands: &[Hand],
        loose: usize,
        placed: usize,
    ) -> Result<Vec<usize>, PositionError> {
        let room = |seat: Seat| HAND - if seat == self.seat { placed } else { 0 };
        let stated_bag: Option<usize> = position.field("bag_size")?;
        let sizes = by_seat(position, "hand_sizes", hands.len())?.unwrap_or_else(|| {
            let mut sizes: Vec<_> = hands.iter().map(|hand| hand.tiles.len()).collect();
            for seat in self.all_seats().cycle().take(HAND * hands.len()) {
                let is_left = sizes.iter().sum::<usize>() < loose.saturating_sub(stated_bag.unwrap_or(0));
                let has_room = !hands[seat.index()].is_shown && sizes[seat.index()] < room(seat);
                sizes[seat.index()] += usize::from(is_left && has_room);
            }
            sizes
        });
        for ((seat, hand), &size) in self.all_seats().zip(hands).zip(&sizes) {
            require!(size <= room(seat), "seat {seat} holds {size} tiles, and can hold {} now", room(seat));
            let named = hand.tiles.len();
            require!(
                size == named || size > named && !hand.is_shown,
                "seat {seat} holds {named} tiles, not {size}"
            );
        }
        let bag = loose.checked_sub(sizes.iter().sum());
        let bag = bag.ok_or_else(|| PositionError::new("there are too few tiles left for these hands"))?;
        require!(stated_bag.unwrap_or(bag) == bag, "the tiles that are left make a \"bag_size\" of {bag}");
        for (seat, &size) in self.all_seats().zip(&sizes).filter(|_| self.phase == Phase::Play && bag > 0) {
            let holds = counted(size, "tile");
            require!(
                size == room(seat),
                "seat {seat} holds {holds}, but would have drawn up to six from the bag"
            );
        }
        Ok(sizes)
    }
}
