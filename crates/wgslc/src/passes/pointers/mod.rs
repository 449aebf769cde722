//! Pointer parameters, for targets that pass only some, or that copy what they point to.

pub(super) mod specialize;
pub(super) mod unwritten;
