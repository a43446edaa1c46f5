//! The rules of play.

use arrayvec::ArrayVec;
use parlour_core::{Seat, ToMove, Winners};

use crate::board::{CHICKAPIGS, kind_in};
use crate::options::Rules;
use crate::{Action, Board, Direction, Kind, Move, Player, Refusal, Square, sealing};

/// The faces of the die, and so the most moves in a turn.
pub(crate) const FACES: u8 = 6;
const WINNING_SCORE: u8 = CHICKAPIGS as u8;

/// The moves of one turn.
pub(crate) type Moves = ArrayVec<Move, { FACES as usize }>;

/// Enforces the rules, and is the only thing that changes the [`Board`] or a [`Player`].
///
/// Actions reach it through [`parlour_core::Game`].
#[derive(Clone, Debug, PartialEq, Eq)]
pub struct Referee {
    board: Board,
    players: [Player; 2],
    rules: Rules,
    turn: Seat,
    /// Both are 0 until the die is rolled.
    roll: u8,
    moves_left: u8,
    scored_this_turn: bool,
    idle_turns: u16,
    winners: Option<Winners>,
    /// Each seat's moves in its latest turn.
    moves: [Moves; 2],
}

/// Whose turn it is, and how far it has come.
pub(crate) struct TurnState {
    pub(crate) seat: Seat,
    pub(crate) roll: u8,
    pub(crate) moves_left: u8,
    pub(crate) has_scored: bool,
    pub(crate) idle_turns: u16,
    pub(crate) this_turn: Moves,
    pub(crate) last_turn: Moves,
}

/// A move with the slot of its piece, which saves looking for it.
#[derive(Clone, Copy, Debug)]
pub(crate) struct SlotMove {
    pub(crate) slot: u8,
    pub(crate) step: Move,
}

impl Referee {
    pub(crate) fn start(board: Board, rules: Rules) -> Self {
        let mut players = [Player::new(), Player::new()];
        for (player, seat) in players.iter_mut().zip(Seat::all(2)) {
            *player += (CHICKAPIGS - board.chickapigs(seat).len()) as u8;
        }
        Self {
            board,
            players,
            rules,
            turn: Seat::FIRST,
            roll: 0,
            moves_left: 0,
            scored_this_turn: false,
            idle_turns: 0,
            winners: None,
            moves: Default::default(),
        }
    }

    /// A game that is under way.
    pub(crate) fn resume(board: Board, rules: Rules, turn: TurnState) -> Self {
        let TurnState { seat, roll, moves_left, has_scored, idle_turns, this_turn, last_turn } = turn;
        let moves = if seat == Seat::FIRST { [this_turn, last_turn] } else { [last_turn, this_turn] };
        let start = Self::start(board, rules);
        Self { turn: seat, roll, moves_left, scored_this_turn: has_scored, idle_turns, moves, ..start }
    }

    /// The same board, with the highest roll for `seat` to play.
    pub(crate) fn with_whole_roll(&self, seat: Seat) -> Self {
        Self { turn: seat, roll: FACES, moves_left: FACES, ..Self::start(self.board.clone(), self.rules) }
    }

    /// The board, to look at.
    #[inline]
    pub fn board(&self) -> &Board {
        &self.board
    }

    /// The player in `seat`, to look at.
    #[inline]
    pub fn player(&self, seat: Seat) -> &Player {
        &self.players[seat.index() % 2]
    }

    pub(crate) fn rules(&self) -> Rules {
        self.rules
    }

    pub(crate) fn turn(&self) -> Seat {
        self.turn
    }

    pub(crate) fn roll(&self) -> Option<u8> {
        (self.roll > 0).then_some(self.roll)
    }

    pub(crate) fn moves_left(&self) -> u8 {
        self.moves_left
    }

    pub(crate) fn idle_turns(&self) -> u16 {
        self.idle_turns
    }

    /// How many more turns without a point would end the game, were the turn in progress to end now.
    pub(crate) fn turns_to_stall(&self) -> u16 {
        let idling = self.moves_left > 0 && !self.scored_this_turn;
        self.rules.stall - self.idle_turns - u16::from(idling)
    }

    /// Who would win a stall with the scores as they are.
    pub(crate) fn stall_winner(&self) -> Option<Seat> {
        let leads = |&seat: &Seat| self.player(seat).score() > self.player(seat.other()).score();
        Seat::all(2).find(|seat| self.rules.leader_wins_stall && leads(seat))
    }

    pub(crate) fn result(&self) -> Option<Winners> {
        self.winners
    }

    pub(crate) fn latest_moves(&self, seat: Seat) -> &[Move] {
        &self.moves[seat.index() % 2]
    }

    #[inline]
    pub(crate) fn next(&self) -> ToMove {
        match (self.winners, self.moves_left) {
            (Some(_), _) => ToMove::Over,
            (None, 0) => ToMove::Chance,
            (None, _) => ToMove::Seat(self.turn),
        }
    }

    /// The move of the piece in `slot`, unless it is blocked. It may still [seal](Self::sealed_by).
    #[inline]
    pub(crate) fn unblocked(&self, slot: usize, direction: Direction) -> Option<SlotMove> {
        let from = self.board.pieces(self.turn)[slot];
        let to = self.board.stop(kind_in(slot), from, direction);
        (to != from).then_some(SlotMove { slot: slot as u8, step: Move::new(from, to) })
    }

    /// Visits each legal move of the seat whose turn it is.
    #[inline]
    pub(crate) fn for_each_move(&self, mut visit: impl FnMut(SlotMove)) {
        for slot in 0..self.board.pieces(self.turn).len() {
            for direction in Direction::ALL {
                if let Some(found) = self.unblocked(slot, direction)
                    && self.sealed_by(found).is_none()
                {
                    visit(found);
                }
            }
        }
    }

    /// An opposing chickapig that the move would seal off against the rules.
    #[inline]
    pub(crate) fn sealed_by(&self, found: SlotMove) -> Option<Square> {
        if self.rules.blockade_allowed || self.scores(found) {
            return None;
        }
        sealing::shut_out(&self.board, self.turn, found.step)
    }

    #[inline]
    pub(crate) fn scores(&self, SlotMove { slot, step }: SlotMove) -> bool {
        step.to.is_goal_of(self.turn) && kind_in(slot.into()) == Kind::Chickapig
    }

    fn expect_move(&self) -> Result<(), Refusal> {
        match self.next() {
            ToMove::Seat(_) => Ok(()),
            ToMove::Chance => Err(Refusal::RollFirst),
            ToMove::Over => Err(Refusal::Over),
        }
    }

    /// The slot of the piece on `square`, if it is for the mover to move now.
    pub(crate) fn own_slot(&self, square: Square) -> Result<usize, Refusal> {
        self.expect_move()?;
        let refusal = || self.board.piece_at(square).map_or(Refusal::Empty(square), Refusal::NotYours);
        self.board.slot_at(self.turn, square).ok_or_else(refusal)
    }

    /// The legal move of the piece on `from` in `direction`.
    pub(crate) fn aim(&self, from: Square, direction: Direction) -> Result<Move, Refusal> {
        let slot = self.own_slot(from)?;
        let found = self.unblocked(slot, direction).ok_or_else(|| {
            let by = from.step(direction).and_then(|next| Some((self.board.piece_at(next)?.kind, next)));
            Refusal::Blocked { kind: kind_in(slot), from, direction, by }
        })?;
        self.sealed_by(found).map_or(Ok(found.step), |chickapig| Err(Refusal::Seals(chickapig)))
    }

    pub(crate) fn check(&self, action: Action) -> Result<(), Refusal> {
        match action {
            Action::Roll(pips) => match self.next() {
                ToMove::Chance if (1..=FACES).contains(&pips) => Ok(()),
                ToMove::Chance => Err(Refusal::NoSuchRoll),
                ToMove::Seat(_) => Err(Refusal::AlreadyRolled(self.moves_left)),
                ToMove::Over => Err(Refusal::Over),
            },
            Action::Move(step) => self.check_move(step),
            Action::Pass => {
                let mut verdict = self.expect_move();
                if verdict.is_ok() {
                    self.for_each_move(|_| verdict = Err(Refusal::MustMove));
                }
                verdict
            }
        }
    }

    fn check_move(&self, Move { from, to }: Move) -> Result<(), Refusal> {
        let kind = kind_in(self.own_slot(from)?);
        let crooked = if from == to { Refusal::Standstill } else { Refusal::NotStraight(kind) };
        let stop = self.aim(from, from.direction_to(to).ok_or(crooked)?)?.to;
        match kind {
            _ if stop == to => Ok(()),
            Kind::Chickapig => Err(Refusal::StopsElsewhere(stop)),
            Kind::Haybale => Err(Refusal::TooFar(stop)),
        }
    }

    /// Applies a legal action.
    #[inline]
    pub(crate) fn apply(&mut self, action: Action) {
        match action {
            Action::Roll(pips) => {
                (self.roll, self.moves_left) = (pips, pips);
                self.moves[self.turn.index() % 2].clear();
            }
            Action::Move(step) => {
                let slot = self.board.slot_at(self.turn, step.from).expect("a legal move has a piece");
                self.make(SlotMove { slot: slot as u8, step });
            }
            Action::Pass => self.end_turn(),
        }
    }

    /// Makes a legal move.
    #[expect(clippy::inline_always, reason = "the innermost step of searches and playouts")]
    #[inline(always)]
    pub(crate) fn make(&mut self, found: SlotMove) {
        self.moves[self.turn.index() % 2].push(found.step);
        self.moves_left -= 1;
        if self.scores(found) {
            self.board.remove(self.turn, found.slot.into());
            self.award_point();
        } else {
            self.board.relocate(self.turn, found.slot.into(), found.step.to);
        }
        if self.moves_left == 0 && self.winners.is_none() {
            self.end_turn();
        }
    }

    fn award_point(&mut self) {
        let player = &mut self.players[self.turn.index() % 2];
        *player += 1;
        (self.scored_this_turn, self.idle_turns) = (true, 0);
        if *player < WINNING_SCORE {
            return;
        }
        (self.winners, self.moves_left) = (Some(Winners::only(self.turn)), 0);
    }

    #[inline]
    fn end_turn(&mut self) {
        self.idle_turns += u16::from(!self.scored_this_turn);
        if self.idle_turns >= self.rules.stall {
            self.winners = Some(self.stall_winner().map_or(Winners::DRAW, Winners::only));
        }
        (self.turn, self.roll, self.moves_left, self.scored_this_turn) = (self.turn.other(), 0, 0, false);
    }
}
