//! Tests that are files: a shader, a rule of dashes, and in comments what is expected of it.
//!
//! With `UPDATE_EXPECTED=1` in the environment, the text below each rule is rewritten.

use std::fs;
use std::path::Path;

const RULE: &str = "// ----\n";

/// Asserts that `describe` gives each file of `tests/<folder>` its expected text.
pub fn check_files(folder: &str, describe: impl Fn(&str) -> Result<String, String>) {
    let folder = Path::new(env!("CARGO_MANIFEST_DIR")).join("tests").join(folder);
    let paths: Vec<_> = fs::read_dir(folder).unwrap().map(|entry| entry.unwrap().path()).collect();
    assert!(!paths.is_empty());
    let fault =
        |path: &Path| Some(format!("{} {}", path.display(), check_file(path, &describe).err()?));
    let faults: Vec<_> = paths.iter().filter_map(|path| fault(path)).collect();
    assert!(faults.is_empty(), "{}", faults.join("\n"));
}

fn check_file(
    path: &Path,
    describe: impl Fn(&str) -> Result<String, String>,
) -> Result<(), String> {
    let text = fs::read_to_string(path).unwrap();
    let (source, expected) = text.split_once(RULE).unwrap_or((&text, ""));
    let description = describe(source)?;
    let comment = |line| format!("// {line}").trim_end().to_owned() + "\n";
    let actual: String = description.trim_end().lines().map(comment).collect();
    if std::env::var_os("UPDATE_EXPECTED").is_some() {
        fs::write(path, [source, RULE, &actual].concat()).unwrap();
    } else if actual != expected {
        return Err(format!("now gets:\n{description}"));
    }
    Ok(())
}
