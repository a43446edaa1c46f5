//! What a tournament showed: as data, as text, as CSV and as a page.

mod count;
mod entrants;
mod figures;
mod page;
mod results;
mod spreadsheet;
mod text;

pub use entrants::GameLinks;
pub use figures::{Standing, WithoutLuck};
pub(crate) use page::waiting_page;
pub use page::{PAGE_POLICY, Page};
pub use results::Report;
