//! Errors and warnings, and where in the source they point.
//!
//! A [`Diagnostic`] is plain data. [`render`] shows it beside the source.

#[cfg(feature = "render")]
mod excerpt;
mod lines;
mod render;
mod span;
mod suggest;

pub(crate) use lines::is_line_break;
pub use lines::{LineIndex, Location};
pub use render::{Style, render};
pub use span::Span;
pub(crate) use suggest::closest;

use crate::prelude::*;
use crate::sort::Sort;

/// How much a diagnostic matters.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Hash, PartialOrd, Ord)]
pub enum Severity {
    /// Worth knowing.
    Info,
    /// Likely a mistake, but the shader is accepted.
    Warning,
    /// The shader is refused.
    Error,
}

impl Severity {
    /// `"info"`, `"warning"` or `"error"`.
    pub const fn name(self) -> &'static str {
        match self {
            Self::Info => "info",
            Self::Warning => "warning",
            Self::Error => "error",
        }
    }
}

/// One mistake or remark.
#[derive(Clone, Debug, PartialEq, Eq)]
#[non_exhaustive]
pub struct Diagnostic {
    /// How much it matters.
    pub severity: Severity,
    /// What is wrong, in one line that stands alone.
    pub message: String,
    /// Where it is wrong. Empty at offset 0 if no place in the source is to blame.
    pub span: Span,
    /// A few words to show at `span`, or none.
    pub label: String,
    /// Other places that explain it.
    pub related: Vec<Label>,
    /// Rules and facts that explain it.
    pub notes: Vec<String>,
    /// How to mend it.
    pub help: Option<String>,
}

/// A remark on a place in the source.
#[derive(Clone, Debug, PartialEq, Eq)]
pub struct Label {
    /// The place.
    pub span: Span,
    /// The remark.
    pub message: String,
}

impl Diagnostic {
    #[cold]
    pub(crate) fn new(severity: Severity, span: Span, message: impl Into<String>) -> Self {
        Diagnostic {
            severity,
            message: message.into(),
            span,
            label: String::new(),
            related: Vec::new(),
            notes: Vec::new(),
            help: None,
        }
    }

    #[cold]
    pub(crate) fn error(span: Span, message: impl Into<String>) -> Self {
        Self::new(Severity::Error, span, message)
    }

    /// An error for input past the bound of [`Limits`](crate::Limits) that is called `limit`.
    #[cold]
    pub(crate) fn past_limit(span: Span, message: &str, limit: &str, bound: u32) -> Self {
        Self::error(span, format!("{message}: the limit `{limit}` is {bound}"))
    }

    /// An error for the declaration at `span` of a `name` that its scope already has.
    #[cold]
    pub(crate) fn redeclared(name: &str, span: Span, earlier: Span) -> Self {
        Self::error(span, format!("`{name}` is declared twice")).with_related(earlier, "first here")
    }

    pub(crate) fn with_label(self, label: impl Into<String>) -> Self {
        Diagnostic { label: label.into(), ..self }
    }

    pub(crate) fn with_related(mut self, span: Span, message: impl Into<String>) -> Self {
        self.related.push(Label { span, message: message.into() });
        self
    }

    pub(crate) fn with_note(mut self, note: impl Into<String>) -> Self {
        self.notes.push(note.into());
        self
    }

    pub(crate) fn with_help(self, help: impl Into<String>) -> Self {
        Diagnostic { help: Some(help.into()), ..self }
    }

    /// Offers the one of `known` that `wrong` is most likely a slip for, if there is any.
    pub(crate) fn with_suggestion<'a>(
        self,
        wrong: &str,
        known: impl IntoIterator<Item = &'a str>,
    ) -> Self {
        match closest(wrong, known) {
            Some(name) => self.with_help(format!("did you mean `{name}`?")),
            None => self,
        }
    }
}

/// Collects the diagnostics of one check, up to a limit.
#[derive(Debug)]
pub(crate) struct Diagnostics {
    list: Vec<Diagnostic>,
    errors: u32,
    /// Counted apart, so that a flood of warnings cannot hide an error.
    others: u32,
    limit: u32,
}

impl Diagnostics {
    pub fn new(limit: u32) -> Self {
        Diagnostics { list: Vec::new(), errors: 0, others: 0, limit: limit.max(1) }
    }

    #[cold]
    pub fn push(&mut self, diagnostic: Diagnostic) {
        let severity = diagnostic.severity;
        let count = if severity == Severity::Error { &mut self.errors } else { &mut self.others };
        if *count < self.limit {
            self.list.push(diagnostic);
        } else if *count == self.limit {
            let rest = "no more are shown";
            let notice = Diagnostic::past_limit(Span::NONE, rest, "diagnostics", self.limit);
            self.list.push(Diagnostic { severity, ..notice });
        }
        *count = count.saturating_add(1);
    }

    pub fn has_errors(&self) -> bool {
        self.errors > 0
    }

    /// Whether further errors are dropped, so that looking for them is wasted.
    pub fn is_full(&self) -> bool {
        self.errors > self.limit
    }

    /// The diagnostics in the order of the source, then those that have no place in it.
    pub fn finish(mut self) -> Vec<Diagnostic> {
        self.list.order_by_key(|diagnostic| (diagnostic.span == Span::NONE, diagnostic.span.start));
        self.list
    }
}
