//! Gives a register to each resource, and to each block that the host supplies.

use smallvec::SmallVec;

use super::Options;
use crate::error::Error;
use crate::ir::{EntryPoint, GlobalId, Module};
use crate::lang::{BindingPoint, BuiltinValue, Stage};
use crate::options::ResourceKind;
use crate::output::{Binding, HostValueKind, Slot, SlotClass};
use crate::passes::{Home, Host, Placed, SlotScope, Slots, Table, kind_of};
use crate::prelude::*;

pub(super) struct Registers {
    pub bindings: Vec<Binding>,
    pub host: Host,
    pub slots: Slots,
    /// A space that neither the source nor the options use, where the shader model has spaces.
    pub spare_space: u32,
}

fn slot_of(kind: ResourceKind, point: BindingPoint) -> Slot {
    use ResourceKind as K;
    let class = match kind {
        K::Uniform | K::ExternalMetadata => SlotClass::B,
        K::Storage | K::StorageTexture | K::PixelLocal => SlotClass::U,
        K::Sampler | K::ComparisonSampler | K::ExternalSampler => SlotClass::S,
        K::ReadOnlyStorage | K::Texture | K::ReadOnlyStorageTexture => SlotClass::T,
        K::ExternalPlane0 | K::ExternalPlane1 => SlotClass::T,
    };
    Slot::new(class, point)
}

/// The register of a global of a lowered module, if it is a resource.
pub(crate) fn register(module: &Module, id: GlobalId) -> Option<Slot> {
    let global = &module[id];
    Some(slot_of(kind_of(&module.types, global), global.slot?))
}

pub(super) fn assign(
    module: &mut Module,
    options: &Options,
    has_spaces: bool,
) -> Result<Registers, Error> {
    let sizes = Table::of_sizes("array_length_from_uniform", &options.array_length_from_uniform);
    let offsets = &options.array_offset_from_uniform;
    let offsets = Table {
        option: "array_offset_from_uniform",
        buffer: offsets.ubo_binding,
        immediate_offset: offsets.buffer_offsets_offset,
        indices: &offsets.bindpoint_to_offset_index,
        kind: HostValueKind::BufferOffset,
    };
    let chosen = [
        options.common.immediate_binding_point,
        options.root_constant_binding_point,
        options.num_workgroups_binding,
        options.first_index_offset_binding,
        sizes.buffer,
        offsets.buffer,
    ];
    let mut slots =
        Slots::new(chosen.into_iter().flatten().map(|point| Slot::new(SlotClass::B, point)));
    let bindings = slots.assign(module, &options.common.bindings, SlotScope::Module, slot_of);

    // Registers are taken whether or not this entry point needs them, so that its stages agree.
    let spare_space = if has_spaces { slots.unused_group() } else { 0 };
    let mut spare = || {
        let Slot { group, binding, .. } = slots.take_free(SlotClass::B, spare_space);
        BindingPoint::new(group, binding)
    };
    let own_block = spare();
    let mut placed = system_values(module.entry.stage, options, own_block)?;
    if !needs_system_values(&module.entry) {
        // Places that the options chose stay, so that a wrong one is an error for any shader.
        placed.retain(|placed| placed.home != Home::Uniform(own_block));
    }
    let immediates = options.common.immediate_binding_point.unwrap_or_else(&mut spare);
    sizes.place(module, &mut spare, &mut placed)?;
    if offsets.buffer != Some(BindingPoint::default()) || offsets.immediate_offset.is_some() {
        offsets.place(module, &mut spare, &mut placed)?;
    }
    let host = Host::new(module, &options.common, Some(immediates), placed)?;
    Ok(Registers { bindings, host, slots, spare_space })
}

type Places = SmallVec<Placed, 8>;

fn needs_system_values(entry: &EntryPoint) -> bool {
    use BuiltinValue::*;
    let lacking =
        [VertexIndex, InstanceIndex, NumWorkgroups, WorkgroupIndex, GlobalInvocationIndex];
    entry.inputs().any(|(_, port)| lacking.iter().any(|&value| port.io.is_builtin(value)))
}

/// Where the built-in values that Direct3D lacks come from.
fn system_values(stage: Stage, options: &Options, spare: BindingPoint) -> Result<Places, Error> {
    use HostValueKind::{FirstInstance, FirstVertex, NumWorkgroups};
    let in_buffer = |kind, point, offset| Placed { kind, home: Home::Uniform(point), offset };
    let immediate = |kind, offset: Option<u32>| {
        offset.map(|offset| Placed { kind, home: Home::Immediates, offset: offset.into() })
    };
    let sources = [
        ("first_index_offset_binding", options.first_index_offset_binding.is_some()),
        ("first_index_offset", options.first_index_offset.is_some()),
        ("first_instance_offset", options.first_instance_offset.is_some()),
    ];
    let source = sources.into_iter().find_map(|(name, is_given)| is_given.then_some(name));
    if let Some(source) = source.filter(|_| options.disable_first_index_offset) {
        return Err(Error::options(format!("`disable_first_index_offset` contradicts `{source}`")));
    }

    let mut placed = Places::new();
    let root = options.root_constant_binding_point;
    if stage == Stage::Compute {
        let buffer = options.num_workgroups_binding.or(root).unwrap_or(spare);
        let counts = immediate(NumWorkgroups, options.num_workgroups_start_offset);
        placed.push(counts.unwrap_or(in_buffer(NumWorkgroups, buffer, 0)));
    } else if stage == Stage::Vertex && !options.disable_first_index_offset {
        match options.first_index_offset_binding.or(root).or(source.is_none().then_some(spare)) {
            Some(buffer) => {
                placed.extend([
                    in_buffer(FirstVertex, buffer, 0),
                    in_buffer(FirstInstance, buffer, 4),
                ]);
            }
            None => {
                placed.extend(immediate(FirstVertex, options.first_index_offset));
                placed.extend(immediate(FirstInstance, options.first_instance_offset));
            }
        }
    }
    Ok(placed)
}
