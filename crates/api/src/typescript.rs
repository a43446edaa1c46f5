//! The page's types, made from the Rust ones.

use crate::catalog::Catalog;
use crate::devices::{DeviceList, DeviceRequest, KeptKey, LinkCode, OwnerProof, Ownership};
use crate::message::{ClientCommand, Incoming, Outgoing};
use crate::people::{PeopleList, PushKey, PushMessage};
use crate::routes;

/// The text of the page's `types.d.ts`.
pub fn typescript() -> String {
    let mut types = parlour_catalog::view_declarations();
    types.add::<Catalog>().add::<Incoming>().add::<ClientCommand>().add::<Outgoing>();
    types.add::<(OwnerProof, Ownership, KeptKey, DeviceRequest, LinkCode, DeviceList)>();
    types.add::<(PeopleList, PushKey, PushMessage)>();
    types.add::<routes::Json>();
    format!(
        "// Made from the Rust types. To make it anew: PARLOUR_BLESS=1 cargo test --workspace --test types\n\n{types}"
    )
}
