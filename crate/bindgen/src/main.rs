//! The steps between the compiler and the bundler. `build.sh` runs them.

mod split;

use std::fs;
use walrus::Result;
use wasm_bindgen_cli_support::Bindgen;

const USAGE: &str = "usage: unspiral-bindgen bind MODULE FOLDER NAME
       unspiral-bindgen watch MODULE WATCHED
       unspiral-bindgen split MODULE REHEARSED FIRST REST";

fn main() -> Result<()> {
    let arguments: Vec<String> = std::env::args().skip(1).collect();
    match arguments.iter().map(String::as_str).collect::<Vec<_>>()[..] {
        // The generator must have its library's version. Building it from the same lock file sees to that.
        ["bind", module, folder, name] => Bindgen::new()
            .input_path(module)
            .out_name(name)
            .web(true)?
            .typescript(true)
            .omit_default_module_path(true)
            .generate(folder),
        ["watch", module, watched] => split::watched(&fs::read(module)?)?.emit_wasm_file(watched),
        ["split", module, rehearsed, first, rest] => {
            let text = fs::read_to_string(rehearsed)?;
            let kept: Vec<usize> = text.split_whitespace().map(str::parse).collect::<Result<_, _>>()?;
            let [mut head, mut tail] = split::split(&fs::read(module)?, &kept)?;
            head.emit_wasm_file(first)?;
            tail.emit_wasm_file(rest)
        }
        _ => Err(std::io::Error::other(USAGE).into()),
    }
}
