//! Texture units. GLSL has no separate samplers, so each texture has a uniform and a unit for each
//! sampler that it is used with anywhere in the source: then the stages of a program agree.
//!
//! The first pair of a texture takes the texture's own slot. Loads and queries borrow a pair that
//! does not compare, if there is one.

use smallvec::SmallVec;

use crate::check::TexturePair;
use crate::ir::{GlobalId, Module};
use crate::lang::{BindingPoint, Type};
use crate::options::ResourceKind;
use crate::output::SlotClass;
use crate::passes::Slots;
use crate::prelude::*;
use crate::sort::Sort;
use crate::targets::text::Name;

pub(super) struct Pairs<'o> {
    source: &'o [TexturePair],
    /// For each of `source` but a texture's first, the unit of each plane.
    extra_units: SmallVec<[Option<u32>; 2], 8>,
    /// For each of `source`, the name that the options give it.
    pub names: Vec<Option<Name>>,
    /// By global, the uniforms that the text has named.
    used: Vec<SmallVec<Uniform, 1>>,
}

/// One combined texture and sampler.
#[derive(Clone, Copy)]
pub(super) struct Uniform {
    pub unit: u32,
    pub name: Option<Name>,
    pub compares: bool,
    /// The sampler, if this stage samples through it.
    pub sampler: Option<GlobalId>,
}

impl<'o> Pairs<'o> {
    pub fn new(module: &Module, source: &'o [TexturePair], slots: &mut Slots) -> Pairs<'o> {
        let external = module.resources.iter().filter(|it| module.types.is_external(it.ty));
        let mut external: SmallVec<_, 8> = external.map(|it| it.binding).collect();
        external.order();
        let mut extra_units = SmallVec::with_capacity(source.len());
        for pairs in source.chunk_by(|a, b| a.texture == b.texture) {
            let planes = 1 + usize::from(external.binary_search(&pairs[0].texture).is_ok());
            let skipped = borrowers(pairs);
            extra_units.extend((0..pairs.len()).map(|position| {
                let take = |plane| {
                    (position > skipped && plane < planes)
                        .then(|| slots.take_free(SlotClass::Texture, 0).binding)
                };
                [0, 1].map(take)
            }));
        }
        Pairs { source, extra_units, names: Vec::new(), used: Vec::new() }
    }

    pub fn len(&self) -> usize {
        self.source.len()
    }

    /// The position of the pair that serves `texture` with `sampler`, or with none.
    pub fn position(&self, texture: BindingPoint, sampler: Option<BindingPoint>) -> Option<usize> {
        let first = self.source.partition_point(|pair| pair.texture < texture);
        let pairs =
            &self.source[first..self.source.partition_point(|pair| pair.texture <= texture)];
        let position = match sampler {
            Some(_) => pairs.binary_search_by_key(&sampler, |pair| pair.sampler).ok(),
            // What is left is a query that lowering has added, which any pair can answer.
            None => (pairs.iter().position(|pair| pair.sampler.is_some() && !pair.compares))
                .or((!pairs.is_empty()).then_some(0)),
        };
        position.map(|position| first + position)
    }

    /// The uniform for a use of `texture`, which from now on is [`used`](Self::used).
    pub fn uniform(
        &mut self,
        module: &Module,
        texture: GlobalId,
        sampler: Option<GlobalId>,
    ) -> Uniform {
        let global = &module[texture];
        // The sampler that converts an external texture stands in for all the source's.
        let named_sampler = sampler
            .filter(|&id| module[id].external_part.is_none())
            .and_then(|id| module[id].binding);
        let position = global.binding.and_then(|source| self.position(source, named_sampler));
        let plane = usize::from(global.external_part == Some(ResourceKind::ExternalPlane1));
        let own_unit = global.slot.map_or(0, |slot| slot.binding);
        let uniform = Uniform {
            unit: position
                .and_then(|position| self.extra_units[position][plane])
                .unwrap_or(own_unit),
            name: position.filter(|_| plane == 0).and_then(|position| *self.names.get(position)?),
            compares: match sampler {
                Some(sampler) => module[sampler].ty == Type::SAMPLER_COMPARISON,
                None => position.is_some_and(|position| self.source[position].compares),
            },
            sampler,
        };
        self.used.resize(module.globals.len(), SmallVec::new());
        let used = &mut self.used[texture.0 as usize];
        match used.binary_search_by_key(&uniform.unit, |known| known.unit) {
            Ok(known) => used[known].sampler = used[known].sampler.or(sampler),
            Err(position) => used.insert(position, uniform),
        }
        uniform
    }

    pub fn used(&self, texture: GlobalId) -> SmallVec<Uniform, 1> {
        self.used.get(texture.0 as usize).cloned().unwrap_or_default()
    }
}

/// How many of one texture's pairs need no unit: the one without a sampler, which sorts first, if
/// it can borrow another.
fn borrowers(pairs: &[TexturePair]) -> usize {
    usize::from(pairs[0].sampler.is_none() && pairs[1..].iter().any(|pair| !pair.compares))
}
