//! What a writer returns: the code, and what a host must know to run it.
//!
//! Only numbers are gathered here, since every compilation pays for them. Names and type layouts
//! do not depend on the target, and come from the reflection of the whole shader.

use smallvec::SmallVec;

use crate::error::Error;
use crate::lang::{BindingPoint, Stage, publish_spelling, spelled_enum};
use crate::options::{ResourceKind, Version};
use crate::prelude::*;
use crate::sort::Sort;

/// One entry point, compiled.
#[derive(Clone, Debug, PartialEq, Eq)]
#[non_exhaustive]
pub struct Output<C> {
    /// The text, words or bytes.
    pub code: C,
    /// The entry point's name in the code.
    pub name: String,
    /// What a host must know to run the code.
    pub reflection: Reflection,
}

/// What a host must know to run one compiled entry point.
#[derive(Clone, Debug, PartialEq, Eq)]
#[cfg_attr(feature = "serde", derive(serde::Serialize))]
#[non_exhaustive]
pub struct Reflection {
    /// The stage of the entry point.
    pub stage: Stage,
    /// `@workgroup_size`, with overrides filled in. Zeros unless this is a compute shader.
    pub workgroup_size: [u32; 3],
    /// The bytes of the workgroup variables used, each rounded up to 16.
    pub workgroup_storage_size: u32,
    /// `@subgroup_size`.
    #[cfg_attr(feature = "serde", serde(skip_serializing_if = "Option::is_none"))]
    pub subgroup_size: Option<u32>,
    /// The slot of each resource that the code declares.
    pub bindings: Vec<Binding>,
    /// The blocks of values that the host must fill in.
    pub host_blocks: Vec<HostBlock>,
    /// For HLSL and DXIL.
    #[cfg_attr(feature = "serde", serde(flatten))]
    pub direct3d: Option<Direct3dReflection>,
    /// For MSL.
    #[cfg_attr(feature = "serde", serde(flatten))]
    pub metal: Option<MetalReflection>,
}

/// What only a Direct3D host must know.
#[derive(Clone, Debug, PartialEq, Eq)]
#[cfg_attr(feature = "serde", derive(serde::Serialize))]
#[non_exhaustive]
pub struct Direct3dReflection {
    /// The shader model that the code is written for.
    pub shader_model: Version,
    /// Whether the code reads `vertex_index`.
    pub has_vertex_index: bool,
    /// Whether the code reads `instance_index`.
    pub has_instance_index: bool,
}

/// What only a Metal host must know.
#[derive(Clone, Debug, PartialEq, Eq)]
#[cfg_attr(feature = "serde", derive(serde::Serialize))]
#[non_exhaustive]
pub struct MetalReflection {
    /// The version of MSL that the code is written for.
    pub msl_version: Version,
    /// Whether the code reads the table of buffer sizes.
    pub needs_storage_buffer_sizes: bool,
    /// Whether the code must be compiled with invariance preserved.
    pub has_invariant_attribute: bool,
    /// The bytes to allocate for each `[[threadgroup(i)]]`.
    pub workgroup_allocations: Vec<u32>,
}

/// Where the code expects one of the shader's resources.
#[derive(Clone, Debug, PartialEq, Eq)]
#[cfg_attr(feature = "serde", derive(serde::Serialize))]
#[non_exhaustive]
pub struct Binding {
    /// `@group` and `@binding` in the source.
    pub source: BindingPoint,
    /// What is bound. An external texture has a binding for each of its parts.
    pub kind: ResourceKind,
    /// Where it is bound.
    pub slot: Slot,
    /// The sampler that is bound together with this texture, on targets that pair them.
    #[cfg_attr(feature = "serde", serde(skip_serializing_if = "Option::is_none"))]
    pub sampler: Option<BindingPoint>,
    /// The name in the code, on targets whose hosts bind by name.
    #[cfg_attr(feature = "serde", serde(skip_serializing_if = "Option::is_none"))]
    pub name: Option<String>,
}

/// A place to bind something, in the target's terms.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Hash, PartialOrd, Ord)]
#[cfg_attr(feature = "serde", derive(serde::Serialize))]
#[non_exhaustive]
pub struct Slot {
    /// Which of the target's series of slots this is in.
    pub class: SlotClass,
    /// The descriptor set, the register space or the index of the argument buffer; otherwise 0.
    pub group: u32,
    /// The binding, register, index or `[[id]]`.
    pub binding: u32,
}

spelled_enum! {
    /// A series of slots that a target numbers apart from the others.
    #[non_exhaustive]
    pub enum SlotClass {
        /// (Vulkan): a descriptor of any type.
        Descriptor = "descriptor",
        /// (Vulkan): the push constants.
        PushConstant = "push_constant",
        /// (Direct3D): a constant buffer.
        B = "b",
        /// (Direct3D): a shader resource view.
        T = "t",
        /// (Direct3D): an unordered access view.
        U = "u",
        /// (Direct3D): a sampler.
        S = "s",
        /// (Metal): a buffer index.
        Buffer = "buffer",
        /// (Metal, OpenGL): a texture index or unit.
        Texture = "texture",
        /// (Metal): a sampler index.
        Sampler = "sampler",
        /// (Metal): a member of an argument buffer.
        Argument = "argument",
        /// (OpenGL): a uniform buffer binding.
        UniformBlock = "uniform_block",
        /// (OpenGL): a shader storage buffer binding.
        StorageBlock = "storage_block",
        /// (OpenGL): an image unit.
        Image = "image",
        /// (OpenGL): the location of a plain uniform.
        UniformLocation = "uniform_location",
    }
}
publish_spelling!(SlotClass);

/// A block of values that the host fills in, since the target has no other source for them.
#[derive(Clone, Debug, PartialEq, Eq)]
#[cfg_attr(feature = "serde", derive(serde::Serialize))]
#[non_exhaustive]
pub struct HostBlock {
    /// Where the block is bound.
    pub slot: Slot,
    /// Its size in bytes.
    pub size: u32,
    /// What the code reads from it.
    pub values: Vec<HostValue>,
    /// The name in the code, on targets whose hosts bind by name.
    #[cfg_attr(feature = "serde", serde(skip_serializing_if = "Option::is_none"))]
    pub name: Option<String>,
}

/// One value of a [`HostBlock`].
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
#[cfg_attr(feature = "serde", derive(serde::Serialize))]
#[non_exhaustive]
pub struct HostValue {
    /// What the host writes here.
    #[cfg_attr(feature = "serde", serde(flatten))]
    pub kind: HostValueKind,
    /// In bytes from the start of the block.
    pub offset: u32,
    /// In bytes.
    pub size: u32,
}

/// What a host supplies. Each is one `u32` unless it says otherwise.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Hash, PartialOrd, Ord)]
#[cfg_attr(feature = "serde", derive(serde::Serialize))]
#[cfg_attr(feature = "serde", serde(tag = "kind", content = "source", rename_all = "snake_case"))]
#[non_exhaustive]
pub enum HostValueKind {
    /// The bytes of the shader's own `var<immediate>`.
    Immediates,
    /// The first vertex of the draw, or the base vertex of an indexed one.
    FirstVertex,
    /// The first instance of the draw.
    FirstInstance,
    /// The three `u32` counts of the dispatch.
    NumWorkgroups,
    /// The viewport's least depth, an `f32`.
    MinDepth,
    /// The viewport's greatest depth, an `f32`.
    MaxDepth,
    /// Zero, where the driver's optimiser cannot see it.
    Zero,
    /// The bytes bound at this `@group` and `@binding`.
    BufferSize(BindingPoint),
    /// The dynamic offset, in bytes, of the buffer at this `@group` and `@binding`.
    BufferOffset(BindingPoint),
    /// The mip levels of the texture at this `@group` and `@binding`.
    TextureLevels(BindingPoint),
    /// The samples per texel of the texture at this `@group` and `@binding`.
    TextureSamples(BindingPoint),
}

impl<C> Output<C> {
    /// The same output with its code in another form.
    pub fn map<D>(self, convert: impl FnOnce(C) -> D) -> Output<D> {
        Output { code: convert(self.code), name: self.name, reflection: self.reflection }
    }
}

impl Slot {
    pub(crate) const fn new(class: SlotClass, point: BindingPoint) -> Self {
        Slot { class, group: point.group, binding: point.binding }
    }
}

impl Binding {
    pub(crate) const fn new(source: BindingPoint, kind: ResourceKind, slot: Slot) -> Self {
        Binding { source, kind, slot, sampler: None, name: None }
    }

    /// A texture may share its slot with the sampler that it is paired with.
    fn can_share_slot_with(&self, other: &Binding) -> bool {
        (self.source, self.kind) == (other.source, other.kind)
            || self.sampler == Some(other.source)
            || other.sampler == Some(self.source)
    }
}

impl Reflection {
    /// The reflection of an entry point that needs nothing from its host.
    pub(crate) const fn new(stage: Stage) -> Self {
        Reflection {
            stage,
            workgroup_size: [0; 3],
            workgroup_storage_size: 0,
            subgroup_size: None,
            bindings: Vec::new(),
            host_blocks: Vec::new(),
            direct3d: None,
            metal: None,
        }
    }

    /// Refuses two things in one slot, which only options can bring about.
    pub(crate) fn check_slots(&self) -> Result<(), Error> {
        if self.bindings.len() + self.host_blocks.len() < 2 {
            return Ok(());
        }
        let resources =
            self.bindings.iter().map(|binding| (binding.slot, Occupant::Resource(binding)));
        let blocks = self.host_blocks.iter().map(|block| (block.slot, Occupant::Block(block)));
        let mut slots: SmallVec<_, 16> = resources.chain(blocks).collect();
        slots.order_by_key(|&(slot, _)| slot);
        for &[(slot, first), (next, second)] in slots.array_windows() {
            if slot == next && !first.can_share_slot_with(second) {
                let Slot { class, group, binding } = slot;
                return Err(Error::options(format!(
                    "the options put both {} and {} in the `{class}` slot {group},{binding}",
                    first.describe(),
                    second.describe(),
                )));
            }
        }
        Ok(())
    }
}

#[derive(Clone, Copy)]
enum Occupant<'a> {
    Resource(&'a Binding),
    Block(&'a HostBlock),
}

impl Occupant<'_> {
    fn can_share_slot_with(self, other: Self) -> bool {
        matches!((self, other), (Self::Resource(a), Self::Resource(b)) if a.can_share_slot_with(b))
    }

    fn describe(self) -> String {
        match self {
            Self::Resource(Binding { source, kind, .. }) => {
                format!("the {kind} at @group({}) @binding({})", source.group, source.binding)
            }
            Self::Block(block) => {
                let contents = block.values.first().map_or("values", |value| value.kind.plural());
                format!("the host's block of {contents}")
            }
        }
    }
}

impl HostValueKind {
    /// What a message calls values of this kind.
    pub(crate) const fn plural(self) -> &'static str {
        match self {
            Self::Immediates | Self::Zero => "immediates",
            Self::FirstVertex | Self::FirstInstance => "first indices",
            Self::NumWorkgroups => "workgroup counts",
            Self::MinDepth | Self::MaxDepth => "depth limits",
            Self::BufferSize(_) => "buffer sizes",
            Self::BufferOffset(_) => "buffer offsets",
            Self::TextureLevels(_) | Self::TextureSamples(_) => "texture counts",
        }
    }
}
