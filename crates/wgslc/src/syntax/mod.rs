//! From text to a [`Tree`]: see [`parse`].
//!
//! The lexer runs a few hundred tokens ahead of the parser, so that the tokens stay in the cache.

mod attribute;
mod declaration;
mod expression;
mod habits;
mod lexer;
mod number;
mod parser;
mod scan;
mod scopes;
mod statement;
mod token;
mod tree;
mod words;

pub(crate) use parser::{Syntax, parse};
pub(crate) use tree::*;
