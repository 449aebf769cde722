//! Finds and reads the shaders to measure.

use std::io::{BufRead, BufReader};
use std::path::{Path, PathBuf};

use walkdir::WalkDir;

use crate::Fallible;

/// In bytes.
pub const LARGE_FILE: usize = 16_000;

/// Values for overrides, each by its `@id` if it has one.
pub type Overrides = Vec<(String, f64)>;

#[derive(clap::Args)]
pub struct Selection {
    /// WGSL files, `.jsonl.zst` files of `id` and `wgsl`, or folders to search for WGSL files
    /// [default: ../shared/corpus/real]
    #[arg(default_value = concat!(env!("CARGO_MANIFEST_DIR"), "/../../shared/corpus/real"), hide_default_value = true)]
    paths: Vec<PathBuf>,
    /// Only the shaders whose name contains this
    #[arg(short, long, default_value = "")]
    pub filter: String,
    /// Only the first, or the second, of every two files: tune on one half and check on the other
    #[arg(long, value_parser = clap::value_parser!(u8).range(1..=2))]
    half: Option<u8>,
}

pub struct File {
    pub name: String,
    pub source: String,
    /// The value 1 for each override that has no default.
    pub overrides: Overrides,
    /// The key of every override.
    pub override_keys: Vec<String>,
}

impl Selection {
    pub fn load(&self) -> Fallible<Vec<File>> {
        let mut sources = Vec::new();
        for path in &self.paths {
            read(path, &mut sources).map_err(|error| format!("{}: {error}", path.display()))?;
        }
        sources.retain(|(name, _)| name.contains(&self.filter));
        let (skip, step) = self.half.map_or((0, 1), |half| (usize::from(half) - 1, 2));
        let files: Vec<_> = sources.into_iter().skip(skip).step_by(step).map(File::new).collect();
        if files.is_empty() { Err("no shader was found".into()) } else { Ok(files) }
    }
}

/// Appends the name and text of each shader at `path`.
fn read(path: &Path, sources: &mut Vec<(String, String)>) -> Fallible {
    if path.extension().is_some_and(|extension| extension == "zst") {
        for line in BufReader::new(zstd::Decoder::new(std::fs::File::open(path)?)?).lines() {
            let row: serde_json::Value = serde_json::from_str(&line?)?;
            let field = |key| row[key].as_str().map(String::from).ok_or(format!("no `{key}`"));
            sources.push((field("id")?, field("wgsl")?));
        }
        return Ok(());
    }
    for entry in WalkDir::new(path).sort_by_file_name() {
        let path = entry?.into_path();
        if path.extension().is_some_and(|extension| extension == "wgsl") {
            let name: PathBuf = path.iter().skip(path.iter().count().saturating_sub(2)).collect();
            sources.push((name.display().to_string(), std::fs::read_to_string(path)?));
        }
    }
    Ok(())
}

impl File {
    fn new((name, source): (String, String)) -> File {
        let declared = wgslc::check(&source).map(|shader| shader.reflect().overrides);
        let (mut overrides, mut override_keys) = (Vec::new(), Vec::new());
        for each in declared.unwrap_or_default() {
            let key = if each.has_explicit_id { each.id.to_string() } else { each.name };
            overrides.extend((!each.has_initializer).then(|| (key.clone(), 1.0)));
            override_keys.push(key);
        }
        File { name, source, overrides, override_keys }
    }
}
