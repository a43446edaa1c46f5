//! The embedded page, revalidated by `ETag`.

use std::borrow::Cow;
use std::collections::HashMap;
use std::sync::Arc;

use axum::body::Bytes;
use axum::http::{HeaderMap, StatusCode, header};
use axum::response::{IntoResponse, Response};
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
    bytes: Bytes,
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
        Self { media_type, etag: format!("W/\"{hash:016x}\""), bytes: bytes.into() }
    }

    pub(crate) fn answer(&self, request: &HeaderMap) -> Response {
        let headers = [
            (header::CONTENT_TYPE, self.media_type),
            (header::ETAG, &self.etag),
            (header::CACHE_CONTROL, "no-cache"),
        ];
        let lists = request.get_all(header::IF_NONE_MATCH).into_iter().filter_map(|list| list.to_str().ok());
        if lists.flat_map(|list| list.split(',')).any(|etag| etag.trim() == self.etag) {
            (StatusCode::NOT_MODIFIED, headers, [(header::VARY, "accept-encoding")]).into_response()
        } else {
            (headers, self.bytes.clone()).into_response()
        }
    }
}
