//! The walk that gives every target WGSL's guarantees, with the target's own rules in between.

use super::expand::Expansions;
use super::guarantees::arithmetic::{CLAMP_CONVERSION, GUARD_DIVISION, MASK_SHIFT, WRAP_SIGNED};
use super::guarantees::bounds::{CLAMP_TEXTURE_ACCESS, ClampIndices};
use super::guarantees::loop_bounds::BoundLoops;
use super::guarantees::zero_workgroup::ZeroWorkgroup;
use super::interface::linear_indices::COMPUTE_LINEAR_INDICES;
use super::prove::prove;
use crate::error::Error;
use crate::ir::{GlobalId, Module, Rule};
use crate::lang::Stage;
use crate::options::CommonOptions;
use crate::prelude::*;

/// How a target wants a module lowered. The rules take effect in the order of the fields.
#[derive(Default)]
pub(crate) struct Lowering<'a> {
    pub promises: Promises<'a>,
    /// Rules whose loads, stores and loops must still be guarded: entry-point IO.
    pub before_bounds: &'a [&'a dyn Rule],
    /// Rules whose arithmetic must still be guarded, and that see the `min`, `arrayLength` and
    /// texture queries of the clamps: the host's values.
    pub before_arithmetic: &'a [&'a dyn Rule],
    /// The builtins and operators that the target lacks.
    pub expansions: Expansions,
    /// Rules that see everything in its final form: memory layout.
    pub last: &'a [&'a dyn Rule],
}

/// What a target, or its driver, guarantees with no help. The default is nothing.
#[derive(Clone, Copy, Default)]
pub(crate) struct Promises<'a> {
    /// Signed `+`, `-`, `*` and `<<` wrap.
    pub signed_arithmetic_wraps: bool,
    /// Texture loads and queries out of range are harmless.
    pub textures_are_robust: bool,
    /// Accesses past the end of a runtime-sized array are harmless.
    pub runtime_arrays_are_robust: bool,
    /// Buffers in which any access is harmless.
    pub robust_buffers: &'a [GlobalId],
    /// Workgroup memory starts as zeros.
    pub workgroup_memory_is_zeroed: bool,
}

#[inline(never)] // The benchmark counts it as a phase.
pub(crate) fn lower(
    module: &mut Module,
    options: &CommonOptions,
    lowering: &Lowering,
) -> Result<(), Error> {
    let promises = &lowering.promises;
    let robust = !options.disable_robustness;
    if !options.disable_integer_range_analysis {
        prove(module);
    }
    let zeroes = !options.disable_workgroup_init && !promises.workgroup_memory_is_zeroed;
    let zero_workgroup = if zeroes { ZeroWorkgroup::plan(module)? } else { None };
    let clamp_indices = ClampIndices {
        spares_runtime_arrays: promises.runtime_arrays_are_robust,
        spared_buffers: promises.robust_buffers,
    };
    let bound_loops = BoundLoops::default();

    let bounds: [(bool, &dyn Rule); _] = [
        (robust, &clamp_indices),
        (robust && !promises.textures_are_robust, &CLAMP_TEXTURE_ACCESS),
        (robust, &bound_loops),
    ];
    let arithmetic: [(bool, &dyn Rule); _] = [
        (!options.disable_polyfill_integer_div_mod, &GUARD_DIVISION),
        (true, &MASK_SHIFT),
        (true, &CLAMP_CONVERSION),
        (!promises.signed_arithmetic_wraps, &WRAP_SIGNED),
    ];
    let mut rules: Vec<&dyn Rule> = Vec::with_capacity(64);
    rules.extend(zero_workgroup.iter().map(|rule| rule as &dyn Rule));
    if module.entry.stage == Stage::Compute {
        rules.push(&COMPUTE_LINEAR_INDICES);
    }
    rules.extend_from_slice(lowering.before_bounds);
    rules.extend(bounds.into_iter().filter_map(|(wanted, rule)| wanted.then_some(rule)));
    rules.extend_from_slice(lowering.before_arithmetic);
    rules.extend(lowering.expansions.before_guards());
    rules.extend(arithmetic.into_iter().filter_map(|(wanted, rule)| wanted.then_some(rule)));
    rules.extend(lowering.expansions.after_guards());
    rules.extend_from_slice(lowering.last);
    module.rewrite(&rules);
    Ok(())
}
