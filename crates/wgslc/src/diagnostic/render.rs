//! Shows diagnostics beside the source that they point to.

use core::fmt::{self, Write};

use super::{Diagnostic, LineIndex, Location, Span};
use crate::prelude::*;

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
///
/// With the cargo feature `render`, each is drawn on an excerpt of the source. Without it, and for
/// very long lines, each place gets a line of its own and a caret, and `style` has no effect.
pub fn render(diagnostics: &[Diagnostic], source: &str, path: &str, style: Style) -> String {
    let mut out = String::new();
    if diagnostics.is_empty() {
        return out;
    }
    let lines = LineIndex::new(source);
    for diagnostic in diagnostics {
        let marks = marks(diagnostic, &lines);
        #[cfg(feature = "render")]
        if let Some(text) = super::excerpt::draw(diagnostic, &marks, &lines, path, style) {
            out.extend([&text, "\n\n"]);
            continue;
        }
        #[cfg(not(feature = "render"))]
        let _ = style;
        write_plain(&mut out, diagnostic, &marks, path).expect("writing to a string succeeds");
    }
    out
}

/// A place to point to. Of a span over several lines, the part on the first.
pub(super) struct Mark<'a> {
    pub at: Location,
    /// The line up to the span, the span, and the rest of the line.
    pub parts: [&'a str; 3],
    pub label: &'a str,
}

/// The diagnostic's own place, if it has one, and then the related ones.
fn marks<'a>(diagnostic: &'a Diagnostic, lines: &LineIndex<'a>) -> Vec<Mark<'a>> {
    let related = diagnostic.related.iter().map(|label| (label.span, &label.message));
    let places = core::iter::once((diagnostic.span, &diagnostic.label)).chain(related);
    let mark = |(span, label): (Span, &'a String)| {
        let at = lines.locate(span.start);
        let (start, line) = lines.line(at.line);
        let within = |offset: u32| line.floor_char_boundary(offset.saturating_sub(start) as usize);
        let (first, end) = (within(span.start), within(span.end.max(span.start)));
        Mark { at, parts: [&line[..first], &line[first..end], &line[end..]], label }
    };
    places.filter(|&(span, _)| span != Span::NONE).map(mark).collect()
}

/// The most bytes that are shown of a span, and of its line on either side.
const REACH: usize = 80;

fn write_plain(
    out: &mut String,
    diagnostic: &Diagnostic,
    marks: &[Mark],
    path: &str,
) -> fmt::Result {
    writeln!(out, "{}: {}", diagnostic.severity.name(), diagnostic.message)?;
    for &Mark { at, parts: [before, marked, after], label } in marks {
        let head = |text: &str| text.floor_char_boundary(REACH);
        let before = &before[before.ceil_char_boundary(before.len().saturating_sub(REACH))..];
        let after = if marked.len() > REACH { "" } else { &after[..head(after)] };
        let marked = &marked[..head(marked)];
        // The source must not steer the terminal.
        let line = [before, marked, after].concat().replace(char::is_control, " ");
        let indent = " ".repeat(before.chars().count());
        let carets = "^".repeat(marked.chars().count().max(1));
        writeln!(out, " --> {path}:{}:{}\n  | {line}", at.line, at.column)?;
        writeln!(out, "  | {}", format!("{indent}{carets} {label}").trim_end())?;
    }
    diagnostic.notes.iter().try_for_each(|note| writeln!(out, "  = note: {note}"))?;
    diagnostic.help.iter().try_for_each(|help| writeln!(out, "  = help: {help}"))?;
    writeln!(out)
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn a_very_long_line_is_cut_around_the_span_and_keeps_its_column() {
        let source = format!("\r\n{}\x1b[é bad {}", " ".repeat(100_000), "x".repeat(100_000));
        let start = source.find("bad").unwrap() as u32;
        let error = Diagnostic::error(Span { start, end: start + 3 }, "wrong").with_label("here");
        let text = render(&[error.with_help("mend it")], &source, "a.wgsl", Style::Plain);
        let lines: Vec<_> = text.lines().collect();
        assert_eq!(lines[..2], ["error: wrong", " --> a.wgsl:2:100005"]);
        assert_eq!(lines[2].chars().position(|c| c == 'b'), lines[3].find("^^^ here"));
        assert_eq!(lines[4], "  = help: mend it");
        assert!(text.len() < 400 && !text.contains('\x1b'));
    }
}
