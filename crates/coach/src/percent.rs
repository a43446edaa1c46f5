//! Chances as they are shown: from 0 to 100, to one decimal.

use parlour_search::Estimate;

/// A share of the game's point, or a change in one, in points of winning chance.
pub fn in_percent(share: f64) -> f64 {
    // Adding zero turns -0 into 0.
    (1000.0 * share).round() / 10.0 + 0.0
}

/// A chance as it is shown: 0 or 100 only if it is `exact`.
pub fn chance_in_percent(chance: f64, exact: bool) -> f64 {
    if exact { in_percent(chance) } else { in_percent(chance).clamp(0.1, 99.9) }
}

pub(crate) fn chances_in_percent(estimate: &Estimate, exact: bool) -> Vec<f64> {
    estimate.chances().iter().map(|&chance| chance_in_percent(chance, exact)).collect()
}
