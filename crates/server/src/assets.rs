//! The embedded page, revalidated by `ETag` and compressed once.

use std::borrow::Cow;
use std::collections::HashMap;
use std::io::Read;
use std::sync::{Arc, OnceLock};

use axum::body::Bytes;
use axum::http::{HeaderMap, StatusCode, header};
use axum::response::{IntoResponse, Response};
use flate2::Compression;
use flate2::read::GzEncoder;
use sha2::{Digest, Sha256};

pub(crate) struct Assets(HashMap<Cow<'static, str>, Arc<Asset>>);

pub(crate) struct Asset {
    media_type: &'static str,
    etag: String,
    bytes: Bytes,
    gzipped: OnceLock<Bytes>,
}

impl Assets {
    pub(crate) fn new() -> Self {
        let load = |(name, bytes): (Cow<'static, str>, Cow<'static, [u8]>)| {
            let asset = Asset::new(media_type(&name)?, bytes.into_owned());
            Some((name, Arc::new(asset)))
        };
        Self(parlour_page::files().filter_map(load).collect())
    }

    pub(crate) fn get(&self, name: &str) -> Option<Arc<Asset>> {
        #[cfg(debug_assertions)]
        if let Some(folder) = std::env::var_os("PARLOUR_WEB") {
            return from_disk(folder.as_ref(), name.as_ref());
        }
        self.0.get(name).cloned()
    }
}

/// Lets the page be edited without a rebuild.
#[cfg(debug_assertions)]
fn from_disk(folder: &std::path::Path, name: &std::path::Path) -> Option<Arc<Asset>> {
    let is_inside = name.components().all(|part| matches!(part, std::path::Component::Normal(_)));
    let media_type = media_type(name.to_str()?).filter(|_| is_inside)?;
    Some(Arc::new(Asset::new(media_type, std::fs::read(folder.join(name)).ok()?)))
}

fn media_type(name: &str) -> Option<&'static str> {
    Some(match name.rsplit_once('.')?.1 {
        "html" => "text/html; charset=utf-8",
        "js" => "text/javascript; charset=utf-8",
        "css" => "text/css; charset=utf-8",
        "svg" => "image/svg+xml",
        "png" => "image/png",
        "webmanifest" => "application/manifest+json",
        _ => return None,
    })
}

impl Asset {
    pub(crate) fn new(media_type: &'static str, bytes: Vec<u8>) -> Self {
        // Weak, as the compressed and the plain bytes share it.
        let etag = format!("W/\"{}\"", hex::encode(&Sha256::digest(&bytes)[..8]));
        Self { media_type, etag, bytes: bytes.into(), gzipped: OnceLock::new() }
    }

    pub(crate) fn answer(&self, request: &HeaderMap) -> Response {
        let headers = [
            (header::CONTENT_TYPE, self.media_type),
            (header::ETAG, &self.etag),
            (header::CACHE_CONTROL, "no-cache"),
            (header::VARY, "accept-encoding"),
        ];
        let lists = |name, wanted: &str| {
            let lists = request.get_all(name).into_iter().filter_map(|list| list.to_str().ok());
            lists.flat_map(|list| list.split(',')).any(|item| item.trim() == wanted)
        };
        if lists(header::IF_NONE_MATCH, &self.etag) {
            (StatusCode::NOT_MODIFIED, headers).into_response()
        } else if lists(header::ACCEPT_ENCODING, "gzip") {
            // So browsers ask. Any other way of asking is left to the layer that compresses every answer.
            (headers, [(header::CONTENT_ENCODING, "gzip")], self.gzipped().clone()).into_response()
        } else {
            (headers, self.bytes.clone()).into_response()
        }
    }

    fn gzipped(&self) -> &Bytes {
        self.gzipped.get_or_init(|| {
            let mut gzipped = Vec::new();
            GzEncoder::new(&self.bytes[..], Compression::best())
                .read_to_end(&mut gzipped)
                .expect("it is all in memory");
            gzipped.into()
        })
    }
}
