//! `parlour`, with no command

use anyhow::Result;

use crate::cli::Shared;
use crate::failure::usage;

pub(crate) fn run(shared: &Shared) -> Result<()> {
    if shared.options()?.iter().next().is_some() {
        return Err(usage("options belong to one game, as in `parlour play four -o width=8`"));
    }
    Ok(shared.terminal().menu()?)
}
