//! Makes the site's program from the compiler's WebAssembly: the JavaScript that loads it, the trunk that every
//! screen needs, and the parts that are fetched when they are first called.

mod parts;
mod plan;
mod split;

use std::fs;
use std::path::PathBuf;

use walrus::{Module, ModuleConfig, Result};
use wasm_bindgen_cli_support::Bindgen;

use crate::parts::PARTS;
use crate::plan::Plan;

fn main() -> Result<(), Box<dyn std::error::Error>> {
    let arguments: Vec<PathBuf> = std::env::args_os().skip(1).map(PathBuf::from).collect();
    let [program, folder] = &arguments[..] else {
        return Err("give the WebAssembly file, and a folder to write to".into());
    };
    // The library behind the `wasm-bindgen` command, which takes minutes longer to build.
    Bindgen::new().input_path(program).out_name("parlour").typescript(false).web(true)?.generate(folder)?;

    let trunk = folder.join("parlour_bg.wasm");
    let whole = fs::read(&trunk)?;
    let copy = || -> Result<Module> {
        ModuleConfig::new().generate_name_section(false).generate_producers_section(false).parse(&whole)
    };
    let (plan, mut needs) = (Plan::new(&copy()?)?, Vec::new());
    for number in 0..PARTS.len() {
        let mut part = split::part(copy()?, &plan, number)?;
        needs.extend(part.imports.iter().map(|import| import.name.clone()));
        part.emit_wasm_file(folder.join(format!("part-{number}.wasm")))?;
    }
    Ok(split::trunk(copy()?, &plan, &needs)?.emit_wasm_file(trunk)?)
}
