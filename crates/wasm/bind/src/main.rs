//! Writes the site's program, and the JavaScript that loads it, from the compiler's WebAssembly.

use std::path::PathBuf;

use wasm_bindgen_cli_support::Bindgen;

fn main() -> Result<(), Box<dyn std::error::Error>> {
    let arguments: Vec<PathBuf> = std::env::args_os().skip(1).map(PathBuf::from).collect();
    let [program, folder] = &arguments[..] else {
        return Err("give the WebAssembly file, and a folder to write to".into());
    };
    // The library behind the `wasm-bindgen` command, which takes minutes longer to build.
    let mut bindgen = Bindgen::new();
    bindgen.input_path(program).out_name("parlour").typescript(false).remove_name_section(true);
    Ok(bindgen.web(true)?.generate(folder)?)
}
