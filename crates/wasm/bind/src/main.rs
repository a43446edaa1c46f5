//! The part of the `wasm-bindgen` command that the site needs. The whole takes minutes longer to build.

use wasm_bindgen_cli_support::Bindgen;

fn main() -> Result<(), Box<dyn std::error::Error>> {
    let arguments: Vec<_> = std::env::args_os().skip(1).collect();
    let [program, folder] = &arguments[..] else {
        return Err("give the WebAssembly file, and a folder to write to".into());
    };
    Ok(Bindgen::new()
        .input_path(program)
        .out_name("parlour")
        .remove_name_section(true)
        .remove_producers_section(true)
        .web(true)?
        .generate(folder)?)
}
