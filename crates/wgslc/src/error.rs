//! Why a shader was not compiled.

use alloc::sync::Arc;
use core::any::Any;
use core::fmt;

use crate::diagnostic::{Diagnostic, Span, Style, render};
use crate::prelude::*;

/// Why a shader was not compiled. It displays as its diagnostics, beside the source.
#[derive(Clone)]
pub struct Error(Box<Failure>);

/// Boxed, so that a `Result` costs no more than its value on the paths that succeed.
#[derive(Clone)]
struct Failure {
    kind: ErrorKind,
    diagnostics: Vec<Diagnostic>,
    /// What the spans point into. The public API fills it in.
    source: Arc<str>,
}

/// Whose fault an [`Error`] is.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Hash)]
#[non_exhaustive]
pub enum ErrorKind {
    /// WGSL's shader-creation error, or a stated limit was passed.
    Shader,
    /// WGSL's pipeline-creation error, an unknown entry point, or options that do not fit.
    Pipeline,
    /// Valid WGSL that this target, or this version of it, cannot express.
    Unsupported,
    /// A bug in the compiler.
    Internal,
}

impl Error {
    /// Whose fault this is.
    pub fn kind(&self) -> ErrorKind {
        self.0.kind
    }

    /// At least one error and, if the source was refused, its warnings too.
    pub fn diagnostics(&self) -> &[Diagnostic] {
        &self.0.diagnostics
    }

    /// The diagnostics beside the source, which they call `path`.
    pub fn render(&self, path: &str, style: Style) -> String {
        render(&self.0.diagnostics, &self.0.source, path, style)
    }

    /// The [`ErrorKind::Internal`] for a caught panic, for hosts that must outlive a compiler bug.
    pub fn from_panic(payload: &(dyn Any + Send)) -> Self {
        let owned = || payload.downcast_ref::<String>().map(String::as_str);
        Error::internal(payload.downcast_ref::<&str>().copied().or_else(owned).unwrap_or("a panic"))
    }

    #[cold]
    pub(crate) fn new(kind: ErrorKind, diagnostics: Vec<Diagnostic>) -> Self {
        Error(Box::new(Failure { kind, diagnostics, source: Arc::default() }))
    }

    #[cold]
    fn at(kind: ErrorKind, span: Span, message: String) -> Self {
        Error::new(kind, vec![Diagnostic::error(span, message)])
    }

    pub(crate) fn in_source(mut self, source: Arc<str>) -> Self {
        self.0.source = source;
        self
    }

    /// The shader passes a stated limit at `span`.
    pub(crate) fn limit(span: Span, message: impl Into<String>) -> Self {
        Error::at(ErrorKind::Shader, span, message.into())
    }

    /// The override values or the options do not fit the code at `span`.
    pub(crate) fn pipeline(span: Span, message: impl Into<String>) -> Self {
        Error::at(ErrorKind::Pipeline, span, message.into())
    }

    /// What was asked for is at fault, and no one place in the source is.
    pub(crate) fn options(message: impl Into<String>) -> Self {
        Error::pipeline(Span::NONE, message)
    }

    /// The target cannot express the code at `span`. The message names the feature.
    pub(crate) fn unsupported(span: Span, message: impl Into<String>) -> Self {
        Error::at(ErrorKind::Unsupported, span, message.into())
    }

    pub(crate) fn internal(message: impl Into<String>) -> Self {
        Error::at(ErrorKind::Internal, Span::NONE, format!("a bug in wgslc: {}", message.into()))
    }
}

/// A diagnostic that arises after checking is a pipeline-creation error.
impl From<Diagnostic> for Error {
    fn from(diagnostic: Diagnostic) -> Self {
        Error::new(ErrorKind::Pipeline, vec![diagnostic])
    }
}

impl fmt::Display for Error {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        f.write_str(self.render("shader.wgsl", Style::Plain).trim_end())
    }
}

/// As `Display`, since this is what `unwrap` and `main` print.
impl fmt::Debug for Error {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        write!(f, "{:?} error\n{self}", self.0.kind)
    }
}

impl core::error::Error for Error {}
