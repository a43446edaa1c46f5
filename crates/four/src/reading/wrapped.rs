//! Positions inside other programs' values: a JSON object's `board`, or an array as Python prints it.

use std::borrow::Cow;

use serde::Deserialize;

use crate::refusal::BoardFault;

const ARRAYS: [&str; 4] = ["array(", "np.array(", "numpy.array(", "tensor("];

#[derive(Deserialize)]
struct Object {
    board: serde_json::Value,
}

pub(super) fn is_object(text: &str) -> bool {
    text.starts_with('{') && text.contains(':')
}

/// The list inside `text`, or `text` itself if nothing is around it.
pub(super) fn unwrapped(text: &str) -> Result<Cow<'_, str>, BoardFault> {
    if is_object(text) {
        // Python prints a dictionary with single quotes.
        let object = serde_json::from_str(text).or_else(|_| serde_json::from_str(&text.replace('\'', "\"")));
        let Object { board } = object.map_err(|_| BoardFault::Object)?;
        return Ok(board.to_string().into());
    }
    let inside = ARRAYS.iter().find_map(|name| text.strip_prefix(name)?.strip_suffix(')'));
    // A `dtype` or the like may follow the list.
    let list = inside.and_then(|inside| inside.get(..=inside.rfind(']')?)).unwrap_or(text);
    if !list.starts_with('[') || !list.contains("np.") {
        return Ok(list.into());
    }
    // NumPy 2 prints a list of its integers as `[np.int64(3), np.int64(3)]`.
    let without_type = |part| str::split_once(part, '(').map_or(part, |(_, number)| number).replace(')', "");
    Ok(list.split("np.").map(without_type).collect::<String>().into())
}
