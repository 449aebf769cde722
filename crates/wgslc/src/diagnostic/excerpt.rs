//! Draws a diagnostic on excerpts of the source, with `annotate-snippets`.
//!
//! That crate reads all of the text that it is given, so it is given only the lines near each mark.

use annotate_snippets::{Annotation, AnnotationKind, Group, Level, Renderer, Snippet};

use super::render::Mark;
use super::{Diagnostic, LineIndex, Severity, Span, Style};
use crate::prelude::*;
use crate::sort::Sort;

/// Marks that are at most this many lines apart share an excerpt.
const NEAR: u32 = 40;

/// An excerpt with a line of more bytes is not drawn.
const LONGEST: usize = 400;

/// `None` if the lines are too long.
pub(super) fn draw(
    diagnostic: &Diagnostic,
    marks: &[Mark],
    lines: &LineIndex,
    path: &str,
    style: Style,
) -> Option<String> {
    let primary = usize::from(diagnostic.span != Span::NONE);
    let kind =
        |index| if index < primary { AnnotationKind::Primary } else { AnnotationKind::Context };
    let mut marks: Vec<_> =
        marks.iter().enumerate().map(|(index, mark)| (kind(index), mark)).collect();
    marks.order_by_key(|(_, mark)| mark.at.line);
    let mut clusters: Vec<_> = marks.chunk_by(|a, b| b.1.at.line - a.1.at.line <= NEAR).collect();
    clusters
        .order_by_key(|cluster| cluster.iter().all(|&(kind, _)| kind != AnnotationKind::Primary));

    let level = match diagnostic.severity {
        Severity::Info => Level::INFO,
        Severity::Warning => Level::WARNING,
        Severity::Error => Level::ERROR,
    };
    let mut group = Group::with_title(level.primary_title(&diagnostic.message));
    for cluster in clusters {
        group = group.element(snippet(cluster, lines)?.path(path));
    }
    let notes = diagnostic.notes.iter().map(|note| Level::NOTE.message(note));
    let help = diagnostic.help.iter().map(|help| Level::HELP.message(help));
    let renderer = if style == Style::Colored { Renderer::styled() } else { Renderer::plain() };
    Some(renderer.render(&[group.elements(notes.chain(help))]))
}

/// The lines from the first of `marks` to the last, with each of them marked.
fn snippet<'a>(
    marks: &[(AnnotationKind, &Mark<'a>)],
    lines: &LineIndex,
) -> Option<Snippet<'a, Annotation<'a>>> {
    let (first, last) = (marks.first()?.1.at.line, marks.last()?.1.at.line);
    let (mut text, mut starts) = (String::new(), Vec::new());
    for (_, line) in (first..=last).map(|number| lines.line(number)) {
        if line.len() > LONGEST {
            return None;
        }
        starts.push(text.len());
        // Whatever WGSL takes for a line break becomes one that the crate knows.
        text.extend([line, "\n"]);
    }
    let annotations =
        marks.iter().map(|&(kind, &Mark { at, parts: [before, marked, _], label })| {
            let start = starts[(at.line - first) as usize] + before.len();
            kind.span(start..start + marked.len())
                .label(Some(label).filter(|label| !label.is_empty()))
        });
    Some(Snippet::source(text).line_start(first as usize).annotations(annotations))
}
