//! The scale of ratings.

/// Elo points for each unit of log-odds.
pub(super) const ELO_PER_LOGIT: f64 = 400.0 / std::f64::consts::LN_10;
/// Standard errors on each side of a 95% interval.
pub(super) const Z_95: f64 = 1.959_963_984_540_054;

/// The score that a player `elo` points stronger than its opponent can expect.
pub(super) fn expected_score(elo: f64) -> f64 {
    1.0 / (1.0 + (-elo / ELO_PER_LOGIT).exp())
}
