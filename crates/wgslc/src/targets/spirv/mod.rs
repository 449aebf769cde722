//! SPIR-V for Vulkan.
//!
//! [`compile`] lowers the module to what SPIR-V has instructions for. Then [`function`] writes the
//! code in one walk, asking [`declare`] for each type and constant as it meets them, and
//! [`assemble`] joins the sections.

mod assemble;
mod declare;
mod function;
mod limits;
mod options;
mod section;
#[cfg(test)]
mod tests;
mod workarounds;

pub use options::Options;

use smallvec::SmallVec;

use self::declare::Declarations;
use crate::error::Error;
use crate::ir::{Module, Rule};
use crate::lang::{AddressSpace, Contents};
use crate::options::ResourceKind;
use crate::output::{Binding, Output, Reflection, Slot, SlotClass};
use crate::passes::{
    self, DemoteToHelper, Expansion, Expansions, GuardShuffles, Host, Lowering, PRESERVE_PADDING,
    Promises, SWAP_BGRA, SlotScope, Slots, UniformVectors, Unpassable,
};
use crate::prelude::*;

const EXPANSIONS: Expansions = Expansions::of(&[
    Expansion::QuantizePerLane,
    Expansion::BytePacking,
    Expansion::ClampBitFields,
    Expansion::ZerosByFirstBit,
    Expansion::MatrixColumns,
    Expansion::IntegerDot,
    Expansion::Saturate,
    Expansion::ScalarAnyAndAll,
]);

pub(crate) fn compile(mut module: Module, options: &Options) -> Result<Output<Vec<u32>>, Error> {
    options.check()?;
    let reflection = lower(&mut module, options)?;
    let name = match &options.common.remapped_entry_point_name {
        Some(name) => name,
        None if options.common.strip_all_names => "main",
        None => module.names.text(module[module.entry.function].name),
    };
    let order = module.call_order();
    let written = function::write_all(Declarations::new(&module, options), &order)?;
    Ok(Output { code: assemble::module(written, name)?, name: name.to_owned(), reflection })
}

fn lower(module: &mut Module, options: &Options) -> Result<Reflection, Error> {
    let common = &options.common;
    check_globals(module)?;
    let unpassable = unpassable(options);
    passes::specialize_parameters(module, unpassable)?;
    passes::split_external_textures(module, &common.bindings);
    let mut reflection = module.entry.reflection();
    reflection.bindings =
        Slots::new([]).assign(module, &common.bindings, SlotScope::Module, |_, point| {
            Slot::new(SlotClass::Descriptor, point)
        });
    pair_static_samplers(&mut reflection.bindings, options);

    let host = Host::new(module, common, None, [])?;
    let shuffles = GuardShuffles::plan(module);
    let emulates_demotion = !options.use_demote_to_helper_invocation;
    let demote = emulates_demotion.then(|| DemoteToHelper::plan(module)).flatten();
    let uniforms = match common.use_uniform_buffers {
        Some(false) => UniformVectors::all(),
        _ => UniformVectors::beyond_std140(module),
    };
    // Words need no device feature, as 16-bit push constants would.
    let uniforms = uniforms.keeping_immediates(module.globals.iter().any(|global| {
        global.space == AddressSpace::Immediate && module.types.contains(global.ty, Contents::F16)
    }));
    let always: [&dyn Rule; _] = [&demote, &PRESERVE_PADDING, &SWAP_BGRA, &uniforms];
    let mut last = SmallVec::<_, 8>::from(always);
    last.extend(workarounds::last(options));
    let lowering = Lowering {
        promises: promises(options),
        before_bounds: &[],
        before_arithmetic: &[&host, &shuffles, &workarounds::before_expansions(options)],
        expansions: options.expansions(EXPANSIONS),
        last: &last,
    };
    let functions = module.functions.len();
    passes::lower(module, common, &lowering)?;
    // The functions that store around padding take pointers of their own.
    if module.functions.len() != functions {
        passes::specialize_parameters(module, unpassable)?;
    }
    reflection.host_blocks =
        host.blocks(module, |_, point| Slot::new(SlotClass::PushConstant, point));
    Ok(reflection)
}

fn check_globals(module: &Module) -> Result<(), Error> {
    module.globals.iter().try_for_each(|global| {
        if global.space == AddressSpace::PixelLocal {
            return Err(Error::unsupported(global.span, "SPIR-V has no pixel-local storage"));
        }
        let block = usize::from(global.space.is_host_visible());
        limits::DEPTH.check(module.types.depth(global.ty) as usize + block, global.span)
    })
}

/// Without the `VariablePointers` capabilities, a pointer argument is a whole variable of the
/// invocation's own.
fn unpassable(options: &Options) -> Unpassable {
    Unpassable {
        parameters: if options.dva_transform_handle {
            |_, space, _| !space.is_per_invocation()
        } else {
            |types, space, ty| match space {
                AddressSpace::Handle => types.is_external(ty),
                _ => !space.is_per_invocation(),
            }
        },
        partial_places: true,
    }
}

fn promises(options: &Options) -> Promises<'static> {
    Promises {
        signed_arithmetic_wraps: true,
        textures_are_robust: options.disable_image_robustness,
        runtime_arrays_are_robust: options.disable_runtime_sized_array_index_clamping,
        workgroup_memory_is_zeroed: options.use_zero_initialize_workgroup_memory,
        ..Promises::default()
    }
}

/// Notes the sampler in the slot of each texture that may share one, as a combined image sampler.
fn pair_static_samplers(bindings: &mut [Binding], options: &Options) {
    use ResourceKind::{ComparisonSampler, Sampler, Texture};
    for &source in &options.statically_paired_texture_binding_points {
        let is_listed = |it: &Binding| it.source == source && it.kind == Texture;
        let Some(texture) = bindings.iter().position(is_listed) else { continue };
        let slot = bindings[texture].slot;
        let is_paired =
            |it: &&Binding| it.slot == slot && matches!(it.kind, Sampler | ComparisonSampler);
        bindings[texture].sampler = bindings.iter().find(is_paired).map(|it| it.source);
    }
}
