//! What a search asks of an evaluation, and the scale of its answers.

use parlour_core::Seat;
use parlour_learn::logistic;

use super::routes::Routes;
use crate::Referee;
use crate::referee::FACES;

/// The value of a won game. Other values are thousandths of the log-odds of winning.
pub(crate) const WIN: i32 = 30_000;
/// A value fades to that of a stall over this many turns before it.
const FADE: u16 = 10;
/// What a point that the rest of the turn could score adds to a claim.
const PROMISE: i32 = 800;
/// And what each move to spare after that point adds.
const SPARE_MOVE: i32 = 75;

/// A position in the middle or at the end of a turn, in a game that nobody has won.
#[derive(Clone, Copy)]
pub(crate) struct Case<'a> {
    pub(crate) state: &'a Referee,
    pub(crate) mover: Seat,
    /// Whether the search serves every roll, so that the turn may also end after any of the moves left.
    pub(crate) any_roll: bool,
}

/// What a position is worth to the mover.
#[derive(Clone, Copy, Default)]
pub(crate) struct Verdict {
    /// If the turn ends here.
    pub(crate) value: i32,
    /// How much it deserves a place in the beam, with the moves that are left.
    pub(crate) claim: i32,
}

pub(crate) trait Judge: Sync {
    /// Hands the verdict on each case to `take`, in order. Many at once are judged much faster than one by one.
    fn judge(&self, cases: &[Case], take: impl FnMut(Verdict));

    fn verdict(&self, case: Case) -> Verdict {
        let mut found = Verdict::default();
        self.judge(&[case], |verdict| found = verdict);
        found
    }
}

impl Case<'_> {
    /// `value`, drawn towards that of a stall if one is near.
    pub(crate) fn faded(self, value: i32) -> i32 {
        let (turns, fade) = (self.state.turns_to_stall(), self.state.rules().stall.min(FADE));
        let value = if turns < fade {
            let worth = |winner| if winner == self.mover { WIN / 2 } else { -WIN / 2 };
            let stalled = self.state.stall_winner().map_or(0, worth);
            stalled + (value - stalled) * i32::from(turns) / i32::from(fade)
        } else {
            value
        };
        value.clamp(-WIN / 2, WIN / 2)
    }

    /// What the points that look within reach of the moves left add to a claim. Points made count like points
    /// promised, or the beam would put off scoring.
    pub(crate) fn promise(self, routes: &Routes) -> i32 {
        let mut left = i32::from(self.state.moves_left());
        if left == 0 {
            return 0;
        }
        let mut promise = PROMISE * i32::from(self.state.player(self.mover).score());
        for &cost in routes.costs().iter().take(3) {
            left -= i32::from(cost);
            promise += if left < 0 { 0 } else { PROMISE + SPARE_MOVE * left };
        }
        promise
    }
}

/// The share of the game's point that a value stands for: the logistic function.
pub(crate) fn share(value: i32) -> f64 {
    if value >= WIN { 1.0 } else { logistic(f64::from(value) / 1000.0) }
}

/// The share before a roll, from the value of each.
pub(crate) fn mean_share(by_roll: [i32; FACES as usize]) -> f64 {
    by_roll.into_iter().map(share).sum::<f64>() / f64::from(FACES)
}
