//! A WGSL shader compiler.

#![forbid(unsafe_code)]

mod diagnostic;
mod error;
mod lang;
pub mod options;
pub mod output;

pub use diagnostic::Span;
pub use error::{Error, ErrorKind};
pub use lang::{BindingPoint, ParseError, Stage};
pub use output::Output;
