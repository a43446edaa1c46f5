//! The page's types are those of the Rust code.

use std::fs;
use std::path::Path;

#[test]
fn the_pages_types_are_not_stale() {
    let path = Path::new(env!("CARGO_MANIFEST_DIR")).join("../page/web/js/types.d.ts");
    let fresh = parlour_api::typescript();
    if std::env::var_os("PARLOUR_BLESS").is_some() {
        fs::write(&path, &fresh).unwrap();
    }
    assert!(
        fs::read_to_string(path).unwrap() == fresh,
        "they are stale; the file's first line says what to run"
    );
}
