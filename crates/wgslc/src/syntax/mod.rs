//! From text to a [`Tree`].

mod tree;

pub(crate) use tree::*;
