//! `parlour`, with no command

use anyhow::Result;

use crate::flags::Shared;

pub(crate) fn run(shared: &Shared) -> Result<()> {
    Ok(shared.terminal().menu()?)
}
