//! Training data: nodes from real searches, with what each of their moves costs when it is tried first.

use crate::geometry::{Geometry, MAX_WIDTH};
use crate::position::Position;

/// A node that reaches its target.
#[derive(Clone, Copy)]
pub(super) struct Sample {
    pub(super) position: Position,
    pub(super) target: i32,
    /// For each safe move, the nodes that it takes to reach the target when that move is tried first;
    /// 0 if the tables already rule it out.
    pub(super) costs: [u32; MAX_WIDTH],
}

impl Sample {
    pub(super) const BYTES: usize = 36 + 4 * MAX_WIDTH;

    pub(super) fn to_bytes(self) -> Vec<u8> {
        let geometry = self.position.geometry();
        let boards = [self.position.mine, self.position.occupied].map(u128::to_le_bytes);
        let numbers = [geometry.width(), geometry.height(), geometry.connect(), self.target as usize];
        [
            boards.as_flattened(),
            &numbers.map(|number| number as u8),
            self.costs.map(u32::to_le_bytes).as_flattened(),
        ]
        .concat()
    }

    pub(super) fn from_bytes(bytes: &[u8; Self::BYTES]) -> Option<Self> {
        let (boards, numbers) = (bytes.as_chunks::<16>().0, bytes[32..].as_chunks::<4>().0);
        let [width, height, connect, target] = numbers[0];
        let mut position = Position::new(Geometry::new(width.into(), height.into(), connect.into()).ok()?);
        (position.mine, position.occupied) = (u128::from_le_bytes(boards[0]), u128::from_le_bytes(boards[1]));
        let costs = std::array::from_fn(|index| u32::from_le_bytes(numbers[index + 1]));
        Some(Self { position, target: (target as i8).into(), costs })
    }

    pub(super) fn mirrored(mut self) -> Option<Self> {
        let layout = self.position.layout();
        self.costs[..layout.root(&self.position).ok()?.moves.count_ones() as usize].reverse();
        self.position.mine = layout.mirror(self.position.mine);
        self.position.occupied = layout.mirror(self.position.occupied);
        Some(self)
    }
}

/// One node in this many is sampled, of those whose search is about so deep.
pub(super) fn rarity(depth: i32) -> u64 {
    1 << ((37 - depth.clamp(16, 28)) / 3)
}
