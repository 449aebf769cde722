//! What no module may pass (SPIR-V, "Universal Limits"), where WGSL's own limits do not see to it.

use crate::diagnostic::Span;
use crate::error::Error;

pub(super) struct Limit {
    pub most: usize,
    /// What is counted.
    of: &'static str,
}

pub(super) const IDS: Limit = Limit { most: 4_194_303, of: "values in a module" };
pub(super) const GLOBALS: Limit = Limit { most: 65_535, of: "global variables" };
pub(super) const LOCALS: Limit = Limit { most: 524_287, of: "variables in a function" };
pub(super) const DEPTH: Limit =
    Limit { most: 255, of: "levels in a type, where a buffer is a level" };
pub(super) const NESTING: Limit =
    Limit { most: 1023, of: "levels of control flow, where each `else if` is a level" };
pub(super) const PARAMETERS: Limit =
    Limit { most: 255, of: "parameters, where each index that formed a pointer is one" };
pub(super) const WORDS: Limit = Limit {
    most: 65_535,
    of: "words in an instruction, such as one that lists an array's elements",
};

impl Limit {
    #[inline]
    pub fn check(&self, count: usize, span: Span) -> Result<(), Error> {
        if count <= self.most { Ok(()) } else { Err(self.error(span)) }
    }

    #[cold]
    pub fn error(&self, span: Span) -> Error {
        Error::limit(span, format!("the code passes SPIR-V's limit of {} {}", self.most, self.of))
    }
}
