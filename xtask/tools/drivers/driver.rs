//! Compiles many files through the Rust library. `xtask/src/interfaces/mod.rs` has the protocol.

use std::error::Error;
use std::io::{self, BufWriter, Write};
use std::{env, fs};

use wgslc::TargetOptions;

fn main() -> Result<(), Box<dyn Error>> {
    let target = env::args().nth(1).ok_or("no target is given")?.parse()?;
    let options = TargetOptions::new(target).ok_or("the target is not built")?;
    let mut out = BufWriter::new(io::stdout().lock());
    for line in io::stdin().lines() {
        let line = line?;
        let mut fields = line.split('\t');
        let source = fs::read_to_string(fields.next().unwrap_or_default())?;
        let overrides: Vec<_> = fields.map(|name| (name.to_owned(), 1.0)).collect();
        let compiled = wgslc::check(&source).and_then(|it| it.compile(&options, None, &overrides));
        let artifacts = compiled.unwrap_or_default();
        writeln!(out, "{}", artifacts.len())?;
        for code in artifacts.iter().map(|artifact| artifact.code().as_bytes()) {
            writeln!(out, "{}", code.len())?;
            out.write_all(code)?;
        }
    }
    Ok(out.flush()?)
}
