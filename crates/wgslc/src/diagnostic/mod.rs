//! Errors and warnings, and where in the source they point.

mod span;

pub use span::Span;
