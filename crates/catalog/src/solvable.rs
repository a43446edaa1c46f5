//! What only a [solvable](parlour_core::Traits::solvable) game has.

use std::time::Duration;

use parlour_coach::CoachError;
use parlour_core::Stop;
pub use parlour_four::Columns;
use parlour_four::Four;

use crate::AnyView;

/// See [`parlour_four::columns`].
pub fn columns(view: &dyn AnyView, limit: Duration, stop: &Stop) -> Result<Columns, CoachError> {
    Ok(parlour_four::columns(view.typed().ok_or(CoachError::Unsupported)?, limit, stop))
}

/// See [`parlour_four::continues`].
pub fn continues(later: &dyn AnyView, earlier: &dyn AnyView) -> bool {
    let views = later.typed::<Four>().zip(earlier.typed::<Four>());
    views.is_some_and(|(later, earlier)| parlour_four::continues(&later.scene, &earlier.scene))
}
