//! The interface of one entry point.

use super::{BindGroupLayout, Resource, bind_groups, record, types};
use crate::check::{self, Checked, Declared, Meaning, Port};
use crate::check::{TextureUse, TextureUses};
use crate::lang::{
    AddressSpace, BindingPoint, Builtin, BuiltinValue, Contents, Io, Spelled, Stage, Texture, Type,
};
use crate::prelude::*;
use crate::sort::Sort;
use crate::syntax::DeclId;

/// No target has room for immediates past this many bytes.
const IMMEDIATES_END: u32 = 4096;

record! {
    /// What one entry point takes from its pipeline, and gives to it.
    pub struct EntryPoint {
        /// Its name.
        pub name: String,
        /// The stage that it runs in.
        pub stage: Stage,
        /// `@workgroup_size`, unless it depends on overrides.
        pub workgroup_size: Option<[u32; 3]>,
        /// `@subgroup_size`, unless it depends on overrides.
        pub subgroup_size: Option<u32>,
        /// The bytes of its workgroup variables, each rounded up to 16, unless they depend on
        /// overrides.
        pub workgroup_storage_size: Option<u32>,
        /// The names of the overrides that it uses, in the order of the source.
        pub overrides: Vec<String>,
        /// The inputs that have a `@location`.
        pub inputs: Vec<InterStage>,
        /// The outputs that have a `@location`.
        pub outputs: Vec<InterStage>,
        /// The `@builtin` names of the other inputs.
        pub builtin_inputs: Vec<&'static str>,
        /// The `@builtin` names of the other outputs.
        pub builtin_outputs: Vec<&'static str>,
        /// The length of its `clip_distances`, or 0.
        pub clip_distances: u32,
        /// The bytes of its `var<immediate>`, rounded up to 4 as WebGPU's `immediateSize` is.
        pub immediate_size: u32,
        /// Which 4-byte slots of that are not padding, within the first 4096 bytes.
        pub immediate_slots: Vec<u32>,
        /// The type of each member of its `var<pixel_local>`.
        pub pixel_local_members: Vec<String>,
        /// The resources that it uses, by ascending group and binding.
        pub resources: Vec<Resource>,
        /// Layouts for the groups of those resources, by ascending group.
        pub bind_group_layouts: Vec<BindGroupLayout>,
        /// Each texture with each sampler that it is used with, and with none if it is used alone.
        pub texture_samplers: Vec<TextureSampler>,
        /// The textures that are given to `textureNumLevels`.
        pub level_count_queries: Vec<BindingPoint>,
        /// The textures that are given to `textureNumSamples`.
        pub sample_count_queries: Vec<BindingPoint>,
        /// Whether it calls `dpdxFine`, `dpdyFine` or `fwidthFine`.
        pub uses_fine_derivatives: bool,
        /// Whether it gives a depth texture to `textureLoad`.
        pub loads_depth_texture: bool,
        /// Whether it uses a depth texture with a sampler that does not compare.
        pub samples_depth_without_comparison: bool,
    }
}

record! {
    /// An input or output that has a `@location`.
    pub struct InterStage {
        /// The name of the parameter or member. A result that is no struct has none.
        pub name: Option<String>,
        /// Its `@location`.
        pub location: u32,
        /// Its `@blend_src`.
        #[cfg_attr(feature = "serde", serde(skip_serializing_if = "Option::is_none"))]
        pub blend_src: Option<u32>,
        /// `"f32"`, `"f16"`, `"i32"` or `"u32"`.
        pub component_type: &'static str,
        /// From 1 to 4.
        pub components: u32,
        /// `"perspective"`, `"linear"` or `"flat"`.
        pub interpolation: &'static str,
        /// `"center"`, `"centroid"`, `"sample"`, `"first"` or `"either"`.
        pub sampling: &'static str,
    }
}

record! {
    /// A texture and a sampler that are given to one call of a builtin.
    #[derive(Copy, PartialOrd, Ord)]
    pub struct TextureSampler {
        /// The texture.
        pub texture: BindingPoint,
        /// The sampler, if the builtin takes one.
        pub sampler: Option<BindingPoint>,
    }
}

impl EntryPoint {
    pub(super) fn new(checked: &Checked, entry: &check::EntryPoint, uses: &TextureUses) -> Self {
        let mut reached = Reached { checked, decls: checked.reachable(entry.function) };
        reached.decls.order_by_key(|decl| decl.index());
        let uses = uses.within(&reached.decls);
        let resources = reached.resources();
        let texture_samplers = sorted(uses.iter().filter_map(|each| reached.pair(each)));
        let queries = |builtin| {
            let queried = uses.iter().filter(|each| each.builtin == builtin);
            sorted(queried.filter_map(|each| reached.binding(each.texture)))
        };
        let mut depth_uses = uses.iter().filter(|each| reached.is_depth(each.texture));
        let immediate = reached.variables(AddressSpace::Immediate).next();
        let mut immediate_slots = Vec::new();
        if let Some(ty) = immediate {
            types::occupied_slots(checked, ty, 0, IMMEDIATES_END, &mut immediate_slots);
        }
        let pixel_local =
            reached.variables(AddressSpace::PixelLocal).flat_map(|ty| checked.types.members(ty));
        let clip_distances =
            entry.outputs.iter().find(|port| port.io.is_builtin(BuiltinValue::ClipDistances));
        let overrides = reached
            .decls
            .iter()
            .filter(|&&decl| matches!(checked[decl], Declared::Override { .. }));
        EntryPoint {
            name: checked.name(entry.function).into(),
            stage: entry.stage,
            workgroup_size: workgroup_size(checked, entry),
            subgroup_size: entry.subgroup_size.and_then(|size| checked.constant_u32(size)),
            workgroup_storage_size: reached.workgroup_storage_size(),
            overrides: overrides.map(|&decl| checked.name(decl).into()).collect(),
            inputs: inter_stage(checked, entry.function, &entry.inputs, true),
            outputs: inter_stage(checked, entry.function, &entry.outputs, false),
            builtin_inputs: builtins(&entry.inputs),
            builtin_outputs: builtins(&entry.outputs),
            clip_distances: clip_distances
                .and_then(|port| checked.types.part_count(port.ty))
                .unwrap_or(0),
            immediate_size: immediate.map_or(0, |ty| rounded_size(checked, ty, 4)),
            immediate_slots,
            pixel_local_members: pixel_local
                .map(|member| types::name(checked, member.ty))
                .collect(),
            bind_group_layouts: bind_groups::layouts(entry.stage, &resources, &texture_samplers),
            resources,
            texture_samplers,
            level_count_queries: queries(Builtin::TextureNumLevels),
            sample_count_queries: queries(Builtin::TextureNumSamples),
            uses_fine_derivatives: reached.uses_fine_derivatives(),
            loads_depth_texture: depth_uses
                .clone()
                .any(|each| each.builtin == Builtin::TextureLoad),
            samples_depth_without_comparison: depth_uses
                .any(|each| each.sampler.and_then(|decl| reached.ty(decl)) == Some(Type::SAMPLER)),
        }
    }
}

/// What goes with the WGSL that is printed for `entry`. A size that depends on overrides is 0.
#[cfg(feature = "wgsl")]
pub(crate) fn wgsl_output(
    checked: &Checked,
    entry: &check::EntryPoint,
) -> crate::output::Reflection {
    let reached = Reached { checked, decls: checked.reachable(entry.function) };
    crate::output::Reflection {
        workgroup_size: workgroup_size(checked, entry).unwrap_or_default(),
        workgroup_storage_size: reached.workgroup_storage_size().unwrap_or_default(),
        subgroup_size: entry.subgroup_size.and_then(|size| checked.constant_u32(size)),
        ..crate::output::Reflection::new(entry.stage)
    }
}

/// What an entry point statically accesses.
struct Reached<'a> {
    checked: &'a Checked,
    decls: Vec<DeclId>,
}

impl Reached<'_> {
    fn resources(&self) -> Vec<Resource> {
        let resources = self.decls.iter().filter_map(|&decl| Resource::new(self.checked, decl));
        let mut resources: Vec<_> = resources.collect();
        resources.order_by_key(bind_groups::point);
        resources
    }

    /// The store types of the variables in `space`.
    fn variables(&self, space: AddressSpace) -> impl Iterator<Item = Type> {
        self.decls.iter().filter_map(move |&decl| match self.checked[decl] {
            Declared::Var { ty, view, .. } if view.space == space => Some(ty),
            _ => None,
        })
    }

    fn workgroup_storage_size(&self) -> Option<u32> {
        let types = &self.checked.types;
        self.variables(AddressSpace::Workgroup).try_fold(0_u32, |sum, ty| {
            let size = rounded_size(self.checked, ty, 16);
            (!types.contains(ty, Contents::OVERRIDE_SIZE)).then(|| sum.saturating_add(size))
        })
    }

    fn uses_fine_derivatives(&self) -> bool {
        use Builtin::{DpdxFine, DpdyFine, FwidthFine};
        let mut exprs = self.decls.iter().flat_map(|&decl| self.checked.tree[decl].exprs.ids());
        exprs.any(|expr| {
            matches!(
                self.checked[expr].meaning,
                Meaning::Builtin(DpdxFine | DpdyFine | FwidthFine, _)
            )
        })
    }

    fn ty(&self, variable: DeclId) -> Option<Type> {
        let Declared::Var { ty, .. } = self.checked[variable] else { return None };
        Some(ty)
    }

    fn binding(&self, variable: DeclId) -> Option<BindingPoint> {
        let Declared::Var { binding, .. } = self.checked[variable] else { return None };
        binding
    }

    fn is_depth(&self, texture: DeclId) -> bool {
        self.ty(texture)
            .and_then(|ty| self.checked.types.as_texture(ty))
            .is_some_and(Texture::is_depth)
    }

    fn pair(&self, used: &TextureUse) -> Option<TextureSampler> {
        let sampler = used.sampler.and_then(|sampler| self.binding(sampler));
        Some(TextureSampler { texture: self.binding(used.texture)?, sampler })
    }
}

fn rounded_size(checked: &Checked, ty: Type, unit: u32) -> u32 {
    checked.types.layout(ty).size.checked_next_multiple_of(unit).unwrap_or(u32::MAX)
}

fn sorted<T: Ord>(items: impl Iterator<Item = T>) -> Vec<T> {
    let mut items: Vec<T> = items.collect();
    items.order();
    items.dedup();
    items
}

fn workgroup_size(checked: &Checked, entry: &check::EntryPoint) -> Option<[u32; 3]> {
    let [x, y, z] =
        entry.workgroup_size.map(|size| size.map_or(Some(1), |size| checked.constant_u32(size)));
    (entry.stage == Stage::Compute).then_some([x?, y?, z?])
}

fn builtins(ports: &[Port]) -> Vec<&'static str> {
    let name = |port: &Port| match port.io {
        Io::Builtin { value, .. } => Some(value.name()),
        _ => None,
    };
    ports.iter().filter_map(name).collect()
}

fn inter_stage(
    checked: &Checked,
    function: DeclId,
    ports: &[Port],
    are_inputs: bool,
) -> Vec<InterStage> {
    let describe = |port: &Port| {
        let Io::Location { location, blend_src, interpolation } = port.io else { return None };
        let mut parameters = checked.tree.function(function).parameters.ids();
        let parameter = parameters.nth(port.parameter as usize).filter(|_| are_inputs);
        let whole = parameter.map_or(checked.function(function).result, |local| checked[local].ty);
        let name = match port.member {
            Some(member) => Some(checked.types.members(whole)[member as usize].name),
            None => parameter.map(|local| checked.tree[local].name.symbol),
        };
        Some(InterStage {
            name: name.map(|name| checked.symbols.text(name).into()),
            location,
            blend_src: blend_src.map(u32::from),
            component_type: port.ty.scalar()?.name(),
            components: port.ty.lanes(),
            interpolation: interpolation.kind.name(),
            sampling: interpolation.sampling.name(),
        })
    };
    ports.iter().filter_map(describe).collect()
}
