//! The embedded page, compressed once and revalidated by `ETag`.

use std::borrow::Cow;
use std::collections::HashMap;
use std::io::Write;
use std::sync::{Arc, OnceLock};

use axum::body::Bytes;
use axum::http::{HeaderMap, HeaderValue, StatusCode, header};
use axum::response::{IntoResponse, Response};
use flate2::Compression;
use flate2::write::GzEncoder;
use rust_embed::Embed;
use sha2::{Digest, Sha256};

#[derive(Embed)]
#[folder = "web"]
#[allow_missing = true]
struct Web;

pub(crate) struct Assets(HashMap<Cow<'static, str>, Arc<Asset>>);

pub(crate) struct Asset {
    media_type: &'static str,
    etag: String,
    plain: Bytes,
    gzipped: OnceLock<Bytes>,
}

impl Assets {
    pub(crate) fn new() -> Self {
        let load = |name: Cow<'static, str>| {
            let asset = Asset::new(media_type(&name)?, Web::get(&name)?.data.into_owned());
            Some((name, Arc::new(asset)))
        };
        Self(Web::iter().filter_map(load).collect())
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
        "webmanifest" => "application/manifest+json",
        _ => return None,
    })
}

impl Asset {
    pub(crate) fn new(media_type: &'static str, bytes: Vec<u8>) -> Self {
        let hash =
            Sha256::digest(&bytes).iter().take(8).fold(0u64, |hash, &byte| hash << 8 | u64::from(byte));
        // Weak, as the compressed and the plain bytes share it.
        Self { media_type, etag: format!("W/\"{hash:016x}\""), plain: bytes.into(), gzipped: OnceLock::new() }
    }

    pub(crate) fn answer(&self, request: &HeaderMap) -> Response {
        let items = |name| {
            let values = request.get_all(name).into_iter().filter_map(|value| value.to_str().ok());
            values.flat_map(|list| list.split(',')).map(str::trim)
        };
        let headers = [
            (header::CONTENT_TYPE, self.media_type),
            (header::ETAG, &self.etag),
            (header::CACHE_CONTROL, "no-cache"),
            (header::VARY, "Accept-Encoding"),
        ];
        if items(header::IF_NONE_MATCH).any(|etag| etag == self.etag) {
            (StatusCode::NOT_MODIFIED, headers).into_response()
        } else if items(header::ACCEPT_ENCODING).any(accepts_gzip) {
            let gzipped = self.gzipped.get_or_init(|| gzip(&self.plain)).clone();
            (headers, [(header::CONTENT_ENCODING, HeaderValue::from_static("gzip"))], gzipped).into_response()
        } else {
            (headers, self.plain.clone()).into_response()
        }
    }
}

fn accepts_gzip(item: &str) -> bool {
    let (coding, weight) = item.split_once(';').unwrap_or((item, "q=1"));
    coding.trim() == "gzip" && weight.trim().trim_start_matches("q=").parse().is_ok_and(|q: f32| q > 0.0)
}

fn gzip(bytes: &[u8]) -> Bytes {
    let mut encoder = GzEncoder::new(Vec::new(), Compression::best());
    encoder.write_all(bytes).and_then(|()| encoder.finish()).expect("writing to memory cannot fail").into()
}
