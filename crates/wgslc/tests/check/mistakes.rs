//! Each file in `mistakes/` holds a shader, a rule of dashes, and what is said about the shader.
//!
//! A shader has one mistake and must get one message, unless it starts with `// mistakes: N`. With
//! `UPDATE_EXPECTED=1` in the environment, the text below each rule is rewritten.

use std::fs;
use std::path::Path;

use wgslc::Style;

const RULE: &str = "// ----\n";

/// What is wrong with the file at `path`, if anything.
fn fault(path: &Path) -> Option<String> {
    let text = fs::read_to_string(path).unwrap();
    let (source, expected) = text.split_once(RULE).unwrap_or((&text, ""));
    let diagnostics = match wgslc::check(source) {
        Ok(shader) => shader.warnings().to_vec(),
        Err(error) => error.diagnostics().to_vec(),
    };
    let rendered = wgslc::render(&diagnostics, source, "shader.wgsl", Style::Plain);
    let comment = |line| format!("// {line}").trim_end().to_owned() + "\n";
    let actual: String = rendered.trim_end().lines().map(comment).collect();
    let stated = source.lines().next().and_then(|line| line.strip_prefix("// mistakes: "));
    let mistakes = stated.map_or(1, |count| count.parse().unwrap());
    if diagnostics.len() != mistakes {
        return Some(format!("{} should get {mistakes} messages:\n{rendered}", path.display()));
    }
    if std::env::var_os("UPDATE_EXPECTED").is_some() {
        fs::write(path, [source, RULE, &actual].concat()).unwrap();
        return None;
    }
    (actual != expected).then(|| format!("{} now gets:\n{rendered}", path.display()))
}

#[test]
fn each_mistake_gets_its_message() {
    let folder = Path::new(env!("CARGO_MANIFEST_DIR")).join("tests/check/mistakes");
    let paths: Vec<_> = fs::read_dir(folder).unwrap().map(|entry| entry.unwrap().path()).collect();
    assert!(!paths.is_empty());
    let faults: Vec<_> = paths.iter().filter_map(|path| fault(path)).collect();
    assert!(faults.is_empty(), "{}", faults.join("\n"));
}
