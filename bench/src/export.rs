//! What `cargo xtask bench-dxil` needs to take the comparison on through DXC.

use serde_json::{Value, json};
use wgslc::dxil::Options;
use wgslc::{Target, TargetOptions};

use crate::Fallible;
use crate::compare::{self, Timing};
use crate::inputs::File;
use crate::peer::{self, Peer};
use crate::summary::Row;

pub fn print(files: &[File], timing: &Timing) -> Fallible {
    let options = TargetOptions::Dxil(Options::default());
    let peer = Peer::new(Target::Dxil).ok_or("naga has no HLSL")?;
    let rows = compare::costs(files, &options, &peer, timing);
    for file in files {
        if let Some(row) = rows.iter().find(|row| std::ptr::eq(row.name, file.name.as_str())) {
            println!("{}", describe(file, row, &peer)?);
        }
    }
    Ok(())
}

/// A file's times, and the code that each compiler makes of each of its entry points.
fn describe(file: &File, row: &Row, peer: &Peer) -> Fallible<Value> {
    let mut naga = Vec::new();
    let constants = file.overrides.iter().cloned().collect();
    peer.compile_each(&peer::check(&file.source)?, &constants, |code, name| {
        naga.push(json!({ "code": code, "name": name }));
    })?;
    let shader = wgslc::check(&file.source)?;
    let mut entries = Vec::new();
    for (entry, naga) in shader.entry_points().zip(naga) {
        let entry = entry.with_overrides(file.overrides.iter().cloned());
        let hlsl = entry.to_hlsl(&Options::default())?;
        entries.push(json!({
            "stage": hlsl.reflection.stage.to_string(),
            "shader_model": hlsl.reflection.direct3d.map(|direct3d| direct3d.shader_model.to_string()),
            "naga": naga,
            "hlsl": { "code": hlsl.code, "name": hlsl.name },
            "dxil": entry.to_dxil(&Options::default())?.code,
        }));
    }
    let [ours, theirs] = [row.wgslc, row.naga].map(|cost| cost.time.as_secs_f64());
    Ok(
        json!({ "name": file.name, "wgslc_seconds": ours, "naga_seconds": theirs, "entries": entries }),
    )
}
