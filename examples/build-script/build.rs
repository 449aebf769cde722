//! Compiles every entry point in `shaders/` to `$OUT_DIR/<stem>.<entry>.spv`.

use std::error::Error;
use std::path::{Path, PathBuf};
use std::{env, fs};

use wgslc::{Style, TargetOptions};

fn main() -> Result<(), Box<dyn Error>> {
    println!("cargo::rerun-if-changed=shaders");
    let out_dir = PathBuf::from(env::var("OUT_DIR")?);
    for file in fs::read_dir("shaders")? {
        let path = file?.path();
        if path.extension().is_some_and(|extension| extension == "wgsl") {
            compile(&path, &out_dir)?;
        }
    }
    Ok(())
}

fn compile(path: &Path, out_dir: &Path) -> Result<(), Box<dyn Error>> {
    let refuse = |error: wgslc::Error| {
        eprint!("{}", error.render(&path.to_string_lossy(), Style::Plain));
        "a shader was refused"
    };
    let shader = wgslc::check(&fs::read_to_string(path)?).map_err(refuse)?;
    let stem = path.file_stem().unwrap_or_default().display();
    for entry in shader.entry_points() {
        let output = entry.compile(&TargetOptions::Spirv(Default::default())).map_err(refuse)?;
        fs::write(out_dir.join(format!("{stem}.{}.spv", entry.name())), output.code.as_bytes())?;
    }
    Ok(())
}
