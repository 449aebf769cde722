//! Names, types and every rule of WGSL that holds before a pipeline is made: see [`check`].
//!
//! One walk takes the declarations in the order of their dependencies, and types and folds each
//! expression once. It always finishes: what has a mistake gets an error type, about which nothing
//! more is said, so that one mistake gives one message.

mod access;
mod address_spaces;
mod alias;
mod assignments;
mod attributes;
mod behaviors;
mod calls;
mod checked;
mod checker;
mod directives;
mod entry_points;
mod expressions;
mod functions;
mod io;
mod names;
mod operands;
mod predeclared;
mod stages;
mod statements;
mod structs;
mod templates;
#[cfg(feature = "glsl")]
mod texture_pairs;
mod texture_uses;
mod uniformity;
mod values;

pub(crate) use checked::*;
#[cfg(feature = "wgsl")]
pub(crate) use predeclared::Predeclared;
#[cfg(feature = "glsl")]
pub(crate) use texture_pairs::{TexturePair, texture_pairs};
pub(crate) use texture_uses::{TextureUse, TextureUses};

use alloc::sync::Arc;

use crate::diagnostic::{Diagnostic, Diagnostics};
use crate::lang::Extensions;
use crate::limits::Limits;
use crate::prelude::*;
use crate::syntax;

/// Parses and checks `source`, which may use the `allowed` extensions.
///
/// The shader is valid if none of the diagnostics is an error.
pub(crate) fn check(
    source: &Arc<str>,
    allowed: Extensions,
    limits: &Limits,
) -> (Checked, Vec<Diagnostic>) {
    let mut diagnostics = Diagnostics::new(limits.diagnostics);
    let syntax = syntax::parse(source, limits, &mut diagnostics);
    let checked = checker::check_declarations(syntax, allowed, limits, &mut diagnostics);
    if !diagnostics.has_errors() {
        analyse(&checked, limits, &mut diagnostics);
    }
    (checked, diagnostics.finish())
}

/// The rules that follow calls, for a shader that is otherwise valid.
#[inline(never)] // The benchmark counts it as a phase.
fn analyse(checked: &Checked, limits: &Limits, diagnostics: &mut Diagnostics) {
    alias::check(checked, diagnostics);
    uniformity::check(checked, limits, diagnostics);
}
