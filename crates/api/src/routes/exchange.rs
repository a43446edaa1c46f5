//! A request and its answer, whatever carries them.

use parlour_catalog::AnyView;
use parlour_core::Stop;
use parlour_core::text::excerpt;
use serde::Serialize;
use serde::de::DeserializeOwned;
use serde_json::value::RawValue;

use crate::message::to_json;
use crate::problem::{Problem, invalid};

/// A request for a route.
#[expect(missing_docs, reason = "they are HTTP's")]
pub struct Request<'a> {
    pub method: &'a str,
    pub path: &'a str,
    pub query: &'a str,
    pub body: Vec<u8>,
}

impl Request<'_> {
    pub(super) fn json<T: DeserializeOwned>(&self) -> Result<T, Problem> {
        Ok(serde_json::from_slice(&self.body)?)
    }

    pub(super) fn query<T: DeserializeOwned>(&self) -> Result<T, Problem> {
        serde_urlencoded::from_str(self.query).map_err(|error| invalid(excerpt(&error.to_string())))
    }
}

/// A [review](crate::Work::Review) that is yet to run, and hands over each line of JSON as it comes.
pub type Lines = Box<dyn FnOnce(&Stop, &mut dyn FnMut(String)) -> Result<(), Problem> + Send>;

/// A route's answer.
pub enum Answer {
    /// JSON, with status 200.
    Json(String),
    /// JSON, with status 201.
    Created(String),
    /// JSON to save as a file.
    #[expect(missing_docs, reason = "they are the file's")]
    Download { name: String, json: String },
    /// Lines of JSON. If the work is refused, the refusal is the last of them.
    Lines(Lines),
}

impl Answer {
    pub(super) fn of(value: &impl Serialize) -> Self {
        Self::Json(to_json(value))
    }
}

/// A view of any game, ready to send.
#[derive(Serialize)]
#[cfg_attr(feature = "ts", derive(ts_rs::TS), ts(type = "View"))]
pub(crate) struct ViewJson(pub(super) Box<RawValue>);

impl ViewJson {
    pub(super) fn of(view: &dyn AnyView) -> Self {
        Self(view.to_json())
    }
}
