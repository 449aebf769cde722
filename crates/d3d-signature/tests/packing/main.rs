//! Worked examples, and properties that hold of any signature.

mod checker;
mod examples;
mod properties;
