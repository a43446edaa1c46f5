//! Which functions and which bytes go to which part.

use std::collections::BTreeMap;
use std::error::Error;
use std::fs;
use std::ops::Range;
use std::path::Path;

use walrus::ir::Value;
use walrus::{ConstExpr, Data, DataKind, Module};

use crate::parts::PARTS;

pub struct Plan {
    /// The part of each function that moves, by the function's index.
    pub functions: BTreeMap<usize, usize>,
    /// The addresses of each file, with its part.
    pub files: Vec<(Range<usize>, usize)>,
}

impl Plan {
    pub fn new(module: &Module) -> Result<Self, Box<dyn Error>> {
        let (mut functions, mut files) = (BTreeMap::new(), Vec::new());
        let name = |id| plain(module.funcs.get(id).name.as_deref().unwrap_or_default());
        let all: Vec<_> =
            module.funcs.iter_local().map(|(id, body)| (id.index(), name(id), body.size())).collect();
        for (number, part) in PARTS.iter().enumerate() {
            for piece in part.names {
                let mut named = all.iter().filter(|(_, name, _)| name.contains(piece)).peekable();
                if named.peek().is_none() && !part.files.is_empty() {
                    return Err(
                        format!("no function is called {piece}, so nothing would fetch its files").into()
                    );
                }
                for (index, ..) in
                    named.filter(|(_, name, size)| is_worth_moving(name, *size) || !part.files.is_empty())
                {
                    functions.entry(*index).or_insert(number);
                }
            }
            for name in part.files {
                files.push((find(module, name)?, number));
            }
        }
        Ok(Self { functions, files })
    }
}

/// Asking a game for its name should not fetch the game. Nor should a helper of a library, which the compiler
/// may have merged with another game's.
fn is_worth_moving(name: &str, instructions: u64) -> bool {
    instructions >= if name.trim_start_matches('<').starts_with("parlour") { 24 } else { 150 }
}

/// A name without the hash in brackets that follows each crate's.
fn plain(name: &str) -> String {
    name.split(['[', ']']).filter(|piece| u64::from_str_radix(piece, 16).is_err()).collect()
}

/// Where a segment begins in memory.
pub fn address(data: &Data) -> usize {
    match data.kind {
        DataKind::Active { offset: ConstExpr::Value(Value::I32(address)), .. } => address as usize,
        _ => unreachable!("the linker gives every segment a fixed place"),
    }
}

/// Where the program has a file: as it is or, like the solver's weights, widened to 16 bits.
fn find(module: &Module, name: &str) -> Result<Range<usize>, Box<dyn Error>> {
    let plain = fs::read(Path::new(env!("CARGO_MANIFEST_DIR")).join("../..").join(name))?;
    let wide = plain.iter().flat_map(|&byte| i16::from(byte as i8).to_le_bytes()).collect();
    let within = |data: &Data, bytes: &[u8]| {
        let start = address(data) + data.value.windows(bytes.len()).position(|window| window == bytes)?;
        Some(start..start + bytes.len())
    };
    let found =
        [plain, wide].into_iter().find_map(|bytes| module.data.iter().find_map(|data| within(data, &bytes)));
    Ok(found.ok_or_else(|| format!("{name} is not in the program"))?)
}
