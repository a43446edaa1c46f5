//! One random game, as fast as scalar code can play it. Monte Carlo search stands on this.

use parlour_core::{Rng, Winners};

use crate::bits::{Bits, Wide};
use crate::board::Board;
use crate::options::{MAX_SIDE, Shape};

/// Who wins a uniformly random game from `board`, which is not finished.
pub(crate) fn play_to_the_end(board: &Board, rng: &mut Rng) -> Winners {
    match board.shape() {
        Shape::STANDARD => play::<u64>(board, Shape::STANDARD, rng),
        shape if shape.bits() <= u128::BITS => play::<u128>(board, shape, rng),
        shape => play::<Wide>(board, shape, rng),
    }
}

#[expect(clippy::inline_always, reason = "a constant shape must reach the loop to fold into its shifts")]
#[inline(always)]
fn play<B: Bits>(board: &Board, shape: Shape, rng: &mut Rng) -> Winners {
    // For each column with room: the bit that its next token takes, and the bit just above its top.
    let mut open = [(0, 0); MAX_SIDE];
    let mut open_count = 0;
    for slot in (0..shape.width as u8).filter_map(|column| board.landing(crate::Column(column))) {
        let next = board.bit_of(slot);
        open[open_count % MAX_SIDE] = (next, next - slot.row as u32 + shape.height);
        open_count += 1;
    }
    let mut mover = board.mover();
    let (mut own, mut other) = (board.tokens::<B>(mover), board.tokens::<B>(mover.other()));
    loop {
        // Each pick uses up at most 4 of these bits, so even the last is uniform to 1 part in 2³².
        let mut random = rng.next_u64();
        for _ in 0..8 {
            let product = u128::from(random) * open_count as u128;
            let pick = (product >> 64) as usize % MAX_SIDE;
            random = product as u64;
            let (next, end) = open[pick];
            own = own | B::bit(next);
            if own.has_line(shape) {
                return Winners::only(mover);
            }
            let filled = next + 1 == end;
            let last = open[(open_count - 1) % MAX_SIDE];
            open[pick] = std::hint::select_unpredictable(filled, last, (next + 1, end));
            open_count -= usize::from(filled);
            if open_count == 0 {
                return Winners::DRAW;
            }
            (own, other, mover) = (other, own, mover.other());
        }
    }
}
