//! Bytes as UTF-8.

use std::io::Read;

use encoding_rs_io::{DecodeReaderBytes, DecodeReaderBytesBuilder};

pub(super) type Utf8<R> = DecodeReaderBytes<R, Vec<u8>>;

/// `bytes` as UTF-8 without a byte-order mark. They are UTF-16 if their mark says so.
pub fn as_utf8<R: Read>(bytes: R) -> Utf8<R> {
    DecodeReaderBytesBuilder::new().utf8_passthru(true).strip_bom(true).build(bytes)
}
