//! What a worker can ask of the page's thread. All that passes between them is JSON text.

use parlour_api::{Code, Problem, to_json};
use serde::Serialize;
use serde::de::DeserializeOwned;
use wasm_bindgen::JsValue;
use wasm_bindgen::prelude::wasm_bindgen;

#[wasm_bindgen(raw_module = "../js/site/page-thread.js")]
extern "C" {
    /// Hands over a part of the job's output.
    pub(crate) fn tell(text: &str);
    /// The book or a file of weights. If it has not been fetched yet, this never returns, and the job is begun again.
    pub(crate) fn data(name: &str) -> Option<Vec<u8>>;
    #[wasm_bindgen(js_name = ask)]
    async fn ask_in_json(service: &str, arguments: String) -> JsValue;
}

/// Calls one of the page's services with a list of `arguments`.
pub(crate) async fn ask<T: DeserializeOwned>(service: &str, arguments: impl Serialize) -> Result<T, Problem> {
    let answer = ask_in_json(service, to_json(&arguments)).await.as_string().unwrap_or_default();
    serde_json::from_str(&answer)
        .map_err(|_| Code::Storage.because("what this browser has stored is damaged"))
}
