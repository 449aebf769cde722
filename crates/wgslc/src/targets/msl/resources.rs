//! Where each resource, and each value that the host supplies, is bound.

use alloc::collections::BTreeMap;

use smallvec::SmallVec;

use super::Options;
use crate::diagnostic::Span;
use crate::error::Error;
use crate::ir::{Global, Module};
use crate::lang::{AddressSpace, BindingPoint, Contents};
use crate::options::ResourceKind;
use crate::output::{Binding, HostBlock, HostValue, HostValueKind, Slot, SlotClass};
use crate::passes::{Home, Host, Placed, SlotScope, Slots, kind_of};
use crate::prelude::*;
use crate::sort::Sort;

/// The most `u32` offsets that a table may hold.
const MOST_OFFSETS: u32 = 1 << 14;

pub(super) struct Resources {
    /// In order of source.
    pub bindings: Vec<Binding>,
    pub host_blocks: Vec<HostBlock>,
    /// For each member of an argument buffer that has a dynamic offset: the buffer index of the
    /// table, and the offset's index in that.
    pub dynamic_offsets: BTreeMap<Slot, (u32, u32)>,
}

fn buffer(index: u32) -> Slot {
    Slot::new(SlotClass::Buffer, point(index))
}

fn point(binding: u32) -> BindingPoint {
    BindingPoint { group: 0, binding }
}

fn class_of(kind: ResourceKind) -> SlotClass {
    use ResourceKind as K;
    match kind {
        K::Uniform | K::Storage | K::ReadOnlyStorage | K::ExternalMetadata => SlotClass::Buffer,
        K::Sampler | K::ComparisonSampler | K::ExternalSampler => SlotClass::Sampler,
        _ => SlotClass::Texture,
    }
}

impl Resources {
    pub fn place(module: &mut Module, options: &Options) -> Result<(Resources, Host), Error> {
        let (common, table) = (&options.common, &options.array_length_from_constants);
        let mut slots = Slots::new(reserved_buffers(options).map(buffer));
        let slot_of = |kind, at: BindingPoint| match options.argument_buffer(at.group) {
            Some(info) => Slot::new(SlotClass::Argument, BindingPoint { group: info.id, ..at }),
            None => Slot::new(class_of(kind), point(at.binding)),
        };
        let mut bindings = slots.assign(module, &common.bindings, SlotScope::EntryPoint, slot_of);
        for binding in bindings.iter_mut().filter(|it| it.slot.class == SlotClass::Argument) {
            if is_vertex_buffer(options, binding.source) {
                let mapped = common.bindings.storage.get(&binding.source);
                let free = || slots.take_free(SlotClass::Buffer, 0);
                binding.slot = mapped.map_or_else(free, |at| buffer(at.binding));
            }
        }

        let sizes = size_indices(module, options);
        let own = module.sole_global(AddressSpace::Immediate);
        let own_size = own.map(|id| module.types.layout(module[id].ty).size);
        let has_immediates = own.is_some()
            || common.depth_range_offsets.is_some()
            || common.workarounds.fix_u32_div_mod
            || table.buffer_sizes_offset.is_some();
        let mut choose = |given: Option<u32>| {
            point(given.unwrap_or_else(|| slots.take_free(SlotClass::Buffer, 0).binding))
        };
        let immediate_slot =
            has_immediates.then(|| choose(common.immediate_binding_point.map(|at| at.binding)));
        let (home, start) = match table.buffer_sizes_offset {
            Some(offset) => (Home::Immediates, u64::from(offset)),
            None => (Home::Uniform(choose(table.ubo_binding)), 0),
        };
        let place = |&(source, index): &(BindingPoint, u32)| Placed {
            kind: HostValueKind::BufferSize(source),
            home,
            offset: start + 4 * u64::from(index),
        };
        let zero = common.workarounds.fix_u32_div_mod.then(|| {
            let offset = zero_offset(options, own_size, sizes.iter().map(place));
            Placed { kind: HostValueKind::Zero, home: Home::Immediates, offset }
        });
        let host = Host::new(module, common, immediate_slot, sizes.iter().map(place).chain(zero))?;
        Ok((
            Resources { bindings, host_blocks: Vec::new(), dynamic_offsets: BTreeMap::new() },
            host,
        ))
    }

    /// Completes the picture once the code is known, and checks that Metal has all these slots.
    pub fn add_host_blocks(
        &mut self,
        module: &Module,
        options: &Options,
        host: &Host,
    ) -> Result<(), Error> {
        self.host_blocks = host.blocks(module, |_, at| buffer(at.binding));
        if options.use_argument_buffers {
            self.add_offset_tables(options)?;
            self.check_argument_buffers(options)?;
        }
        for binding in &self.bindings {
            let is_chosen = options.common.bindings.get(binding.kind, binding.source).is_some();
            check_range(binding.slot, is_chosen)?;
        }
        self.host_blocks.iter().try_for_each(|block| {
            check_range(
                block.slot,
                reserved_buffers(options).any(|index| buffer(index) == block.slot),
            )
        })
    }

    fn add_offset_tables(&mut self, options: &Options) -> Result<(), Error> {
        for info in options.group_to_argument_buffer_info.values() {
            let Some(table) = info.dynamic_buffer_id else { continue };
            let mut values = Vec::new();
            for &Binding { source, kind, slot, .. } in self.members_of(info.id) {
                let Some(&index) = info.binding_info_to_offset_index.get(&slot.binding) else {
                    continue;
                };
                if class_of(kind) != SlotClass::Buffer {
                    return Err(Error::options(format!(
                        "`binding_info_to_offset_index` gives an offset to the {kind} at {source}, \
                         which is no buffer"
                    )));
                } else if index >= MOST_OFFSETS {
                    return Err(Error::options(format!(
                        "`binding_info_to_offset_index` has the index {index}, \
                         but the limit is {MOST_OFFSETS} offsets"
                    )));
                }
                let value = HostValue {
                    kind: HostValueKind::BufferOffset(source),
                    offset: 4 * index,
                    size: 4,
                };
                values.push((slot, value));
            }
            self.dynamic_offsets
                .extend(values.iter().map(|(slot, value)| (*slot, (table, value.offset / 4))));
            if let Some(size) = values.iter().map(|(_, value)| value.offset + value.size).max() {
                let values = values.into_iter().map(|(_, value)| value).collect();
                self.host_blocks.push(HostBlock { slot: buffer(table), size, values, name: None });
            }
        }
        Ok(())
    }

    fn members_of(&self, argument_buffer: u32) -> impl Iterator<Item = &Binding> {
        let series = (SlotClass::Argument, argument_buffer);
        self.bindings.iter().filter(move |it| (it.slot.class, it.slot.group) == series)
    }

    /// An argument buffer takes a buffer index, for which reflection has no entry to compare.
    fn check_argument_buffers(&self, options: &Options) -> Result<(), Error> {
        let mut owners = BTreeMap::new();
        for (group, info) in &options.group_to_argument_buffer_info {
            let slot = buffer(info.id);
            check_range(slot, true)?;
            let rival = if let Some(other) = owners.insert(info.id, group) {
                format!("that of group {other}")
            } else if self.members_of(info.id).next().is_none() {
                continue;
            } else if let Some(Binding { kind, source, .. }) =
                self.bindings.iter().find(|it| it.slot == slot)
            {
                format!("the {kind} at {source}")
            } else if self.host_blocks.iter().any(|block| block.slot == slot) {
                "a block of the host's values".to_owned()
            } else {
                continue;
            };
            return Err(Error::options(format!(
                "the options put both the argument buffer of group {group} and {rival} \
                 at buffer index {}",
                info.id
            )));
        }
        Ok(())
    }

    /// Where a global is bound, unless it is the shader's own memory.
    pub fn slot(&self, module: &Module, global: &Global) -> Option<Slot> {
        let Some(source) = global.binding else { return global.slot.map(|at| buffer(at.binding)) };
        let (first, kind) = (
            self.bindings.partition_point(|it| it.source < source),
            kind_of(&module.types, global),
        );
        self.bindings[first..].iter().find(|it| it.kind == kind).map(|it| it.slot)
    }
}

fn is_vertex_buffer(options: &Options, source: BindingPoint) -> bool {
    options.vertex_pulling_config.as_ref().is_some_and(|config| config.holds(source))
}

/// The buffer indices that options give to things outside the numbering of resources.
fn reserved_buffers(options: &Options) -> impl Iterator<Item = u32> {
    let groups = options.group_to_argument_buffer_info.values();
    let groups = groups.filter(|_| options.use_argument_buffers);
    let storage = options.common.bindings.storage.iter();
    (options.common.immediate_binding_point.map(|at| at.binding).into_iter())
        .chain(options.array_length_from_constants.ubo_binding)
        .chain(groups.flat_map(|info| [Some(info.id), info.dynamic_buffer_id]).flatten())
        .chain(
            storage
                .filter(|(source, _)| is_vertex_buffer(options, **source))
                .map(|(_, at)| at.binding),
        )
}

/// Each runtime-sized buffer that has a place in the size table, with its index.
fn size_indices(module: &Module, options: &Options) -> SmallVec<(BindingPoint, u32), 8> {
    let is_unsized = |global: &&Global| module.types.contains(global.ty, Contents::RUNTIME_SIZE);
    let sources = module.globals.iter().filter(is_unsized).filter_map(|global| global.binding);
    let listed = &options.array_length_from_constants.bindpoint_to_size_index;
    if !listed.is_empty() {
        return sources.filter_map(|source| Some((source, *listed.get(&source)?))).collect();
    }
    let mut sources: SmallVec<BindingPoint, 8> = sources.collect();
    sources.order();
    sources.into_iter().zip(0..).collect()
}

fn zero_offset(
    options: &Options,
    own_size: Option<u32>,
    sizes: impl Iterator<Item = Placed>,
) -> u64 {
    let depths = options.common.depth_range_offsets.map(|range| range.min.max(range.max).into());
    let words = sizes.filter(|size| size.home == Home::Immediates).map(|size| size.offset);
    let ends = words.chain(depths).map(|start| start + 4).chain(own_size.map(u64::from));
    let after_all = ends.max().unwrap_or(0).next_multiple_of(4);
    options.non_constant_zero_offset.map_or(after_all, u64::from)
}

/// Refuses a slot that Metal lacks, blaming the options if they chose it.
fn check_range(Slot { class, binding, .. }: Slot, is_chosen: bool) -> Result<(), Error> {
    let count = match class {
        SlotClass::Buffer => 31,
        SlotClass::Texture => 128,
        SlotClass::Sampler => 16,
        _ => return Ok(()),
    };
    if binding < count {
        Ok(())
    } else if is_chosen {
        Err(Error::options(format!(
            "the options ask for {class} index {binding}, but Metal has only {count}"
        )))
    } else {
        Err(Error::unsupported(
            Span::NONE,
            format!(
                "the entry point needs more than the {count} {class} indices that Metal has; \
             `use_argument_buffers` makes room"
            ),
        ))
    }
}
