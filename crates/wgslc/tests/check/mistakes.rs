//! Each file in `mistakes/` holds a shader and what is said about it.
//!
//! A shader has one mistake and must get one message, unless it starts with `// mistakes: N`.

#[path = "../support/expectations.rs"]
mod expectations;

use wgslc::Style;

#[test]
fn each_mistake_gets_its_message() {
    expectations::check_files("check/mistakes", |source| {
        let diagnostics = match wgslc::check(source) {
            Ok(shader) => shader.warnings().to_vec(),
            Err(error) => error.diagnostics().to_vec(),
        };
        let rendered = wgslc::render(&diagnostics, source, "shader.wgsl", Style::Plain);
        let stated = source.lines().next().and_then(|line| line.strip_prefix("// mistakes: "));
        let mistakes = stated.map_or(1, |count| count.parse().unwrap());
        if diagnostics.len() == mistakes {
            Ok(rendered)
        } else {
            Err(format!("should get {mistakes} messages:\n{rendered}"))
        }
    });
}
