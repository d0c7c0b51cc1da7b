//! Runs cbindgen and wasm-bindgen as libraries, at the versions in the lock file.

use std::error::Error;
use std::path::Path;

fn main() -> Result<(), Box<dyn Error>> {
    let arguments: Vec<String> = std::env::args().skip(1).collect();
    match &arguments[..] {
        [kind, package, header] if kind == "c" => write_header(Path::new(package), header),
        [kind, wasm, folder] if kind == "javascript" => write_module(wasm, folder, false),
        [kind, wasm, folder] if kind == "site" => write_module(wasm, folder, true),
        _ => Err("usage: glue c PACKAGE HEADER, or glue javascript|site WASM FOLDER".into()),
    }
}

fn write_header(package: &Path, header: &str) -> Result<(), Box<dyn Error>> {
    cbindgen::Builder::new()
        .with_config(cbindgen::Config::from_file(package.join("cbindgen.toml"))?)
        .with_src(package.join("src/lib.rs"))
        .generate()?
        .write_to_file(header);
    Ok(())
}

/// The package has types that are written by hand, and the site's scripts are checked against those that this writes.
fn write_module(wasm: &str, folder: &str, with_types: bool) -> Result<(), Box<dyn Error>> {
    wasm_bindgen_cli_support::Bindgen::new()
        .input_path(wasm)
        .out_name("hedgerow")
        .web(true)?
        .typescript(with_types)
        .omit_default_module_path(false)
        .remove_name_section(true)
        .remove_producers_section(true)
        .generate(folder)?;
    Ok(())
}
