//! The shape of a network, and what its outputs mean.

/// A network's shape: sparse inputs, one layer of units, and heads that read the units.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub struct Architecture {
    /// What a file of weights calls it. Change it whenever the inputs change their meaning.
    pub name: &'static str,
    /// How many inputs there are.
    pub inputs: usize,
    /// How many units. A unit gives its sum if that is positive, and else 0.
    pub units: usize,
    /// How many of the first units give their sum whatever its sign.
    pub linear_units: usize,
    /// How many outputs.
    pub heads: usize,
    /// What a weight of 1 is stored as, in an input and in a head. Weights are 16-bit integers.
    pub scales: [i32; 2],
    /// What an output means.
    pub loss: Loss,
}

/// What an output means, and so what training makes small.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum Loss {
    /// The log-odds of winning.
    Logistic,
    /// An amount, such as points.
    Squared,
}

impl Architecture {
    /// One whose one output is the log-odds of winning.
    pub const fn new(name: &'static str, inputs: usize, units: usize) -> Self {
        Self { name, inputs, units, linear_units: 1, heads: 1, scales: [2048; 2], loss: Loss::Logistic }
    }

    /// The scale of the weight at `index`, where the inputs' rows come first and the heads' last.
    pub(crate) fn scale_at(&self, index: usize) -> f32 {
        self.scales[usize::from(index >= self.inputs * self.units)] as f32
    }
}

/// The chance that log-odds stand for.
#[inline]
pub fn logistic(logit: f64) -> f64 {
    // (1 + x/n)ⁿ for eˣ, as `exp` differs between platforms and seeded games must not.
    let odds = (0..12).fold(1.0 + logit.abs() / 4096.0, |power, _| power * power);
    if logit >= 0.0 { odds / (1.0 + odds) } else { 1.0 / (1.0 + odds) }
}

/// The log-odds of a chance, which stay finite for 0 and 1.
pub fn logit(chance: f64) -> f64 {
    let chance = chance.clamp(1e-6, 1.0 - 1e-6);
    (chance / (1.0 - chance)).ln()
}
