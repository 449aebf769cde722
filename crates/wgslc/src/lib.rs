//! A WGSL shader compiler.

#![forbid(unsafe_code)]

mod check;
mod diagnostic;
mod error;
mod lang;
mod limits;
pub mod options;
pub mod output;
mod syntax;

pub use diagnostic::{Diagnostic, Label, LineIndex, Location, Severity, Span, Style, render};
pub use error::{Error, ErrorKind};
pub use lang::{BindingPoint, Extension, Extensions, ParseError, Stage};
pub use limits::Limits;
pub use output::Output;
