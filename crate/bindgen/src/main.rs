//! Makes a compiled module's JavaScript bindings. The generator must have the same version as its library,
//! and building it from the same lock file sees to that.

use wasm_bindgen_cli_support::Bindgen;

fn main() -> Result<(), Box<dyn std::error::Error>> {
    let [module, folder, name] = &std::env::args().skip(1).collect::<Vec<_>>()[..] else {
        return Err("usage: unspiral-bindgen MODULE FOLDER NAME".into());
    };
    Ok(Bindgen::new()
        .input_path(module)
        .out_name(name)
        .web(true)?
        .typescript(true)
        .omit_default_module_path(true)
        .generate(folder)?)
}
