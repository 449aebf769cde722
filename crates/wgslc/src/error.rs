//! Why a shader was not compiled.

use std::fmt;

use crate::diagnostic::Span;

/// Why a shader was not compiled.
#[derive(Clone, Debug)]
pub struct Error(Box<Failure>);

/// Boxed, so that a `Result` costs no more than its value on the paths that succeed.
#[derive(Clone, Debug)]
struct Failure {
    kind: ErrorKind,
    span: Span,
    message: String,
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

    #[cold]
    fn at(kind: ErrorKind, span: Span, message: String) -> Self {
        Error(Box::new(Failure { kind, span, message }))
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
        Error::at(ErrorKind::Internal, Span::NONE, message.into())
    }
}

impl fmt::Display for Error {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        f.write_str(&self.0.message)
    }
}

impl std::error::Error for Error {}
