//! The board's size and the length of a winning line.

use parlour_core::{OptionError, OptionSpec, Options};

pub(crate) const MAX_SIDE: usize = 16;

const WIDTH: OptionSpec = OptionSpec::number("width", "Columns", 7, 3, MAX_SIDE as u32);
const HEIGHT: OptionSpec = OptionSpec::number("height", "Rows", 6, 3, MAX_SIDE as u32);
const CONNECT: OptionSpec = OptionSpec::number("connect", "Tokens in a winning line", 4, 3, 8);
pub(crate) const OPTIONS: &[OptionSpec] = &[WIDTH, HEIGHT, CONNECT];

#[derive(Clone, Copy, Debug, PartialEq, Eq, Hash)]
pub(crate) struct Shape {
    pub(crate) width: u32,
    pub(crate) height: u32,
    pub(crate) connect: u32,
}

impl Shape {
    pub(crate) const STANDARD: Self = Self { width: 7, height: 6, connect: 4 };

    pub(crate) fn new(options: &Options) -> Result<Self, OptionError> {
        let options = options.complete(OPTIONS)?;
        let (width, height, connect) =
            (options.value(&WIDTH)?, options.value(&HEIGHT)?, options.value(&CONNECT)?);
        if connect > width.max(height) {
            let most = width.max(height);
            let conflict = format!(
                "{connect} in a row does not fit a {width}x{height} board; connect can be {most} at most"
            );
            return Err(OptionError::Conflict(conflict));
        }
        Ok(Self { width, height, connect })
    }

    pub(crate) const fn slots(self) -> u32 {
        self.width * self.height
    }

    /// Bits in a column: one more than its slots, so that no line wraps into the next.
    pub(crate) const fn stride(self) -> u32 {
        self.height + 1
    }

    pub(crate) const fn bits(self) -> u32 {
        self.width * self.stride()
    }

    /// The bit distance to the next slot: up, along a row, and along both diagonals.
    pub(crate) const fn steps(self) -> [u32; 4] {
        [1, self.stride(), self.stride() - 1, self.stride() + 1]
    }

    /// Every possible winning line, as the `(column, row)` of its slots.
    pub(crate) fn lines(self) -> impl Iterator<Item = impl Iterator<Item = (u32, u32)> + Clone> {
        let (width, height, last) = (self.width as i32, self.height as i32, self.connect as i32 - 1);
        let starts = (0..width).flat_map(move |column| (0..height).map(move |row| (column, row)));
        starts.flat_map(move |(column, row)| {
            let fits = move |&(across, up): &(i32, i32)| {
                column + across * last < width && (0..height).contains(&(row + up * last))
            };
            let slots = move |(across, up): (i32, i32)| {
                (0..=last).map(move |i| ((column + across * i) as u32, (row + up * i) as u32))
            };
            [(0, 1), (1, 0), (1, -1), (1, 1)].into_iter().filter(fits).map(slots)
        })
    }
}
