//! Names, types and every rule of WGSL that holds before a pipeline is made.

mod checked;

pub(crate) use checked::*;

use crate::diagnostic::{Diagnostic, Span};
use crate::lang::Extensions;
use crate::limits::Limits;

/// Parses and checks `source`, which may use the `allowed` extensions.
///
/// The shader is valid if none of the diagnostics is an error.
pub(crate) fn check(_: &str, allowed: Extensions, _: &Limits) -> (Checked, Vec<Diagnostic>) {
    let checked = Checked {
        tree: Default::default(),
        symbols: Default::default(),
        types: Default::default(),
        constants: Default::default(),
        extensions: allowed,
        order: Vec::new(),
        entry_points: Vec::new(),
        override_counts: Vec::new(),
        exprs: Vec::new(),
        locals: Vec::new(),
        decls: Vec::new(),
        uses: Uses::default(),
    };
    (checked, vec![Diagnostic::error(Span::NONE, "the checker is not written yet")])
}
