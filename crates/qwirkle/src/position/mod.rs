//! A game set up from a written position.

mod hands;
mod layout;
mod written;

use arrayvec::ArrayVec;
use parlour_core::{Game, Position, PositionError, Rng, Seat, ToMove, require};

use self::layout::Excuses;
use crate::board::Board;
use crate::laid::{Finished, Laid, Reverted};
use crate::options::Settings;
use crate::power_up::Powers;
use crate::tiles::HAND;
use crate::{Action, Line, Phase, Placement, PowerUp, Qwirkle, Refusal, Tiles};

const FIELDS: &[&str] = &[
    "board",
    "hand",
    "power_ups",
    "wilds",
    "hands",
    "hand_sizes",
    "known_tiles",
    "bag",
    "bag_size",
    "turn",
    "last_turn",
    "idle",
    "idle_limit",
    "phase",
    "ending",
    "rules",
    "radius",
    "scoring",
];

type TurnTiles = ArrayVec<Placement, HAND>;

pub(crate) fn set_up(
    settings: Settings,
    position: &Position,
    rng: &mut Rng,
) -> Result<Qwirkle, PositionError> {
    position.check_fields(FIELDS)?;
    let mut game = Qwirkle::start(settings);
    let turn: written::Turn = position.field("turn")?.unwrap_or_default();
    let last: Option<written::LastTurn> = position.field("last_turn")?;
    game.read_whose_turn(position, last.as_ref())?;
    for (kept, score) in game.scores.iter_mut().zip(position.field::<Vec<u16>>("scores")?.unwrap_or_default())
    {
        *kept = score.into();
    }
    game.idle = position.field("idle")?.unwrap_or(0);

    let placed = turn_tiles(&turn.placed, settings)?;
    require!(placed.is_empty() || game.phase == Phase::Play, "tiles are laid only while a seat is to move");
    let older = game.read_board(position, &placed)?;
    let board = [&older[..], &placed].concat();
    let made_up = game.share_out(position, (&board, placed.len()), &last.unwrap_or_default(), rng)?;
    game.board = Board::new(settings.radius, &older);
    game.unplaced = settings.all_tiles() - older.iter().map(|laid| laid.tile).collect();
    if game.phase != Phase::Play {
        return game.await_chance().map(|()| game);
    }

    game.replay_turn(&placed, written::powers(&turn.fired), made_up.contains(&game.seat))?;
    if game.is_opening() && !made_up.is_empty() {
        game = Qwirkle::imagine(&game.scene_for(position.viewer()?), rng);
    }
    require!(
        !game.is_opening() || made_up.contains(&game.seat) || game.starter() == game.seat,
        "the seat with the largest set opens, and that is not seat {}",
        game.seat
    );
    Ok(game)
}

fn turn_tiles(written: &[written::Laid], settings: Settings) -> Result<TurnTiles, PositionError> {
    require!(written.len() <= HAND, "a turn lays six tiles at most");
    Ok(written::placements(written, settings)?.into_iter().collect())
}

impl Qwirkle {
    fn read_whose_turn(
        &mut self,
        position: &Position,
        last: Option<&written::LastTurn>,
    ) -> Result<(), PositionError> {
        self.phase = position.field("phase")?.unwrap_or(Phase::Play);
        (self.seat, self.due) = match (self.phase, position.to_move()?) {
            (Phase::Over, _) | (_, ToMove::Over) => return Err(PositionError::over()),
            (Phase::Play, ToMove::Seat(seat)) => (seat, 0),
            (Phase::Play, ToMove::Chance) => return Err(PositionError::new("say which seat is \"to_move\"")),
            _ => (last.and_then(|last| last.seat).unwrap_or(Seat::FIRST), 0),
        };
        let seats = self.settings.seats;
        require!(self.seat.number() <= seats, "there is no seat {} in a game for {seats}", self.seat);
        let Some(last) = last else { return Ok(()) };
        let before = self.all_seats().find(|seat| seat.next(seats) == self.seat);
        let seat = before.filter(|_| self.phase == Phase::Play).unwrap_or(self.seat);
        require!(last.seat.unwrap_or(seat) == seat, "the last turn must be seat {seat}'s");
        self.last = Some(self.finished(seat, last)?);
        Ok(())
    }

    fn finished(&self, seat: Seat, last: &written::LastTurn) -> Result<Finished, PositionError> {
        let mut laid = Laid {
            tiles: turn_tiles(&last.placed, self.settings)?,
            fired: written::powers(&last.fired),
            ..Laid::default()
        };
        for line in &last.lines {
            let cells: Vec<_> = line.cells.iter().copied().map(written::cell).collect();
            let is_kept =
                Line::over(&cells, line.qwirkle).is_some_and(|line| laid.lines.try_push(line).is_ok());
            require!(is_kept, "the last turn cannot have scored these \"lines\"");
        }
        let reverted = |undone: &written::Undone| {
            let tiles = turn_tiles(&undone.placed, self.settings)?;
            require!(undone.seat.number() <= self.settings.seats, "there is no seat {}", undone.seat);
            Ok(Reverted { seat: undone.seat, tiles, points: undone.points.into() })
        };
        Ok(Finished {
            laid,
            used_wild: last.used_wild,
            points: last.points.into(),
            reverted: last.undone.as_ref().map(reverted).transpose()?,
            ..Finished::idle(seat, Tiles::NONE)
        })
    }

    /// Marks the power-ups, and gives the tiles that lay on the board before this turn, the last turn's last.
    fn read_board(
        &mut self,
        position: &Position,
        placed: &[Placement],
    ) -> Result<Vec<Placement>, PositionError> {
        let mut older = written::placements(&position.required::<Vec<_>>("board")?, self.settings)?;
        older.retain(|laid| !placed.contains(laid));
        for laid in self.last.iter().flat_map(|last| &last.laid.tiles) {
            require!(older.contains(laid), "the last turn's {:#} is not on {}", laid.tile, laid.cell);
            older.sort_by_key(|other| other == laid);
        }
        if let Some(last) = &self.last {
            let distinct = older.iter().filter(|laid| last.laid.tiles.contains(laid)).count();
            require!(distinct == last.laid.tiles.len(), "the last turn names a tile twice");
            require!(last.points <= self.score(last.seat), "the last turn scored more than its seat has");
        }

        let marked: Option<Vec<written::Marked>> = position.field("power_ups")?;
        for live in marked.iter().flatten() {
            self.mark_power_up(live.kind, written::cell(live.cell))?;
        }
        // A position that is silent about power-ups is taken to have had none, so that a slip is not put down to one.
        let spent = |kind| if marked.is_some() { self.spent(kind) } else { 0 };
        let stated: Option<u8> = position.field("wilds")?;
        require!(
            self.settings.jam_earns_wild || usize::from(stated.unwrap_or(0)) <= self.spent(PowerUp::Wild),
            "\"wilds\" counts more tiles than WILD cells have fired"
        );
        let wilds = stated.map_or(spent(PowerUp::Wild), usize::from);
        let needed = self.check_layout(&older, Excuses { wilds, undone: spent(PowerUp::Undo) > 0 })?;
        self.wilds = stated.unwrap_or(needed as u8);
        Ok(older)
    }

    /// Works out what chance has yet to choose.
    fn await_chance(&mut self) -> Result<(), PositionError> {
        let held = |seat: Seat| self.hands[seat.index()].len();
        let is_fresh = self.board.tiles().is_empty() && self.last.is_none();
        let (seat, due) = match self.phase {
            Phase::SetUp if is_fresh && self.all_seats().all(|seat| held(seat) == 0) => {
                (self.seat, PowerUp::ALL.iter().map(|&kind| self.spent(kind)).sum())
            }
            Phase::Deal if is_fresh => {
                let mut waiting = self.all_seats().skip_while(|&seat| held(seat) == HAND);
                let next = waiting.next().filter(|_| waiting.all(|seat| held(seat) == 0));
                next.map_or((self.seat, 0), |seat| (seat, HAND - held(seat)))
            }
            Phase::Draw if self.last.is_some() => (self.seat, (HAND - held(self.seat)).min(self.bag.len())),
            _ => (self.seat, 0),
        };
        let swapped = self.last.as_ref().filter(|last| !last.swapped.is_empty());
        let due = swapped.map_or(due, |last| due.min(last.swapped.len().saturating_sub(last.drawn.len())));
        require!(due > 0, "chance has nothing to choose in this \"phase\"");
        (self.seat, self.due) = (seat, due);
        Ok(())
    }

    /// Has the referee judge the tiles that this turn has laid.
    fn replay_turn(
        &mut self,
        placed: &[Placement],
        fired: Powers,
        is_made_up: bool,
    ) -> Result<(), PositionError> {
        let (seat, known) = (self.seat.index(), self.known);
        self.hands[seat] = self.hands[seat] + placed.iter().map(|laid| laid.tile).collect();
        let has_gone_out = self.all_seats().any(|seat| self.hands[seat.index()].is_empty());
        if self.reason_to_end().is_some() || self.settings.is_classic() && has_gone_out {
            return Err(PositionError::over());
        }
        self.laid.fired = fired.with(self.is_jammed().then_some(PowerUp::Wild));
        for &kind in PowerUp::ALL.iter().filter(|&&kind| fired.has(kind)) {
            let is_earned = kind == PowerUp::Wild && self.is_jammed();
            require!(is_earned || self.spent(kind) > 0 && !placed.is_empty(), "no {kind} can have fired");
        }
        for &Placement { cell, tile } in placed {
            match self.check(Action::Place(tile, cell)) {
                Err(Refusal::OpeningSet(_)) if is_made_up => {}
                Err(refusal) => return Err(PositionError::new(format_args!("{tile}@{cell}: {refusal}"))),
                Ok(()) => {}
            }
            self.apply(Action::Place(tile, cell));
        }
        self.known = known;
        Ok(())
    }
}
