//! Gives each resource its slot in the target, and finds free slots for the host's blocks.
//!
//! A resource goes where `bindings` maps it. Otherwise it keeps its group and binding, or, where
//! the target has no groups, takes the next free number in order of group and binding. Two things
//! share a slot only if options put them there, which `Reflection::check_slots` refuses.
//!
//! Needs: external textures are split. Leaves: [`Global::slot`] set for every resource.

use smallvec::SmallVec;

use crate::ir::{Global, Module};
use crate::lang::{Access, AddressSpace, BindingPoint, TextureKind, Type, TypeKind, Types};
use crate::options::{Bindings, ExternalTexture, ResourceKind};
use crate::output::{Binding, Slot, SlotClass};
use crate::prelude::*;
use crate::sort::Sort;

/// Which resources have a claim on the target's slots.
#[derive(Clone, Copy, PartialEq, Eq)]
pub(crate) enum SlotScope {
    EntryPoint,
    /// All that the source declares, so that its stages agree.
    Module,
}

/// The slots that are spoken for.
pub(crate) struct Slots {
    /// In order. It leaves out what [`Slots::next`] accounts for.
    taken: SmallVec<Slot, 16>,
    /// For each class and group that has given out a slot, where to look for another.
    next: SmallVec<Slot, 16>,
}

impl Slots {
    /// Starts with the slots that options give to the host's blocks.
    pub fn new(reserved: impl IntoIterator<Item = Slot>) -> Slots {
        let mut taken: SmallVec<_, _> = reserved.into_iter().collect();
        taken.order();
        Slots { taken, next: SmallVec::new() }
    }

    /// Places every resource, and returns those of the entry point. `slot_of` says which slot a
    /// kind of resource has at a binding point.
    pub fn assign(
        &mut self,
        module: &mut Module,
        bindings: &Bindings,
        scope: SlotScope,
        slot_of: impl Fn(ResourceKind, BindingPoint) -> Slot,
    ) -> Vec<Binding> {
        let mut claims = claims(module, bindings, scope);
        if claims.is_empty() {
            return Vec::new();
        }
        let mut slots: SmallVec<Option<Slot>, 16> = SmallVec::with_capacity(claims.len());
        claims.order_by_key(|&(source, kind)| (source, kind as u8));
        claims.dedup();
        slots.extend(claims.iter().map(|&(source, kind)| {
            let mapped = bindings.get(kind, source).map(|point| slot_of(kind, point));
            let own = slot_of(kind, source);
            mapped.or((has_groups(own.class) && !is_extra_part(kind)).then_some(own))
        }));
        self.taken.extend(slots.iter().flatten().copied());
        self.taken.order();
        let slots = claims.iter().zip(slots).map(|(&(source, kind), slot)| {
            slot.unwrap_or_else(|| {
                let Slot { class, group, .. } = slot_of(kind, source);
                self.take_free(class, group)
            })
        });
        let slots: SmallVec<Slot, 16> = slots.collect();

        let Module { globals, types, .. } = module;
        let place = |global: &mut Global| {
            let (source, kind) = (global.binding?, kind_of(types, global));
            let key = |&(source, kind): &(BindingPoint, ResourceKind)| (source, kind as u8);
            let slot = slots[claims.binary_search_by_key(&key(&(source, kind)), key).ok()?];
            global.slot = Some(BindingPoint { group: slot.group, binding: slot.binding });
            Some(Binding::new(source, kind, slot))
        };
        let mut placed: Vec<Binding> = globals.iter_mut().filter_map(place).collect();
        placed.order_by_key(|binding| binding.source);
        placed
    }

    /// Takes a slot that nothing else has: the lowest, or in a group the one after the highest.
    pub fn take_free(&mut self, class: SlotClass, group: u32) -> Slot {
        let in_series = |slot: &Slot| (slot.class, slot.group) == (class, group);
        let series = self.next.iter().position(in_series).unwrap_or_else(|| {
            let highest = self.taken.iter().rfind(|slot| has_groups(class) && in_series(slot));
            let binding = highest.map_or(0, |slot| slot.binding);
            self.next.push(Slot::new(class, BindingPoint { group, binding }));
            self.next.len() - 1
        });
        let next = &mut self.next[series];
        loop {
            let slot = *next;
            next.binding = next.binding.wrapping_add(1);
            if self.taken.binary_search(&slot).is_err() {
                return slot;
            }
        }
    }

    /// The group after the highest that holds anything.
    pub fn unused_group(&self) -> u32 {
        let used = self.taken.iter().chain(&self.next).map(|slot| slot.group);
        used.max().map_or(0, |highest| highest.saturating_add(1))
    }
}

fn has_groups(class: SlotClass) -> bool {
    use SlotClass::{Argument, B, Descriptor, S, T, U};
    matches!(class, Descriptor | B | T | U | S | Argument)
}

/// Whether this is a part of an external texture that the source's binding point cannot serve.
fn is_extra_part(kind: ResourceKind) -> bool {
    use ResourceKind::{ExternalMetadata, ExternalPlane1, ExternalSampler};
    matches!(kind, ExternalPlane1 | ExternalSampler | ExternalMetadata)
}

/// Everything that needs a slot, perhaps more than once.
fn claims(
    module: &Module,
    bindings: &Bindings,
    scope: SlotScope,
) -> SmallVec<(BindingPoint, ResourceKind), 16> {
    let types = &module.types;
    let mut claims = SmallVec::new();
    if scope == SlotScope::EntryPoint {
        let claim = |global: &Global| Some((global.binding?, kind_of(types, global)));
        claims.extend(module.globals.iter().filter_map(claim));
        return claims;
    }
    for resource in &module.resources {
        let (source, kind) =
            (resource.binding, declared_kind(types, resource.space, resource.access, resource.ty));
        claims.push((source, kind));
        if kind == ResourceKind::ExternalPlane0 {
            claims.extend(
                [second_part(bindings, source), ResourceKind::ExternalMetadata]
                    .map(|part| (source, part)),
            );
        }
    }
    claims
}

/// What goes with the first plane of the external texture at `source`.
pub(super) fn second_part(bindings: &Bindings, source: BindingPoint) -> ResourceKind {
    match bindings.external_texture.get(&source) {
        Some(ExternalTexture::Ycbcr { .. }) => ResourceKind::ExternalSampler,
        None if bindings.ycbcr.contains(&source) => ResourceKind::ExternalSampler,
        _ => ResourceKind::ExternalPlane1,
    }
}

/// What a host binds to a resource variable.
pub(crate) fn kind_of(types: &Types, global: &Global) -> ResourceKind {
    global
        .external_part
        .unwrap_or_else(|| declared_kind(types, global.space, global.access, global.ty))
}

fn declared_kind(types: &Types, space: AddressSpace, access: Access, ty: Type) -> ResourceKind {
    match (space, types.kind(ty)) {
        (AddressSpace::Storage, _) if access.can_write() => ResourceKind::Storage,
        (AddressSpace::Storage, _) => ResourceKind::ReadOnlyStorage,
        (_, TypeKind::Sampler { comparison: false }) => ResourceKind::Sampler,
        (_, TypeKind::Sampler { comparison: true }) => ResourceKind::ComparisonSampler,
        (_, TypeKind::Texture(texture)) => match texture.kind {
            TextureKind::Storage(_, Access::Read) => ResourceKind::ReadOnlyStorageTexture,
            TextureKind::Storage(..) => ResourceKind::StorageTexture,
            TextureKind::External => ResourceKind::ExternalPlane0,
            _ => ResourceKind::Texture,
        },
        _ => ResourceKind::Uniform,
    }
}
