//! From the checked tree to the IR of one entry point, with override values folded in.
//!
//! Only what the entry point reaches is visited. This is where WGSL's pipeline-creation errors are
//! raised, even in code that a constant condition then drops.

mod call;
mod entry;
mod expression;
mod globals;
mod overrides;
mod statement;

use alloc::sync::Arc;

use self::globals::Scope;
use self::statement::Body;
use crate::check::{Checked, Declared, EntryPoint};
use crate::error::Error;
use crate::ir::{self, Builder, Module, Names};
use crate::lang::{Constants, Type, Types};
use crate::limits::Limits;
use crate::prelude::*;
use crate::syntax::DeclId;
use crate::tables::{Short, filled};

pub(crate) use overrides::convert_override;

/// `overrides` has the host's value for each declaration; it may stop short.
#[inline(never)] // The benchmark counts it as a phase.
pub(crate) fn build(
    checked: &Checked,
    entry: &EntryPoint,
    overrides: &[Option<f64>],
    limits: &Limits,
) -> Result<Module, Error> {
    let mut module = Module::new(
        Types::extending(Arc::clone(&checked.types)),
        Constants::extending(Arc::clone(&checked.constants)),
        Names::new(Arc::clone(&checked.symbols)),
        ir::EntryPoint::new(entry.stage),
    );
    (module.extensions, module.limits) = (checked.extensions, *limits);
    let mut is_reached: Short<_> = filled(false, checked.tree.decls.len());
    let reached = checked.reachable_marking(entry.function, &mut is_reached);
    let is_function = |&decl: &DeclId| matches!(checked[decl], Declared::Function(_));
    let functions: Short<DeclId> = reached.iter().copied().filter(is_function).collect();
    module.functions = Vec::with_capacity(functions.len() + 2);
    module.entry.function =
        module.declare_function(checked.tree[entry.function].name.symbol, Type::VOID);
    let mut scope = Scope::new(checked, limits);
    for &decl in &reached {
        if let Declared::Override { ty, .. } = checked[decl] {
            let given = overrides.get(decl.index()).copied().flatten();
            scope.define_override(&mut module, decl, ty, given)?;
        }
    }
    scope.define_variables(&mut module, &is_reached)?;
    entry::define_sizes(&mut scope, &mut module, entry)?;

    let inlines_entry = entry::has_one_exit(checked, entry);
    for &decl in &functions {
        if decl != entry.function || !inlines_entry {
            let id = module
                .declare_function(checked.tree[decl].name.symbol, checked.function(decl).result);
            scope.define_function(decl, id);
            Body::new(&mut scope, Builder::new(&mut module, id), decl).function()?;
        }
    }
    let id = module.entry.function;
    Body::new(&mut scope, Builder::new(&mut module, id), entry.function)
        .entry_point(entry, inlines_entry)?;
    module.verify_in_debug("build");
    Ok(module)
}
