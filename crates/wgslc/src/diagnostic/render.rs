//! Shows diagnostics beside the source that they point to.

use std::fmt::Write;

use super::{Diagnostic, LineIndex, Span};

/// Whether rendered text may hold terminal escape sequences.
#[derive(Clone, Copy, Debug, Default, PartialEq, Eq)]
pub enum Style {
    /// Text alone.
    #[default]
    Plain,
    /// With colours, for a terminal.
    Colored,
}

/// The text for `diagnostics`, which came from `source`, a file to be called `path`.
pub fn render(diagnostics: &[Diagnostic], source: &str, path: &str, _style: Style) -> String {
    let lines = LineIndex::new(source);
    let mut out = String::new();
    for diagnostic in diagnostics {
        let _ = writeln!(out, "{}: {}", diagnostic.severity.name(), diagnostic.message);
        let related = diagnostic.related.iter().map(|label| (label.span, &label.message));
        for (span, label) in [(diagnostic.span, &diagnostic.label)].into_iter().chain(related) {
            if span != Span::NONE {
                let at = lines.locate(span.start);
                let line = &source[lines.line_range(at.line)];
                let _ = writeln!(out, " --> {path}:{}:{}\n  | {line}", at.line, at.column);
                let _ = writeln!(out, "  | {:>1$} {label}", "^", at.column as usize);
            }
        }
        for note in diagnostic.notes.iter().chain(&diagnostic.help) {
            let _ = writeln!(out, "  = {note}");
        }
    }
    out
}
